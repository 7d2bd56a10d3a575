//! A recorded game.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Attack, Color, Setup, StageId};
use crate::{Code, Fault};

/// A recorded game. It carries its own rules, so it plays the same after the content is retuned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    /// The version of the replay format.
    #[schemars(range(min = 1))]
    pub format: u32,
    /// The stage that was played.
    pub stage: StageId,
    /// The pace that it was played at; without it, the first.
    pub pace: Option<String>,
    /// Fixes everything random.
    pub seed: u64,
    /// How long it ran.
    #[schemars(range(max = 5_184_000))]
    pub ticks: u32,
    /// Of the final state.
    pub hash: String,
    /// The stage and rules, resolved.
    pub setup: Setup,
    /// For each side, lines of presses: the ticks since the last, then L, R, U or D to move, C or A to turn clockwise or anticlockwise, or B to build.
    #[schemars(length(min = 1, max = 2))]
    pub inputs: Vec<Vec<String>>,
    /// The attacks that a designer fired at the first side, in order.
    #[serde(default)]
    #[schemars(length(max = 1000))]
    pub fired: Vec<FiredAttack>,
}

/// The attack of a chain that nobody made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FiredAttack {
    /// The ticks that had run.
    pub tick: u32,
    /// The chain's colour.
    pub color: Color,
    /// The chain's size.
    #[schemars(range(min = 1, max = 128))]
    pub cells: u32,
}

impl FiredAttack {
    /// Passes on what the chain sends under `setup`.
    pub fn strike(&self, setup: &Setup, receive: impl FnMut(Attack)) {
        setup.attacks.sent_by(self.color, self.cells, self.cells).for_each(receive);
    }
}

/// One press.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    /// Moves the frame left.
    Left,
    /// Moves the frame right.
    Right,
    /// Moves the frame up.
    Up,
    /// Moves the frame down.
    Down,
    /// Turns clockwise.
    Cw,
    /// Turns anticlockwise.
    Ccw,
    /// Raises the next row.
    Build,
}

impl Input {
    /// Every press.
    pub const ALL: [Self; 7] =
        [Self::Left, Self::Right, Self::Up, Self::Down, Self::Cw, Self::Ccw, Self::Build];

    fn letter(self) -> char {
        ['L', 'R', 'U', 'D', 'C', 'A', 'B'][self as usize]
    }

    /// What it does while the controls are reversed.
    pub fn reversed(self) -> Self {
        [Self::Right, Self::Left, Self::Down, Self::Up, Self::Ccw, Self::Cw, Self::Build]
            [self as usize]
    }
}

/// One side's presses, each with its tick, counted from 1.
pub type Presses = Vec<(u32, Input)>;

impl Replay {
    /// One side's presses, as the file stores them.
    pub fn encode(presses: &[(u32, Input)]) -> Vec<String> {
        const PER_LINE: usize = 20;
        let mut last = 0;
        let word = |&(tick, input): &(u32, Input)| {
            format!("{}{}", tick - std::mem::replace(&mut last, tick), input.letter())
        };
        let words: Vec<_> = presses.iter().map(word).collect();
        words.chunks(PER_LINE).map(|line| line.join(" ")).collect()
    }

    /// Each side's presses.
    pub fn presses(&self) -> Result<Vec<Presses>, Fault> {
        let decode = |(side, lines): (usize, &Vec<String>)| {
            let mut presses = Presses::new();
            for (index, line) in lines.iter().enumerate() {
                for word in line.split_whitespace() {
                    let last = presses.last().map_or(0, |press| press.0);
                    presses.push(decode_press(word, last).ok_or_else(|| {
                        let fault = Fault::new(
                            Code::WrongType,
                            format!("`{word}` is not a press"),
                            DAMAGED,
                        );
                        fault.at(format!("inputs/{side}/{index}"))
                    })?);
                }
            }
            Ok(presses)
        };
        self.inputs.iter().enumerate().map(decode).collect()
    }

    pub(crate) fn faults(&self) -> Vec<Fault> {
        let setup = &self.setup;
        let parts = [
            ("rules", setup.rules.faults()),
            ("attacks", setup.attacks.faults()),
            ("terms", setup.faults()),
        ];
        let placed = |(part, faults): (&'static str, Vec<Fault>)| {
            faults.into_iter().map(move |fault| fault.at(part).at("setup"))
        };
        let mut faults: Vec<_> =
            parts.into_iter().flat_map(placed).chain(self.presses().err()).collect();
        if self.inputs.len() != 1 + usize::from(setup.duel) {
            faults.push(
                Fault::new(
                    Code::Contradiction,
                    "there is not one list of presses for each board",
                    DAMAGED,
                )
                .at("inputs"),
            );
        }
        faults
    }
}

const DAMAGED: &str = "the replay is damaged: record it again, or ask for another copy";

fn decode_press(word: &str, last: u32) -> Option<(u32, Input)> {
    let input = Input::ALL.into_iter().find(|input| word.ends_with(input.letter()))?;
    let gap = word[..word.len() - 1].parse().ok().filter(|gap| *gap > 0)?;
    Some((last.checked_add(gap)?, input))
}
