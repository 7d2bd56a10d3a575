//! The results of a stage.

mod panel;

use rorocube_schemas::{
    Content,
    model::{Control, CueId, LocalId, Occasion, Pose, Word},
};
use rorocube_sim::{Loss, Outcome, Play, kinds::Progress};

use super::{Go, Leaderboard, NameEntry, Screen, Viewer, chooser::difficulty_name, stars};
use crate::{
    ScreenInfo,
    board::confetti_ui,
    context::FrameContext,
    flow::{Route, Then},
    journey::Journey,
    mode::Mode,
    paint::rect,
    save::{Entry, Placing},
    speech::own_line,
};

/// A game as it ended.
#[derive(Clone)]
pub(crate) struct Finished {
    pub outcome: Outcome,
    pub progress: Progress,
    /// The turns that were taken, if the stage is a puzzle.
    pub turns: u32,
    pub entry: Entry,
}

#[derive(Clone)]
pub(crate) struct Results {
    journey: Journey,
    mode: Mode,
    game: Finished,
    pub(super) is_record: bool,
    /// Whether it earned a place on the campaign's leaderboard.
    is_ranked: bool,
    /// Whether each of the stage's stars was earned. A loss earns none.
    pub(super) stars: Vec<bool>,
    /// What the player's character says, once that has been picked.
    line: Option<Option<LocalId>>,
    cursor: usize,
    age: f32,
}

/// How a game's end is announced.
pub(super) fn verdict(outcome: Outcome, is_duel: bool) -> Word {
    match outcome {
        Outcome::Won if is_duel => Word::Won,
        Outcome::Won => Word::Cleared,
        Outcome::Draw => Word::Draw,
        Outcome::Lost(Loss::TimeUp) => Word::TimeUp,
        Outcome::Lost(Loss::OutOfTurns) => Word::OutOfTurns,
        Outcome::Lost(Loss::ToppedOut) => Word::ToppedOut,
        Outcome::Lost(Loss::Outrun) => Word::Lost,
    }
}

impl Results {
    fn new(journey: Journey, mode: Mode, game: Finished) -> Self {
        Self {
            journey,
            mode,
            game,
            is_record: false,
            is_ranked: false,
            stars: Vec::new(),
            line: None,
            cursor: 0,
            age: 0.0,
        }
    }

    /// Writes a game that has just ended into the save.
    pub(super) fn record(
        context: &mut FrameContext,
        (journey, mode): (&Journey, &Mode),
        game: Finished,
        caused: &[LocalId],
    ) -> Self {
        let (won, journey) =
            (game.outcome == Outcome::Won, Journey { score: game.entry.score, ..journey.clone() });
        let stage = context.content.stages.get(&journey.stage);
        let mut stars = stage
            .map(|it| stars::earned(&it.stage, &game.progress, game.turns))
            .unwrap_or_default();
        stars.iter_mut().for_each(|star| *star &= won);
        let mut placing = Placing::default();
        if journey.is_recorded() && game.outcome != Outcome::Draw {
            placing = context.save.finish((&journey, mode), won, &game.entry, game.turns);
            let count = stars.iter().filter(|star| **star).count() as u32;
            context.save.advance_story(&journey, won.then_some(count), caused);
        }
        let journey = Journey { is_resumed: false, ..journey };
        Self {
            stars,
            is_record: placing.is_record,
            is_ranked: placing.rank.is_some(),
            ..Self::new(journey, mode.clone(), game)
        }
    }

    /// Made-up results, for a preview. The player's character says `line`, if there is one.
    pub fn sample(
        journey: Journey,
        won: bool,
        line: Option<LocalId>,
        content: &Content,
    ) -> Option<Self> {
        let game = Finished {
            outcome: if won { Outcome::Won } else { Outcome::Lost(Loss::ToppedOut) },
            progress: Play::start(journey.setup(content, &Mode::default())?, 0).progress(),
            turns: 0,
            entry: Entry { character: journey.player.clone(), level: 1, ..Entry::default() },
        };
        let stars = if won { Vec::new() } else { vec![false; 3] };
        Some(Self { stars, line: line.map(Some), ..Self::new(journey, Mode::default(), game) })
    }

    fn won(&self) -> bool {
        self.game.outcome == Outcome::Won
    }

    /// The script that answers this result, if the stage has one.
    pub fn scene(&self, content: &Content) -> Option<Go> {
        let (id, then) =
            (self.journey.scene_after(self.won(), content)?, Then::Results { won: self.won() });
        Some(Go::into(super::Script::new(id.clone(), self.journey.clone(), then)))
    }

