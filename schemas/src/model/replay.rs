//! A recorded game.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Attack, Cell, CharacterId, Color, Control, Setup, StageId};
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
    /// The difficulty that it was played at; without it, "original".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<String>,
    /// Who was seen at each board.
    #[serde(default)]
    #[schemars(length(max = 2))]
    pub cast: Vec<CharacterId>,
    /// The first side's points at the end.
    #[serde(default)]
    pub score: u64,
    /// Fixes everything random.
    pub seed: u64,
    /// How long it ran.
    #[schemars(range(max = 5_184_000))]
    pub ticks: u32,
    /// Of the final state.
    pub hash: String,
    /// The stage and rules, resolved.
    pub setup: Setup,
    /// For each side, lines of presses: the ticks since the last, then L, R, U or D to move, C or A to turn clockwise or anticlockwise, B to build, or @ and the column and row of a click.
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
        if let Some(setup) = setup.turn() {
            setup.attacks.sent_by(self.color, self.cells, self.cells).for_each(receive);
        }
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
    /// Clicks a piece, in a game of swaps.
    Pick(Cell),
}

/// Each press of a key, its control, and its letter in a replay.
const KEYS: [(Input, Control, char); 7] = [
    (Input::Left, Control::Left, 'L'),
    (Input::Right, Control::Right, 'R'),
    (Input::Up, Control::Up, 'U'),
    (Input::Down, Control::Down, 'D'),
    (Input::Cw, Control::Cw, 'C'),
    (Input::Ccw, Control::Ccw, 'A'),
    (Input::Build, Control::Build, 'B'),
];

impl Input {
    /// Every press of a key.
    pub const ALL: [Self; 7] =
        [Self::Left, Self::Right, Self::Up, Self::Down, Self::Cw, Self::Ccw, Self::Build];

    /// The press of a control, if the rules hear of it.
    pub fn of(control: Control) -> Option<Self> {
        KEYS.iter().find(|key| key.1 == control).map(|key| key.0)
    }

    /// The control that makes it, if one does.
    pub fn control(self) -> Option<Control> {
        KEYS.iter().find(|key| key.0 == self).map(|key| key.1)
    }

    fn spelling(self) -> String {
        match self {
            Self::Pick(Cell(x, y)) => format!("@{x},{y}"),
            _ => KEYS.iter().filter(|key| key.0 == self).map(|key| key.2).collect(),
        }
    }

    /// What it does while the controls are reversed.
    pub fn reversed(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Cw => Self::Ccw,
            Self::Ccw => Self::Cw,
            Self::Build | Self::Pick(_) => self,
        }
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
            format!("{}{}", tick - std::mem::replace(&mut last, tick), input.spelling())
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
        let setup = self.setup.all_faults().into_iter().map(|fault| fault.at("setup"));
        let mut faults: Vec<_> = setup.chain(self.presses().err()).collect();
        if self.inputs.len() != 1 + usize::from(self.setup.is_duel()) {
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
    let (gap, input) = match word.split_once('@') {
        Some((gap, cell)) => {
            let (x, y) = cell.split_once(',')?;
            (gap, Input::Pick(Cell(x.parse().ok()?, y.parse().ok()?)))
        }
        None => KEYS.iter().find_map(|key| Some((word.strip_suffix(key.2)?, key.0)))?,
    };
    let gap = gap.parse().ok().filter(|gap| *gap > 0)?;
    Some((last.checked_add(gap)?, input))
}
