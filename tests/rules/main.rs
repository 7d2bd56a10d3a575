//! The rules that a scenario cannot pin, and the bots. The rest are the scenarios in `content/tests`.
#![allow(clippy::unwrap_used)]

mod attacks;
mod bots;
mod fall;
mod items;
mod kinds;
mod properties;
mod puzzles;
mod stages;
mod story;
mod swap;

use proptest::{prelude::ProptestConfig, test_runner::RngSeed};
use rorocube_schemas::{
    Document, Kind, SourceFile,
    model::{Input, Setup},
};
use rorocube_sim::{Play, scenario::ScenarioResult, turn::Happening};
use rorocube_testing::{shipped, with_files};
use rorocube_tools::suite::run_scenario;

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A stage of the standard rules, with these further fields.
fn stage(fields: &str) -> Setup {
    let colors = if fields.contains("colors:") {
        ""
    } else {
        "colors: [Red, Yellow, Blue, Orange, Purple, Green],"
    };
    let text = format!("Stage(name: {{}}, rules: \"rorocube\", {colors} {fields})");
    let report = with_files(&[("stages/test.ron", text.as_bytes())]);
    report.content.unwrap_or_else(|| panic!("{:#?}", report.problems)).stages["test"]
        .setup(0)
        .clone()
}

/// Runs until the game has lasted `ticks`, pressing `inputs` on its next ticks. Gives the first side's happenings.
fn run(play: &mut Play, inputs: &[Input], ticks: u32) -> Vec<(u32, Happening)> {
    let (mut inputs, mut log) = (inputs.iter().copied(), Vec::new());
    while play.tick().0 < ticks && play.outcome().is_none() {
        play.step(&[inputs.next()]);
        log.extend(
            play.sides()[0].happenings().iter().map(|happening| (play.tick().0, happening.clone())),
        );
    }
    log
}

/// What comes of a scenario with these fields, under the shipped content.
fn result(fields: &str) -> ScenarioResult {
    let text = format!("Scenario({fields})");
    let file = SourceFile::of_kind(Some(Kind::Scenario), "test.ron", text.as_bytes().into());
    let Some(Document::Scenario(scenario)) = file.document() else {
        panic!("{:#?}", file.problems)
    };
    run_scenario(&shipped(), &file, scenario).unwrap().0
}
