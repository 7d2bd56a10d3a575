//! Finds every state that a player can be in, at every point of the graph, and the shortest way to any.

use std::collections::{BTreeMap, BTreeSet};

use rorocube_schemas::model::Decision;

use super::{
    graph::{Edge, Graph, Node, NodeRole},
    logic::{Field, Guard},
    sets::{Budgeted, Set, Sets},
};

/// Following an edge costs about as much as visiting this many nodes of a diagram.
const STEPS_AN_EDGE: usize = 2;

pub(super) struct Search {
    pub graph: Graph,
    pub sets: Sets,
    pub leaving: Vec<Vec<usize>>,
    pub entering: Vec<Vec<usize>>,
    ranks: Vec<usize>,
    /// For each edge, the states that can take it.
    guards: Vec<Set>,
    pub start: Set,
    /// For each node, the states that are known to be possible there.
    pub reached: Vec<Set>,
}

/// Nodes that wait their turn. One campaign is used up before the next, and within it a short loop, such as losing and
/// trying again, before what follows. The sets then stay close to products of simple ones, which are small.
#[derive(Default)]
struct Queue {
    waiting: BTreeSet<(usize, u8, usize, Node)>,
    /// That of the node in hand. The menu belongs to whichever campaign has just led to it.
    group: usize,
}

impl Queue {
    fn push(&mut self, graph: &Graph, node: Node, rank: usize) {
        let (group, delay) = match graph.roles[node] {
            NodeRole::Game | NodeRole::Script => (graph.groups[node], 0),
            NodeRole::Select => (graph.groups[node], 1),
            NodeRole::Menu => (self.group, 2),
            NodeRole::Aside => (usize::MAX, 3),
        };
        self.waiting.insert((group, delay, rank, node));
    }

    fn next(&mut self) -> Option<Node> {
        let own =
            self.waiting.range((self.group, 0, 0, 0)..).next().filter(|next| next.0 == self.group);
        let next @ (group, .., node) = *own.or(self.waiting.first())?;
        self.waiting.remove(&next);
        self.group = group;
        Some(node)
    }
}

/// The states at a node that are some number of decisions from a target and no fewer, and the edges that lead on from
/// them, each with the position of the layer that it leads to.
struct Layer {
    states: Set,
    onward: Vec<(usize, usize)>,
}

impl Search {
    pub fn new(mut graph: Graph, mut sets: Sets) -> Budgeted<Self> {
        let live = graph.forget_what_is_never_read();
        let start = sets.of(&Guard::all(
            live.ones().rev().map(|it| Guard::Is(Field(it), graph.fields[it].start)),
        ))?;
        let (leaving, entering) =
            (graph.edges_by(|edge| edge.from), graph.edges_by(|edge| edge.to));
        let (ranks, reached) = (graph.ranks(&leaving), vec![Set::NONE; graph.roles.len()]);
        let guards =
            graph.edges.iter().map(|edge| sets.of(&edge.guard)).collect::<Budgeted<_>>()?;
        Ok(Self { graph, sets, leaving, entering, ranks, guards, start, reached })
    }

    /// The states that an edge makes of these.
    pub fn after(&mut self, edge: usize, states: Set) -> Budgeted<Set> {
        let (Edge { changes, forgets, .. }, sets) = (&self.graph.edges[edge], &mut self.sets);
        sets.spend(STEPS_AN_EDGE)?;
        let taken = sets.and(states, self.guards[edge])?;
        if taken.is_empty() {
            return Ok(taken);
        }
        let kept = forgets.iter().try_fold(taken, |states, field| sets.forget(states, *field))?;
        changes.iter().try_fold(kept, |states, change| sets.after(states, *change))
    }

    /// Those of `among` that an edge takes to one of `states`.
    fn before(&mut self, edge: usize, states: Set, among: Set) -> Budgeted<Set> {
        let (Edge { changes, .. }, sets) = (&self.graph.edges[edge], &mut self.sets);
        sets.spend(STEPS_AN_EDGE)?;
        if among.is_empty() {
            return Ok(among);
        }
        let earlier =
            changes.iter().rev().try_fold(states, |states, change| sets.before(states, *change))?;
        sets.and(earlier, self.guards[edge]).and_then(|earlier| sets.and(earlier, among))
    }

