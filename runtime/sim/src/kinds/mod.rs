//! Kinds of cube: what cubes that are turned and pieces that are swapped share of them.
//!
//! A cube of a kind has a component for each of that kind's behaviours. The components hold only what has
//! happened to the cube, and the systems read the figures from the setup's table. Each family has its own systems,
//! in its `behaviours` folder. `docs/cubes.md` gives the order in which behaviours meet.

mod actions;
mod components;
mod counts;

use rorocube_schemas::model::{Cell, CubeId, Jewel, LinkedKind, Objectives, Token};

pub(crate) use self::components::{
    Armor, Exits, Fixed, Floating, Kind, Matches, OnClear, Scenery, Timer, equip, plugin, refit,
};
pub use self::{
    actions::{Aftermath, color_near},
    components::{Beat, Wear},
    counts::{Counts, KindCount, Progress},
};
use crate::Random;

/// Something that happened to a cube of a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KindEvent {
    /// Where the cube was.
    pub cell: Cell,
    /// What it was.
    pub kind: CubeId,
    /// What happened.
    pub what: Fate,
}

/// What can happen to a cube of a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// It took a hit, and lasted.
    Hit,
    /// It was cleared, or its last hit changed it.
    Cleared,
    /// Its timer ran out.
    TimedOut,
    /// It left by the floor or by the top.
    Delivered,
}

/// A new cube of a kind, which points in a random direction if it points at all.
pub(crate) fn deal(kind: &LinkedKind, color: Jewel, random: &mut Random) -> Token {
    let facings = kind.upright.facings();
    let mark = if facings.clone().count() > 1 { random.pick(facings) } else { Some(kind.upright) };
    Token { mark, ..kind.token(color) }
}

/// A new cube of this colour, which the stage's `feed_cubes` may make one of a kind.
pub(crate) fn by_chance(objectives: &Objectives, color: Jewel, random: &mut Random) -> Token {
    // A stage with no chances draws no number, so that its colours are the same as without this rule.
    let mut roll = if objectives.feed_cubes.is_empty() { 0 } else { random.below(1000) };
    for (id, chance) in objectives.feed_cubes {
        match (roll.checked_sub(chance.0), objectives.kinds.get(*id)) {
            (Some(rest), _) => roll = rest,
            (None, Some(kind)) => return deal(kind, color, random),
            (None, None) => break,
        }
    }
    color.into()
}
