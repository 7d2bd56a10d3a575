//! What can be done with one replay: watching, keeping or deleting it.

use rorocube_schemas::model::Word;

use super::{Go, Screen, Viewer, named};
use crate::{ScreenInfo, context::FrameContext, paint::rect};

pub(crate) struct ReplayActions {
    /// Its name in the archive.
    name: String,
    /// What the list calls it.
    title: String,
    /// The replays that the player has been asked whether to delete.
    doomed: Option<Vec<String>>,
    cursor: usize,
}

impl ReplayActions {
    pub fn new(name: String, title: String) -> Self {
        Self { name, title, doomed: None, cursor: 0 }
    }

    fn wording(&self, context: &FrameContext) -> (String, Vec<Word>) {
        let answers = vec![Word::Yes, Word::No];
        match self.doomed.as_deref() {
            Some([only]) if *only == self.name => {
                (format!("{}\n{}", self.title, context.word(Word::ReplayDeleteOne)), answers)
            }
            Some(many) => {
                (context.filled(Word::ReplayDeleteMany, &[("n", &many.len().to_string())]), answers)
            }
            None => {
                let is_marked = context.save.kept_replays.contains(&self.name);
                let keep = if is_marked { Word::ReplayUnkeep } else { Word::ReplayKeep };
                (
                    self.title.clone(),
                    vec![Word::Watch, keep, Word::ReplayDelete, Word::ReplayDeleteRest],
                )
            }
        }
    }
}

impl Screen for ReplayActions {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let (theme, page) = (context.theme, &context.theme.layout.page);
        let (text, words) = self.wording(context);
        context.canvas.background(&theme.pictures.menu_background);
        context.note(&text, rect(page.question), theme.text.body);
        let labels: Vec<_> = words.iter().map(|word| context.word(*word)).collect();
        let chosen = context.menu(rect(page.menu), &labels, &mut self.cursor);
        if context.leaves() {
            return Some(Go::Back);
        }
        let doomed = match words[chosen?] {
            Word::Watch => return Viewer::open(&self.name, context),
            Word::ReplayKeep | Word::ReplayUnkeep => {
                context.save.toggle_kept(&self.name);
                return Some(Go::Back);
            }
            Word::ReplayDelete => vec![self.name.clone()],
            Word::ReplayDeleteRest => {
                let names =
                    context.recorder.archive.iter().flat_map(|it| it.list()).map(|it| it.name);
                names.filter(|name| !context.save.is_replay_kept(name)).collect()
            }
            Word::Yes => {
                for name in self.doomed.iter().flatten() {
                    if context.recorder.delete(name) {
                        context.save.forget_replay(name);
                    }
                }
                return Some(Go::Back);
            }
            _ => return Some(Go::Back),
        };
        // The cursor goes to the answer that loses nothing.
        (self.doomed, self.cursor) = (Some(doomed), 1);
        None
    }

    fn screen_info(&self) -> ScreenInfo {
        named("replay-actions")
    }
}
