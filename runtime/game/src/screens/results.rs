//! The results of a stage.

use egui::{Align, Align2, Color32, Rect, Vec2, vec2};
use rorocube_schemas::{
    Content,
    model::{CueId, Occasion, Pose, Word},
};
use rorocube_sim::{Outcome, Standing, Ticks};

use super::{Go, Screen, Viewer, leaderboard::Leaderboard};
use crate::{
    ScreenInfo,
    board::confetti_ui,
    context::FrameContext,
    flow::{Journey, Then},
    paint::{Lettering, color, rect},
    save::{Entry, Placing},
    words::minutes,
};

#[derive(Clone)]
pub(crate) struct Results {
    journey: Journey,
    won: bool,
    entry: Entry,
    /// The turns that were taken, if the stage is a puzzle.
    turns: u32,
    is_record: bool,
    /// Its place on the campaign's leaderboard, if it earned one.
    rank: Option<usize>,
    cursor: usize,
    age: f32,
}

impl Results {
    /// Writes a game that has just ended into the save.
    pub(super) fn record(
        context: &mut FrameContext,
        journey: &Journey,
        (outcome, state, turns): (Outcome, Standing, u32),
        replay: Option<String>,
    ) -> Self {
        let won = outcome == Outcome::Won;
        let entry = Entry {
            character: journey.player.clone(),
            score: state.tally.score,
            level: state.level,
            seconds: state.played.0 / Ticks::PER_SECOND,
            replay,
        };
        let Placing { is_record, rank } = context.save.finish(journey, won, &entry, turns);
        Self { journey: journey.clone(), won, entry, turns, is_record, rank, cursor: 0, age: 0.0 }
    }

    /// The campaign's leaderboard with this game on it, if it has one.
    pub fn leaderboard(&self, content: &Content) -> Option<Box<dyn Screen>> {
        self.journey.campaign(content).filter(|campaign| campaign.leaderboard)?;
        let then = self.won.then(|| self.journey.clone());
        Some(Box::new(Leaderboard {
            campaign: self.journey.campaign.clone()?,
            rank: self.rank,
            cursor: None,
            then,
        }))
    }

    pub fn has_replay(&self) -> bool {
        self.entry.replay.is_some()
    }

    pub fn watch(&self, context: &mut FrameContext) -> Option<Go> {
        Viewer::open(self.entry.replay.as_ref()?, context)
    }

    /// Made-up results, for previewing a character's line: the player's character says their
    /// `turn`th line for a win or a loss.
    pub fn sample(journey: Journey, won: bool, turn: usize) -> Self {
        let entry = Entry {
            character: journey.player.clone(),
            score: 0,
            level: 1,
            seconds: turn as u32,
            replay: None,
        };
        Self { journey, won, entry, turns: 0, is_record: false, rank: None, cursor: 0, age: 0.0 }
    }

    fn figures_ui(&self, context: &mut FrameContext) {
        let (theme, panel) = (context.theme, rect(context.theme.layout.results.panel));
        context.canvas.panel(&theme.pictures.panel, panel);
        let best = context.save.best(context.content, &self.journey.stage);
        let puzzle = context
            .content
            .stages
            .get(&self.journey.stage)
            .and_then(|stage| stage.stage.puzzle.as_ref());
        let (own, mark, praise) = match puzzle {
            Some(puzzle) => {
                let praise = (self.won && self.turns <= puzzle.par).then_some(Word::OnPar);
                ((Word::Turns, self.turns.into()), (Word::Par, puzzle.par.into()), praise)
            }
            None => (
                (Word::Score, self.entry.score),
                (Word::Best, best),
                self.is_record.then_some(Word::Record),
            ),
        };
        let figures = [
            (Word::Time, minutes(self.entry.seconds), Color32::WHITE),
            (own.0, own.1.to_string(), color(theme.palette.accent)),
            (mark.0, mark.1.to_string(), Color32::WHITE),
        ];
        let mut rows = context.rows(
            panel.shrink(theme.layout.gap * 3.5),
            figures.len() + usize::from(praise.is_some()),
            Align::Center,
        );
        for ((word, figure, tint), row) in figures.into_iter().zip(&mut rows) {
            let (label, digits) =
                row.split_left_right_at_fraction(theme.screens.results_label_share.fraction());
            let lettering = Lettering::new(
                theme.text.body * theme.text_scales.results_label,
                theme.palette.ink,
            )
            .aligned(Align2::LEFT_CENTER);
            context.canvas.text(context.word(word), label, lettering);
            context.canvas.digits(&figure, digits, Align::Max, context.canvas.look().tinted(tint));
        }
        if let Some((row, praise)) = rows.next().zip(praise) {
            context.canvas.fill(row, row.height() / 2.0, color(theme.palette.accent));
            let medal = Rect::from_center_size(
                row.left_center() + vec2(row.height() * 0.7, 0.0),
                Vec2::splat(row.height() * 1.1),
            );
            context.canvas.sprite(&theme.pictures.medal, medal, context.canvas.look());
            context.canvas.text(
                context.word(praise),
                row,
                Lettering::new(theme.text.body * theme.text_scales.praise, theme.palette.ink),
            );
        }
    }
}

