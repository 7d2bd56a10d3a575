//! Best results, leaderboards, and games that have been put aside.

use std::{cmp::Reverse, collections::BTreeMap};

use rorocube_schemas::{
    Content,
    model::{CampaignId, CharacterId, StageId},
};
use serde::{Deserialize, Serialize};

use super::Save;
use crate::mode::Mode;

/// The records of one pace and difficulty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Records {
    pub best: BTreeMap<StageId, u64>,
    /// Each campaign's leaderboard, the highest score first.
    pub leaderboards: BTreeMap<CampaignId, Vec<Entry>>,
    /// The seconds of each stage's quickest win.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub quickest: BTreeMap<StageId, u32>,
    /// The seconds of the longest game of each stage that has nothing to win.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub longest: BTreeMap<StageId, u32>,
    /// The steps of each stage's longest combo.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub combos: BTreeMap<StageId, u32>,
}

/// One game's result, as a leaderboard has it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub character: CharacterId,
    pub score: u64,
    pub level: u32,
    pub seconds: u32,
    /// Its replay's name in the archive.
    #[serde(default)]
    pub replay: Option<String>,
    /// The steps of its longest combo.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub combo: u32,
    /// Who played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Such as "2026-01-31".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
}

fn is_zero(figure: &u32) -> bool {
    *figure == 0
}

/// A game that has been put aside for later.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Suspended {
    pub stage: StageId,
    /// Its pace and difficulty, as `Mode::key` names them.
    pub mode: String,
    /// How it stood, which goes in the records if it is never taken up again.
    pub entry: Entry,
    /// The text of its replay.
    pub replay: String,
}

/// How a finished game compares with the earlier ones.
#[derive(Default)]
pub(crate) struct Placing {
    pub is_record: bool,
    /// Its place on the campaign's leaderboard, if it earned one.
    pub rank: Option<usize>,
}

impl Entry {
    /// Whether it is of the same game, whatever has since become of its name and its replay.
    pub fn is_same_game(&self, other: &Self) -> bool {
        let game = |it: &Self| Self { name: None, replay: None, ..it.clone() };
        game(self) == game(other)
    }
}

impl Records {
    /// The quickest win, or the longest game where there is nothing to win.
    pub fn best_time(&self, stage: &StageId) -> Option<u32> {
        self.quickest.get(stage).or(self.longest.get(stage)).copied()
    }

    /// Takes in a game that was won, or that had nothing to win. Tells whether its score is the best.
    pub(super) fn note(&mut self, stage: &StageId, won: bool, entry: &Entry) -> bool {
        let keep = |records: &mut BTreeMap<_, _>, figure: u32, better: fn(u32, u32) -> u32| {
            let best = records.entry(stage.clone()).or_insert(figure);
            *best = better(*best, figure);
        };
        match won {
            true => keep(&mut self.quickest, entry.seconds, u32::min),
            false => keep(&mut self.longest, entry.seconds, u32::max),
        }
        keep(&mut self.combos, entry.combo, u32::max);
        let is_best = entry.score > self.best.get(stage).copied().unwrap_or(0);
        self.best.extend(is_best.then(|| (stage.clone(), entry.score)));
        is_best
    }
}

impl Save {
    pub(crate) fn records(&self, content: &Content, mode: &Mode) -> Option<&Records> {
        self.records.get(&mode.key(content))
    }

    pub(crate) fn best(&self, content: &Content, stage: &StageId, mode: &Mode) -> u64 {
        let records = self.records(content, &mode.clone().on(stage, content));
        records.and_then(|records| records.best.get(stage)).copied().unwrap_or(0)
    }

    /// A campaign's best results, the highest score first. Where paces change nothing, it has those of every pace.
    pub(crate) fn leaderboard(
        &self,
        content: &Content,
        id: &CampaignId,
        mode: &Mode,
    ) -> Vec<Entry> {
        let is_shared = !has_paces(content, id);
        let paces = (0..content.game.paces.len()).filter(|pace| is_shared || *pace == mode.pace);
        let boards = paces.filter_map(|pace| {
            self.records(content, &Mode { pace, ..mode.clone() })?.leaderboards.get(id)
        });
        let mut entries: Vec<_> = boards.flatten().cloned().collect();
        entries.sort_by_key(|entry| Reverse(entry.score));
        entries.truncate(content.game.leaderboard_rows as usize);
        entries
    }

    /// Whether the player has marked a replay to keep, or a leaderboard has it.
    pub(crate) fn is_replay_kept(&self, name: &str) -> bool {
        let mut entries = self.records.values().flat_map(|it| it.leaderboards.values().flatten());
        self.kept_replays.contains(name) || entries.any(|it| it.replay.as_deref() == Some(name))
    }
}

/// Whether paces change any of a campaign's stages.
pub(crate) fn has_paces(content: &Content, campaign: &CampaignId) -> bool {
    let mut stages = content.campaigns.get(campaign).into_iter().flat_map(|it| it.stages());
    stages.any(|id| content.stages.get(id).is_some_and(|stage| stage.family().has_paces()))
}
