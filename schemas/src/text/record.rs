//! Where the ledger is stored: in `translations/`, one file for each file of content, so that two people's work
//! conflicts there only if it does in the content too. The first format had it all in `translations.ron`.

use std::{collections::BTreeMap, sync::Arc};

use ron::ser::PrettyConfig;

use crate::{
    Code, Document, Kind, SourceFile, Sources,
    model::{Translations, is_id},
    ron::{HEADER, options, tidy},
};

const PREFACE: &str = "\
// For each line and language: a fingerprint of the source that was translated, then one of the
// translation. The editor, `roro text import` and `roro text accept` write this file.
";

pub(super) fn files(sources: &Sources) -> impl Iterator<Item = &Arc<SourceFile>> {
    Kind::Translations.at_home(sources)
}

/// The file that has a line's entries.
fn path_of(line: &str) -> String {
    let mut parts = line.split('/').take_while(|part| is_id(part) && !part.starts_with('.'));
    match (parts.next(), parts.next()) {
        (Some(kind), Some(id)) if ![Kind::Game.name(), Kind::Word.name()].contains(&kind) => {
            format!("{}/{kind}/{id}.ron", Kind::TRANSLATIONS_FOLDER)
        }
        (kind, _) => format!("{}/{}.ron", Kind::TRANSLATIONS_FOLDER, kind.unwrap_or("other")),
    }
}

pub(super) fn by_file(record: &Translations) -> BTreeMap<String, Translations> {
    let mut files: BTreeMap<_, Translations> = BTreeMap::new();
    for (id, entries) in record.lines.iter().filter(|(_, entries)| !entries.is_empty()) {
        files.entry(path_of(id)).or_default().lines.insert(id.clone(), entries.clone());
    }
    files
}

pub(super) fn read(file: &SourceFile) -> Option<&Arc<Translations>> {
    if let Document::Translations(record) = file.document()? { Some(record) } else { None }
}

/// What a file says; or, if it has a merge conflict, what each side does.
pub(super) fn versions(file: &SourceFile) -> Option<Vec<Arc<Translations>>> {
    if let Some(record) = read(file) {
        return Some(vec![record.clone()]);
    }
    file.problems.first().filter(|problem| problem.code == Code::MergeMarker)?;
    let (mut sides, mut takers) = ([String::new(), String::new()], [true, true]);
    for row in file.text.as_deref()?.split_inclusive('\n') {
        match row.get(..7) {
            Some("<<<<<<<") => takers = [true, false],
            Some("|||||||") => takers = [false, false],
            Some("=======") => takers = [false, true],
            Some(">>>>>>>") => takers = [true, true],
            _ => sides.iter_mut().zip(takers).filter(|it| it.1).for_each(|it| it.0.push_str(row)),
        }
    }
    sides.iter().map(|side| read(&file.with_text(side)).cloned()).collect()
}

/// A file that holds `record`, with the line ends of the one that it replaces.
pub(super) fn written(path: &str, record: &Translations, sources: &Sources) -> Option<SourceFile> {
    // Each entry has a row, and unchanged rows stand between two lines' entries, which is what git needs to merge them.
    let layout = PrettyConfig::new().struct_names(true).escape_strings(false).new_line("\n");
    let text =
        tidy(&format!("{HEADER}\n{PREFACE}{}", options().to_string_pretty(record, layout).ok()?));
    Some(match sources.get(path) {
        Some(old) if old.text.as_ref().is_some_and(|old| old.contains("\r\n")) => {
            old.with_text(&text.replace('\n', "\r\n"))
        }
        _ => SourceFile::new(path, text.as_bytes().into()),
    })
}
