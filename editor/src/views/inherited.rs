//! What a file takes from the defaults, and from the files that it extends or names.

use rorocube_schemas::{
    Content, Document, Kind, SourceFile, Sources, defaults,
    model::{FallRules, Inheriting, RulesetId, SwapRules},
    ron::ValuePath,
};
use rorocube_tools::project::copy_of;
use serde_json::{Value, json};

/// Whether a project overrides this kind's defaults value by value or entry by entry, and not file by file.
pub(super) fn is_overridden_by_parts(kind: Kind) -> bool {
    matches!(kind, Kind::Theme | Kind::Text | Kind::Art | Kind::Audio)
}

/// What the theme inherits; or the entries of the default manifest with this file's name that are still in use.
pub(super) fn from_defaults(file: &SourceFile, sources: &Sources) -> Option<Value> {
    let path = defaults::own_path(&file.path);
    let default = defaults::files().get(&format!("{}{path}", defaults::PREFIX))?;
    let (entry, field) = match file.kind? {
        Kind::Theme => {
            let own = sources.get(path).and_then(|own| own.parsed.as_ref());
            return Some(defaults::theme_under(own.map_or(&Value::Null, |own| &own.value)));
        }
        Kind::Text => (Kind::Word, field!(Words::lines)),
        Kind::Art => (Kind::Sprite, field!(Art::sprites)),
        Kind::Audio => (Kind::Cue, field!(Audio::cues)),
        _ => return None,
    };
    // A word that this file overrides stays, since the file may leave some languages to the default.
    let is_overridden = |id: &str| {
        let mut homes =
            entry.at_home(sources).filter(|own| entry != Kind::Word || own.path != path);
        homes.any(|own| own.defines(entry, id))
    };
    let ids = default.parsed.as_ref()?.value.get(field)?.as_object()?.keys();
    let entries = ids
        .filter(|id| !is_overridden(id))
        .map(|id| (id, copy_of(default, &ValuePath::from(field).key(id), sources)));
    Some(json!({ field: Value::from_iter(entries) }))
}

/// What a file would hold if it said nothing, as far as it takes that from other files.
pub(super) fn inherited(document: &Document, content: &Content) -> Option<Value> {
    let rules = |turn: &Option<RulesetId>,
                 fall: &Option<Inheriting<FallRules>>,
                 swap: &Option<Inheriting<SwapRules>>| {
        let named = [
            (
                field!(Stage::overrides),
                turn.as_ref().and_then(|id| Some(json!(content.rulesets.get(id)?))),
            ),
            (
                field!(Stage::fall),
                fall.as_ref()
                    .and_then(|own| Some(json!(content.fall_rules.get(own.extends.as_deref()?)?))),
            ),
            (
                field!(Stage::swap),
                swap.as_ref()
                    .and_then(|own| Some(json!(content.swap_rules.get(own.extends.as_deref()?)?))),
            ),
        ];
        named.into_iter().filter_map(|(field, rules)| Some((field, rules?))).collect()
    };
    match document {
        Document::Ruleset(own) => Some(json!(content.rulesets.get(own.extends.as_deref()?)?)),
        Document::Attacks(own) => Some(json!(content.attack_tables.get(own.extends.as_deref()?)?)),
        Document::Bot(own) => Some(json!(content.bots.get(own.extends.as_deref()?)?)),
        Document::FallRules(own) => Some(json!(content.fall_rules.get(own.extends.as_deref()?)?)),
        Document::SwapRules(own) => Some(json!(content.swap_rules.get(own.extends.as_deref()?)?)),
        Document::Stage(stage) => Some(rules(&stage.rules, &stage.fall, &stage.swap)),
        Document::Scenario(own) | Document::Demo(own) => {
            Some(rules(&own.rules, &own.fall, &own.swap))
        }
        _ => None,
    }
}