impl Screen for Results {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let (content, theme, layout) =
            (context.content, context.theme, &context.theme.layout.results);
        let (player, stage) = (
            content.characters.get(&self.journey.player)?,
            &content.stages.get(&self.journey.stage)?.stage,
        );
        let has_leaderboard =
            self.journey.campaign(content).is_some_and(|campaign| campaign.leaderboard);
        // A campaign with a leaderboard is played for score, so a new record is celebrated even
        // when the game was lost.
        let is_glad = self.won || has_leaderboard && self.is_record;
        self.age += context.seconds;

        context.canvas.background(&self.journey.host(content)?.background);
        if is_glad {
            let area = context.canvas.visible();
            confetti_ui(
                &mut context.canvas,
                area,
                &player.confetti,
                self.age + theme.timing.finish_ms.seconds(),
            );
        }
        context.heading(
            format!(
                "{} {}",
                context.line(&stage.name),
                if stage.opponent.is_some() || stage.puzzle.is_some() { "" } else { &stage.number }
            )
            .trim_end(),
        );
        let (pose, occasion) =
            if is_glad { (Pose::Win, Occasion::Win) } else { (Pose::Lose, Occasion::Lose) };
        context.canvas.sprite(&player.poses[pose], rect(layout.portrait), context.canvas.look());
        if let Some(line) = player.line(occasion, self.entry.seconds as usize) {
            context.bubble(
                context.line(line),
                rect(layout.bubble),
                theme.text.body * theme.text_scales.results_bubble,
            );
        }
        self.figures_ui(context);

        let offered = [
            (Word::Continue, self.won || has_leaderboard),
            (Word::Retry, true),
            (Word::Watch, self.has_replay()),
            (Word::Menu, true),
        ];
        let words: Vec<_> = offered
            .into_iter()
            .filter_map(|(word, is_offered)| is_offered.then_some(word))
            .collect();
        let labels: Vec<_> = words.iter().map(|word| context.word(*word)).collect();
        Some(match words[context.menu(rect(layout.menu), &labels, &mut self.cursor)?] {
            Word::Retry => Go::Instead(self.journey.clone().screen(Then::Play, content)),
            Word::Watch => self.watch(context)?,
            Word::Menu => Go::Leave,
            _ => match self.leaderboard(content) {
                Some(leaderboard) => Go::Instead(leaderboard),
                None => Go::onward(self.journey.clone().onward(content), content),
            },
        })
    }

    fn screen_info(&self) -> ScreenInfo {
        ScreenInfo { screen: "results", stage: Some(self.journey.stage.clone()), page: None }
    }

    fn reload(&mut self, content: &Content) -> bool {
        self.journey.exists_in(content)
    }

    fn tune<'a>(&self, content: &'a Content) -> Option<Option<&'a CueId>> {
        let sounds = &content.theme.sounds;
        Some(Some(if self.won { &sounds.victory } else { &sounds.defeat }))
    }
}
