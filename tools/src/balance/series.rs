//! One bot's games of one stage, and what they say of its band.

use rorocube_schemas::{
    Content,
    model::{Band, Between, BotId, DifficultyId, StageId},
};
use serde::{Deserialize, Serialize};

use super::estimate::{Estimate, Measure, quantile};

/// One bot's games of one stage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Series {
    /// The stage.
    pub stage: StageId,
    /// The bot.
    pub bot: BotId,
    /// The difficulty.
    #[serde(default = "DifficultyId::original")]
    pub difficulty: DifficultyId,
    /// What the stage declares for it.
    pub band: Option<Band>,
    /// How many games it played.
    pub runs: usize,
    /// How many it won.
    pub wins: usize,
    /// Of what the band is about.
    pub estimate: Estimate,
    /// Whether the estimate's interval meets the band.
    pub ok: bool,
    /// In the order of their seeds.
    pub games: Vec<Game>,
}

/// One game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Game {
    /// Its seed.
    pub seed: u64,
    /// Whether the bot won.
    pub won: bool,
    /// How long it took.
    pub ticks: u32,
    /// The bot's points at the end.
    pub score: u64,
    /// The same, at the start and after each [`super::SAMPLE`].
    pub scores: Vec<u64>,
}

impl Series {
    /// Weighs some games against the stage's band for the bot, if it has one.
    pub fn new(content: &Content, stage: &StageId, bot: &BotId, games: Vec<Game>) -> Self {
        let linked = content.stages.get(stage).map(|linked| &linked.stage);
        let band = linked.and_then(|stage| stage.balance.get(bot)).copied();
        let usual =
            if linked.is_some_and(|it| it.is_endless()) { Measure::Score } else { Measure::Wins };
        let estimate = Estimate::of(band.map_or(usual, Measure::of), &games);
        let ok = band.map(Band::bounds).is_none_or(|Between(least, most)| {
            estimate.low <= most.into() && estimate.high.is_none_or(|high| high >= least.into())
        });
        Self {
            stage: stage.clone(),
            bot: bot.clone(),
            difficulty: DifficultyId::original(),
            band,
            runs: games.len(),
            wins: games.iter().filter(|game| game.won).count(),
            estimate,
            ok,
            games,
        }
    }

    /// The band, as a person would write it.
    pub fn intended(&self) -> String {
        match self.band {
            Some(Band::Wins(least, most)) => format!("{}–{}%", least.0, most.0),
            Some(Band::Score(least, most)) => format!("{least}–{most}"),
            Some(Band::Lasts(least, most)) => format!("{}–{} s", least.0, most.0),
            None => String::new(),
        }
    }

    /// Of the games that were not won, the one of middling length.
    pub fn typical_loss(&self) -> Option<&Game> {
        let mut losses: Vec<_> = self.games.iter().filter(|game| !game.won).collect();
        losses.sort_by_key(|game| game.ticks);
        losses.get(losses.len() / 2).copied()
    }

    /// For each sample: the score that a quarter, a half and three quarters of the games are under.
    /// A game that has ended keeps its last score.
    pub fn score_curve(&self) -> Vec<[f64; 3]> {
        let samples = self.games.iter().map(|game| game.scores.len()).max().unwrap_or(0);
        let at = |sample: usize| {
            let mut scores: Vec<_> = self
                .games
                .iter()
                .map(|game| *game.scores.get(sample).unwrap_or(&game.score))
                .collect();
            scores.sort_unstable();
            [0.25, 0.5, 0.75].map(|share| quantile(&scores, share))
        };
        (0..=samples).map(at).collect()
    }
}
