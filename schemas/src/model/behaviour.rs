//! The behaviours of a kind of cube that have figures of their own: armour, timers and actions.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Color, CubeId, CubeRules, Effect, Jewel, Matching, Reach};
use crate::{Code, Fault};

/// What can hit a cube, and how many hits it takes. A burst hits it once at most.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Armor {
    /// The hits that it takes, counting the last.
    #[serde(default = "super::one")]
    #[schemars(range(min = 1, max = 99))]
    pub hits: u32,
    /// What hits it. Anything else passes over it.
    #[schemars(length(max = 3))]
    pub hit_by: Vec<Hit>,
    /// Only a chain of this colour hits it from beside or by an item.
    pub only_color: Option<Color>,
    /// What the last hit does.
    #[serde(default)]
    pub then: Remains,
}

/// A way of hitting a cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Hit {
    /// It is in a chain or a line.
    Chain,
    /// A cube that shares a side with it is being cleared, and is one that can match.
    Beside,
    /// Another cube's `Take` reaches it.
    Item,
}

/// What a cube's last hit does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Remains {
    /// It is cleared with the chain.
    #[default]
    Clears,
    /// It stays, as a plain cube.
    BecomesPlain,
    /// It stays, as this kind.
    Becomes(CubeId),
}

/// What one hit does to a cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blow {
    /// Nothing.
    Ignored,
    /// It has one hit fewer to take.
    Dents,
    /// It stays, as this kind or else as a plain cube.
    Changes(Option<CubeId>),
    /// It is cleared.
    Clears,
}

/// What a cube does if it is left on the board. The count then starts again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Timer {
    /// How long it waits, from when it comes onto the board.
    pub after: Delay,
    /// What it does once the board is still, in order.
    #[schemars(length(min = 1, max = 16))]
    pub then: Vec<CubeAction>,
}

