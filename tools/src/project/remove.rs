//! Deleting something, and its places in the menus.

use rorocube_schemas::{
    Changes, Form, Kind, Role, SourceFile, Sources, folder,
    ron::{Edit, Step, ValuePath},
};

use super::{ContentRef, Refusal};

/// Deletes a file or an entry. Menus and maps that list it let it go, and so does a picture or sound
/// that it alone named. Any other use is left for the designer to decide. Where it overrode a default, the
/// default takes its place.
pub fn delete(sources: &Sources, thing: &ContentRef) -> Result<Changes, Refusal> {
    let (mut home, mut changes) = (thing.own_definition(sources)?, Changes::default());
    if matches!(thing.kind, Kind::Game | Kind::Theme) {
        return Err(Refusal::Fixed(thing.id.clone()));
    }
    // From the last, so that the positions of the rest hold.
    for place in thing.uses(sources).into_iter().rev().filter(|_| !thing.has_default()) {
        if changes
            .get(sources, &place.file)
            .is_some_and(|file| can_let_go(file, &place.path, thing))
        {
            changes.edit(sources, &place.file, &Edit::Remove(place.path));
        }
    }
    if !thing.kind.is_entry() {
        changes.0.insert(home.file, None);
        return Ok(changes);
    }
    home.path.0.truncate(2);
    changes.edit(sources, &home.file, &Edit::Remove(home.path));
    let (before, after) = (named_files(sources), named_files(&changes.over(sources)));
    let orphans =
        before.into_iter().filter(|path| !after.contains(path) && sources.contains_key(path));
    changes.0.extend(orphans.filter(|_| thing.kind != Kind::Language).map(|path| (path, None)));
    Ok(changes)
}

fn can_let_go(file: &SourceFile, path: &ValuePath, thing: &ContentRef) -> bool {
    let (Some(kind), Some(parsed), Some((last, outer))) =
        (file.kind, &file.parsed, path.0.split_last())
    else {
        return false;
    };
    match kind.shape().at(outer).map(|shape| &shape.unwrapped().form) {
        Some(Form::Map(role, _)) => {
            *role == Role::Refers(thing.kind) && *last == Step::Key(thing.id.clone())
        }
        Some(Form::List(_, least, _)) if matches!(kind, Kind::Game | Kind::Campaign) => {
            let list =
                ValuePath(outer.to_vec()).get(&parsed.value).and_then(|list| list.as_array());
            list.is_some_and(|items| items.len() > *least)
        }
        _ => false,
    }
}

fn named_files(sources: &Sources) -> Vec<String> {
    let named = sources.values().flat_map(|file| {
        let paths = file.mentions().iter().filter(|mention| mention.role == Role::Path);
        paths.filter_map(|mention| folder::resolve(&file.path, &mention.text))
    });
    named.collect()
}
