//! Every way in which a screen can change the save.

use std::ops::Deref;

use rorocube_schemas::{
    Content,
    model::{CampaignId, LocalId, SkinId, Word},
};
use rorocube_story::{Facts, Onward, Variables, is_picked_from, may_change_variables};

use super::{Aids, Entry, OwedScene, Placing, Save, Settings, Suspended};
use crate::{
    controls::Switch,
    journey::Journey,
    keysets::{Keyset, Slot},
    mode::Mode,
};

/// The save as screens have it. They read it freely, and change it only through these methods.
pub(crate) struct SaveWriter<'a> {
    save: &'a mut Save,
    content: &'a Content,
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

    /// An error is what to tell the player.
    pub fn rebind(&mut self, keyset: &Keyset, slot: Slot, switch: Switch) -> Result<(), Word> {
        self.save.rebind(keyset, &self.content.game, slot, switch)
    }

    pub fn unbind(&mut self, keyset: &Keyset, slot: Slot) {
        self.save.unbind(keyset, &self.content.game, slot);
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

    pub fn aids_mut(&mut self, skin: &SkinId) -> &mut Aids {
        &mut self.save.skins.entry(skin.clone()).or_default().aids
    }

    /// Records a game that has ended, or that has nothing to win and has been left. `turns` is the number of turns
    /// taken in a puzzle, and 0 on any other stage.
    pub fn finish(
        &mut self,
        (journey, mode): (&Journey, &Mode),
        won: bool,
        entry: &Entry,
        turns: u32,
    ) -> Placing {
        let (content, stage) = (self.content, &journey.stage);
        if won && turns > 0 {
            let fewest = self.save.fewest_turns.entry(stage.clone()).or_insert(turns);
            *fewest = turns.min(*fewest);
        }
        self.save
            .suspended
            .retain(|id, _| !journey.is_resumed || Some(id) != journey.campaign.as_ref());
        let is_endless = journey.is_endless(content, mode);
        let earlier = self.losses_of(stage, mode);
        self.save.losses =
            (!won && !is_endless).then(|| (stage.clone(), mode.difficulty.clone(), earlier + 1));

        let records = self.save.records.entry(mode.key(content)).or_default();
        let is_record = (won || is_endless) && records.note(stage, won, entry);
        let is_ranked =
            entry.score > 0 && journey.campaign(content).is_some_and(|it| it.leaderboard);
        let rank = journey.campaign.as_ref().filter(|_| is_ranked).and_then(|id| {
            let rows =
                self.save.records.get_mut(&mode.key(content))?.leaderboards.entry(id.clone());
            let rows = rows.or_default();
            rows.insert(rows.partition_point(|row| row.score >= entry.score), entry.clone());
            rows.truncate(content.game.leaderboard_rows as usize);
            self.leaderboard(content, id, mode).iter().rposition(|row| row == entry)
        });
        Placing { is_record, rank }
    }

    /// Puts a name on a game's row of a leaderboard, and on the games to come.
    pub fn sign(&mut self, entry: &Entry, name: Option<String>) {
        if let Some(row) = self.entries_mut().filter(|row| *row == entry).last() {
            row.name.clone_from(&name);
        }
        self.save.settings.name = name;
    }

    fn entries_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.save.records.values_mut().flat_map(|it| it.leaderboards.values_mut().flatten())
    }

    pub fn toggle_kept(&mut self, replay: &str) {
        if !self.save.kept_replays.remove(replay) {
            self.save.kept_replays.insert(replay.to_owned());
        }
    }

    /// Takes out all mention of a replay that has been deleted.
    pub fn forget_replay(&mut self, replay: &str) {
        self.save.kept_replays.remove(replay);
        self.entries_mut().for_each(|row| _ = row.replay.take_if(|name| name == replay));
    }

    /// Puts a game aside. Any other that its campaign had aside is over.
    pub fn suspend(&mut self, journey: &Journey, game: Suspended) {
        let Some(campaign) = &journey.campaign else { return };
        if !journey.is_resumed {
            self.give_up_suspended(campaign);
        }
        // Another copy of the game may put its own in the same place, and a best score outlasts that.
        let best =
            self.save.records.entry(game.mode.clone()).or_default().best.entry(game.stage.clone());
        let best = best.or_default();
        *best = game.entry.score.max(*best);
        self.save.suspended.insert(campaign.clone(), game);
    }

    /// Ends a campaign's game that was put aside, with the score that it had.
    pub fn give_up_suspended(&mut self, campaign: &CampaignId) {
        if let Some(Suspended { stage, mode, entry, .. }) = self.save.suspended.remove(campaign) {
            let journey = Journey::new(Some(campaign), &stage, &entry.character);
            self.finish((&journey, &Mode::from_key(&mode, self.content)), false, &entry, 0);
        }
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
