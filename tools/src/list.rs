//! What a project holds of one kind.

use rorocube_schemas::{Kind, Role, Sources};
use serde::Serialize;

/// One thing, and the file that defines it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Listing {
    /// Its id.
    pub id: String,
    /// Relative to the content folder.
    pub file: String,
}

/// Everything of a kind, in the order of their ids.
pub fn of_kind(sources: &Sources, kind: Kind) -> Vec<Listing> {
    let mut listings = Vec::new();
    for file in kind.at_home(sources) {
        let mentions = file.mentions().iter();
        let entries = mentions
            .filter(|mention| mention.role == Role::Defines(kind))
            .map(|mention| mention.text.as_str());
        let ids = (file.kind == Some(kind)).then(|| file.id()).into_iter().chain(entries);
        listings.extend(ids.map(|id| Listing { id: id.to_owned(), file: file.path.clone() }));
    }
    listings.sort();
    listings
}
