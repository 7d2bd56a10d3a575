//! What a change does to play: the figures that stages inherit, the story's paths, and the bots' results.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rorocube_schemas::{
    Content, LinkedStage,
    model::{BotId, DifficultyId, StageId},
    ron::ValuePath,
};
use serde::Serialize;
use serde_json::{Value, json};

use super::values::deltas;
use crate::{
    balance::{self, Estimate, Plan, QUICK_MODELS, Series},
    simulate::Trial,
    story,
};

/// A figure that has changed for some stages, though their own files do not have it.
#[derive(Serialize)]
pub(super) struct Inherited {
    pub path: String,
    pub before: Value,
    pub after: Value,
    /// The pace that it holds at, if not the first.
    pub pace: Option<String>,
    pub stages: Vec<StageId>,
}

#[derive(Default, Serialize)]
pub(super) struct StoryPaths {
    /// The lines and endings that a player can now reach, and could not.
    pub gained: Vec<String>,
    pub lost: Vec<String>,
    /// The places where a player can now be stuck.
    pub stuck: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct Shift {
    pub stage: StageId,
    pub difficulty: DifficultyId,
    pub bot: BotId,
    /// A new stage has none.
    pub before: Option<Estimate>,
    pub after: Estimate,
}

/// The figures that a stage can take from other files, under the names that it would override them by.
fn figures(content: &Content, stage: &LinkedStage, pace: usize) -> Value {
    let (field, rules) = crate::tune::rules_of(stage.setup(pace));
    let attacks = stage.setup(pace).turn().map(|it| &it.attacks);
    let kinds = stage.setup(pace).objectives().map(|it| it.kinds);
    let bot = stage.stage.opponent.as_ref().and_then(|it| content.bots.get(&it.bot));
    json!({ field: rules, "attacks": attacks, "cubes": kinds, "opponent": bot })
}

pub(super) fn inherited(old: &Content, new: &Content) -> Vec<Inherited> {
    let mut found: BTreeMap<_, Inherited> = BTreeMap::new();
    for (id, now) in &new.stages {
        let Some(was) = old.stages.get(id) else { continue };
        let mut seen = BTreeSet::new();
        for (pace, named) in new.game.paces.iter().enumerate() {
            let before = old.pace(Some(&named.id.0));
            if was.setup(before) == now.setup(pace)
                && old.opponent_of(&was.stage) == new.opponent_of(&now.stage)
            {
                continue;
            }
            let [before, after] = [figures(old, was, before), figures(new, now, pace)];
            let is_own = |path: &ValuePath| {
                let [before, after] =
                    [was, now].map(|it| path.get(&it.file.parsed.as_ref()?.value));
                before != after
            };
            for delta in deltas(&before, &after).into_iter().filter(|it| !is_own(&it.path)) {
                let key = (
                    delta.path.to_string().replacen("overrides.", "rules.", 1),
                    delta.before.to_string(),
                    delta.after.to_string(),
                );
                if seen.insert(key.clone()) {
                    let (path, pace) = (key.0.clone(), (pace > 0).then(|| named.id.0.clone()));
                    let (before, after) = (delta.before.clone(), delta.after.clone());
                    let entry = found.entry((key, pace.clone()));
                    entry
                        .or_insert(Inherited { path, before, after, pace, stages: Vec::new() })
                        .stages
                        .push(id.clone());
                }
            }
        }
    }
    found.into_values().collect()
}

pub(super) fn story_paths(old: &Content, new: &Content) -> StoryPaths {
    let (old, new) = rayon::join(|| story::explore(old, None), || story::explore(new, None));
    let reached = |it: &story::Exploration| {
        BTreeSet::from_iter(it.reached.iter().chain(it.endings.iter().map(|it| &it.id)).cloned())
    };
    let stuck =
        |it: &story::Exploration| BTreeSet::from_iter(it.stuck.iter().map(|it| it.id.clone()));
    // A search that gave up has not shown that anything is out of reach.
    let only_in = |one, other: &story::Exploration| {
        Vec::from_iter((&reached(one) - &reached(other)).into_iter().filter(|_| other.complete))
    };
    StoryPaths {
        gained: only_in(&new, &old),
        lost: only_in(&old, &new),
        stuck: Vec::from_iter(&stuck(&new) - &stuck(&old)),
    }
}

pub(super) fn shifts(old: &Content, new: &Content, runs: u32) -> Vec<Shift> {
    let mut shifts = Vec::new();
    for difficulty in new.game.difficulty_ids() {
        let (was, now) = (old.at_difficulty(&difficulty), new.at_difficulty(&difficulty));
        let pairs = new.stages.iter().filter(|(_, it)| it.stage.puzzle.is_none()).flat_map(
            |(id, linked)| {
                let bands = &now.stages[id].stage.balance;
                let is_own =
                    difficulty.is_original() || linked.stage.difficulties.contains_key(&difficulty);
                let models = QUICK_MODELS
                    .iter()
                    .map(|it| BotId::from(*it))
                    .filter(move |_| bands.is_empty() && is_own);
                bands.keys().cloned().chain(models).map(move |bot| (id, bot))
            },
        );
        let shift = |(stage, bot): (&StageId, BotId)| {
            let (before, after) = (Trial::of(&was, stage, &bot), Trial::of(&now, stage, &bot)?);
            let estimate = |trial: &Trial| {
                let seeds =
                    (0..runs).into_par_iter().map(|run| Plan::default().seed + u64::from(run));
                Series::new(
                    &now,
                    stage,
                    &bot,
                    seeds.filter_map(|seed| balance::play(trial, seed, || true)).collect(),
                )
                .estimate
            };
            (before.as_ref() != Some(&after)).then(|| Shift {
                stage: stage.clone(),
                difficulty: difficulty.clone(),
                bot: bot.clone(),
                before: before.as_ref().map(estimate),
                after: estimate(&after),
            })
        };
        shifts.par_extend(Vec::from_iter(pairs).into_par_iter().filter_map(shift));
    }
    shifts
}
