//! A kind of cube, as a designer writes it in `cubes/`.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Armor, CubeAction, CubeId, CueId, Hit, Mark, Remains, SpriteId, Text, Timer};
use crate::{Code, Fault};

/// A kind of cube. Its behaviours combine freely, and work among cubes that are turned and pieces that are swapped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CubeKind {
    /// Shown in goals, such as "Ice" in "Ice: clear 5".
    pub name: Text,
    /// What the rules need to know.
    #[serde(flatten)]
    pub rules: Arc<CubeRules>,
    /// Its pictures. Without them it shows its mark; or, if it is an arrow, a cross, a sun or a grey, the theme's.
    pub look: Option<KindLook>,
    /// Its sounds. One that is left out is silent.
    #[serde(default)]
    pub sounds: KindSounds,
}

/// The part of a kind of cube that the rules read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CubeRules {
    /// Its sign on a drawn board: after a colour, as in `Rb`, or alone if it has no colour. Give a kind that points four signs, for up, right, down and left; or two, for upright and level.
    pub mark: String,
    /// What it adds to the score when it is cleared, broken or delivered.
    #[serde(default)]
    #[schemars(range(max = 1_000_000))]
    pub points: u32,
    /// What it makes a chain or a line with.
    #[serde(default)]
    pub matches: Matching,
    /// It has a colour, to show and to pass on, even though it does not match by it.
    #[serde(default)]
    pub keeps_color: bool,
    /// It cannot be turned or swapped.
    #[serde(default)]
    pub fixed: bool,
    /// It does not fall, and holds up what rests on it.
    #[serde(default)]
    pub floats: bool,
    /// What can hit it, and how many hits it takes. Without this, its own chain or an item clears it.
    pub armor: Option<Armor>,
    /// What it does when it is cleared, in order.
    #[serde(default)]
    #[schemars(length(max = 16))]
    pub on_clear: Vec<CubeAction>,
    /// What it does if it is left on the board.
    pub timer: Option<Timer>,
    /// It leaves the board on reaching the floor, which counts as delivering it.
    #[serde(default)]
    pub exits: bool,
    /// It leaves the board when no cube is above it, which counts as delivering it.
    #[serde(default)]
    pub escapes: bool,
    /// Goals and events about that kind count this one too.
    pub counts_as: Option<CubeId>,
    /// Makes it part of the board, which nothing moves, matches or clears.
    pub scenery: Option<Scenery>,
}

/// What a cube makes a chain or a line with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Matching {
    /// Cubes of its own colour.
    #[default]
    OwnColor,
    /// Any one colour. It has none of its own.
    AnyColor,
    /// Nothing, but it joins any chain that touches it, and so passes that on. It has no colour.
    ByTouch,
    /// Nothing. It has no colour.
    Never,
}

/// A cell that is not played in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub enum Scenery {
    /// It holds up what rests on it, and stops a `Ray`, a `BothWays`, a `Row` and a `Column`.
    Wall,
    /// Those cross it. Swapped pieces fall through it, and turned cubes rest on it.
    Hole,
}

/// The pictures of a kind of cube.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct KindLook {
    /// At rest, pointing up. A kind with a colour is drawn over the theme's blank cube of that colour.
    pub picture: SpriteId,
    /// In a chain; without it, the same picture trembles.
    pub shaking: Option<SpriteId>,
    /// After one hit, after two, and so on. The last serves for any more.
    #[serde(default)]
    #[schemars(length(max = 98))]
    pub worn: Vec<SpriteId>,
    /// It is drawn over a whole plain cube, as ice is, rather than over a blank one.
    #[serde(default)]
    pub covers: bool,
}

/// The sounds of a kind of cube.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct KindSounds {
    /// It takes a hit, and lasts.
    pub hit: Option<CueId>,
    /// It is cleared, or takes its last hit.
    pub cleared: Option<CueId>,
    /// Its timer runs out.
    pub timer: Option<CueId>,
    /// It leaves the board.
    pub delivered: Option<CueId>,
}

