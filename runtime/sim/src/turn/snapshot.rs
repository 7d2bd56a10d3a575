//! A side's state as plain data, in an order that owes nothing to entities.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{Attack, Cell, Color, Cube, PuzzleTurn, Reward, Token, TurnSetup};

use super::{
    CellSet, Frame, Geometry, Matchable, Motion, Pending, Tuning, Turn,
    attacks::Attacks,
    behaviours::Echo,
    board::{Body, CubeCell, Grid, Marks, Serial, Traits},
    chains::Burst,
    combos::Combo,
    dealing::Dealer,
    feed::{Feed, FeedTimes},
    rewards::Rewards,
    turning::Turns,
};
use crate::{
    Standing, Tally, Ticks, Verdict,
    kinds::{Progress, Wear},
    stage::{BoardVerdict, Clock, Level},
};

/// One cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CubeState {
    /// Identifies the cube for as long as it exists. Serials count up from 1.
    pub serial: u32,
    /// The cube's cell. A cube in the waiting row has its column and row 0.
    pub cell: Cell,
    /// The cube's colour, item and bond.
    pub cube: Cube,
    /// What it is doing.
    pub motion: Motion,
}

/// The burst that shakes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shake {
    /// Each chain, with the cubes that it has claimed.
    pub chains: Vec<(Color, CellSet)>,
    /// The time since the shake began.
    pub elapsed: Ticks,
    /// The time until the shake's timer ends.
    pub left: Ticks,
}

/// A side's state.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Snapshot {
    /// The board's size.
    pub geometry: Geometry,
    /// The cubes on the board, from the bottom left, row by row.
    pub cubes: Vec<CubeState>,
    /// The waiting row, from the left.
    pub waiting: Vec<CubeState>,
    /// The cubes made so far, on the board or not.
    pub made: u32,
    /// How far the waiting row's slide has got, out of how long it takes.
    pub slide: (Ticks, Ticks),
    /// Rises so far.
    pub rises: u32,
    /// The frame.
    pub frame: Frame,
    /// The turn under way.
    pub turn: Option<Turn>,
    /// Turns that have not begun: where each was pressed, and whether it is clockwise.
    pub asked: Vec<(Cell, bool)>,
    /// Presses of Build that wait for a turn to end.
    pub builds: u32,
    /// The burst that shakes.
    pub shake: Option<Shake>,
    /// The combo's step; 0 between combos.
    pub combo: u32,
    /// What has been achieved.
    pub tally: Tally,
    /// Items that wait for a cube.
    pub owed: Vec<Reward>,
    /// Attacks that have been announced and have not landed.
    pub incoming: Vec<Attack>,
    /// Attacks in force.
    pub effects: Vec<Pending>,
    /// The rows behind a fence.
    pub fence_rows: u8,
    /// The colours in use.
    pub colors: Vec<Color>,
    /// The time since the game began.
    pub played: Ticks,
    /// The time left on the stage's clock. `None` if the stage has no clock.
    pub clock_left: Option<Ticks>,
    /// The level, counted from 1.
    pub level: u32,
    /// The speed steps in force.
    pub speed_steps: u32,
    /// In a puzzle, each turn and the ticks that had run before it.
    pub turns_taken: Vec<(PuzzleTurn, Ticks)>,
    /// Whether this side has won or lost. `None` while it has done neither.
    pub verdict: Option<Verdict>,
    /// The cubes that have left other than by a clear: through the floor, or as scenery over the top.
    pub departed: u32,
    /// What only a stage with kinds or counts of its own has.
    pub kinds: Option<Box<KindState>>,
}

/// The state that behaviours and counts add to a side.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KindState {
    /// What has happened to each cube to which anything has, by its serial.
    pub wear: BTreeMap<u32, Wear>,
    /// The cubes that the burst has hit, and now leaves alone.
    pub struck: CellSet,
    /// The cubes whose timers have asked for them to start chains.
    pub kindled: CellSet,
    /// The walls and holes.
    pub scenery: CellSet,
    /// Whether timers set off what is under way, so that they do not count its bursts.
    pub is_echo: bool,
    /// All that the goals can ask about.
    pub progress: Progress,
    traits: Traits,
    /// Whether a cube has left or acted since the last search for chains.
    is_stirred: bool,
}

