//! A designer's files, which must play soundly if they pass the load checks.

use std::{cell::RefCell, sync::Arc};

use rorocube_bots::Bot;
use rorocube_schemas::{Content, Document, Kind, Linker, SourceFile, folder, model::Setup, ron};
use rorocube_sim::{Play, Random};
use rorocube_story::{Progress, Reading, Setting};
use rorocube_tools::story;
use serde_json::{Value, json};

use super::{STAGES, random_for};
use crate::{assert_sound, mash, mutated, repository, shipped};

pub(super) fn board_seeds() -> Vec<Vec<u8>> {
    let sources = folder::read(&repository().join("content"));
    let boards =
        sources.values().filter_map(|file| file.parsed.as_ref()?.value["board"].as_array());
    boards
        .map(|rows| rows.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("\n").into())
        .collect()
}

/// Lines of text are a drawn board, in each family. One that is taken must play soundly.
pub(super) fn play_board(bytes: &[u8]) {
    let (words, mut random) = (String::from_utf8_lossy(bytes), random_for(bytes));
    for stage in &STAGES[..3] {
        let scenario =
            json!({ "stage": stage, "board": Vec::from_iter(words.lines()), "steps": [] });
        let text = ron::to_document(Kind::Scenario, &scenario);
        let file = SourceFile::new("tests/a.ron", text.as_bytes().into());
        let Some(Document::Scenario(scenario)) =
            file.document().filter(|_| file.problems.is_empty())
        else {
            return;
        };
        let Ok(setup) = shipped().scenario_setup(&file, scenario) else { continue };
        play(&setup, &mut random);
    }
}

/// A bot plays it, and is jogged now and then.
fn play(setup: &Setup, random: &mut Random) {
    let mut play = Play::new(setup.clone(), 1);
    let mut bot = Bot::new(shipped().bots["good"].at_speed(1000).into(), 1, 0);
    for _ in 0..200 {
        let is_jogged =
            random.below(4) == 0 || setup.turn().is_some_and(|it| it.turn_limit.is_some());
        let press = if is_jogged { mash(random) } else { bot.act(&play) };
        play.step(&[press]);
        assert_sound(&play);
    }
}

/// The shipped content with `bytes` at `path`, and with one whole value of them changed, since changed bytes seldom
/// leave a file sound. Only those versions that link are given.
fn linked(path: &str, bytes: &[u8], others: &[(&str, &str)]) -> Vec<Arc<Content>> {
    thread_local!(static LINKER: RefCell<Linker> = RefCell::default());
    let file = SourceFile::new(path, bytes.into());
    if !file.problems.is_empty() {
        file.problems.iter().for_each(|problem| drop(problem.render(false)));
        return Vec::new();
    }
    let mut sources = shipped().sources.clone();
    sources.extend(folder::from_memory(others.iter().map(|(path, text)| (path.to_string(), text))));
    let link = |file: SourceFile| {
        let report =
            LINKER.with_borrow_mut(|it| it.link(&sources.update(path.into(), file.into())));
        report.problems.iter().for_each(|problem| drop(problem.render(false)));
        report.content
    };
    [mutated(&file, &mut random_for(bytes)), file].into_iter().filter_map(link).collect()
}

fn texts_of<'a>(files: impl Iterator<Item = &'a Arc<SourceFile>>) -> Vec<Vec<u8>> {
    files.map(|file| file.bytes.to_vec()).collect()
}

pub(super) fn cube_seeds() -> Vec<Vec<u8>> {
    texts_of(Kind::Cube.at_home(&folder::read(&repository().join("tests/samples/kinds"))))
}

/// A kind of cube is fed to a stage of each family that has kinds.
pub(super) fn play_cube(bytes: &[u8]) {
    let stages = [
        (
            "stages/fed-turns.ron",
            r#"Stage(name: {"en": "A"}, rules: "rorocube", feed_cubes: {"fed": 400}, speed_steps: 30,
                overrides: (frame: (turn_ms: 50), falling: (speed: 900), chains: (shake_ms: 100)))"#,
        ),
        (
            "stages/fed-swaps.ron",
            r#"Stage(name: {"en": "A"}, skin: "swap-three", feed_cubes: {"fed": 400},
                swap: (extends: "swap-three", swap_ms: 20, clear_ms: 20, row_ms: 5))"#,
        ),
    ];
    for content in linked("cubes/fed.ron", bytes, &stages) {
        for id in ["fed-turns", "fed-swaps"] {
            play(content.stages[id].setup(0), &mut random_for(bytes));
        }
    }
}

pub(super) fn stage_seeds() -> Vec<Vec<u8>> {
    let content = shipped();
    texts_of(STAGES.iter().map(|id| &content.stages[*id].file))
}

/// A stage is played at each difficulty.
pub(super) fn play_stage(bytes: &[u8]) {
    for content in linked("stages/any.ron", bytes, &[]) {
        for difficulty in content.game.difficulty_ids() {
            let setup = content.stages["any"].at_difficulty(&difficulty).setup(0);
            play(setup, &mut random_for(bytes));
        }
    }
}

pub(super) fn script_seeds() -> Vec<Vec<u8>> {
    let content = shipped();
    let branches = |file: &&Arc<SourceFile>| matches!(file.document(), Some(Document::Dialogue(it)) if !it.is_straight());
    texts_of(Kind::Dialogue.at_home(&content.sources).filter(branches))
}

/// Each line that a reading of a script shows is one that the explorer says can be reached.
pub(super) fn read_script(bytes: &[u8]) {
    for content in linked("dialogue/any.ron", bytes, &[]) {
        let (id, mut random) = ("any".into(), random_for(bytes));
        let (found, mut reading) = (story::explore(&content, Some(&id)), Reading::new(&id));
        let setting = Setting { campaign: None, stage: None, player: content.game.cast[0].clone() };
        for _ in 0..10 {
            let scene = reading.play(&content, &Progress::default(), &setting, 1000);
            for (_, line) in scene.lines().filter(|(script, _)| found.complete && **script == id) {
                assert!(found.reached.contains(&line.0), "{line}");
            }
            let Some(option) = random.pick(scene.offered().iter()) else { break };
            reading.choices.push(option.id.clone());
        }
    }
}