impl CubeRules {
    /// What it matches, which for scenery is nothing.
    pub fn matching(&self) -> Matching {
        if self.scenery.is_some() { Matching::Never } else { self.matches }
    }

    /// Whether each cube of this kind has a colour.
    pub fn has_color(&self) -> bool {
        self.matching() == Matching::OwnColor || self.keeps_color
    }

    /// Whether it cannot be turned or swapped.
    pub fn is_fixed(&self) -> bool {
        self.fixed || self.scenery.is_some()
    }

    /// Whether it does not fall.
    pub fn is_floating(&self) -> bool {
        self.floats || self.scenery.is_some()
    }

    /// Whether it can be delivered, by the floor or by the top.
    pub fn can_leave(&self) -> bool {
        self.exits || self.escapes
    }

    /// What it does when it is cleared, and when its timer runs out.
    pub fn actions(&self) -> impl Iterator<Item = &CubeAction> {
        self.on_clear.iter().chain(self.timer.iter().flat_map(|timer| &timer.then))
    }

    /// The kind that its last hit makes of it.
    pub fn successor(&self) -> Option<CubeId> {
        match self.armor.as_ref()?.then {
            Remains::Becomes(kind) => Some(kind),
            Remains::Clears | Remains::BecomesPlain => None,
        }
    }

    /// The kinds that it names.
    pub fn named_kinds(&self) -> impl Iterator<Item = CubeId> {
        self.actions()
            .flat_map(CubeAction::named_kinds)
            .chain(self.successor())
            .chain(self.counts_as)
    }

    /// Whether cubes that were made under `self` have the components that `next` needs.
    pub(super) fn is_built_as(&self, next: &Self) -> bool {
        let build = |rules: &Self| {
            let has = [rules.armor.is_some(), rules.timer.is_some(), !rules.on_clear.is_empty()];
            let is = [rules.keeps_color, rules.fixed, rules.floats, rules.can_leave()];
            (rules.matches, rules.scenery, rules.counts_as, has, is)
        };
        self.mark == next.mark && build(self) == build(next)
    }

    pub(crate) fn faults(&self) -> Vec<Fault> {
        let contradiction =
            |message: &str, help, path| Fault::new(Code::Contradiction, message, help).at(path);
        let mut faults = Vec::from_iter(Mark::read(&self.mark).err().map(|it| it.at("mark")));
        let is_matched = self.matching() != Matching::Never;
        if is_matched && self.armor.as_ref().is_some_and(|it| !it.hit_by.contains(&Hit::Chain)) {
            faults.push(contradiction(
                "this cube matches, and its own chain does not hit it, so that chain would never end",
                "add `Chain`, or write `matches: Never`",
                "armor/hit_by",
            ));
        }
        if self.keeps_color && self.matching() == Matching::ByTouch {
            let message = "a cube that matches by touch takes the chain's colour, and keeps none";
            faults.push(contradiction(message, "take it out", "keeps_color"));
        }
        let behaviours = [
            ("matches", !matches!(self.matches, Matching::OwnColor | Matching::Never)),
            ("keeps_color", self.keeps_color),
            ("armor", self.armor.is_some()),
            ("on_clear", !self.on_clear.is_empty()),
            ("exits", self.exits),
            ("escapes", self.escapes),
        ];
        for (field, _) in behaviours.iter().filter(|it| it.1 && self.scenery.is_some()) {
            let message = format!("`{field}` does nothing in scenery");
            faults.push(contradiction(&message, "take it out", field));
        }
        for (index, action) in self.on_clear.iter().enumerate() {
            faults.extend(action.fault(false).map(|it| it.at(format!("on_clear/{index}"))));
        }
        for (index, action) in self.timer.iter().flat_map(|timer| &timer.then).enumerate() {
            faults.extend(action.fault(true).map(|it| it.at(format!("timer/then/{index}"))));
        }
        faults
    }
}
