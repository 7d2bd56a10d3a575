//! The pace and the difficulty of a game, which together decide its figures and whose records it goes in.

use rorocube_schemas::{
    Content,
    model::{DifficultyId, StageId},
};

use crate::Save;

/// Between the pace and the difficulty, in the name of a set of records. No id has it.
const JOINT: char = '/';

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mode {
    /// A position in the game's list.
    pub pace: usize,
    pub difficulty: DifficultyId,
}

impl Default for Mode {
    fn default() -> Self {
        Self { pace: 0, difficulty: DifficultyId::original() }
    }
}

impl Mode {
    /// The same, at the first pace if paces do not change this stage.
    pub fn on(self, stage: &StageId, content: &Content) -> Self {
        let has_paces = content.stages.get(stage).is_none_or(|stage| stage.family().has_paces());
        Self { pace: if has_paces { self.pace } else { 0 }, ..self }
    }

    /// The name of its records in the save.
    pub fn key(&self, content: &Content) -> String {
        let paces = &content.game.paces;
        Self::key_of(&paces.get(self.pace).unwrap_or(&paces[0]).id.0, &self.difficulty.0)
    }

    /// The original difficulty's records are named by their pace alone, as they were before there were others.
    pub fn key_of(pace: &str, difficulty: &str) -> String {
        match difficulty {
            DifficultyId::ORIGINAL => pace.to_owned(),
            _ => format!("{pace}{JOINT}{difficulty}"),
        }
    }

    /// The ids of the pace and the difficulty in such a name.
    pub fn split_key(key: &str) -> (&str, &str) {
        key.split_once(JOINT).unwrap_or((key, DifficultyId::ORIGINAL))
    }

    pub fn from_key(key: &str, content: &Content) -> Self {
        let (pace, difficulty) = Self::split_key(key);
        Self { pace: content.pace(Some(pace)), difficulty: difficulty.into() }
    }

    /// The next easier difficulty at which this stage is any different.
    pub fn easier(&self, stage: &StageId, content: &Content) -> Option<Self> {
        let (stage, ids) = (content.stages.get(stage)?, content.game.difficulty_ids());
        let figures = |id| {
            let varied = stage.at_difficulty(id);
            (varied.setup(self.pace), &varied.stage.opponent)
        };
        let easier = &ids[..ids.iter().position(|id| *id == self.difficulty)?];
        let difficulty = easier.iter().rfind(|id| figures(id) != figures(&self.difficulty))?;
        Some(Self { difficulty: difficulty.clone(), ..*self })
    }
}

impl Save {
    /// What the player has chosen. One who has not chosen has the original difficulty.
    pub(crate) fn mode(&self, content: &Content) -> Mode {
        let listed = content.game.listed_difficulties();
        let chosen = self.settings.difficulty.clone();
        let known = chosen.filter(|id| listed.iter().any(|it| it.id.0 == id.0));
        Mode {
            pace: content.pace(self.settings.pace.as_deref()),
            difficulty: known.unwrap_or_else(DifficultyId::original),
        }
    }
}
