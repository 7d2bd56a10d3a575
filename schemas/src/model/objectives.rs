//! The terms that cubes that are turned and pieces that are swapped have in common.

use std::collections::BTreeMap;

use super::{
    BoardSize, Cell, CubeId, CubeKinds, Drawing, Effect, Event, Goal, PerMille, Seconds, Trigger,
};
use crate::{Code, Fault};

/// What a stage asks for, and the kinds of cube that it has, in either family that has kinds.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Objectives<'a> {
    /// The stage is won when all of these hold.
    pub goals: &'a [Goal],
    /// It is lost when any of these holds.
    pub lose_when: &'a [Goal],
    /// Its events.
    pub events: &'a [Event],
    /// The chance that a new cube is of each kind.
    pub feed_cubes: &'a BTreeMap<CubeId, PerMille>,
    /// The kinds that it can meet.
    pub kinds: &'a CubeKinds,
    /// Its board.
    pub size: BoardSize,
    /// The length of its clock.
    pub clock_s: Option<Seconds>,
    pub(super) marked: Option<&'a Drawing>,
}

impl<'a> Objectives<'a> {
    /// Every effect that its events and its kinds can run.
    pub fn effects(self) -> impl Iterator<Item = &'a Effect> {
        let of_cubes =
            self.kinds.iter().flat_map(|kind| kind.actions()).flat_map(|it| it.effects());
        self.events.iter().flat_map(|event| &event.then).chain(of_cubes)
    }

    /// Whether it has only standard kinds, and nothing that reads the counts of turns, colours or kinds. Such a
    /// stage runs without the systems for those.
    pub fn is_simple(&self) -> bool {
        self.kinds.is_standard()
            && self.marked.is_none()
            && self.lose_when.is_empty()
            && self.goals.iter().all(Goal::is_simple)
            && self.events.iter().all(Event::is_simple)
    }

    /// The cells that `ClearMarked` asks for.
    pub fn marked_cells(&self) -> Vec<Cell> {
        self.marked.iter().flat_map(|drawing| drawing.words()).map(|(cell, _)| cell).collect()
    }

    pub(super) fn dealt_kinds(&self) -> impl Iterator<Item = CubeId> {
        let effects = self.events.iter().flat_map(|event| &event.then);
        let fed = self.feed_cubes.iter().filter(|(_, chance)| chance.0 > 0).map(|(kind, _)| *kind);
        effects.filter_map(Effect::made_kind).chain(fed)
    }

    pub(crate) fn named_kinds(&self) -> impl Iterator<Item = CubeId> {
        let goals = Goal::leaves(self.goals).into_iter().chain(Goal::leaves(self.lose_when));
        goals.filter_map(|(_, it)| it.kind()).chain(self.events.iter().flat_map(Event::named_kinds))
    }

    pub(super) fn continues_as(&self, next: &Objectives) -> bool {
        self.is_simple() == next.is_simple()
            && self.marked_cells() == next.marked_cells()
            && self.kinds.continues_as(next.kinds)
    }

    pub(super) fn faults(&self) -> Vec<Fault> {
        let is_marked = |word: &str| (word == "#").then_some(());
        let misdrawn = self.marked.and_then(|drawing| {
            drawing.read(self.size, is_marked, "a marked cell is `#`, and any other is `.`").err()
        });
        let mut faults: Vec<_> =
            misdrawn.into_iter().flatten().map(|fault| fault.at("marked")).collect();
        if self.feed_cubes.values().map(|chance| chance.0).sum::<u32>() > 1000 {
            let message = "these chances come to more than 1000 in 1000".into();
            faults.push(contradiction(message, "lower them").at("feed_cubes"));
        }
        for (field, goals) in [("goals", self.goals), ("lose_when", self.lose_when)] {
            for (path, goal) in Goal::leaves(goals) {
                faults.extend(self.goal_fault(goal).map(|fault| fault.at(path).at(field)));
            }
        }
        for (index, event) in self.events.iter().enumerate() {
            let awaited = match &event.when {
                Trigger::Holds(goal) => vec![goal.clone()],
                Trigger::Delivered(kind) => vec![Goal::Deliver(*kind, 1)],
                _ => Vec::new(),
            };
            let unmet =
                Goal::leaves(&awaited).into_iter().find_map(|(_, goal)| self.goal_fault(goal));
            faults.extend(unmet.map(|fault| fault.at(format!("events/{index}/when"))));
            if let Trigger::Chain(sizes) | Trigger::Combo(sizes) = &event.when
                && !sizes.contains(sizes.min)
            {
                let fault = contradiction(
                    "`max` is less than `min`, so this never happens".into(),
                    "raise it",
                );
                faults.push(fault.at(format!("events/{index}/when")));
            }
            if self.clock_s.is_none()
                && event.then.iter().any(|effect| matches!(effect, Effect::AddSeconds(_)))
            {
                let fault = contradiction(
                    "this adds time, and the stage has no clock".into(),
                    "give the stage a `clock_s`",
                );
                faults.push(fault.at(format!("events/{index}/then")));
            }
        }
        faults
    }

    /// Why a goal makes no sense on this stage, if it does not.
    pub fn goal_fault(&self, goal: &Goal) -> Option<Fault> {
        match goal {
            Goal::ClearMarked if self.marked_cells().is_empty() => {
                Some(contradiction("this stage has no marked cell".into(), "draw some in `marked`"))
            }
            Goal::Deliver(id, _)
                if self.kinds.get(*id).is_some()
                    && !self.kinds.iter().any(|it| it.counts_toward(*id) && it.can_leave()) =>
            {
                Some(contradiction(
                    format!("`{id}` never leaves the board"),
                    "write `exits: true` or `escapes: true` in its file",
                ))
            }
            _ => None,
        }
    }
}

fn contradiction(message: String, help: &str) -> Fault {
    Fault::new(Code::Contradiction, message, help)
}
