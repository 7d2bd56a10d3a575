//! The linked stages, kept so that a ruleset's new figures reach thousands of them with no copy of the map.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem,
};

use imbl::OrdMap;

use crate::{
    LinkedStage,
    linked_stage::Figures,
    model::{RulesetId, StageId},
};

/// The content in play shares the current map, so changing most of its entries would copy them all. New figures are
/// written in place into a second map, and the two then change places.
#[derive(Default)]
pub(super) struct StageMap {
    current: OrdMap<StageId, LinkedStage>,
    spare: OrdMap<StageId, LinkedStage>,
    /// The rulesets whose latest figures are only in the current map.
    spare_lacks: Vec<RulesetId>,
    users: BTreeMap<RulesetId, BTreeSet<StageId>>,
}

impl StageMap {
    pub fn current(&self) -> &OrdMap<StageId, LinkedStage> {
        &self.current
    }

    pub fn insert(&mut self, id: &str, linked: LinkedStage) {
        self.remove(id);
        if let Some(ruleset) = &linked.stage.rules {
            self.users.entry(ruleset.clone()).or_default().insert(id.into());
        }
        self.spare.insert(id.into(), linked.clone());
        self.current.insert(id.into(), linked);
    }

    pub fn remove(&mut self, id: &str) {
        let Some(linked) = self.current.remove(id) else { return };
        self.spare.remove(id);
        if let Some(users) = linked.stage.rules.as_ref().and_then(|it| self.users.get_mut(it)) {
            users.remove(id);
        }
    }

    /// Gives the stages of these rulesets their figures, and lists the files of those that have overrides to work in.
    pub fn retune(&mut self, rulesets: &BTreeMap<RulesetId, Figures>) -> Vec<String> {
        let users = |ruleset| self.users.get(ruleset).into_iter().flatten();
        let lacking = mem::replace(&mut self.spare_lacks, rulesets.keys().cloned().collect());
        for id in lacking.iter().filter(|it| !rulesets.contains_key(*it)).flat_map(users) {
            self.spare.insert(id.clone(), self.current[id].clone());
        }
        let mut overriding = Vec::new();
        for (ruleset, figures) in rulesets {
            for id in users(ruleset) {
                let linked = &mut self.spare[id];
                if !linked.retune(figures) {
                    overriding.push(linked.file.path.clone());
                }
            }
        }
        mem::swap(&mut self.current, &mut self.spare);
        overriding
    }
}
