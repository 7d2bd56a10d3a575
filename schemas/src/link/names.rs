//! Every id is defined once, and every reference and path leads somewhere.

use std::collections::BTreeMap;

use crate::{
    Code, Fault, Kind, Problem, Role, SourceFile, Sources, folder, limits,
    model::{ID_HELP, is_id},
    ron::Mention,
    suggest,
};

/// For each kind, the file that defines each id.
type Index<'a> = BTreeMap<Kind, BTreeMap<&'a str, &'a SourceFile>>;

pub(super) fn check(sources: &Sources, problems: &mut Vec<Problem>) {
    // A folder that could not be listed has said so, and lacks everything for that one reason.
    if sources.contains_key(".") {
        return;
    }
    for kind in
        [Kind::Game, Kind::Theme].into_iter().filter(|kind| !sources.contains_key(kind.home()))
    {
        let message = format!("this folder has no `{}`", kind.home());
        let fault = Fault::new(
            Code::MissingFile,
            message,
            "check that it is the content folder, or restore the file",
        );
        problems.push(Problem::in_file(kind.home(), fault));
    }
    let index = index(sources, problems);
    for file in sources.values() {
        check_mentions(file, sources, &index, problems);
    }
}

/// Checks one outside file's references against a project.
pub(super) fn check_against(file: &SourceFile, sources: &Sources, problems: &mut Vec<Problem>) {
    check_mentions(file, sources, &index(sources, &mut Vec::new()), problems);
}

fn mentions(file: &SourceFile) -> &[Mention] {
    // A replay carries all that it needs, and outlives the content that it names.
    if file.kind == Some(Kind::Replay) { &[] } else { file.mentions() }
}

fn index<'a>(sources: &'a Sources, problems: &mut Vec<Problem>) -> Index<'a> {
    let mut index = Index::new();
    for file in sources.values() {
        let Some(kind) = file.kind else { continue };
        let root = file.parsed.as_ref().map(|parsed| parsed.root.head()).unwrap_or_default();
        // Nothing refers to these, so their names are free.
        let anonymous =
            matches!(kind, Kind::Scenario | Kind::Replay | Kind::Art | Kind::Audio | Kind::Text);
        if !anonymous && !is_id(file.id()) {
            let message = format!("a file's name is its id, and `{}` cannot be one", file.id());
            problems.push(file.problem_at(root.clone(), Fault::new(Code::BadId, message, ID_HELP)));
        }
        let own = (!anonymous).then_some((kind, file.id(), root));
        let entries = mentions(file).iter().filter_map(|mention| match mention.role {
            Role::Defines(kind) => Some((kind, mention.text.as_str(), mention.span.clone())),
            _ => None,
        });
        for (kind, id, span) in own.into_iter().chain(entries) {
            if let Some(first) = index.entry(kind).or_default().insert(id, file) {
                let message = format!("the {kind} `{id}` is already defined in `{}`", first.path);
                problems.push(
                    file.problem_at(
                        span,
                        Fault::new(Code::RepeatedId, message, "rename one of them"),
                    ),
                );
            }
        }
    }
    index
}

fn check_mentions(
    file: &SourceFile,
    sources: &Sources,
    index: &Index<'_>,
    problems: &mut Vec<Problem>,
) {
    let faults = mentions(file).iter().filter_map(|mention| {
        let fault = match mention.role {
            Role::Refers(kind) => unknown_id(kind, &mention.text, sources, index),
            Role::Path => bad_path(file, &mention.text, sources),
            _ => None,
        };
        Some(file.problem_at(mention.span.clone(), fault?))
    });
    problems.extend(faults.take(limits::PROBLEMS_PER_FILE));
}

fn unknown_id(kind: Kind, id: &str, sources: &Sources, index: &Index<'_>) -> Option<Fault> {
    let known = index.get(&kind);
    if known.is_some_and(|known| known.contains_key(id)) {
        return None;
    }
    // An entry may well be in a manifest that does not parse, which has its own problem.
    let holder = Kind::of_path(kind.home());
    let unparsed = || sources.values().any(|file| file.kind == holder && file.parsed.is_none());
    if kind.is_entry()
        && (unparsed() || holder == Some(Kind::Game) && !sources.contains_key(kind.home()))
    {
        return None;
    }
    let help = suggest(id, known.into_iter().flat_map(|known| known.keys().copied()));
    Some(Fault::new(Code::UnknownId, format!("there is no {kind} `{id}`"), help))
}

fn bad_path(file: &SourceFile, path: &str, sources: &Sources) -> Option<Fault> {
    let fault = |message: String, help: String| Some(Fault::new(Code::BadPath, message, help));
    if path.contains('\\') {
        return fault(
            format!("`{path}` has backslashes"),
            format!("write `{}`", path.replace('\\', "/")),
        );
    }
    let Some(target) = folder::resolve(&file.path, path) else {
        return fault(
            format!("`{path}` is outside the content folder"),
            "copy or link the file into the folder".into(),
        );
    };
    if sources.contains_key(&target) && folder::is_asset(&target) {
        return None;
    }
    if !folder::is_asset(&target) {
        let help =
            "pictures are .svg or .png, sounds .wav, .ogg, .mid or .sf2, and fonts .ttf or .otf";
        return fault(format!("`{path}` is not a kind of file that the game reads"), help.into());
    }
    let assets = || sources.keys().map(String::as_str).filter(|known| folder::is_asset(known));
    match assets().find(|known| known.to_lowercase() == target.to_lowercase()) {
        Some(known) => fault(
            format!("`{target}` differs in letter case from `{known}`"),
            "spell it as the file is spelt".into(),
        ),
        None => fault(format!("there is no file `{target}`"), suggest(&target, assets())),
    }
}
