//! What a file takes from the files that it extends or names.

use rorocube_schemas::{
    Content, Document,
    model::{FallRules, Inheriting, RulesetId, SwapRules},
};
use serde_json::{Value, json};

/// What a file would hold if it said nothing, as far as it takes that from other files.
pub fn inherited(document: &Document, content: &Content) -> Option<Value> {
    let rules = |turn: &Option<RulesetId>,
                 fall: &Option<Inheriting<FallRules>>,
                 swap: &Option<Inheriting<SwapRules>>| {
        let named = [
            ("overrides", turn.as_ref().and_then(|id| Some(json!(content.rulesets.get(id)?)))),
            (
                "fall",
                fall.as_ref()
                    .and_then(|own| Some(json!(content.fall_rules.get(own.extends.as_deref()?)?))),
            ),
            (
                "swap",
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
