//! What makes a stage a puzzle: counted turns, each on a still board, and no Build.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::Input;

use super::{
    Happening, Phase, Tuning, board::Grid, chains::Burst, combos::Combo, happening::Log,
    turning::Turns,
};
use crate::{
    Loss, Ticks, Verdict,
    engine::Press,
    memory::Keep,
    stage::{Clock, Ruling},
};

pub(super) fn plugin(world: &mut World, schedule: &mut Schedule) {
    world.keep(Taken { at: Vec::new(), is_still: true });
    // A stage that becomes a puzzle starts again, so other stages need not run these at all.
    if world.resource::<Tuning>().turn_limit.is_some() {
        schedule.add_systems((refuse.before(Phase::Input), count.after(Phase::Stage)));
    }
}

#[derive(Resource, Clone)]
pub(super) struct Taken {
    /// The ticks that had run before each turn.
    pub at: Vec<Ticks>,
    /// Nothing turned, fell or shook at the end of the last tick.
    pub is_still: bool,
}

fn refuse(taken: Res<Taken>, mut press: ResMut<Press>, mut log: ResMut<Log>) {
    let is_barred = |input: &mut Input| {
        *input == Input::Build || matches!(input, Input::Cw | Input::Ccw) && !taken.is_still
    };
    if press.0.take_if(is_barred).is_some() {
        log.push(Happening::Refused);
    }
}

fn count(
    (tuning, clock, log): (Res<Tuning>, Res<Clock>, Res<Log>),
    (turns, burst, combo, grid): (Res<Turns>, Res<Burst>, Res<Combo>, Res<Grid>),
    mut taken: ResMut<Taken>,
    mut ruling: ResMut<Ruling>,
) {
    taken.at.extend(log.0.contains(&Happening::TurnBegan).then(|| clock.played - Ticks(1)));
    taken.is_still = turns.current.is_none()
        && !burst.is_shaking()
        && combo.step == 0
        && grid.falling.is_empty();
    if taken.is_still && tuning.turn_limit.is_some_and(|limit| taken.at.len() as u32 >= limit) {
        ruling.0.get_or_insert(Verdict::Lost(Loss::OutOfTurns));
    }
}
