//! What some games say of a win rate, a score or a game's length.

use std::fmt;

use rorocube_schemas::model::Band;
use rorocube_sim::Ticks;
use serde::{Deserialize, Serialize};

use super::{Game, chance};

/// What is measured of a bot's games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// The share that it wins, in percent.
    Wins,
    /// The median score.
    Score,
    /// The median length, in seconds.
    Length,
}

impl Measure {
    pub(super) fn of(band: Band) -> Self {
        match band {
            Band::Wins(..) => Self::Wins,
            Band::Score(..) => Self::Score,
            Band::Lasts(..) => Self::Length,
        }
    }

    /// What follows a figure.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Wins => "%",
            Self::Score => "",
            Self::Length => " s",
        }
    }

    /// What stands between a bot and a figure, in a sentence.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Wins => "wins",
            Self::Score => "has a median score of",
            Self::Length => "lasts a median of",
        }
    }
}

/// A win rate in percent, a median score or a median length in seconds, with its 99% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    /// Whether it is of the score.
    pub is_score: bool,
    /// Whether it is of the length.
    #[serde(default)]
    pub is_length: bool,
    /// As measured.
    pub value: f64,
    /// The least that the truth may be.
    pub low: f64,
    /// The most; too few scores give none.
    pub high: Option<f64>,
}

impl Estimate {
    pub(crate) fn of(measure: Measure, games: &[Game]) -> Self {
        let (value, low, high) = match measure {
            Measure::Wins => rate(games.iter().filter(|game| game.won).count(), games.len()),
            Measure::Score => median(games.iter().map(|game| game.score)),
            Measure::Length => median(games.iter().map(|it| (it.ticks / Ticks::PER_SECOND).into())),
        };
        let (is_score, is_length) = (measure == Measure::Score, measure == Measure::Length);
        Self { is_score, is_length, value, low, high }
    }

    /// What it is of.
    pub fn measure(&self) -> Measure {
        match (self.is_score, self.is_length) {
            (true, _) => Measure::Score,
            (_, true) => Measure::Length,
            _ => Measure::Wins,
        }
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = self.measure().unit();
        let high = self.high.map_or("?".into(), |high| format!("{high:.0}{unit}"));
        f.pad(&format!("{:.0}{unit} ({:.0}–{high})", self.value, self.low))
    }
}

fn rate(wins: usize, runs: usize) -> (f64, f64, Option<f64>) {
    // Rounded, so that the last bits of a platform's logarithm change nothing.
    let percent = |share: f64| (share * 10_000.0).round() / 100.0;
    let (low, high) = chance::of_rate(wins, runs);
    (percent(wins as f64 / runs.max(1) as f64), percent(low), Some(percent(high)))
}

fn median(figures: impl Iterator<Item = u64>) -> (f64, f64, Option<f64>) {
    let mut sorted: Vec<_> = figures.collect();
    sorted.sort_unstable();
    let (low, high) = chance::of_median(&sorted)
        .map_or((0.0, None), |(low, high)| (low as f64, Some(high as f64)));
    (quantile(&sorted, 0.5), low, high)
}

pub(super) fn quantile(sorted: &[u64], share: f64) -> f64 {
    let rank = sorted.len().saturating_sub(1) as f64 * share;
    let at = |rank: f64| sorted.get(rank as usize).map_or(0.0, |score| *score as f64);
    at(rank) + (at(rank.ceil()) - at(rank)) * rank.fract()
}
