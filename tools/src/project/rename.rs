//! Renaming an id, and every use of it.

use rorocube_schemas::{
    Changes, Kind, Role, Sources, defaults,
    ron::Edit,
    text::{Ledger, id_prefix},
};

use super::{
    ContentRef, Refusal,
    identity::{game, record_rename},
    languages,
    remove::require_understood,
    respelt, variables,
};

/// Gives something a new id. Only the bytes of the id change, wherever it is written; and `game.ron` notes the
/// rename, if players' progress has to follow it.
pub fn rename(sources: &Sources, thing: &ContentRef, id: &str) -> Result<Changes, Refusal> {
    let ContentRef { kind, id: old } = thing;
    require_understood(sources)?;
    let home = thing.own_definition(sources)?.file;
    // The interface and the default theme would go back to the default, since their uses cannot be rewritten.
    let is_asked_for = kind.is_entry() && thing.has_default() && thing.uses(sources).is_empty();
    let is_word = *kind == Kind::Word && thing.has_default();
    if kind.is_single() || is_asked_for || is_word || is_named_by_a_default(sources, thing) {
        return Err(Refusal::Fixed(old.clone()));
    }
    ContentRef::new(*kind, id).check_free(sources)?;

    let mut changes = Changes::default();
    for file in sources.values() {
        let mentions = file.mentions().iter().filter(|mention| {
            mention.text == *old
                && [Role::Refers(*kind), Role::Defines(*kind)].contains(&mention.role)
        });
        let mut spans: Vec<_> =
            mentions.map(|mention| (mention.span.clone(), id.to_owned())).collect();
        spans.sort_by_key(|(span, _)| span.start);
        if !spans.is_empty() {
            changes.put(respelt(file, spans.into_iter()));
        }
    }
    let mut ledger = Ledger::read(sources);
    variables::rename_in_text(sources, (thing, id), &mut changes, ledger.as_mut());
    if let Some(file) = changes.get(sources, &home).filter(|_| !kind.is_entry()).cloned() {
        changes.put(file.moved(&file.sibling(id)));
        changes.0.insert(home, None);
    }
    record_rename(sources, &mut changes, thing, id);
    if *kind == Kind::Language {
        rename_autonym(sources, &mut changes, old, id);
    }
    if let Some(mut ledger) = ledger {
        ledger.rename_lines(&id_prefix(*kind, old), &id_prefix(*kind, id));
        if *kind == Kind::Language {
            ledger.rename_language(old, id);
        }
        changes.0.extend(ledger.changes(sources).0);
    }
    Ok(changes)
}

/// A default file that extends an overridden one would go back to the default's figures.
fn is_named_by_a_default(sources: &Sources, thing: &ContentRef) -> bool {
    let in_force = |path: &String| {
        let default = defaults::files().get(path).and_then(|file| ContentRef::of(file));
        default.is_some_and(|it| it.kind == thing.kind && it.own_definition(sources).is_err())
    };
    !thing.kind.is_entry()
        && thing.uses(defaults::files()).iter().any(|place| in_force(&place.file))
}

/// A language that still has its code's usual name takes the new code's.
fn rename_autonym(sources: &Sources, changes: &mut Changes, old: &str, new: &str) {
    let [was, now] = [old, new].map(|code| languages::entry(code, &[]).name);
    let mut listed = game(sources).into_iter().flat_map(|game| &game.languages);
    if let Some(index) = listed.position(|it| it.code.0 == old && it.name == was && now != new) {
        let edit = Edit::Set(format!("languages/{index}/name").into(), now.into());
        changes.edit(sources, Kind::Game.home(), &edit);
    }
}
