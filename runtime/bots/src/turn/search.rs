//! Beam search over forecasts. It can stop after any board and go on at the next tick.

use std::{cmp::Reverse, collections::BinaryHeap, sync::Arc};

use rorocube_schemas::model::{BotProfile, Cell, Rules};
use rorocube_sim::{
    Ticks,
    turn::{CellSet, Frame},
};

use super::Forecast;

/// What a search is after.
pub(crate) trait Aim: Send + Sync {
    /// The worth of a plan that stops at this board, having taken `spent`. Higher is better. It may play on with the board.
    fn worth(&self, forecast: &mut Forecast, spent: Spent) -> i64;
}

/// What a line of play has cost.
#[derive(Clone, Copy, Default)]
pub(crate) struct Spent {
    pub idle: Ticks,
    pub shaking: Ticks,
}

/// One turn of a plan.
#[derive(Clone)]
pub(crate) struct Move {
    pub frame: Frame,
    pub clockwise: bool,
    /// The board that the plan expects just before this turn.
    pub before: Forecast,
}

/// Where a search starts.
pub(crate) struct Root {
    pub forecast: Forecast,
    pub frame: Frame,
    pub fence_rows: u8,
    /// How long the frame can travel before the first turn could begin anyway.
    pub head_start: Ticks,
}

#[derive(Clone)]
struct Node {
    forecast: Forecast,
    corner: Cell,
    head_start: Ticks,
    spent: Spent,
}

/// A turn from a kept node, and its worth. Most are dropped, so their boards are not stored.
/// The best sorts first, and no two tie.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    worth: Reverse<i64>,
    parent: u32,
    place: u8,
    clockwise: bool,
}

pub(crate) struct Search {
    aim: Arc<dyn Aim>,
    rules: Arc<Rules>,
    profile: Arc<BotProfile>,
    /// How long a turn takes, and a press.
    times: (Ticks, Ticks),
    /// Everywhere that the frame can go, with the cells that it turns there.
    places: Vec<(Frame, CellSet)>,
    /// Every node kept so far, with the turn that led to it. Those from `next` on are unexpanded.
    kept: Vec<(Node, Option<Candidate>)>,
    next: usize,
    /// Of the boards that turns have led to among those.
    digests: Vec<u64>,
    candidates: Vec<Reverse<Candidate>>,
    depth: u32,
    examined: u32,
    best: (i64, Option<Candidate>),
}

impl Search {
    pub fn new(root: Root, aim: Arc<dyn Aim>, rules: Arc<Rules>, profile: Arc<BotProfile>) -> Self {
        let (geometry, frame) = (root.forecast.geometry, root.frame);
        let corners = (root.fence_rows..=geometry.height - frame.side)
            .flat_map(|y| (0..=geometry.width - frame.side).map(move |x| Cell(x, y)));
        let places = corners
            .map(|corner| Frame { corner, ..frame })
            .map(|frame| (frame, frame.cells(&geometry)))
            .collect();
        // With nothing shaking, standing still gains nothing, so any turn is better.
        let standing = if root.forecast.is_shaking() {
            aim.worth(&mut root.forecast.clone(), Spent::default())
        } else {
            i64::MIN
        };
        let node = Node {
            forecast: root.forecast,
            corner: frame.corner,
            head_start: root.head_start,
            spent: Spent::default(),
        };
        let (kept, best) = (vec![(node, None)], (standing, None));
        Self {
            aim,
            times: (rules.frame.turn_ms.into(), profile.key_ms.into()),
            rules,
            profile,
            places,
            kept,
            next: 0,
            digests: Vec::new(),
            candidates: Vec::new(),
            depth: 1,
            examined: 0,
            best,
        }
    }

    /// Goes on until about `boards` have been examined in all.
    pub fn work_until(&mut self, boards: u32) {
        while self.examined < boards && self.next < self.kept.len() {
            self.expand(self.next);
            self.next += 1;
            if self.next == self.kept.len() && self.depth < self.profile.search.turns {
                self.keep_best();
                self.depth += 1;
            }
        }
    }

    /// The best sequence of turns found so far, in reverse order.
    pub fn plan(&self) -> Vec<Move> {
        let line = std::iter::successors(self.best.1, |turn| self.kept[turn.parent as usize].1);
        let to_move = |turn: Candidate| Move {
            frame: self.places[usize::from(turn.place)].0,
            clockwise: turn.clockwise,
            before: self.kept[turn.parent as usize].0.forecast.clone(),
        };
        line.map(to_move).collect()
    }

    fn expand(&mut self, parent: usize) {
        let node = &self.kept[parent].0;
        let (filled, mut child) = (node.forecast.board.filled(), node.clone());
        for (place, &(_, cells)) in (0..).zip(&self.places) {
            if !cells.meets(filled) || !node.forecast.can_turn(cells) {
                continue;
            }
            for clockwise in [true, false] {
                if !self.turn(node, (place, clockwise), &mut child) {
                    continue;
                }
                let worth = self.aim.worth(&mut child.forecast, child.spent);
                let candidate =
                    Candidate { worth: Reverse(worth), parent: parent as u32, place, clockwise };
                self.candidates.push(Reverse(candidate));
                self.examined += 1;
                if worth > self.best.0 {
                    self.best = (worth, Some(candidate));
                }
            }
        }
    }

    /// Makes `child` the node after a turn. Tells whether there is one: not if the turn changes nothing, or the shake
    /// would end first.
    #[inline]
    fn turn(&self, parent: &Node, (place, clockwise): (u8, bool), child: &mut Node) -> bool {
        let (frame, cells) = self.places[usize::from(place)];
        let (turn, key) = self.times;
        let steps =
            frame.corner.0.abs_diff(parent.corner.0) + frame.corner.1.abs_diff(parent.corner.1);
        let until_turned = (key * steps.into() - parent.head_start) + turn;
        let (was_shaking, left) = (parent.forecast.is_shaking(), parent.forecast.left);
        if was_shaking && until_turned >= left {
            return false;
        }
        let forecast = &mut child.forecast;
        forecast.copy(&parent.forecast);
        let fall = forecast.turn_cells(frame, cells, clockwise, &self.rules);
        let time = until_turned + fall;
        if forecast.board == parent.forecast.board || was_shaking && time >= left {
            return false;
        }
        (child.corner, child.head_start, child.spent) =
            (frame.corner, turn + fall - key, parent.spent);
        if was_shaking {
            forecast.left = forecast.left - time;
            child.spent.shaking += time;
        } else {
            child.spent.idle += time;
        }
        true
    }

    fn keep_best(&mut self) {
        let mut candidates = BinaryHeap::from(std::mem::take(&mut self.candidates));
        let full = self.kept.len() + self.profile.search.beam as usize;
        while self.kept.len() < full
            && let Some(Reverse(turn)) = candidates.pop()
        {
            let parent = &self.kept[turn.parent as usize].0;
            let mut node = parent.clone();
            self.turn(parent, (turn.place, turn.clockwise), &mut node);
            let digest = node.forecast.board.digest();
            if !self.digests.contains(&digest) {
                self.digests.push(digest);
                self.kept.push((node, Some(turn)));
            }
        }
        candidates.clear();
        self.candidates = candidates.into_vec();
    }
}
