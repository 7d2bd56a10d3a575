//! Turns stages and scenarios into the setups that the rules read.

use std::{collections::BTreeMap, sync::Arc};

use imbl::OrdMap;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use smallvec::smallvec;

use super::inherit::complete;
use crate::{Code, Fault, Kind, LinkedStage, Problem, SourceFile, linked_stage::PerPace, model::*};

/// What a setup is made from. An id that is absent here has been reported already, so it gives an
/// error with no further problem.
pub(super) struct Rulebook<'a> {
    pub rulesets: &'a BTreeMap<RulesetId, Arc<Rules>>,
    pub attack_tables: &'a BTreeMap<AttackTableId, Arc<AttackTable>>,
    pub fall_rules: &'a BTreeMap<String, Arc<FallRules>>,
    pub swap_rules: &'a BTreeMap<String, Arc<SwapRules>>,
    pub skins: &'a BTreeMap<SkinId, Arc<Skin>>,
    pub cube_kinds: &'a CubeKinds,
    pub stages: &'a OrdMap<StageId, LinkedStage>,
}

/// The rulesets that a pace puts in place of others.
pub(super) type Replacements = BTreeMap<RulesetId, RulesetId>;

type Faulty<T> = Result<T, Vec<Fault>>;

const LEVELS: [&str; 2] = ["level", "starting_levels"];
const SOLO: &str = "a game of falling pieces or of swaps";
const FALLING: &str = "a game of falling pieces";
const TURNING: &str = "a game whose cubes are turned";

