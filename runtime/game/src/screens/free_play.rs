//! Games outside the story and the records: a duel against any rival, and a board to practise on.

use std::collections::BTreeSet;

use rorocube_schemas::model::{LocalId, Pose, Word};
use rorocube_sim::Ticks;

use super::{
    Go, Screen,
    chooser::{Form, stepped_difficulty},
    named,
    rows::around,
};
use crate::{
    ScreenInfo,
    context::FrameContext,
    flow::Then,
    journey::{Drill, Journey},
    mode::Mode,
    paint::Lettering,
    words::minutes,
};

#[derive(Default)]
pub(crate) struct FreeDuel {
    /// A position in the cast. Until the player picks, they are the first who is not the rival.
    player: Option<usize>,
    /// A position in the game's free duels.
    duel: usize,
    /// In place of the player's own.
    mode: Option<Mode>,
    cursor: Option<usize>,
}

#[derive(Clone, Copy)]
enum DuelRow {
    Player,
    Rival,
    Difficulty,
    Start,
}

impl Screen for FreeDuel {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let (content, theme, game) = (context.content, context.theme, &context.content.game);
        let Some(id) = game.free_duels.get(self.duel).or(game.free_duels.first()) else {
            return Some(Go::Back);
        };
        let stage = &content.stages.get(id)?.stage;
        let rival = &stage.opponent.as_ref()?.character;
        let unlike = || game.cast.iter().position(|id| id != rival).unwrap_or(0);
        let place = self.player.unwrap_or_else(unlike) % game.cast.len().max(1);
        let player = game.cast.get(place)?;
        let sides = [content.characters.get(player)?, content.characters.get(rival)?];
        let mode = self.mode.get_or_insert_with(|| context.save.mode(content));

        let inside = context.sheet(context.word(Word::FreeDuel));
        let mut form = Form::new();
        form.choice(DuelRow::Player, context.word(Word::You), context.line(&sides[0].name));
        form.choice(DuelRow::Rival, context.word(Word::Rival), context.line(&sides[1].name));
        form.difficulty(DuelRow::Difficulty, context, &mode.difficulty);
        form.button(DuelRow::Start, context.word(Word::Start));
        let room = form.room_above(context, inside);
        let (left, right) = room.split_left_right_at_fraction(0.5);
        for (character, area, faces_left) in [(sides[0], left, false), (sides[1], right, true)] {
            let look = context.canvas.look().mirrored(character.is_mirrored(faces_left));
            context.canvas.sprite(&character.poses[Pose::Idle], area, look);
        }
        let lettering =
            Lettering::new(theme.text.heading, theme.palette.accent).outlined(theme.palette.ink);
        context.canvas.text(context.word(Word::CastVersus), room, lettering);

        let used = form.ui(context, inside, &mut self.cursor);
        if context.leaves() {
            return Some(Go::Back);
        }
        match used? {
            (DuelRow::Player, steps) => self.player = Some(around(place, steps, game.cast.len())),
            (DuelRow::Rival, steps) => self.duel = around(self.duel, steps, game.free_duels.len()),
            (DuelRow::Difficulty, steps) => {
                mode.difficulty = stepped_difficulty(context, &mode.difficulty, steps)
            }
            (DuelRow::Start, _) => {
                let journey = Journey {
                    is_free: true,
                    mode: Some(mode.clone()),
                    ..Journey::new(None, id, player)
                };
                return Some(Go::Into(journey.screen(Then::Play, content)));
            }
        }
        None
    }

    fn screen_info(&self) -> ScreenInfo {
        named("free-duel")
    }
}

#[derive(Default)]
pub(crate) struct Practice {
    attacks: BTreeSet<LocalId>,
    /// A position in the list of gaps.
    gap: usize,
    cursor: Option<usize>,
}

#[derive(Clone, Copy)]
enum PracticeRow<'a> {
    Attack(&'a LocalId),
    Gap,
    Start,
}

impl Screen for Practice {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let content = context.content;
        let Some(board) = &content.game.practice else { return Some(Go::Back) };
        let gap = *board.gaps_s.get(self.gap).or(board.gaps_s.first())?;
        let inside = context.sheet(context.word(Word::Practice));
        let mut form = Form::new();
        for attack in &board.attacks {
            let value = context.on_off(self.attacks.contains(&attack.id));
            form.choice(PracticeRow::Attack(&attack.id), context.line(&attack.name), value);
        }
        if !board.attacks.is_empty() {
            form.choice(PracticeRow::Gap, context.word(Word::PracticeGap), minutes(gap.0));
        }
        form.button(PracticeRow::Start, context.word(Word::Start));
        let room = form.room_above(context, inside);
        if room.height() > context.theme.layout.row {
            let lettering = Lettering::new(context.theme.text.body, context.theme.palette.ink);
            context.canvas.text(context.word(Word::PracticeAbout), room, lettering);
        }

        let used = form.ui(context, inside, &mut self.cursor);
        if context.leaves() {
            return Some(Go::Back);
        }
        match used? {
            (PracticeRow::Attack(id), _) => {
                _ = self.attacks.remove(id) || self.attacks.insert(id.clone())
            }
            (PracticeRow::Gap, steps) => self.gap = around(self.gap, steps, board.gaps_s.len()),
            (PracticeRow::Start, _) => {
                let chosen = board.attacks.iter().filter(|it| self.attacks.contains(&it.id));
                let attacks = chosen.map(|it| (it.color, it.cells)).collect();
                let journey = Journey {
                    campaign: None,
                    is_free: true,
                    drill: Some(Drill {
                        attacks,
                        gap: Ticks(gap.0.saturating_mul(Ticks::PER_SECOND)),
                    }),
                    ..Journey::to_stage(&board.stage, content)?
                };
                return Some(Go::Into(journey.screen(Then::Play, content)));
            }
        }
        None
    }

    fn screen_info(&self) -> ScreenInfo {
        named("practice")
    }
}
