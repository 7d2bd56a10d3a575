//! The web build, in real Chromium. `tools/dev test` builds the web player that these need.
#![cfg(target_os = "linux")]

mod hosting;
mod playing;
mod serving;

use std::{
    path::Path,
    sync::{Mutex, MutexGuard, PoisonError},
};

use rorocube_testing::{Browser, Project, WebServer};

use crate::roro;

/// A project that has been shipped to a folder deep in a plain server, and a phone to play it on.
struct Site {
    phone: Browser,
    server: Option<WebServer>,
    url: String,
    project: Project,
    _turn: MutexGuard<'static, ()>,
}

/// A browser that draws on the CPU takes every core, so only one runs at a time.
fn turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn ship(project: &Project) {
    let (status, _, errors) = roro(&project.root, "ship --web --zip --out ../games/ours");
    assert_eq!(status, 0, "{errors}");
}

impl Site {
    fn of(project: Project, language: &str) -> Self {
        // A slow machine can leave the title alone for long enough to start the showcase.
        project.write("game.ron", project.read("game.ron").replace("after_s: 20", "after_s: 600"));
        ship(&project);
        let (_turn, server) = (turn(), WebServer::start(project.scratch.path()));
        let phone = Browser::phone(language, project.scratch.path());
        Self {
            phone,
            url: format!("{}/games/ours/", server.origin),
            server: Some(server),
            project,
            _turn,
        }
    }

    fn scratch(&self) -> &Path {
        self.project.scratch.path()
    }

    fn open(&self, query: &str, screen: &str) {
        self.phone.open(&format!("{}{query}", self.url));
        self.phone.wait_for(screen);
    }
}

/// A blank game whose stage is won by one tap in its bottom-left corner.
fn quick_game() -> Project {
    let project = Project::blank(&["en", "zh-Hant"]);
    let terms =
        r#"goals: [Score(80)], feed: false, frame: (2, 0), board: ["R R . . . .", "B Y R R . ."],"#;
    project.replace("stages/first.ron", "goals: [Score(500)],", terms);
    project
}

/// The middle of the frame whose bottom-left cell this is, on a board that is 6 cells wide.
fn joint(phone: &Browser, x: u8, y: u8) -> egui::Pos2 {
    let board = phone.find("Board");
    board.left_bottom() + egui::vec2(f32::from(x) + 1.0, -f32::from(y) - 2.0) * board.width() / 6.0
}

fn wait_for_play(phone: &Browser) {
    phone.until("self.rorocube?.inspect().play?.tick > 0");
}

fn win_quick_game(phone: &Browser) {
    wait_for_play(phone);
    // R R . .    One clockwise turn stands the two
    // B Y R R    reds beside the others.
    phone.touch(&[joint(phone, 0, 0)]);
    phone.until("rorocube.inspect().save.won.length");
}
