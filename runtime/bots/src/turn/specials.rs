//! The cubes of kinds on a compact board. There can be any number of kinds and few cubes are of one, so they are
//! kept in a list beside the bit planes.

use rorocube_schemas::model::{CubeRules, Mark, Matching};
use rorocube_sim::{kinds::Wear, turn::CellSet};

/// A cube of a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Special {
    pub index: usize,
    /// `None` for a cube that has become plain, and is listed only until its burst ends.
    pub mark: Option<Mark>,
    pub wear: Wear,
    /// The burst has hit it, and now leaves it alone.
    pub is_struck: bool,
    /// Its timer has asked for it to start a chain.
    pub is_kindled: bool,
    pub matches: Matching,
    pub is_fixed: bool,
    pub is_floating: bool,
    pub is_scenery: bool,
}

impl Special {
    pub fn new(index: usize, mark: Option<Mark>, kind: Option<&CubeRules>) -> Self {
        Self {
            index,
            mark,
            wear: Wear::default(),
            is_struck: false,
            is_kindled: false,
            matches: kind.map_or(Matching::OwnColor, CubeRules::matching),
            is_fixed: kind.is_some_and(CubeRules::is_fixed),
            is_floating: kind.is_some_and(CubeRules::is_floating),
            is_scenery: kind.is_some_and(|kind| kind.scenery.is_some()),
        }
    }
}

/// In the order of their cells, so that equal boards have equal lists. On a simple stage it is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Specials(pub Vec<Special>);

impl Specials {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The cells of those that are wanted.
    #[inline]
    pub fn cells(&self, is_wanted: impl Fn(&Special) -> bool) -> CellSet {
        self.0.iter().filter(|cube| is_wanted(cube)).map(|cube| cube.index).collect()
    }

    #[inline]
    pub fn matching(&self, wanted: Matching) -> CellSet {
        self.cells(|cube| cube.matches == wanted)
    }

    pub fn at(&self, index: usize) -> Option<&Special> {
        self.0.iter().find(|cube| cube.index == index)
    }

    pub fn at_mut(&mut self, index: usize) -> Option<&mut Special> {
        self.0.iter_mut().find(|cube| cube.index == index)
    }

    pub fn insert(&mut self, cube: Special) {
        self.0.insert(self.0.partition_point(|other| other.index < cube.index), cube);
    }

    #[inline]
    pub fn remove(&mut self, cells: CellSet) {
        if !self.is_empty() {
            self.0.retain(|cube| !cells.has(cube.index));
        }
    }

    /// A hash of the list, which is 0 if it is empty, and is the same on every machine.
    #[inline]
    pub fn digest(&self) -> u64 {
        self.0.iter().fold(0, |digest, cube| {
            let sign = cube.mark.map_or(0, |mark| mark.sign().into());
            let words = [cube.index as u32, sign, cube.wear.hits, cube.wear.elapsed];
            xxhash_rust::xxh3::xxh3_64_with_seed(words.map(u32::to_le_bytes).as_flattened(), digest)
        })
    }

    /// Forgets which cubes the last burst hit.
    pub fn forget_strikes(&mut self) {
        self.0.retain(|cube| cube.mark.is_some() || cube.is_kindled);
        self.0.iter_mut().for_each(|cube| cube.is_struck = false);
    }

    /// Changes those in these cells, which may move them.
    #[inline]
    pub fn shift(&mut self, cells: CellSet, change: impl Fn(&mut Special)) {
        if !self.is_empty() {
            self.0.iter_mut().filter(|cube| cells.has(cube.index)).for_each(change);
            self.0.sort_unstable_by_key(|cube| cube.index);
        }
    }
}
