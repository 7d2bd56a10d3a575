//! Steps of a campaign that are steeper than it allows.

use std::collections::HashMap;

use rorocube_schemas::{
    Code, Content, Fault, Kind, Problem,
    model::{BotId, CampaignId, DifficultyId, StageId},
};
use serde::{Deserialize, Serialize};

use super::{Estimate, Measure, Series};

/// Two stages in a row, between which a bot's win rate falls too far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Wall {
    /// The campaign.
    pub campaign: CampaignId,
    /// The difficulty.
    pub difficulty: DifficultyId,
    /// The bot.
    pub bot: BotId,
    /// The earlier stage, and the bot's win rate there.
    pub from: (StageId, Estimate),
    /// The later stage, likewise.
    pub to: (StageId, Estimate),
    /// The most points that the rate may fall by.
    pub steepest: u32,
}

/// Each step whose two 99% intervals are further apart than its campaign allows.
pub(super) fn find(content: &Content, all: &[Series]) -> Vec<Wall> {
    let rated = all.iter().filter(|series| series.estimate.measure() == Measure::Wins);
    let rates: HashMap<_, _> =
        rated.map(|it| ((&it.difficulty, &it.bot, &it.stage), it.estimate)).collect();
    let (mut walls, original) = (Vec::new(), DifficultyId::original());
    for (id, campaign) in &content.campaigns {
        for step in &campaign.steepest_steps {
            let difficulty = step.difficulty.as_ref().unwrap_or(&original);
            let rate = |stage: &StageId| {
                Some((stage.clone(), *rates.get(&(difficulty, &step.bot, stage))?))
            };
            let pairs = campaign.stages().zip(campaign.stages().skip(1));
            for (from, to) in pairs.filter_map(|(from, to)| rate(from).zip(rate(to))) {
                if to.1.high.is_some_and(|high| from.1.low - high > step.fall.0.into()) {
                    let (campaign, bot) = (id.clone(), step.bot.clone());
                    let (difficulty, steepest) = (difficulty.clone(), step.fall.0);
                    walls.push(Wall { campaign, difficulty, bot, from, to, steepest });
                }
            }
        }
    }
    walls
}

impl Wall {
    /// What is wrong, in a sentence.
    pub fn message(&self) -> String {
        let Self { difficulty, bot, from, to, steepest, .. } = self;
        format!(
            "on `{difficulty}`, `{bot}` wins {} of `{}` and then {} of `{}`, a fall of more than {steepest} points",
            from.1, from.0, to.1, to.0
        )
    }

    /// The same, at the later stage's place in the campaign's file.
    pub(super) fn problem(&self, content: &Content) -> Option<Problem> {
        let file =
            Kind::Campaign.at_home(&content.sources).find(|it| it.id() == self.campaign.0)?;
        let chapters = &content.campaigns.get(&self.campaign)?.chapters;
        let place = chapters.iter().enumerate().find_map(|(chapter, it)| {
            let index = it.stages.iter().position(|stage| *stage == self.to.0)?;
            Some(format!("chapters/{chapter}/stages/{index}"))
        })?;
        let help = "ease it with `roro tune`; or, if the wall is meant, raise `steepest_steps`";
        Some(file.locate(Fault::new(Code::Wall, self.message(), help).at(place)))
    }
}
