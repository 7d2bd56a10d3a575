//! The stock game, played by touch alone.

use egui::vec2;
use rorocube_schemas::model::Cell;
use rorocube_testing::{Browser, Project, shipped};
use serde_json::json;

use super::{Site, joint, wait_for_play};
use crate::json as roro_json;

/// Notes each audio context, so that the test can see whether it plays.
const HEARING: &str = "self.contexts = []; self.AudioContext = class extends AudioContext {
    constructor(...all) { super(...all); contexts.push(this); } }";

#[test]
fn a_new_player_wins_a_puzzle_tries_the_other_games_and_comes_back_offline() {
    let mut site = Site::of(Project::default(), "en-GB");
    let phone = &site.phone;
    phone.prepare(HEARING);
    site.open("?seed=1", "title");
    assert_eq!(phone.value("contexts.length"), 0);
    win_a_puzzle(phone);
    phone.until("contexts.some(context => context.state == 'running' && context.currentTime > 0)");
    try_the_other_games(phone);
    match_desktop_replays(&site);
    let others = "performance.getEntriesByType('resource').filter(file => !file.name.startsWith(location.origin)).length";
    assert_eq!(phone.value(others), 0);

    phone.until("document.body.dataset.offline == 'ready'");
    site.server = None;
    site.open("", "title");
    assert_eq!(site.phone.value("rorocube.inspect().save.won"), json!(["puzzle-1"]));
    site.phone.tap("Replays");
    site.phone.until("rorocube.inspect().targets.some(target => target.name.startsWith('1  '))");
}

fn win_a_puzzle(phone: &Browser) {
    phone.tap("Start");
    phone.tap("Let's play!");
    phone.until("rorocube.inspect().save.settings.difficulty == 'normal'");
    phone.tap("Puzzles");
    phone.until("['play', 'script'].includes(document.body.dataset.screen) || document.body.dataset.screen == 'stage-select'");
    if phone.value("document.body.dataset.screen") == "stage-select" {
        phone.tap("puzzle-1");
    }
    wait_for_play(phone);
    let content = shipped();
    for turn in
        &content.stages["puzzle-1"].stage.puzzle.as_ref().unwrap().solution.as_ref().unwrap().turns
    {
        let Cell(x, y) = turn.corner();
        let place = joint(phone, x, y);
        phone.touch(&[place, place + vec2(if turn.is_clockwise() { 40.0 } else { -40.0 }, 0.0)]);
    }
    phone.wait_for("results");
    phone.tap("Menu");
    phone.tap("Back");
    phone.wait_for("start");
    phone.tap("Back");
}

fn try_the_other_games(phone: &Browser) {
    phone.tap("More games");
    let start = |name: &str| {
        phone.tap(name);
        phone.wait_for("ready");
        phone.tap("Start");
        wait_for_play(phone);
        phone.find("Board")
    };
    // Leaving a game keeps its replay, whose text shows what the gestures pressed.
    let leave = |answer: &str, presses: &[&str]| {
        let tick = phone.value("rorocube.inspect().play.tick");
        phone.until(&format!("rorocube.inspect().play.tick > {tick} + 20"));
        phone.tap("Pause");
        phone.tap("Exit");
        phone.tap(answer);
        phone.wait_for("more-games");
        let latest = "import(document.querySelector('script[src]').src.replace('main', 'replays')).then(it => it.replayText(it.replayNames()[0]))";
        let replay = phone.value(latest);
        let inputs = replay.as_str().unwrap().rsplit_once("inputs:").unwrap().1;
        assert!(presses.iter().all(|press| inputs.contains(press)), "{inputs}");
    };
    for name in ["Fruit Fall", "Classic Fall"] {
        let middle = start(name).center();
        phone.touch(&[middle]);
        phone.touch(&[middle, middle + vec2(-40.0, 0.0), middle + vec2(-70.0, 0.0)]);
        leave("End the game", &["U", "L"]);
    }
    start("Pocket Fall");
    phone.tap("Move right");
    phone.tap("Turn");
    leave("End the game", &["R", "U"]);
    let board = start("Swap Three");
    let corner = board.left_bottom() + vec2(1.0, -1.0) * board.width() / 16.0;
    phone.touch(&[corner, corner + vec2(board.width() / 8.0, 0.0)]);
    leave("Yes", &["@0,0", "@1,0"]);
}

fn match_desktop_replays(site: &Site) {
    for stage in ["versus-1", "fruit-fall", "swap-1"] {
        let call = format!("sim {stage} --bot casual --record ../{stage}.replay");
        let played = roro_json(&site.project.root, &call).1;
        site.phone.choose_file(&site.scratch().join(format!("{stage}.replay")));
        site.phone.wait_for("replay");
        let track = site.phone.find("Time");
        site.phone.touch(&[track.center(), track.right_center() + vec2(20.0, 0.0)]);
        site.phone.until(&format!("rorocube.inspect().play.tick == {}", played["ticks"]));
        assert_eq!(site.phone.value("rorocube.inspect().play.hash"), played["hash"], "{stage}");
        site.phone.tap("Back");
        site.phone.wait_for("more-games");
    }
}
