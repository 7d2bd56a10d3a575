//! Bots playing a stage many times.

use std::sync::Arc;

use rayon::prelude::*;
use rorocube_schemas::{
    Content, SourceFile,
    model::{BotId, BotProfile, Seconds, Setup, StageId},
};
use rorocube_sim::{Outcome, Play};
use serde::Serialize;

/// Where a stage sets no cap of its own.
const LONGEST_RUN: Seconds = Seconds(20 * 60);

/// A stage, and who plays it.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    /// The stage.
    pub setup: Setup,
    /// One for each board.
    pub bots: Vec<Arc<BotProfile>>,
}

/// How some runs went for the first bot.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// How many there were.
    pub runs: u32,
    /// How many it won.
    pub wins: u32,
    /// Over all of them.
    pub ticks: u64,
    /// Its score in each, in the order of their seeds.
    pub scores: Vec<u64>,
    /// Of every final state.
    pub hash: String,
}

impl Trial {
    /// A bot at a stage's first pace, against the stage's own opponent if it has one.
    pub fn of(content: &Content, stage: &StageId, bot: &BotId) -> Option<Self> {
        let stage = content.stages.get(stage)?;
        let mut bots = vec![content.bots.get(bot)?.clone()];
        if stage.stage.opponent.is_some() {
            bots.push(content.opponent_of(&stage.stage)?);
        }
        Some(Self { setup: stage.setup(0).clone(), bots })
    }

    /// One run.
    pub fn play(&self, seed: u64) -> Play {
        self.play_while(seed, |_| true)
    }

    /// One run, for as long as `goes_on` says.
    pub(crate) fn play_while(&self, seed: u64, mut goes_on: impl FnMut(&Play) -> bool) -> Play {
        let cap = self.setup.cap().unwrap_or(LONGEST_RUN).into();
        let goes_on = |play: &Play| play.tick() < cap && goes_on(play);
        rorocube_bots::play_while(self.setup.clone(), seed, &self.bots, goes_on)
    }

    /// Runs with consecutive seeds on `jobs` threads, or on every core if that is 0. The result is
    /// the same however many there are.
    pub fn run(
        &self,
        first_seed: u64,
        runs: u32,
        jobs: usize,
        on_each: impl Fn() + Sync,
    ) -> Result<Summary, rayon::ThreadPoolBuildError> {
        let one = |run: u32| {
            let play = self.play(first_seed.wrapping_add(run.into()));
            on_each();
            (play.outcome() == Some(Outcome::Won), play.tick(), play.score(), play.hash())
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.min(runs as usize)).build()?;
        let ends: Vec<_> =
            pool.install(|| (0..runs).into_par_iter().with_max_len(1).map(one).collect());
        let hashes: Vec<_> = ends.iter().map(|end| end.3.as_str()).collect();
        Ok(Summary {
            runs,
            wins: ends.iter().filter(|end| end.0).count() as u32,
            ticks: ends.iter().map(|end| u64::from(end.1.0)).sum(),
            scores: ends.iter().map(|end| end.2).collect(),
            // A single run keeps its own hash, which is then the one that its replay gives.
            hash: match hashes[..] {
                [only] => only.to_owned(),
                _ => format!("{:016x}", SourceFile::hash_of(hashes.concat().as_bytes())),
            },
        })
    }
}
