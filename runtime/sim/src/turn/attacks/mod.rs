//! Attacks on this board: announced, landing and wearing off.
//!
//! Attacks that last are only timers here. `frame.rs` applies fences, big frames and reversed controls, and
//! `view.rs` applies fences and blindness.

mod drops;
mod glue;
mod infect;

use bevy_ecs::prelude::*;
use rorocube_schemas::model::{Attack, AttackKind, Color, Input, Millis};

use super::{
    Frame, Geometry, Happening, Origin, Phase, Tuning,
    board::{Board, Maker},
    combos::Combo,
    dealing::Dealer,
    happening::Log,
    turning::Turns,
};
use crate::{Random, Stream, Ticks, rewind::Rewindable};

pub(super) fn plugin(world: &mut World, schedule: &mut Schedule) {
    let Origin { seed, side } = *world.resource();
    let random = Random::new(seed, Stream::Attacks(side));
    world.insert_state(Attacks {
        announced: Vec::new(),
        due: Vec::new(),
        effects: Vec::new(),
        random,
    });
    let is_due = |attacks: Res<Attacks>| !attacks.due.is_empty();
    let is_timed =
        |attacks: Res<Attacks>| !attacks.announced.is_empty() || !attacks.effects.is_empty();
    schedule.add_systems((
        approach.run_if(is_timed).in_set(Phase::Attacks),
        land.run_if(is_due).in_set(Phase::Landing),
    ));
}

/// An attack that is announced or in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pending {
    /// The attack's kind, size and duration.
    pub attack: Attack,
    /// The time since the attack was announced or, once it is in force, since it landed.
    pub elapsed: Ticks,
}

#[derive(Resource, Clone, Debug, PartialEq)]
pub(super) struct Attacks {
    pub announced: Vec<Pending>,
    /// Drops and glue that wait for a turn or a combo to end.
    pub due: Vec<Attack>,
    /// The lasting attacks in force, at most one of each kind.
    pub effects: Vec<Pending>,
    pub random: Random,
}

impl Attacks {
    pub fn announce(&mut self, attack: Attack) {
        self.announced.push(Pending { attack, elapsed: Ticks::ZERO });
    }

    /// Announces a stage's own attack: what a chain of a random colour in use would send at this strength.
    pub fn announce_scripted(&mut self, strength: u32, tuning: &Tuning, dealer: &Dealer) {
        let cells = tuning.attacks.scripted_cells.of(strength);
        let color = self.random.pick(dealer.colors(tuning)).unwrap_or(Color::Red);
        tuning.attacks.sent_by(color, cells, cells).for_each(|attack| self.announce(attack));
    }

    /// Puts a lasting attack in force. If one of its kind is in force already, the greater strength and the
    /// longer remaining time are kept.
    fn renew(&mut self, attack: Attack) {
        let left = |effect: &Pending| Ticks::from(Millis(effect.attack.ms)) - effect.elapsed;
        let mut renewed = Pending { attack, elapsed: Ticks::ZERO };
        if let Some(old) =
            self.effects.extract_if(.., |effect| effect.attack.kind == attack.kind).next()
        {
            renewed = if left(&old) > left(&renewed) { old } else { renewed };
            let stronger = if old.attack.amount > attack.amount { old.attack } else { attack };
            renewed.attack = Attack { ms: renewed.attack.ms, ..stronger };
        }
        self.effects.push(renewed);
    }

    pub fn effect(&self, kind: AttackKind) -> Option<Attack> {
        self.effects.iter().map(|effect| effect.attack).find(|attack| attack.kind == kind)
    }

    /// What a press does, which is its opposite while the controls are reversed.
    pub fn obeyed(&self, input: Input) -> Input {
        if self.effect(AttackKind::Reverse).is_some() { input.reversed() } else { input }
    }

    /// The coming ticks in which none is announced, comes due or wears off.
    pub fn lull(&self, tuning: &Tuning) -> Ticks {
        let warnings = self.announced.iter().map(|pending| match pending.elapsed {
            Ticks::ZERO => Ticks::ZERO,
            elapsed => elapsed.short_of(tuning.attacks.warning_ms),
        });
        let effects = self.effects.iter().map(|it| it.elapsed.short_of(Millis(it.attack.ms)));
        warnings.chain(effects).fold(Ticks::FOREVER, Ticks::min)
    }

    /// The rows that are fenced off, which always leave the frame room.
    pub fn fence_rows(&self, geometry: &Geometry, frame: Frame) -> u8 {
        let rows = self.effect(AttackKind::Fence).map_or(0, |fence| fence.amount);
        rows.min((geometry.height - frame.side).into()) as u8
    }
}

fn approach(tuning: Res<Tuning>, mut attacks: ResMut<Attacks>, mut log: ResMut<Log>) {
    attacks.effects.retain_mut(|effect| !effect.elapsed.advance_to(Millis(effect.attack.ms)));
    for Pending { attack, mut elapsed } in std::mem::take(&mut attacks.announced) {
        if elapsed == Ticks::ZERO {
            log.push(Happening::Announced(attack));
        }
        if !elapsed.advance_to(tuning.attacks.warning_ms) {
            attacks.announced.push(Pending { attack, elapsed });
        } else if attack.kind.lasts() {
            attacks.renew(attack);
            log.push(Happening::Struck(attack));
        } else {
            attacks.due.push(attack);
        }
    }
}

fn land(
    (tuning, turns, combo): (Res<Tuning>, Res<Turns>, Res<Combo>),
    dealer: Res<Dealer>,
    mut attacks: ResMut<Attacks>,
    mut board: Board,
    commands: Commands,
    mut log: ResMut<Log>,
) {
    if turns.current.is_some() || combo.step > 0 {
        return;
    }
    let colors: Vec<_> = dealer.colors(&tuning).collect();
    let mut maker = Maker { commands, kinds: &tuning.cubes };
    for attack in std::mem::take(&mut attacks.due) {
        let random = &mut attacks.random;
        // The amount is capped at the board's size: each cube takes a cell, so any more would be discarded.
        for _ in 0..attack.amount.min(board.geometry().rows_from(0).size()) {
            match attack.kind {
                AttackKind::Grey => {
                    drops::grey(&tuning.attacks, &colors, random, &mut board.grid, &mut maker)
                }
                AttackKind::Rocks => drops::rock(&colors, random, &mut board.grid, &mut maker),
                AttackKind::Glue => {
                    log.0.extend(glue::fuse_one_pair(random, &mut board, &mut maker))
                }
                AttackKind::Drop(kind) => {
                    drops::of_kind(kind, &colors, random, &mut board.grid, &mut maker)
                }
                AttackKind::Infect(kind) => {
                    log.0.extend(infect::infect_one(kind, random, &mut board, &mut maker))
                }
                // These last for a time, so `approach` puts them in force, and they never come due.
                AttackKind::Fence
                | AttackKind::Blind
                | AttackKind::BigFrame
                | AttackKind::Reverse => {}
            }
        }
        log.push(Happening::Struck(attack));
    }
}