    pub fn journey(&self) -> &Journey {
        &self.journey
    }

    /// The campaign's leaderboard, if it has one. A player who has earned a place is first asked for their name.
    pub fn leaderboard(&self, content: &Content) -> Option<Box<dyn Screen>> {
        self.journey.campaign(content).filter(|campaign| campaign.leaderboard)?;
        let (entry, then) = (&self.game.entry, self.won().then(|| self.journey.clone()));
        let board = Leaderboard::after(
            self.journey.campaign.clone()?,
            self.mode.clone(),
            entry.clone(),
            then,
        );
        Some(match self.is_ranked {
            true => Box::new(NameEntry::new(entry.clone(), board)),
            false => Box::new(board),
        })
    }

    /// The label of the offer to play this stage at an easier difficulty, and where it leads, once it has been lost
    /// often enough.
    pub fn easier_try(&self, context: &FrameContext) -> Option<(String, Go)> {
        let (content, stage) = (context.content, &self.journey.stage);
        let enough = content.game.difficulties.as_ref()?.easier_after_losses?;
        let is_due =
            self.journey.is_recorded() && context.save.losses_of(stage, &self.mode) >= enough;
        let mode = is_due.then(|| self.mode.easier(stage, content))??;
        let label = context
            .filled(Word::TryEasier, &[("name", difficulty_name(context, &mode.difficulty))]);
        let journey = Journey { mode: Some(mode), ..self.journey.clone() };
        Some((label, Go::Instead(journey.screen(Then::Play, content))))
    }

    pub fn has_replay(&self) -> bool {
        self.game.entry.replay.is_some()
    }

    pub fn watch(&self, context: &mut FrameContext) -> Option<Go> {
        Viewer::open(self.game.entry.replay.as_ref()?, context)
    }

    fn menu_ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let content = context.content;
        let (leaderboard, easier) = (self.leaderboard(content), self.easier_try(context));
        let onward =
            self.won().then(|| self.journey.clone().onward(content, &context.save)).flatten();
        // An ending is not owed to a player who leaves before it, so the only way out is through it.
        let has_ending = matches!(onward, Some(Route::Script(_, _, Then::Congratulations(_))));
        let offered = [
            (Word::Continue, self.won() && !self.journey.is_free || leaderboard.is_some()),
            (Word::Retry, true),
            (Word::TryEasier, easier.is_some()),
            (Word::Watch, self.has_replay()),
            (Word::Menu, !has_ending),
        ];
        let words: Vec<_> = offered
            .into_iter()
            .filter_map(|(word, is_offered)| is_offered.then_some(word))
            .collect();
        let label = |word: &Word| match (word, &easier) {
            (Word::TryEasier, Some((label, _))) => label.as_str(),
            _ => context.word(*word),
        };
        let labels: Vec<_> = words.iter().map(label).collect();
        let chosen =
            context.menu(rect(context.theme.layout.results.menu), &labels, &mut self.cursor);
        let out = context.pressed(Control::Pause).then_some(if has_ending {
            Word::Continue
        } else {
            Word::Menu
        });
        Some(match chosen.map(|index| words[index]).or(out)? {
            Word::Retry => Go::Instead(self.journey.clone().screen(Then::Play, content)),
            Word::TryEasier => easier?.1,
            Word::Watch => self.watch(context)?,
            Word::Menu => Go::Leave,
            _ => leaderboard.map_or_else(|| Go::onward(onward, content), Go::Instead),
        })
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
        // Only a win sets a record, or a game that has nothing to win.
        let is_glad = self.won() || self.is_record;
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
                &context.speech(line, &setting, self.game.entry.score),
                rect(layout.bubble),
                theme.text.body * theme.text_scales.results_bubble,
            );
        }
        self.panel_ui(context);
        self.menu_ui(context)
    }

    fn screen_info(&self) -> ScreenInfo {
        ScreenInfo { screen: "results", stage: Some(self.journey.stage.clone()), page: None }
    }

    fn reload(&mut self, content: &Content) -> bool {
        self.journey.exists_in(content)
    }

    fn tune<'a>(&self, content: &'a Content) -> Option<Option<&'a CueId>> {
        let sounds = &content.theme.sounds;
        Some(Some(if self.won() { &sounds.victory } else { &sounds.defeat }))
    }
}
