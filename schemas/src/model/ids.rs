//! Ids, each kind with its own type so that one cannot stand in for another.

use std::{borrow::Borrow, borrow::Cow, collections::BTreeSet, fmt};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

pub use crate::spelling::{is_id, is_reserved};
use crate::{Code, Fault, ron::ValuePath};

macro_rules! strings {
    ($($(#[$doc:meta])* $name:ident $key:literal $value:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub String);

        impl JsonSchema for $name {
            fn inline_schema() -> bool { true }
            fn schema_name() -> Cow<'static, str> { stringify!($name).into() }
            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({ "type": "string", $key: $value })
            }
        }

        impl Borrow<str> for $name {
            fn borrow(&self) -> &str { &self.0 }
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self { Self(text.to_owned()) }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.pad(&self.0) }
        }
    )*};
}

strings! {
    /// Names a stage.
    StageId "x-refers" "stage";
    /// Names a campaign.
    CampaignId "x-refers" "campaign";
    /// Names a dialogue.
    DialogueId "x-refers" "dialogue";
    /// Names a character.
    CharacterId "x-refers" "character";
    /// Names a ruleset.
    RulesetId "x-refers" "ruleset";
    /// Names an attack table.
    AttackTableId "x-refers" "attack";
    /// Names a skin.
    SkinId "x-refers" "skin";
    /// Names a bot profile.
    BotId "x-refers" "bot";
    /// Names a help topic.
    HelpId "x-refers" "help";
    /// Names a demonstration.
    DemoId "x-refers" "demo";
    /// Names a sprite.
    SpriteId "x-refers" "sprite";
    /// Names a sound or tune.
    CueId "x-refers" "cue";
    /// Names a language.
    LanguageId "x-refers" "language";
    /// Names a flag or a counter.
    VariableId "x-refers" "variable";
    /// Gives a flag or a counter its id.
    NewVariableId "x-defines" "variable";
    /// Names a difficulty.
    DifficultyId "x-refers" "difficulty";
    /// Gives a difficulty its id.
    NewDifficultyId "x-defines" "difficulty";
    /// Gives a sprite its id.
    NewSpriteId "x-defines" "sprite";
    /// Gives a cue its id.
    NewCueId "x-defines" "cue";
    /// Gives a language its code.
    NewLanguageId "x-defines" "language";
    /// Gives a piece of interface text its id.
    NewWordId "x-defines" "word";
    /// An id that is unique within its file.
    LocalId "x-role" "id";
    /// A character's id, or `player` for whoever is being played.
    Actor "x-role" "actor";
    /// A file, relative to the one that names it.
    AssetPath "x-role" "path";
    /// One row of a drawn board.
    BoardRow "x-role" "board-row";
    /// One row of a drawn piece.
    ShapeRow "x-role" "shape-row";
}

impl Actor {
    /// Stands for whoever is being played.
    pub const PLAYER: &str = crate::spelling::PLAYER;

    /// The character meant, when `player` is being played.
    pub fn resolve(&self, player: &CharacterId) -> CharacterId {
        if self.0 == Self::PLAYER { player.clone() } else { self.0.as_str().into() }
    }
}

/// Faults for the items of the list `field` whose id an earlier one has.
pub(crate) fn repeated_ids<'a>(
    field: &str,
    ids: impl Iterator<Item = Option<&'a LocalId>>,
) -> Vec<Fault> {
    let placed =
        |(index, id): (usize, Option<_>)| Some((id?, ValuePath::from(format!("{field}/{index}"))));
    repeated_among(ids.enumerate().filter_map(placed))
}

/// The same, for items that each lie at a path of their own.
pub(crate) fn repeated_among<'a>(
    ids: impl IntoIterator<Item = (&'a LocalId, ValuePath)>,
) -> Vec<Fault> {
    let mut seen = BTreeSet::new();
    let fault = |(id, path): (_, ValuePath)| {
        let message = format!("the id `{id}` is used twice in this file");
        Fault::new(Code::RepeatedId, message, "give this one its own").at(path.key("id"))
    };
    ids.into_iter().filter(|(id, _)| !seen.insert(*id)).map(fault).collect()
}

/// The schema of a map whose keys have a role, which the derived one would lose.
pub(crate) fn keyed_map<K: JsonSchema, V: JsonSchema>(generator: &mut SchemaGenerator) -> Schema {
    json_schema!({
        "type": "object",
        "propertyNames": generator.subschema_for::<K>(),
        "additionalProperties": generator.subschema_for::<V>(),
    })
}
