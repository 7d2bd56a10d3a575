//! What a designer reads in place of the names in the schema.

use std::collections::BTreeSet;

use rorocube_schemas::{Form, Kind, Shape};
use rorocube_tools::project::{Refusal, StageKind};

use crate::locale::{message, translate};

/// A field's or a choice's name, in words: `clock_s` is "Clock", and `AddSeconds` "Add seconds".
pub(crate) fn label(name: &str) -> String {
    translate(&in_english(name)).to_owned()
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

/// Every label and line of help that the forms take from the schema, so that a test can find each translated.
pub fn schema_phrases() -> BTreeSet<String> {
    fn gather(shape: &Shape, phrases: &mut BTreeSet<String>) {
        phrases.insert(shape.doc.clone());
        match &shape.form {
            Form::Optional(inner) | Form::List(inner, ..) | Form::Map(_, inner) => {
                gather(inner, phrases)
            }
            Form::Tuple(items) => items.iter().for_each(|item| gather(item, phrases)),
            Form::Struct(fields) => fields.iter().for_each(|field| {
                phrases.insert(in_english(&field.name));
                gather(&field.shape, phrases);
            }),
            Form::Enum(variants) => variants.iter().for_each(|variant| {
                phrases.extend([in_english(&variant.name), variant.doc.clone()]);
                if let Some(payload) = &variant.payload {
                    gather(payload, phrases);
                }
            }),
            _ => {}
        }
    }
    let mut phrases = BTreeSet::new();
    Kind::files().for_each(|kind| gather(kind.shape(), &mut phrases));
    phrases.remove("");
    phrases
}

/// One of a kind, and a heading for all of it.
pub(crate) fn kind_names(kind: Kind) -> (String, String) {
    match kind {
        Kind::Game => (t!("Game"), t!("Game")),
        Kind::Theme => (t!("Theme"), t!("Theme")),
        Kind::Stage => (t!("Stage"), t!("Stages")),
        Kind::Campaign => (t!("Campaign"), t!("Campaigns")),
        Kind::Dialogue => (t!("Dialogue"), t!("Dialogues")),
        Kind::Character => (t!("Character"), t!("Characters")),
        Kind::Ruleset => (t!("Ruleset"), t!("Rulesets")),
        Kind::FallRules => (t!("Falling ruleset"), t!("Falling rulesets")),
        Kind::SwapRules => (t!("Swap ruleset"), t!("Swap rulesets")),
        Kind::Cube => (t!("Kind of cube"), t!("Cubes")),
        Kind::Skin => (t!("Skin"), t!("Skins")),
        Kind::Attacks => (t!("Attack table"), t!("Attack tables")),
        Kind::Bot => (t!("Bot"), t!("Bots")),
        Kind::Help => (t!("Help topic"), t!("Help topics")),
        Kind::Demo => (t!("Demonstration"), t!("Demonstrations")),
        Kind::Text => (t!("Interface text"), t!("Interface text")),
        Kind::Art => (t!("Art manifest"), t!("Art")),
        Kind::Audio => (t!("Audio manifest"), t!("Audio")),
        Kind::Scenario => (t!("Test scenario"), t!("Tests")),
        Kind::Replay => (t!("Recorded test"), t!("Tests")),
        Kind::Translations => (t!("Translation record"), t!("Translation record")),
        Kind::Sprite => (t!("Picture"), t!("Art")),
        Kind::Cue => (t!("Sound"), t!("Audio")),
        Kind::Language => (t!("Language"), t!("Languages")),
        Kind::Story => (t!("Story"), t!("Story")),
        Kind::Difficulty => (t!("Difficulty"), t!("Difficulties")),
        Kind::Variable => (t!("Variable"), t!("Story")),
        Kind::Playthrough => (t!("Story test"), t!("Tests")),
        Kind::Word => (t!("Interface line"), t!("Interface text")),
    }
}

pub(crate) fn stage_kind_name(kind: StageKind) -> String {
    match kind {
        StageKind::Duel => t!("Duel"),
        StageKind::Puzzle => t!("Puzzle"),
        StageKind::Falling => t!("Falling pieces"),
        StageKind::Swap => t!("Swaps"),
        _ => t!("Mission"),
    }
}

pub(crate) fn refusal(refusal: &Refusal) -> String {
    match refusal {
        Refusal::BadId(_) => {
            t!(
                "An id starts with a letter or a digit, and has up to 100 of those, \"-\", \"_\" and \".\"."
            )
        }
        Refusal::Taken(thing) => t!("\"{id}\" is taken.", id = thing.id),
        Refusal::Fixed(id) => t!("The game itself asks for \"{id}\" by that name.", id = id),
        Refusal::Broken(file) => t!("Mend the errors in {file} first.", file = file),
        Refusal::Unusable { name, cause } => {
            t!("{file} cannot be imported: {cause}", file = name, cause = message(cause))
        }
        Refusal::Reserved(id) => t!("No file can be called \"{id}\" on Windows.", id = id),
        Refusal::Unknown { thing, .. } => t!("There is no \"{id}\".", id = thing.id),
    }
}
