//! Full rows clear and score, and the score sets the level.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::Cell;

use super::{Blocks, Happening, Log, Phase, Tuning};
use crate::{
    Ticks,
    rewind::Rewindable,
    stage::{Level, Tally},
};

pub(super) fn plugin(world: &mut World, schedule: &mut Schedule) {
    world.insert_state(Full::default());
    schedule.add_systems((clear, level_up).chain().in_set(Phase::Clearing));
}

/// The rows that are about to clear.
#[derive(Resource, Clone, Default, Debug, PartialEq)]
pub(super) struct Full {
    /// The full rows' numbers, lowest first.
    pub rows: Vec<u8>,
    pub elapsed: Ticks,
}

fn clear(
    (tuning, level): (Res<Tuning>, Res<Level>),
    mut full: ResMut<Full>,
    mut blocks: Blocks,
    mut tally: ResMut<Tally>,
    mut log: ResMut<Log>,
) {
    let (rules, well) = (&tuning.rules, tuning.rules.well);
    if !full.rows.is_empty() {
        full.elapsed += Ticks(1);
    } else if log.0.iter().any(|happening| matches!(happening, Happening::Locked(_))) {
        let is_full = |&y: &u8| (0..well.width).all(|x| blocks.grid.0.get(Cell(x, y)).is_some());
        full.rows = (0..well.height).filter(is_full).collect();
    }
    if full.rows.is_empty() || full.elapsed < rules.clear_ms.into() {
        return;
    }
    let rows = std::mem::take(&mut *full).rows;
    let cleared: Vec<_> =
        blocks.read().filled().filter(|(cell, _)| rows.contains(&cell.1)).collect();
    let points = rules.points_for(rows.len(), level.0);
    tally.note(points, cleared.len() as u32, well.width.into(), 1);
    log.push(Happening::Cleared { blocks: cleared, points });
    blocks.rearrange(|Cell(x, y)| Some(Cell(x, y - rows.binary_search(&y).err()? as u8)));
}

fn level_up(
    tuning: Res<Tuning>,
    tally: Res<Tally>,
    mut level: ResMut<Level>,
    mut log: ResMut<Log>,
) {
    let reached = tuning.rules.level_at(tally.score);
    if std::mem::replace(&mut level.0, reached) < reached {
        log.push(Happening::LevelUp);
    }
}
