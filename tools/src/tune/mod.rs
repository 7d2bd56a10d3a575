//! Finds the value of a stage's figure at which a bot fares as a designer asks.

mod figure;
mod search;

use rayon::prelude::*;
use rorocube_schemas::{
    Content, Linker,
    model::{BotId, DifficultyId, StageId},
};

pub use self::figure::Figure;
pub(crate) use self::figure::rules_of;
use crate::{
    balance::{self, Estimate, Measure},
    simulate::Trial,
};

/// A trial's games are played this many at a time, and it stops once they show which side of the aim it is on.
const BATCH: u32 = 16;

/// What to tune, and to what end.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Request {
    /// The stage.
    pub stage: StageId,
    /// The difficulty. It must be the one that the figure was found for.
    pub difficulty: DifficultyId,
    /// Who plays.
    pub bot: BotId,
    /// What is measured, and what it should come to.
    pub aim: (Measure, f64),
    /// The most games for one value.
    pub runs: u32,
    /// The first game's seed. The value that is found is confirmed on the seeds after the search's.
    pub seed: u64,
}

/// The nearest that tuning came.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuning {
    /// The figure's best value.
    pub value: i64,
    /// How the bot fared there, on seeds that the search did not see.
    pub estimate: Estimate,
    /// Whether that bears the aim out. If not, no value will do.
    pub is_met: bool,
    /// The least value that was tried, and the most.
    pub tried: (i64, i64),
}

impl Request {
    /// The games for one value, unless a request says otherwise.
    pub const RUNS: u32 = 200;

    /// A request with the usual games and seeds.
    pub fn new(stage: StageId, difficulty: DifficultyId, bot: BotId, aim: (Measure, f64)) -> Self {
        Self { stage, difficulty, bot, aim, runs: Self::RUNS, seed: 1 }
    }

    /// How near to the aim is near enough.
    fn tolerance(&self) -> f64 {
        if self.aim.0 == Measure::Wins { 2.5 } else { (self.aim.1 * 0.03).max(1.0) }
    }

    /// Whether the estimate itself, and not only its margin of error, comes close to the aim.
    pub fn is_near(&self, estimate: &Estimate) -> bool {
        (estimate.value - self.aim.1).abs() <= 4.0 * self.tolerance()
    }

    fn admits(&self, estimate: &Estimate) -> bool {
        let (aim, margin) = (self.aim.1, self.tolerance());
        estimate.low <= aim + margin && estimate.high.is_none_or(|high| high >= aim - margin)
    }

    /// Plays on the current pool's threads, and gives the same result however many there are. `on_trial` hears of
    /// each value that is tried. It gives nothing once it is no longer `wanted`, or if there is no such stage or bot.
    pub fn run(
        &self,
        content: &Content,
        figure: &Figure,
        mut on_trial: impl FnMut(i64, Estimate),
        wanted: impl Fn() -> bool + Sync,
    ) -> Option<Tuning> {
        let (file, mut linker) = (&content.stages.get(&self.stage)?.file, Linker::default());
        let mut trial = |value: i64| {
            let edited = file.edited(&figure.edit(value))?.into();
            let content = linker.link(&content.sources.update(file.path.clone(), edited)).content?;
            Trial::of(&content.at_difficulty(&self.difficulty), &self.stage, &self.bot)
        };
        let mut tried = (figure.value, figure.value);
        let value = search::nearest(figure.value, figure.range, |value| {
            let estimate = self.measure(&trial(value)?, self.seed, true, &wanted)?;
            tried = (tried.0.min(value), tried.1.max(value));
            on_trial(value, estimate);
            Some((estimate.value - self.aim.1) / self.tolerance())
        })?;
        let fresh = self.seed.wrapping_add(self.runs.into());
        let estimate = self.measure(&trial(value)?, fresh, false, &wanted)?;
        Some(Tuning { value, estimate, is_met: self.admits(&estimate), tried })
    }

    fn measure(
        &self,
        trial: &Trial,
        seed: u64,
        stops_early: bool,
        wanted: &(impl Fn() -> bool + Sync),
    ) -> Option<Estimate> {
        let mut games = Vec::new();
        for first in (0..self.runs).step_by(BATCH as usize) {
            let batch = (first..self.runs.min(first + BATCH)).into_par_iter().with_max_len(1);
            let played =
                batch.map(|run| balance::play(trial, seed.wrapping_add(run.into()), wanted));
            games.extend(played.collect::<Option<Vec<_>>>()?);
            if stops_early && !self.admits(&Estimate::of(self.aim.0, &games)) {
                break;
            }
        }
        Some(Estimate::of(self.aim.0, &games))
    }
}
