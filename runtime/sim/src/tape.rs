//! A recording of all that reaches a game from outside: presses, and attacks that a designer fired.

use rorocube_schemas::model::{FiredAttack, Input, Presses};

use crate::Ticks;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tape {
    /// Each side's presses, in tick order.
    pub presses: [Presses; 2],
    pub fired: Vec<FiredAttack>,
    pub length: Ticks,
}

impl Tape {
    pub fn inputs_at(&self, tick: Ticks) -> [Option<Input>; 2] {
        self.presses.each_ref().map(|presses| {
            presses.binary_search_by_key(&tick.0, |press| press.0).ok().map(|at| presses[at].1)
        })
    }

    /// Forgets what came after `tick`.
    pub fn cut(&mut self, tick: Ticks) {
        if self.length > tick {
            self.presses.iter_mut().for_each(|presses| presses.retain(|press| press.0 <= tick.0));
            self.fired.retain(|attack| attack.tick <= tick.0);
            self.length = tick;
        }
    }

    /// The first tick at which `other` differs from this tape, or has run out before it. `None` if no press
    /// or attack differs and `other` is at least as long.
    pub fn parts_from(&self, other: &Self) -> Option<Ticks> {
        fn first<T: PartialEq>(own: &[T], other: &[T], tick: impl Fn(&T) -> u32) -> Option<u32> {
            let shared = own.iter().zip(other).take_while(|(a, b)| a == b).count();
            own.get(shared).into_iter().chain(other.get(shared)).map(tick).min()
        }
        let sides = self.presses.iter().zip(&other.presses);
        sides
            .filter_map(|(own, other)| first(own, other, |press| press.0))
            .chain(first(&self.fired, &other.fired, |attack| attack.tick))
            .chain((other.length < self.length).then(|| other.length.0 + 1))
            .min()
            .map(Ticks)
    }
}
