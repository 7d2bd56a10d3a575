//! Items: those in cleared rows take effect, lowest first, and lasting ones wear off.

use std::mem::discriminant;

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{Block, Cell, FallRules, ItemEffect};

use super::{Blocks, Happening, Log, Overflowed, Phase, Tuning};
use crate::{Random, Stream, Ticks, engine::Origin, rewind::Rewindable};

pub(super) fn plugin(world: &mut World, schedule: &mut Schedule) {
    let holes = Random::new(world.resource::<Origin>().seed, Stream::Attacks(0));
    world.insert_state(Spells { lasting: Vec::new(), holes });
    schedule.add_systems((wear_off, act).chain().in_set(Phase::Items));
}

/// An item that is in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spell {
    /// The item's index in the ruleset's items.
    pub item: usize,
    /// How long the item has been in force: in ticks or in pieces, depending on its effect.
    spent: u32,
}

impl Spell {
    fn effect(self, rules: &FallRules) -> ItemEffect {
        rules.items[self.item].effect
    }

    /// The item's remaining duration and its whole duration: in ticks or in pieces, depending on its effect.
    pub fn left(self, rules: &FallRules) -> (u32, u32) {
        let length = match self.effect(rules) {
            ItemEffect::Speed(_, time) | ItemEffect::Reverse(time) => Ticks::from(time).0,
            // One extra, so that the item is still shown while the last stiff piece falls.
            ItemEffect::Stiffen(pieces) => pieces + 1,
            ItemEffect::Plunge(pieces) => pieces,
            _ => 0,
        };
        (length.saturating_sub(self.spent), length)
    }
}

#[derive(Resource, Clone, Debug, PartialEq)]
pub(super) struct Spells {
    pub lasting: Vec<Spell>,
    holes: Random,
}

impl Spells {
    fn effects(&self, rules: &FallRules) -> impl Iterator<Item = ItemEffect> {
        self.lasting.iter().map(|spell| spell.effect(rules))
    }

    /// The falling speed that the items in force set, as a percentage of the level's own.
    pub fn speed(&self, rules: &FallRules) -> u32 {
        let speed =
            |effect| if let ItemEffect::Speed(percent, _) = effect { Some(percent) } else { None };
        self.effects(rules).find_map(speed).unwrap_or(100)
    }

    pub fn reverse(&self, rules: &FallRules) -> bool {
        self.effects(rules).any(|effect| matches!(effect, ItemEffect::Reverse(_)))
    }

    /// Counts a new piece against the items that last a number of pieces. Returns whether the piece is stiff
    /// (cannot turn), and whether it drops at once.
    pub fn greet_piece(&mut self, rules: &FallRules) -> (bool, bool) {
        let plunges = self.effects(rules).any(|effect| matches!(effect, ItemEffect::Plunge(_)));
        self.spend(rules, |effect| {
            matches!(effect, ItemEffect::Stiffen(_) | ItemEffect::Plunge(_))
        });
        (self.effects(rules).any(|effect| matches!(effect, ItemEffect::Stiffen(_))), plunges)
    }

    fn spend(&mut self, rules: &FallRules, counts: fn(ItemEffect) -> bool) {
        self.lasting.retain_mut(|spell| {
            spell.spent += u32::from(counts(spell.effect(rules)));
            spell.left(rules).0 > 0
        });
    }
}

fn wear_off(tuning: Res<Tuning>, mut spells: ResMut<Spells>) {
    spells.spend(&tuning.rules, |effect| {
        matches!(effect, ItemEffect::Speed(..) | ItemEffect::Reverse(_))
    });
}

fn act(
    tuning: Res<Tuning>,
    mut spells: ResMut<Spells>,
    mut blocks: Blocks,
    mut overflowed: ResMut<Overflowed>,
    mut log: ResMut<Log>,
) {
    let (rules, well) = (&*tuning.rules, tuning.rules.well);
    let cleared = log.0.iter().flat_map(|happening| match happening {
        Happening::Cleared { blocks, .. } => &blocks[..],
        _ => &[],
    });
    let found: Vec<_> = cleared.filter_map(|(cell, block)| Some((*cell, block.item?))).collect();
    for (cell, item) in found {
        if overflowed.0 {
            return;
        }
        log.push(Happening::Acted(item, cell));
        match rules.items[item].effect {
            ItemEffect::Remove(rows) => {
                _ = blocks.rearrange(|Cell(x, y)| Some(Cell(x, y.checked_sub(rows)?)))
            }
            ItemEffect::EmptyColumn => _ = blocks.rearrange(|at| (at.0 != cell.0).then_some(at)),
            ItemEffect::Rise(rows) => {
                overflowed.0 =
                    blocks.rearrange(|Cell(x, y)| well.cell(x.into(), (y + rows).into()));
                for y in 0..rows.min(well.height) {
                    let hole = spells.holes.below(well.width.into()) as u8;
                    for cell in (0..well.width).filter(|x| *x != hole).map(|x| Cell(x, y)) {
                        blocks.spawn(cell, Block::default(), cell);
                    }
                }
            }
            lasting => {
                spells
                    .lasting
                    .retain(|spell| discriminant(&spell.effect(rules)) != discriminant(&lasting));
                spells.lasting.push(Spell { item, spent: 0 });
            }
        }
    }
}