impl KindState {
    fn of(world: &World) -> Self {
        let (grid, clock_s) = (world.resource::<Grid>(), world.resource::<Tuning>().terms.clock_s);
        let worn = |entity| {
            let wear = Wear::of(world.get(entity), world.get(entity));
            Some((world.get::<Serial>(entity)?.0, wear)).filter(|_| wear != Wear::default())
        };
        let marked = |has: fn(&Marks) -> bool| {
            let is_marked =
                |index: &usize| grid.entity(*index).and_then(|it| world.get(it)).is_some_and(has);
            grid.filled.filter(is_marked).collect()
        };
        let standing = Standing::of(world, clock_s, grid.cubes().size());
        Self {
            wear: grid.entities().filter_map(worn).collect(),
            struck: marked(|marks| marks.struck),
            kindled: marked(|marks| marks.kindled),
            scenery: grid.traits.scenery,
            is_echo: world.resource::<Echo>().0,
            progress: Progress::of(world, standing, grid.entities()),
            traits: grid.traits,
            is_stirred: grid.stirred && standing.played > Ticks::ZERO,
        }
    }
}

/// Reads cubes far sooner than asking each entity for each component. It must know all of the world's archetypes.
pub(super) type CubeQuery =
    QueryState<(&'static Serial, &'static Body, &'static Motion, Option<&'static CubeCell>)>;

impl Snapshot {
    pub(super) fn of(world: &World, query: &CubeQuery) -> Self {
        let (tuning, grid, feed) =
            (world.resource::<Tuning>(), world.resource::<Grid>(), world.resource::<Feed>());
        let (turns, attacks, clock) =
            (world.resource::<Turns>(), world.resource::<Attacks>(), world.resource::<Clock>());
        let query = query.query_manual(world);
        let state = |entity: Entity, otherwise: Cell| {
            let (serial, body, motion, place) = query.get(entity).ok()?;
            let cell = place.map_or(otherwise, |place| place.0);
            Some(CubeState { serial: serial.0, cell, cube: body.0, motion: *motion })
        };
        let mut cubes = Vec::with_capacity(grid.filled.size() as usize);
        cubes.extend(grid.filled.filter_map(|index| state(grid.entity(index)?, Cell::default())));
        let times = FeedTimes::new(&tuning.rules, feed.speed_steps(tuning));
        let is_full = feed.row.len() == usize::from(grid.geometry.width);
        let frame = *world.resource::<Frame>();
        Self {
            geometry: grid.geometry,
            cubes,
            waiting: (0..)
                .zip(&feed.row)
                .filter_map(|(x, (entity, _))| state(*entity, Cell(x, 0)))
                .collect(),
            made: grid.made,
            slide: (
                if is_full { (feed.elapsed - times.wait).min(times.slide) } else { Ticks::ZERO },
                times.slide,
            ),
            rises: feed.rises,
            frame,
            turn: turns.current,
            asked: turns.asked.iter().copied().collect(),
            builds: feed.builds,
            shake: Shake::of(world.resource(), tuning),
            combo: world.resource::<Combo>().step,
            tally: *world.resource(),
            owed: world.resource::<Rewards>().owed.iter().copied().collect(),
            incoming: attacks
                .due
                .iter()
                .copied()
                .chain(attacks.announced.iter().map(|pending| pending.attack))
                .collect(),
            effects: attacks.effects.clone(),
            fence_rows: attacks.fence_rows(&grid.geometry, frame),
            colors: world.resource::<Dealer>().colors(tuning).collect(),
            played: clock.played,
            clock_left: clock.left(tuning.terms.clock_s),
            level: world.resource::<Level>().0,
            speed_steps: feed.speed_steps(tuning),
            turns_taken: world.resource::<super::puzzle::Taken>().turns.clone(),
            verdict: world.resource::<BoardVerdict>().0,
            departed: grid.departed,
            kinds: (!grid.is_simple).then(|| KindState::of(world).into()),
        }
    }

    /// The rows up to the highest cube that is not falling.
    pub fn stack_height(&self) -> u8 {
        let scenery = self.traits().scenery;
        let standing = self.cubes.iter().rfind(|cube| {
            !matches!(cube.motion, Motion::Falling { .. })
                && !scenery.has(self.geometry.index(cube.cell))
        });
        standing.map_or(0, |cube| cube.cell.1 + 1)
    }

