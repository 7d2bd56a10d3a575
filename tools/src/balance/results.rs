//! What the bots did, and what it says about the bands.

use std::collections::HashMap;

use rorocube_schemas::{Code, Content, Fault, Problem};
use serde::{Deserialize, Serialize};

use super::{Plan, Rating, Series, Shard, Wall, walls};

const FORMAT: u32 = 1;

/// The results of a plan, or of one shard of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    format: u32,
    /// Whether every band held, and there is no wall.
    pub ok: bool,
    fingerprint: String,
    /// What was asked for.
    pub plan: Plan,
    shard: Shard,
    /// For each stage and bot.
    pub results: Vec<Series>,
    /// The steps that are steeper than their campaigns allow.
    #[serde(default)]
    pub walls: Vec<Wall>,
    /// How hard each stage is, if the plan asks for that.
    #[serde(default)]
    pub skills: Vec<Rating>,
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
    pub(super) fn new(
        content: &Content,
        plan: Plan,
        shard: Shard,
        results: Vec<Series>,
        skills: Vec<Rating>,
    ) -> Self {
        let walls = walls::find(content, &results);
        Self {
            format: FORMAT,
            ok: results.iter().all(|series| series.ok) && walls.is_empty(),
            fingerprint: plan.fingerprint(content),
            plan,
            shard,
            results,
            walls,
            skills,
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
            whole.map(|it| ((&it.difficulty, &it.stage, &it.bot), &it.games)).collect();
        let ratings = shards.iter().flat_map(|part| &part.skills);
        let ratings: HashMap<_, _> = ratings.map(|it| ((&it.difficulty, &it.stage), it)).collect();
        let (mut results, mut skills) = (Vec::new(), Vec::new());
        for (difficulty, content) in &plan.contents(content) {
            for (stage, bot) in plan.pairs(content, Shard::default()) {
                let games = games.get(&(difficulty, stage, bot)).ok_or(MergeError::Mismatch)?;
                let series = Series::new(content, stage, bot, games.to_vec());
                results.push(Series { difficulty: difficulty.clone(), ..series });
            }
            for (stage, _) in plan.rated(content) {
                skills.push(
                    (*ratings.get(&(difficulty, stage)).ok_or(MergeError::Mismatch)?).clone(),
                );
            }
        }
        Ok(Self::new(content, plan, Shard::default(), results, skills))
    }

    /// A problem at each band that did not hold, and at each wall.
    pub fn problems(&self, content: &Content) -> Vec<Problem> {
        let failed = self.results.iter().filter(|series| !series.ok);
        let problem = |series: &Series| {
            let Series { bot, difficulty, estimate, runs, .. } = series;
            let message = format!(
                "`{bot}` {} {estimate} over {runs} games, and is meant to be within {}",
                estimate.measure().verb(),
                series.intended()
            );
            let fault = Fault::new(
                Code::OutOfBand,
                message,
                "retune the stage; or, if the change was meant, move the band",
            );
            let file = &content.stages.get(&series.stage)?.file;
            Some(file.locate(fault.at(difficulty.place().key("balance").key(&bot.0))))
        };
        let walls = self.walls.iter().filter_map(|wall| wall.problem(content));
        failed.filter_map(problem).chain(walls).collect()
    }
}
