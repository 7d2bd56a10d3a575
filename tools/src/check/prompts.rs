//! Each prompt asks for something that can be done, since the game waits until it is.

use rorocube_schemas::{
    Code, Content, Fault, Problem,
    model::{Cell, FamilyKind, Prompt, Reaction, Setup, Task},
};

pub(super) fn problems(content: &Content) -> Vec<Problem> {
    let mut problems = Vec::new();
    for linked in content.stages.values() {
        for (index, moment) in linked.stage.moments.iter().enumerate() {
            for (position, reaction) in moment.then.iter().enumerate() {
                let Reaction::Prompt(prompt) = reaction else { continue };
                let fault = (0..content.game.paces.len())
                    .find_map(|pace| fault(prompt, linked.setup(pace)));
                let place = format!("moments/{index}/then/{position}/Prompt");
                problems.extend(fault.map(|fault| linked.file.locate(fault.at(place))));
            }
        }
    }
    problems
}

fn fault(prompt: &Prompt, setup: &Setup) -> Option<Fault> {
    let fits = |Cell(x, y): Cell, side: u8| {
        setup.turn().map(|it| x + side <= it.rules.board.width && y + side <= it.rules.board.height)
    };
    let is_possible = match (prompt.wait_for, setup.turn()) {
        (Task::TurnAt(turn), own) => {
            own.is_some_and(|it| fits(turn.corner(), it.rules.frame.side) == Some(true))
        }
        (Task::Build, Some(own)) => own.turn_limit.is_none(),
        (Task::Build, None) => setup.family() != FamilyKind::Swap,
        _ => true,
    };
    if !is_possible {
        let message = "nobody can do this on this stage, so the game would wait for ever";
        return Some(
            Fault::new(Code::Unwinnable, message, "ask for something else").at("wait_for"),
        );
    }
    let index = prompt.cells.iter().position(|cell| fits(*cell, 1) == Some(false))?;
    Some(
        Fault::new(Code::IdleStory, "this cell is off the board", "take it out")
            .at(format!("cells/{index}")),
    )
}
