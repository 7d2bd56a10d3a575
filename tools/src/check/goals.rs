//! A stage's goals of turns, colours and kinds can be met, and are not met from the start.

use std::collections::BTreeSet;

use rorocube_schemas::{
    Code, Fault,
    model::{Blow, Color, CubeAction, CubeId, Effect, Goal, Hit, Objectives, Setup},
};
use rorocube_sim::Play;

const HELP: &str = "change this goal, or take it out";

pub(super) fn faults(setup: &Setup) -> Vec<Fault> {
    let unwinnable = |message: String| Fault::new(Code::Unwinnable, message, HELP);
    let leaves = Goal::leaves(setup.goals()).into_iter().filter(|(_, goal)| !goal.is_simple());
    let Some(objectives) = setup.objectives() else {
        let message = "falling pieces have no turns, colours or kinds to count";
        return leaves.map(|(path, _)| unwinnable(message.into()).at(path).at("goals")).collect();
    };
    if objectives.is_simple() {
        return Vec::new();
    }
    let in_play = kinds_in_play(setup, &objectives);
    let why_not = |goal: &Goal| match (goal, goal.kind().and_then(|id| objectives.kinds.get(id))) {
        (Goal::ClearColor(color, _), _) if !has_color(setup, *color) => {
            Some("this stage has no cube of this colour".to_owned())
        }
        (_, Some(kind)) if !in_play.contains(&kind.id) => {
            Some(format!("nothing brings a `{}` into this stage", kind.id))
        }
        (Goal::ClearKind(..), Some(kind))
            if kind.timer.is_none()
                && [Hit::Chain, Hit::Beside, Hit::Item]
                    .iter()
                    .all(|hit| kind.blow(*hit, 0) == Blow::Ignored) =>
        {
            Some(format!("nothing can hit a `{}`", kind.id))
        }
        _ => None,
    };
    let mut faults: Vec<_> = leaves
        .filter_map(|(path, goal)| Some(unwinnable(why_not(goal)?).at(path).at("goals")))
        .collect();
    // A puzzle that is won at once is reported by the solver.
    let start = Play::new(setup.clone(), 1).progress();
    if faults.is_empty()
        && start.reaches(setup.goals())
        && setup.turn().is_none_or(|it| it.turn_limit.is_none())
    {
        let help = "add a goal that takes some play";
        faults.push(
            Fault::new(Code::Unwinnable, "this stage is won before any move", help).at("goals"),
        );
    }
    for index in
        (0..objectives.lose_when.len()).filter(|it| start.loses(&objectives.lose_when[*it..=*it]))
    {
        let message = "this holds from the start, so the stage is lost at once";
        faults.push(
            Fault::new(Code::BoardLost, message, "change it, or take it out")
                .at(format!("lose_when/{index}")),
        );
    }
    faults
}

/// The kinds that can come onto the board: by the stage's doing, and then by each other's.
fn kinds_in_play(setup: &Setup, objectives: &Objectives) -> BTreeSet<CubeId> {
    let mut open = setup.dealt_kinds(objectives.kinds);
    // The standard attack drops greys, of which a few arrive as crosses and suns.
    open.extend(
        ["grey", "cross", "sun"].map(CubeId::from).into_iter().filter(|_| setup.turn().is_some()),
    );
    let mut found = BTreeSet::new();
    while let Some(id) = open.pop() {
        let Some(kind) = objectives.kinds.get(id).filter(|_| found.insert(id)) else { continue };
        let effects =
            kind.actions().flat_map(|action| action.effects()).filter_map(Effect::made_kind);
        open.extend(
            kind.actions().filter_map(|it| it.made_kind()).chain(effects).chain(kind.successor()),
        );
    }
    found
}

fn has_color(setup: &Setup, color: Color) -> bool {
    match setup {
        Setup::Turn(turn) => {
            let drawn =
                turn.terms.board.iter().flat_map(|it| turn.cubes_of(it).unwrap_or_default());
            let mut effects = turn.terms.events.iter().flat_map(|event| &event.then);
            let mut actions = turn.cubes.iter().flat_map(|kind| kind.actions());
            turn.terms.colors.contains(&color)
                || { drawn }.any(|(_, cube)| cube.color == Some(color))
                || effects.any(|effect| *effect == Effect::AddColor(color))
                || actions
                    .any(|it| matches!(it, CubeAction::Recolor(change) if change.to == Some(color)))
        }
        Setup::Swap(swap) => (color as u8) < swap.rules.kinds,
        Setup::Fall(_) => false,
    }
}
