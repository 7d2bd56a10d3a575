//! Everything is used by something, and every stage can be got to.
//!
//! Only the outermost thing is reported: the stages of a campaign that is in no menu are not.

use std::collections::BTreeSet;

use rorocube_schemas::{Code, Fault, Kind, Problem, Role, Sources, defaults, folder, named_files};

use crate::project::marks::Marks;

pub(super) fn problems(sources: &Sources) -> Vec<Problem> {
    // A file that is not understood may name anything.
    if sources.values().any(|file| file.kind.is_some() && file.document().is_none()) {
        return Vec::new();
    }
    let (mut named, files) = (BTreeSet::new(), named_files(sources));
    let marks = Marks::of(sources);
    for file in sources.values() {
        named.extend(marks.drawn_in(file).into_iter().map(|(id, _)| (Kind::Cube, id)));
        let is_test = file.kind.is_some_and(Kind::is_test);
        for mention in file.mentions() {
            match mention.role {
                Role::Refers(Kind::Stage | Kind::Dialogue | Kind::Campaign) if is_test => {}
                Role::Refers(kind) => drop(named.insert((kind, mention.text.as_str()))),
                _ => {}
            }
        }
    }

    let mut problems = Vec::new();
    for file in sources.values() {
        // What overrides a default is used wherever the default is.
        let is_used =
            |kind, id| named.contains(&(kind, id)) || defaults::defining(kind, id).is_some();
        let fault = |kind, id| if is_used(kind, id) { None } else { unnamed(kind, id) };
        problems.extend(
            file.kind.and_then(|kind| fault(kind, file.id())).map(|fault| file.locate(fault)),
        );
        problems.extend(file.mentions().iter().filter_map(|mention| match mention.role {
            Role::Defines(kind) => {
                Some(file.problem_at(mention.span.clone(), fault(kind, &mention.text)?))
            }
            _ => None,
        }));
        let stands_alone =
            folder::extension(&file.path) == "txt" || folder::may_be_spare(&file.path);
        if folder::is_asset(&file.path) && !stands_alone && !files.contains(&file.path) {
            let fault = Fault::new(
                Code::Unused,
                "no manifest names this file",
                "add it to one, or delete it",
            );
            problems.push(Problem::in_file(&file.path, fault));
        }
    }
    problems
}

fn unnamed(kind: Kind, id: &str) -> Option<Fault> {
    let unreachable =
        |help| (Code::Unreachable, format!("no player can get to the {kind} `{id}`"), help);
    let (code, message, help) = match kind {
        Kind::Stage => unreachable("add it to a campaign"),
        Kind::Campaign => unreachable("add it to `campaigns` in game.ron"),
        Kind::Help => unreachable("add it to `help` in game.ron"),
        Kind::Dialogue
        | Kind::Character
        | Kind::Ruleset
        | Kind::FallRules
        | Kind::SwapRules
        | Kind::Skin
        | Kind::Cube
        | Kind::Attacks
        | Kind::Demo
        | Kind::Sprite
        | Kind::Cue
        | Kind::Word => {
            (Code::Unused, format!("nothing uses the {kind} `{id}`"), "use it, or delete it")
        }
        // A bot may be there for `roro sim` alone, the story's own check looks after variables, and the rest need no naming.
        Kind::Bot
        | Kind::Game
        | Kind::Theme
        | Kind::Text
        | Kind::Art
        | Kind::Audio
        | Kind::Scenario
        | Kind::Replay
        | Kind::Translations
        | Kind::Playthrough
        | Kind::Story
        | Kind::Variable
        | Kind::Difficulty
        | Kind::Language => return None,
    };
    Some(Fault::new(code, message, help))
}
