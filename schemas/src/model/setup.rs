//! Everything that the rules read, with inheritance resolved.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    AttackTable, Cell, Color, Drawing, Effect, FallSetup, Goal, Handicap, Rules, Seconds,
    SwapSetup, Terms, Trigger,
};
use crate::{Code, Fault};

/// A stage as the rules see it. With a seed and inputs, it fixes a whole game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Setup {
    /// Cubes that are turned in a frame.
    Turn(Arc<TurnSetup>),
    /// Falling pieces.
    Fall(Arc<FallSetup>),
    /// Swaps.
    Swap(Arc<SwapSetup>),
}

/// Which family of rules a stage is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FamilyKind {
    /// Cubes that are turned in a frame.
    Turn,
    /// Falling pieces.
    Fall,
    /// Swaps.
    Swap,
}

impl FamilyKind {
    /// Whether its stages show characters, so that a player has one to choose.
    pub fn shows_characters(self) -> bool {
        match self {
            Self::Turn => true,
            Self::Fall | Self::Swap => false,
        }
    }

    /// Whether the game's paces change its rules, so that each pace has records of its own.
    pub fn has_paces(self) -> bool {
        match self {
            Self::Turn => true,
            Self::Fall | Self::Swap => false,
        }
    }
}

impl From<TurnSetup> for Setup {
    fn from(setup: TurnSetup) -> Self {
        Self::Turn(setup.into())
    }
}

impl Setup {
    /// Its family.
    pub fn family(&self) -> FamilyKind {
        match self {
            Self::Turn(_) => FamilyKind::Turn,
            Self::Fall(_) => FamilyKind::Fall,
            Self::Swap(_) => FamilyKind::Swap,
        }
    }

    /// The setup itself, if it is of the turn family.
    pub fn turn(&self) -> Option<&Arc<TurnSetup>> {
        if let Self::Turn(setup) = self { Some(setup) } else { None }
    }

    /// Whether there are two boards.
    pub fn is_duel(&self) -> bool {
        self.turn().is_some_and(|setup| setup.duel)
    }

    /// The stage is won when all of these hold.
    pub fn goals(&self) -> &[Goal] {
        self.aims().0
    }

    /// The stage is lost when this runs out.
    pub fn clock(&self) -> Option<Seconds> {
        self.aims().1
    }

    /// Bots give a run up after this long.
    pub fn cap(&self) -> Option<Seconds> {
        self.aims().2
    }

    fn aims(&self) -> (&[Goal], Option<Seconds>, Option<Seconds>) {
        let terms = match self {
            Self::Turn(setup) => {
                return (&setup.terms.goals, setup.terms.clock_s, setup.terms.cap_s);
            }
            Self::Fall(setup) => &setup.terms,
            Self::Swap(setup) => &setup.terms,
        };
        (&terms.goals, terms.clock_s, terms.cap_s)
    }

    /// Whether a game begun under `self` can go on under `next`, or must start again.
    pub fn continues_as(&self, next: &Self) -> bool {
        match (self, next) {
            (Self::Turn(own), Self::Turn(next)) => own.continues_as(next),
            (Self::Fall(own), Self::Fall(next)) => own.continues_as(next),
            (Self::Swap(own), Self::Swap(next)) => own.continues_as(next),
            _ => false,
        }
    }

    /// What is wrong with the terms under these rules. Paths start at the terms.
    pub(crate) fn faults(&self) -> Vec<Fault> {
        match self {
            Self::Turn(setup) => setup.faults(),
            Self::Fall(setup) => setup.faults(),
            Self::Swap(setup) => setup.faults(),
        }
    }

    /// What is wrong with any part of a setup that was read whole, rather than linked.
    pub(crate) fn all_faults(&self) -> Vec<Fault> {
        let (family, rules, attacks) = match self {
            Self::Turn(setup) => ("Turn", setup.rules.faults(), setup.attacks.faults()),
            Self::Fall(setup) => ("Fall", setup.rules.faults(), Vec::new()),
            Self::Swap(_) => ("Swap", Vec::new(), Vec::new()),
        };
        let parts = [("rules", rules), ("attacks", attacks), ("terms", self.faults())];
        let placed = |(part, faults): (&'static str, Vec<Fault>)| {
            faults.into_iter().map(move |fault| fault.at(part).at(family))
        };
        parts.into_iter().flat_map(placed).collect()
    }

    /// What is wrong with a drawing of its board.
    pub(crate) fn misdrawn(&self, drawing: &Drawing) -> Vec<Fault> {
        match self {
            Self::Turn(setup) => drawing.cubes(&setup.rules.board).err(),
            Self::Fall(setup) => setup.rules.blocks(drawing).err(),
            Self::Swap(setup) => setup.rules.jewels(drawing).err(),
        }
        .unwrap_or_default()
    }
}