impl Rulebook<'_> {
    pub fn stage(
        &self,
        file: &Arc<SourceFile>,
        stage: &Arc<Stage>,
        paces: &[Replacements],
    ) -> Result<LinkedStage, Vec<Problem>> {
        let written = written_in(file);
        let own =
            self.stage_setups(written, stage, paces).map_err(|faults| located(file, faults))?;
        let (mut variations, mut faults) = (Vec::new(), Vec::new());
        for (id, variation) in &stage.difficulties {
            let varied = Arc::new(stage.varied(variation));
            match self.stage_setups(&written["difficulties"][&id.0], &varied, paces) {
                Ok(setups) => variations
                    .push((id.clone(), LinkedStage::new(varied, file.clone(), setups, Vec::new()))),
                Err(found) => faults.extend(found.into_iter().map(|it| it.at(id.place()))),
            }
        }
        unless(faults, LinkedStage::new(stage.clone(), file.clone(), own, variations))
            .map_err(|faults| located(file, faults))
    }

    fn stage_setups(
        &self,
        written: &Value,
        stage: &Stage,
        paces: &[Replacements],
    ) -> Faulty<PerPace> {
        if let Some(setup) = self.solo(&stage.fall, &stage.swap, || solo_terms(&stage.terms))? {
            let idle =
                Stage::TURNING_ONLY.into_iter().filter(|it| !Stage::NOT_FALLING.contains(it));
            refuse(written, &Vec::from_iter(idle.chain(LEVELS)), SOLO)?;
            if stage.fall.is_some() {
                refuse(written, &Stage::NOT_FALLING, FALLING)?;
            }
            let Some(skin) = &stage.skin else {
                let help = format!("add it: {SOLO} takes its look from a file in `skins`");
                return Err(vec![Fault::new(Code::MissingField, "`skin` is missing", help)]);
            };
            let shortfall = self.skins.get(skin).ok_or_else(Vec::new)?.shortfall(&setup);
            return shortfall.map_or(Ok(smallvec![setup]), |fault| Err(vec![fault.at("skin")]));
        }
        let own = stage
            .rules
            .as_ref()
            .ok_or_else(|| no_rules("`fall:` or `swap:` for another kind of game"))?;
        refuse(written, &["skin"], TURNING)?;
        let mut terms = stage.terms.clone();
        if let Some(puzzle) = &stage.puzzle {
            refuse(written, &Puzzle::IDLE_FIELDS, "a puzzle")?;
            refuse(written, &["feed_cubes", "starting_levels"], "a puzzle")?;
            let too_high = Fault::new(
                Code::Contradiction,
                "par is more turns than the player may take",
                "lower it, or raise `turn_limit`",
            );
            unless(
                Vec::from_iter((puzzle.par > puzzle.turn_limit).then(|| too_high.at("puzzle/par"))),
                (),
            )?;
            let own = Arc::make_mut(&mut terms);
            own.feed = false;
            own.board.get_or_insert_default();
        }
        let rulesets = paces.iter().map(|pace| pace.get(own).unwrap_or(own));
        let setups = rulesets.chain(paces.is_empty().then_some(own)).map(|id| {
            let rules = self.rulesets.get(id).ok_or_else(Vec::new)?;
            self.turning(
                rules,
                &stage.overrides,
                terms.clone(),
                stage.opponent.is_some(),
                turn_limit(stage),
            )
        });
        setups.collect()
    }

    pub fn scenario(&self, file: &SourceFile, scenario: &Scenario) -> Result<Setup, Vec<Problem>> {
        let checked = self.scenario_setup(file, scenario).and_then(|setup| {
            let expected = scenario.expect.as_ref().and_then(|expect| expect.board.as_ref());
            let faults = expected.map(|drawing| setup.misdrawn(drawing)).unwrap_or_default();
            unless(placed(faults, "expect/board"), setup)
        });
        checked.map_err(|faults| located(file, faults))
    }

    fn scenario_setup(&self, file: &SourceFile, scenario: &Scenario) -> Faulty<Setup> {
        let stage = scenario
            .stage
            .as_ref()
            .map(|id| self.stages.get(id).ok_or_else(Vec::new))
            .transpose()?;
        let mut terms = stage.map_or_else(bare_terms, |stage| Terms::clone(&stage.stage.terms));
        terms.goals = scenario.goals.clone().unwrap_or(terms.goals);
        let solo = SoloTerms {
            board: scenario.board.clone().or(stage.and(terms.board.clone())),
            dealt: scenario.dealt.clone(),
            score: scenario.score,
            ..solo_terms(&terms)
        };
        let ruled = stage
            .map(|stage| &*stage.stage)
            .filter(|_| scenario.fall.is_none() && scenario.swap.is_none());
        let (fall, swap) =
            ruled.map_or((&scenario.fall, &scenario.swap), |stage| (&stage.fall, &stage.swap));
        if let Some(setup) = self.solo(fall, swap, || solo)? {
            refuse(written_in(file), &Scenario::TURNING_ONLY, SOLO)?;
            let is_shown = file.kind == Some(Kind::Demo) && Kind::of_path(&file.path) == file.kind;
            let message = format!("a demonstration can only show {TURNING}");
            let fault = is_shown
                .then(|| Fault::new(Code::Contradiction, message, "keep this one under `tests`"));
            return unless(Vec::from_iter(fault), setup);
        }
        refuse(written_in(file), &Scenario::SOLO_ONLY, TURNING)?;
        let rules = match (&scenario.rules, stage.and_then(|stage| stage.setup(0).turn())) {
            (Some(id), _) => self.rulesets.get(id).ok_or_else(Vec::new)?,
            (None, Some(stage)) => &stage.rules,
            (None, None) => return Err(no_rules("`stage:` with a stage's")),
        };
        terms.board = scenario.board.clone().or(terms.board);
        (terms.frame, terms.feed) = (Some(scenario.frame), scenario.feed);
        self.turning(
            rules,
            &scenario.overrides,
            terms.into(),
            false,
            stage.and_then(|stage| turn_limit(&stage.stage)),
        )
    }

    fn turning(
        &self,
        base: &Arc<Rules>,
        overrides: &Overrides<Rules>,
        terms: Arc<Terms>,
        duel: bool,
        turn_limit: Option<u32>,
    ) -> Faulty<Setup> {
        let rules = overridden(Some(base), overrides, Rules::faults)
            .map_err(|faults| placed(faults, "overrides"))?;
        let attacks = self.attack_tables.get(&rules.attacks).ok_or_else(Vec::new)?.clone();
        let setup = Setup::from(TurnSetup {
            rules,
            attacks,
            terms,
            duel,
            turn_limit,
            handicaps: Default::default(),
            cubes: CubeKinds::default(),
        });
        self.with_kinds(setup)
    }

    /// Gives a setup the kinds of cube that it can meet, and checks it.
    fn with_kinds(&self, setup: Setup) -> Faulty<Setup> {
        let named = setup.objectives().map(|it| Vec::from_iter(it.named_kinds()));
        let needed =
            setup.dealt_kinds(self.cube_kinds).into_iter().chain(named.unwrap_or_default());
        let setup = setup.with_kinds(self.cube_kinds.needed_for(needed));
        unless(setup.faults(), setup)
    }

    /// The setup of a game of falling pieces or of swaps, if either is asked for.
    fn solo(
        &self,
        fall: &Option<Inheriting<FallRules>>,
        swap: &Option<Inheriting<SwapRules>>,
        terms: impl FnOnce() -> SoloTerms,
    ) -> Faulty<Option<Setup>> {
        let setup = match (fall, swap) {
            (None, None) => return Ok(None),
            (Some(fall), None) => {
                let rules = extended(fall, self.fall_rules, FallRules::faults)
                    .map_err(|faults| placed(faults, "fall"))?;
                Setup::Fall(FallSetup { rules, terms: terms() }.into())
            }
            (None, Some(swap)) => {
                let rules = extended(swap, self.swap_rules, |_| Vec::new())
                    .map_err(|faults| placed(faults, "swap"))?;
                Setup::Swap(SwapSetup { rules, terms: terms() }.into())
            }
            (Some(_), Some(_)) => {
                let message = "this is a game of falling pieces already";
                return Err(vec![
                    Fault::new(Code::Contradiction, message, "take `fall` or `swap` out")
                        .at("swap"),
                ]);
            }
        };
        self.with_kinds(setup).map(Some)
    }
}

