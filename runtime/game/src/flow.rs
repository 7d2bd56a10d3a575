//! Which screen follows which, as a campaign's content lays down.

use rorocube_schemas::{
    Content,
    model::{Campaign, CampaignId, CharacterId, DialogueId, LocalId, Map},
};
use rorocube_story::{Facts, Onward, is_picked_from, players, scenes_before};

use crate::{Save, journey::Journey, mode::Mode};

/// What follows a script.
#[derive(Clone)]
pub(crate) enum Then {
    /// The first stage of a climb that is open.
    FirstStage,
    /// The map of a climb if it has one, the stage's scripts, and then the stage.
    Stage,
    /// The stage's scripts from the one at this position, and then the stage.
    Scene(usize),
    Play,
    /// The play screen that lies under the script, which goes on to the results.
    Results {
        won: bool,
    },
    /// The campaign that the player asked for, when a scene was still owed to them from an earlier game.
    Campaign {
        id: CampaignId,
        won: bool,
    },
    /// Whatever follows a win.
    Onward,
    /// With the id of one of the campaign's `endings`, unless it was the plain one.
    Congratulations(Option<LocalId>),
}

/// A screen of a campaign, as data. `Route::open` makes the screen.
pub(crate) enum Route {
    /// Asks whether to take up a campaign where it was left.
    Resume(Journey),
    /// Asks whether to take up the game that was put aside.
    Suspended(Journey),
    /// Asks what level to start a stage at.
    Levels(Journey),
    CastSelect(CampaignId),
    StageSelect(CampaignId, CharacterId),
    Script(DialogueId, Journey, Then),
    Play(Journey),
    Map(Journey),
    Ending(Journey, Option<LocalId>),
    /// Says that no stage is open, and goes back.
    Closed,
}

/// A campaign's map, if every stage has a place on it.
pub(crate) fn map_of(campaign: &Campaign) -> Option<&Map> {
    campaign
        .map
        .as_ref()
        .filter(|map| campaign.stages().all(|stage| map.places.contains_key(stage)))
}

/// The first screen of a campaign.
pub(crate) fn enter(id: &CampaignId, content: &Content, save: &Save) -> Option<Route> {
    let owed = save.owed.as_ref().and_then(|owed| {
        let journey = Journey {
            score: owed.score,
            ..Journey::new(Some(&owed.campaign), &owed.stage, &owed.player)
        };
        let scene =
            journey.scene_after(owed.won, content).filter(|_| journey.exists_in(content))?;
        Some(Route::Script(
            scene.clone(),
            journey,
            Then::Campaign { id: id.clone(), won: owed.won },
        ))
    });
    if owed.is_some() {
        return owed;
    }
    let suspended = save.suspended.get(id).map(|game| Journey {
        mode: Some(Mode::from_key(&game.mode, content)),
        is_resumed: true,
        ..Journey::new(Some(id), &game.stage, &game.entry.character)
    });
    if let Some(journey) = suspended.filter(|journey| journey.exists_in(content)) {
        return Some(Route::Suspended(journey));
    }
    let campaign = content.campaigns.get(id)?;
    let climb = save.climbs.get(id).filter(|(stage, player)| {
        campaign.stages().skip(1).any(|known| known == stage)
            && content.characters.contains_key(player)
    });
    match climb {
        Some((stage, player)) => {
            let journey = Journey::new(Some(id), stage, player);
            Some(Route::Resume(journey))
        }
        None => start_afresh(id, content, save),
    }
}

pub(crate) fn start_afresh(id: &CampaignId, content: &Content, save: &Save) -> Option<Route> {
    match players(content, content.campaigns.get(id)?) {
        [player] => start_as(id, player, content, save),
        _ => Some(Route::CastSelect(id.clone())),
    }
}

pub(crate) fn start_as(
    id: &CampaignId,
    player: &CharacterId,
    content: &Content,
    save: &Save,
) -> Option<Route> {
    let campaign = content.campaigns.get(id)?;
    if is_picked_from(campaign) {
        return Some(Route::StageSelect(id.clone(), player.clone()));
    }
    let journey = Journey::new(Some(id), campaign.stages().next()?, player);
    match campaign.opening.clone() {
        Some(opening) => Some(Route::Script(opening, journey, Then::FirstStage)),
        None => journey.follow(Then::FirstStage, content, save),
    }
}

