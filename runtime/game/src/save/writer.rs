//! Every way in which a screen can change the save.

use std::ops::Deref;

use rorocube_schemas::{
    Content,
    model::{Control, LocalId, SkinId, StageId},
};

use super::{Entry, Save, Settings};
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

    /// Records a finished game: its score, any win, and how far the campaign has got. `turns` is the number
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
        if let Some((id, campaign)) = journey.campaign.as_ref().zip(journey.campaign(content)) {
            if campaign.leaderboard && entry.score > 0 {
                let rows = records.leaderboards.entry(id.clone()).or_default();
                let place = rows.partition_point(|row| row.score >= entry.score);
                let kept = content.game.leaderboard_rows as usize;
                if place < kept {
                    rows.insert(place, entry.clone());
                    rows.truncate(kept);
                    rank = Some(place);
                }
            }
            match journey.next(content).filter(|_| won && !campaign.stage_select) {
                Some(next) => drop(self.save.climbs.insert(id.clone(), (next.stage, next.player))),
                None if won => drop(self.save.climbs.remove(id)),
                None => {}
            }
        }
        self.save.won.extend(won.then(|| journey.stage.clone()));
        Placing { is_record, rank }
    }
}
