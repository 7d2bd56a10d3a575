//! What a project holds of one kind.

use std::sync::Arc;

use rorocube_schemas::{Kind, Role, SourceFile, Sources, defaults};
use serde::Serialize;

/// One thing, and the file that defines it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Listing {
    /// Its id.
    pub id: String,
    /// Relative to the content folder, or a default file's path.
    pub file: String,
}

/// Everything of a kind, in the order of their ids. The defaults that are not overridden are among them.
pub fn of_kind(sources: &Sources, kind: Kind) -> Vec<Listing> {
    let mut listings = listed_in(kind.at_home(sources), kind);
    let mut standard = listed_in(defaults::at_home(kind), kind);
    standard.retain(|default| listings.iter().all(|own| own.id != default.id));
    listings.extend(standard);
    listings.sort();
    listings
}

pub(crate) fn listed_in<'a>(
    files: impl Iterator<Item = &'a Arc<SourceFile>>,
    kind: Kind,
) -> Vec<Listing> {
    let mut listings = Vec::new();
    for file in files {
        let mentions = file.mentions().iter();
        let entries = mentions
            .filter(|mention| mention.role == Role::Defines(kind))
            .map(|mention| mention.text.as_str());
        let ids = (file.kind == Some(kind)).then(|| file.id()).into_iter().chain(entries);
        listings.extend(ids.map(|id| Listing { id: id.to_owned(), file: file.path.clone() }));
    }
    listings
}
