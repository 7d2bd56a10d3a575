//! What the bots did, and what it says about the bands.

use std::collections::HashMap;

use rorocube_schemas::{Code, Content, Fault, Problem, ron::ValuePath};
use serde::{Deserialize, Serialize};

use super::{Plan, Series, Shard};

const FORMAT: u32 = 1;

/// The results of a plan, or of one shard of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    format: u32,
    /// Whether every band held.
    pub ok: bool,
    fingerprint: String,
    /// What was asked for.
    pub plan: Plan,
    shard: Shard,
    /// For each stage and bot.
    pub results: Vec<Series>,
}

/// Why shards cannot be merged.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// One is from a later version.
    #[error("a result is in format {0}, and this program reads up to {FORMAT}; update the program")]
    Newer(u32),
    /// They do not belong together.
    #[error("these results are not all from this content, with the same options")]
    Mismatch,
    /// One is missing, or is there twice.
    #[error("shard {}/{} is there {count} times, and must be there once", shard.index, shard.of)]
    Count {
        /// Which.
        shard: Shard,
        /// How often it was given.
        count: usize,
    },
}

impl Results {
    pub(super) fn new(fingerprint: String, plan: Plan, shard: Shard, results: Vec<Series>) -> Self {
        Self {
            format: FORMAT,
            ok: results.iter().all(|series| series.ok),
            fingerprint,
            plan,
            shard,
            results,
        }
    }

    /// Joins every shard of a plan into what one run of it gives.
    pub fn merge(content: &Content, shards: Vec<Self>) -> Result<Self, MergeError> {
        if let Some(newer) = shards.iter().find(|shard| shard.format > FORMAT) {
            return Err(MergeError::Newer(newer.format));
        }
        let (plan, of) = shards
            .first()
            .map(|first| (first.plan.clone(), first.shard.of))
            .ok_or(MergeError::Mismatch)?;
        let fingerprint = plan.fingerprint(content);
        if shards
            .iter()
            .any(|part| (&part.plan, &part.fingerprint, part.shard.of) != (&plan, &fingerprint, of))
        {
            return Err(MergeError::Mismatch);
        }
        for shard in (1..=of).map(|index| Shard { index, of }) {
            match shards.iter().filter(|part| part.shard == shard).count() {
                1 => {}
                count => return Err(MergeError::Count { shard, count }),
            }
        }
        let whole = shards
            .iter()
            .flat_map(|part| &part.results)
            .filter(|series| series.games.len() == plan.runs as usize);
        let games: HashMap<_, _> =
            whole.map(|series| ((&series.stage, &series.bot), &series.games)).collect();
        let weighed = plan.pairs(content, Shard::default()).into_iter().map(|(stage, bot)| {
            Ok(Series::new(
                content,
                stage,
                bot,
                games.get(&(stage, bot)).ok_or(MergeError::Mismatch)?.to_vec(),
            ))
        });
        let results = weighed.collect::<Result<_, _>>()?;
        Ok(Self::new(fingerprint, plan, Shard::default(), results))
    }

    /// A problem at each band that did not hold.
    pub fn problems(&self, content: &Content) -> Vec<Problem> {
        let failed = self.results.iter().filter(|series| !series.ok);
        let problem = |series: &Series| {
            let what = if series.estimate.is_score { "has a median score of" } else { "wins" };
            let Series { bot, estimate, runs, .. } = series;
            let message = format!(
                "`{bot}` {what} {estimate} over {runs} games, and is meant to be within {}",
                series.intended()
            );
            let fault = Fault::new(
                Code::OutOfBand,
                message,
                "retune the stage; or, if the change was meant, move the band",
            );
            let file = &content.stages.get(&series.stage)?.file;
            Some(file.locate(fault.at(ValuePath::from("balance").key(&bot.0))))
        };
        failed.filter_map(problem).collect()
    }
}
