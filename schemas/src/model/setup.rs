//! Everything that the rules read, with inheritance resolved.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AttackTable, Cell, Color, Effect, Rules, Terms, Trigger};
use crate::{Code, Fault};

/// A stage as the rules see it. With a seed and inputs, it fixes a whole game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// The ruleset, with the stage's overrides applied.
    pub rules: Arc<Rules>,
    /// The attack table that it names.
    pub attacks: Arc<AttackTable>,
    /// The stage's own part.
    pub terms: Terms,
    /// Whether there are two boards.
    pub duel: bool,
}

impl Setup {
    /// Whether a game begun under `self` can go on under `next`, or must start again.
    pub fn continues_as(&self, next: &Self) -> bool {
        let opening = |setup: &Self| {
            let (board, terms) = (&setup.rules.board, &setup.terms);
            let dealt = terms.board.is_none().then_some(board.starting_rows);
            let drawn = terms.board.as_ref().map(|drawing| drawing.cubes(board));
            let colors = Color::ALL.map(|color| terms.colors.contains(&color));
            (board.width, board.height, dealt, drawn, colors, setup.duel)
        };
        opening(self) == opening(next)
    }

    /// What is wrong with the terms under these rules. Paths start at the terms.
    pub(crate) fn faults(&self) -> Vec<Fault> {
        let (rules, terms) = (&self.rules, &self.terms);
        let contradiction =
            |message: String, help: &str| Fault::new(Code::Contradiction, message, help);
        let drawn = terms.board.as_ref().and_then(|drawing| drawing.cubes(&rules.board).err());
        let mut faults: Vec<_> =
            drawn.into_iter().flatten().map(|fault| fault.at("board")).collect();

        for (index, color) in terms.colors.iter().enumerate() {
            if terms.colors[..index].contains(color) {
                let fault =
                    contradiction(format!("`{color:?}` is listed twice"), "list each colour once");
                faults.push(fault.at(format!("colors/{index}")));
            }
        }
        let last = Cell(
            rules.board.width.saturating_sub(rules.frame.side),
            rules.board.height.saturating_sub(rules.frame.side),
        );
        if let Some(Cell(x, y)) = terms.frame.filter(|frame| frame.0 > last.0 || frame.1 > last.1) {
            let help = format!("its bottom-left cell can be at most ({}, {})", last.0, last.1);
            faults.push(
                contradiction(format!("a frame at ({x}, {y}) is off the board"), &help).at("frame"),
            );
        }
        for (index, hazard) in terms.hazards.iter().enumerate() {
            let bounds = [
                ("gap_s", hazard.gap_s.fault()),
                ("strength", hazard.strength.fault()),
                ("shortest_gap_s", hazard.shortest_gap_s.fault()),
            ];
            let placed = |(field, fault): (&str, Option<Fault>)| {
                Some(fault?.at(format!("hazards/{index}/{field}")))
            };
            faults.extend(bounds.into_iter().filter_map(placed));
        }
        for (index, event) in terms.events.iter().enumerate() {
            if let Trigger::Chain(sizes) | Trigger::Combo(sizes) = &event.when
                && !sizes.contains(sizes.min)
            {
                let fault = contradiction(
                    "`max` is less than `min`, so this never happens".into(),
                    "raise it",
                );
                faults.push(fault.at(format!("events/{index}/when")));
            }
            if terms.clock_s.is_none()
                && event.then.iter().any(|effect| matches!(effect, Effect::AddSeconds(_)))
            {
                let fault = contradiction(
                    "this adds time, and the stage has no clock".into(),
                    "give the stage a `clock_s`",
                );
                faults.push(fault.at(format!("events/{index}/then")));
            }
        }
        faults
    }
}
