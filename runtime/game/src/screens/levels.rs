//! Choosing the level that a stage starts at.

use rorocube_schemas::{
    Content,
    model::{Pose, Word},
};

use super::{
    Go, Leaderboard, Screen,
    chooser::{Form, step_difficulty},
    named,
    rows::around,
};
use crate::{ScreenInfo, context::FrameContext, flow::Then, journey::Journey, paint::Lettering};

pub(crate) struct Levels {
    journey: Journey,
    /// A position in the stage's starting levels.
    level: usize,
    cursor: Option<usize>,
}

#[derive(Clone, Copy)]
enum Row {
    Level,
    Difficulty,
    Start,
    Leaderboard,
}

impl Levels {
    pub fn new(journey: Journey) -> Self {
        Self { journey, level: 0, cursor: None }
    }
}

impl Screen for Levels {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let (content, theme, journey) = (context.content, context.theme, &self.journey);
        let stage = &content.stages.get(&journey.stage)?.stage;
        let level = stage
            .starting_levels
            .get(self.level)
            .or(stage.starting_levels.first())
            .copied()
            .unwrap_or(1);
        let mode = context.save.mode(content);
        let inside = context.sheet(context.line(&stage.name));
        let mut form = Form::new();
        form.choice(Row::Level, context.word(Word::StartingLevel), level.to_string());
        form.difficulty(Row::Difficulty, context, &mode.difficulty);
        form.button(Row::Start, context.word(Word::Start));
        if journey.campaign(content).is_some_and(|it| it.leaderboard) {
            form.button(Row::Leaderboard, context.word(Word::Leaderboard));
        }

        let (portrait, best) = form.room_above(context, inside).split_left_right_at_fraction(0.5);
        let player = content.characters.get(&journey.player)?;
        context.canvas.sprite(&player.poses[Pose::Idle], portrait, context.canvas.look());
        let text = format!(
            "{}\n{}",
            context.word(Word::Best),
            context.save.best(content, &journey.stage, &mode)
        );
        context.canvas.text(&text, best, Lettering::new(theme.text.heading, theme.palette.ink));

        let used = form.ui(context, inside, &mut self.cursor);
        if context.leaves() {
            return Some(Go::Back);
        }
        match used? {
            (Row::Level, steps) => {
                self.level = around(self.level, steps, stage.starting_levels.len())
            }
            (Row::Difficulty, steps) => step_difficulty(context, steps),
            (Row::Leaderboard, _) => {
                return Some(Go::into(Leaderboard::of(journey.campaign.clone()?)));
            }
            (Row::Start, _) => {
                let journey = Journey { level: Some(level), ..journey.clone() };
                return Some(Go::Instead(journey.screen(Then::Play, content)));
            }
        }
        None
    }

    fn screen_info(&self) -> ScreenInfo {
        named("levels")
    }

    fn reload(&mut self, content: &Content) -> bool {
        self.journey.exists_in(content)
    }
}
