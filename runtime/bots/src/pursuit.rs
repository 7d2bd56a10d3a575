//! How near a board is to a stage's goals of colours, kinds and marked cells. Both families' bots weigh this.

use rorocube_schemas::model::{BotProfile, Cell, CubeAction, Goal, LinkedKind, Objectives};
use rorocube_sim::kinds::{Beat, Progress, Wear};

/// One cube's worth of progress. The other figures here are shares of it.
const CUBE: i64 = 100;
/// A win, or a loss: more than any board is worth.
const DECISIVE: i64 = 1000 * CUBE;
/// The points that count as one cube.
const POINTS: u64 = 200;
/// A condition that loses is feared from this many cubes away.
const NEAR_LOSS: i64 = 8 * CUBE;

/// A cube of a kind, on an imagined board.
#[derive(Clone, Copy)]
pub(crate) struct Seen<'a> {
    pub cell: Cell,
    pub kind: &'a LinkedKind,
    pub wear: Wear,
}

/// An imagined board, as goals see it.
pub(crate) struct Pursuit<'a> {
    pub objectives: Objectives<'a>,
    pub progress: &'a Progress,
    pub cubes: Vec<Seen<'a>>,
}

impl Pursuit<'_> {
    /// What the board is worth to a bot. Higher is better.
    pub fn worth(&self, profile: &BotProfile) -> i64 {
        let Objectives { goals, lose_when, .. } = self.objectives;
        let verdict = match self.progress.loses(lose_when) {
            true => -DECISIVE,
            false => DECISIVE * i64::from(self.progress.reaches(goals)),
        };
        let left: i64 = goals.iter().map(|goal| self.distance(goal)).sum();
        let safety: i64 = lose_when.iter().map(|goal| self.distance(goal).min(NEAR_LOSS) / 2).sum();
        let turns = self.progress.counts.turns_left(goals).map_or(0, i64::from) * CUBE / 2;
        let threats: i64 = self.cubes.iter().map(threat).sum();
        (verdict - left + safety + turns - threats) * goal_weight(profile) / CUBE
    }

    /// How much is left to do for a goal.
    fn distance(&self, goal: &Goal) -> i64 {
        let (reached, needed) = self.progress.progress(goal);
        let lacking = needed.saturating_sub(reached).min(u32::MAX.into());
        let own = self
            .cubes
            .iter()
            .filter(|cube| goal.kind().is_some_and(|id| cube.kind.counts_toward(id)));
        match goal {
            Goal::All(parts) => parts.iter().map(|part| self.distance(part)).sum(),
            Goal::Any(parts) => parts.iter().map(|part| self.distance(part)).min().unwrap_or(0),
            _ if lacking == 0 => 0,
            Goal::WithinTurns(_) => DECISIVE,
            Goal::Survive(_) | Goal::Level(_) => CUBE,
            Goal::Score(_) => (lacking * CUBE as u64 / POINTS) as i64,
            // A plain cube is easier to come by than one of a kind, or one in a given cell.
            Goal::ClearColor(..) | Goal::EmptyBoard => lacking as i64 * CUBE,
            Goal::Deliver(..) => {
                // One that has yet to enter is as far from leaving as the board is high.
                let mut rows: Vec<_> = own
                    .map(|cube| {
                        if cube.kind.exits {
                            cube.cell.1 + 1
                        } else {
                            self.objectives.size.height - cube.cell.1
                        }
                    })
                    .map(i64::from)
                    .collect();
                rows.sort_unstable();
                rows.truncate(lacking as usize);
                let unseen = (lacking as i64 - rows.len() as i64)
                    * (i64::from(self.objectives.size.height) + 1);
                (rows.iter().sum::<i64>() + unseen + 2 * lacking as i64) * CUBE
            }
            Goal::SetOff(..) => {
                2 * (lacking as i64 * CUBE - own.map(winding).max().unwrap_or(0)).max(CUBE / 10)
            }
            Goal::ClearKind(..) | Goal::RidOf(_) => {
                2 * (lacking as i64 * CUBE - own.map(damage).sum::<i64>()).max(CUBE / 10)
            }
            _ => 2 * lacking as i64 * CUBE,
        }
    }
}

/// What one cube's worth of progress is to a bot.
pub(crate) fn goal_weight(profile: &BotProfile) -> i64 {
    profile.weights.goal.unwrap_or(profile.weights.solo.burst).into()
}

/// How much of a cube its hits have worn away.
fn damage(cube: &Seen) -> i64 {
    let hits = cube.kind.armor.as_ref().map_or(1, |armor| armor.hits);
    CUBE * i64::from(cube.wear.hits) / i64::from(hits)
}

/// How much of its wait a cube's timer has counted.
fn winding(cube: &Seen) -> i64 {
    let length = Beat::awaited_by(cube.kind).map_or(1, |(_, length)| i64::from(length));
    CUBE * i64::from(cube.wear.elapsed).min(length) / length
}

/// How much a cube is in the way, or is to be feared if it is left.
fn threat(cube: &Seen) -> i64 {
    let timed = cube.kind.timer.iter().flat_map(|timer| &timer.then);
    let fear = timed.map(|action| match action {
        CubeAction::Lose => 3 + 12 * winding(cube) / CUBE,
        CubeAction::Spread => 1,
        _ => 0,
    });
    let is_in_the_way = cube.kind.armor.is_some() && !cube.kind.can_leave();
    (4 * fear.sum::<i64>() + i64::from(is_in_the_way)) * (CUBE - damage(cube)) / 4
}
