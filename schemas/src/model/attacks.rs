//! What chains send to a rival.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Color, CubeId, Inheritable, LocalId, Millis, PerMille, Scale, keyed_map};
use crate::{Code, Fault, Kind};

/// What chains send in a duel. Scripted attacks use the same rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AttackTable {
    /// From an attack's announcement to its landing.
    #[schemars(range(max = 60_000))]
    pub warning_ms: Millis,
    /// The chance that a grey arrives as a cross.
    pub grey_cross: PerMille,
    /// The chance that a grey arrives as a sun.
    pub grey_sun: PerMille,
    /// The size of chain whose attack a scripted attack of strength n is.
    pub scripted_cells: Scale,
    /// A chain sends every row that it fits, in the order of their names.
    #[schemars(schema_with = "keyed_map::<LocalId, AttackRow>")]
    pub rows: BTreeMap<LocalId, AttackRow>,
}

impl Inheritable for AttackTable {
    const KIND: Kind = Kind::Attacks;
}

/// The attack of some chains.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AttackRow {
    /// The smallest chain that sends it.
    #[schemars(range(min = 1, max = 128))]
    pub min_cells: u32,
    /// The largest; without it, there is no largest.
    #[schemars(range(min = 1, max = 128))]
    pub max_cells: Option<u32>,
    /// Only chains of this colour send it; without it, any do.
    pub color: Option<Color>,
    /// It is not sent when the same burst has a chain this large.
    #[schemars(range(min = 1, max = 128))]
    pub unless_cells: Option<u32>,
    /// What it does.
    pub effect: AttackKind,
    /// For a chain of n: greys, rows of fence, pairs, rocks, cubes, or the frame's side.
    pub amount: Option<Scale>,
    /// For a chain of n: how long a fence, blindness, big frame or reversal lasts, in ms.
    pub lasts_ms: Option<Scale>,
    /// The big frame's shape.
    #[serde(default)]
    pub shape: FrameShape,
}

/// What an attack does.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub enum AttackKind {
    /// Drops greys into random columns.
    Grey,
    /// Hides the bottom rows, and keeps the frame out of them.
    Fence,
    /// Cubes in the frame lose their colour.
    Blind,
    /// Fuses touching cubes of one colour into pairs.
    Glue,
    /// Makes the frame larger.
    BigFrame,
    /// Drops rocks at random places.
    Rocks,
    /// Reverses moves and turns.
    Reverse,
    /// Drops cubes of this kind into random columns.
    Drop(CubeId),
    /// Makes plain cubes, picked at random, into this kind.
    Infect(CubeId),
}

impl AttackKind {
    /// As `roro run` prints it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Grey => "grey",
            Self::Fence => "fence",
            Self::Blind => "blind",
            Self::Glue => "glue",
            Self::BigFrame => "big_frame",
            Self::Rocks => "rocks",
            Self::Reverse => "reverse",
            Self::Drop(_) => "drop",
            Self::Infect(_) => "infect",
        }
    }

    /// The kind of cube that it brings, if it names one.
    pub fn made_kind(self) -> Option<CubeId> {
        if let Self::Drop(kind) | Self::Infect(kind) = self { Some(kind) } else { None }
    }

    /// Whether it lasts for a time, rather than changing the cubes once.
    pub fn lasts(self) -> bool {
        match self {
            Self::Fence | Self::Blind | Self::BigFrame | Self::Reverse => true,
            Self::Grey | Self::Glue | Self::Rocks | Self::Drop(_) | Self::Infect(_) => false,
        }
    }

    fn has_amount(self) -> bool {
        match self {
            Self::Grey | Self::Fence | Self::Glue | Self::BigFrame | Self::Rocks => true,
            Self::Drop(_) | Self::Infect(_) => true,
            Self::Blind | Self::Reverse => false,
        }
    }
}

/// Which of a frame's cells turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub enum FrameShape {
    /// The whole square.
    #[default]
    Square,
    /// 3x3, whatever the amount; only the four cells beside the centre turn.
    Diamond,
}

impl FrameShape {
    /// The side of a frame of this shape that was asked to be `side`.
    pub fn side(self, side: u32) -> u32 {
        if self == Self::Diamond { 3 } else { side }
    }
}

/// One attack, with its figures worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attack {
    /// What it does.
    pub kind: AttackKind,
    /// Greys, rows, pairs, rocks or the frame's side; 0 where none applies.
    pub amount: u32,
    /// How long it lasts; 0 where that does not apply.
    pub ms: u32,
    /// The big frame's shape.
    pub shape: FrameShape,
}

impl AttackTable {
    /// What a chain sends, in a burst whose largest chain has `largest` cells.
    pub fn sent_by(&self, color: Color, cells: u32, largest: u32) -> impl Iterator<Item = Attack> {
        let fits = move |row: &&AttackRow| {
            (row.min_cells..=row.max_cells.unwrap_or(u32::MAX)).contains(&cells)
                && row.color.is_none_or(|only| only == color)
                && row.unless_cells.is_none_or(|limit| largest < limit)
        };
        self.rows.values().filter(fits).map(move |row| {
            let figure = |scale: Option<Scale>, applies| {
                scale.filter(|_| applies).map_or(0, |scale| scale.of(cells))
            };
            let shape =
                if row.effect == AttackKind::BigFrame { row.shape } else { FrameShape::Square };
            let amount = shape.side(figure(row.amount, row.effect.has_amount()));
            Attack { kind: row.effect, amount, ms: figure(row.lasts_ms, row.effect.lasts()), shape }
        })
    }

    pub(crate) fn faults(&self) -> Vec<Fault> {
        let mut faults = Vec::new();
        for (name, row) in &self.rows {
            let path = crate::ron::ValuePath::from("rows").key(&name.0);
            let needs = [
                ("amount", row.effect.has_amount() && row.amount.is_none()),
                ("lasts_ms", row.effect.lasts() && row.lasts_ms.is_none()),
            ];
            for (field, _) in needs.iter().filter(|(_, missing)| *missing) {
                let message = format!("`{:?}` needs `{field}`", row.effect);
                faults.push(
                    Fault::new(Code::MissingField, message, format!("add `{field}: (base: …)`"))
                        .at(path.clone()),
                );
            }
            if row.max_cells.is_some_and(|most| most < row.min_cells) {
                let message = "`max_cells` is less than `min_cells`, so no chain fits";
                faults.push(
                    Fault::new(Code::Contradiction, message, "raise it").at(path.key("max_cells")),
                );
            }
        }
        faults
    }
}
