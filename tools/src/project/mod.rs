//! Changes that span files: creating, copying, importing, moving, renaming and deleting content.
//!
//! Each only works out its [`Changes`]. The editor holds them unsaved, and `roro` commits them.

mod adopt;
mod aseprite;
mod batch;
mod create;
pub(crate) mod identity;
mod import;
mod inherited;
pub(crate) mod languages;
pub(crate) mod marks;
mod moving;
mod remove;
mod rename;
mod stages;
mod usage;
mod variables;

use std::{ops::Range, sync::Arc};

use rorocube_schemas::{
    Kind, Role, SourceFile, Sources, defaults,
    model::{is_id, is_reserved},
    ron::ValuePath,
    suggest,
};

pub(crate) use self::adopt::adopt_all;
pub use self::{
    adopt::{adopt, copy_of},
    batch::{Imported, Purpose, import_all},
    create::{create, duplicate, fresh_id, listing},
    identity::{set_game_id, suggested_identity},
    import::import,
    inherited::inherited,
    moving::move_files,
    remove::{Removal, delete, prune, remove},
    rename::rename,
    stages::{StageKind, convert_stage, create_stage},
    variables::declare,
};
#[allow(deprecated)]
pub use crate::deprecated::Thing;
use crate::list;

/// Something that has an id.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ContentRef {
    /// What it is.
    pub kind: Kind,
    /// Its id.
    pub id: String,
}

/// A value in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// Relative to the content folder.
    pub file: String,
    /// The value.
    pub path: ValuePath,
    /// Its bytes in the text.
    pub span: Range<usize>,
}

/// Why a change cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// It names nothing.
    #[error("there is no {} `{}`; {hint}", thing.kind, thing.id)]
    Unknown {
        /// What was asked for.
        thing: ContentRef,
        /// What may have been meant.
        hint: String,
    },
    /// The new id is no id.
    #[error(
        "`{0}` cannot be an id; use up to 100 letters, digits, `-`, `_` and `.`, and start with a letter or digit"
    )]
    BadId(String),
    /// Some system cannot have a file of that name.
    #[error("no file can be called `{0}` on Windows")]
    Reserved(String),
    /// The new id is in use, in this letter case or another.
    #[error("there is already a {} `{}`", .0.kind, .0.id)]
    Taken(ContentRef),
    /// The game depends on it being as it is.
    #[error("the game itself asks for `{0}` by that name")]
    Fixed(String),
    /// A file's errors hide what it names.
    #[error("`{0}` has errors, so what it names cannot be known; mend it first")]
    Broken(String),
    /// A file from outside is of no use.
    #[error("`{name}` cannot be imported: {cause}")]
    Unusable {
        /// The file's name.
        name: String,
        /// What is wrong with it.
        cause: String,
    },
}

impl Place {
    /// The value at a byte of a file's text.
    pub fn at(file: &SourceFile, span: Range<usize>) -> Self {
        let path = file.parsed.as_ref().map(|parsed| parsed.root.path_at(span.start));
        Self { file: file.path.clone(), path: path.unwrap_or_default(), span }
    }

    /// A value of a file, or the nearest that is written.
    pub fn of(file: &SourceFile, path: ValuePath) -> Self {
        let span = file.parsed.as_ref().map(|parsed| parsed.root.nearest(&path.0).0.head());
        Self { file: file.path.clone(), path, span: span.unwrap_or_default() }
    }
}

impl ContentRef {
    /// The one of this kind with this id.
    pub fn new(kind: Kind, id: &str) -> Self {
        Self { kind, id: id.to_owned() }
    }

    /// What a file is.
    pub fn of(file: &SourceFile) -> Option<Self> {
        Some(Self::new(file.kind?, file.id()))
    }

    /// Where it is defined: a whole file, or an entry of one. That is a default file, if the project has none.
    pub fn definition(&self, sources: &Sources) -> Result<Place, Refusal> {
        let is_it = |file: &&Arc<SourceFile>| file.kind == Some(self.kind) && file.id() == self.id;
        let among = |files: &Sources| {
            let whole =
                files.values().find(is_it).map(|file| Place::of(file, ValuePath::default()));
            whole.or_else(|| self.mentions(files, Role::Defines(self.kind)).next())
        };
        among(sources).or_else(|| among(defaults::files())).ok_or_else(|| {
            let known = list::of_kind(sources, self.kind);
            let hint = suggest(&self.id, known.iter().map(|listing| listing.id.as_str()));
            Refusal::Unknown { thing: self.clone(), hint }
        })
    }

