//! One file that has been changed: what it is now, and what it was when stored.

use std::sync::Arc;

use rorocube_schemas::{
    SourceFile,
    ron::{Body, Edit, Step, ValuePath},
};

/// A file, or its absence.
pub(crate) type Version = Option<Arc<SourceFile>>;

pub(crate) fn hash(version: &Version) -> Option<u64> {
    version.as_ref().map(|file| file.hash)
}

pub(crate) struct Document {
    /// The stored file that the edits began from.
    pub base: Version,
    /// The file as edited.
    pub current: Version,
    /// Whether it has been changed other than by a form since `base`, so that comments may differ too.
    typed: bool,
}

impl Document {
    pub fn new(file: Version) -> Self {
        Self { base: file.clone(), current: file, typed: false }
    }

    pub fn is_modified(&self) -> bool {
        hash(&self.current) != hash(&self.base)
    }

    pub fn set(&mut self, file: Version) {
        self.current = file;
        self.typed = self.is_modified();
    }

    /// Takes the text pane's text. Only the part that differs is replaced, so other lines keep their endings.
    pub fn set_view(&mut self, new: &str) {
        let Some((file, text)) =
            self.current.as_ref().and_then(|file| Some((file, file.text.as_deref()?)))
        else {
            return;
        };
        let old = view(text);
        let (head, tail) = shared_ends(&old, new);
        let is_second_half = |at: &usize| {
            text.as_bytes()[..*at].ends_with(b"\r") && text.as_bytes()[*at..].starts_with(b"\n")
        };
        let in_text = |at: usize| {
            (0..=text.len()).filter(|at| !is_second_half(at)).nth(at).unwrap_or(text.len())
        };
        let inserted = new[head..new.len() - tail]
            .replace('\n', if text.contains("\r\n") { "\r\n" } else { "\n" });
        let text = [&text[..in_text(head)], &inserted, &text[in_text(old.len() - tail)..]].concat();
        self.set(Some(file.with_text(&text).into()));
    }

    /// Makes a form's edit. A value that is put back is spelt as it was, so that it leaves no diff.
    pub fn edit(&mut self, edit: &Edit) {
        let Some(file) = self.respelt(edit).or_else(|| self.spliced(edit)) else { return };
        fn values(file: &SourceFile) -> Option<&serde_json::Value> {
            file.document().and(file.parsed.as_ref()).map(|parsed| &parsed.value)
        }
        let is_back = !self.typed
            && self.base.as_deref().and_then(values).is_some_and(|old| Some(old) == values(&file));
        self.current = if is_back { self.base.clone() } else { Some(file.into()) };
    }

    fn respelt(&self, edit: &Edit) -> Option<SourceFile> {
        let (Edit::Set(path, value), Some(base), Some(current)) = (edit, &self.base, &self.current)
        else {
            return None;
        };
        path.get(&base.parsed.as_ref()?.value).filter(|stored| {
            *stored == value && !value.is_null() && !stored.is_array() && !stored.is_object()
        })?;
        let [then, now] = [base, current].map(|file| {
            Some(file.parsed.as_ref()?.root.find(&path.0)?).filter(|node| node.name.is_none())
        });
        let (spelling, text, now) =
            (&base.text.as_ref()?[then?.span.clone()], current.text.as_ref()?, &now?.span);
        Some(current.with_text(&[&text[..now.start], spelling, &text[now.end..]].concat()))
    }

    fn spliced(&self, edit: &Edit) -> Option<SourceFile> {
        let file = self.current.as_ref()?;
        let Edit::Remove(path) = edit else { return file.edited(edit) };
        // Brackets that were added only to hold this field go with it.
        let (root, mut steps) = (&file.parsed.as_ref()?.root, &path.0[..]);
        while let [parent @ .., _] = steps
            && matches!(parent.last(), Some(Step::Key(_)))
            && !is_written(&self.base, parent)
            && root.find(parent).is_some_and(|node| {
                node.name.is_none()
                    && matches!(&node.body, Body::Fields(fields) if fields.len() == 1)
            })
        {
            steps = parent;
        }
        file.edited(&Edit::Remove(ValuePath(steps.to_vec())))
    }
}

/// Whether a file writes a value at this path.
pub(crate) fn is_written(file: &Version, steps: &[Step]) -> bool {
    file.as_ref().and_then(|file| file.parsed.as_ref()?.root.find(steps)).is_some()
}

/// A file's text as the text pane shows it, with every line ending in `\n`.
pub(crate) fn view(text: &str) -> String {
    text.replace("\r\n", "\n")
}

/// The line on which `new` was typed; or nothing if it replaces a selection, which has to be a step
/// of its own in the history.
pub(crate) fn typed_line(old: &str, new: &str) -> Option<usize> {
    let (head, tail) = shared_ends(old, new);
    (old[head..old.len() - tail].chars().count() <= 1).then(|| old[..head].matches('\n').count())
}

/// How many bytes two texts share at their starts, and then at their ends.
fn shared_ends(old: &str, new: &str) -> (usize, usize) {
    let length =
        |(character, other): (char, char)| (character == other).then(|| character.len_utf8());
    let head = old.chars().zip(new.chars()).map_while(length).sum();
    (head, old[head..].chars().rev().zip(new[head..].chars().rev()).map_while(length).sum())
}
