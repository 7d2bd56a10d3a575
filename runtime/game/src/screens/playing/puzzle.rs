//! What a puzzle gives its player: undo, a hint, and the character's tip.

use egui::Align;
use rorocube_bots::puzzle::{Answer, Solver};
use rorocube_schemas::model::{Control, Puzzle, Word};
use rorocube_sim::{Play, Ticks, Timeline};

use super::Table;
use crate::{flow::Journey, paint::rect, scene::Scene};

/// The turns that the solver tries in one frame.
const TRIED_A_FRAME: u64 = 40_000;
/// More ticks than a frame runs, so that an undo never has far to play again.
const PREPARED_A_FRAME: Ticks = Ticks(60);

#[derive(Default)]
pub(super) struct Helper {
    timeline: Option<Timeline>,
    /// With the ticks of the turns that it was asked after.
    hint: Option<(Hint, Vec<Ticks>)>,
}

enum Hint {
    /// It waits for the board to be still.
    Wanted,
    Sought(Box<Solver>),
    Found(Answer),
}

impl Hint {
    fn advance(&mut self, play: &Play) {
        match self {
            Self::Wanted if play.outcome().is_some() => *self = Self::Found(Answer::Unsolvable),
            Self::Wanted if play.is_settled() => {
                *self = Solver::new(play, Solver::BUDGET)
                    .map_or(Self::Found(Answer::GaveUp), |solver| Self::Sought(solver.into()));
            }
            Self::Sought(solver) => solver
                .work(TRIED_A_FRAME)
                .into_iter()
                .for_each(|answer| *self = Self::Found(answer)),
            _ => {}
        }
    }
}

impl Helper {
    pub fn ui(&mut self, scene: &mut Scene, table: &mut Table, journey: &Journey, puzzle: &Puzzle) {
        let (theme, play) = (scene.theme, &table.driver.play);
        let timeline = self.timeline.get_or_insert_with(|| Timeline::new(play));
        timeline.follow(play);
        timeline.prepare(PREPARED_A_FRAME);
        let taken = table.seats[0].board.state.turns_taken.clone();
        self.hint.take_if(|(_, after)| *after != taken);
        self.hint.iter_mut().for_each(|(hint, _)| hint.advance(play));

        let said = match self.hint.as_ref().map(|(hint, _)| hint) {
            Some(Hint::Found(Answer::Solved(turns))) => {
                let side = play.setup().turn().map_or(0, |setup| setup.rules.frame.side);
                table.seats[0]
                    .well
                    .zip(turns.first())
                    .into_iter()
                    .for_each(|(well, turn)| well.hint_ui(&mut scene.canvas, *turn, side));
                Some(scene.word(if turns.first().is_some_and(|turn| turn.is_clockwise()) {
                    Word::HintCw
                } else {
                    Word::HintCcw
                }))
            }
            Some(Hint::Found(Answer::Unsolvable)) => Some(scene.word(Word::HintNone)),
            Some(Hint::Found(Answer::GaveUp)) => Some(scene.word(Word::HintUnknown)),
            Some(_) => Some(scene.word(Word::HintThinking)),
            None if play.outcome().is_some() => Some(scene.word(Word::HintStuck)),
            None => puzzle.tip.as_ref().map(|tip| scene.line(tip)),
        };
        if let Some(said) = said {
            scene.bubble(
                &scene.with_keys(said),
                rect(theme.layout.puzzle.tip),
                theme.text.small * 1.05,
            );
        }

        let offers = [
            (Word::ControlUndo, Some(Control::Undo)),
            (Word::ControlHint, Some(Control::Hint)),
            (Word::Retry, None),
        ];
        let mut areas = scene.rows(rect(theme.layout.puzzle.buttons), offers.len(), Align::Min);
        let [undo, hint, again] = offers.map(|(word, control)| {
            let key = control
                .map_or(String::new(), |control| format!(" ({})", scene.binding_label(control)));
            let is_clicked = areas
                .next()
                .is_some_and(|area| scene.side_button(area, &format!("{}{key}", scene.word(word))));
            is_clicked || control.is_some_and(|control| scene.pressed(control))
        });
        let back = if again { taken.first() } else { taken.last() }.copied();
        if let Some(tick) = back.filter(|_| undo || again) {
            let mut earlier = timeline.seek(tick);
            earlier.take_over();
            table.replace(earlier, journey, scene.content);
            scene.play(&theme.sounds.menu_back);
        } else if undo {
            scene.play(&theme.sounds.refuse);
        } else if hint && self.hint.is_none() {
            self.hint = Some((Hint::Wanted, taken));
            scene.play(&theme.sounds.item);
        }
    }
}
