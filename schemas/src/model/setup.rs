//! Everything that the rules read, with inheritance resolved.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    AttackTable, Cell, Color, Cube, CubeId, CubeKinds, Drawing, Effect, FallSetup, Goal, Handicap,
    Objectives, Rules, Seconds, SwapSetup, Terms,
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

    /// What it asks for, and its kinds of cube. Falling pieces have none of those.
    pub fn objectives(&self) -> Option<Objectives<'_>> {
        match self {
            Self::Turn(setup) => Some(setup.objectives()),
            Self::Swap(setup) => Some(setup.objectives()),
            Self::Fall(_) => None,
        }
    }

    /// The kinds of `known` that it brings into play itself, rather than through other kinds.
    pub fn dealt_kinds(&self, known: &CubeKinds) -> Vec<CubeId> {
        match self {
            Self::Turn(setup) => setup.dealt_kinds(known),
            Self::Swap(setup) => setup.dealt_kinds(known),
            Self::Fall(_) => Vec::new(),
        }
    }

    /// The same stage, with these kinds of cube.
    pub fn with_kinds(mut self, kinds: CubeKinds) -> Self {
        match &mut self {
            Self::Turn(setup) => Arc::make_mut(setup).cubes = kinds,
            Self::Swap(setup) => Arc::make_mut(setup).terms.cubes = kinds,
            Self::Fall(_) => {}
        }
        self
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
        let kinds = self.objectives().map(|it| it.kinds.faults()).unwrap_or_default();
        let holder = if self.turn().is_some() { "Turn" } else { "Swap/terms" };
        let kinds = kinds.into_iter().map(|fault| fault.at(holder));
        parts.into_iter().flat_map(placed).chain(kinds).collect()
    }

    /// What is wrong with a drawing of its board.
    pub(crate) fn misdrawn(&self, drawing: &Drawing) -> Vec<Fault> {
        match self {
            Self::Turn(setup) => setup.cubes_of(drawing).err(),
            Self::Fall(setup) => setup.rules.blocks(drawing).err(),
            Self::Swap(setup) => setup.rules.tokens(drawing, &setup.terms.cubes).err(),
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
    /// The kinds of cube that it can meet, other than the standard ones.
    #[serde(default, skip_serializing_if = "CubeKinds::is_standard")]
    pub cubes: CubeKinds,
}

impl TurnSetup {
    /// What it asks for, and the kinds of cube that it has.
    pub fn objectives(&self) -> Objectives<'_> {
        let Terms { goals, lose_when, marked, feed_cubes, events, clock_s, .. } = &*self.terms;
        let (marked, clock_s, size) = (marked.as_ref(), *clock_s, self.rules.board.size());
        Objectives {
            goals,
            lose_when,
            marked,
            feed_cubes,
            events,
            kinds: &self.cubes,
            clock_s,
            size,
        }
    }

    /// The cubes of a drawing of its board, or what is wrong with the drawing.
    pub fn cubes_of(&self, drawing: &Drawing) -> Result<Vec<(Cell, Cube)>, Vec<Fault>> {
        drawing.cubes_among(&self.rules.board, &self.cubes)
    }

    /// The kinds of `known` that its board, its feed, its rewards, its events and its attacks bring into play.
    pub fn dealt_kinds(&self, known: &CubeKinds) -> Vec<CubeId> {
        let drawn = self.terms.board.iter().flat_map(|drawing| known.drawn_on(drawing));
        // A puzzle earns no rewards, and has no rival.
        let later = self.rules.dealt_kinds(&self.attacks).filter(|_| self.turn_limit.is_none());
        drawn.chain(later).chain(self.objectives().dealt_kinds()).collect()
    }

    /// Its terms, to change. Until then they are shared with the stage.
    pub fn terms_mut(&mut self) -> &mut Terms {
        Arc::make_mut(&mut self.terms)
    }

    /// The same stage, begun at a later level, with the speed steps that its events give on the way there.
    pub fn begun_at(&self, level: u32) -> Self {
        let rise = self.terms.events.iter().find(|event| event.then.contains(&Effect::LevelUp));
        let steps = rise.iter().flat_map(|it| &it.then).filter(|it| **it == Effect::SpeedStep);
        let skipped = level.saturating_sub(self.terms.level.unwrap_or(1));
        let mut later = self.clone();
        let terms = later.terms_mut();
        terms.level = Some(level).filter(|level| *level > 1);
        terms.speed_steps = (terms.speed_steps + skipped * steps.count() as u32).min(1000);
        later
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
            let drawn = terms.board.as_ref().map(|drawing| setup.cubes_of(drawing));
            let colors = Color::ALL.map(|color| terms.colors.contains(&color));
            (
                board.width,
                board.height,
                dealt,
                drawn,
                terms.frame,
                terms.level,
                colors,
                setup.duel,
                setup.turn_limit.is_some(),
            )
        };
        opening(self) == opening(next) && self.objectives().continues_as(&next.objectives())
    }

    fn faults(&self) -> Vec<Fault> {
        let (rules, terms) = (&self.rules, &self.terms);
        let contradiction =
            |message: String, help: &str| Fault::new(Code::Contradiction, message, help);
        let drawn = terms.board.as_ref().and_then(|drawing| self.cubes_of(drawing).err());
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
        let is_timeless =
            |(_, goal): &(_, &Goal)| !matches!(goal, Goal::Level(_) | Goal::Survive(_));
        if self.turn_limit.is_some()
            && (terms.goals.is_empty() || !Goal::leaves(&terms.goals).iter().all(is_timeless))
        {
            let help =
                "give it goals such as `EmptyBoard` or `Combo`, and neither `Level` nor `Survive`";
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
        faults.extend(self.objectives().faults());
        faults
    }
}
