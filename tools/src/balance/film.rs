//! A game as a few frames a second, small enough to go into the report.

use rorocube_schemas::{
    Content,
    model::{BoardSize, Cell, Color, Setup},
};
use rorocube_sim::{
    Play, Ticks,
    fall::Well,
    swap::Tray,
    turn::{Motion, Snapshot},
};
use serde_json::{Value, json};

use crate::simulate::Trial;

const BETWEEN_FRAMES: u32 = Ticks::PER_SECOND / 5;

/// What `player.js` plays. A frame has, for each side: the score, the frame's column, row and side,
/// then the index and letter of each cell that has changed.
pub(super) fn film(content: &Content, trial: &Trial, seed: u64) -> Value {
    let board = match &trial.setup {
        Setup::Turn(setup) => {
            BoardSize { width: setup.rules.board.width, height: setup.rules.board.height }
        }
        Setup::Fall(setup) => setup.rules.well,
        Setup::Swap(setup) => setup.rules.board,
    };
    let mut shown = vec![vec!['.'; board.cells().count()]; 2];
    let mut frames = Vec::new();
    let mut shoot = |play: &Play| {
        let sides = stills(play)
            .into_iter()
            .zip(&mut shown)
            .map(|(still, shown)| still.changes(board, shown));
        frames.push(sides.collect::<Value>());
    };
    let end = trial.play_while(seed, |play| {
        if play.tick().0.is_multiple_of(BETWEEN_FRAMES) {
            shoot(play);
        }
        true
    });
    shoot(&end);
    let colors: Value = Color::ALL
        .iter()
        .map(|color| (color.letter(), json!(content.theme.cubes.colors[*color].tint)))
        .collect();
    json!({ "width": board.width, "height": board.height, "rate": Ticks::PER_SECOND / BETWEEN_FRAMES, "colors": colors, "frames": frames })
}

/// One board at one moment.
struct Still {
    score: u64,
    /// Its corner and its side, which is 0 where there is no frame.
    frame: (Cell, u8),
    letters: Vec<(Cell, char)>,
}

fn stills(play: &Play) -> Vec<Still> {
    // The other games' pieces borrow the cubes' colours, and grey.
    let letter = |kind: usize| {
        Color::ALL.get(kind % (Color::ALL.len() + 1)).map_or('X', |color| color.letter())
    };
    let (frame, letters) = match play.setup() {
        Setup::Fall(setup) => {
            let (state, rules) = (play.boards::<Well>()[0].snapshot(), &*setup.rules);
            let blocks =
                state.blocks.filled().map(|(cell, block)| (cell, block.shape.map_or('X', letter)));
            let piece = state.piece.into_iter().flat_map(|piece| {
                piece.cells(rules).filter_map(move |(x, y, _)| {
                    Some((rules.well.cell(x, y)?, letter(piece.shape)))
                })
            });
            ((Cell(0, 0), 0), blocks.chain(piece).collect())
        }
        Setup::Swap(_) => {
            let state = play.boards::<Tray>()[0].snapshot();
            (
                (state.cursor, 1),
                state.jewels.filled().map(|(cell, jewel)| (cell, letter(jewel.0.into()))).collect(),
            )
        }
        Setup::Turn(_) => {
            return play.sides().iter().map(|side| Still::of_cubes(&side.snapshot())).collect();
        }
    };
    vec![Still { score: play.score(), frame, letters }]
}

impl Still {
    fn of_cubes(state: &Snapshot) -> Self {
        let letters = state.cubes.iter().map(|cube| {
            let letter = cube.cube.color.map_or('X', Color::letter);
            (
                cube.cell,
                if cube.motion == Motion::Shaking { letter.to_ascii_lowercase() } else { letter },
            )
        });
        Self {
            score: state.tally.score,
            frame: (state.frame.corner, state.frame.side),
            letters: letters.collect(),
        }
    }

    fn changes(&self, board: BoardSize, shown: &mut [char]) -> Value {
        let mut cells = vec!['.'; shown.len()];
        for &(Cell(x, y), letter) in &self.letters {
            cells[usize::from(y) * usize::from(board.width) + usize::from(x)] = letter;
        }
        let changed: String = (0..cells.len())
            .filter(|&at| cells[at] != shown[at])
            .map(|at| format!("{at}{}", cells[at]))
            .collect();
        shown.copy_from_slice(&cells);
        let (Cell(x, y), side) = self.frame;
        json!([self.score, x, y, side, changed])
    }
}
