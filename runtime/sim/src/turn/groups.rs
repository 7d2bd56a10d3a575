//! Finding the groups of cubes that are large enough to be chains.

use rorocube_schemas::model::{Color, Cube};

use super::{CellSet, Geometry};

/// The cubes that are free to form chains.
#[derive(Clone, Copy, Debug, Default)]
pub struct Matchable {
    pub(super) by_color: [CellSet; Color::ALL.len()],
    pub(super) wild: CellSet,
    /// The cells that count toward a chain's least size: a pair or rock counts once.
    pub(super) counted: CellSet,
}

impl Matchable {
    /// These cubes, of which the `wild` ones match any colour and the `unmatched` ones none.
    pub fn new(
        cubes: impl Iterator<Item = (usize, Cube)>,
        wild: CellSet,
        unmatched: CellSet,
    ) -> Self {
        let mut all = Self::default();
        for (index, cube) in cubes {
            let cell = CellSet::one(index);
            all.wild |= cell & wild;
            if let Some(color) = cube.color {
                all.by_color[color as usize] |= cell - wild - unmatched;
            }
            if cube.is_anchor() {
                all.counted |= cell;
            }
        }
        all
    }

    /// The groups of at least `least` cubes, from the lowest, then leftmost. A wild cube that two groups want
    /// goes to the first, and the other must be large enough without it.
    pub fn groups(mut self, least: u32, geometry: &Geometry) -> Vec<(Color, CellSet)> {
        let mut groups = Vec::new();
        loop {
            let mut found = self.overlapping_groups(least, geometry);
            let Some(&(color, first)) = found.first().filter(|_| !self.wild.is_empty()) else {
                groups.append(&mut found);
                return groups;
            };
            self.by_color[color as usize] = self.by_color[color as usize] - first;
            self.wild = self.wild - first;
            groups.push((color, first));
        }
    }

    fn overlapping_groups(&self, least: u32, geometry: &Geometry) -> Vec<(Color, CellSet)> {
        let mut groups = Vec::new();
        for (color, mut left) in Color::ALL.into_iter().zip(self.by_color) {
            while !left.is_empty() {
                let group = geometry.flood(left.first(), left | self.wild);
                left = left - group;
                if (group & self.counted).size() >= least {
                    groups.push((color, group));
                }
            }
        }
        groups.sort_by_key(|(_, cells)| cells.first().0);
        groups
    }
}
