//! What tells one game from another on a player's machine, and what its ids used to be.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Game, LocalId};
use crate::{Code, Fault, Kind, spelling::is_reserved};

/// An id that has changed. A player's progress under the old one is carried over, once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Renaming {
    /// What has the id.
    pub kind: SavedKind,
    /// The id as it was.
    pub from: String,
    /// The id that it became.
    pub to: String,
}

/// A kind of thing that a player's save names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum SavedKind {
    /// A stage's wins and records.
    Stage,
    /// A campaign's leaderboard, and the place in it.
    Campaign,
    /// Who was played.
    Character,
    /// A skin's keys and scene.
    Skin,
    /// The chosen language.
    Language,
    /// A flag's or a counter's value.
    Variable,
    /// A difficulty's records.
    Difficulty,
}

impl SavedKind {
    const ALL: [Self; 7] = [
        Self::Stage,
        Self::Campaign,
        Self::Character,
        Self::Skin,
        Self::Language,
        Self::Variable,
        Self::Difficulty,
    ];

    /// The one for a kind of content, if saves name that kind.
    pub fn of(kind: Kind) -> Option<Self> {
        Self::ALL.into_iter().find(|saved| saved.kind() == kind)
    }

    /// The kind of content.
    pub fn kind(self) -> Kind {
        match self {
            Self::Stage => Kind::Stage,
            Self::Campaign => Kind::Campaign,
            Self::Character => Kind::Character,
            Self::Skin => Kind::Skin,
            Self::Language => Kind::Language,
            Self::Variable => Kind::Variable,
            Self::Difficulty => Kind::Difficulty,
        }
    }
}

impl Game {
    /// ROROCUBE's id, which is also that of every game that has none.
    pub const SHARED_ID: &str = "rorocube";

    /// The id that names its save folder.
    pub fn save_id(&self) -> &str {
        self.id.as_ref().map_or(Self::SHARED_ID, |id| &id.0)
    }

    /// What its program is called when it is shipped, without an extension.
    pub fn program_name(&self) -> &str {
        self.program.as_ref().map_or(self.save_id(), |name| &name.0)
    }

    /// Whether text can be a game's id or its program's name, which each become a file's name on every system.
    pub fn is_portable_name(name: &str) -> bool {
        const LONGEST: usize = 100;
        let is_plain = |character: char| {
            character.is_alphanumeric() && !character.is_uppercase() || "-_".contains(character)
        };
        name.starts_with(char::is_alphanumeric)
            && name.chars().all(is_plain)
            && name.len() <= LONGEST
            && !is_reserved(name)
            && name != "licences"
    }

    pub(super) fn identity_faults(&self) -> impl Iterator<Item = Fault> {
        let former = self.former_ids.iter().enumerate();
        let named = [("id", &self.id), ("program", &self.program)]
            .into_iter()
            .filter_map(|(field, name)| Some((field.to_owned(), name.as_ref()?)))
            .chain(former.map(|(index, id)| (format!("former_ids/{index}"), id)));
        let fault = |(place, name): (String, &LocalId)| {
            let message = format!("`{name}` cannot name a file on every system");
            let help = "use small letters, digits, `-` and `_`, and no name that Windows or the shipped folder keeps for itself";
            Fault::new(Code::BadId, message, help).at(place)
        };
        named.filter(|(_, name)| !Self::is_portable_name(&name.0)).map(fault)
    }
}
