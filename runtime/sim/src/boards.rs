//! The boards of a game, whichever family they are of.

use rorocube_schemas::model::{Cell, Setup};

use crate::{
    Inspection, Standing,
    engine::{Engine, Origin},
    fall::Well,
    lattice::Lattice,
    memory::Memory,
    swap::Tray,
    turn::Side,
};

pub(crate) enum Boards {
    Turn(Vec<Side>),
    Fall(Well),
    Swap(Tray),
}

impl Boards {
    /// As they start; or, given a memory of each, as they were.
    pub fn new(setup: &Setup, seed: u64, memories: &[Memory]) -> Self {
        let origin = |side| Origin { seed, side };
        match setup {
            Setup::Turn(turn) => {
                let side = |side| {
                    Side(Engine::new(&turn.for_side(side), origin(side), memories.get(side)))
                };
                Self::Turn((0..=usize::from(turn.duel)).map(side).collect())
            }
            Setup::Fall(fall) => Self::Fall(Well(Engine::new(fall, origin(0), memories.first()))),
            Setup::Swap(swap) => Self::Swap(Tray(Engine::new(swap, origin(0), memories.first()))),
        }
    }

    pub fn engine(&self, side: usize) -> Option<&Engine> {
        match self {
            Self::Turn(sides) => sides.get(side).map(|side| &side.0),
            Self::Fall(Well(engine)) | Self::Swap(Tray(engine)) => (side == 0).then_some(engine),
        }
    }

    pub fn engines(&self) -> impl Iterator<Item = &Engine> {
        (0..).map_while(|side| self.engine(side))
    }

    /// `setup` must be one that they can go on under.
    pub fn retune(&mut self, setup: &Setup) {
        match (self, setup) {
            (Self::Turn(sides), Setup::Turn(turn)) => sides
                .iter_mut()
                .enumerate()
                .for_each(|(index, side)| side.retune(&turn.for_side(index))),
            (Self::Fall(well), Setup::Fall(fall)) => well.0.retune(fall),
            (Self::Swap(tray), Setup::Swap(swap)) => tray.0.retune(swap),
            _ => {}
        }
    }

    /// Of the first.
    pub fn standing(&self) -> Standing {
        match self {
            Self::Turn(sides) => sides[0].standing(),
            Self::Fall(well) => well.standing(),
            Self::Swap(tray) => tray.standing(),
        }
    }

    /// What is in a cell of the first.
    pub fn inspect(&self, cell: Cell) -> Option<Inspection> {
        match self {
            Self::Turn(sides) => sides[0].inspect(cell.0, Some(cell.1)),
            Self::Fall(Well(engine)) | Self::Swap(Tray(engine)) => {
                Inspection::of(&engine.world, engine.world.resource::<Lattice>().0.get(cell)?)
            }
        }
    }

    /// Whether the first waits for nothing but the player.
    pub fn is_settled(&self) -> bool {
        match self {
            Self::Turn(sides) => sides[0].is_settled(),
            Self::Fall(well) => well.is_settled(),
            Self::Swap(tray) => tray.is_settled(),
        }
    }

    /// The numbers that a replay's hash covers.
    pub fn fingerprint(&self) -> Vec<u64> {
        match self {
            Self::Turn(sides) => {
                sides.iter().flat_map(|side| side.snapshot().fingerprint()).collect()
            }
            Self::Fall(well) => well.snapshot().fingerprint(),
            Self::Swap(tray) => tray.snapshot().fingerprint(),
        }
    }
}