/// A stage of cubes that are turned, as the rules see it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TurnSetup {
    /// The ruleset, with the stage's overrides applied.
    pub rules: Arc<Rules>,
    /// The attack table that it names.
    pub attacks: Arc<AttackTable>,
    /// The stage's own part.
    pub terms: Arc<Terms>,
    /// Whether there are two boards.
    pub duel: bool,
    /// Makes it a puzzle, with this many turns.
    #[schemars(range(min = 1, max = 30))]
    pub turn_limit: Option<u32>,
    /// What makes each side of a duel harder.
    #[serde(default)]
    pub handicaps: (Handicap, Handicap),
}

impl TurnSetup {
    /// Its terms, to change. Until then they are shared with the stage.
    pub fn terms_mut(&mut self) -> &mut Terms {
        Arc::make_mut(&mut self.terms)
    }

    /// As one side plays it, with that side's handicap worked in.
    pub fn for_side(self: &Arc<Self>, side: usize) -> Arc<Self> {
        let handicap = if side == 0 { self.handicaps.0 } else { self.handicaps.1 };
        let mut own = self.clone();
        if handicap != Handicap::default() {
            let Self { rules, terms, .. } = Arc::make_mut(&mut own);
            let board = &mut Arc::make_mut(rules).board;
            board.starting_rows =
                (board.starting_rows + handicap.starting_rows).min(board.height - 1);
            Arc::make_mut(terms).speed_steps += handicap.speed_steps;
        }
        own
    }

    fn continues_as(&self, next: &Self) -> bool {
        let opening = |setup: &Self| {
            let (board, terms) = (&setup.rules.board, &setup.terms);
            let dealt = terms.board.is_none().then_some(board.starting_rows);
            let drawn = terms.board.as_ref().map(|drawing| drawing.cubes(board));
            let colors = Color::ALL.map(|color| terms.colors.contains(&color));
            (
                board.width,
                board.height,
                dealt,
                drawn,
                terms.frame,
                colors,
                setup.duel,
                setup.turn_limit.is_some(),
            )
        };
        opening(self) == opening(next)
    }

    fn faults(&self) -> Vec<Fault> {
        let (rules, terms) = (&self.rules, &self.terms);
        let contradiction =
            |message: String, help: &str| Fault::new(Code::Contradiction, message, help);
        let drawn = terms.board.as_ref().and_then(|drawing| drawing.cubes(&rules.board).err());
        let mut faults: Vec<_> =
            drawn.into_iter().flatten().map(|fault| fault.at("board")).collect();

        for (index, color) in terms.colors.iter().enumerate() {
            if terms.colors[..index].contains(color) {
                let fault =
                    contradiction(format!("`{color:?}` is listed twice"), "list each colour once");
                faults.push(fault.at(format!("colors/{index}")));
            }
        }
        let last = Cell(
            rules.board.width.saturating_sub(rules.frame.side),
            rules.board.height.saturating_sub(rules.frame.side),
        );
        if let Some(Cell(x, y)) = terms.frame.filter(|frame| frame.0 > last.0 || frame.1 > last.1) {
            let help = format!("its bottom-left cell can be at most ({}, {})", last.0, last.1);
            faults.push(
                contradiction(format!("a frame at ({x}, {y}) is off the board"), &help).at("frame"),
            );
        }
        let is_timeless = |goal: &Goal| !matches!(goal, Goal::Level(_) | Goal::Survive(_));
        if self.turn_limit.is_some()
            && (terms.goals.is_empty() || !terms.goals.iter().all(is_timeless))
        {
            let help = "give it `EmptyBoard`, `Combo`, `Chain`, `Bursts` or `Score`, and no other";
            faults.push(
                contradiction("a puzzle needs goals that turns alone can reach".into(), help)
                    .at("goals"),
            );
        }
        for (index, hazard) in terms.hazards.iter().enumerate() {
            let bounds = [
                ("gap_s", hazard.gap_s.fault()),
                ("strength", hazard.strength.fault()),
                ("shortest_gap_s", hazard.shortest_gap_s.fault()),
            ];
            let placed = |(field, fault): (&str, Option<Fault>)| {
                Some(fault?.at(format!("hazards/{index}/{field}")))
            };
            faults.extend(bounds.into_iter().filter_map(placed));
        }
        for (index, event) in terms.events.iter().enumerate() {
            if let Trigger::Chain(sizes) | Trigger::Combo(sizes) = &event.when
                && !sizes.contains(sizes.min)
            {
                let fault = contradiction(
                    "`max` is less than `min`, so this never happens".into(),
                    "raise it",
                );
                faults.push(fault.at(format!("events/{index}/when")));
            }
            if terms.clock_s.is_none()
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
}
