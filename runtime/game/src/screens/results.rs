//! The results of a stage.

use egui::{Align, Align2, Color32, Rect, Vec2, vec2};
use rorocube_schemas::{
    Content,
    model::{CueId, LocalId, Occasion, Pose, Word},
};
use rorocube_sim::{Outcome, Ticks, kinds::Progress};

use super::{Go, Screen, Viewer, leaderboard::Leaderboard, stars};
use crate::{
    ScreenInfo,
    board::confetti_ui,
    context::FrameContext,
    flow::{Journey, Then},
    paint::{Lettering, color, rect},
    save::{Entry, Placing},
    speech::own_line,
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
    /// Whether each of the stage's stars was earned. A loss earns none.
    pub(super) stars: Vec<bool>,
    /// What the player's character says, once that has been picked.
    line: Option<Option<LocalId>>,
    cursor: usize,
    age: f32,
}

impl Results {
    /// Writes a game that has just ended into the save.
    pub(super) fn record(
        context: &mut FrameContext,
        journey: &Journey,
        (outcome, state, turns): (Outcome, Progress, u32),
        replay: Option<String>,
        caused: &[LocalId],
    ) -> Self {
        let (won, journey) =
            (outcome == Outcome::Won, &Journey { score: state.tally.score, ..journey.clone() });
        let entry = Entry {
            character: journey.player.clone(),
            score: state.tally.score,
            level: state.level,
            seconds: state.played.0 / Ticks::PER_SECOND,
            replay,
        };
        let Placing { is_record, rank } = context.save.finish(journey, won, &entry, turns);
        let stage = context.content.stages.get(&journey.stage);
        let mut stars = stage.map(|it| stars::earned(&it.stage, &state, turns)).unwrap_or_default();
        stars.iter_mut().for_each(|star| *star &= won);
        if outcome != Outcome::Draw {
            let count = stars.iter().filter(|star| **star).count() as u32;
            context.save.advance_story(journey, won.then_some(count), caused);
        }
        Self {
            journey: journey.clone(),
            won,
            entry,
            turns,
            is_record,
            rank,
            stars,
            line: None,
            cursor: 0,
            age: 0.0,
        }
    }

    /// The script that answers this result, if the stage has one.
    pub fn scene(&self, content: &Content) -> Option<Go> {
        let (id, then) =
            (self.journey.scene_after(self.won, content)?, Then::Results { won: self.won });
        Some(Go::into(super::Script::new(id.clone(), self.journey.clone(), then)))
    }

    pub fn journey(&self) -> &Journey {
        &self.journey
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

    /// Made-up results, for a preview. The player's character says `line`, if there is one.
    pub fn sample(journey: Journey, won: bool, line: Option<LocalId>) -> Self {
        let entry = Entry {
            character: journey.player.clone(),
            score: 0,
            level: 1,
            seconds: 0,
            replay: None,
        };
        let (stars, line) = (if won { Vec::new() } else { vec![false; 3] }, line.map(Some));
        Self {
            journey,
            won,
            entry,
            turns: 0,
            is_record: false,
            rank: None,
            stars,
            line,
            cursor: 0,
            age: 0.0,
        }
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
        let offered =
            context.content.stages.get(&self.journey.stage).map_or(&[][..], |it| &it.stage.stars);
        let mut inside = panel.shrink(theme.layout.gap * 3.5);
        if !offered.is_empty() {
            let list = inside.with_min_y(inside.bottom() - stars::list_height(context, offered));
            stars::list_ui(context, list, offered, &self.stars, theme.palette.ink);
            inside.max.y = list.top() - theme.layout.gap;
        }
        // These rows are not tapped, so they may be as low as the stars leave room for.
        let least_button = std::mem::take(&mut context.least_button);
        let mut rows =
            context.rows(inside, figures.len() + usize::from(praise.is_some()), Align::Center);
        context.least_button = least_button;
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
        let setting = self.journey.setting();
        let line =
            self.line.get_or_insert_with(|| context.next_line(&setting.player, occasion, &setting));
        if let Some(line) = own_line(player, line) {
            context.speech_bubble(
                &context.speech(line, &setting, self.entry.score),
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
                None => Go::onward(self.journey.clone().onward(content, &context.save), content),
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
