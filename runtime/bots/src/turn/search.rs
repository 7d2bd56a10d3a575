//! Beam search over forecasts. It can stop after any board and go on at the next tick.

use std::{cmp::Reverse, sync::Arc};

use rorocube_schemas::model::{BotProfile, Cell, Rules};
use rorocube_sim::{
    Ticks,
    turn::{CellSet, Frame},
};

use super::Forecast;

/// What a search is after.
pub(crate) trait Aim: Send {
    /// The worth of a plan that stops at this board, having taken `spent`. Higher is better.
    fn worth(&self, forecast: &Forecast, spent: Spent) -> i64;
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
#[derive(Clone, Copy)]
struct Candidate {
    worth: i64,
    digest: u64,
    parent: usize,
    place: usize,
    clockwise: bool,
}

pub(crate) struct Search {
    aim: Box<dyn Aim>,
    rules: Arc<Rules>,
    profile: Arc<BotProfile>,
    /// Everywhere that the frame can go, with the cells that it turns there.
    places: Vec<(Frame, CellSet)>,
    /// Every node kept so far, with the turn that led to it. Those from `next` on are unexpanded.
    kept: Vec<(Node, Option<Candidate>)>,
    next: usize,
    candidates: Vec<Candidate>,
    depth: u32,
    examined: u32,
    best: (i64, Option<Candidate>),
}

impl Search {
    pub fn new(root: Root, aim: Box<dyn Aim>, rules: Arc<Rules>, profile: Arc<BotProfile>) -> Self {
        let (geometry, frame) = (root.forecast.geometry, root.frame);
        let corners = (root.fence_rows..=geometry.height - frame.side)
            .flat_map(|y| (0..=geometry.width - frame.side).map(move |x| Cell(x, y)));
        let places = corners
            .map(|corner| Frame { corner, ..frame })
            .map(|frame| (frame, frame.cells(&geometry)))
            .collect();
        // With nothing shaking, standing still gains nothing, so any turn is better.
        let standing = if root.forecast.is_shaking() {
            aim.worth(&root.forecast, Spent::default())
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
            rules,
            profile,
            places,
            kept,
            next: 0,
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
        let line = std::iter::successors(self.best.1, |turn| self.kept[turn.parent].1);
        let to_move = |turn: Candidate| Move {
            frame: self.places[turn.place].0,
            clockwise: turn.clockwise,
            before: self.kept[turn.parent].0.forecast.clone(),
        };
        line.map(to_move).collect()
    }

    fn expand(&mut self, parent: usize) {
        let node = &self.kept[parent].0;
        let filled = node.forecast.board.filled();
        for (place, (_, cells)) in self.places.iter().enumerate() {
            if !cells.meets(filled) || !node.forecast.can_turn(*cells) {
                continue;
            }
            for clockwise in [true, false] {
                let Some(child) = self.child(node, place, clockwise) else { continue };
                let (worth, digest) =
                    (self.aim.worth(&child.forecast, child.spent), child.forecast.board.digest());
                let candidate = Candidate { worth, digest, parent, place, clockwise };
                self.candidates.push(candidate);
                self.examined += 1;
                if worth > self.best.0 {
                    self.best = (worth, Some(candidate));
                }
            }
        }
    }

    /// The node after a turn, unless the turn changes nothing or the shake would end first.
    fn child(&self, parent: &Node, place: usize, clockwise: bool) -> Option<Node> {
        let (frame, cells) = self.places[place];
        let (turn, key) = (Ticks::from(self.rules.frame.turn_ms), Ticks::from(self.profile.key_ms));
        let steps =
            frame.corner.0.abs_diff(parent.corner.0) + frame.corner.1.abs_diff(parent.corner.1);
        let until_turned = (key * steps.into() - parent.head_start) + turn;
        let (was_shaking, left) = (parent.forecast.is_shaking(), parent.forecast.left);
        if was_shaking && until_turned >= left {
            return None;
        }
        let mut forecast = parent.forecast.clone();
        let fall = forecast.turn_cells(frame, cells, clockwise, &self.rules);
        let (time, mut spent) = (until_turned + fall, parent.spent);
        if forecast.board == parent.forecast.board || was_shaking && time >= left {
            return None;
        }
        if was_shaking {
            forecast.left = forecast.left - time;
            spent.shaking += time;
        } else {
            spent.idle += time;
        }
        Some(Node { forecast, corner: frame.corner, head_start: turn + fall - key, spent })
    }

    fn keep_best(&mut self) {
        let mut candidates = std::mem::take(&mut self.candidates);
        // The key breaks every tie, so that the order does not depend on the sorting algorithm.
        candidates.sort_unstable_by_key(|turn| {
            (Reverse(turn.worth), turn.parent, turn.place, turn.clockwise)
        });
        let full = self.kept.len() + self.profile.search.beam as usize;
        for turn in candidates {
            if self.kept.len() == full {
                break;
            }
            let seen = self
                .kept
                .iter()
                .any(|(_, from)| from.is_some_and(|from| from.digest == turn.digest));
            if !seen
                && let Some(node) =
                    self.child(&self.kept[turn.parent].0, turn.place, turn.clockwise)
            {
                self.kept.push((node, Some(turn)));
            }
        }
    }
}
