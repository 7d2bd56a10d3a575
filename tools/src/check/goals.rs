//! A stage's goals of turns, colours and kinds can be met, and are not met from the start.

use std::collections::BTreeSet;

use rorocube_schemas::{
    Code, Fault, LinkedStage,
    model::{
        Blow, Color, CubeAction, CubeId, CubeKinds, Effect, Goal, Hit, LinkedKind, Objectives,
        Reach, Setup, Star,
    },
    ron::{self, ValuePath},
};
use rorocube_sim::Play;

/// `known` has every kind of cube that is sound.
pub(super) fn faults(stage: &LinkedStage, known: &CubeKinds) -> Vec<Fault> {
    let setup = stage.setup(0);
    let mut asked: Vec<(ValuePath, _)> = Goal::leaves(setup.goals())
        .into_iter()
        .map(|(path, goal)| (format!("goals/{path}").into(), goal))
        .collect();
    for (index, star) in stage.stage.stars.iter().enumerate() {
        let Star::Reach(goal) = star else { continue };
        let leaves = Goal::leaves(std::slice::from_ref(goal)).into_iter();
        asked.extend(leaves.map(|(_, goal)| (format!("stars/{index}").into(), goal)));
    }
    let counted = asked.into_iter().filter(|(_, goal)| !goal.is_simple());
    // A kind that is broken or missing is reported where it is, and says nothing about the goal.
    if counted.clone().filter_map(|(_, goal)| goal.kind()).any(|id| known.get(id).is_none()) {
        return Vec::new();
    }
    let faults: Vec<_> =
        counted.filter_map(|(path, goal)| Some(unmeetable(goal, setup)?.at(path))).collect();
    match setup.objectives().filter(|it| faults.is_empty() && !it.is_simple()) {
        Some(objectives) => [decided_at_once(setup, objectives), idle(stage, objectives)].concat(),
        None => faults,
    }
}

/// Goals that need no play, and marks that serve no goal.
fn idle(stage: &LinkedStage, objectives: Objectives) -> Vec<Fault> {
    let is_fed = stage.setup(0).turn().is_some_and(|setup| setup.terms.feed);
    let leaves_as_it_comes = |id: &CubeId| {
        let fed = objectives.feed_cubes.iter().filter(|(_, chance)| is_fed && chance.0 > 0);
        let mut fed = fed.filter_map(|(kind, _)| objectives.kinds.get(*kind));
        fed.any(|kind| kind.exits && kind.counts_toward(*id))
    };
    let mut faults = Vec::new();
    for (path, goal) in Goal::leaves(objectives.goals) {
        if let Goal::Deliver(id, _) = goal
            && leaves_as_it_comes(id)
        {
            let message =
                format!("the feed brings each `{id}` in on the floor, so it is delivered at once");
            let help = "bring it in from the top, with `DropCubes` in an event";
            faults.push(Fault::new(Code::IdleGoal, message, help).at(path).at("goals"));
        }
    }
    // A star, an event, a moment or another difficulty may be what asks for them.
    let text = stage.file.text.as_deref().unwrap_or_default();
    let is_asked = || ron::tokens(text).any(|token| &text[token.span] == "ClearMarked");
    if !objectives.marked_cells().is_empty() && !is_asked() {
        let (message, help) =
            ("no goal asks for these cells", "add the goal `ClearMarked`, or take the marks away");
        faults.push(Fault::new(Code::IdleGoal, message, help).at("marked"));
    }
    faults
}

fn unmeetable(goal: &Goal, setup: &Setup) -> Option<Fault> {
    let fault = |message: String| {
        Some(Fault::new(Code::Unwinnable, message, "change this goal, or take it out"))
    };
    let Some(objectives) = setup.objectives() else {
        return fault("falling pieces have no turns, colours or kinds to count".into());
    };
    let Some(id) = goal.kind() else {
        return match goal {
            Goal::ClearColor(color, _) if !has_color(setup, *color) => {
                fault("this stage has no cube of this colour".into())
            }
            _ => objectives.goal_fault(goal),
        };
    };
    let counted: Vec<_> =
        kinds_in_play(setup, objectives).into_iter().filter(|it| it.counts_toward(id)).collect();
    let can_go = |kind: &&LinkedKind| {
        let sought =
            objectives.kinds.iter().flat_map(|it| it.actions()).filter_map(CubeAction::reach);
        // Scenery leaves over the top as a feed raises it.
        let rises =
            kind.scenery.is_some() && setup.turn().is_some_and(|it| it.turn_limit.is_none());
        can_be_cleared(kind) || kind.can_leave() || rises || { sought }
            .any(|it| *it == Reach::Kind(kind.id))
    };
    match goal {
        _ if counted.is_empty() => fault(format!("nothing brings a `{id}` into this stage")),
        Goal::ClearKind(..) if !counted.iter().any(|it| can_be_cleared(it)) => {
            fault(format!("nothing can hit a `{id}`"))
        }
        Goal::RidOf(_) if !counted.iter().any(can_go) => fault(format!("nothing can hit a `{id}`")),
        Goal::SetOff(..) if counted.iter().all(|it| it.timer.is_none()) => {
            fault(format!("`{id}` has no timer"))
        }
        _ => objectives.goal_fault(goal),
    }
}

fn can_be_cleared(kind: &LinkedKind) -> bool {
    kind.timer.is_some()
        || [Hit::Chain, Hit::Beside, Hit::Item]
            .iter()
            .any(|hit| kind.blow(*hit, 0) != Blow::Ignored)
}

fn decided_at_once(setup: &Setup, objectives: Objectives) -> Vec<Fault> {
    let (start, mut faults) = (Play::new(setup.clone(), 1).progress(), Vec::new());
    // A puzzle that is won at once is reported by the solver.
    if start.reaches(objectives.goals) && setup.turn().is_none_or(|it| it.turn_limit.is_none()) {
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
fn kinds_in_play<'a>(setup: &Setup, objectives: Objectives<'a>) -> Vec<&'a LinkedKind> {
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
    found.into_iter().filter_map(|id| objectives.kinds.get(id)).collect()
}

fn has_color(setup: &Setup, color: Color) -> bool {
    match setup {
        Setup::Turn(turn) => {
            let mut drawn =
                turn.terms.board.iter().flat_map(|it| turn.cubes_of(it).unwrap_or_default());
            let mut actions = turn.cubes.iter().flat_map(|kind| kind.actions());
            turn.terms.colors.contains(&color)
                || drawn.any(|(_, cube)| cube.color == Some(color))
                || turn.objectives().effects().any(|effect| *effect == Effect::AddColor(color))
                || actions.any(|action| action.made_colors().contains(&color))
        }
        Setup::Swap(swap) => (color as u8) < swap.rules.kinds,
        Setup::Fall(_) => false,
    }
}
