//! Bots play each stage, and their results are held to the bands that it declares.

mod chance;
mod charts;
mod film;
mod report;
mod results;
mod series;

use std::str::FromStr;

use rayon::prelude::*;
use rorocube_schemas::{
    Content, SourceFile,
    model::{BotId, StageId},
};
use rorocube_sim::{Outcome, Ticks};
use serde::{Deserialize, Serialize};

pub use self::{
    report::html,
    results::{MergeError, Results},
    series::{Estimate, Game, Series},
};
use crate::simulate::Trial;

/// Between the samples of a game's score.
pub const SAMPLE: Ticks = Ticks(5 * Ticks::PER_SECOND);

/// One of several parts of the work, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    index: usize,
    of: usize,
}

impl Default for Shard {
    fn default() -> Self {
        Self { index: 1, of: 1 }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parsed = text.split_once('/').and_then(|(index, of)| {
            Some(Self { index: index.trim().parse().ok()?, of: of.trim().parse().ok()? })
        });
        parsed
            .filter(|shard| (1..=shard.of).contains(&shard.index))
            .ok_or("write I/N with I from 1 to N, such as 2/4")
    }
}

/// What to play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plan {
    /// Games for each stage and bot.
    pub runs: u32,
    /// The first game's; each next game's is one more.
    pub seed: u64,
    /// Only these stages; with none, all.
    pub stages: Vec<StageId>,
    /// Only these bots; with none, all.
    pub bots: Vec<BotId>,
}

impl Default for Plan {
    fn default() -> Self {
        Self { runs: 20, seed: 1, stages: Vec::new(), bots: Vec::new() }
    }
}

impl Plan {
    /// Each stage and bot that has a band, in the order that a player meets the stages.
    pub fn pairs<'a>(&self, content: &'a Content, shard: Shard) -> Vec<(&'a StageId, &'a BotId)> {
        let in_menus = content.game.all_campaigns().flat_map(|id| content.campaigns[id].stages());
        let mut seen = std::collections::BTreeSet::new();
        let stages = in_menus.chain(content.stages.keys()).filter(|id| seen.insert(*id));
        let pairs = stages
            .filter(|id| self.stages.is_empty() || self.stages.contains(id))
            .flat_map(|id| content.stages[id].stage.balance.keys().map(move |bot| (id, bot)))
            .filter(|(_, bot)| self.bots.is_empty() || self.bots.contains(bot));
        // Dealt out bot by bot, or a shard could get all the games of the slowest.
        let mut pairs: Vec<_> = pairs.enumerate().collect();
        pairs.sort_by_key(|(_, (_, bot))| *bot);
        let mut own: Vec<_> = pairs.into_iter().skip(shard.index - 1).step_by(shard.of).collect();
        own.sort_by_key(|(position, _)| *position);
        own.into_iter().map(|(_, pair)| pair).collect()
    }

    /// Stands for all that decides the results, so that shards of different content are not merged.
    fn fingerprint(&self, content: &Content) -> String {
        let trials = self.pairs(content, Shard::default()).into_iter().map(|(stage, bot)| {
            let trial = Trial::of(content, stage, bot).map(|trial| (trial.setup, trial.bots));
            (stage, bot, trial, content.stages[stage].stage.balance[bot])
        });
        let bytes = serde_json::to_vec(&trials.collect::<Vec<_>>()).unwrap_or_default();
        format!("{:016x}", SourceFile::hash_of(&bytes))
    }

    /// Plays a shard on the current pool's threads. The results are the same however many there are.
    pub fn run(&self, content: &Content, shard: Shard, on_each: impl Fn() + Sync) -> Results {
        let series = |(stage, bot): (&StageId, &BotId)| {
            let trial = Trial::of(content, stage, bot)?;
            let game = |run: u32| {
                play(&trial, self.seed.wrapping_add(run.into()), || true).inspect(|_| on_each())
            };
            let games = (0..self.runs).into_par_iter().with_max_len(1).filter_map(game).collect();
            Some(Series::new(content, stage, bot, games))
        };
        let series =
            self.pairs(content, shard).into_par_iter().with_max_len(1).filter_map(series).collect();
        Results::new(self.fingerprint(content), self.clone(), shard, series)
    }
}

/// Plays one game; or gives it up as soon as it is no longer `wanted`.
pub fn play(trial: &Trial, seed: u64, wanted: impl Fn() -> bool) -> Option<Game> {
    let mut scores = Vec::new();
    let play = trial.play_while(seed, |play| {
        scores.extend(play.tick().0.is_multiple_of(SAMPLE.0).then(|| play.score()));
        wanted()
    });
    let won = play.outcome() == Some(Outcome::Won);
    wanted().then(|| Game { seed, won, ticks: play.tick().0, score: play.score(), scores })
}
