//! Someone at the real game, with no window.

use std::sync::Arc;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Shape, TouchPhase};
use rorocube_game::{Game, Launch, Save};
use rorocube_headless::HeadlessRenderer;
use rorocube_schemas::Content;
use rorocube_sim::{Ticks, turn::Snapshot};

/// Presses keys, and watches.
pub struct Player {
    /// The game.
    pub game: Game,
    /// Its window.
    pub camera: HeadlessRenderer,
}

impl Player {
    /// A first start, in a window of this many pixels.
    pub fn new(content: Arc<Content>, pixels: [u32; 2]) -> Self {
        let launch = Launch { seed: 1, ..Launch::default() };
        Self {
            game: Game::new(content, Save::default(), launch),
            camera: HeadlessRenderer::new(pixels, 1.0),
        }
    }

    /// At the title, past a new player's questions, on the original difficulty and the first pace.
    pub fn at_the_title(content: Arc<Content>, pixels: [u32; 2]) -> Self {
        let mut player = Self::new(content, pixels);
        player.tap(&[Key::Enter]);
        if player.screen() == "welcome" {
            player.choose("Difficulty >");
            player.choose("Pace <");
            player.choose("Let's play!");
            player.game.set_device(rorocube_game::Device::Keys);
        } else {
            player.tap(&[Key::Enter]);
        }
        player.wait_for("title");
        player
    }

    /// At the first tick of a stage.
    pub fn playing(content: Arc<Content>, stage: &str) -> Self {
        let mut player = Self::new(content, [400, 300]);
        assert!(player.game.open_stage(&stage.into(), false));
        player.skip(0);
        player
    }

    /// Runs one frame.
    pub fn frame(&mut self, seconds: f32, events: Vec<Event>) -> egui::PlatformOutput {
        self.camera.frame(seconds, events, |ui| self.game.ui(ui, true))
    }

    /// Lets time pass, in frames of a twentieth of a second.
    pub fn wait(&mut self, seconds: f32) {
        (0..(seconds * 20.0).round() as u32).for_each(|_| drop(self.frame(0.05, Vec::new())));
    }

    /// Runs ticks of the stage in hand, without drawing each.
    pub fn skip(&mut self, ticks: u32) {
        self.game.skip(Ticks(ticks));
        self.frame(0.0, Vec::new());
    }

    /// A key of a US keyboard going down or up.
    pub fn key(key: Key, pressed: bool) -> Event {
        Event::Key {
            key,
            physical_key: Some(key),
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        }
    }

    /// The main mouse button going down or up.
    pub fn button(pos: Pos2, pressed: bool) -> Event {
        Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        }
    }

    /// Taps each key, within a frame of its own.
    pub fn tap(&mut self, keys: &[Key]) {
        for &key in keys {
            self.frame(1.0 / 60.0, vec![Self::key(key, true), Self::key(key, false)]);
        }
    }

    /// Clicks at a point of the window.
    pub fn click(&mut self, pos: Pos2) {
        for event in [Event::PointerMoved(pos), Self::button(pos, true), Self::button(pos, false)] {
            self.frame(1.0 / 60.0, vec![event]);
        }
    }

    /// Clicks whatever has this name, and takes the mouse away.
    pub fn choose(&mut self, name: &str) {
        self.frame(0.0, Vec::new());
        self.click(self.target(name).center());
        self.frame(0.0, vec![Event::PointerGone]);
    }

    /// The same, for each of these in turn.
    pub fn choose_each(&mut self, names: &[&str]) {
        names.iter().for_each(|name| self.choose(name));
    }

    /// Whether any text on the screen has these words in it.
    pub fn shows(&mut self, words: &str) -> bool {
        self.words().iter().any(|text| text.contains(words))
    }

    /// A finger's event.
    pub fn finger(id: u64, phase: TouchPhase, pos: Pos2) -> Event {
        Event::Touch {
            device_id: egui::TouchDeviceId(0),
            id: egui::TouchId(id),
            phase,
            pos,
            force: None,
        }
    }

    /// Puts a finger on the first point, draws it through the others, and lifts it, in a frame each.
    pub fn touch(&mut self, path: &[Pos2]) {
        let (first, last) = (path[0], path[path.len() - 1]);
        // A host reports the first finger as a mouse too.
        self.frame(
            1.0 / 60.0,
            vec![Self::button(first, true), Self::finger(1, TouchPhase::Start, first)],
        );
        for &pos in &path[1..] {
            self.frame(
                1.0 / 60.0,
                vec![Event::PointerMoved(pos), Self::finger(1, TouchPhase::Move, pos)],
            );
        }
        self.frame(
            1.0 / 60.0,
            vec![
                Self::button(last, false),
                Event::PointerGone,
                Self::finger(1, TouchPhase::End, last),
            ],
        );
    }

    /// The place of something that can be tapped.
    pub fn target(&self, name: &str) -> Rect {
        let targets = self.game.targets();
        targets
            .iter()
            .rfind(|it| it.name == name)
            .unwrap_or_else(|| panic!("no `{name}` in {targets:#?}"))
            .area
    }

    /// Runs a frame, and gives each piece of text that it drew, with spaces between its rows.
    pub fn words(&mut self) -> Vec<String> {
        let mut words = Vec::new();
        self.camera.frame(0.0, Vec::new(), |ui| {
            self.game.ui(ui, true);
            ui.ctx().graphics(|layers| {
                let shapes = layers.get(ui.layer_id()).into_iter().flat_map(|it| it.all_entries());
                words = Vec::from_iter(shapes.filter_map(|clipped| match &clipped.shape {
                    Shape::Text(text) => Some(text.galley.text().replace('\n', " ")),
                    _ => None,
                }));
            });
        });
        words.dedup();
        words
    }

    /// The name of the screen.
    pub fn screen(&self) -> &'static str {
        self.game.screen_info().screen
    }

    /// Waits for a screen that comes by itself.
    pub fn wait_for(&mut self, screen: &str) {
        for _ in 0..200 {
            if self.screen() == screen {
                return;
            }
            self.wait(0.05);
        }
        panic!("waited for {screen}, and it is still {}", self.screen());
    }

    /// Turns every page of the script in hand, and gives their words. It skips each practice, and takes the first
    /// option of each choice.
    pub fn read_script(&mut self) -> Vec<String> {
        self.wait(0.05);
        let (mut pages, script) =
            (Vec::new(), self.game.screen_info().page.expect("no script is open").0);
        while let Some((_, _, words)) = self.game.screen_info().page.filter(|page| page.0 == script)
        {
            pages.push(words);
            self.tap(&[Key::X]);
            self.frame(0.0, Vec::new());
            while self
                .game
                .screen_info()
                .stage
                .is_some_and(|it| self.game.content().campaign_of(&it).is_none())
            {
                self.tap(&[Key::Escape]);
                (0..2).for_each(|_| drop(self.frame(0.0, Vec::new())));
            }
        }
        pages.dedup();
        pages
    }

    /// Has a bot play the stage in hand to its end.
    pub fn play_out(&mut self, bot: &str) -> rorocube_sim::Outcome {
        self.game.set_autopilot(Some(bot.into()));
        loop {
            self.skip(3600);
            if let Some(outcome) = self.game.play().expect("no stage is being played").outcome() {
                self.game.set_autopilot(None);
                return outcome;
            }
        }
    }

    /// The player's board.
    pub fn board(&self) -> Snapshot {
        self.game.play().expect("no stage is being played").sides()[0].snapshot()
    }
}
