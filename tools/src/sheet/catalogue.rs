//! One language's lines as a gettext PO file. A line's id is its `msgctxt`, and a stale line is fuzzy.

use std::{
    io::{self, BufWriter},
    sync::Arc,
};

use polib::{
    catalog::Catalog,
    message::{Message, MessageFlags},
    metadata::CatalogMetadata,
    po_file,
};
use rorocube_schemas::{Problem, model::LanguageId};

use super::{STAMP, context::original_of, csv_text, export::Selection, stamp, table::bad};

/// What a translator has said of the lines by marking them.
#[derive(Default)]
pub(super) struct Review {
    /// The id, source and translation of each that is not fuzzy. If it was stale, it has been looked over.
    pub vouched: Vec<[String; 3]>,
    /// The id and translation of each that is fuzzy.
    pub fuzzy: Vec<[String; 2]>,
    pub language: LanguageId,
    /// The line of the file that each row of its table comes from.
    pub lines: Vec<usize>,
    /// Whether a translator has written a comment.
    pub has_comments: bool,
}

pub(super) fn write(Selection { languages, entries }: &Selection) -> io::Result<Vec<u8>> {
    let [source, language] = &languages[..] else {
        return Err(io::Error::other(
            "a .po file holds one language beside the source; name it with --lang",
        ));
    };
    let mut metadata = CatalogMetadata::new();
    metadata.language = language.0.replace('-', "_");
    metadata.mime_version = "1.0".into();
    metadata.content_type = "text/plain; charset=UTF-8".into();
    metadata.content_transfer_encoding = "8bit".into();
    let mut catalog = Catalog::new(metadata);
    for entry in entries {
        let (line, mut flags) = (&entry.line, MessageFlags::new());
        if entry.stale.contains(language) {
            flags.add_flag("fuzzy");
        }
        let original = Some(line.written(source)).filter(|it| !it.is_empty()).or(original_of(line));
        catalog.append_or_update(
            Message::build_singular()
                // `msgmerge` keeps a translator's comments with their words, and takes the others from the new file.
                .with_translator_comments(entry.stamps(languages).trim().to_owned())
                .with_extracted_comments(entry.about.clone())
                .with_flags(flags)
                .with_msgctxt(line.id.clone())
                .with_msgid(original.unwrap_or(&line.id).to_owned())
                .with_msgstr(line.written(language).to_owned())
                .done(),
        );
    }
    let mut bytes = BufWriter::new(Vec::new());
    po_file::write(&catalog, &mut bytes)?;
    Ok(bytes.into_inner()?)
}

/// Whether it is one whole string, with nothing after its closing quote.
fn is_string(text: &str) -> bool {
    let inside = text.strip_prefix('"').map(|it| it.replace("\\\\", "").replace("\\\"", ""));
    inside.is_some_and(|it| it.find('"') == Some(it.len().wrapping_sub(1)))
}

/// The text as polib needs it, with the number of the line on which each entry has its id. That reader takes any last
/// character for a closing quote and skips what it does not know, so each line is checked here.
fn tidied(name: &str, text: &str) -> Result<(String, Vec<usize>), Vec<Problem>> {
    let (mut tidy, mut starts, mut at, mut last) = (String::new(), Vec::new(), 0, "");
    // Comments wait for their entry, since an obsolete one takes its own with it.
    let mut comments = String::new();
    for (number, whole) in (1..).zip(text.split_inclusive('\n')) {
        let (line, span) = (whole.trim(), at..at + whole.trim_end().len());
        at += whole.len();
        let (keyword, string) = line.split_at(line.find('"').unwrap_or(line.len()));
        let keyword = if line.starts_with('#') { "#" } else { keyword.trim() };
        if line.starts_with("#~") {
            comments.clear();
        }
        let is_in_order = match keyword {
            _ if line.is_empty()
                || line == "#"
                || line.starts_with("#~")
                || line.starts_with("#|") =>
            {
                continue;
            }
            "#" | "msgctxt" => matches!(last, "" | "msgstr"),
            "msgid" => last != "msgid",
            "msgstr" => last == "msgid",
            "" => last.starts_with("msg"),
            _ => false,
        };
        if !is_in_order || keyword != "#" && !is_string(string) {
            let fault = bad(
                "this is not a line of a .po file as it was exported",
                "look for a missing quote or keyword; plurals go in braces, in one `msgstr`",
            );
            return Err(vec![Problem::new(name, &Arc::from(text), span, fault)]);
        }
        if keyword == "#" {
            comments += &format!("{line}\n");
            continue;
        } else if last == "msgstr" && !keyword.is_empty() {
            tidy.push('\n');
        }
        starts.extend((keyword == "msgctxt").then_some(number));
        tidy += &std::mem::take(&mut comments);
        tidy += format!("{keyword} {string}\n").trim_start();
        last = if keyword.is_empty() { last } else { keyword };
    }
    Ok((tidy, starts))
}

/// The same entries as the text of a CSV file.
pub(super) fn read(
    name: &str,
    text: &str,
    languages: &[LanguageId],
) -> Result<(String, Review), Vec<Problem>> {
    let refuse = |message: String, help| vec![Problem::in_file(name, bad(message, help))];
    let (tidy, lines) = tidied(name, text)?;
    let catalog = po_file::parse_from_reader(tidy.as_bytes()).map_err(|cause| {
        refuse(format!("this .po file cannot be read: {cause}"), "check it with `msgfmt --check`")
    })?;
    let (code, source) = (
        catalog.metadata.language.replace('_', "-"),
        languages.first().cloned().unwrap_or_default(),
    );
    let is_it = |own: &&LanguageId| own.0.replace('_', "-").eq_ignore_ascii_case(&code);
    let Some(language) = languages.iter().skip(1).find(is_it).cloned() else {
        let message = format!(
            "this file's `Language` is `{code}`, which the project does not translate into"
        );
        return Err(refuse(message, "set it to the code of one of the languages in game.ron"));
    };
    if catalog.count() != lines.len() {
        return Err(refuse(
            "an entry is there twice, or has no `msgctxt`".into(),
            "check it with `msgfmt --check`",
        ));
    }
    let mut rows = vec![["id", "context", &source.0, &language.0].map(String::from).to_vec()];
    let mut review = Review { language, lines, ..Review::default() };
    for message in catalog.messages() {
        let [id, original, words] = [
            message.msgctxt().unwrap_or_default(),
            message.msgid(),
            message.msgstr().unwrap_or_default(),
        ]
        .map(String::from);
        // The source counts as exported, since a catalogue cannot change it.
        let exported = message
            .translator_comments()
            .lines()
            .filter_map(|row| row.strip_prefix(STAMP.trim()))
            .next_back();
        let stamps =
            format!("{STAMP}{}-{}", stamp(&source, &original), exported.unwrap_or_default());
        review.has_comments |=
            message.translator_comments().lines().any(|row| !row.starts_with(STAMP.trim()));
        rows.push(vec![
            id.clone(),
            stamps,
            original.clone(),
            if message.is_fuzzy() { String::new() } else { words.clone() },
        ]);
        match message.is_fuzzy() {
            true => review.fuzzy.push([id, words]),
            false => review.vouched.push([id, original, words]),
        }
    }
    Ok((csv_text(&rows), review))
}
