//! Turns stages and scenarios into the setups that the rules read.

use std::{collections::BTreeMap, sync::Arc};

use super::inherit::complete;
use crate::{Code, Fault, LinkedStage, Problem, SourceFile, model::*};

/// What a setup is made from. An id that is absent here has been reported already, so it gives an
/// error with no further problem.
pub(super) struct Rulebook<'a> {
    pub rulesets: &'a BTreeMap<RulesetId, Arc<Rules>>,
    pub attack_tables: &'a BTreeMap<AttackTableId, Arc<AttackTable>>,
    pub stages: &'a BTreeMap<StageId, LinkedStage>,
}

impl Rulebook<'_> {
    pub fn stage(
        &self,
        file: &SourceFile,
        stage: &Arc<Stage>,
        paces: &[Pace],
    ) -> Result<LinkedStage, Vec<Problem>> {
        let mut rulesets: Vec<_> = paces
            .iter()
            .map(|pace| pace.replace.get(&stage.rules).unwrap_or(&stage.rules))
            .collect();
        if rulesets.is_empty() {
            rulesets.push(&stage.rules);
        }
        let setups = rulesets.into_iter().map(|id| {
            let rules = self.rulesets.get(id).ok_or_else(Vec::new)?;
            self.setup(rules, &stage.overrides, stage.terms.clone(), stage.opponent.is_some())
                .map(Arc::new)
        });
        let setups = setups.collect::<Result<_, _>>().map_err(|faults| located(file, faults))?;
        Ok(LinkedStage { stage: stage.clone(), file: file.path.clone(), setups })
    }

    pub fn scenario(&self, file: &SourceFile, scenario: &Scenario) -> Result<Setup, Vec<Problem>> {
        self.scenario_setup(scenario).map_err(|faults| located(file, faults))
    }

    fn scenario_setup(&self, scenario: &Scenario) -> Result<Setup, Vec<Fault>> {
        let stage = scenario
            .stage
            .as_ref()
            .map(|id| self.stages.get(id).ok_or_else(Vec::new))
            .transpose()?;
        let stage = stage.map(|stage| stage.setup(0));
        let rules = match (&scenario.rules, stage) {
            (Some(id), _) => self.rulesets.get(id).ok_or_else(Vec::new)?,
            (None, Some(stage)) => &stage.rules,
            (None, None) => {
                let help = "add `rules:` with a ruleset's id, or `stage:` with a stage's";
                return Err(vec![Fault::new(Code::MissingField, "`rules` is missing", help)]);
            }
        };
        let mut terms = stage.map_or_else(bare_terms, |stage| stage.terms.clone());
        terms.board = scenario.board.clone().or(terms.board);
        (terms.frame, terms.feed) = (Some(scenario.frame), scenario.feed);
        let setup = self.setup(rules, &scenario.overrides, terms, false)?;

        let expected = scenario.expect.as_ref().and_then(|expect| expect.board.as_ref());
        match expected.and_then(|drawing| drawing.cubes(&setup.rules.board).err()) {
            Some(faults) => Err(faults.into_iter().map(|fault| fault.at("expect/board")).collect()),
            None => Ok(setup),
        }
    }

    fn setup(
        &self,
        base: &Arc<Rules>,
        overrides: &Overrides<Rules>,
        terms: Terms,
        duel: bool,
    ) -> Result<Setup, Vec<Fault>> {
        let mut rules = base.clone();
        if !overrides.fields.is_empty() {
            let mut value = serde_json::to_value(base).unwrap_or_default();
            overrides.apply(&mut value);
            let placed = |faults: Vec<Fault>| {
                faults.into_iter().map(|fault| fault.at("overrides")).collect::<Vec<_>>()
            };
            rules = Arc::new(complete(&value, Rules::faults).map_err(placed)?);
        }
        let attacks = self.attack_tables.get(&rules.attacks).ok_or_else(Vec::new)?.clone();
        let setup = Setup { rules, attacks, terms, duel };
        let faults = setup.faults();
        if faults.is_empty() { Ok(setup) } else { Err(faults) }
    }
}

/// All six colours on an empty board, with nothing to win.
fn bare_terms() -> Terms {
    Terms {
        colors: Color::ALL.to_vec(),
        goals: Vec::new(),
        clock_s: None,
        board: Some(Drawing::default()),
        frame: None,
        feed: false,
        speed_steps: 0,
        hazards: Vec::new(),
        events: Vec::new(),
        cap_s: None,
    }
}

fn located(file: &SourceFile, faults: Vec<Fault>) -> Vec<Problem> {
    faults.into_iter().map(|fault| file.locate(fault)).collect()
}
