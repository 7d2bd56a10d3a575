//! The commands that change the content's files. Each makes all of its changes, or none.

use std::{
    collections::BTreeSet,
    io,
    path::{Path, PathBuf},
};

use anyhow::Context;
use rorocube_schemas::{
    Changes, Code, Fault, Kind, Problem, SourceFile, Sources, folder, journal, limits, ron,
    text::{self, Ledger},
};
use rorocube_tools::{
    list,
    project::{self, ContentRef, Purpose, Refusal},
    sheet::{self, TextEncoding},
};
use serde_json::json;

use super::{Project, kind_named, unknown};
use crate::output::{Failure, Output, verdict};

/// A file laid out, if that changes it.
fn formatted(file: &SourceFile) -> Result<Option<SourceFile>, Vec<Problem>> {
    let text = file.text.as_deref().ok_or_else(|| file.problems.clone())?;
    match ron::format(text) {
        Ok(tidy) => Ok((tidy != text).then(|| file.with_text(&tidy))),
        Err(faults) => {
            Err(faults.into_iter().map(|(span, fault)| file.problem_at(span, fault)).collect())
        }
    }
}

/// Points at the first byte that would change.
fn unformatted(file: &SourceFile, tidy: &SourceFile) -> Problem {
    let [old, new] = [file, tidy].map(|file| file.text.as_deref().unwrap_or_default());
    let at = old.bytes().zip(new.bytes()).take_while(|(old, new)| old == new).count();
    file.problem_at(
        at..at,
        Fault::new(Code::Unformatted, "this file is not formatted", "run `roro fmt`"),
    )
}

pub fn format(project: &Project, check_only: bool, output: &Output) -> Result<(), Failure> {
    let (sources, mut changes, mut problems) = (project.sources(), Changes::default(), Vec::new());
    for file in sources.values().filter(|file| file.kind.is_some()) {
        match formatted(file) {
            Ok(Some(tidy)) => {
                problems.extend(check_only.then(|| unformatted(file, &tidy)));
                changes.put(tidy);
            }
            Ok(None) => {}
            Err(found) => problems.extend(found),
        }
    }
    if !check_only && !changes.0.is_empty() {
        journal::commit(&changes, project.root()?, "`roro fmt`")?;
    }
    output.problems(&problems);
    let paths: Vec<_> = changes.0.keys().collect();
    output.result(
        json!({ if check_only { "unformatted" } else { "changed" }: paths, "problems": problems }),
        || {
            format!(
                "Files {}: {}",
                if check_only { "that need formatting" } else { "formatted" },
                paths.len()
            )
        },
    );
    verdict(problems.is_empty())
}

pub fn format_input(check_only: bool, output: &Output) -> Result<(), Failure> {
    let bytes =
        folder::read_up_to(io::stdin(), limits::RON_BYTES).context("cannot read standard input")?;
    // Read as a kind only to be decoded: no schema is applied to it here.
    let file = SourceFile::of_kind(Some(Kind::Translations), "<stdin>", bytes.into());
    let tidy = match formatted(&file).map_err(Failure::Content)? {
        Some(tidy) if check_only => return Err(Failure::Content(vec![unformatted(&file, &tidy)])),
        tidy => tidy.unwrap_or(file),
    };
    if output.json {
        output.result(json!({ "text": tidy.text }), String::new);
    } else if !check_only {
        output.take_over(&tidy.bytes);
    }
    Ok(())
}

/// `label` names the change to a later run, should this one be cut short.
pub(super) fn commit(
    project: &Project,
    changes: &Changes,
    label: &str,
) -> Result<Vec<String>, Failure> {
    if !changes.0.is_empty() {
        journal::commit(changes, project.root()?, label)?;
    }
    Ok(changes.0.keys().cloned().collect())
}

/// A file that stands in the way is the content's fault, and its own problems say why.
pub(super) fn refused(sources: &Sources) -> impl Fn(Refusal) -> Failure {
    |refusal| match refusal {
        Refusal::Broken(path) => Failure::Content(sources[&path].problems.clone()),
        other => other.into(),
    }
}

fn report(paths: &[String], summary: &str, output: &Output) {
    output.result(json!({ "changed": paths }), || {
        format!("{summary}. Files changed: {}.", paths.len())
    });
}

