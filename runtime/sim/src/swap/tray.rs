//! A tray, as the rest of the game sees it.

use rorocube_schemas::model::{Cell, Jewel};

use super::{Doing, Happening, Log, Swap, Tuning, cascade::Cascade, moves, picking::Finger};
use crate::{Matrix, Standing, Ticks, engine::Engine, lattice::Lattice};

/// The board of a game of swaps.
pub struct Tray(pub(crate) Engine);

/// A tray's state. All of it is in a player's sight.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Snapshot {
    /// The pieces.
    pub jewels: Matrix<Jewel>,
    /// Where each came from in the move under way, which may be above the board.
    pub origins: Matrix<Cell>,
    /// What they are doing.
    pub doing: Doing,
    /// For how long they have been.
    pub elapsed: Ticks,
    /// Where the keys are.
    pub cursor: Cell,
    /// The piece that is picked.
    pub picked: Option<Cell>,
    /// A move, once the player has long been idle.
    pub hint: Option<Swap>,
    /// The score and the clock.
    pub standing: Standing,
}

impl Tray {
    pub(crate) fn standing(&self) -> Standing {
        Lattice::standing(&self.0.world, self.0.world.resource::<Tuning>().terms.clock_s)
    }

    /// Whether the pieces wait for the player.
    pub fn is_settled(&self) -> bool {
        self.0.world.resource::<Cascade>().doing == Doing::Nothing
    }

    /// What happened in the last tick.
    pub fn happenings(&self) -> &[Happening] {
        &self.0.world.resource::<Log>().0
    }

    /// The state, in one canonical form.
    pub fn snapshot(&self) -> Snapshot {
        let world = &self.0.world;
        let (rules, cascade, finger) = (
            &world.resource::<Tuning>().rules,
            world.resource::<Cascade>(),
            world.resource::<Finger>(),
        );
        let jewels = Lattice::bodies(world);
        let is_idle = self.is_settled() && cascade.elapsed >= cascade.doing.length(rules);
        let hint = is_idle.then(|| moves(&jewels, rules.shortest_line).next()).flatten();
        Snapshot {
            jewels,
            origins: Lattice::origins(world),
            doing: cascade.doing.clone(),
            elapsed: cascade.elapsed,
            cursor: finger.cursor,
            picked: finger.picked,
            hint,
            standing: self.standing(),
        }
    }
}

impl Snapshot {
    /// The numbers that a replay's hash covers.
    pub(crate) fn fingerprint(&self) -> Vec<u64> {
        let jewels = self
            .jewels
            .size()
            .cells()
            .map(|cell| self.jewels.get(cell).map_or(0, |jewel| jewel.0 + 1));
        let fingers = [self.cursor].into_iter().chain(self.picked).flat_map(|Cell(x, y)| [x, y]);
        let small = jewels.chain(fingers).map(u64::from);
        self.standing
            .fingerprint()
            .into_iter()
            .chain([self.elapsed.0.into()])
            .chain(small)
            .collect()
    }
}