    /// The same, for a change that only the project's own files can take.
    fn own_definition(&self, sources: &Sources) -> Result<Place, Refusal> {
        let home = Some(self.definition(sources)?).filter(|home| !defaults::is_default(&home.file));
        home.ok_or_else(|| Refusal::Fixed(self.id.clone()))
    }

    /// Whether a default has this id.
    fn has_default(&self) -> bool {
        defaults::defining(self.kind, &self.id).is_some()
    }

    /// Every place that names it.
    pub fn uses(&self, sources: &Sources) -> Vec<Place> {
        let shown = variables::showing(sources, self).into_iter();
        let shown = shown
            .map(|(line, language)| Place::of(&sources[&line.file], line.path.key(&language.0)));
        self.mentions(sources, Role::Refers(self.kind))
            .chain(shown)
            .chain(self.drawn(sources, sources))
            .collect()
    }

    /// Where the boards of `sources` draw it, if it is a kind of cube that `known` defines.
    fn drawn(&self, sources: &Sources, known: &Sources) -> Vec<Place> {
        let (marks, files) =
            (marks::Marks::of(known), sources.values().take_while(|_| self.kind == Kind::Cube));
        let rows =
            files.flat_map(|file| marks.drawn_in(file).into_iter().map(move |row| (file, row)));
        rows.filter(|(_, (id, _))| *id == self.id)
            .map(|(file, (_, path))| Place::of(file, path))
            .collect()
    }

    fn mentions(&self, sources: &Sources, role: Role) -> impl Iterator<Item = Place> {
        sources.values().flat_map(move |file| {
            let own = file
                .mentions()
                .iter()
                .filter(move |mention| mention.role == role && mention.text == self.id);
            own.map(|mention| Place::at(file, mention.span.clone()))
        })
    }

    /// Whether a new thing can have this id. Letter case is ignored, as some file systems ignore it.
    /// A default's id is free: taking it is how the default is overridden.
    pub fn check_free(&self, sources: &Sources) -> Result<(), Refusal> {
        const LONGEST: usize = 100;
        if !is_id(&self.id)
            || !self.id.starts_with(char::is_alphanumeric)
            || self.id.len() > LONGEST
        {
            return Err(Refusal::BadId(self.id.clone()));
        }
        if !self.kind.is_entry() && is_reserved(&self.id) {
            return Err(Refusal::Reserved(self.id.clone()));
        }
        if self.kind == Kind::Character && self.id == rorocube_schemas::model::Actor::PLAYER {
            return Err(Refusal::Fixed(self.id.clone()));
        }
        // Scenarios and replays share a folder.
        let mut rivals = Kind::all().filter(|kind| {
            *kind == self.kind
                || !self.kind.is_entry() && !kind.is_entry() && kind.home() == self.kind.home()
        });
        let taken = rivals.find_map(|kind| {
            let mut known = list::listed_in(kind.at_home(sources), kind).into_iter();
            known
                .find(|listing| listing.id.to_lowercase() == self.id.to_lowercase())
                .map(|listing| Self { kind, id: listing.id })
        });
        taken.map_or(Ok(()), |thing| Err(Refusal::Taken(thing)))
    }

    /// The same, with a number after its id if that is needed to make it free, and to override no default.
    pub fn made_free(self, sources: &Sources) -> Self {
        let numbered = (2_u32..).map(|count| Self { id: format!("{}-{count}", self.id), ..self });
        let is_free = |thing: &Self| {
            !thing.has_default() && !matches!(thing.check_free(sources), Err(Refusal::Taken(_)))
        };
        [self.clone()].into_iter().chain(numbered).find(is_free).unwrap_or(self)
    }
}

/// A file with other strings at some of its spans, which must be in order.
fn respelt(
    file: &SourceFile,
    strings: impl DoubleEndedIterator<Item = (Range<usize>, String)>,
) -> SourceFile {
    let mut text = file.text.as_deref().unwrap_or_default().to_owned();
    strings
        .rev()
        .for_each(|(span, id)| text.replace_range(span, &serde_json::Value::from(id).to_string()));
    file.with_text(&text)
}
