//! What a file takes from the defaults.

use rorocube_schemas::{Kind, SourceFile, Sources, defaults, ron::ValuePath};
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
