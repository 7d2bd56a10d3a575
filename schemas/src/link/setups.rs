//! Which stages and scenarios a change touches. Only those are linked again.

use std::{
    borrow::{Borrow, Cow},
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use imbl::OrdMap;

use super::{
    cubes, inherit,
    stage_map::StageMap,
    stages::{Replacements, Rulebook},
};
use crate::{
    Code, Difference, Document, Kind, LinkedStage, Problem, Role, SourceFile, Sources,
    linked_stage::Figures, model::*, ron::Mention,
};

/// The things whose meaning has changed.
#[derive(Default)]
struct Stale<'a>(BTreeMap<Kind, HashSet<Cow<'a, str>>>);

impl<'a> Stale<'a> {
    fn add(&mut self, kind: Kind, id: impl Into<Cow<'a, str>>) {
        self.0.entry(kind).or_default().insert(id.into());
    }

    fn add_changed<Id: Ord + Borrow<str>, T: PartialEq>(
        &mut self,
        kind: Kind,
        old: &BTreeMap<Id, T>,
        new: &BTreeMap<Id, T>,
    ) {
        let ids = old.keys().chain(new.keys()).filter(|id| old.get::<Id>(id) != new.get::<Id>(id));
        ids.for_each(|id| self.add(kind, id.borrow().to_owned()));
    }

    fn has(&self, kind: Kind, id: &str) -> bool {
        self.0.get(&kind).is_some_and(|ids| ids.contains(id))
    }

    /// The files of a kind that name anything stale.
    fn users(&self, kind: Kind, sources: &'a Sources) -> Vec<&'a Arc<SourceFile>> {
        let is_stale = |mention: &Mention| matches!(mention.role, Role::Refers(kind) if self.has(kind, &mention.text));
        // Nothing names its own kind, so a stage's edit needs no look at the others.
        if self.0.iter().all(|(own, ids)| *own == kind || ids.is_empty()) {
            return Vec::new();
        }
        kind.at_home(sources).filter(|file| file.mentions().iter().any(is_stale)).collect()
    }
}

/// All that a setup is made from, but for its own file.
#[derive(Default)]
pub(super) struct Rulebooks {
    pub rulesets: BTreeMap<RulesetId, Arc<Rules>>,
    pub attack_tables: BTreeMap<AttackTableId, Arc<AttackTable>>,
    pub fall_rules: BTreeMap<String, Arc<FallRules>>,
    pub swap_rules: BTreeMap<String, Arc<SwapRules>>,
    pub skins: BTreeMap<SkinId, Arc<Skin>>,
    pub cubes: BTreeMap<CubeId, Arc<CubeKind>>,
    pub cube_kinds: CubeKinds,
    has_broken_kind: bool,
    paces: Vec<Replacements>,
    problems: Vec<Problem>,
}

impl Rulebooks {
    /// The files that they are made from.
    pub const KINDS: [Kind; 7] = [
        Kind::Ruleset,
        Kind::Attacks,
        Kind::FallRules,
        Kind::SwapRules,
        Kind::Skin,
        Kind::Cube,
        Kind::Game,
    ];

    pub fn resolve(sources: &Sources, paces: &[Pace]) -> Self {
        let mut problems = Vec::new();
        let (cubes, cube_kinds) = cubes::resolve(sources, &mut problems);
        let is_broken = |file: &Arc<SourceFile>| file.problems.iter().any(Problem::is_error);
        Self {
            has_broken_kind: !problems.is_empty() || Kind::Cube.at_home(sources).any(is_broken),
            cubes,
            cube_kinds,
            rulesets: inherit::resolve(documents!(sources, Ruleset), Rules::faults, &mut problems),
            attack_tables: inherit::resolve(
                documents!(sources, Attacks),
                AttackTable::faults,
                &mut problems,
            ),
            fall_rules: inherit::resolve(
                documents!(sources, FallRules),
                FallRules::faults,
                &mut problems,
            ),
            swap_rules: inherit::resolve(
                documents!(sources, SwapRules),
                |_| Vec::new(),
                &mut problems,
            ),
            skins: by_id!(sources, Skin),
            paces: paces.iter().map(|pace| pace.replace.clone()).collect(),
            problems,
        }
    }

