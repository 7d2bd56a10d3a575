//! The figures of a game of swaps.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    BoardSize, Cell, CubeAction, CubeId, CubeKinds, Drawing, Inheritable, Millis, Objectives,
    SoloTerms, Token, drawing::MARKS_LEGEND,
};
use crate::{Code, Fault, Kind};

/// Every figure of a game of swaps. Times round up to whole ticks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SwapRules {
    /// The board.
    pub board: BoardSize,
    /// How many kinds of piece there are.
    #[schemars(range(min = 3, max = 9))]
    pub kinds: u8,
    /// The fewest pieces that make a line.
    #[schemars(range(min = 3, max = 4))]
    pub shortest_line: u8,
    /// A line of n scores this, times n, times n - 1.
    #[schemars(range(max = 1_000_000))]
    pub points: u32,
    /// A swap, and likewise its slide back.
    #[schemars(range(max = 60_000))]
    pub swap_ms: Millis,
    /// From a line's clear to the fall that follows.
    #[schemars(range(max = 60_000))]
    pub clear_ms: Millis,
    /// How long a piece takes to fall one row.
    #[schemars(range(max = 60_000))]
    pub row_ms: Millis,
    /// A reshuffle.
    #[schemars(range(max = 60_000))]
    pub shuffle_ms: Millis,
    /// A player who makes no swap for this long gets a hint.
    pub hint_ms: Millis,
    /// The kinds of cube that long lines and corners leave behind.
    #[serde(default)]
    pub leaves: Leavings,
}

/// The kind of cube that each shape leaves, in its colour: where the swap was made, or else in its middle. A kind that points, points along its line.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Leavings {
    /// A line of four or more.
    pub four: Option<CubeId>,
    /// A line of five or more. It comes before the others.
    pub five: Option<CubeId>,
    /// Two lines that share a piece. It comes before `four`.
    pub corner: Option<CubeId>,
}

impl Inheritable for SwapRules {
    const KIND: Kind = Kind::SwapRules;
}

/// A kind of piece in a game of swaps, from 0. It is drawn as a digit from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jewel(pub u8);

impl Jewel {
    /// On a drawn board, a piece that is dealt at random. Its digit is `?`.
    pub const RANDOM: Self = Self(b'?' - b'1');
    /// Among lines, a piece that matches any.
    pub const WILD: Self = Self(b'W' - b'1');
    /// Among lines, a piece that matches none.
    pub const UNMATCHED: Self = Self(b'X' - b'1');

    /// Its digit on a drawn board.
    pub fn digit(self) -> char {
        char::from(b'1' + self.0)
    }
}

impl SwapRules {
    /// What a line of this length scores.
    pub fn points_for(&self, length: u32) -> u64 {
        u64::from(self.points) * u64::from(length) * u64::from(length.saturating_sub(1))
    }

    /// The piece that a digit stands for.
    pub fn jewel(&self, word: &str) -> Option<Jewel> {
        (0..self.kinds).map(Jewel).find(|jewel| word.chars().eq([jewel.digit()]))
    }

    fn legend(&self) -> String {
        format!("pieces are digits from 1 to {}", self.kinds)
    }

    /// The pieces of a drawn board, which must be full; or what is wrong with the drawing.
    pub fn jewels(&self, drawing: &Drawing) -> Result<Vec<(Cell, Jewel)>, Vec<Fault>> {
        self.full(drawing.read(self.board, |word| self.jewel(word), &self.legend())?)
    }

    /// The piece that a word stands for, where it may be of any of these kinds, or be dealt at random.
    pub fn token(&self, word: &str, kinds: &CubeKinds) -> Option<Token> {
        let jewels = || (0..self.kinds).map(Jewel).chain([Jewel::RANDOM]);
        kinds.read(word, |digit| jewels().find(|jewel| jewel.digit() == digit))
    }

    /// The same as [`Self::jewels`], of a board that may have such pieces.
    pub fn tokens(
        &self,
        drawing: &Drawing,
        kinds: &CubeKinds,
    ) -> Result<Vec<(Cell, Token)>, Vec<Fault>> {
        let legend = if kinds.is_standard() { self.legend() } else { MARKS_LEGEND.to_owned() };
        self.full(drawing.read(self.board, |word| self.token(word, kinds), &legend)?)
    }

