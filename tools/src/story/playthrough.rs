//! A path through the story, held to what it expects.

use rorocube_schemas::{
    Code, Content, Fault,
    model::{Decision, Playthrough},
};
use rorocube_story::{Facts, Progress, Visit, Walk};

/// Each way in which a playthrough does not go as it says.
pub(crate) fn misses(content: &Content, test: &Playthrough) -> Vec<Fault> {
    let (mut walk, mut visits) = match &test.dialogue {
        Some(id) => {
            Walk::in_script(content, id, test.player.as_ref().unwrap_or(&content.game.cast[0]))
        }
        None => (Walk::new(content), Vec::new()),
    };
    for (index, step) in test.steps.iter().enumerate() {
        let Some(more) = walk.take(content, step) else {
            let possible = Vec::from_iter(walk.decisions(content).iter().map(Decision::to_string));
            let help = match possible.is_empty() {
                true => "the story has ended by then".to_owned(),
                false => format!("what can be done is: {}", possible.join(", ")),
            };
            let fault = Fault::new(Code::Unexpected, format!("`{step}` cannot be done here"), help);
            return vec![fault.at(format!("steps/{index}"))];
        };
        // A choice takes the last scene further, and that is given again from its start.
        visits.pop_if(|_| matches!(step, Decision::Choose(_)));
        visits.extend(more);
    }

    let scene =
        |visit: &Visit| visit.reading.play(content, &visit.progress, &visit.setting, usize::MAX);
    let lines = Vec::from_iter(
        visits.iter().flat_map(|visit| Vec::from_iter(scene(visit).lines().map(|it| it.1))),
    );
    let mut faults = Vec::new();
    let mut miss = |place: String, message: String| {
        let help = "if the story was meant to change, update the expectation";
        faults.push(Fault::new(Code::Unexpected, message, help).at(place));
    };
    let mut shown = lines.iter();
    if let Some((index, id)) =
        test.shows.iter().enumerate().find(|(_, id)| !shown.any(|line| line == id))
    {
        let how = if lines.contains(&id) { " at this point" } else { "" };
        miss(format!("shows/{index}"), format!("the line `{id}` is not shown{how}"));
    }
    for (index, id) in test.hides.iter().enumerate().filter(|(_, id)| lines.contains(id)) {
        miss(format!("hides/{index}"), format!("the line `{id}` is shown"));
    }
    // A scene that waits at a choice has not stored its changes yet.
    let is_choosing = matches!(walk.decisions(content).first(), Some(Decision::Choose(_)));
    let midway = visits.last().filter(|_| is_choosing).map(|visit| {
        let mut progress: Progress = visit.progress.clone();
        progress.variables = scene(visit).variables;
        (progress, &visit.setting)
    });
    let facts = midway
        .as_ref()
        .map_or(walk.facts(content), |(it, setting)| Facts::new(content, it, setting));
    if let Some(condition) = test.holds.as_ref().filter(|it| !facts.holds(it)) {
        miss("holds".into(), format!("`{condition}` does not hold at the end"));
    }
    match (&test.ending, visits.iter().rev().find_map(|visit| visit.ending.as_ref())) {
        (Some(_), None) => miss("ending".into(), "no ending is reached".into()),
        (Some(wanted), Some(found)) if wanted != found => {
            miss("ending".into(), format!("the ending is `{found}`"))
        }
        _ => {}
    }
    faults
}
