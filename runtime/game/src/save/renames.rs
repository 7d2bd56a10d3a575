//! Carries a player's progress over to the ids that the content has now.

use std::collections::BTreeMap;

use rorocube_schemas::{
    Content,
    model::{Game, SavedKind},
};

use super::Save;
use crate::mode::Mode;

/// One id becoming another.
struct Carry<'a> {
    from: &'a str,
    to: &'a str,
    /// In a save that other games share, the old id may still be theirs.
    keeps_old: bool,
}

impl Save {
    /// Applies each of the content's renamings that this save has not had yet, so that an old id is free to be
    /// used again. One that the designer has since taken back is reversed.
    pub(crate) fn follow_renames(&mut self, content: &Content) {
        let keeps_old = content.game.save_id() == Game::SHARED_ID;
        let (mut new, mut withdrawn) = (Vec::from_iter(&content.game.renamed), Vec::new());
        for (index, done) in self.renamed.iter().enumerate() {
            match new.iter().position(|listed| *listed == done) {
                Some(position) => _ = new.remove(position),
                None if !has(content, done.kind, &done.to) => withdrawn.push(index),
                // Both ids are in use, so the new one has since been given to something else.
                None if !keeps_old && has(content, done.kind, &done.from) => withdrawn.push(index),
                None => {}
            }
        }
        for index in withdrawn.into_iter().rev() {
            let done = self.renamed.remove(index);
            self.carry(done.kind, &Carry { from: &done.to, to: &done.from, keeps_old });
        }
        for renaming in new {
            self.carry(renaming.kind, &Carry { from: &renaming.from, to: &renaming.to, keeps_old });
            self.renamed.push(renaming.clone());
        }
    }

    fn carry(&mut self, kind: SavedKind, carry: &Carry) {
        let (records, climbs) = (self.records.values_mut(), &mut self.climbs);
        match kind {
            SavedKind::Stage => {
                if self.progress.won.contains(carry.from) {
                    self.progress.won.retain(|id| carry.keeps_old || id.0 != carry.from);
                    self.progress.won.insert(carry.to.into());
                }
                carry.key(&mut self.fewest_turns);
                carry.key(&mut self.progress.stars);
                self.owed.iter_mut().for_each(|owed| carry.value(&mut owed.stage.0));
                for records in records {
                    carry.key(&mut records.best);
                    [&mut records.quickest, &mut records.longest, &mut records.combos]
                        .into_iter()
                        .for_each(|figures| carry.key(figures));
                }
                self.suspended.values_mut().for_each(|game| carry.value(&mut game.stage.0));
                climbs.values_mut().for_each(|(stage, _)| carry.value(&mut stage.0));
            }
            SavedKind::Campaign => {
                carry.key(climbs);
                carry.key(&mut self.suspended);
                self.owed.iter_mut().for_each(|owed| carry.value(&mut owed.campaign.0));
                records.for_each(|records| carry.key(&mut records.leaderboards));
            }
            SavedKind::Character => {
                let rows = records.flat_map(|records| records.leaderboards.values_mut().flatten());
                let players = climbs.values_mut().map(|(_, player)| player);
                players
                    .chain(self.owed.as_mut().map(|owed| &mut owed.player))
                    .chain(
                        rows.chain(self.suspended.values_mut().map(|game| &mut game.entry))
                            .map(|row| &mut row.character),
                    )
                    .for_each(|id| carry.value(&mut id.0));
            }
            SavedKind::Variable => carry.key(&mut self.progress.variables.0),
            SavedKind::Skin => carry.key(&mut self.skins),
            SavedKind::Language => {
                self.settings.language.iter_mut().for_each(|code| carry.value(&mut code.0))
            }
            SavedKind::Difficulty => {
                self.settings.difficulty.iter_mut().for_each(|id| carry.value(&mut id.0));
                let paces =
                    self.records.keys().chain(self.suspended.values().map(|game| &game.mode));
                for pace in Vec::from_iter(paces.map(|key| Mode::split_key(key).0.to_owned())) {
                    let [from, to] = [carry.from, carry.to].map(|id| Mode::key_of(&pace, id));
                    let carry = Carry { from: &from, to: &to, ..*carry };
                    carry.key(&mut self.records);
                    self.suspended.values_mut().for_each(|game| carry.value(&mut game.mode));
                }
            }
            _ => {}
        }
    }
}

impl Carry<'_> {
    fn key<K: Ord + for<'a> From<&'a str>, V: Clone>(&self, map: &mut BTreeMap<K, V>) {
        let Some(value) = map.remove(&K::from(self.from)) else { return };
        if self.keeps_old {
            map.entry(self.to.into()).or_insert(value.clone());
            map.insert(self.from.into(), value);
        } else {
            map.insert(self.to.into(), value);
        }
    }

    fn value(&self, id: &mut String) {
        if id == self.from {
            self.to.clone_into(id);
        }
    }
}

/// Whether the content has this id, or has renamed it to something else in turn.
fn has(content: &Content, kind: SavedKind, id: &str) -> bool {
    let is_defined = match kind {
        SavedKind::Stage => content.stages.contains_key(id),
        SavedKind::Campaign => content.campaigns.contains_key(id),
        SavedKind::Character => content.characters.contains_key(id),
        SavedKind::Variable => content.story.variables.contains_key(id),
        SavedKind::Skin => content.skins.contains_key(id),
        SavedKind::Language => content.game.language(&id.into()).is_some(),
        SavedKind::Difficulty => content.game.listed_difficulties().iter().any(|it| it.id.0 == id),
        _ => true,
    };
    is_defined || content.game.renamed.iter().any(|later| later.kind == kind && later.from == id)
}
