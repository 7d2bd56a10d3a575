//! The waiting row: filling it, and raising it by itself or by Build.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{Cell, Color, Cube, Millis, Rules};

use super::{
    Cause, Frame, Happening, Motion, Phase, Tuning,
    board::{Board, Maker},
    chains::Burst,
    dealing::Dealer,
    happening::Log,
    turning::Turns,
};
use crate::{Ticks, rewind::Rewindable};

pub(super) fn plugin(world: &mut World, schedule: &mut Schedule) {
    world.insert_index(Feed::default(), |feed| {
        feed.row.iter_mut().map(|(entity, _)| entity).collect()
    });
    let is_rising = |feed: Res<Feed>| feed.rising.is_some();
    schedule
        .add_systems((fill.in_set(Phase::Dealing), rise.run_if(is_rising).in_set(Phase::Rising)));
}

#[derive(Resource, Clone, Default, Debug, PartialEq)]
pub(super) struct Feed {
    /// The waiting row, from the left.
    pub row: Vec<(Entity, Option<Color>)>,
    /// The time that the feed has run since the last cube arrived or the stack rose.
    pub elapsed: Ticks,
    /// The time for which effects have stopped it. This runs down in place of `elapsed` running up.
    pub paused: Ticks,
    /// Presses of Build that wait for a turn to end.
    pub builds: u32,
    /// Speed steps gained since the start.
    pub steps_gained: u32,
    /// Rises so far.
    pub rises: u32,
    /// `Some` when the row is to rise in this tick, holding whether Build raised it.
    rising: Option<bool>,
}

impl Feed {
    pub fn speed_steps(&self, tuning: &Tuning) -> u32 {
        tuning.terms.speed_steps.saturating_add(self.steps_gained)
    }

    /// Whether its time runs.
    pub fn runs(&self, tuning: &Tuning, burst: &Burst, board: &Board) -> bool {
        let filled = board.grid.cubes();
        tuning.terms.feed
            && !burst.is_shaking()
            && !board.falls_by(filled, Cause::Clear)
            && !filled.meets(board.geometry().top_row())
    }

    /// The coming ticks in which no cube arrives, and no row rises or is refused.
    pub fn lull(&self, tuning: &Tuning, runs: bool, is_turning: bool) -> Ticks {
        let is_full = self.row.len() == usize::from(tuning.rules.board.width);
        if self.builds > 0 && !is_turning || runs && self.paused > Ticks::ZERO {
            Ticks::ZERO
        } else if !runs || is_full && is_turning {
            Ticks::FOREVER
        } else {
            let times = FeedTimes::new(&tuning.rules, self.speed_steps(tuning));
            self.elapsed.short_of(if is_full { times.wait + times.slide } else { times.cube })
        }
    }
}

/// The feed's three times, after speed steps.
pub(super) struct FeedTimes {
    pub cube: Ticks,
    pub wait: Ticks,
    pub slide: Ticks,
}

impl FeedTimes {
    /// Scales the rules' base times by all the speed steps at once, so that rounding to ticks
    /// never builds up.
    pub fn new(rules: &Rules, steps: u32) -> Self {
        const ONE: u64 = 1_000_000_000_000;
        let feed = &rules.feed;
        let cycle =
            feed.cube_ms.0 * u32::from(rules.board.width) + feed.wait_ms.0 + feed.slide_ms.0;
        let least = (ONE * u64::from(feed.fastest_cycle_ms.0) / u64::from(cycle)).min(ONE);
        let mut factor = ONE;
        for _ in 0..steps {
            let next = (factor * u64::from(feed.speed_step.0) / 100).max(least);
            if std::mem::replace(&mut factor, next) == next {
                break;
            }
        }
        let scaled = |time: Millis| {
            let parts = u128::from(time.0) * u128::from(factor) * u128::from(Ticks::PER_SECOND);
            Ticks(parts.div_ceil(u128::from(ONE) * 1000) as u32)
        };
        Self {
            cube: scaled(feed.cube_ms),
            wait: scaled(feed.wait_ms),
            slide: scaled(feed.slide_ms),
        }
    }
}

fn fill(
    (tuning, turns, burst): (Res<Tuning>, Res<Turns>, Res<Burst>),
    mut feed: ResMut<Feed>,
    mut dealer: ResMut<Dealer>,
    mut board: Board,
    commands: Commands,
    mut log: ResMut<Log>,
) {
    let (geometry, filled) = (board.geometry(), board.grid.cubes());
    let width = usize::from(geometry.width);
    let mut wanted = feed.row.len();

    if feed.builds > 0 && turns.current.is_none() {
        feed.builds -= 1;
        if filled.meets(geometry.rows_from(geometry.height - 2)) {
            log.push(Happening::Refused);
        } else {
            (wanted, feed.rising) = (width, Some(true));
        }
    }
    let runs = feed.rising.is_none() && feed.runs(&tuning, &burst, &board);
    if runs && feed.paused > Ticks::ZERO {
        feed.paused = feed.paused - Ticks(1);
    } else if runs {
        let times = FeedTimes::new(&tuning.rules, feed.speed_steps(&tuning));
        if wanted < width {
            wanted += usize::from(feed.elapsed.advance_to(times.cube));
        } else if feed.elapsed.advance_to(times.wait + times.slide) && turns.current.is_none() {
            feed.rising = Some(false);
        }
    }
    let mut maker = Maker { commands, kinds: &tuning.cubes };
    for x in feed.row.len()..wanted {
        let cube =
            dealer.feed(&tuning, board.cube(x).color, feed.row.last().and_then(|left| left.1));
        feed.row.push((board.grid.make(&mut maker, cube, Motion::Resting), cube.color));
        feed.elapsed = Ticks::ZERO;
    }
}

fn rise(
    mut feed: ResMut<Feed>,
    mut board: Board,
    mut frame: ResMut<Frame>,
    mut turns: ResMut<Turns>,
    mut burst: ResMut<Burst>,
    mut commands: Commands,
    mut log: ResMut<Log>,
) {
    let Some(built) = feed.rising.take() else { return };
    let geometry = board.geometry();
    let pushed_off = board.grid.traits.scenery & geometry.top_row();
    board.despawn(&mut commands, pushed_off);
    board.grid.departed += pushed_off.size();
    board.rearrange(board.grid.filled, |index| index + usize::from(geometry.width));
    for (x, (entity, color)) in feed.row.drain(..).enumerate() {
        // The grid reads only a cube's colour and bond.
        let cube = Cube { color, ..Cube::default() };
        board.grid.admit(&mut commands, x, (entity, cube, Motion::Resting));
    }
    let ridden = |Cell(x, y): Cell| frame.at(Cell(x, y + 1), &geometry, 0);
    turns.asked.iter_mut().for_each(|(corner, _)| *corner = ridden(*corner).corner);
    *frame = ridden(frame.corner);
    burst.rise(&geometry);
    feed.elapsed = Ticks::ZERO;
    feed.rises += 1;
    log.push(Happening::Rose { built });
}
