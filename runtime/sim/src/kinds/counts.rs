//! The counts of turns, colours and kinds, and how far they and the score go toward a goal.

use std::ops::Deref;

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{Cell, CubeId, Effect, Goal, Jewel, Objectives};

use crate::{Standing, Ticks};

/// What a board has done, beyond its [`Tally`](crate::Tally).
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Counts {
    /// The turns begun, or the swaps that made a line.
    pub turns: u32,
    /// The turns that effects have added to the stage's limit.
    pub extra_turns: u32,
    /// The cubes cleared of each colour.
    pub colors: [u32; 9],
    /// The marked cells in which no cube has been cleared yet.
    pub marked: Vec<Cell>,
    /// The marked cells in which one has.
    pub unmarked: u32,
    /// Whether a cube or an effect has lost the stage.
    pub is_lost: bool,
    /// In the order of their ids.
    kinds: Vec<(CubeId, KindCount)>,
    /// Each kind that counts as another, and that other. A change to these restarts the stage.
    aliases: Vec<(CubeId, CubeId)>,
}

/// What has become of the cubes of one kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct KindCount {
    /// Those that were cleared, or that their last hit changed.
    pub cleared: u32,
    /// Those that left by the floor or by the top.
    pub delivered: u32,
    /// The times that their timers have run out.
    pub timed_out: u32,
    /// Those on the board.
    pub present: u32,
}

impl Counts {
    pub(crate) fn new(objectives: &Objectives) -> Self {
        let aliases =
            objectives.kinds.iter().filter_map(|kind| Some((kind.id, kind.counts_as?))).collect();
        Self { marked: objectives.marked_cells(), aliases, ..Self::default() }
    }

    /// The counts of a kind, together with those of the kinds that count as it.
    pub fn of(&self, id: CubeId) -> KindCount {
        let counted = self.kinds.iter().filter(|(own, _)| self.counts_toward(*own, id));
        counted.fold(KindCount::default(), |sum, (_, own)| KindCount {
            cleared: sum.cleared + own.cleared,
            delivered: sum.delivered + own.delivered,
            timed_out: sum.timed_out + own.timed_out,
            present: sum.present + own.present,
        })
    }

    pub(crate) fn counts_toward(&self, kind: CubeId, wanted: CubeId) -> bool {
        kind == wanted || self.aliases.contains(&(kind, wanted))
    }

    /// The counts of one kind alone, to change.
    pub fn of_mut(&mut self, id: CubeId) -> &mut KindCount {
        let index = self.kinds.binary_search_by_key(&id, |(own, _)| *own).unwrap_or_else(|index| {
            self.kinds.insert(index, (id, KindCount::default()));
            index
        });
        &mut self.kinds[index].1
    }

    /// Counts a cube that a burst has removed.
    pub fn note_cleared(&mut self, cell: Cell, color: Option<Jewel>, kind: Option<CubeId>) {
        if let Some(count) = color.and_then(|color| self.colors.get_mut(usize::from(color.0))) {
            *count = count.saturating_add(1);
        }
        kind.into_iter().for_each(|id| self.of_mut(id).cleared += 1);
        self.unmarked += self.marked.extract_if(.., |own| *own == cell).count() as u32;
    }

    /// Takes the kind of each cube that is on the board now.
    pub fn take_census(&mut self, present: impl Iterator<Item = CubeId>) {
        self.kinds.iter_mut().for_each(|(_, count)| count.present = 0);
        present.for_each(|id| self.of_mut(id).present += 1);
        self.kinds.retain(|(_, count)| *count != KindCount::default());
    }

    /// Carries out an effect, if it is one that changes the counts.
    pub(crate) fn take_effect(&mut self, effect: &Effect) {
        match effect {
            Effect::AddTurns(turns) => self.extra_turns = self.extra_turns.saturating_add(*turns),
            Effect::LoseStage => self.is_lost = true,
            _ => {}
        }
    }

    /// The turns or swaps that may still be made, if these goals limit them.
    pub fn turns_left(&self, goals: &[Goal]) -> Option<u32> {
        let allowed = Goal::turn_allowance(goals)?.saturating_add(self.extra_turns);
        Some(allowed.saturating_sub(self.turns))
    }

