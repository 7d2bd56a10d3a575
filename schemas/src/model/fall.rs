//! The figures of a game of falling pieces.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    BoardSize, Cell, Control, Drawing, Inheritable, Input, LocalId, Millis, Percent, PieceShape,
    Seconds, ShapeState, SoloTerms, repeated_ids,
};
use crate::{Code, Fault, Kind};

/// Every figure of a game of falling pieces. Times round up to whole ticks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FallRules {
    /// The well.
    pub well: BoardSize,
    /// The pieces that there are.
    #[schemars(length(min = 1, max = 64))]
    pub shapes: Vec<PieceShape>,
    /// For one row, for two at once, and so on. More rows than are listed score in proportion to the last.
    #[schemars(length(min = 1, max = 64))]
    pub points: Vec<u32>,
    /// From the first. Play goes on at the last.
    #[schemars(length(min = 1, max = 100))]
    pub levels: Vec<FallLevel>,
    /// A piece glides down a cell in this many steps.
    #[schemars(range(min = 1, max = 20))]
    pub glide: u8,
    /// How many times as fast a piece falls while it is hastened.
    #[schemars(range(min = 1, max = 1000))]
    pub hasten_times: u32,
    /// From filling a row to its clear.
    #[schemars(range(max = 60_000))]
    pub clear_ms: Millis,
    /// What each control does.
    #[schemars(length(max = 7))]
    pub keys: Vec<FallKey>,
    /// What a piece may hide. It acts when its row clears.
    #[serde(default)]
    #[schemars(length(max = 64))]
    pub items: Vec<FallItem>,
}

impl Inheritable for FallRules {
    const KIND: Kind = Kind::FallRules;
}

/// One level of a game of falling pieces.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FallLevel {
    /// The points at which it begins.
    pub from_score: u32,
    /// How long a piece takes to fall one row.
    #[schemars(range(min = 1, max = 60_000))]
    pub row_ms: Millis,
    /// Whether the bag is emptied before it is refilled, rather than refilled after every piece.
    #[serde(default)]
    pub bag: bool,
    /// Replaces the ruleset's points, for rows that are filled at this level.
    #[schemars(length(min = 1, max = 64))]
    pub points: Option<Vec<u32>>,
}

/// What one control does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FallKey {
    /// The control.
    pub control: Control,
    /// What it does.
    pub does: FallMove,
    /// Of controls that are held together, the highest acts. If two are highest, neither does.
    #[schemars(range(max = 100))]
    pub rank: u32,
    /// Whether it acts again and again while it is held.
    #[serde(default)]
    pub repeats: bool,
}

/// What can be done to a falling piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum FallMove {
    /// Moves it left.
    Left,
    /// Moves it right.
    Right,
    /// Turns it clockwise.
    Turn,
    /// Moves it down a row.
    Step,
    /// Speeds it up, for as long as the control is held.
    Hasten,
    /// Drops it at once.
    Drop,
    /// Turns it anticlockwise.
    TurnBack,
}

/// Something that a piece may hide.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FallItem {
    /// Its name on a drawn board, and in a skin.
    pub id: LocalId,
    /// The chance that a piece hides it.
    pub chance: Percent,
    /// What it does.
    pub effect: ItemEffect,
}

