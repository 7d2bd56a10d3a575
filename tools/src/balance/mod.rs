//! Bots play each stage, and their results are held to the bands that it declares.

mod chance;
mod charts;
mod estimate;
mod film;
mod report;
mod results;
mod series;
mod skill;
mod walls;

use std::{
    collections::{BTreeMap, BTreeSet},
    str::FromStr,
};

use rayon::prelude::*;
use rorocube_schemas::{
    Content, SourceFile,
    model::{BotId, DifficultyId, StageId},
};
use rorocube_sim::{Outcome, Ticks};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use self::{
    estimate::{Estimate, Measure},
    report::html,
    results::{MergeError, Results},
    series::{Game, Series},
    skill::{MODELS, QUICK_MODELS, Rating, SkillTrial},
    walls::Wall,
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
    /// These difficulties; with none, the original.
    #[serde(default)]
    pub difficulties: Vec<DifficultyId>,
    /// Whether each stage's skill is found too.
    #[serde(default)]
    pub skill: bool,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            runs: 20,
            seed: 1,
            stages: Vec::new(),
            bots: Vec::new(),
            difficulties: Vec::new(),
            skill: false,
        }
    }
}

impl Plan {
    /// Each stage and bot that has a band or a steepest step, in the order that a player meets the stages.
    /// For another difficulty than the original, give it [`Content::at_difficulty`].
    pub fn pairs<'a>(&self, content: &'a Content, shard: Shard) -> Vec<(&'a StageId, &'a BotId)> {
        let mut climbers: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for campaign in content.campaigns.values() {
            let steps = campaign.steepest_steps.iter();
            for step in steps.filter(|step| step.is_for(&DifficultyId::original())) {
                campaign.stages().for_each(|id| climbers.entry(id).or_default().push(&step.bot));
            }
        }
        let bots = |id: &'a StageId| {
            let banded = content.stages[id].stage.balance.keys();
            let bots = banded.chain(climbers.get(id).into_iter().flatten().copied());
            BTreeSet::from_iter(bots).into_iter().map(move |bot| (id, bot))
        };
        let in_menus = content.game.all_campaigns().flat_map(|id| content.campaigns[id].stages());
        let mut seen = BTreeSet::new();
        let stages = in_menus.chain(content.stages.keys()).filter(|id| seen.insert(*id));
        let pairs = stages
            .filter(|id| self.stages.is_empty() || self.stages.contains(id))
            .flat_map(bots)
            .filter(|(_, bot)| self.bots.is_empty() || self.bots.contains(bot));
        // Dealt out bot by bot, or a shard could get all the games of the slowest.
        let mut pairs: Vec<_> = pairs.enumerate().collect();
        pairs.sort_by_key(|(_, (_, bot))| *bot);
        let mut own: Vec<_> = pairs.into_iter().skip(shard.index - 1).step_by(shard.of).collect();
        own.sort_by_key(|(position, _)| *position);
        own.into_iter().map(|(_, pair)| pair).collect()
    }

    /// Each of its difficulties, with the content as it is there.
    pub fn contents(&self, content: &Content) -> Vec<(DifficultyId, Content)> {
        let original = self.difficulties.is_empty().then(DifficultyId::original);
        let ids = self.difficulties.iter().cloned().chain(original);
        ids.map(|id| (id.clone(), content.at_difficulty(&id))).collect()
    }

    /// The stages whose skill is to be found, in the content of one difficulty.
    fn rated<'a>(&self, content: &'a Content) -> Vec<(&'a StageId, SkillTrial)> {
        let mut stages = self.pairs(content, Shard::default());
        stages.retain(|_| self.skill);
        stages.dedup_by_key(|(stage, _)| *stage);
        stages.into_iter().filter_map(|(id, _)| Some((id, SkillTrial::of(content, id)?))).collect()
    }

    /// Stands for all that decides the results, so that shards of different content are not merged.
    fn fingerprint(&self, content: &Content) -> String {
        let mut trials = Vec::new();
        let contents = self.contents(content);
        for (_, content) in &contents {
            trials.extend(self.pairs(content, Shard::default()).into_iter().map(|(stage, bot)| {
                let trial = Trial::of(content, stage, bot).map(|trial| (trial.setup, trial.bots));
                (stage, bot, trial, content.stages[stage].stage.balance.get(bot))
            }));
        }
        let mut value = json!(trials);
        forget_unused_fields(&mut value);
        format!("{:016x}", SourceFile::hash_of(value.to_string().as_bytes()))
    }

    /// Plays a shard on the current pool's threads. The results are the same however many there are.
    pub fn run(&self, content: &Content, shard: Shard, on_each: impl Fn() + Sync) -> Results {
        let contents = self.contents(content);
        let (mut pairs, mut rated) = (Vec::new(), Vec::new());
        for edition in &contents {
            pairs.extend(self.pairs(&edition.1, shard).into_iter().map(|pair| (edition, pair)));
            rated.extend(self.rated(&edition.1).into_iter().map(|trial| (&edition.0, trial)));
        }
        let series = pairs.into_par_iter().with_max_len(1).filter_map(|(edition, (stage, bot))| {
            let trial = Trial::of(&edition.1, stage, bot)?;
            let game = |run: u32| {
                play(&trial, self.seed.wrapping_add(run.into()), || true).inspect(|_| on_each())
            };
            let games = (0..self.runs).into_par_iter().with_max_len(1).filter_map(game).collect();
            Some(Series {
                difficulty: edition.0.clone(),
                ..Series::new(&edition.1, stage, bot, games)
            })
        });
        let own = rated.into_par_iter().skip(shard.index - 1).step_by(shard.of).with_max_len(1);
        let skills = own.filter_map(|(difficulty, (stage, trial))| {
            let skill = trial.rate(self.seed, || true)?;
            Some(Rating { stage: stage.clone(), difficulty: difficulty.clone(), skill })
        });
        let (series, skills) = rayon::join(|| series.collect(), || skills.collect());
        Results::new(content, self.clone(), shard, series, skills)
    }
}

/// Leaves out the fields that the first format's fingerprints lacked, where they say nothing, so that those still match.
fn forget_unused_fields(value: &mut Value) {
    const LATER: [&str; 6] = ["lose_when", "marked", "feed_cubes", "leaves", "goal", "item"];
    match value {
        Value::Array(items) => items.iter_mut().for_each(forget_unused_fields),
        Value::Object(fields) => {
            let is_solo = fields.contains_key("dealt");
            fields.retain(|key, value| {
                let is_later = LATER.contains(&key.as_str()) || is_solo && key == "events";
                let is_blank =
                    |it: &Value| it.is_null() || it.as_array().is_some_and(Vec::is_empty);
                !is_later
                    || !value.as_object().map_or(is_blank(value), |it| it.values().all(is_blank))
            });
            fields.values_mut().for_each(forget_unused_fields);
        }
        _ => {}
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
