//! What a writer has told the translators.

use super::Line;
use crate::{
    SourceFile, Sources, defaults,
    ron::{Step, ValuePath},
};

impl Line {
    /// The `//` comment just above the line, or above the item that it is the text of. An interface word that has
    /// none has its default's.
    pub fn note(&self, sources: &Sources) -> Option<String> {
        let file = defaults::find(sources, &self.file)?;
        let item = self.path.0.iter().rposition(|step| matches!(step, Step::Index(_)));
        let item = item.filter(|_| self.path.0.last() == Some(&Step::Key("text".into())));
        let of_item = || comment_above(file, &ValuePath(self.path.0[..=item?].to_vec()));
        let of_default =
            || comment_above(defaults::defining(crate::Kind::Word, self.word()?)?, &self.path);
        comment_above(file, &self.path).or_else(of_item).or_else(of_default)
    }
}

fn comment_above(file: &SourceFile, path: &ValuePath) -> Option<String> {
    let (text, root) = (file.text.as_deref()?, &file.parsed.as_ref()?.root);
    let row_of = |at: usize| text[..at].rfind('\n');
    // A comment above the root is about the whole file.
    let row = row_of(root.find(&path.0)?.outer.start)
        .filter(|row| Some(*row) > row_of(root.span.start))?;
    let comments = text[..row].lines().rev().map_while(|row| row.trim().strip_prefix("//"));
    let mut rows: Vec<_> = comments.map(str::trim).filter(|row| !row.contains("allow(")).collect();
    rows.reverse();
    Some(rows.join(" ")).filter(|note| !note.is_empty())
}
