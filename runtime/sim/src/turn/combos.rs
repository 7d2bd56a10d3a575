//! Whether the falls after a clear make a combo's next step, or end it.

use bevy_ecs::prelude::*;

use super::{
    CellSet, Happening, Phase, Tuning,
    board::Board,
    chains::{self, Burst},
    happening::Log,
    rewards::Rewards,
};
use crate::rewind::Rewindable;

pub(super) fn plugin(world: &mut World, schedule: &mut Schedule) {
    world.insert_state(Combo::default());
    let has_cleared = |combo: Res<Combo>, burst: Res<Burst>| combo.step > 0 && !burst.is_shaking();
    schedule.add_systems(end_unless_continued.run_if(has_cleared).in_set(Phase::Combos));
}

#[derive(Resource, Clone, Default, Debug, PartialEq)]
pub(super) struct Combo {
    /// The step that shakes or has just cleared; 0 between combos.
    pub step: u32,
}

fn end_unless_continued(
    tuning: Res<Tuning>,
    board: Board,
    mut combo: ResMut<Combo>,
    mut rewards: ResMut<Rewards>,
    mut log: ResMut<Log>,
) {
    if !board.grid.falling.is_empty() {
        return;
    }
    let continues = |cells: CellSet| {
        let marks = cells.map(|index| board.marks(index));
        marks.clone().any(|marks| marks.dropped) && !marks.clone().any(|marks| marks.waited)
    };
    if chains::groups(&board, &tuning.rules.chains).into_iter().any(|(_, cells)| continues(cells)) {
        return;
    }
    let steps = std::mem::take(&mut combo.step);
    log.push(Happening::ComboEnded(steps));
    for row in tuning
        .rules
        .rewards
        .combos
        .iter()
        .filter(|row| row.steps <= steps && tuning.turn_limit.is_none())
    {
        rewards.earn(&row.items, &mut log);
    }
}
