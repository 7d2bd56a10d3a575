//! The games of falling pieces and of swaps, as a player meets them.

use std::{collections::BTreeSet, sync::Arc};

use egui::{
    Event,
    Key::{
        self, ArrowDown as Down, ArrowLeft as Left, ArrowRight as Right, ArrowUp as Up, Enter,
        Escape,
    },
    Pos2, pos2,
};
use rorocube_game::{Destination, Game, Launch, Overlay, Save};
use rorocube_headless::HeadlessRenderer;
use rorocube_schemas::{Content, model::Cell};
use rorocube_sim::{Outcome, Play, fall::Piece, swap::moves};
use rorocube_testing::{Player, changed, shipped, with_files};

const TICK: f32 = 1.0 / 60.0;

/// In a window of the size of the game's own canvas.
fn playing(stage: &str, pixels: [u32; 2]) -> Player {
    let mut player = Player::playing(shipped(), stage);
    player.camera = HeadlessRenderer::new(pixels, 1.0);
    player.frame(0.0, Vec::new());
    player.frame(0.0, Vec::new());
    player
}

fn play(player: &Player) -> &Play {
    player.game.play().unwrap()
}

fn piece(player: &Player) -> Piece {
    play(player).well().unwrap().hand().unwrap().0
}

fn edited(path: &str, from: &str, to: &str) -> Arc<Content> {
    with_files(&[(path, changed(path, from, to).as_bytes())]).content.unwrap()
}

/// The game started afresh from what has been saved, at a stage's first card.
fn reopened(player: &Player, stage: &str) -> Player {
    let save: Save = serde_json::from_value(serde_json::json!(player.game.save())).unwrap();
    let mut again = Player {
        game: Game::new(shipped(), save, Launch::default()),
        camera: HeadlessRenderer::new([640, 480], 1.0),
    };
    again.game.open(&Destination::Arcade(stage.into(), Overlay::Start));
    again.wait(0.1);
    again
}

#[test]
fn keys_that_are_held_together_act_by_their_rank() {
    let hold = |keys: &[Key]| {
        let mut player = playing("fruit-fall", [640, 480]);
        let before = piece(&player);
        player.frame(TICK, keys.iter().map(|key| Player::key(*key, true)).collect());
        player.wait(1.0);
        let after = piece(&player);
        (after.left - before.left, before.top - after.top, after.state)
    };
    assert!(matches!(hold(&[Down]), (0, 10.., 0)));
    assert!(matches!(hold(&[Left, Down]), (..=-3, 0, 0)));
    assert_eq!(hold(&[Up, Left, Down]), (0, 0, 1), "it turns once, and does nothing else");
    assert_eq!(hold(&[Left, Right]), (-1, 0, 0), "only the press that came alone counts");
}

#[test]
fn rolling_from_one_key_to_the_other_loses_neither() {
    let mut player = playing("classic-fall", [640, 480]);
    let left = piece(&player).left;
    for (key, down) in [(Left, true), (Right, true), (Left, false), (Right, false)] {
        player.frame(3.0 * TICK, vec![Player::key(key, down)]);
    }
    assert_eq!(piece(&player).left, left);
}

#[test]
fn a_pause_during_the_end_shows_the_results() {
    let mut player = playing("swap-1", [550, 400]);
    player.play_out("expert");
    player.tap(&[Escape]);
    assert_eq!((player.screen(), play(&player).outcome()), ("results", Some(Outcome::Won)));
}

#[test]
fn a_pocket_piece_is_quick_for_as_long_as_down_is_held() {
    let mut player = playing("pocket-fall", [480, 640]);
    let top = piece(&player).top;
    player.frame(0.0, vec![Player::key(Down, true)]);
    player.wait(0.5);
    player.frame(0.0, vec![Player::key(Down, false)]);
    assert_eq!(piece(&player).top, top - 5, "20 times half a cell a second, for half a second");
    player.wait(1.0);
    assert_eq!((piece(&player).top, piece(&player).glided), (top - 5, 2));
}

#[test]
fn the_menu_bar_answers_to_its_letters_and_to_the_mouse() {
    let mut player = playing("fruit-fall", [640, 480]);
    player.wait(0.5);
    let seed = play(&player).seed();
    player.tap(&[Key::N, Key::E]);
    assert_eq!(play(&player).seed(), seed, "a slip of the finger does not end a game");
    player.tap(&[Key::S]);
    let tick = play(&player).tick();
    player.wait(0.5);
    assert_eq!(play(&player).tick(), tick, "an open menu stops the game");
    player.tap(&[Key::N, Up, Enter]);
    assert_eq!((play(&player).seed(), play(&player).tick().0), (seed + 1, 0));
    for (keys, screen) in [
        (&[Key::S, Key::P][..], "pause"),
        (&[Key::P], "play"),
        (&[Key::O, Key::K], "keys"),
        (&[Escape, Key::H], "help"),
    ] {
        player.tap(keys);
        assert_eq!(player.screen(), screen);
    }
    player.click(pos2(150.0, 14.0));
    player.click(pos2(150.0, 70.0));
    assert_eq!(player.screen(), "scene");
    player.tap(&[Escape, Key::S, Key::E, Up, Enter]);
    assert_eq!(player.screen(), "title");
}

