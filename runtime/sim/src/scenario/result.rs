//! What came of a scenario, in the same terms for every family.

use rorocube_schemas::model::{Cell, Drawing, FallRules, Setup};
use serde::Serialize;

use crate::{Outcome, Play, Ticks, fall, swap, turn::Happening};

/// What came of a scenario. Its fields are those of `roro run --json`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ScenarioResult {
    /// How many ticks the scenario ran for.
    pub ticks: u32,
    /// The points at the end.
    pub score: u64,
    /// Whether the game was lost.
    pub lost: bool,
    /// The frame's bottom-left cell, or the cursor of a game of swaps.
    pub frame: Cell,
    /// The board at the end, without the empty rows at its top.
    pub board: Drawing,
    /// Every burst that cleared.
    pub bursts: Vec<BurstRecord>,
    /// The attacks that the cleared chains would have sent in a duel.
    pub attacks: Vec<AttackRecord>,
    /// The items earned, or those of falling pieces that acted.
    pub rewards: Vec<String>,
    /// Whether the stage's goals were reached.
    pub won: bool,
    /// The frame's side.
    pub frame_side: u8,
    /// The cubes in the waiting row.
    pub waiting: u32,
    /// The filled cells.
    pub cubes: u32,
    /// What is left on the stage's clock, if it has one.
    pub clock_ticks: Option<u32>,
    /// The level reached.
    pub level: u32,
    /// The speed steps in force.
    pub speed_steps: u32,
    /// The kinds of attack, or the items, in force.
    pub effects: Vec<String>,
    /// The cells of the falling piece, or the piece that is picked, from the bottom left.
    pub piece: Vec<Cell>,
    /// The steps that the falling piece has glided below those cells.
    pub glided: u8,
    /// The two cells of the hint, if one is shown.
    pub hint: Vec<Cell>,
    /// How many times the board was reshuffled.
    pub shuffles: u32,
}

/// A burst that cleared.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BurstRecord {
    /// The tick on which the burst cleared.
    pub tick: u32,
    /// Its step in the combo.
    pub combo: u32,
    /// What it scored.
    pub points: u64,
    /// The burst's chains, the lowest and then leftmost first.
    pub chains: Vec<ChainRecord>,
}

/// A chain that cleared.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ChainRecord {
    /// The letter of the cubes' colour; the jewel's digit in a game of swaps; or `#` for a row of blocks.
    pub color: char,
    /// Its size.
    pub cells: u32,
}

/// An attack that a duel would have sent.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AttackRecord {
    /// The name of the attack's kind.
    pub kind: &'static str,
    /// The attack's size, such as its greys or fenced rows. 0 for a kind that has no size.
    pub amount: u32,
    /// How long the attack lasts, in milliseconds. 0 for a kind that does not last.
    pub ms: u32,
}

impl ScenarioResult {
    /// Records the happenings of the tick that has just run.
    pub(super) fn note(&mut self, play: &Play) {
        let tick = play.tick();
        match play.setup() {
            Setup::Fall(setup) => {
                let happenings = play.boards().iter().flat_map(fall::Well::happenings);
                happenings.for_each(|happening| self.note_fall(tick, happening, &setup.rules));
            }
            Setup::Swap(setup) => {
                for happening in play.boards().iter().flat_map(swap::Tray::happenings) {
                    self.shuffles += u32::from(*happening == swap::Happening::Shuffled);
                    if let (swap::Happening::Took { points, .. }, Some(burst)) =
                        (happening, self.bursts.last_mut())
                    {
                        burst.points += points;
                    }
                    let swap::Happening::Cleared(lines, step) = happening else { continue };
                    let record = |line: &swap::Line| ChainRecord {
                        color: line.jewel.digit(),
                        cells: line.cells.len() as u32,
                    };
                    let chains: Vec<_> = lines.iter().map(record).collect();
                    let points = chains.iter().map(|line| setup.rules.points_for(line.cells)).sum();
                    self.bursts.push(BurstRecord { tick: tick.0, combo: *step, points, chains });
                }
            }
            Setup::Turn(_) => play.sides()[0]
                .happenings()
                .iter()
                .for_each(|happening| self.note_turn(tick, happening)),
        }
    }

    /// Records the game's final state.
    pub(super) fn close(&mut self, play: &Play) {
        let standing = play.standing();
        (self.ticks, self.score, self.level) =
            (play.tick().0, standing.tally.score, standing.level);
        (self.cubes, self.clock_ticks) = (standing.filled, standing.clock_left.map(|left| left.0));
        self.lost = matches!(play.outcome(), Some(Outcome::Lost(_)));
        self.won = play.outcome() == Some(Outcome::Won);
        match play.setup() {
            Setup::Fall(setup) => {
                let (end, rules) = (play.boards::<fall::Well>()[0].snapshot(), &*setup.rules);
                self.board = Drawing::of_words(rules.well, |cell| {
                    Some(rules.word(end.blocks.get(cell)?).to_owned())
                });
                let cells = end.piece.iter().flat_map(|piece| piece.cells(rules));
                self.piece = cells.map(|(x, y, _)| Cell(x as u8, y as u8)).collect();
                self.piece.sort_by_key(|cell| (cell.1, cell.0));
                self.glided = end.piece.map_or(0, |piece| piece.glided);
                self.effects =
                    end.spells.iter().map(|spell| rules.items[spell.item].id.0.clone()).collect();
            }
            Setup::Swap(_) => {
                let end = play.boards::<swap::Tray>()[0].snapshot();
                self.board = Drawing::of_words(end.jewels.size(), |cell| {
                    Some(end.pieces.get(cell)?.token.to_string())
                });
                (self.frame, self.piece) = (end.cursor, Vec::from_iter(end.picked));
                self.hint = end.hint.into_iter().flat_map(<[Cell; 2]>::from).collect();
            }
            Setup::Turn(_) => {
                let end = play.sides()[0].snapshot();
                self.board = Drawing::of(
                    end.geometry.width,
                    end.cubes.iter().map(|cube| (cube.cell, cube.cube)),
                );
                (self.frame, self.frame_side) = (end.frame.corner, end.frame.side);
                (self.waiting, self.speed_steps) = (end.waiting.len() as u32, end.speed_steps);
                self.effects =
                    end.effects.iter().map(|effect| effect.attack.kind.name().to_owned()).collect();
            }
        }
    }

    fn note_fall(&mut self, tick: Ticks, happening: &fall::Happening, rules: &FallRules) {
        match happening {
            fall::Happening::Cleared { blocks, points } => {
                let rows = blocks.chunks(rules.well.width.into());
                let chains =
                    rows.map(|row| ChainRecord { color: '#', cells: row.len() as u32 }).collect();
                self.bursts.push(BurstRecord { tick: tick.0, combo: 1, points: *points, chains });
            }
            fall::Happening::Acted(item, _) => self.rewards.push(rules.items[*item].id.0.clone()),
            _ => {}
        }
    }

    fn note_turn(&mut self, tick: Ticks, happening: &Happening) {
        match happening {
            Happening::Cleared(clear) => self.bursts.push(BurstRecord {
                tick: tick.0,
                combo: clear.step,
                points: clear.points,
                chains: clear
                    .chains
                    .iter()
                    .map(|chain| ChainRecord { color: chain.color.letter(), cells: chain.size() })
                    .collect(),
            }),
            Happening::Sent(attack) => {
                self.attacks.push(AttackRecord {
                    kind: attack.kind.name(),
                    amount: attack.amount,
                    ms: attack.ms,
                });
            }
            Happening::Earned(reward) => self.rewards.push(reward.kind().to_string()),
            _ => {}
        }
    }
}