impl Journey {
    /// What follows a win: the next stage or an ending, if there is either.
    pub fn onward(self, content: &Content, save: &Save) -> Option<Route> {
        let (script, id) = match Facts::new(content, &save.progress, &self.setting())
            .onward(self.campaign(content)?)
        {
            Onward::Stage(next) => {
                return Some(
                    Self { stage: next.clone(), mode: None, level: None, ..self }
                        .route(Then::Stage, content),
                );
            }
            Onward::Select => return None,
            Onward::Ending(ending) => (&ending.dialogue, Some(ending.id.clone())),
            Onward::End(script) => (script?, None),
        };
        Some(Route::Script(script.clone(), self, Then::Congratulations(id)))
    }

    /// What follows a script, or nothing, to go back to the screen under it.
    pub fn follow(self, then: Then, content: &Content, save: &Save) -> Option<Route> {
        match then {
            Then::FirstStage => {
                let first = Facts::new(content, &self.progress(&save.progress), &self.setting())
                    .first_stage(self.campaign(content)?);
                Some(first.map_or(Route::Closed, |it| {
                    Self { stage: it.clone(), ..self }.route(Then::Stage, content)
                }))
            }
            Then::Results { .. } => None,
            Then::Campaign { id, .. } => enter(&id, content, save),
            Then::Onward => self.onward(content, save),
            _ => Some(self.route(then, content)),
        }
    }

    /// The same, for what does not depend on the player's progress.
    pub fn route(self, then: Then, content: &Content) -> Route {
        let campaign = self.campaign(content);
        let has_levels =
            content.stages.get(&self.stage).is_some_and(|it| !it.stage.starting_levels.is_empty());
        match then {
            Then::Stage if campaign.filter(|it| !is_picked_from(it)).and_then(map_of).is_some() => {
                Route::Map(self)
            }
            Then::Stage => self.route(Then::Scene(0), content),
            Then::Scene(position) => {
                match scenes_before(content, campaign, &self.stage).get(position) {
                    Some(&scene) => Route::Script(scene.clone(), self, Then::Scene(position + 1)),
                    None if has_levels && self.level.is_none() => Route::Levels(self),
                    None => Route::Play(self),
                }
            }
            Then::Congratulations(id) => Route::Ending(self, id),
            _ => Route::Play(self),
        }
    }

    /// What follows a script on this journey, if the script belongs here.
    pub fn after_script(&self, id: &DialogueId, content: &Content) -> Option<Then> {
        let (campaign, named) = (self.campaign(content), Some(id));
        let before = scenes_before(content, campaign, &self.stage).iter().position(|it| *it == id);
        let ending = campaign.and_then(|it| it.endings.iter().find(|it| it.dialogue == *id));
        Some(match (before, ending) {
            (Some(position), _) => Then::Scene(position + 1),
            _ if self.scene_after(true, content) == named => Then::Onward,
            _ if self.scene_after(false, content) == named => Then::Play,
            (_, Some(ending)) => Then::Congratulations(Some(ending.id.clone())),
            _ if campaign?.opening.as_ref() == named => Then::FirstStage,
            _ if campaign?.ending.as_ref() == named => Then::Congratulations(None),
            _ => return None,
        })
    }

    /// A journey on which a script is played, or else any.
    pub fn to_script(id: &DialogueId, content: &Content) -> Option<Self> {
        let is_it = |script: &Option<DialogueId>| script.as_ref() == Some(id);
        let mut stages = content.stages.iter();
        let own = stages.find(|(_, it)| {
            [&it.stage.dialogue, &it.stage.after_win, &it.stage.after_loss].into_iter().any(is_it)
        });
        let in_campaign = || {
            content.campaigns.values().find_map(|campaign| {
                match campaign.chapters.iter().find(|chapter| is_it(&chapter.opening)) {
                    Some(chapter) => chapter.stages.first(),
                    None if is_it(&campaign.opening) => campaign.stages().next(),
                    None if is_it(&campaign.ending)
                        || campaign.endings.iter().any(|it| it.dialogue == *id) =>
                    {
                        campaign.stages().last()
                    }
                    None => None,
                }
            })
        };
        Self::to_stage(
            own.map(|it| it.0).or_else(in_campaign).or(content.stages.keys().next())?,
            content,
        )
    }
}