/// What an item does. One that lasts replaces any other of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum ItemEffect {
    /// This many rows at the bottom vanish, for no score.
    Remove(#[schemars(range(min = 1, max = 64))] u8),
    /// This many rows rise from below, each with a hole.
    Rise(#[schemars(range(min = 1, max = 64))] u8),
    /// Its column is emptied.
    EmptyColumn,
    /// Pieces fall at this percentage of their speed, for this long.
    Speed(#[schemars(range(min = 1, max = 1000))] u32, Seconds),
    /// Turns go anticlockwise for this long.
    Reverse(Seconds),
    /// This many of the next pieces cannot turn.
    Stiffen(#[schemars(range(min = 1, max = 100))] u32),
    /// This many of the next pieces drop at once.
    Plunge(#[schemars(range(min = 1, max = 100))] u32),
}

impl ItemEffect {
    /// Whether a player is glad of it.
    pub fn is_helpful(self) -> bool {
        matches!(self, Self::Remove(_) | Self::EmptyColumn | Self::Speed(..100, _))
    }
}

/// What fills a cell of a well. The numbers are positions in the ruleset's lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Block {
    /// The shape that it was part of; a block that rose from below has none.
    pub shape: Option<usize>,
    /// What it hides.
    pub item: Option<usize>,
}

impl FallRules {
    /// The level, from 1, that a score is in.
    pub fn level_at(&self, score: u64) -> u32 {
        self.levels.iter().filter(|level| u64::from(level.from_score) <= score).count().max(1)
            as u32
    }

    /// The figures of a level, counted from 1.
    pub fn level(&self, level: u32) -> &FallLevel {
        &self.levels[(level as usize).clamp(1, self.levels.len()) - 1]
    }

    /// What clearing this many rows at once scores at a level.
    pub fn points_for(&self, rows: usize, level: u32) -> u64 {
        let table = self.level(level).points.as_ref().unwrap_or(&self.points);
        let listed = rows.clamp(1, table.len());
        u64::from(table[listed - 1]) * rows as u64 / listed as u64
    }

    /// What a control does.
    pub fn key(&self, control: Control) -> Option<&FallKey> {
        self.keys.iter().find(|key| key.control == control)
    }

    /// The same rules, with the anticlockwise control turning pieces back, if it has no other job.
    pub fn with_turn_back(&self) -> Option<Self> {
        let turn = self.keys.iter().find(|key| key.does == FallMove::Turn)?;
        let back = FallKey { control: Control::Ccw, does: FallMove::TurnBack, ..*turn };
        let keys = self.keys.iter().copied().chain([back]).collect();
        self.key(back.control).is_none().then(|| Self { keys, ..self.clone() })
    }

    /// The one that acts, of controls that are held together.
    pub fn winner(&self, held: &[Control]) -> Option<&FallKey> {
        let keys = self.keys.iter().filter(|key| held.contains(&key.control));
        let best = keys.clone().max_by_key(|key| key.rank)?;
        keys.clone().all(|key| key.rank < best.rank || key.does == best.does).then_some(best)
    }

    /// The block that a word of a drawn board stands for.
    fn block(&self, word: &str) -> Option<Block> {
        let shape = self.shapes.iter().position(|shape| shape.id.0 == word);
        let item = self.items.iter().position(|item| item.id.0 == word);
        (word == "#" || shape.or(item).is_some()).then_some(Block { shape, item })
    }

    /// The word that draws a block.
    pub fn word(&self, block: Block) -> &str {
        let item = block.item.and_then(|item| Some(&self.items.get(item)?.id));
        let shape = block.shape.and_then(|shape| Some(&self.shapes.get(shape)?.id));
        item.or(shape).map_or("#", |id| &id.0)
    }

    /// The blocks of a drawn board; or what is wrong with the drawing.
    pub fn blocks(&self, drawing: &Drawing) -> Result<Vec<(Cell, Block)>, Vec<Fault>> {
        drawing.read(
            self.well,
            |word| self.block(word),
            "cells are `.`, `#`, or the id of a shape or an item",
        )
    }

    /// The shape and item that an entry of `dealt` names, such as "T" or "T apple".
    pub fn piece(&self, name: &str) -> Option<(usize, Option<usize>)> {
        match name.split_once(' ') {
            Some((shape, item)) => Some((self.block(shape)?.shape?, Some(self.block(item)?.item?))),
            None => Some((self.block(name)?.shape?, None)),
        }
    }

    pub(crate) fn faults(&self) -> Vec<Fault> {
        let mut faults = repeated_ids("shapes", self.shapes.iter().map(|shape| Some(&shape.id)));
        faults.extend(repeated_ids("items", self.items.iter().map(|item| Some(&item.id))));
        for (index, shape) in self.shapes.iter().enumerate() {
            let placed = |(turn, state): (usize, &ShapeState)| {
                Some(state.fault(self.well)?.at(format!("shapes/{index}/states/{turn}")))
            };
            faults.extend(shape.states.iter().enumerate().filter_map(placed));
        }
        let mut contradict = |place: String, message: &str, help: &str| {
            faults.push(Fault::new(Code::Contradiction, message, help).at(place));
        };
        for (index, level) in self.levels.iter().enumerate() {
            let place = format!("levels/{index}/from_score");
            match index.checked_sub(1).map(|before| self.levels[before].from_score) {
                None if level.from_score > 0 => {
                    contradict(place, "a game starts with no points", "begin the first level at 0")
                }
                Some(before) if before >= level.from_score => {
                    contradict(
                        place,
                        "this level does not begin after the one before it",
                        "order the levels by score",
                    );
                }
                _ => {}
            }
        }
        for (index, key) in self.keys.iter().enumerate() {
            if Input::of(key.control).is_none()
                || self.keys[..index].iter().any(|other| other.control == key.control)
            {
                contradict(
                    format!("keys/{index}/control"),
                    "this control already does something",
                    "choose another",
                );
            }
        }
        for (index, item) in self.items.iter().enumerate() {
            if self.shapes.iter().any(|shape| shape.id == item.id) {
                contradict(
                    format!("items/{index}/id"),
                    "a shape has this id too",
                    "rename one of them",
                );
            }
        }
        if self.items.iter().map(|item| item.chance.0).sum::<u32>() > 100 {
            contradict(
                "items".into(),
                "these chances come to more than 100%",
                "lower them: a piece hides at most one item",
            );
        }
        faults
    }
}

/// A stage of falling pieces, as the rules see it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FallSetup {
    /// The ruleset, with the stage's overrides applied.
    pub rules: Arc<FallRules>,
    /// The stage's own part.
    pub terms: SoloTerms,
}

impl FallSetup {
    pub(crate) fn continues_as(&self, next: &Self) -> bool {
        fn pieces(rules: &FallRules) -> (Vec<&[ShapeState]>, Vec<&LocalId>) {
            let states = rules.shapes.iter().map(|shape| &shape.states[..]);
            (states.collect(), rules.items.iter().map(|item| &item.id).collect())
        }
        self.rules.well == next.rules.well
            && pieces(&self.rules) == pieces(&next.rules)
            && self.terms.opens_as(&next.terms)
    }

    pub(crate) fn faults(&self) -> Vec<Fault> {
        let drawn = self.terms.board.as_ref().and_then(|drawing| self.rules.blocks(drawing).err());
        let legend = "write a shape's id, and then perhaps a space and an item's";
        let dealt = self.terms.misdealt(|name| self.rules.piece(name).is_some(), legend);
        drawn.into_iter().flatten().map(|fault| fault.at("board")).chain(dealt).collect()
    }
}