/// How long a timer waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Delay {
    /// Turns of the frame, or swaps that make a line.
    Turns(#[schemars(range(min = 1, max = 999))] u32),
    /// Turns or swaps that move this very cube.
    Moves(#[schemars(range(min = 1, max = 999))] u32),
    /// Seconds, other than while cubes are being cleared.
    Seconds(#[schemars(range(min = 1, max = 999))] u32),
    /// Bursts, other than those that a timer sets off.
    Bursts(#[schemars(range(min = 1, max = 999))] u32),
}

/// Something that a cube does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum CubeAction {
    /// Makes a plain neighbour its own kind: the first that there is above, right, below or left.
    Spread,
    /// Hits these cubes, as an item. Those that it clears join its chain. In a timer, each that one such hit would clear starts a chain of its own.
    Take(Reach),
    /// Changes the colour of cubes that have one.
    Recolor(Recoloring),
    /// Changes the kind of cubes. It spares those that no item can hit, unless it names their kind.
    Convert(Conversion),
    /// Becomes this kind. Only for a timer.
    Become(CubeId),
    /// Becomes a plain cube. Only for a timer.
    BecomePlain,
    /// Starts a chain of its own, and so does its `on_clear`. Only for a timer.
    Clear,
    /// Changes places with a neighbour that is not fixed, or steps into an empty cell. Only for a timer.
    Move(Heading),
    /// Takes the colour that follows its own in this list, or else the first. Only for a timer.
    Cycle(#[schemars(length(min = 1, max = 16))] Vec<Color>),
    /// The stage is lost.
    Lose,
    /// Runs these effects, as a stage's event would.
    Run(#[schemars(length(min = 1, max = 16))] Vec<Effect>),
}

/// The way that a cube moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Heading {
    /// One cell up.
    Upward,
    /// One cell down.
    Downward,
    /// One cell left.
    Leftward,
    /// One cell right.
    Rightward,
    /// The way that it points, which is up unless its `mark` has four signs.
    Forward,
    /// Toward the nearest other cube of this colour, until it is beside it.
    Toward(Color),
}

/// A change of colour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Recoloring {
    /// Which cubes.
    pub cells: Reach,
    /// Their new colour; without it, this cube's own.
    pub to: Option<Color>,
}

/// A change of kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Conversion {
    /// Which cubes.
    pub cells: Reach,
    /// Their new kind; without it, they become plain.
    pub to: Option<CubeId>,
}

impl CubeRules {
    /// What a hit does to a cube of this kind that has `taken` so many already.
    pub fn blow(&self, hit: Hit, taken: u32) -> Blow {
        match &self.armor {
            _ if self.scenery.is_some() => Blow::Ignored,
            None if hit == Hit::Beside => Blow::Ignored,
            None => Blow::Clears,
            Some(armor) if !armor.hit_by.contains(&hit) => Blow::Ignored,
            Some(armor) if taken + 1 < armor.hits => Blow::Dents,
            Some(armor) => match armor.then {
                Remains::Clears => Blow::Clears,
                Remains::BecomesPlain => Blow::Changes(None),
                Remains::Becomes(kind) => Blow::Changes(Some(kind)),
            },
        }
    }

    /// Whether it is proof against a hit from a chain of this colour, for being the wrong one.
    pub fn resists(&self, hit: Hit, color: Jewel) -> bool {
        let only = self.armor.as_ref().and_then(|armor| armor.only_color);
        hit != Hit::Chain && only.is_some_and(|only| Jewel::from(only) != color)
    }

    /// The hit that a cube of this kind gets from a chain that it touches.
    pub fn hit_by_touch(&self) -> Hit {
        if self.matching() == Matching::ByTouch { Hit::Chain } else { Hit::Beside }
    }

    /// What it takes as it enters a chain, in order.
    pub fn takes(&self) -> impl Iterator<Item = &Reach> {
        self.on_clear.iter().filter_map(|action| match action {
            CubeAction::Take(reach) => Some(reach),
            _ => None,
        })
    }
}

impl Timer {
    /// Whether it counts again once it has run out. One that loses the stage stays at 0, to show which it was.
    pub fn repeats(&self) -> bool {
        !self.then.contains(&CubeAction::Lose)
    }
}

impl CubeAction {
    /// The stage effects that it runs.
    pub fn effects(&self) -> &[Effect] {
        if let Self::Run(effects) = self { effects } else { &[] }
    }

    /// The kind that it brings onto the board, other than by an effect or by spreading.
    pub fn made_kind(&self) -> Option<CubeId> {
        match self {
            Self::Convert(conversion) => conversion.to,
            Self::Become(kind) => Some(*kind),
            _ => None,
        }
    }

    /// The colours that it names for cubes to take.
    pub fn made_colors(&self) -> &[Color] {
        match self {
            Self::Recolor(change) => change.to.as_slice(),
            Self::Cycle(colors) => colors,
            _ => &[],
        }
    }

    /// The cells that it acts on.
    pub fn reach(&self) -> Option<&Reach> {
        match self {
            Self::Take(cells)
            | Self::Recolor(Recoloring { cells, .. })
            | Self::Convert(Conversion { cells, .. }) => Some(cells),
            _ => None,
        }
    }

    pub(super) fn named_kinds(&self) -> impl Iterator<Item = CubeId> {
        let sought = self.reach().and_then(Reach::kind);
        self.effects().iter().filter_map(Effect::made_kind).chain(self.made_kind()).chain(sought)
    }

    pub(super) fn fault(&self, is_timed: bool) -> Option<Fault> {
        let (message, help) = match self {
            Self::Become(_) | Self::BecomePlain | Self::Clear | Self::Move(_) | Self::Cycle(_)
                if !is_timed =>
            {
                (
                    "a cube that is cleared is gone, so it cannot do this",
                    "put it in `timer`; or, for a cube that changes when it is hit, use `armor`",
                )
            }
            Self::Take(cells) => return Some(cells.fault()?.at("Take")),
            Self::Recolor(it) => return Some(it.cells.fault()?.at("Recolor/cells")),
            Self::Convert(it) => return Some(it.cells.fault()?.at("Convert/cells")),
            _ => return None,
        };
        Some(Fault::new(Code::Contradiction, message, help))
    }
}
