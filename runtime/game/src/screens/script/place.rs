//! Opening a script at a line, and keeping its place while it is edited.

use rorocube_schemas::{
    Content,
    model::{Beat, CharacterId, DialogueId},
    ron::ValuePath,
};
use rorocube_story::{Page, Progress, Reading, Variables, Visit};

use super::{READ, Script};
use crate::{flow::Then, journey::Journey};

fn beat_at<'a>((id, path): (&DialogueId, &ValuePath), content: &'a Content) -> Option<&'a Beat> {
    Some(content.dialogues.get(id)?.beats_to(path).pop()?.1)
}

impl Script {
    /// Opens a script at the value at `path`, whether or not a player could get there, with that page's words
    /// already out. When the script ends, it leads to the screen that follows it in the game.
    pub fn at(
        id: &DialogueId,
        path: &ValuePath,
        player: Option<&CharacterId>,
        content: &Content,
    ) -> Option<Self> {
        Self::opened(Reading::new(id), Journey::to_script(id, content)?, path, player, content)
    }

    /// The same, only to measure that page's words, in a time that does not grow with the script or the project.
    pub fn to_proof(
        id: &DialogueId,
        path: &ValuePath,
        journey: Journey,
        content: &Content,
    ) -> Option<Self> {
        let mut reading = Reading::new(id);
        reading.is_bare = true;
        Self::opened(reading, journey, path, None, content)
    }

    fn opened(
        reading: Reading,
        mut journey: Journey,
        path: &ValuePath,
        player: Option<&CharacterId>,
        content: &Content,
    ) -> Option<Self> {
        let id = &reading.dialogue.clone();
        let beat = beat_at((id, path), content);
        let sees = |player: &&CharacterId| beat.is_none_or(|beat| beat.is_for(player));
        let player = player
            .or([&journey.player].into_iter().chain(content.characters.keys()).find(sees))
            .cloned();
        journey.player = player.unwrap_or(journey.player);
        let then = journey.after_script(id, content).unwrap_or(Then::Play);
        let mut script = Self {
            reading,
            age: Some(READ),
            is_cut_to: true,
            ..Self::new(id.clone(), journey, then)
        };
        script.start_line = beat.and_then(Beat::id).cloned();
        // After the last page there is nothing to show, so the first will do.
        for from in [Some(path.clone()), None] {
            script.reading.from = from;
            if !script.scene(content, &Progress::default(), 1).pages.is_empty() {
                return Some(script);
            }
        }
        None
    }

    pub fn of_visit(visit: &Visit, content: &Content) -> Option<Self> {
        let (id, setting) = (&visit.reading.dialogue, &visit.setting);
        let mut journey = match &setting.stage {
            Some(stage) => Journey::new(setting.campaign.as_ref(), stage, &setting.player),
            None => Journey::to_script(id, content)?,
        };
        journey.player = setting.player.clone();
        let then = journey.after_script(id, content).unwrap_or(Then::Play);
        Some(Self { reading: visit.reading.clone(), ..Self::new(id.clone(), journey, then) })
    }

    pub fn turn_to(
        &mut self,
        line: (&DialogueId, &ValuePath),
        content: &Content,
        progress: &Progress,
    ) -> bool {
        let Some(beat) = beat_at(line, content) else { return false };
        let pages = self.scene(content, progress, usize::MAX).pages;
        let Some(page) = self.nearest(&pages, |page| std::ptr::eq(page.beat, beat)) else {
            return false;
        };
        (self.page, self.age, self.is_cut_to, self.is_unsettled) = (page, Some(READ), true, false);
        true
    }

    pub fn variables(&self) -> Option<&Variables> {
        self.shown.as_ref().map(|shown| &*shown.variables)
    }

    /// Has the next frame play it again from the stored progress, and find its page.
    pub fn unsettle(&mut self) {
        (self.is_unsettled, self.journey.unstored) = (true, None);
    }

    /// Follows the line that it was opened at to wherever an edit has put it.
    pub(super) fn follow_start_line(&mut self, content: &Content) {
        let dialogue =
            content.dialogues.get(&self.reading.dialogue).filter(|_| self.reading.from.is_some());
        let Some((dialogue, id)) = dialogue.zip(self.start_line.as_ref()) else { return };
        dialogue.walk(&mut |path, beat| {
            if beat.id() == Some(id) {
                self.reading.from = Some(path.clone());
            }
        });
    }

    pub(super) fn settle(&mut self, content: &Content, progress: &Progress) {
        // An edit that takes away the last page must not end the scene, which would store its changes.
        if self.scene(content, progress, 1).pages.is_empty() {
            self.reading.from = None;
        }
        let pages = self.scene(content, progress, usize::MAX).pages;
        let shown = self.shown.as_ref().filter(|shown| shown.line.is_some());
        let is_same = |page: &Page| {
            shown.is_some_and(|it| {
                (&it.dialogue, it.line.as_ref()) == (page.dialogue, page.beat.id())
            })
        };
        self.page =
            self.nearest(&pages, is_same).unwrap_or(self.page.min(pages.len().saturating_sub(1)));
    }

    /// A line can come up more than once in a scene that loops.
    fn nearest(&self, pages: &[Page], is_it: impl Fn(&Page) -> bool) -> Option<usize> {
        (0..pages.len())
            .filter(|page| is_it(&pages[*page]))
            .min_by_key(|page| page.abs_diff(self.page))
    }
}
