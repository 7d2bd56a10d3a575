//! Someone at the real editor, with no window.

use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, Pos2, Vec2};
use egui_kittest::{Harness, kittest::Queryable};
use rorocube_desktop::Devices;
use rorocube_editor_ui::Editor;
use rorocube_game::Game;
use rorocube_sim::Play;

use crate::{Player, Project};

/// Finds widgets by the names that a screen reader is given.
pub struct Designer(pub Harness<'static, Editor>);

impl Designer {
    /// Opens with mission 1-1 selected and its lesson on screen, in a window so tall that nothing is scrolled out of reach.
    pub fn open(project: &Project) -> Self {
        let mut designer = Self::in_window(project, [1700.0, 2600.0]);
        designer.menu("View", "Form above text");
        designer
    }

    /// Opens with the layout as it was left.
    pub fn in_window(project: &Project, size: impl Into<Vec2>) -> Self {
        let home = project.scratch.path().join("home");
        let mut editor =
            Editor::open(&project.root, Some(&home), Devices::default(), &egui::Context::default())
                .unwrap();
        editor.hold_deep_checks(true);
        let builder = Harness::builder()
            .with_size(size)
            .with_step_dt(0.05)
            .allow_missing_glyphs()
            .with_max_steps(2);
        let mut designer =
            Self(builder.build_ui_state(|ui, editor: &mut Editor| editor.ui(ui), editor));
        designer.0.run_steps(3);
        designer
    }

    /// The preview's game.
    pub fn game(&self) -> &Game {
        self.0.state().game().unwrap()
    }

    /// What is being played in it.
    pub fn play(&self) -> &Play {
        self.game().play().unwrap()
    }

    /// The last widget of this name: a field comes after its caption, and a popup after what it covers.
    pub fn find<'a>(&'a self, label: &'a str) -> egui_kittest::Node<'a> {
        self.0
            .query_all_by_label(label)
            .last()
            .unwrap_or_else(|| panic!("nothing is called `{label}`"))
    }

    /// Clicks a widget.
    pub fn click(&mut self, label: &str) {
        // What has only just appeared is still being laid out.
        self.0.step();
        let pos = self.find(label).rect().center();

        // In one frame, since a warning from the background checks may move the widget in the next.
        self.0.input_mut().events.extend([
            Event::PointerMoved(pos),
            Player::button(pos, true),
            Player::button(pos, false),
        ]);
        self.0.run_steps(5);
    }

    /// Clicks a widget with Ctrl or Shift held.
    pub fn click_with(&mut self, label: &str, modifiers: Modifiers) {
        self.find(label).click_modifiers(modifiers);
        self.0.run_steps(5);
    }

    /// Opens a menu, and clicks an item.
    pub fn menu(&mut self, menu: &str, item: &str) {
        self.click(menu);
        self.click(item);
    }

    /// Opens a drop-down, and picks a choice.
    pub fn pick(&mut self, label: &str, choice: &str) {
        self.click(label);
        if self.shows("Type to narrow the list") {
            self.write(choice);
        }
        self.click(&format!("choose {choice}"));
    }

    /// Presses a key.
    pub fn press(&mut self, key: Key) {
        self.0.key_press(key);
        self.0.run_steps(3);
    }

    /// The same, with Ctrl.
    pub fn shortcut(&mut self, key: Key) {
        self.0.key_press_modifiers(Modifiers::COMMAND, key);
        self.0.run_steps(3);
    }

    /// Types wherever the caret is.
    pub fn write(&mut self, text: &str) {
        self.0.event(Event::Text(text.to_owned()));
        self.0.run_steps(2);
    }

    /// Replaces all that a field holds, and leaves the caret there.
    pub fn retype(&mut self, label: &str, text: &str) {
        self.find(label).focus();
        self.0.run_steps(2);
        self.shortcut(Key::A);
        self.write(text);
    }

    /// The same, and leaves the field.
    pub fn fill(&mut self, label: &str, text: &str) {
        self.retype(label, text);
        self.press(Key::Escape);
    }

    /// Goes to the first thing that a search finds.
    pub fn go(&mut self, query: &str) {
        self.shortcut(Key::P);
        self.write(query);
        self.press(Key::Enter);
        self.0.run_steps(6);
    }

    /// Makes something.
    pub fn create(&mut self, kind: &str, id: &str) {
        self.shortcut(Key::N);
        self.click(&format!("choose {kind}"));
        self.retype("The new id", id);
        self.press(Key::Enter);
    }

    /// Presses the pointer at one place, and lets it go at another.
    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.0.hover_at(from);
        self.0.step();
        self.0.drag_at(from);
        for place in [from.lerp(to, 0.5), to, to] {
            self.0.hover_at(place);
            self.0.step();
        }
        self.0.drop_at(to);
        self.0.run_steps(3);
    }

    /// The open file's RON, if its panel is in view.
    pub fn text(&self) -> String {
        self.find("RON text").value().unwrap()
    }

    /// Whether some name on screen has these words.
    pub fn shows(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }

    /// Runs frames until something holds. The deep checks run only meanwhile, since they are slow.
    pub fn until(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        self.0.state_mut().hold_deep_checks(false);
        while !done(self) {
            assert!(start.elapsed() < Duration::from_secs(90), "gave up waiting until {what}");
            std::thread::sleep(Duration::from_millis(20));
            self.0.step();
        }
        self.0.state_mut().hold_deep_checks(true);
    }
}
