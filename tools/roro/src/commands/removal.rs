//! `remove` and `prune`.

use rorocube_schemas::{Code, Fault, Kind, Problem, Sources, model::LanguageId, text};
use rorocube_tools::project::{self, ContentRef, Removal};
use serde_json::json;

use super::{
    Project, kind_named,
    rewrite::{commit, refused},
};
use crate::output::{Failure, Output, verdict};

pub fn remove(
    project: &Project,
    kind: &str,
    ids: &[String],
    cascade: bool,
    output: &Output,
) -> Result<(), Failure> {
    let kind = kind_named(kind)?;
    project.root()?;
    let label = format!("`roro remove {} {}`", kind.name(), ids.join(" "));
    if let Some(finished) = project.finished.as_ref().filter(|finished| finished.label == label) {
        output.result(json!({ "changed": finished.paths }), || "Removed.".into());
        return Ok(());
    }
    let sources = project.sources();
    let things: Vec<_> = ids.iter().map(|id| ContentRef::new(kind, id)).collect();
    let is_kept = |code: &LanguageId| !ids.contains(&code.0);
    if kind == Kind::Language && !text::languages(&sources).iter().any(is_kept) {
        let help = "add another first; or, to change it, use `roro rename language`";
        let fault = Fault::new(
            Code::Contradiction,
            "nothing is removed, since a game needs a language",
            help,
        );
        let home = sources.get(Kind::Game.home()).zip(things[0].definition(&sources).ok());
        if let Some((file, place)) = home {
            return Err(Failure::Content(vec![file.problem_at(place.span, fault)]));
        }
    }
    let removal = project::remove(&sources, &things, cascade).map_err(refused(&sources))?;
    if !removal.dangling.is_empty() {
        return Err(Failure::Content(obstacles(&removal, &sources, cascade)));
    }
    commit(project, &removal.changes, &label)?;
    report(&removal, false, output);
    Ok(())
}

pub fn prune(project: &Project, check_only: bool, output: &Output) -> Result<(), Failure> {
    // A misspelt id would make the thing that it means look unused.
    let sources = &project.content()?.sources;
    let removal = project::prune(sources).map_err(refused(sources))?;
    if !check_only {
        commit(project, &removal.changes, "`roro prune`")?;
    }
    report(&removal, check_only, output);
    verdict(!check_only || removal.changes.0.is_empty())
}

/// Each place that cannot do without something that would go. Nothing has changed, so they are found anew in the
/// files as they are.
fn obstacles(removal: &Removal, sources: &Sources, cascade: bool) -> Vec<Problem> {
    let obstacle = |(place, thing): &(project::Place, ContentRef)| {
        let (kind, id) = (thing.kind, &thing.id);
        let (message, help) = match kind {
            Kind::Language => (
                format!("nothing is removed, since this is written only in `{id}`"),
                "translate it first; or, to change the game's language, use `roro rename language`",
            ),
            _ if cascade => (
                format!(
                    "nothing is removed, since the game would be left with no {kind} in place of `{id}`"
                ),
                "add another first",
            ),
            _ => (
                format!("nothing is removed, since this cannot do without the {kind} `{id}`"),
                "add or name another here, or pass --cascade to delete what depends on it",
            ),
        };
        let file = sources.get(&place.file)?;
        // A board names a kind of cube by the mark in that kind's file.
        let files = Kind::Cube.at_home(sources).chain([file]);
        let mut uses = thing.uses(&files.map(|it| (it.path.clone(), it.clone())).collect());
        uses.retain(|own| own.file == place.file);
        let found = uses.iter().find(|own| own.path == place.path).or(uses.first())?;
        Some(file.problem_at(found.span.clone(), Fault::new(Code::Contradiction, message, help)))
    };
    removal.dangling.iter().filter_map(obstacle).collect()
}

fn report(removal: &Removal, is_trial: bool, output: &Output) {
    let changes = &removal.changes.0;
    let deleted: Vec<_> =
        changes.iter().filter(|(_, file)| file.is_none()).map(|(path, _)| path).collect();
    let entries: Vec<_> =
        removal.entries.iter().map(|it| json!({ "kind": it.kind.name(), "id": it.id })).collect();
    let changed = Vec::from_iter(changes.keys());
    output.result(json!({ "changed": changed, "deleted": deleted, "entries": entries }), || {
        let verb = if is_trial { "unused:" } else { "deleted" };
        let entries = removal
            .entries
            .iter()
            .map(|entry| format!("{verb} the {} `{}`\n", entry.kind, entry.id));
        let edited = changes.iter().filter(|(_, file)| file.is_some() && !is_trial);
        let edited = edited.map(|(path, _)| format!("edited {path}\n"));
        let lines: String = deleted
            .iter()
            .map(|path| format!("{verb} {path}\n"))
            .chain(entries)
            .chain(edited)
            .collect();
        format!(
            "{lines}Files {}: {}.",
            if is_trial { "that would change" } else { "changed" },
            changed.len()
        )
    });
}
