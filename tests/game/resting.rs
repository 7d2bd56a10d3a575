//! The game asks for frames only while they would show something new.

use egui::{Context, Event, Key, Pos2, RawInput, Rect, vec2};
use rorocube_game::{Destination, Game};
use rorocube_testing::{Player, changed, shipped, with_files};

/// A window that draws only when it is asked to.
struct Window {
    game: Game,
    ctx: Context,
    time: f64,
}

impl Window {
    fn at(place: Destination) -> Self {
        let mut game = Player::new(shipped(), [80, 60]).game;
        assert!(game.open(&place));
        Self { game, ctx: Context::default(), time: 0.0 }
    }

    /// Gives it these events, and tells whether it is still asking for frames after this many seconds.
    fn is_awake(&mut self, mut events: Vec<Event>, seconds: f64) -> bool {
        let (end, screen_rect) =
            (self.time + seconds, Some(Rect::from_min_size(Pos2::ZERO, vec2(80.0, 60.0))));
        loop {
            self.time += 0.05;
            let input = RawInput {
                time: Some(self.time),
                screen_rect,
                events: std::mem::take(&mut events),
                ..RawInput::default()
            };
            self.ctx.run_ui(input, |ui| self.game.ui(ui, true)).textures_delta.clear();
            if !self.ctx.has_requested_repaint() || self.time >= end {
                self.time = end;
                return self.ctx.has_requested_repaint();
            }
        }
    }
}

fn escape() -> Vec<Event> {
    vec![Player::key(Key::Escape, true), Player::key(Key::Escape, false)]
}

#[test]
fn a_pause_draws_nothing_and_takes_no_time_from_the_game() {
    for stage in ["mission-1-1", "fruit-fall"] {
        let mut window = Window::at(Destination::Stage(stage.into()));
        assert!(window.is_awake(Vec::new(), 5.0));
        let before = window.game.play().unwrap().tick().0;
        assert!(!window.is_awake(escape(), 600.0));
        assert!(window.is_awake(escape(), 0.1));
        // The frame that paused, and one or two since, of three ticks each.
        assert!(window.game.play().unwrap().tick().0 - before <= 9);
    }
}

#[test]
fn loops_go_on_for_a_player_and_stop_for_an_editor_until_something_changes() {
    let mut window = Window::at(Destination::Script("lesson-1".into(), 1));
    assert!(window.is_awake(Vec::new(), 10.0));
    window.game.let_doze();
    assert!(!window.is_awake(Vec::new(), 5.0));
    let theme = changed("theme.ron", "letter_ms: 18", "letter_ms: 19");
    window.game.set_content(&with_files(&[("theme.ron", theme.as_bytes())]).content.unwrap());
    assert!(window.is_awake(Vec::new(), 1.0));
    window.game.open(&Destination::Stage("mission-1-1".into()));
    assert!(window.is_awake(Vec::new(), 10.0));
    window.game.hold(true);
    assert!(!window.is_awake(Vec::new(), 2.0));
}

#[test]
fn a_demonstration_is_played_through_once_and_a_finished_replay_rests() {
    let (topic, page) = shipped()
        .help
        .iter()
        .find_map(|(id, help)| {
            Some((id.clone(), help.pages.iter().position(|page| page.demo.is_some())?))
        })
        .unwrap();
    let mut window = Window::at(Destination::HelpPage(topic, page));
    window.game.let_doze();
    // Loops alone would have stopped after 3 s, and a demonstration rests for 1.1 s at each end.
    assert!(window.is_awake(Vec::new(), 5.0) && !window.is_awake(Vec::new(), 60.0));
    let replay = include_bytes!("../samples/replay-format-1.ron");
    window.game.watch("a.replay", Ok(replay.to_vec())).unwrap();
    assert!(window.is_awake(Vec::new(), 2.0) && !window.is_awake(Vec::new(), 120.0));
    assert!(!window.game.play().unwrap().is_behind());
}
