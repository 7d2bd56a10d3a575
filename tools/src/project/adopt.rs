//! Making a default the project's own, so that it can be changed.

use std::collections::BTreeMap;

use rorocube_schemas::{
    Changes, Kind, SourceFile, Sources, defaults, folder,
    ron::{self, Step, ValuePath},
    text,
};
use serde_json::{Value, json};

/// Gives the project's file in which the value at `path` of `file` is to be edited. If that value is still
/// a default, it is first copied there, by adding to `changes`: a whole file of rules, or one entry of a manifest.
pub fn adopt(sources: &Sources, changes: &mut Changes, file: &str, path: &ValuePath) -> String {
    adopt_all(sources, changes, [(file, path)]).remove(0)
}

/// The same for many values, with each file written once.
pub(crate) fn adopt_all<'a>(
    sources: &Sources,
    changes: &mut Changes,
    values: impl IntoIterator<Item = (&'a str, &'a ValuePath)>,
) -> Vec<String> {
    let mut copies = BTreeMap::<_, Vec<_>>::new();
    let home_of = |(file, path)| {
        let (home, copy) = home(sources, changes, file, path);
        copies.entry(home.clone()).or_default().extend(copy);
        home
    };
    let homes = values.into_iter().map(home_of).collect();
    copies.into_iter().for_each(|(home, entries)| _ = changes.set_all(sources, &home, entries));
    homes
}

/// The project's file for a value, which is made if need be; and the entry that has yet to be copied there, if any.
fn home(
    sources: &Sources,
    changes: &mut Changes,
    file: &str,
    path: &ValuePath,
) -> (String, Option<(ValuePath, Value)>) {
    let own = defaults::own_path(file).to_owned();
    let Some(kind) = Kind::of_path(&own) else { return (own, None) };
    let entry_kind = Kind::all().find(|entry| entry.is_entry() && entry.home() == kind.home());
    let (defined, id) = match (entry_kind, &path.0[..], defaults::files().get(file)) {
        (Some(entry), [_, Step::Key(id), ..], _) => (entry, id.as_str()),
        (None, _, Some(default)) if kind != Kind::Theme => (kind, default.id()),
        (.., Some(_)) => return (made(&own, kind, &changes.over(sources), changes), None),
        _ => return (own, None),
    };
    let default = defaults::defining(defined, id);
    if default.is_none() && own == file {
        return (own, None);
    }
    let so_far = changes.over(sources);
    let Some(default) = default else { return (made(&own, kind, &so_far, changes), None) };
    let homes = so_far.get(&own).into_iter().chain(kind.at_home(&so_far));
    if let Some(home) = homes.into_iter().find(|home| home.defines(defined, id)) {
        return (home.path.clone(), None);
    }
    if entry_kind.is_none() {
        changes.put(default.moved(&own));
        return (own, None);
    }
    let entry = ValuePath(path.0[..2].to_vec());
    let copy = copy_of(default, &entry, sources);
    (made(&own, kind, &so_far, changes), Some((entry, copy)))
}

/// An entry of a default manifest, as a project would write it.
pub fn copy_of(default: &SourceFile, entry: &ValuePath, sources: &Sources) -> Value {
    let written = default.parsed.as_ref().and_then(|parsed| entry.get(&parsed.value));
    let Some(mut fields) = written.and_then(Value::as_object).cloned() else { return Value::Null };
    if default.kind == Some(Kind::Text) {
        let languages = text::languages(sources);
        fields.retain(|code, _| languages.iter().any(|language| language.0 == *code));
    } else if let Some(Value::String(file)) = fields.get_mut("file") {
        *file = folder::resolve(&default.path, file).unwrap_or_default();
    }
    fields.into()
}

/// Adds an empty file of this kind, unless there is a file at `path` already.
pub(super) fn made(path: &str, kind: Kind, so_far: &Sources, changes: &mut Changes) -> String {
    if !so_far.contains_key(path) {
        let blank =
            if kind == Kind::Theme { json!({}) } else { kind.shape().blank(&|_| String::new()) };
        changes.put(SourceFile::new(path, ron::to_document(kind, &blank).as_bytes().into()));
    }
    path.to_owned()
}