    fn stale_since(&self, old: &Self) -> Stale<'static> {
        let mut stale = Stale::default();
        stale.add_changed(Kind::Attacks, &old.attack_tables, &self.attack_tables);
        stale.add_changed(Kind::Ruleset, &old.rulesets, &self.rulesets);
        stale.add_changed(Kind::FallRules, &old.fall_rules, &self.fall_rules);
        stale.add_changed(Kind::SwapRules, &old.swap_rules, &self.swap_rules);
        stale.add_changed(Kind::Skin, &old.skins, &self.skins);
        // A ruleset changes with its attack table, and with whatever stands in for it at another pace.
        let tables = self.rulesets.iter().map(|(id, rules)| (id, Kind::Attacks, &rules.attacks.0));
        let paces = self.paces.iter().flatten().map(|(id, other)| (id, Kind::Ruleset, &other.0));
        for (id, kind, source) in tables.chain(paces) {
            if stale.has(kind, source) {
                stale.add(Kind::Ruleset, id.0.clone());
            }
        }
        stale
    }

    /// A ruleset and its attack table at each pace, unless any of them is missing.
    fn figures(&self, id: &RulesetId) -> Option<Figures> {
        let ids = self.paces.iter().map(|pace| pace.get(id).unwrap_or(id));
        let with_table = |id| {
            let rules = self.rulesets.get(id)?;
            Some((rules.clone(), self.attack_tables.get(&rules.attacks)?.clone()))
        };
        ids.chain(self.paces.is_empty().then_some(id)).map(with_table).collect()
    }

    /// Takes out of `stale` the rulesets whose changes can give no stage a fault or another kind of cube, and gives
    /// their new figures.
    fn retuned_since(&self, old: &Self, stale: &mut Stale) -> BTreeMap<RulesetId, Figures> {
        let outline = |(rules, attacks): &(Arc<Rules>, Arc<AttackTable>)| {
            (rules.board.size(), rules.frame.side, Vec::from_iter(rules.dealt_kinds(attacks)))
        };
        let retuned = |id: &RulesetId| {
            let (old, new) = (old.figures(id)?, self.figures(id)?);
            let is_alike = old.iter().map(outline).eq(new.iter().map(outline));
            (is_alike && stale.0.get_mut(&Kind::Ruleset)?.remove(id.0.as_str()))
                .then(|| (id.clone(), new))
        };
        self.rulesets.keys().filter_map(retuned).collect()
    }

    pub fn with<'a>(&'a self, stages: &'a OrdMap<StageId, LinkedStage>) -> Rulebook<'a> {
        let Self { rulesets, attack_tables, fall_rules, swap_rules, skins, cube_kinds, .. } = self;
        Rulebook { rulesets, attack_tables, fall_rules, swap_rules, skins, cube_kinds, stages }
    }
}

#[derive(Default)]
pub(super) struct Setups {
    pub books: Rulebooks,
    pub stages: StageMap,
    pub demos: BTreeMap<DemoId, (Arc<Scenario>, Setup)>,
    /// By file.
    problems: BTreeMap<String, Vec<Problem>>,
}

