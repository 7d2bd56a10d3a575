//! The commands that look at content without playing it.

use std::{fs, io};

use rorocube_schemas::{Kind, folder, has_sound_ids};
use rorocube_tools::{check, list, reference};
use serde_json::json;

use super::{Project, kind_named, write};
use crate::output::{self, Failure, Output, verdict};

pub fn check(
    project: &Project,
    github: bool,
    (deny_warnings, pseudo): (bool, bool),
    output: &Output,
) -> Result<(), Failure> {
    let sources = project.sources();
    let mut problems = check::all(&sources);
    let content = pseudo.then(|| rorocube_schemas::link(&sources).content).flatten();
    problems.extend(content.iter().flat_map(check::pseudo_overflows));
    output.result(json!({ "files": sources.len(), "problems": problems }), || {
        let shown = problems.iter().map(|problem| match github {
            true => project.annotation(problem),
            false => output::render(problem, &io::stdout()),
        });
        let summary = format!("{} files: {}", sources.len(), output::count(&problems));
        shown.chain([summary]).collect::<Vec<_>>().join("\n")
    });
    verdict(!problems.iter().any(|problem| deny_warnings || problem.is_error()))
}

pub fn schema(project: &Project, check_only: bool, output: &Output) -> Result<(), Failure> {
    let root = project.folder.as_ref().map_or(".".into(), |folder| folder.join(".."));
    let mut stale = Vec::new();
    for (path, text) in reference::files() {
        let target = root.join(&path);
        if fs::read_to_string(&target).is_ok_and(|found| found.replace("\r\n", "\n") == text) {
            continue;
        }
        if !check_only {
            write(&target, text.as_bytes())?;
        }
        stale.push(path);
    }
    output.result(json!({ if check_only { "stale" } else { "written" }: stale }), || {
        match (&stale[..], check_only) {
            ([], _) => "The schemas and the reference are current.".to_owned(),
            (_, true) => format!("Out of date, so run `roro schema`:\n{}", stale.join("\n")),
            (_, false) => format!("Wrote:\n{}", stale.join("\n")),
        }
    });
    verdict(stale.is_empty() || !check_only)
}

pub fn list(project: &Project, kind: &str, output: &Output) -> Result<(), Failure> {
    let kind = kind_named(kind)?;
    let is_at_home = |path: &str| {
        Kind::of_path(path).is_some_and(|own| own.home() == kind.home()) && !folder::is_asset(path)
    };
    let sources = project.some_sources(&|path| is_at_home(path) || path == Kind::Game.home());
    let listings = list::of_kind(&sources, kind);
    if !has_sound_ids(&sources) || !sources.contains_key(Kind::Game.home()) {
        // The linker has the words for these.
        project.content()?;
    }
    let problems = sources.values().flat_map(|file| &file.problems);
    let errors: Vec<_> = problems.filter(|problem| problem.is_error()).cloned().collect();
    if !errors.is_empty() {
        return Err(Failure::Content(errors));
    }
    output.result(json!(listings), || {
        let width = listings.iter().map(|listing| listing.id.len()).max().unwrap_or(0);
        listings
            .iter()
            .map(|listing| format!("{:width$}  {}", listing.id, listing.file))
            .collect::<Vec<_>>()
            .join("\n")
    });
    Ok(())
}
