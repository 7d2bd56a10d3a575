//! A game as a few frames a second, small enough to go into the report.

use rorocube_schemas::{Content, model::Color};
use rorocube_sim::{
    Play, Ticks,
    turn::{Motion, Snapshot},
};
use serde_json::{Value, json};

use crate::simulate::Trial;

const BETWEEN_FRAMES: u32 = Ticks::PER_SECOND / 5;

/// What `player.js` plays. A frame has, for each side: the score, the frame's column, row and side,
/// then the index and letter of each cell that has changed.
pub(super) fn film(content: &Content, trial: &Trial, seed: u64) -> Value {
    let board = &trial.setup.rules.board;
    let mut shown = vec![vec!['.'; usize::from(board.width) * usize::from(board.height)]; 2];
    let mut frames = Vec::new();
    let mut shoot = |play: &Play| {
        let sides = play
            .sides()
            .iter()
            .zip(&mut shown)
            .map(|(side, shown)| changes(&side.snapshot(), shown));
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

fn changes(state: &Snapshot, shown: &mut [char]) -> Value {
    let mut cells = vec!['.'; shown.len()];
    for cube in &state.cubes {
        let letter = cube.cube.color.map_or('X', Color::letter);
        cells[state.geometry.index(cube.cell)] =
            if cube.motion == Motion::Shaking { letter.to_ascii_lowercase() } else { letter };
    }
    let changed: String = (0..cells.len())
        .filter(|&at| cells[at] != shown[at])
        .map(|at| format!("{at}{}", cells[at]))
        .collect();
    shown.copy_from_slice(&cells);
    json!([
        state.tally.score,
        state.frame.corner.0,
        state.frame.corner.1,
        state.frame.side,
        changed
    ])
}