    /// The numbers that a replay's hash covers.
    pub(crate) fn fingerprint(&self) -> impl Iterator<Item = u64> {
        let kinds = self.kinds.iter().flat_map(|(_, it)| [it.cleared, it.delivered, it.timed_out]);
        // Sums, so that renaming a kind leaves a replay matching.
        let sums = [self.turns, self.extra_turns, self.unmarked, kinds.sum()];
        sums.into_iter().chain(self.colors).map(u64::from)
    }

    /// Progress toward a goal, as the amount reached and the amount needed.
    pub(crate) fn measure(&self, standing: &Standing, goal: &Goal) -> (u64, u64) {
        let tally = &standing.tally;
        let (reached, needed) = match *goal {
            Goal::Score(points) => return (tally.score, points.into()),
            Goal::Chain(cells) => (tally.largest_chain, cells),
            Goal::Combo(steps) => (tally.deepest_combo, steps),
            Goal::Bursts(count) => (tally.bursts, count),
            Goal::Level(wanted) => (standing.level, wanted),
            Goal::Survive(time) => (standing.played.0 / Ticks::PER_SECOND, time.0),
            Goal::EmptyBoard => (tally.cells, tally.cells.saturating_add(standing.filled)),
            Goal::ClearColor(color, count) => (self.colors[color as usize], count),
            Goal::ClearKind(id, count) => (self.of(id).cleared, count),
            Goal::ClearMarked => (self.unmarked, (self.unmarked + self.marked.len() as u32).max(1)),
            Goal::Deliver(id, count) => (self.of(id).delivered, count),
            Goal::SetOff(id, count) => (self.of(id).timed_out, count),
            Goal::RidOf(id) => {
                let KindCount { cleared, delivered, present, .. } = self.of(id);
                (cleared + delivered, cleared + delivered + present)
            }
            Goal::OnBoard(id, count) => (self.of(id).present, count),
            Goal::WithinTurns(turns) => {
                ((self.turns <= turns.saturating_add(self.extra_turns)).into(), 1)
            }
            Goal::All(ref parts) => {
                let met = parts.iter().filter(|part| self.holds(standing, part));
                (met.count() as u32, parts.len() as u32)
            }
            Goal::Any(ref parts) => {
                let share = |&(reached, needed): &(u64, u64)| {
                    (reached >= needed, reached.saturating_mul(1000) / needed.max(1))
                };
                let measures = parts.iter().map(|part| self.measure(standing, part));
                return measures.max_by_key(share).unwrap_or((0, 1));
            }
        };
        (reached.into(), needed.into())
    }

    pub(crate) fn holds(&self, standing: &Standing, goal: &Goal) -> bool {
        let (reached, needed) = self.measure(standing, goal);
        reached >= needed
    }

    pub(crate) fn reaches(&self, standing: &Standing, goals: &[Goal]) -> bool {
        !goals.is_empty() && goals.iter().all(|goal| self.holds(standing, goal))
    }

    pub(crate) fn loses(&self, standing: &Standing, lose_when: &[Goal]) -> bool {
        self.is_lost || lose_when.iter().any(|goal| self.holds(standing, goal))
    }
}

/// All that a goal can ask about. It reads as its [`Standing`] too.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The score, the level and the clock.
    pub standing: Standing,
    /// The turns, colours and kinds.
    pub counts: Counts,
}

impl Deref for Progress {
    type Target = Standing;

    fn deref(&self) -> &Standing {
        &self.standing
    }
}

impl From<Standing> for Progress {
    fn from(standing: Standing) -> Self {
        Self { standing, counts: Counts::default() }
    }
}

impl Progress {
    /// Of a board whose cubes are these entities.
    pub(crate) fn of(
        world: &World,
        standing: Standing,
        cubes: impl Iterator<Item = Entity>,
    ) -> Self {
        let mut counts = world.resource::<Counts>().clone();
        counts.take_census(cubes.filter_map(|cube| Some(world.get::<super::Kind>(cube)?.0)));
        Self { standing, counts }
    }

    /// Progress toward a goal, as the amount reached and the amount needed.
    pub fn progress(&self, goal: &Goal) -> (u64, u64) {
        self.counts.measure(&self.standing, goal)
    }

    /// Whether there are goals, and all of them are reached.
    pub fn reaches(&self, goals: &[Goal]) -> bool {
        self.counts.reaches(&self.standing, goals)
    }

    /// Whether the stage has been lost by a cube, by an effect, or by one of these conditions.
    pub fn loses(&self, lose_when: &[Goal]) -> bool {
        self.counts.loses(&self.standing, lose_when)
    }
}
