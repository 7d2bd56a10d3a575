//! From an id to where it is defined, and to where it is used.

use lsp_types::Location;
use rorocube_schemas::{Role, SourceFile, defaults, folder, ron::ValuePath};
use rorocube_tools::project::{ContentRef, Place};

use crate::{
    cursor::{self, Cursor, Expects, unquoted},
    project::Document,
};

/// What the word at the cursor names. The name that a file starts with stands for the file.
pub(crate) fn thing_at(document: &Document, cursor: &Cursor) -> Option<ContentRef> {
    match (cursor.expects, cursor.role()) {
        _ if cursor.word.is_empty() => None,
        (Expects::Root, _) => ContentRef::of(document.file),
        (_, Some(Role::Refers(kind) | Role::Defines(kind))) => {
            Some(ContentRef::new(kind, unquoted(&document.text[cursor.word.clone()])))
        }
        _ => None,
    }
}

/// Where a file that does not parse has an id in this role.
fn in_broken(file: &SourceFile, role: Role, id: &str) -> Vec<Place> {
    let Some((text, kind)) = file.text.as_deref().zip(file.kind).filter(|_| file.parsed.is_none())
    else {
        return Vec::new();
    };
    let own = cursor::words(text, kind)
        .into_iter()
        .filter(|it| it.role() == Some(role) && unquoted(&text[it.word.clone()]) == id);
    own.map(|it| Place { file: file.path.clone(), path: it.path, span: it.word }).collect()
}

fn home(document: &Document, thing: &ContentRef) -> Option<Place> {
    let sources = document.project.sources();
    let recovered = thing
        .kind
        .at_home(sources)
        .flat_map(|file| in_broken(file, Role::Defines(thing.kind), &thing.id))
        .next();
    recovered.or_else(|| thing.definition(sources).ok())
}

pub(crate) fn definition(document: &Document, byte: usize) -> Option<Location> {
    let cursor = Cursor::at(document.text, document.file.kind?, byte)?;
    let place = match cursor.role() {
        Some(Role::Path) => {
            let path = folder::resolve(&document.file.path, unquoted(&document.text[cursor.word]))?;
            Place::of(defaults::find(document.project.sources(), &path)?, ValuePath::default())
        }
        _ => home(document, &thing_at(document, &cursor)?)?,
    };
    document.project.location(&place)
}

pub(crate) fn references(
    document: &Document,
    byte: usize,
    with_definition: bool,
) -> Option<Vec<Location>> {
    let thing = thing_at(document, &Cursor::at(document.text, document.file.kind?, byte)?)?;
    let sources = document.project.sources();
    let recovered =
        sources.values().flat_map(|file| in_broken(file, Role::Refers(thing.kind), &thing.id));
    let places = home(document, &thing)
        .filter(|_| with_definition)
        .into_iter()
        .chain(thing.uses(sources))
        .chain(recovered);
    Some(places.filter_map(|place| document.project.location(&place)).collect())
}
