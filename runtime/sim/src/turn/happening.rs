//! What happened in a tick, for the stage's events, the rival, and the picture and sound.

use rorocube_schemas::model::{Attack, Cell, Color, Cube, Reward, Seconds};

use crate::kinds::KindEvent;

/// Something that happened on one board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Happening {
    /// The frame moved.
    Moved,
    /// A turn began.
    TurnBegan,
    /// A turn or a Build was refused.
    Refused,
    /// Cubes came to rest.
    Landed,
    /// The stack rose a row.
    Rose {
        /// Whether Build raised the stack, in which case no slide came first.
        built: bool,
    },
    /// A burst started to shake.
    BurstBegan,
    /// A cube joined a chain.
    Joined(Cell),
    /// An item fired.
    Fired(Cell),
    /// A burst cleared.
    Cleared(Clear),
    /// A combo ended at this step. A lone burst is a combo of 1.
    ComboEnded(u32),
    /// An item was earned.
    Earned(Reward),
    /// A chain sent an attack.
    Sent(Attack),
    /// An attack on this board was announced.
    Announced(Attack),
    /// An attack on this board landed.
    Struck(Attack),
    /// Glue fused these cells.
    Fused(Cell, Cell),
    /// The clock gained time.
    TimeAdded(Seconds),
    /// The next level began.
    LevelUp,
    /// Something happened to a cube of a kind.
    Kind(KindEvent),
    /// An action or an attack changed the colour or the kind of this cube.
    Changed(Cell),
}

/// A burst, as it cleared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clear {
    /// Its step in the combo, from 1.
    pub step: u32,
    /// What it scored.
    pub points: u64,
    /// The burst's chains, the lowest and then leftmost first.
    pub chains: Vec<ClearedChain>,
}

/// A chain, as it cleared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClearedChain {
    /// Its colour.
    pub color: Color,
    /// What it held.
    pub cubes: Vec<(Cell, Cube)>,
}

impl ClearedChain {
    /// The number of cells in the chain.
    pub fn size(&self) -> u32 {
        self.cubes.len() as u32
    }
}

pub(super) type Log = crate::engine::Log<Happening>;
