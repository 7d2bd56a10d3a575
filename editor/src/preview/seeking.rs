//! "Play to this line": the search for a way there, on another thread, and what came of it.

use egui::Context;
use rorocube_game::Game;
use rorocube_schemas::{
    model::{Decision, DialogueId},
    ron::ValuePath,
};
use rorocube_story::Visit;
use rorocube_tools::story;

use crate::job::Job;

type Line = (DialogueId, ValuePath);
type Way = (Vec<Decision>, Visit);

#[derive(Default)]
pub(super) struct Seeking {
    wanted: Option<Line>,
    job: Option<Job<(Line, Option<Way>)>>,
    /// What to say of the last search, and the screen's name then. It is said until the screen changes.
    said: Option<(String, &'static str)>,
}

impl Seeking {
    pub fn ask(&mut self, script: DialogueId, line: ValuePath) {
        self.wanted = Some((script, line));
    }

    pub fn status(&self) -> Option<String> {
        let said = self.said.as_ref().map(|(words, _)| words.clone());
        self.job.as_ref().map(|_| t!("seeking.looking-for-way-there")).or(said)
    }

    pub fn poll(&mut self, ctx: &Context, game: &mut Game) {
        self.said.take_if(|(_, screen)| *screen != game.screen_info().screen);
        if let Some(line) = self.wanted.take() {
            let content = game.content().clone();
            self.job = Some(Job::start(ctx, move || {
                let way = story::way_to(&content, &line.0, &line.1);
                (line, way)
            }));
        }
        let Some(((script, path), way)) = Job::finish(&mut self.job) else { return };
        let words =
            match way.filter(|(_, visit)| game.open_visit(visit) && game.turn_to(&script, &path)) {
                Some((way, _)) if way.is_empty() => {
                    t!("seeking.new-player-comes-here")
                }
                Some((way, _)) => t!(
                    "seeking.way-here-way",
                    way = Vec::from_iter(way.iter().map(Decision::to_string)).join(", ")
                ),
                None => t!("seeking.no-way-to-line"),
            };
        self.said = Some((words, game.screen_info().screen));
        ctx.request_repaint();
    }
}