#[test]
fn a_new_scene_starts_a_new_game_and_is_remembered_with_the_grid_and_the_best_score() {
    let mut player = playing("fruit-fall", [640, 480]);
    player.game.set_autopilot(Some("expert".into()));
    player.skip(1200);
    player.game.set_autopilot(None);
    let (score, seed) = (play(&player).score(), play(&player).seed());
    assert!(score > 0 && player.game.tune().unwrap().0 == "scene.bakery");
    player.tap(&[Key::B, Right, Enter, Up, Enter, Key::G]);
    assert_eq!((play(&player).score(), play(&player).seed()), (0, seed + 1));

    let mut again = reopened(&player, "fruit-fall");
    assert_eq!(again.game.tune().unwrap().0, "scene.volcano");
    assert_eq!(
        serde_json::json!(again.game.save())["records"]["classic"]["best"]["fruit-fall"],
        score
    );
    // The first line of the grid, below the card.
    let line = |player: &Player| [240, 243].map(|x| player.camera.picture().get_pixel(x, 449).0[1]);
    let hidden = line(&again);
    again.tap(&[Key::G, Key::F1]);
    assert!(hidden[0].abs_diff(hidden[1]) < 8 && line(&again)[0] > hidden[0] + 15);
}

#[test]
fn the_dialog_of_keys_rebinds_them() {
    let mut player = playing("fruit-fall", [640, 480]);
    let left = piece(&player).left;
    // "Move left" becomes P, which then no longer pauses.
    player.tap(&[Key::K, Enter, Key::P, Escape, Escape]);
    player.wait(1.6);
    player.tap(&[Key::P, Left]);
    assert_eq!((player.screen(), piece(&player).left), ("play", left - 1));
    player.game.open(&Destination::Stage("mission-1-1".into()));
    player.tap(&[Key::F1, Left]);
    assert_eq!(player.board().frame.corner, Cell(1, 2), "the other games keep their keys");
}

#[test]
fn fruit_fall_has_twenty_scenes_of_their_own_and_39_sounds() {
    let content = shipped();
    let skin = &content.skins["fruit-fall"];
    let distinct = |hashes: Vec<u64>| hashes.into_iter().collect::<BTreeSet<_>>().len();
    let pictures = skin.scenes.iter().flat_map(|scene| [&scene.background, &scene.pieces[0]]);
    assert_eq!(distinct(pictures.map(|id| content.sprites[id].file.hash).collect()), 40);
    let effects: Vec<rorocube_schemas::model::CueId> = serde_json::json!(skin.sounds)
        .as_object()
        .unwrap()
        .values()
        .filter_map(|cue| Some(cue.as_str()?.into()))
        .collect();
    let cues = skin
        .scenes
        .iter()
        .map(|scene| &scene.tune)
        .chain(skin.items.values().map(|item| &item.sound))
        .chain(&effects);
    assert_eq!(distinct(cues.map(|id| content.cues[id].file.hash).collect()), 39);
    assert_eq!(([skin.width, skin.height], skin.board.area.2), ([640.0, 480.0], 200.0));
}

#[test]
fn each_happening_is_heard() {
    let mut player = playing("fruit-fall", [640, 480]);
    player.tap(&[Left, Up, Left, Left, Left, Left, Left, Key::Space, Escape, Escape]);
    for _ in 0..3 {
        player.play_out("expert");
        player.tap(&[Key::N]);
    }
    let heard: BTreeSet<_> = player.game.take_sounds().into_iter().map(|cue| cue.0).collect();
    for effect in ["step", "drop", "turn", "bump", "lock", "clear", "level", "pause", "over"] {
        assert!(heard.contains(&format!("fall.{effect}")), "{effect} is not among {heard:?}");
    }
    assert_eq!(heard.iter().filter(|cue| cue.starts_with("fruit.")).count(), 10);
}

/// The middle of a cell of the swap game's board.
fn point(Cell(x, y): Cell) -> Pos2 {
    pos2(82.0 + 44.0 * f32::from(x), 354.0 - 44.0 * f32::from(y))
}

