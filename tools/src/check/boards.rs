//! A stage starts at rest, and can be won. The rules themselves are asked, by running one tick.

use std::sync::Arc;

use rayon::prelude::*;
use rorocube_schemas::{
    Code, Content, Fault, LinkedStage, Problem,
    model::{Cell, Effect, FallSetup, Goal, Seconds, Setup, SwapSetup, TurnSetup},
    ron::ValuePath,
};
use rorocube_sim::{Outcome, Play, fall::Piece, swap::lines, turn::Motion};

pub(super) fn problems(content: &Content) -> Vec<Problem> {
    let found = Vec::from_iter(content.stages.values()).into_par_iter().flat_map_iter(|stage| {
        let own = faults(stage, content);
        let mut all = own.clone();
        for id in stage.stage.difficulties.keys() {
            let varied = faults(stage.at_difficulty(id), content).into_iter();
            let new = varied.filter(|fault| own.iter().all(|it| it.message != fault.message));
            all.extend(new.map(|fault| fault.at(id.place())));
        }
        all.into_iter().map(|fault| stage.file.locate(fault))
    });
    found.collect()
}

fn faults(stage: &LinkedStage, content: &Content) -> Vec<Fault> {
    let mut faults: Vec<_> = match stage.setup(0) {
        Setup::Turn(setup) => opening(setup).into_iter().chain(unwinnable(setup)).collect(),
        Setup::Fall(setup) => falling(setup),
        Setup::Swap(setup) => swapping(setup),
    };
    faults.extend(super::goals::faults(stage, &content.cube_kinds));
    faults
}

fn opening(setup: &Arc<TurnSetup>) -> Vec<Fault> {
    // Dealt rows never float or match, and the load checks keep them below the top.
    let Some(drawing) = &setup.terms.board else { return Vec::new() };
    let mut play = Play::new(Setup::Turn(setup.clone()), 1);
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

fn unwinnable(setup: &TurnSetup) -> impl Iterator<Item = Fault> {
    let (terms, board) = (&setup.terms, &setup.rules.board);
    let has = |wanted: fn(&Effect) -> bool| setup.objectives().effects().any(wanted);
    let (levels, gains_time) = (
        has(|effect| *effect == Effect::LevelUp),
        has(|effect| matches!(effect, Effect::AddSeconds(_))),
    );
    Goal::leaves(&terms.goals).into_iter().filter(|_| !setup.duel).filter_map(
        move |(path, goal)| {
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
            Some(Fault::new(Code::Unwinnable, message, help).at(path).at("goals"))
        },
    )
}

fn falling(setup: &Arc<FallSetup>) -> Vec<Fault> {
    let (rules, terms) = (&setup.rules, &setup.terms);
    let mut faults = out_of_reach(&terms.goals, terms.clock_s, |goal| match *goal {
        Goal::Level(level) => (level as usize > rules.levels.len())
            .then_some("the ruleset has fewer levels than this"),
        Goal::Combo(steps) => (steps > 1).then_some("falling pieces make no combos"),
        Goal::Chain(cells) => {
            (cells > u32::from(rules.well.width)).then_some("a row has fewer cells than this")
        }
        _ => None,
    });
    let Some(well) = Play::new(Setup::Fall(setup.clone()), 1).well().map(|well| well.snapshot())
    else {
        return faults;
    };
    if (0..rules.shapes.len())
        .any(|shape| !Piece::entering(shape, None, rules).fits(&well.blocks, rules))
    {
        let message = "a piece has no room to enter, so the stage can be lost at once";
        faults.push(Fault::new(Code::BoardLost, message, "leave the top rows empty").at("board/0"));
    }
    faults
}

fn swapping(setup: &Arc<SwapSetup>) -> Vec<Fault> {
    let (size, terms) = (setup.rules.board, &setup.terms);
    let has = |wanted: fn(&Effect) -> bool| setup.objectives().effects().any(wanted);
    let clock = terms.clock_s.filter(|_| !has(|effect| matches!(effect, Effect::AddSeconds(_))));
    let mut faults = out_of_reach(&terms.goals, clock, |goal| match *goal {
        Goal::Level(_) if !has(|effect| *effect == Effect::LevelUp) => {
            Some("a stage of swaps has one level")
        }
        Goal::EmptyBoard => Some("new pieces always fill the board"),
        Goal::Chain(cells) => {
            (cells > u32::from(size.width.max(size.height))).then_some("no line can be this long")
        }
        _ => None,
    });
    let Some(tray) = Play::new(Setup::Swap(setup.clone()), 1).tray().map(|tray| tray.snapshot())
    else {
        return faults;
    };
    faults.extend(lines(&tray.jewels, setup.rules.shortest_line).first().map(|line| {
        let Cell(x, y) = line.cells[0];
        let message =
            format!("the piece in column {} of this row is in a line from the start", x + 1);
        Fault::new(Code::BoardMatches, message, "change one of its pieces")
            .at(format!("board/{}", size.height - 1 - y))
    }));
    faults
}

/// The goals that outlast the clock, or that `why_not` has a reason against.
fn out_of_reach(
    goals: &[Goal],
    clock: Option<Seconds>,
    why_not: impl Fn(&Goal) -> Option<&'static str>,
) -> Vec<Fault> {
    let fault = |(path, goal): (ValuePath, &Goal)| {
        let message = match *goal {
            Goal::Survive(time) if clock.is_some_and(|clock| clock < time) => {
                "the clock runs out before this"
            }
            _ => why_not(goal)?,
        };
        Some(
            Fault::new(Code::Unwinnable, message, "change this goal, or take it out")
                .at(path)
                .at("goals"),
        )
    };
    Goal::leaves(goals).into_iter().filter_map(fault).collect()
}