    /// What has happened to the cube with this serial.
    pub fn wear(&self, serial: u32) -> Wear {
        self.kinds.as_ref().and_then(|kinds| kinds.wear.get(&serial)).copied().unwrap_or_default()
    }

    fn traits(&self) -> Traits {
        self.kinds.as_ref().map(|kinds| kinds.traits).unwrap_or_default()
    }

    pub(super) fn is_settled(&self, setup: &TurnSetup) -> bool {
        let (geometry, traits) = (&self.geometry, self.traits());
        let cubes = self.cubes.iter().map(|state| (geometry.index(state.cell), state.cube));
        let filled: CellSet = cubes.clone().map(|(index, _)| index).collect();
        let stands = |(index, cube): (usize, Cube)| {
            let whole = geometry.whole(index, cube.bond);
            traits.floating.has(index)
                || whole != whole & geometry.rows_from(1)
                || geometry.down(whole).meets(filled - whole)
        };
        let busy =
            self.turn.is_some() || !self.asked.is_empty() || self.builds > 0 || self.combo > 0;
        !busy
            && self.kinds.as_ref().is_none_or(|kinds| !kinds.is_stirred)
            && self.incoming.is_empty()
            && self.cubes.iter().all(|cube| cube.motion == Motion::Resting)
            && cubes.clone().all(stands)
            && !(filled - traits.scenery).meets(geometry.top_row())
            && Matchable::new(cubes, traits.wild, traits.unmatched)
                .groups(setup.rules.chains.cubes, geometry)
                .is_empty()
    }

    /// The numbers that a replay's hash covers. They are listed one by one, and only what a player
    /// could tell apart, so that reshaping the state's types leaves old replays matching.
    pub(crate) fn fingerprint(&self) -> Vec<u64> {
        let ticks = |time: Option<Ticks>| time.map_or(0, |time| u64::from(time.0) + 1);
        let mut words = vec![
            self.tally.score,
            ticks(self.clock_left),
            ticks(self.turn.map(|turn| turn.elapsed)),
        ];
        words.push(ticks(self.shake.as_ref().map(|shake| shake.left)));
        words.extend([self.frame.corner.0, self.frame.corner.1, self.frame.side].map(u64::from));
        words.extend(
            [self.tally.bursts, self.combo, self.level, self.speed_steps, self.slide.0.0]
                .map(u64::from),
        );
        words.extend(
            [self.cubes.len(), self.waiting.len(), self.owed.len(), self.incoming.len()]
                .map(|count| count as u64),
        );
        for CubeState { cell, cube, motion, .. } in self.cubes.iter().chain(&self.waiting) {
            let mark = cube.item.and(Token::from(*cube).mark).map_or(' ', |mark| mark.sign());
            let (size, offset) =
                cube.bond.map_or(((1, 1), (0, 0)), |bond| (bond.size, bond.offset));
            let sunk = if let Motion::Falling { sunk, .. } = motion { *sunk } else { 0 };
            words.extend([cell.0, cell.1, size.0, size.1, offset.0, offset.1].map(u64::from));
            words.extend([
                cube.color.map_or('#', Color::letter).into(),
                mark.into(),
                u64::from(sunk),
            ]);
        }
        for Pending { attack, elapsed } in &self.effects {
            words.extend(
                attack
                    .kind
                    .name()
                    .bytes()
                    .map(u64::from)
                    .chain([attack.amount.into(), elapsed.0.into()]),
            );
        }
        if let Some(kinds) = &self.kinds {
            let wear = self.cubes.iter().map(|cube| self.wear(cube.serial));
            words.extend(wear.flat_map(|wear| [wear.hits, wear.elapsed]).map(u64::from));
            words.extend(kinds.progress.counts.fingerprint());
        }
        words
    }
}

impl Shake {
    fn of(burst: &Burst, setup: &TurnSetup) -> Option<Self> {
        let chains = burst.chains.iter().map(|chain| {
            (chain.color, chain.claimed.iter().fold(chain.cells, |all, cells| all | *cells))
        });
        let left = burst.length(&setup.rules.chains) - burst.elapsed;
        burst.is_shaking().then(|| Self { chains: chains.collect(), elapsed: burst.elapsed, left })
    }
}
