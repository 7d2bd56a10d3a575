//! The press: moving, turning and dropping the piece.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{FallMove, FallRules};

use super::{Happening, Log, Phase, Piece, Tuning, items::Spells};
use crate::{engine::Press, grid::EntityGrid, rewind::Rewindable};

pub(super) fn plugin(world: &mut World, schedule: &mut Schedule) {
    world.insert_state(Hand::default());
    schedule.add_systems(obey.in_set(Phase::Steering));
}

/// The piece that is falling.
#[derive(Resource, Clone, Default, Debug, PartialEq)]
pub(super) struct Hand {
    /// `None` while rows clear.
    pub piece: Option<Piece>,
    /// The piece's progress toward its next step down, in hundredths of a tick at the level's speed.
    pub sunk: u64,
    /// Whether the player is speeding up the piece's fall in this tick.
    pub hastened: bool,
    /// Whether the piece comes to rest in this tick.
    pub landed: bool,
}

impl Hand {
    pub fn drop_at_once(&mut self, grid: &EntityGrid, rules: &FallRules, log: &mut Log) {
        if let Some(piece) = &mut self.piece {
            *piece = piece.dropped(&grid.0, rules);
            log.push(Happening::Dropped);
            self.landed = true;
        }
    }
}

fn obey(
    (tuning, press, spells): (Res<Tuning>, Res<Press>, Res<Spells>),
    grid: Res<EntityGrid>,
    mut hand: ResMut<Hand>,
    mut log: ResMut<Log>,
) {
    let rules = &*tuning.rules;
    let key = press.0.and_then(|input| rules.key(input.control()?));
    let Some((piece, key)) = hand.piece.zip(key).filter(|_| !hand.landed) else { return };
    let (wanted, happening) = match key.does {
        FallMove::Left => (piece.moved(-1, 0), Happening::Stepped),
        FallMove::Right => (piece.moved(1, 0), Happening::Stepped),
        FallMove::Turn | FallMove::TurnBack if piece.stiff => return log.push(Happening::Bumped),
        FallMove::Turn => (piece.turned(!spells.reverse(rules), rules), Happening::Turned),
        FallMove::TurnBack => (piece.turned(spells.reverse(rules), rules), Happening::Turned),
        FallMove::Step => {
            let Some(lower) = piece.lowered(&grid.0, rules) else { return hand.landed = true };
            hand.sunk = 0;
            (lower, Happening::Stepped)
        }
        FallMove::Hasten => return hand.hastened = true,
        FallMove::Drop => return hand.drop_at_once(&grid, rules, &mut log),
    };
    if wanted.fits(&grid.0, rules) {
        hand.piece = Some(wanted);
        log.push(happening);
    } else {
        log.push(Happening::Bumped);
    }
}
