//! The piece sinks at its level's speed, and turns into blocks when it can sink no more.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::Block;

use super::{Blocks, Happening, Log, Phase, Tuning, items::Spells, steering::Hand};
use crate::{Ticks, grid::EntityGrid, stage::Level};

pub(super) fn plugin(_: &mut World, schedule: &mut Schedule) {
    schedule.add_systems((sink, lock).chain().in_set(Phase::Sinking));
}

fn sink(
    (tuning, level, spells): (Res<Tuning>, Res<Level>, Res<Spells>),
    grid: Res<EntityGrid>,
    mut hand: ResMut<Hand>,
) {
    let (rules, hastened) = (&*tuning.rules, std::mem::take(&mut hand.hastened));
    let Some(mut piece) = hand.piece else { return };
    let step = u64::from(Ticks::from(rules.level(level.0).row_ms).0) * 100;
    let times = u64::from(rules.glide) * u64::from(if hastened { rules.hasten_times } else { 1 });
    // The progress is capped first. Otherwise a reload that speeds up the level would sink
    // several rows at once.
    hand.sunk = hand.sunk.min(step - 1) + u64::from(spells.speed(rules)) * times;
    while hand.sunk >= step && !hand.landed {
        hand.sunk -= step;
        match piece.lowered(&grid.0, rules) {
            None => hand.landed = true,
            Some(_) if piece.glided + 1 < rules.glide => piece.glided += 1,
            Some(lower) => piece = lower,
        }
    }
    hand.piece = Some(piece);
}

fn lock(tuning: Res<Tuning>, mut hand: ResMut<Hand>, mut blocks: Blocks, mut log: ResMut<Log>) {
    let Some(piece) = hand.piece.filter(|_| hand.landed) else { return };
    for (x, y, item) in piece.cells(&tuning.rules) {
        // Only a new piece with no room loses the game, so a cell that is left above the top just goes.
        if let Some(cell) = tuning.rules.well.cell(x, y) {
            blocks.spawn(cell, Block { shape: Some(piece.shape), item }, cell);
        }
    }
    *hand = Hand::default();
    log.push(Happening::Locked(piece));
}
