//! What a designer reads in place of the names in the schema.

use std::collections::BTreeSet;

use rorocube_schemas::{Form, Kind, Shape};
use rorocube_tools::project::{Refusal, StageKind};

use crate::locale::{look_up, message};

/// A field's or a choice's name, in words: `clock_s` is "Clock", and `AddSeconds` "Add seconds".
pub(crate) fn label(name: &str) -> String {
    look_up(&format!("name.{name}")).map_or_else(|| in_english(name), str::to_owned)
}

fn in_english(name: &str) -> String {
    let mut words = String::new();
    for (at, character) in name.trim_end_matches("_ms").trim_end_matches("_s").char_indices() {
        match character {
            _ if at == 0 => words.push(character.to_ascii_uppercase()),
            '_' => words.push(' '),
            'A'..='Z' => words.extend([' ', character.to_ascii_lowercase()]),
            _ => words.push(character),
        }
    }
    words
        .replace("Color", "Colour")
        .replace("color", "colour")
        .replace("Armor", "Armour")
        .replace("Neighbor", "Neighbour")
}

/// Every label and line of help that the forms take from the schema.
pub fn schema_phrases() -> BTreeSet<String> {
    schema_keys().into_iter().map(|(_, english)| english).collect()
}

/// The same, each under its key: `name.` and a field's or a choice's name, or `help.` and its path in a kind of file. Help
/// that several paths share may be translated under any of them.
pub fn schema_keys() -> Vec<(String, String)> {
    fn gather(shape: &Shape, path: &str, keys: &mut Vec<(String, String)>) {
        keys.push((path.to_owned(), shape.doc.clone()));
        let label = |name: &str| (format!("name.{name}"), in_english(name));
        match &shape.form {
            Form::Optional(inner) | Form::List(inner, ..) | Form::Map(_, inner) => {
                gather(inner, &format!("{path}.*"), keys)
            }
            Form::Tuple(items) => (0..)
                .zip(items)
                .for_each(|(index, item)| gather(item, &format!("{path}.{index}"), keys)),
            Form::Struct(fields) => fields.iter().for_each(|field| {
                keys.push(label(&field.name));
                gather(&field.shape, &format!("{path}.{}", field.name), keys);
            }),
            Form::Enum(variants) => variants.iter().for_each(|variant| {
                let path = format!("{path}.{}", variant.name);
                keys.extend([label(&variant.name), (path.clone(), variant.doc.clone())]);
                variant
                    .payload
                    .iter()
                    .for_each(|payload| gather(payload, &format!("{path}.*"), keys));
            }),
            _ => {}
        }
    }
    let mut keys = Vec::new();
    Kind::files()
        .for_each(|kind| gather(kind.shape(), &format!("help.{}", kind.name()), &mut keys));
    keys.retain(|(_, english)| !english.is_empty());
    keys
}

/// One of a kind, and a heading for all of it.
pub(crate) fn kind_names(kind: Kind) -> (String, String) {
    match kind {
        Kind::Game => (t!("kind.game"), t!("kind.game")),
        Kind::Theme => (t!("kind.theme"), t!("kind.theme")),
        Kind::Stage => (t!("common.stage"), t!("kind.stages")),
        Kind::Campaign => (t!("kind.campaign"), t!("kind.campaigns")),
        Kind::Dialogue => (t!("kind.dialogue"), t!("kind.dialogues")),
        Kind::Character => (t!("kind.character"), t!("kind.characters")),
        Kind::Ruleset => (t!("kind.ruleset"), t!("kind.rulesets")),
        Kind::FallRules => (t!("kind.falling-ruleset"), t!("kind.falling-rulesets")),
        Kind::SwapRules => (t!("kind.swap-ruleset"), t!("kind.swap-rulesets")),
        Kind::Cube => (t!("kind.kind-cube"), t!("kind.cubes")),
        Kind::Skin => (t!("kind.skin"), t!("kind.skins")),
        Kind::Attacks => (t!("kind.attack-table"), t!("kind.attack-tables")),
        Kind::Bot => (t!("kind.bot"), t!("kind.bots")),
        Kind::Help => (t!("kind.help-topic"), t!("kind.help-topics")),
        Kind::Demo => (t!("kind.demonstration"), t!("kind.demonstrations")),
        Kind::Text => (t!("kind.interface-text"), t!("kind.interface-text")),
        Kind::Art => (t!("kind.art-manifest"), t!("kind.art")),
        Kind::Audio => (t!("kind.audio-manifest"), t!("kind.audio")),
        Kind::Scenario => (t!("kind.test-scenario"), t!("kind.tests")),
        Kind::Replay => (t!("kind.recorded-test"), t!("kind.tests")),
        Kind::Translations => (t!("kind.translation-record"), t!("kind.translation-record")),
        Kind::Sprite => (t!("kind.picture"), t!("kind.art")),
        Kind::Cue => (t!("common.sound"), t!("kind.audio")),
        Kind::Language => (t!("kind.language"), t!("common.languages")),
        Kind::Story => (t!("kind.story"), t!("kind.story")),
        Kind::Difficulty => (t!("kind.difficulty"), t!("kind.difficulties")),
        Kind::Variable => (t!("kind.variable"), t!("kind.story")),
        Kind::Playthrough => (t!("kind.story-test"), t!("kind.tests")),
        Kind::Word => (t!("kind.interface-line"), t!("kind.interface-text")),
    }
}

pub(crate) fn stage_kind_name(kind: StageKind) -> String {
    match kind {
        StageKind::Duel => t!("kind.duel"),
        StageKind::Puzzle => t!("common.puzzle"),
        StageKind::Falling => t!("common.falling-pieces"),
        StageKind::Swap => t!("common.swaps"),
        _ => t!("kind.mission"),
    }
}

pub(crate) fn refusal(refusal: &Refusal) -> String {
    match refusal {
        Refusal::BadId(_) => {
            t!("kind.id-starts-with-letter")
        }
        Refusal::Taken(thing) => t!("kind.id-taken", id = thing.id),
        Refusal::Fixed(id) => t!("kind.game-itself-asks-for", id = id),
        Refusal::Broken(file) => t!("kind.mend-errors-in-file", file = file),
        Refusal::Unusable { name, cause } => {
            t!("common.file-cannot-be-imported", file = name, cause = message(cause))
        }
        Refusal::Reserved(id) => t!("kind.no-file-can-be", id = id),
        Refusal::Unknown { thing, .. } => t!("kind.there-no-id", id = thing.id),
    }
}
