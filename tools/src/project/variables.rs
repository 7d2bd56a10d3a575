//! Variables: declaring one, and the lines whose text names a variable or a stage.

use rorocube_schemas::{
    Changes, Kind, SourceFile, Sources,
    model::{LanguageId, Variable},
    ron::{self, Edit, ValuePath},
    text::{self, Ledger, Line, Piece},
};
use serde_json::json;

use super::{ContentRef, Refusal};

/// Adds a flag or a counter to `story.ron`, and makes that file if the project has none.
pub fn declare(sources: &Sources, id: &str, variable: Variable) -> Result<Changes, Refusal> {
    ContentRef::new(Kind::Variable, id).check_free(sources)?;
    let (home, mut changes) = (Kind::Story.home(), Changes::default());
    if !sources.contains_key(home) {
        let text = ron::to_document(Kind::Story, &json!({ "variables": { id: variable } }));
        changes.put(SourceFile::new(home, text.as_bytes().into()));
    } else if !changes.edit(
        sources,
        home,
        &Edit::Set(ValuePath::from("variables").key(id), json!(variable)),
    ) {
        return Err(Refusal::Broken(home.to_owned()));
    }
    Ok(changes)
}

/// How its placeholder starts.
fn placeholder(kind: Kind, id: &str) -> Option<String> {
    match kind {
        Kind::Variable => Some(format!("{{var.{id}")),
        Kind::Stage => Some(format!("{{stage.{id}")),
        _ => None,
    }
}

/// Each line that shows something's value or name, with a language in which it does.
pub(super) fn showing(sources: &Sources, thing: &ContentRef) -> Vec<(Line, LanguageId)> {
    let Some(written) = placeholder(thing.kind, &thing.id) else { return Vec::new() };
    let files =
        sources.values().filter(|file| file.text.as_ref().is_some_and(|it| it.contains(&written)));
    let shows = |words: &str| {
        text::pieces(words).any(|piece| piece.subject() == Piece::Named(thing.kind, &thing.id))
    };
    let languages = |line: Line| {
        let own = line.text.0.iter().filter(|(_, words)| shows(words));
        Vec::from_iter(own.map(|(language, _)| (line.clone(), language.clone())))
    };
    files.flat_map(|file| text::lines(file)).flat_map(languages).collect()
}

/// Has those lines name it by a new id. A translation that was up to date stays so.
pub(super) fn rename_in_text(
    sources: &Sources,
    (thing, id): (&ContentRef, &str),
    changes: &mut Changes,
    mut ledger: Option<&mut Ledger>,
) {
    let Some((old, new)) = placeholder(thing.kind, &thing.id).zip(placeholder(thing.kind, id))
    else {
        return;
    };
    for (line, language) in showing(sources, thing) {
        let mut renamed = line.clone();
        renamed.text.0.values_mut().for_each(|words| {
            *words = ["}", "|", " |"].iter().fold(words.clone(), |it, end| {
                it.replace(&(old.clone() + end), &(new.clone() + end))
            })
        });
        changes.edit(
            sources,
            &line.file,
            &Edit::Set(line.path.key(&language.0), json!(renamed.written(&language))),
        );
        match ledger.as_mut() {
            Some(ledger) if ledger.is_stale(&line, &language) => {
                ledger.record(&renamed, &language, &old)
            }
            Some(ledger) => ledger.accept(&renamed, &language),
            None => {}
        }
    }
}
