//! Every way in which a screen can change the save.

use std::ops::Deref;

use rorocube_schemas::{
    Content,
    model::{Control, LocalId, SkinId, StageId},
};
use rorocube_story::{Facts, Onward, Variables, is_picked_from, may_change_variables};

use super::{Entry, OwedScene, Save, Settings};
use crate::{controls::Switch, flow::Journey, keysets::Keyset};

/// The save as screens have it. They read it freely, and change it only through these methods.
pub(crate) struct SaveWriter<'a> {
    save: &'a mut Save,
    content: &'a Content,
}

/// How a finished game compares with the earlier ones.
pub(crate) struct Placing {
    pub is_record: bool,
    /// Its place on the campaign's leaderboard, if it earned one.
    pub rank: Option<usize>,
}

impl Deref for SaveWriter<'_> {
    type Target = Save;

    fn deref(&self) -> &Save {
        self.save
    }
}

impl<'a> SaveWriter<'a> {
    pub fn new(save: &'a mut Save, content: &'a Content) -> Self {
        Self { save, content }
    }

    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.save.settings
    }

    pub fn rebind(&mut self, keyset: &Keyset, control: Control, switch: Switch) {
        self.save.rebind(keyset, &self.content.game, control, switch);
    }

    pub fn reset_bindings(&mut self, keyset: &Keyset) {
        self.save.reset_bindings(keyset);
    }

    pub fn toggle_grid(&mut self, skin: &SkinId) {
        self.save.skins.entry(skin.clone()).or_default().hides_grid ^= true;
    }

    pub fn choose_scene(&mut self, skin: &SkinId, scene: &LocalId) {
        self.save.skins.entry(skin.clone()).or_default().scene = Some(scene.clone());
    }

    /// Keeps a score if it is a stage's best, and tells whether it is.
    pub fn raise_best(&mut self, stage: &StageId, score: u64) -> bool {
        let is_best = score > self.best(self.content, stage);
        if is_best {
            let pace = self.pace_of(self.content, stage).clone();
            self.save.records.entry(pace).or_default().best.insert(stage.clone(), score);
        }
        is_best
    }

    /// Records a finished game: its score, and its place on a leaderboard. `turns` is the number
    /// of turns taken in a puzzle, and 0 on any other stage.
    pub fn finish(&mut self, journey: &Journey, won: bool, entry: &Entry, turns: u32) -> Placing {
        let content = self.content;
        if won && turns > 0 {
            let fewest = self.save.fewest_turns.entry(journey.stage.clone()).or_insert(turns);
            *fewest = turns.min(*fewest);
        }
        let is_record = self.raise_best(&journey.stage, entry.score);
        let pace = content.game.paces[self.pace(content)].id.0.clone();
        let (records, mut rank) = (self.save.records.entry(pace).or_default(), None);
        if let Some((id, campaign)) = journey.campaign.as_ref().zip(journey.campaign(content))
            && campaign.leaderboard
            && entry.score > 0
        {
            let rows = records.leaderboards.entry(id.clone()).or_default();
            let place = rows.partition_point(|row| row.score >= entry.score);
            let kept = content.game.leaderboard_rows as usize;
            if place < kept {
                rows.insert(place, entry.clone());
                rows.truncate(kept);
                rank = Some(place);
            }
        }
        Placing { is_record, rank }
    }

    /// Records what a game means for the story: a win with its stars or a loss, and the moments that it set off.
    pub fn advance_story(&mut self, journey: &Journey, stars: Option<u32>, caused: &[LocalId]) {
        let (content, won) = (self.content, stars.is_some());
        self.save.progress.finish(content, &journey.setting(), stars, caused);
        let matters =
            journey.scene_after(won, content).is_some_and(|it| may_change_variables(content, it));
        self.save.owed = journey.campaign.clone().filter(|_| matters).map(|campaign| OwedScene {
            campaign,
            stage: journey.stage.clone(),
            player: journey.player.clone(),
            won,
            score: journey.score,
        });
        self.climb(journey, won);
    }

    /// Stores a scene's changes, all at once as it ends, so that a scene which is left halfway has made none.
    /// `after` is whether the game that it follows was won, if it follows one.
    pub fn end_scene(&mut self, journey: &Journey, variables: Variables, after: Option<bool>) {
        self.save.progress.variables = variables;
        if let Some(won) = after {
            self.save.owed = None;
            self.climb(journey, won);
        }
    }

    /// Stores what the scenes on the way into a stage have done.
    pub fn begin_stage(&mut self, journey: &mut Journey) {
        let Some(unstored) = journey.unstored.take() else { return };
        self.save.progress.variables = unstored.variables;
        self.save
            .climbs
            .retain(|id, _| !unstored.restarts || Some(id) != journey.campaign.as_ref());
    }

    /// Notes where a campaign that is climbed goes on from.
    fn climb(&mut self, journey: &Journey, won: bool) {
        let campaign = journey.campaign(self.content).filter(|it| won && !is_picked_from(it));
        let Some((id, campaign)) = journey.campaign.clone().zip(campaign) else { return };
        match Facts::new(self.content, &self.save.progress, &journey.setting()).onward(campaign) {
            Onward::Stage(next) => {
                self.save.climbs.insert(id, (next.clone(), journey.player.clone()))
            }
            _ => self.save.climbs.remove(&id),
        };
    }
}
