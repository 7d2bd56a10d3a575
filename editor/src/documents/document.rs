//! One open file: its text, and how that differs from what is stored.

use std::sync::Arc;

use rorocube_schemas::{
    SourceFile,
    ron::{self, Body, Edit, Step, ValuePath},
};

pub(crate) struct Document {
    /// The stored file that the edits began from.
    pub base: Arc<SourceFile>,
    /// The file as edited.
    pub current: Arc<SourceFile>,
    /// Whether the text pane has been used since `base`, so that comments may differ too.
    typed: bool,
}

impl Document {
    pub fn new(file: Arc<SourceFile>) -> Self {
        Self { base: file.clone(), current: file, typed: false }
    }

    pub fn text(&self) -> &str {
        self.current.text.as_deref().unwrap_or_default()
    }

    pub fn is_modified(&self) -> bool {
        self.current.hash != self.base.hash
    }

    /// Takes any text, in the encoding that the file came in.
    pub fn set_text(&mut self, text: &str) {
        self.current = self.with_text(text);
        self.typed = self.is_modified();
    }

    fn with_text(&self, text: &str) -> Arc<SourceFile> {
        Arc::new(SourceFile::new(&self.base.path, self.base.encoding.encode(text).into()))
    }

    /// The text as the text pane shows it, with every line ending in `\n`.
    pub fn view(&self) -> String {
        self.text().replace("\r\n", "\n")
    }

    /// Takes the text pane's text. Only the part that differs is replaced, so other lines keep their endings.
    pub fn set_view(&mut self, new: &str) {
        let (text, old) = (self.text(), self.view());
        let (head, tail) = shared_ends(&old, new);
        let starts = || {
            (0..=text.len()).filter(|&at| {
                !(text.as_bytes().get(at) == Some(&b'\n')
                    && at > 0
                    && text.as_bytes()[at - 1] == b'\r')
            })
        };
        let in_text = |at: usize| starts().nth(at).unwrap_or(text.len());
        let inserted = new[head..new.len() - tail]
            .replace('\n', if text.contains("\r\n") { "\r\n" } else { "\n" });
        self.set_text(
            &[&text[..in_text(head)], &inserted, &text[in_text(old.len() - tail)..]].concat(),
        );
    }

    /// The line on which the text pane's `new` text was typed; or nothing if it replaces a selection,
    /// which has to be a step of its own in the history.
    pub fn typed_line(&self, new: &str) -> Option<usize> {
        let old = self.view();
        let (head, tail) = shared_ends(&old, new);
        (old[head..old.len() - tail].chars().count() <= 1)
            .then(|| old[..head].matches('\n').count())
    }

    /// Makes a form's edit. A value that is put back is spelt as it was, so that it leaves no diff.
    pub fn edit(&mut self, edit: &Edit) {
        let Some(text) = self.respelt(edit).or_else(|| self.spliced(edit)) else { return };
        let file = self.with_text(&text);
        let values = file.parsed.as_ref().zip(self.base.parsed.as_ref());
        let is_back = !self.typed
            && values.is_some_and(|(new, old)| {
                new.document.is_some() && old.document.is_some() && new.value == old.value
            });
        self.current = if is_back { self.base.clone() } else { file };
    }

    fn respelt(&self, edit: &Edit) -> Option<String> {
        let (Edit::Set(path, value), Some(base)) = (edit, &self.base.parsed) else { return None };
        let stored = path.get(&base.value).filter(|stored| {
            *stored == value && !value.is_null() && !stored.is_array() && !stored.is_object()
        });
        let (then, now) = (
            stored.and(base.root.find(&path.0))?,
            self.current.parsed.as_ref()?.root.find(&path.0)?,
        );
        let spelling = &self.base.text.as_ref()?[then.span.clone()];
        Some([&self.text()[..now.span.start], spelling, &self.text()[now.span.end..]].concat())
    }

    fn spliced(&self, edit: &Edit) -> Option<String> {
        let (root, shape) = (&self.current.parsed.as_ref()?.root, self.current.kind?.shape());
        let Edit::Remove(path) = edit else { return ron::apply(self.text(), root, shape, edit) };
        // Brackets that were added only to hold this field go with it.
        let mut steps = &path.0[..];
        while let [parent @ .., _] = steps
            && matches!(parent.last(), Some(Step::Key(_)))
            && !self.is_stored(parent)
            && root.find(parent).is_some_and(|node| {
                node.name.is_none()
                    && matches!(&node.body, Body::Fields(fields) if fields.len() == 1)
            })
        {
            steps = parent;
        }
        ron::apply(self.text(), root, shape, &Edit::Remove(ValuePath(steps.to_vec())))
    }

    /// Whether the stored file writes a value at this path.
    pub fn is_stored(&self, steps: &[Step]) -> bool {
        self.base.parsed.as_ref().is_some_and(|base| base.root.find(steps).is_some())
    }
}

/// How many bytes two texts share at their starts, and then at their ends.
fn shared_ends(old: &str, new: &str) -> (usize, usize) {
    let length =
        |(character, other): (char, char)| (character == other).then(|| character.len_utf8());
    let head = old.chars().zip(new.chars()).map_while(length).sum();
    (head, old[head..].chars().rev().zip(new[head..].chars().rev()).map_while(length).sum())
}
