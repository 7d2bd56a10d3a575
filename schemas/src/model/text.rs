//! Words that a player reads.

use std::{borrow::Cow, collections::BTreeMap};

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};

use super::{Game, LanguageId, keyed_map};

/// One line of text, in each language that has it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Text(pub BTreeMap<LanguageId, String>);

impl Text {
    /// The line in `language`; or else in its fallback, or the first of the game's that has it, or any.
    pub fn get(&self, language: &LanguageId, game: &Game) -> &str {
        let fallback = game.language(language).and_then(|language| language.fallback.as_ref());
        let others = game.languages.iter().map(|language| language.code.0.as_str());
        let order =
            [language].into_iter().chain(fallback).map(|code| code.0.as_str()).chain(others);
        order
            .filter_map(|code| self.0.get(code))
            .chain(self.0.values())
            .find(|line| !line.is_empty())
            .map_or("", String::as_str)
    }
}

impl JsonSchema for Text {
    fn schema_name() -> Cow<'static, str> {
        "Text".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        keyed_map::<LanguageId, String>(generator)
    }
}

/// What each translation was made from. It is kept in `translations/`, which the tools write.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Translations {
    /// By line and language: the fingerprints of the source and of the translation.
    pub lines: BTreeMap<String, BTreeMap<String, String>>,
}