pub fn import(
    project: &Project,
    file: &Path,
    encoding: Option<TextEncoding>,
    output: &Output,
) -> Result<(), Failure> {
    let (content, name) = (project.content()?, file.to_string_lossy());
    let bytes = sheet::read(file).with_context(|| format!("cannot read `{name}`"))?;
    let imported =
        sheet::import_as(&content.sources, &name, &bytes, encoding).map_err(Failure::Content)?;
    imported.notes.iter().for_each(|note| output.note(&format!("note: {note}")));
    let paths = commit(project, &imported.changes, "`roro text import`")?;
    let mut result = json!({ "changed": paths });
    if let Some(name) = imported.encoding {
        result["encoding"] = name.into();
    }
    output.result(result, || {
        let read_as = imported
            .encoding
            .map(|name| format!(" Read as {name}; if that is wrong, pass --encoding."));
        format!(
            "Cells imported: {}. Files changed: {}.{}",
            imported.cells,
            paths.len(),
            read_as.unwrap_or_default()
        )
    });
    Ok(())
}

pub fn import_assets(project: &Project, files: &[PathBuf], output: &Output) -> Result<(), Failure> {
    project.root()?;
    let sources = project.sources();
    let imported = project::import_all(&sources, files, &Purpose::Any)?;
    let ids = |sources: &Sources| {
        let listed =
            [Kind::Sprite, Kind::Cue, Kind::Character].map(|kind| list::of_kind(sources, kind));
        BTreeSet::from_iter(listed.into_iter().flatten())
    };
    let added = &ids(&imported.changes.over(&sources)) - &ids(&sources);
    let added = Vec::from_iter(added.into_iter().map(|listing| listing.id));
    let paths = commit(project, &imported.changes, "`roro import`")?;
    imported.notes.iter().for_each(|note| output.note(&format!("note: {note}")));
    output.result(json!({ "changed": paths, "ids": added }), || {
        let names = if added.is_empty() { &imported.names } else { &added };
        format!("Imported as: {}. Files changed: {}.", names.join(", "), paths.len())
    });
    Ok(())
}

/// The project's files, and what mends its record of translations. The rest must have no errors.
fn mended_record(project: &Project) -> Result<(Sources, Changes), Failure> {
    let sources = project.sources();
    let mended = Ledger::read(&sources).map(|mut ledger| {
        ledger.follow_renames(&text::all_lines(&sources));
        ledger.mended(&sources)
    });
    let changes = mended.unwrap_or_default();
    super::project::linked(&changes.over(&sources))?;
    Ok((sources, changes))
}

pub fn mend(project: &Project, output: &Output) -> Result<(), Failure> {
    let paths = commit(project, &mended_record(project)?.1, "`roro text mend`")?;
    report(&paths, "The record of translations is sound", output);
    Ok(())
}

pub fn accept(project: &Project, ids: &[String], output: &Output) -> Result<(), Failure> {
    let (stored, mut changes) = mended_record(project)?;
    let sources = &changes.over(&stored);
    let lines = text::all_lines(sources);
    let covers = |id: &str, line: &str| {
        format!("{line}/").starts_with(&format!("{}/", id.trim_end_matches('/')))
    };
    if let Some(id) = ids.iter().find(|id| !lines.iter().any(|line| covers(id, &line.id))) {
        return Err(unknown("line", id, lines.iter().map(|line| line.id.as_str())));
    }
    if let Some(mut ledger) = Ledger::read(sources) {
        if ids.is_empty() {
            ledger.retain(|_| false);
        }
        for line in
            lines.iter().filter(|line| ids.is_empty() || ids.iter().any(|id| covers(id, &line.id)))
        {
            line.text.0.keys().for_each(|language| ledger.accept(line, language));
        }
        changes.0.extend(ledger.changes(sources).0);
    }
    report(
        &commit(project, &changes, "`roro text accept`")?,
        "The translations are on record as up to date",
        output,
    );
    Ok(())
}

pub fn rename(
    project: &Project,
    kind: &str,
    old: &str,
    new: &str,
    output: &Output,
) -> Result<(), Failure> {
    let (thing, sources) = (ContentRef::new(kind_named(kind)?, old), project.sources());
    let label = format!("`roro rename {} {old} {new}`", thing.kind.name());
    let paths = match &project.finished {
        Some(finished) if finished.label == label => finished.paths.clone(),
        _ => {
            let changes = project::rename(&sources, &thing, new).map_err(refused(&sources))?;
            commit(project, &changes, &label)?
        }
    };
    report(&paths, &format!("The {} `{old}` is now `{new}`", thing.kind), output);
    Ok(())
}
