//! A component for each behaviour.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{CubeId, CubeRules, Delay, LinkedKind, Matching, Seconds};

use crate::{Ticks, rewind::Rewindable};

pub(crate) fn plugin(world: &mut World) {
    world.declare_component::<Kind>();
    world.declare_component::<Matches>();
    world.declare_component::<Fixed>();
    world.declare_component::<Floating>();
    world.declare_component::<Armor>();
    world.declare_component::<OnClear>();
    world.declare_component::<Timer>();
    world.declare_component::<Exits>();
    world.declare_component::<Scenery>();
}

/// A cube's kind. A grey keeps it after taking a chain's colour. A plain cube has none.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Kind(pub CubeId);

/// On a cube that does not match by a colour of its own.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Matches(pub Matching);

/// On a cube that cannot be turned or swapped.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fixed;

/// On a cube that does not fall.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Floating;

/// On a cube that takes hits.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Armor {
    pub hits_taken: u32,
}

/// On a cube that acts when it is cleared.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(crate) struct OnClear;

/// On a cube that acts if it is left.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Timer {
    /// Ticks, turns or bursts, whichever its kind counts.
    pub elapsed: u32,
}

/// On a cube that leaves by the floor or by the top.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Exits;

/// On a wall or a hole.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scenery;

/// Gives a new cube the components of its kind.
pub(crate) fn equip(cube: &mut EntityCommands, kind: Option<&LinkedKind>, wear: Wear) {
    let Some(kind) = kind else { return };
    cube.insert(Kind(kind.id))
        .insert_if(Matches(kind.matching()), || kind.matching() != Matching::OwnColor)
        .insert_if(Fixed, || kind.is_fixed())
        .insert_if(Floating, || kind.is_floating())
        .insert_if(Armor { hits_taken: wear.hits }, || kind.armor.is_some())
        .insert_if(OnClear, || !kind.on_clear.is_empty())
        .insert_if(Timer { elapsed: wear.elapsed }, || kind.timer.is_some())
        .insert_if(Exits, || kind.can_leave())
        .insert_if(Scenery, || kind.scenery.is_some());
}

/// Gives a cube the components of another kind, in place of those that it has.
pub(crate) fn refit(cube: &mut EntityCommands, kind: Option<&LinkedKind>, wear: Wear) {
    cube.remove::<(Kind, Matches, Fixed, Floating, Armor, OnClear, Timer, Exits, Scenery)>();
    equip(cube, kind, wear);
}

/// What has happened to a cube since it became its kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Wear {
    /// The hits that it has taken.
    pub hits: u32,
    /// The ticks, turns or bursts that its timer has counted.
    pub elapsed: u32,
}

/// Something that a timer may count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beat {
    /// A tick in which nothing was being cleared.
    Tick,
    /// A turn, or a swap that made a line.
    Turn,
    /// One of those that moved this cube.
    Move,
    /// A burst that no timer set off.
    Burst,
}

impl Beat {
    /// What a kind's timer counts, and how many of those it waits for.
    pub fn awaited_by(kind: &CubeRules) -> Option<(Self, u32)> {
        Some(match kind.timer.as_ref()?.after {
            Delay::Seconds(time) => (Self::Tick, Ticks::from(Seconds(time)).0),
            Delay::Turns(count) => (Self::Turn, count),
            Delay::Moves(count) => (Self::Move, count),
            Delay::Bursts(count) => (Self::Burst, count),
        })
    }
}

impl Timer {
    /// Counts a beat, if the timer of this kind counts such beats.
    pub fn count(&mut self, beat: Beat, kind: Option<&LinkedKind>) {
        let mut wear = Wear::of(None, Some(self));
        kind.into_iter().for_each(|kind| wear.count(beat, kind));
        self.elapsed = wear.elapsed;
    }
}

impl Wear {
    pub(crate) fn of(armor: Option<&Armor>, timer: Option<&Timer>) -> Self {
        Self {
            hits: armor.map_or(0, |armor| armor.hits_taken),
            elapsed: timer.map_or(0, |timer| timer.elapsed),
        }
    }

    /// Counts a beat, if the timer of this kind counts such beats.
    pub fn count(&mut self, beat: Beat, kind: &CubeRules) {
        let is_counted = Beat::awaited_by(kind).is_some_and(|(own, _)| own == beat);
        self.elapsed = self.elapsed.saturating_add(is_counted.into());
    }

    /// The seconds, turns or bursts until the timer of this kind runs out, if it has one. At 0 it is due.
    pub fn countdown(self, kind: &CubeRules) -> Option<u32> {
        let (beat, length) = Beat::awaited_by(kind)?;
        let left = length.saturating_sub(self.elapsed);
        Some(if beat == Beat::Tick { left.div_ceil(Ticks::PER_SECOND) } else { left })
    }
}