    fn full<T>(&self, jewels: Vec<T>) -> Result<Vec<T>, Vec<Fault>> {
        if jewels.len() < self.board.cells().count() {
            let help = format!("fill all {} rows: {}", self.board.height, self.legend());
            return Err(vec![Fault::new(Code::BadBoard, "this board has empty cells", help)]);
        }
        Ok(jewels)
    }
}

/// A stage of swaps, as the rules see it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SwapSetup {
    /// The ruleset, with the stage's overrides applied.
    pub rules: Arc<SwapRules>,
    /// The stage's own part.
    pub terms: SoloTerms,
}

impl SwapSetup {
    /// What it asks for, and the kinds of cube that it has.
    pub fn objectives(&self) -> Objectives<'_> {
        let SoloTerms { goals, lose_when, marked, feed_cubes, events, cubes, clock_s, .. } =
            &self.terms;
        let (marked, clock_s) = (marked.as_ref(), *clock_s);
        Objectives {
            goals,
            lose_when,
            marked,
            feed_cubes,
            events,
            kinds: cubes,
            clock_s,
            size: self.rules.board,
        }
    }

    /// Whether it has only plain pieces, no events, and [simple](Objectives::is_simple) objectives.
    pub fn is_simple(&self) -> bool {
        let Self { rules, terms } = self;
        let rows = terms.board.iter().flat_map(|board| &board.0).map(|row| &row.0);
        let is_plain = |sign: char| sign.is_ascii_digit() || sign == '?' || sign.is_whitespace();
        terms.events.is_empty()
            && terms.feed_cubes.is_empty()
            && rules.leaves == Leavings::default()
            && rows.chain(&terms.dealt).all(|words| words.chars().all(is_plain))
            && self.objectives().is_simple()
    }

    /// The kinds of `known` that its board, its shapes, its feed and its events bring into play.
    pub fn dealt_kinds(&self, known: &CubeKinds) -> Vec<CubeId> {
        let Leavings { four, five, corner } = self.rules.leaves;
        let listed = Drawing(self.terms.dealt.iter().map(|word| word.as_str().into()).collect());
        let drawn = self.terms.board.iter().chain([&listed]).flat_map(|it| known.drawn_on(it));
        let shapes = [four, five, corner].into_iter().flatten();
        drawn.chain(shapes).chain(self.objectives().dealt_kinds()).collect()
    }

    pub(crate) fn continues_as(&self, next: &Self) -> bool {
        let pieces = |rules: &SwapRules| (rules.board, rules.kinds, rules.shortest_line);
        pieces(&self.rules) == pieces(&next.rules)
            && self.is_simple() == next.is_simple()
            && self.terms.opens_as(&next.terms)
            && self.objectives().continues_as(&next.objectives())
    }

    pub(crate) fn faults(&self) -> Vec<Fault> {
        let Self { rules, terms } = self;
        let drawn = terms.board.as_ref().and_then(|it| rules.tokens(it, &terms.cubes).err());
        let dealt =
            terms.misdealt(|name| rules.token(name, &terms.cubes).is_some(), &rules.legend());
        let mut faults: Vec<_> =
            drawn.into_iter().flatten().map(|fault| fault.at("board")).chain(dealt).collect();
        for (index, event) in terms.events.iter().enumerate() {
            let idle = event.then.iter().position(|effect| effect.is_for_turning());
            faults.extend(idle.map(|position| {
                Fault::new(
                    Code::Contradiction,
                    "this effect does nothing in a game of swaps",
                    "take it out",
                )
                .at(format!("events/{index}/then/{position}"))
            }));
        }
        for kind in terms.cubes.iter() {
            let mut colors = kind.actions().flat_map(CubeAction::made_colors);
            faults.extend(colors.find(|color| **color as u8 >= rules.kinds).map(|color| {
                let message = format!(
                    "`{}` makes `{color:?}` pieces, and this stage has no such piece",
                    kind.id
                );
                Fault::new(
                    Code::Contradiction,
                    message,
                    "raise `kinds`, or use a colour that it has",
                )
                .at("swap")
            }));
        }
        faults.extend(self.objectives().faults());
        faults
    }
}