#[test]
fn pieces_are_swapped_by_two_clicks_or_by_a_drag() {
    let mut player = playing("swap-5", [550, 400]);
    player.wait(0.1);
    let mut swap = |gesture: fn(&mut Player, Pos2, Pos2)| {
        let (first, second) =
            moves(&play(&player).tray().unwrap().snapshot().jewels, 3).next().unwrap();
        let before = play(&player).score();
        gesture(&mut player, point(first), point(second));
        player.wait(4.0);
        assert!(play(&player).score() >= before + 300);
    };
    fn drag(player: &mut Player, from: Pos2, to: Pos2) {
        for event in [
            Event::PointerMoved(from),
            Player::button(from, true),
            Event::PointerMoved(to),
            Player::button(to, false),
        ] {
            player.frame(TICK, vec![event]);
        }
    }
    swap(|player, first, second| [first, second].into_iter().for_each(|point| player.click(point)));
    swap(drag);
    // A neighbour may be picked already, or the piece itself.
    swap(|player, first, second| {
        let beside = first
            + (second - first).rot90()
                * if (first + (second - first).rot90()).distance(pos2(236.0, 200.0))
                    < first.distance(pos2(236.0, 200.0))
                {
                    1.0
                } else {
                    -1.0
                };
        player.click(beside);
        drag(player, first, second);
    });
    swap(|player, first, second| {
        player.click(second);
        drag(player, second, first);
    });
}

#[test]
fn the_swap_games_buttons_work_the_sound_and_the_pause() {
    let mut player = playing("swap-1", [550, 400]);
    player.click(pos2(28.0, 30.0));
    player.click(pos2(480.0, 363.0));
    assert_eq!((player.game.save().settings.muted, player.screen()), (true, "pause"));
    player.click(pos2(480.0, 363.0));
    assert_eq!(player.screen(), "play");
}

#[test]
fn the_five_swap_levels_are_climbed_from_the_title() {
    let mut player = Player::at_the_title(shipped(), [400, 300]);
    player.tap(&[Down, Enter, Left, Enter, Enter]);
    player.skip(5400);
    assert_eq!(play(&player).outcome(), Some(Outcome::Lost(rorocube_sim::Loss::TimeUp)));
    player.wait_for("results");
    player.tap(&[Enter]);
    for level in 1..=5 {
        assert_eq!(player.game.screen_info().stage.unwrap().0, format!("swap-{level}"));
        player.skip(0);
        assert_eq!(play(&player).score(), 0);
        assert_eq!(player.play_out("expert"), Outcome::Won);
        player.wait_for("results");
        player.tap(&[if level < 5 { Enter } else { Escape }]);
    }
    assert_eq!(player.screen(), "more-games");
}

#[test]
fn figures_reload_in_place_and_a_new_well_or_family_starts_again() {
    let mut player = playing("fruit-fall", [640, 480]);
    player.skip(60);
    let top = piece(&player).top;
    player.game.set_content(&edited("fall/fruit-fall.ron", "row_ms: 1500", "row_ms: 100"));
    player.skip(19);
    assert_eq!((play(&player).tick().0, piece(&player).top), (79, top - 4));
    player.game.set_content(&edited("fall/fruit-fall.ron", "width: 10", "width: 12"));
    assert_eq!(
        (play(&player).tick().0, play(&player).well().unwrap().snapshot().blocks.size().width),
        (0, 12)
    );

    for (rules, is_turned) in [
        (r#"rules: "rorocube""#, true),
        (r#"swap: (extends: "swap-three"), skin: "swap-three""#, false),
    ] {
        let stage = format!("Stage(name: {{}}, {rules})");
        player.game.set_content(
            &with_files(&[("stages/fall/fruit-fall.ron", stage.as_bytes())]).content.unwrap(),
        );
        player.wait(0.2);
        assert_eq!(
            (play(&player).sides().len(), play(&player).tray().is_none()),
            (is_turned.into(), is_turned)
        );
    }
}

#[test]
fn a_run_is_not_discarded_without_asking() {
    for (order, answer) in [("New game", "No"), ("Exit", "Back")] {
        let mut player = playing("classic-fall", [640, 480]);
        player.skip(600);
        let hash = play(&player).hash();
        player.game.interrupt();
        player.choose(order);
        assert!(player.shows("score so far"), "{order}");
        player.choose_each(&[answer, "Resume"]);
        assert_eq!(play(&player).hash(), hash);
    }
}

#[test]
fn the_aids_add_a_key_that_turns_back_and_a_count_of_lines() {
    let state_after_z = |player: &mut Player| {
        player.skip(1);
        player.tap(&[Key::Z]);
        player.wait(0.1);
        piece(player).state
    };
    let mut player = playing("fruit-fall", [640, 480]);
    assert_eq!((state_after_z(&mut player), player.shows("Lines")), (0, false));
    player.tap(&[Key::O, Key::A, Down, Enter, Down, Enter, Escape]);
    let mut player = reopened(&player, "fruit-fall");
    assert_eq!((state_after_z(&mut player), player.shows("Lines")), (3, true));
}