fn extended<T: Inheritable + Serialize + DeserializeOwned>(
    field: &Inheriting<T>,
    files: &BTreeMap<String, Arc<T>>,
    faults: fn(&T) -> Vec<Fault>,
) -> Faulty<Arc<T>> {
    let base = field.extends.as_ref().map(|id| files.get(id).ok_or_else(Vec::new)).transpose()?;
    overridden(base, &field.own, faults)
}

fn overridden<T: Inheritable + Serialize + DeserializeOwned>(
    base: Option<&Arc<T>>,
    overrides: &Overrides<T>,
    faults: fn(&T) -> Vec<Fault>,
) -> Faulty<Arc<T>> {
    if let Some(base) = base.filter(|_| overrides.fields.is_empty()) {
        return Ok(base.clone());
    }
    let mut value = serde_json::to_value(base).unwrap_or_default();
    overrides.apply(&mut value);
    complete(&value, faults).map(Arc::new)
}

fn written_in(file: &SourceFile) -> &Value {
    file.parsed.as_ref().map_or(&Value::Null, |parsed| &parsed.value)
}

/// Fails if any of these fields is written, since they would do nothing in `game`.
fn refuse(written: &Value, fields: &[&str], game: &str) -> Faulty<()> {
    let is_written = |field: &&&str| !written[**field].is_null();
    let fault = |field: &&str| {
        Fault::new(Code::Contradiction, format!("`{field}` does nothing in {game}"), "take it out")
            .at(*field)
    };
    unless(fields.iter().filter(is_written).map(fault).collect(), ())
}

fn turn_limit(stage: &Stage) -> Option<u32> {
    stage.puzzle.as_ref().map(|puzzle| puzzle.turn_limit)
}

fn no_rules(otherwise: &str) -> Vec<Fault> {
    let help = format!("add `rules:` with a ruleset's id, or {otherwise}");
    vec![Fault::new(Code::MissingField, "`rules` is missing", help)]
}

fn solo_terms(terms: &Terms) -> SoloTerms {
    SoloTerms {
        goals: terms.goals.clone(),
        clock_s: terms.clock_s,
        cap_s: terms.cap_s,
        board: terms.board.clone(),
        lose_when: terms.lose_when.clone(),
        marked: terms.marked.clone(),
        feed_cubes: terms.feed_cubes.clone(),
        events: terms.events.clone(),
        ..SoloTerms::default()
    }
}

/// All six colours on an empty board, with nothing to win.
fn bare_terms() -> Terms {
    Terms {
        colors: Color::ALL.to_vec(),
        goals: Vec::new(),
        lose_when: Vec::new(),
        marked: None,
        feed_cubes: BTreeMap::new(),
        clock_s: None,
        board: Some(Drawing::default()),
        frame: None,
        feed: false,
        speed_steps: 0,
        level: None,
        hazards: Vec::new(),
        events: Vec::new(),
        cap_s: None,
    }
}

fn unless<T>(faults: Vec<Fault>, value: T) -> Faulty<T> {
    if faults.is_empty() { Ok(value) } else { Err(faults) }
}

fn placed(faults: Vec<Fault>, path: &str) -> Vec<Fault> {
    faults.into_iter().map(|fault| fault.at(path)).collect()
}

fn located(file: &SourceFile, faults: Vec<Fault>) -> Vec<Problem> {
    faults.into_iter().map(|fault| file.locate(fault)).collect()
}
