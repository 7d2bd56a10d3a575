//! Where new pieces come from, and the board that a stage starts with.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::FallSetup;

use super::{
    Blocks, Log, Overflowed, Phase, Piece, Tuning, clearing::Full, items::Spells, steering::Hand,
};
use crate::{Random, Stream, engine::Origin, grid::EntityGrid, rewind::Rewindable, stage::Level};

pub(super) fn plugin(world: &mut World, schedule: &mut Schedule) {
    let [shapes, items] = [Stream::Feed, Stream::Items]
        .map(|stream| Random::new(world.resource::<Origin>().seed, stream));
    world.insert_state(Dealer { next: None, dealt: 0, taken: Vec::new(), shapes, items });
    schedule.add_systems(enter.in_set(Phase::Dealing));
}

#[derive(Resource, Clone, Debug, PartialEq)]
pub(super) struct Dealer {
    /// The piece that is shown as next.
    pub next: Option<Piece>,
    /// The pieces drawn so far.
    pub dealt: u32,
    /// How many of each shape have left the bag since it was refilled.
    taken: Vec<u32>,
    shapes: Random,
    items: Random,
}

impl Dealer {
    fn draw(&mut self, setup: &FallSetup, level: u32) -> Piece {
        let rules = &*setup.rules;
        let named = setup.terms.dealt.get(self.dealt as usize).and_then(|name| rules.piece(name));
        self.dealt += 1;
        if let Some((shape, item)) = named {
            return Piece::entering(shape, item, rules);
        }
        let shares = rules.shapes.iter().map(|shape| shape.share);
        if !rules.level(level).bag
            || shares.clone().zip(&self.taken).all(|(share, taken)| *taken >= share)
        {
            self.taken = vec![0; rules.shapes.len()];
        }
        let left = shares.zip(&self.taken).map(|(share, taken)| share.saturating_sub(*taken));
        let shape = landing(self.shapes.below(left.clone().sum()), left).unwrap_or(0);
        self.taken[shape] += 1;
        let item = landing(self.items.below(100), rules.items.iter().map(|item| item.chance.0));
        let can_hide = rules.shapes[shape].states[0].cells().any(|(.., hides)| hides);
        Piece::entering(shape, item.filter(|_| can_hide), rules)
    }
}

/// The position of the weight that a roll lands on, with the weights laid end to end.
fn landing(roll: u32, mut weights: impl Iterator<Item = u32>) -> Option<usize> {
    let mut end = 0;
    weights.position(|weight| {
        end += weight;
        roll < end
    })
}

pub(super) fn draw_board(tuning: Res<Tuning>, mut blocks: Blocks) {
    let drawn = tuning.terms.board.as_ref().and_then(|drawing| tuning.rules.blocks(drawing).ok());
    drawn.into_iter().flatten().for_each(|(cell, block)| _ = blocks.spawn(cell, block, cell));
}

pub(super) fn enter(
    (tuning, level, full, grid): (Res<Tuning>, Res<Level>, Res<Full>, Res<EntityGrid>),
    mut dealer: ResMut<Dealer>,
    mut hand: ResMut<Hand>,
    mut spells: ResMut<Spells>,
    mut overflowed: ResMut<Overflowed>,
    mut log: ResMut<Log>,
) {
    if hand.piece.is_some() || !full.rows.is_empty() || overflowed.0 {
        return;
    }
    let piece = dealer.next.unwrap_or_else(|| dealer.draw(&tuning, level.0));
    dealer.next = Some(dealer.draw(&tuning, level.0));
    let (stiff, plunges) = spells.greet_piece(&tuning.rules);
    hand.piece = Some(Piece { stiff, ..piece });
    overflowed.0 = !piece.fits(&grid.0, &tuning.rules);
    if plunges && !overflowed.0 {
        hand.drop_at_once(&grid, &tuning.rules, &mut log);
    }
}
