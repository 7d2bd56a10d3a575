//! A stage starts at rest, and can be won. The rules themselves are asked, by running one tick.

use std::sync::Arc;

use rayon::prelude::*;
use rorocube_schemas::{
    Code, Content, Fault, Problem,
    model::{Cell, Effect, Goal, Setup},
};
use rorocube_sim::{Outcome, Play, turn::Motion};

pub(super) fn problems(content: &Content) -> Vec<Problem> {
    let found = content.stages.par_iter().flat_map_iter(|(_, stage)| {
        let faults = opening(stage.setup(0)).into_iter().chain(unwinnable(stage.setup(0)));
        faults.map(|fault| content.sources[&stage.file].locate(fault))
    });
    found.collect()
}

fn opening(setup: &Arc<Setup>) -> Vec<Fault> {
    // Dealt rows never float or match, and the load checks keep them below the top.
    let Some(drawing) = &setup.terms.board else { return Vec::new() };
    let mut play = Play::new(setup.clone(), 1);
    let drawn = play.sides()[0].snapshot().cubes;
    play.step(&[]);
    let now = play.sides()[0].snapshot().cubes;
    let first = |moves: fn(Motion) -> bool| {
        let is_moving = |serial| now.iter().any(|cube| cube.serial == serial && moves(cube.motion));
        drawn.iter().find(|cube| is_moving(cube.serial)).map(|cube| cube.cell)
    };
    let fault = |code, Cell(x, y), what: &str, help: &str| {
        let message = format!("the cube in column {} of this row {what}", x + 1);
        Fault::new(code, message, help)
            .at(format!("board/{}", drawing.0.len() - 1 - usize::from(y)))
    };
    let is_lost = matches!(play.outcome(), Some(Outcome::Lost(_) | Outcome::Draw));
    let top = drawn.last().filter(|cube| is_lost && cube.cell.1 + 1 == setup.rules.board.height);
    let faults = [
        first(|motion| matches!(motion, Motion::Falling { .. })).map(|cell| {
            fault(
                Code::BoardFloats,
                cell,
                "floats",
                "fill the cells under it, or draw it where it lands",
            )
        }),
        first(|motion| motion == Motion::Shaking).map(|cell| {
            fault(
                Code::BoardMatches,
                cell,
                "is in a chain from the start",
                "change the colour of one of its cubes",
            )
        }),
        top.map(|cube| {
            fault(
                Code::BoardLost,
                cube.cell,
                "is at the top, so the stage is lost at once",
                "leave the top row empty",
            )
        }),
    ];
    faults.into_iter().flatten().collect()
}

fn unwinnable(setup: &Setup) -> impl Iterator<Item = Fault> {
    let (terms, board) = (&setup.terms, &setup.rules.board);
    let has =
        |wanted: fn(&Effect) -> bool| terms.events.iter().flat_map(|event| &event.then).any(wanted);
    let (levels, gains_time) = (
        has(|effect| *effect == Effect::LevelUp),
        has(|effect| matches!(effect, Effect::AddSeconds(_))),
    );
    terms.goals.iter().enumerate().filter(|_| !setup.duel).filter_map(move |(index, goal)| {
        let (message, help) = match *goal {
            Goal::Level(_) if !levels => {
                ("no event ever raises the level", "add an event with `LevelUp`")
            }
            Goal::Survive(time)
                if !gains_time
                    && !setup.rules.chains.stops_clock
                    && terms.clock_s.is_some_and(|clock| clock < time) =>
            {
                ("the clock runs out before this", "lengthen the clock, or take it away")
            }
            Goal::Chain(cells) if cells > u32::from(board.width) * u32::from(board.height) => {
                ("the board has fewer cells than this", "ask for a smaller chain")
            }
            _ => return None,
        };
        Some(Fault::new(Code::Unwinnable, message, help).at(format!("goals/{index}")))
    })
}
