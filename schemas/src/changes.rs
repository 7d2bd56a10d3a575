//! Files to write and to delete, as one change to a project.

use std::{collections::BTreeMap, io, path::Path, sync::Arc};

use serde_json::Value;

use crate::{
    Kind, Shape, SourceFile, Sources, folder, journal,
    ron::{self, Edit, Node, ValuePath},
};

/// By path: the file that should be there, or none.
#[derive(Clone, Debug, Default)]
pub struct Changes(pub BTreeMap<String, Option<Arc<SourceFile>>>);

impl PartialEq for Changes {
    fn eq(&self, other: &Self) -> bool {
        let [own, other] = [self, other].map(|changes| {
            changes.0.iter().map(|(path, file)| (path, file.as_ref().map(|file| file.hash)))
        });
        own.eq(other)
    }
}

/// A file that could not be written or deleted.
#[derive(Debug, thiserror::Error)]
#[error("cannot change `{path}`: {cause}")]
pub struct CommitError {
    path: String,
    cause: io::Error,
}

impl CommitError {
    pub(crate) fn of(path: &str) -> impl Fn(io::Error) -> Self {
        move |cause| Self { path: path.to_owned(), cause }
    }
}

impl Changes {
    /// Puts a file at its path.
    pub fn put(&mut self, file: impl Into<Arc<SourceFile>>) {
        let file = file.into();
        self.0.insert(file.path.clone(), Some(file));
    }

    /// The file at `path` once these changes are made to `sources`.
    pub fn get<'a>(&'a self, sources: &'a Sources, path: &str) -> Option<&'a Arc<SourceFile>> {
        self.0.get(path).map_or(sources.get(path), Option::as_ref)
    }

    /// Adds an edit to the file at `path`. Tells whether it fitted.
    pub fn edit(&mut self, sources: &Sources, path: &str, edit: &Edit) -> bool {
        let edited = self.get(sources, path).and_then(|file| file.edited(edit));
        edited.map(|file| self.put(file)).is_some()
    }

    /// The same as an [`Edit::Set`] of each value in turn, in a time that does not grow with their number times the
    /// file's length. Tells how many fitted.
    pub fn set_all(
        &mut self,
        sources: &Sources,
        path: &str,
        mut values: Vec<(ValuePath, Value)>,
    ) -> usize {
        let count = values.len();
        while let Some(file) = self.get(sources, path).and_then(|file| {
            let (before, root, shape) = file.editable()?;
            let after = ron::set_some(before, root, shape, &mut values)?;
            Some(file.with_text(&tidied(before, &after).unwrap_or(after)))
        }) {
            self.put(file);
        }
        count - values.len()
    }

    /// `sources` with these changes made.
    pub fn over(&self, sources: &Sources) -> Sources {
        let mut sources = sources.clone();
        for (path, file) in &self.0 {
            match file {
                Some(file) => sources.insert(path.clone(), file.clone()),
                None => sources.remove(path),
            };
        }
        sources
    }

    /// Makes all of them in the folder at `root`, or none: see [`journal::commit`].
    pub fn commit(&self, root: &Path) -> Result<(), CommitError> {
        journal::commit(self, root, "a change to many files")
    }
}

impl SourceFile {
    /// The same file with other text, in the encoding that it came in.
    pub fn with_text(&self, text: &str) -> Self {
        self.with_tree(text, None)
    }

    fn with_tree(&self, text: &str, root: Option<Node>) -> Self {
        let kind = Kind::of_path(&self.path).or(self.kind);
        Self::read(kind, &self.path, self.encoding.encode(text).into(), root)
    }

    /// The same bytes at another path.
    pub fn moved(&self, path: &str) -> Self {
        Self::new(path, self.bytes.clone())
    }

    /// Its path with another id for its name.
    pub fn sibling(&self, id: &str) -> String {
        let folder = self.path.rfind('/').map_or("", |slash| &self.path[..=slash]);
        format!("{folder}{id}.{}", folder::extension(&self.path))
    }

    /// The file after an edit, or nothing if the edit does not fit it. A formatted file stays formatted.
    pub fn edited(&self, edit: &Edit) -> Option<Self> {
        let (before, root, shape) = self.editable()?;
        let after = ron::apply(before, root, shape, edit)?;
        let retyped = ron::retyped(before, root, edit.path(), &after);
        let keeps_layout = retyped.as_ref().is_some_and(|it| it.keeps_layout);
        Some(match (!keeps_layout).then(|| tidied(before, &after)).flatten() {
            Some(tidied) => self.with_text(&tidied),
            None => self.with_tree(&after, retyped.map(|it| it.root)),
        })
    }

    fn editable(&self) -> Option<(&str, &Node, &Shape)> {
        Some((self.text.as_deref()?, &self.parsed.as_ref()?.root, self.kind?.shape()))
    }
}

/// `after` formatted, if `before` was formatted and it is not.
fn tidied(before: &str, after: &str) -> Option<String> {
    Some(ron::tidy(after)).filter(|tidied| tidied != after && ron::tidy(before) == before)
}
