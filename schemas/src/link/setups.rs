//! Which stages and scenarios a change touches. Only those are linked again.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use imbl::OrdMap;

use super::{
    inherit,
    stages::{Replacements, Rulebook},
};
use crate::{
    Difference, Document, Kind, LinkedStage, Problem, Role, SourceFile, Sources, model::*,
};

/// The things whose meaning has changed.
type Stale = BTreeSet<(Kind, String)>;

/// All that a setup is made from, but for its own file.
#[derive(Default)]
pub(super) struct Rulebooks {
    pub rulesets: BTreeMap<RulesetId, Arc<Rules>>,
    pub attack_tables: BTreeMap<AttackTableId, Arc<AttackTable>>,
    pub fall_rules: BTreeMap<String, Arc<FallRules>>,
    pub swap_rules: BTreeMap<String, Arc<SwapRules>>,
    pub skins: BTreeMap<SkinId, Arc<Skin>>,
    paces: Vec<Replacements>,
}

impl Rulebooks {
    pub fn resolve(sources: &Sources, paces: &[Pace], problems: &mut Vec<Problem>) -> Self {
        Self {
            rulesets: inherit::resolve(documents!(sources, Ruleset), Rules::faults, problems),
            attack_tables: inherit::resolve(
                documents!(sources, Attacks),
                AttackTable::faults,
                problems,
            ),
            fall_rules: inherit::resolve(
                documents!(sources, FallRules),
                FallRules::faults,
                problems,
            ),
            swap_rules: inherit::resolve(documents!(sources, SwapRules), |_| Vec::new(), problems),
            skins: by_id!(sources, Skin),
            paces: paces.iter().map(|pace| pace.replace.clone()).collect(),
        }
    }

    fn stale_since(&self, old: &Self) -> Stale {
        let mut stale: Stale = changed(Kind::Attacks, &old.attack_tables, &self.attack_tables)
            .chain(changed(Kind::Ruleset, &old.rulesets, &self.rulesets))
            .chain(changed(Kind::FallRules, &old.fall_rules, &self.fall_rules))
            .chain(changed(Kind::SwapRules, &old.swap_rules, &self.swap_rules))
            .chain(changed(Kind::Skin, &old.skins, &self.skins))
            .collect();
        // A ruleset changes with its attack table, and with whatever stands in for it at another pace.
        let tables =
            self.rulesets.iter().map(|(id, rules)| (id, (Kind::Attacks, rules.attacks.0.clone())));
        let paces =
            self.paces.iter().flatten().map(|(id, other)| (id, (Kind::Ruleset, other.0.clone())));
        for (id, source) in tables.chain(paces) {
            if stale.contains(&source) {
                stale.insert((Kind::Ruleset, id.0.clone()));
            }
        }
        stale
    }

    fn with<'a>(&'a self, stages: &'a OrdMap<StageId, LinkedStage>) -> Rulebook<'a> {
        let Self { rulesets, attack_tables, fall_rules, swap_rules, skins, .. } = self;
        Rulebook { rulesets, attack_tables, fall_rules, swap_rules, skins, stages }
    }
}

fn changed<'a, Id: Ord + ToString, T: PartialEq>(
    kind: Kind,
    old: &'a BTreeMap<Id, T>,
    new: &'a BTreeMap<Id, T>,
) -> impl Iterator<Item = (Kind, String)> + 'a {
    let ids = old.keys().chain(new.keys()).filter(|id| old.get(id) != new.get(id));
    ids.map(move |id| (kind, id.to_string()))
}

#[derive(Default)]
pub(super) struct Setups {
    pub books: Rulebooks,
    pub stages: OrdMap<StageId, LinkedStage>,
    pub demos: BTreeMap<DemoId, (Arc<Scenario>, Setup)>,
    /// By file.
    problems: BTreeMap<String, Vec<Problem>>,
}

impl Setups {
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.problems.values().flatten()
    }

    /// Catches up with these changes; or, given none, starts again.
    pub fn follow(&mut self, sources: &Sources, books: Rulebooks, changes: Option<&[Difference]>) {
        let changes = changes.filter(|_| books.paces == self.books.paces);
        let mut stale = books.stale_since(&self.books);
        if changes.is_none() {
            *self = Self::default();
        }
        self.books = books;
        for old in changes.into_iter().flatten().filter_map(|change| change.old) {
            self.forget(old, &mut stale);
        }
        // Stages come first, since a scenario may play by one.
        for kind in [Kind::Stage, Kind::Demo, Kind::Scenario] {
            let touched: BTreeMap<_, _> = match changes {
                None => kind.at_home(sources).map(|file| (&file.path, file)).collect(),
                Some(changes) => {
                    let new = changes.iter().filter_map(|change| change.new);
                    let own = new.filter(|file| file.kind == Some(kind));
                    own.chain(users(kind, sources, &stale)).map(|file| (&file.path, file)).collect()
                }
            };
            touched.into_values().for_each(|file| self.link(file, &mut stale));
        }
    }

    fn forget(&mut self, file: &SourceFile, stale: &mut Stale) {
        self.problems.remove(&file.path);
        if file.kind == Some(Kind::Stage) {
            self.stages.remove(file.id());
            stale.insert((Kind::Stage, file.id().to_owned()));
        } else if file.kind == Some(Kind::Demo) {
            self.demos.remove(file.id());
        }
    }

    fn link(&mut self, file: &SourceFile, stale: &mut Stale) {
        self.forget(file, stale);
        let book = self.books.with(&self.stages);
        let linked = match file.document() {
            Some(Document::Stage(stage)) => book
                .stage(file, stage, &self.books.paces)
                .map(|stage| drop(self.stages.insert(file.id().into(), stage))),
            Some(Document::Demo(scenario)) => book
                .scenario(file, scenario)
                .map(|setup| drop(self.demos.insert(file.id().into(), (scenario.clone(), setup)))),
            Some(Document::Scenario(scenario)) => book.scenario(file, scenario).map(drop),
            _ => Ok(()),
        };
        self.problems.extend(linked.err().map(|problems| (file.path.clone(), problems)));
    }
}

/// The files of a kind that name anything stale.
fn users<'a>(kind: Kind, sources: &'a Sources, stale: &Stale) -> Vec<&'a Arc<SourceFile>> {
    let stale: BTreeSet<_> = stale
        .iter()
        .filter(|(own, _)| *own != kind)
        .map(|(kind, id)| (*kind, id.as_str()))
        .collect();
    let is_user = |file: &&Arc<SourceFile>| {
        file.mentions().iter().any(|mention| {
            matches!(mention.role, Role::Refers(kind) if stale.contains(&(kind, mention.text.as_str())))
        })
    };
    if stale.is_empty() { Vec::new() } else { kind.at_home(sources).filter(is_user).collect() }
}
