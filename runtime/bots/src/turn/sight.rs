//! From a view to a forecast, with what a person would remember.

use rorocube_schemas::model::{Cube, Input, Rules};
use rorocube_sim::{
    Ticks,
    turn::{CellSet, Motion, SeenCube, View, fall_time},
};

use super::{Forecast, behaviours::Ledger, compact::Compact};

/// The cubes as they last looked, by serial, for when a blind frame covers them.
#[derive(Default)]
pub(crate) struct Recollection(Vec<(u32, Cube)>);

impl Recollection {
    fn recall(&self, seen: &SeenCube) -> Option<Cube> {
        self.0.iter().find(|(serial, _)| *serial == seen.serial).map(|(_, cube)| *cube)
    }

    /// Remembers the cubes in view. If `input` is a turn, the remembered arrows under a blind
    /// frame turn with it.
    pub fn look(&mut self, view: &View, input: Option<Input>) {
        let quarters = match input {
            Some(Input::Cw) => 1,
            Some(Input::Ccw) => 3,
            _ => 0,
        };
        let known = |seen: &SeenCube| match seen.blinded {
            true => self.recall(seen).map(|cube| cube.turned(quarters)),
            false => Some(seen.cube),
        };
        let mut cubes = Vec::with_capacity(view.cubes.len());
        cubes.extend(view.cubes.iter().filter_map(|seen| Some((seen.serial, known(seen)?))));
        self.0 = cubes;
    }

    /// The board once its turns and falls have finished, and how long they will take.
    pub fn forecast(&self, view: &View, rules: &Rules) -> (Forecast, Ticks) {
        let geometry = view.geometry;
        let (mut board, mut falling) = (Compact::default(), CellSet::EMPTY);
        for seen in &view.cubes {
            let index = geometry.index(seen.cell);
            // Bonds that reach behind the fence cannot be followed.
            let bond = seen.cube.bond.filter(|bond| seen.cell.1 - bond.offset.1 >= view.fence_rows);
            let cube = if seen.blinded { self.recall(seen) } else { Some(seen.cube) };
            match (&view.kinds, cube.filter(|_| seen.cube.bond.is_none())) {
                (Some((kinds, state)), Some(cube)) => {
                    board.put_token(index, cube.into(), kinds);
                    let flags = (state.struck.has(index), state.kindled.has(index));
                    let wear = state.wear.get(&seen.serial).copied();
                    if (flags != (false, false) || wear.is_some())
                        && let Some(own) = board.special_mut(index)
                    {
                        (own.wear, (own.is_struck, own.is_kindled)) =
                            (wear.unwrap_or_default(), flags);
                    }
                }
                _ => board.put(index, Cube { bond, ..cube.unwrap_or_default() }),
            }
            if cube.is_none() {
                board.obscure(CellSet::one(index));
            }
            if matches!(seen.motion, Motion::Falling { .. }) {
                falling |= CellSet::one(index);
            }
        }
        // Behind a fence, a column is taken to be full if anything shows above it.
        let fenced = geometry.rows_from(0) - geometry.rows_from(view.fence_rows);
        let columns = (0..geometry.width)
            .map(|x| geometry.column(x))
            .filter(|column| column.meets(board.filled()));
        let unseen = columns.fold(CellSet::EMPTY, |all, column| all | column) & fenced;
        board.obscure(unseen);

        let chains = view.shake.iter().flat_map(|shake| shake.chains.iter().copied()).collect();
        let left = view.shake.as_ref().map_or(Ticks::ZERO, |shake| shake.left);
        let mut forecast = Forecast {
            geometry,
            board,
            chains,
            shaking: CellSet::EMPTY,
            left,
            step: view.combo,
            bursts: view.bursts,
            ledger: view.kinds.as_ref().map(|(kinds, state)| {
                let (kinds, progress) = (kinds.clone(), state.progress.clone());
                Box::new(Ledger { kinds, progress, terms: None, bonus: 0, is_echo: state.is_echo })
            }),
        };
        for (color, cells) in &forecast.chains {
            forecast.board.absorb(*cells, *color);
            forecast.shaking |= *cells;
        }

        let mut busy = Ticks::ZERO;
        if let Some(turn) = view.turn.filter(|turn| turn.frame.corner.1 >= view.fence_rows) {
            forecast.board.turn(turn.frame, turn.frame.cells(&geometry), turn.clockwise, &geometry);
            busy = Ticks::from(rules.frame.turn_ms) - turn.elapsed;
        }
        let (rows, dropped) = forecast.board.settle(forecast.shaking, &geometry);
        busy += fall_time(rules, rows);
        let was_shaking = forecast.is_shaking();
        forecast.react(if falling.is_empty() { CellSet::EMPTY } else { dropped }, rules);
        if forecast.ledger.is_some() {
            busy += forecast.come_to_rest(rules);
        }
        if was_shaking {
            forecast.left = forecast.left - busy;
        }
        (forecast, busy)
    }
}