impl Setups {
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        // While a kind of cube is broken, each board that draws it would only repeat that.
        let is_echo =
            |problem: &Problem| self.books.has_broken_kind && problem.code == Code::BadBoard;
        self.books
            .problems
            .iter()
            .chain(self.problems.values().flatten().filter(move |it| !is_echo(it)))
    }

    /// Catches up with these changes; or, given none, starts again. `books` are new ones, if there are any.
    pub fn follow(
        &mut self,
        sources: &Sources,
        books: Option<Rulebooks>,
        changes: Option<&[Difference]>,
    ) {
        // A board names kinds by their marks, which are no references, so any stage may depend on any kind.
        let keeps_setups = |books: &Rulebooks| {
            (&books.paces, &books.cube_kinds) == (&self.books.paces, &self.books.cube_kinds)
        };
        let changes = changes.filter(|_| books.as_ref().is_none_or(keeps_setups));
        let mut stale =
            books.as_ref().map(|books| books.stale_since(&self.books)).unwrap_or_default();
        let retuned = books.as_ref().filter(|_| changes.is_some());
        let retuned =
            retuned.map(|it| it.retuned_since(&self.books, &mut stale)).unwrap_or_default();
        let books = books.unwrap_or_else(|| std::mem::take(&mut self.books));
        if changes.is_none() {
            *self = Self::default();
        }
        self.books = books;
        for old in changes.into_iter().flatten().filter_map(|change| change.old) {
            self.forget(old, &mut stale);
        }
        let overriding = self.retune(&retuned, sources);
        // Stages come first, since a scenario may play by one.
        for kind in [Kind::Stage, Kind::Demo, Kind::Scenario] {
            let touched: Vec<_> = match changes {
                None => kind.at_home(sources).collect(),
                Some(changes) => {
                    let new = changes.iter().filter_map(|change| change.new);
                    let retuned = match kind {
                        Kind::Stage => overriding.clone(),
                        _ if retuned.is_empty() => Vec::new(),
                        Kind::Demo => kind.at_home(sources).collect(),
                        _ => kind.at_home(sources).filter(|it| self.may_be_at_fault(it)).collect(),
                    };
                    new.filter(|file| file.kind == Some(kind))
                        .chain(stale.users(kind, sources))
                        .chain(retuned)
                        .collect()
                }
            };
            touched.into_iter().for_each(|file| self.link(file, &mut stale));
        }
    }

    /// Gives the stages of these rulesets their new figures, and lists those that must be linked again instead: the
    /// ones with overrides, and any that have faults.
    fn retune<'a>(
        &mut self,
        rulesets: &BTreeMap<RulesetId, Figures>,
        sources: &'a Sources,
    ) -> Vec<&'a Arc<SourceFile>> {
        if rulesets.is_empty() {
            return Vec::new();
        }
        let overriding = self.stages.retune(rulesets);
        let files = self.problems.keys().chain(&overriding).filter_map(|path| sources.get(path));
        files.filter(|file| file.kind == Some(Kind::Stage)).collect()
    }

    /// Whether new figures can change what is wrong with a scenario. Nothing but its problems is kept.
    fn may_be_at_fault(&self, file: &SourceFile) -> bool {
        self.problems.contains_key(&file.path)
            || matches!(file.document(), Some(Document::Scenario(it)) if !it.overrides.fields.is_empty())
    }

    fn forget<'a>(&mut self, file: &'a SourceFile, stale: &mut Stale<'a>) {
        self.problems.remove(&file.path);
        if file.kind == Some(Kind::Stage) {
            self.stages.remove(file.id());
            stale.add(Kind::Stage, file.id());
        } else if file.kind == Some(Kind::Demo) {
            self.demos.remove(file.id());
        }
    }

    fn link<'a>(&mut self, file: &'a Arc<SourceFile>, stale: &mut Stale<'a>) {
        let book = self.books.with(self.stages.current());
        let linked = match file.document() {
            Some(Document::Stage(stage)) => {
                book.stage(file, stage, &self.books.paces).map(|stage| {
                    self.stages.insert(file.id(), stage);
                    stale.add(Kind::Stage, file.id());
                })
            }
            Some(Document::Demo(scenario)) => book
                .scenario(file, scenario)
                .map(|setup| drop(self.demos.insert(file.id().into(), (scenario.clone(), setup)))),
            Some(Document::Scenario(scenario)) => book.scenario(file, scenario).map(drop),
            _ => Ok(()),
        };
        self.problems.remove(&file.path);
        if let Err(problems) = linked {
            self.forget(file, stale);
            self.problems.insert(file.path.clone(), problems);
        }
    }
}