    /// Fills in [`Self::reached`]. What it holds when the budget runs out is still true, but is not all.
    pub fn run(&mut self) -> Budgeted<()> {
        let mut queue = Queue::default();
        self.reached[0] = self.start;
        queue.push(&self.graph, 0, self.ranks[0]);
        while let Some(node) = queue.next() {
            for edge in self.leaving[node].clone() {
                let (to, arriving) =
                    (self.graph.edges[edge].to, self.after(edge, self.reached[node])?);
                let all = self.sets.or(self.reached[to], arriving)?;
                if std::mem::replace(&mut self.reached[to], all) != all {
                    queue.push(&self.graph, to, self.ranks[to]);
                }
            }
        }
        Ok(())
    }

    /// For each node, the reached states from which none of `goals` can be reached.
    pub fn cut_off_from(&mut self, goals: Vec<Set>) -> Budgeted<Vec<Set>> {
        let (mut leading, mut queue) = (goals, Queue::default());
        let last = self.ranks.len();
        for node in (0..last).filter(|node| !leading[*node].is_empty()) {
            queue.push(&self.graph, node, last - self.ranks[node]);
        }
        while let Some(node) = queue.next() {
            for edge in self.entering[node].clone() {
                let from = self.graph.edges[edge].from;
                if leading[from] == self.reached[from] {
                    continue;
                }
                let earlier = self.before(edge, leading[node], self.reached[from])?;
                let all = self.sets.or(leading[from], earlier)?;
                if std::mem::replace(&mut leading[from], all) != all {
                    queue.push(&self.graph, from, last - self.ranks[from]);
                }
            }
        }
        self.reached
            .iter()
            .zip(leading)
            .map(|(all, leading)| self.sets.minus(*all, leading))
            .collect()
    }

    /// The fewest decisions that bring a new player to one of these states. It works back from them, so a variable
    /// that has no bearing on the way never enters the sets.
    pub fn way_to(&mut self, targets: &[(Node, Set)]) -> Budgeted<Option<Vec<Decision>>> {
        let (last, mut layers) = (self.ranks.len(), Vec::new());
        let (mut seen, mut open) = (vec![Set::NONE; last], BTreeMap::new());
        let empty = || Layer { states: Set::NONE, onward: Vec::new() };
        for &(node, states) in targets {
            let layer = open.entry((0, last - self.ranks[node], node)).or_insert_with(empty);
            layer.states = self.sets.or(layer.states, states)?;
        }
        while let Some(((decisions, _, node), mut layer)) = open.pop_first() {
            let all = self.sets.or(seen[node], layer.states)?;
            if std::mem::replace(&mut seen[node], all) == all {
                continue;
            }
            // With the nearer states left in, a set is often simpler, and what they lead from has been seen already.
            layer.states = all;
            layers.push(layer);
            if node == 0 && !self.sets.and(all, self.start)?.is_empty() {
                return self.trace(&layers).map(Some);
            }
            for edge in self.entering[node].clone() {
                let from = self.graph.edges[edge].from;
                let earlier = self.before(
                    edge,
                    all,
                    if self.reached[from].is_empty() { Set::NONE } else { Set::ALL },
                )?;
                if !self.sets.minus(earlier, seen[from])?.is_empty() {
                    let decisions =
                        decisions + usize::from(self.graph.edges[edge].decision.is_some());
                    let next = open
                        .entry((decisions, last - self.ranks[from], from))
                        .or_insert_with(empty);
                    next.states = self.sets.or(next.states, earlier)?;
                    next.onward.push((edge, layers.len() - 1));
                }
            }
        }
        Ok(None)
    }

    /// Takes a new player from the last layer to a target.
    fn trace(&mut self, layers: &[Layer]) -> Budgeted<Vec<Decision>> {
        let (mut way, mut states) = (Vec::new(), self.start);
        let mut onward = layers[layers.len() - 1].onward.iter();
        while let Some(&(edge, layer)) = onward.next() {
            let later = self
                .after(edge, states)
                .and_then(|later| self.sets.and(later, layers[layer].states))?;
            if !later.is_empty() {
                way.extend(self.graph.edges[edge].decision.clone());
                (states, onward) = (later, layers[layer].onward.iter());
            }
        }
        Ok(way)
    }
}
