//! The editor, worked through its interface alone.
#![allow(clippy::unwrap_used)]

mod editing;
mod window;

use std::time::{Duration, Instant};

use egui::{Key, Modifiers};
use egui_kittest::{Harness, kittest::Queryable};
use rorocube_desktop::Devices;
use rorocube_editor_ui::Editor;
use rorocube_schemas::model::Goal;
use rorocube_testing::Project;

const STAGE: &str = "stages/missions/mission-1-1.ron";

struct Designer(Harness<'static, Editor>);

impl Designer {
    /// Opens with mission 1-1 selected, and its lesson on screen.
    fn open(project: &Project) -> Self {
        let home = project.scratch.path().join("home");
        let editor =
            Editor::open(&project.root, Some(&home), Devices::default(), &egui::Context::default())
                .unwrap();
        // Tall, so that nothing is scrolled out of reach.
        let builder = Harness::builder()
            .with_size([1500.0, 2400.0])
            .with_step_dt(0.05)
            .allow_missing_glyphs()
            .with_max_steps(2);
        let mut designer =
            Self(builder.build_ui_state(|ui, editor: &mut Editor| editor.ui(ui), editor));
        designer.0.run_steps(3);
        designer
    }

    fn click(&mut self, label: &str) {
        self.0.get_by_label(label).click();
        self.0.run_steps(3);
    }

    fn shortcut(&mut self, key: Key) {
        self.0.key_press_modifiers(Modifiers::COMMAND, key);
        self.0.run_steps(3);
    }

    /// Replaces all that a field holds.
    fn fill(&mut self, label: &str, text: &str) {
        // A field comes after any caption of the same name.
        self.0.get_all_by_label(label).last().unwrap().focus();
        self.0.run_steps(2);
        self.shortcut(Key::A);
        self.0.event(egui::Event::Text(text.to_owned()));
        self.0.run_steps(2);
        self.0.key_press(Key::Tab);
        self.0.run_steps(2);
    }

    fn select(&mut self, id: &str) {
        self.fill("Find a file", id);
        self.0.run_steps(5);
        self.click(id);
    }

    fn text(&self) -> String {
        self.0.get_by_label("RON text").value().unwrap()
    }

    fn shows(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }

    fn until(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting until {what}");
            self.0.step();
        }
    }

    fn goals(&self) -> Vec<Goal> {
        self.0.state().game().unwrap().content().stages["mission-1-1"].stage.terms.goals.clone()
    }
}
