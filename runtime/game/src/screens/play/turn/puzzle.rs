//! What a puzzle gives its player: undo, a hint, and the character's tip.

use egui::Align;
use rorocube_bots::puzzle::{Answer, Solver, perform};
use rorocube_schemas::model::{Control, Puzzle, PuzzleTurn, Word};
use rorocube_sim::{Outcome, Play, Ticks};

use crate::{context::FrameContext, paint::rect, screens::seat::Seat, widgets::columns};

/// The turns that the solver tries in one frame.
const TRIED_A_FRAME: u64 = 40_000;
/// The most turns that the solver tries for one hint, which bounds the wait and the memory.
const TRIED_IN_ALL: u64 = 100 * TRIED_A_FRAME;

#[derive(Default)]
pub(super) struct Helper {
    /// The hint, and the turns that had been taken when it was asked for. It is dropped once those change.
    hint: Option<(Hint, Vec<PuzzleTurn>)>,
}

enum Hint {
    /// The player has asked for a hint, and the search starts once the board is still.
    Wanted,
    Sought(Box<Solver>),
    Found(Answer),
}

pub(super) fn turns_of(play: &Play) -> Vec<PuzzleTurn> {
    play.sides().iter().flat_map(|side| side.snapshot().turns_taken).map(|(turn, _)| turn).collect()
}

impl Hint {
    fn advance(&mut self, play: &Play, taken: &[PuzzleTurn], puzzle: &Puzzle) {
        // A solution, whether stored in the puzzle or found by the solver, is offered only if it
        // wins when played under the real rules.
        let wins = |rest: &[PuzzleTurn]| {
            perform(play.setup(), &[taken, rest].concat()).outcome() == Some(Outcome::Won)
        };
        *self = match self {
            Self::Wanted if play.outcome().is_some() => Self::Found(Answer::Unsolvable),
            Self::Wanted if play.is_settled() => {
                let stored = puzzle
                    .solution
                    .as_ref()
                    .and_then(|solution| solution.turns.strip_prefix(taken));
                match stored.filter(|rest| wins(rest)) {
                    Some(rest) => Self::Found(Answer::Solved(rest.to_vec())),
                    None => Solver::new(play, TRIED_IN_ALL)
                        .map_or(Self::Found(Answer::GaveUp), |solver| Self::Sought(solver.into())),
                }
            }
            Self::Sought(solver) => match solver.work(TRIED_A_FRAME) {
                Some(Answer::Solved(rest)) if !wins(&rest) => Self::Found(Answer::GaveUp),
                Some(answer) => Self::Found(answer),
                None => return,
            },
            _ => return,
        }
    }
}

impl Helper {
    pub fn is_thinking(&self) -> bool {
        matches!(self.hint, Some((Hint::Wanted | Hint::Sought(_), _)))
    }

    /// Gives the tick to go back to, if the player takes turns back.
    pub fn ui(
        &mut self,
        context: &mut FrameContext,
        play: &Play,
        seat: &Seat,
        puzzle: &Puzzle,
    ) -> Option<Ticks> {
        let theme = context.theme;
        let (taken, ticks): (Vec<_>, Vec<_>) = seat.board.state.turns_taken.iter().copied().unzip();
        self.hint.take_if(|(_, after)| *after != taken);
        if let Some((hint, _)) = &mut self.hint {
            hint.advance(play, &taken, puzzle);
        }

        let said = match self.hint.as_ref().map(|(hint, _)| hint) {
            Some(Hint::Found(Answer::Solved(turns))) => {
                let side = play.setup().turn().map_or(0, |setup| setup.rules.frame.side);
                if let Some((well, turn)) = seat.well.zip(turns.first()) {
                    well.hint_ui(&mut context.canvas, *turn, side, 1.0);
                }
                Some(context.word(if turns.first().is_some_and(|turn| turn.is_clockwise()) {
                    Word::HintCw
                } else {
                    Word::HintCcw
                }))
            }
            Some(Hint::Found(Answer::Unsolvable)) => Some(context.word(Word::HintNone)),
            Some(Hint::Found(Answer::GaveUp)) => Some(context.word(Word::HintUnknown)),
            Some(_) => Some(context.word(Word::HintThinking)),
            None if play.outcome().is_some() => Some(context.word(Word::HintStuck)),
            None => puzzle.tip.as_ref().map(|tip| context.line(tip)),
        };
        if let Some(said) = said {
            context.bubble(
                &context.with_keys(said),
                rect(theme.layout.puzzle.tip),
                theme.text.small * theme.text_scales.tip,
            );
        }

        let offers = [
            (Word::ControlUndo, Some(Control::Undo)),
            (Word::ControlHint, Some(Control::Hint)),
            (Word::Retry, None),
        ];
        let room = rect(theme.layout.puzzle.buttons);
        let mut areas = match theme.hud.puzzle_buttons_across {
            true => Vec::from_iter(columns(room, offers.len(), theme.layout.gap)),
            false => context.rows(room, offers.len(), Align::Min).collect(),
        }
        .into_iter();
        let [undo, hint, again] = offers.map(|(word, control)| {
            let name =
                control.map_or(context.word(word).to_owned(), |it| context.name_with_key(word, it));
            let is_clicked = areas.next().is_some_and(|area| context.side_button(area, &name));
            is_clicked || control.is_some_and(|control| context.pressed(control))
        });
        let back = if again { ticks.first() } else { ticks.last() }.copied();
        let back = back.filter(|_| undo || again);
        if back.is_some() {
            context.play(&theme.sounds.menu_back);
        } else if undo {
            context.play(&theme.sounds.refuse);
        } else if hint && self.hint.is_none() {
            self.hint = Some((Hint::Wanted, taken));
            context.play(&theme.sounds.item);
        }
        back
    }
}
