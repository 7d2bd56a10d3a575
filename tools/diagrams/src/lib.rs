//! Sets of rows of bits, as reduced, ordered binary decision diagrams that share their nodes.
//!
//! The story's explorer makes thousands of sets that differ in a few bits, and must give up at the same point on
//! every machine. So all sets live in one table, and each node visited is counted against a budget. This is a crate
//! so that it is optimised in every build.

use rustc_hash::FxHashMap;

/// The most bits that a row can have. Operations recurse once for each.
pub const MOST_BITS: u32 = 6000;

/// The budget has run out.
#[derive(Clone, Copy, Debug)]
pub struct GaveUp;

/// The result of work that may run out of budget.
pub type Budgeted<T> = Result<T, GaveUp>;

/// A set in some [`Diagrams`]. Equal sets have equal handles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Set(u32);

impl Set {
    /// No row.
    pub const NONE: Self = Self(0);
    /// Every row.
    pub const ALL: Self = Self(1);

    /// Whether it has no row.
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }
}

/// The rows whose `bit` is clear and that are in the first branch, with those whose is set and that are in the second.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    bit: u32,
    branches: [Set; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Operation {
    And(Set),
    Or(Set),
    Minus(Set),
    /// Of every second bit, from the first of these to the last.
    Forget(u16, u16),
}

/// Holds every set that has been made.
pub struct Diagrams {
    nodes: Vec<Node>,
    handles: FxHashMap<Node, Set>,
    results: FxHashMap<(Set, Operation), Set>,
    /// How many more nodes may be visited.
    pub budget: usize,
}

impl Diagrams {
    /// With only [`Set::NONE`] and [`Set::ALL`].
    pub fn new(budget: usize) -> Self {
        let ends = [Set::NONE, Set::ALL].map(|end| Node { bit: u32::MAX, branches: [end; 2] });
        Self {
            nodes: ends.into(),
            handles: FxHashMap::default(),
            results: FxHashMap::default(),
            budget,
        }
    }

    /// Takes some steps from the budget.
    pub fn spend(&mut self, steps: usize) -> Budgeted<()> {
        let left = self.budget.checked_sub(steps);
        self.budget = left.unwrap_or(0);
        left.map(drop).ok_or(GaveUp)
    }

    /// The rows in which a bit has this value.
    pub fn literal(&mut self, bit: u32, value: bool) -> Set {
        self.node(bit, if value { [Set::NONE, Set::ALL] } else { [Set::ALL, Set::NONE] })
    }

    /// The rows that are in both.
    pub fn and(&mut self, a: Set, b: Set) -> Budgeted<Set> {
        match (a, b) {
            (Set::NONE, _) | (_, Set::NONE) => Ok(Set::NONE),
            (Set::ALL, other) | (other, Set::ALL) => Ok(other),
            _ if a == b => Ok(a),
            _ => self.combine(a, b, Operation::And(b), Self::and),
        }
    }

    /// The rows that are in either.
    pub fn or(&mut self, a: Set, b: Set) -> Budgeted<Set> {
        match (a, b) {
            (Set::ALL, _) | (_, Set::ALL) => Ok(Set::ALL),
            (Set::NONE, other) | (other, Set::NONE) => Ok(other),
            _ if a == b => Ok(a),
            _ => self.combine(a, b, Operation::Or(b), Self::or),
        }
    }

    /// The rows of `a` that are not in `b`.
    pub fn minus(&mut self, a: Set, b: Set) -> Budgeted<Set> {
        match (a, b) {
            (Set::NONE, _) | (_, Set::NONE) => Ok(a),
            _ if a == b || b == Set::ALL => Ok(Set::NONE),
            _ => self.combine(a, b, Operation::Minus(b), Self::minus),
        }
    }

    /// The same rows with both values of `first`, and of every second bit after it up to `last`.
    pub fn forget(&mut self, set: Set, first: u32, last: u32) -> Budgeted<Set> {
        let Node { bit, branches: [clear, is_set] } = self.nodes[set.0 as usize];
        if bit > last {
            return Ok(set);
        }
        self.remembered(set, Operation::Forget(first as u16, last as u16), |all| {
            let branches = [all.forget(clear, first, last)?, all.forget(is_set, first, last)?];
            match bit >= first && (bit - first).is_multiple_of(2) {
                true => all.or(branches[0], branches[1]),
                false => Ok(all.node(bit, branches)),
            }
        })
    }

    fn combine(
        &mut self,
        a: Set,
        b: Set,
        operation: Operation,
        join: fn(&mut Self, Set, Set) -> Budgeted<Set>,
    ) -> Budgeted<Set> {
        self.remembered(a, operation, |all| {
            let bit = all.nodes[a.0 as usize].bit.min(all.nodes[b.0 as usize].bit);
            let [a, b] = [a, b].map(|set| match all.nodes[set.0 as usize] {
                node if node.bit == bit => node.branches,
                _ => [set; 2],
            });
            let branches = [join(all, a[0], b[0])?, join(all, a[1], b[1])?];
            Ok(all.node(bit, branches))
        })
    }

    fn remembered(
        &mut self,
        set: Set,
        operation: Operation,
        work: impl FnOnce(&mut Self) -> Budgeted<Set>,
    ) -> Budgeted<Set> {
        /// Past this many, results are dropped. They can be worked out again, and a small table is a fast one.
        const MOST_RESULTS: usize = 400_000;
        if let Some(known) = self.results.get(&(set, operation)) {
            return Ok(*known);
        }
        self.spend(1)?;
        let made = work(self)?;
        if self.results.len() >= MOST_RESULTS {
            self.results.clear();
        }
        self.results.insert((set, operation), made);
        Ok(made)
    }

    fn node(&mut self, bit: u32, branches: [Set; 2]) -> Set {
        if branches[0] == branches[1] {
            return branches[0];
        }
        *self.handles.entry(Node { bit, branches }).or_insert_with_key(|node| {
            self.nodes.push(*node);
            Set(self.nodes.len() as u32 - 1)
        })
    }
}
