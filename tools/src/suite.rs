//! Scenarios and replays, held to what they expect.

use rorocube_bots::Runner;
use rorocube_schemas::{
    Code, Content, Document, Fault, Kind, Problem, SourceFile,
    model::{Drawing, Expectation, Replay, Scenario, Setup},
    ron::ValuePath,
    suggest,
};
use rorocube_sim::{
    Play,
    scenario::{Run, ScenarioResult},
};
use serde_json::Value;

/// Plays a scenario: what came of it, and each expectation that it missed.
pub fn run_scenario(
    content: &Content,
    file: &SourceFile,
    scenario: &Scenario,
) -> Result<(ScenarioResult, Vec<Problem>), Vec<Problem>> {
    Ok(play_scenario(&content.scenario_setup(file, scenario)?, file, scenario))
}

/// The same, by the rules that have been found for it.
pub fn play_scenario(
    setup: &Setup,
    file: &SourceFile,
    scenario: &Scenario,
) -> (ScenarioResult, Vec<Problem>) {
    let result = Run::new(scenario, setup.clone()).finish();
    let misses = scenario.expect.iter().flat_map(|expected| misses(expected, &result, setup));
    let problems = misses.map(|fault| file.locate(fault.at("expect"))).collect();
    (result, problems)
}

/// Plays the tests, and the demonstrations too: each file's path, and how it failed if it did.
pub fn run_all(content: &Content) -> impl Iterator<Item = (&str, Vec<Problem>)> {
    content.sources.values().filter_map(|file| {
        let problems = match file.document()? {
            Document::Scenario(scenario) | Document::Demo(scenario) => {
                run_scenario(content, file, scenario)
                    .map_or_else(|problems| problems, |(_, misses)| misses)
            }
            Document::Replay(replay) => {
                Vec::from_iter(replay_under(content, replay).err().map(|fault| file.locate(fault)))
            }
            Document::Playthrough(test) => {
                crate::story::misses(content, test).into_iter().map(|it| file.locate(it)).collect()
            }
            _ => return None,
        };
        Some((file.path.as_str(), problems))
    })
}

/// Plays a replay's inputs under the content's stage, rather than the one that it carries.
fn replay_under(content: &Content, replay: &Replay) -> Result<(), Fault> {
    let stage = content.stages.get(&replay.stage).ok_or_else(|| {
        let help = suggest(&replay.stage.0, content.stages.keys().map(|id| id.0.as_str()));
        Fault::new(Code::UnknownId, format!("there is no {} `{}`", Kind::Stage, replay.stage), help)
            .at("stage")
    })?;
    let stage = replay.difficulty.as_deref().map_or(stage, |id| stage.at_difficulty(&id.into()));
    let play = Runner::new(Play::replaying(
        replay,
        stage.setup(content.pace(replay.pace.as_deref())).clone(),
    )?)
    .run_recording();
    // A hash leaves the outcome out, so a win that has become none would still match.
    let recorded = Play::replaying(replay, replay.setup.clone())?.finish().outcome();
    let (ticks, score) = (play.tick().0, play.score());
    let message = match play.outcome() {
        outcome if outcome == recorded && play.matches(replay) => return Ok(()),
        None if recorded.is_some() => {
            format!("this game is no longer over after {ticks} ticks, with {score} points")
        }
        _ => format!("this game now ends differently: after {ticks} ticks, with {score} points"),
    };
    let help = "if the change to the stage or its rules was meant, record it again with `roro sim --record`";
    Err(Fault::new(Code::Unexpected, message, help).at("hash"))
}

fn misses(expected: &Expectation, result: &ScenarioResult, setup: &Setup) -> Vec<Fault> {
    let mut faults = Vec::new();
    if expected.board.as_ref().is_some_and(|drawing| !are_alike([drawing, &result.board], setup)) {
        let rows: Vec<_> = result.board.0.iter().map(|row| row.0.as_str()).collect();
        let help = if rows.is_empty() {
            "it is empty".to_owned()
        } else {
            format!("it is\n{}", rows.join("\n"))
        };
        faults.push(Fault::new(Code::Unexpected, "the board is not as expected", help).at("board"));
    }
    let expected =
        serde_json::to_value(Expectation { board: None, ..expected.clone() }).unwrap_or_default();
    compare(
        &expected,
        &serde_json::to_value(result).unwrap_or_default(),
        &ValuePath::default(),
        &mut faults,
    );
    faults
}

/// Spacing, empty top rows and the digits of pairs are free in a drawing.
fn are_alike(drawings: [&Drawing; 2], setup: &Setup) -> bool {
    let Some(turn) = setup.turn() else { return drawings[0].words() == drawings[1].words() };
    let [first, second] = drawings.map(|drawing| {
        let mut cubes = turn.cubes_of(drawing).unwrap_or_default();
        cubes
            .iter_mut()
            .filter_map(|(_, cube)| cube.bond.as_mut())
            .for_each(|bond| bond.digit = None);
        cubes
    });
    first == second
}

/// A null in `expected` stands for anything.
fn compare(expected: &Value, actual: &Value, path: &ValuePath, faults: &mut Vec<Fault>) {
    match (expected, actual) {
        (Value::Null, _) => {}
        (Value::Object(fields), _) => fields
            .iter()
            .for_each(|(key, value)| compare(value, &actual[key], &path.key(key), faults)),
        (Value::Array(wanted), Value::Array(found)) if wanted.len() == found.len() => {
            for (index, (wanted, found)) in wanted.iter().zip(found).enumerate() {
                compare(wanted, found, &path.index(index), faults);
            }
        }
        _ if expected == actual => {}
        _ => {
            let help = "if the rules were meant to change, update the expectation";
            faults.push(
                Fault::new(Code::Unexpected, format!("`{path}` came out as {actual}"), help)
                    .at(path.clone()),
            );
        }
    }
}
