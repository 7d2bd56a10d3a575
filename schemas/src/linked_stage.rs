//! A stage, and the setups that linking has made of it.

use std::sync::{Arc, OnceLock};

use crate::{SourceFile, model::*};

/// Held in place, since there are seldom more than two.
pub(crate) type PerPace = smallvec::SmallVec<[Setup; 2]>;

/// For each pace, a ruleset and its attack table.
pub(crate) type Figures = Arc<[(Arc<Rules>, Arc<AttackTable>)]>;

/// A stage, and what the rules make of it.
#[derive(Clone, Debug)]
pub struct LinkedStage {
    /// As written.
    pub stage: Arc<Stage>,
    /// Its file.
    pub file: Arc<SourceFile>,
    linked: Arc<Setups>,
    /// Whether it plays by its ruleset with no overrides, at every difficulty.
    is_as_ruled: bool,
    /// Figures that have changed since it was linked, and its setups under those. They are made when they are first
    /// asked for, so that a ruleset's edit costs little for each stage that is not being played.
    retuned: Option<(Figures, OnceLock<Box<Setups>>)>,
}

#[derive(Clone, Debug)]
struct Setups {
    /// One for each of the game's paces, of which there is at least one.
    paces: PerPace,
    /// The stage at each difficulty that it has figures for.
    variations: Vec<(DifficultyId, LinkedStage)>,
}

impl LinkedStage {
    pub(crate) fn new(
        stage: Arc<Stage>,
        file: Arc<SourceFile>,
        paces: PerPace,
        variations: Vec<(DifficultyId, Self)>,
    ) -> Self {
        let is_as_ruled = paces[0].turn().is_some()
            && stage.overrides.fields.is_empty()
            && variations.iter().all(|(_, it)| it.is_as_ruled);
        Self {
            stage,
            file,
            linked: Setups { paces, variations }.into(),
            is_as_ruled,
            retuned: None,
        }
    }

    /// Puts new figures of its ruleset in force, unless it has overrides to work in. Tells whether it has.
    pub(crate) fn retune(&mut self, figures: &Figures) -> bool {
        if self.is_as_ruled {
            self.retuned = Some((figures.clone(), OnceLock::new()));
        }
        self.is_as_ruled
    }

    fn setups(&self) -> &Setups {
        let Some((figures, made)) = &self.retuned else { return &self.linked };
        made.get_or_init(|| {
            let mut own = Setups::clone(&self.linked);
            for (setup, (rules, attacks)) in own.paces.iter_mut().zip(&**figures) {
                if let Setup::Turn(setup) = setup {
                    let setup = Arc::make_mut(setup);
                    (setup.rules, setup.attacks) = (rules.clone(), attacks.clone());
                }
            }
            own.variations.iter_mut().for_each(|(_, varied)| _ = varied.retune(figures));
            own.into()
        })
    }

    /// Its family of rules.
    pub fn family(&self) -> FamilyKind {
        self.linked.paces[0].family()
    }

    /// The stage at a difficulty. At one that it has no figures for, it is as written.
    pub fn at_difficulty(&self, difficulty: &DifficultyId) -> &Self {
        let mut variations = self.setups().variations.iter();
        variations.find(|(id, _)| id == difficulty).map_or(self, |(_, varied)| varied)
    }

    /// The stage at the pace with this position in the game's list, or else at the first.
    pub fn setup(&self, pace: usize) -> &Setup {
        let paces = &self.setups().paces;
        paces.get(pace).unwrap_or(&paces[0])
    }
}
