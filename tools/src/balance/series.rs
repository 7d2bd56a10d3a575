//! One bot's games of one stage, and what they say of its band.

use std::fmt;

use rorocube_schemas::{
    Content,
    model::{Band, Between, BotId, StageId},
};
use serde::{Deserialize, Serialize};

use super::chance;

/// One bot's games of one stage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Series {
    /// The stage.
    pub stage: StageId,
    /// The bot.
    pub bot: BotId,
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

/// A win rate in percent or a median score, with its 99% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    /// Whether it is of the score.
    pub is_score: bool,
    /// As measured.
    pub value: f64,
    /// The least that the truth may be.
    pub low: f64,
    /// The most; too few scores give none.
    pub high: Option<f64>,
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = if self.is_score { "" } else { "%" };
        let high = self.high.map_or("?".into(), |high| format!("{high:.0}{unit}"));
        f.pad(&format!("{:.0}{unit} ({:.0}–{high})", self.value, self.low))
    }
}

impl Series {
    /// Weighs some games against the stage's band for the bot, if it has one.
    pub fn new(content: &Content, stage: &StageId, bot: &BotId, games: Vec<Game>) -> Self {
        let linked = content.stages.get(stage).map(|linked| &linked.stage);
        let band = linked.and_then(|stage| stage.balance.get(bot)).copied();
        let is_endless =
            linked.is_some_and(|stage| stage.terms.goals.is_empty() && stage.opponent.is_none());
        let (runs, wins) = (games.len(), games.iter().filter(|game| game.won).count());
        let estimate = if band.map_or(is_endless, |band| matches!(band, Band::Score(..))) {
            let mut scores: Vec<_> = games.iter().map(|game| game.score).collect();
            scores.sort_unstable();
            let (low, high) = chance::of_median(&scores)
                .map_or((0.0, None), |(low, high)| (low as f64, Some(high as f64)));
            Estimate { is_score: true, value: quantile(&scores, 0.5), low, high }
        } else {
            // Rounded, so that the last bits of a platform's logarithm change nothing.
            let percent = |share: f64| (share * 10_000.0).round() / 100.0;
            let (low, high) = chance::of_rate(wins, runs);
            Estimate {
                is_score: false,
                value: percent(wins as f64 / runs.max(1) as f64),
                low: percent(low),
                high: Some(percent(high)),
            }
        };
        let ok = band.map(Band::bounds).is_none_or(|Between(least, most)| {
            estimate.low <= most.into() && estimate.high.is_none_or(|high| high >= least.into())
        });
        Self { stage: stage.clone(), bot: bot.clone(), band, runs, wins, estimate, ok, games }
    }

    /// The band, as a person would write it.
    pub fn intended(&self) -> String {
        match self.band {
            Some(Band::Wins(least, most)) => format!("{}–{}%", least.0, most.0),
            Some(Band::Score(least, most)) => format!("{least}–{most}"),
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

fn quantile(sorted: &[u64], share: f64) -> f64 {
    let rank = sorted.len().saturating_sub(1) as f64 * share;
    let at = |rank: f64| sorted.get(rank as usize).map_or(0.0, |score| *score as f64);
    at(rank) + (at(rank.ceil()) - at(rank)) * rank.fract()
}
