//! Which screen follows which, as a campaign's content lays down.

use std::borrow::Cow;

use rorocube_schemas::{
    Content,
    model::{
        Campaign, CampaignId, Character, CharacterId, DialogueId, LocalId, Map, Replay, Setup,
        StageId, TurnSetup,
    },
};
use rorocube_story::{
    Facts, Onward, Progress, Setting, Variables, is_picked_from, players, scenes_before,
};

use crate::Save;

/// A player's place in the game.
#[derive(Clone)]
pub(crate) struct Journey {
    /// The campaign being played. `None` for a stage outside any campaign, such as one started by its id.
    pub campaign: Option<CampaignId>,
    pub stage: StageId,
    pub player: CharacterId,
    /// Who is seen at the second board, in place of the stage's opponent.
    pub rival: Option<CharacterId>,
    /// The state of the match, if this stage is a round between two people.
    pub bout: Option<Bout>,
    /// Whether a script has the stage played for its prompts alone.
    pub is_practice: bool,
    /// The score of the last game on this journey.
    pub score: u64,
    /// What the scenes on the way into the stage have done. It is stored as the stage begins, so that a player who
    /// turns back and comes again does not do it twice.
    pub unstored: Option<Unstored>,
}

#[derive(Clone)]
pub(crate) struct Unstored {
    pub variables: Variables,
    /// Whether a campaign's opening has set the story up afresh, which leaves nothing for the last climb to go on from.
    pub restarts: bool,
}

/// How a match stands, for each player.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bout {
    /// Each player's handicap, as an index into the content's list of handicaps.
    pub handicaps: [usize; 2],
    pub wins: [u32; 2],
}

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
    pub fn new(campaign: Option<&CampaignId>, stage: &StageId, player: &CharacterId) -> Self {
        Self {
            campaign: campaign.cloned(),
            stage: stage.clone(),
            player: player.clone(),
            rival: None,
            bout: None,
            is_practice: false,
            score: 0,
            unstored: None,
        }
    }

    /// A journey that starts at `stage`, in the first campaign that has that stage.
    pub fn to_stage(stage: &StageId, content: &Content) -> Option<Self> {
        let opponent =
            content.stages.get(stage)?.stage.opponent.as_ref().map(|opponent| &opponent.character);
        let campaign = content.campaign_of(stage);
        let anyone =
            content.game.cast.iter().find(|character| Some(*character) != opponent).or(opponent);
        let player =
            campaign.and_then(|(_, campaign)| campaign.player.as_ref()).or(anyone)?.clone();
        Some(Self::new(campaign.map(|(id, _)| id), stage, &player))
    }

    /// A journey for showing a replay: on the replay's own stage, or on any stage of the same kind if this
    /// content has no such stage.
    pub fn to_replay(replay: &Replay, content: &Content) -> Option<Self> {
        let kind = |setup: &Setup| {
            (setup.family(), setup.turn().map(|turn| (turn.duel, turn.turn_limit.is_some())))
        };
        let mut stages =
            content.stages.get_key_value(&replay.stage).into_iter().chain(&content.stages);
        let (stage, _) = stages.find(|(_, stage)| kind(stage.setup(0)) == kind(&replay.setup))?;
        let (usual, known) = (Self::to_stage(stage, content)?, |side: usize| {
            replay.cast.get(side).filter(|id| content.characters.contains_key(*id))
        });
        Some(Self {
            rival: known(1).cloned(),
            ..Self::new(None, stage, known(0).unwrap_or(&usual.player))
        })
    }

    /// The stage's setup at the pace with this index, with the players' handicaps applied in a match.
    pub fn setup(&self, content: &Content, pace: usize) -> Option<Setup> {
        let setup = content.stages.get(&self.stage)?.setup(pace);
        Some(match self.bout.zip(setup.turn()) {
            Some((bout, turn)) => {
                let listed =
                    content.game.two_players.as_ref().map_or(&[][..], |two| &two.handicaps);
                let handicaps = bout
                    .handicaps
                    .map(|at| listed.get(at).map(|named| named.burden).unwrap_or_default());
                TurnSetup { handicaps: handicaps.into(), ..TurnSetup::clone(turn) }.into()
            }
            None => setup.clone(),
        })
    }

    /// Who is seen at the second board.
    pub fn rival<'a>(&'a self, content: &'a Content) -> Option<&'a CharacterId> {
        let opponent = &content.stages.get(&self.stage)?.stage.opponent.as_ref()?.character;
        Some(
            self.rival
                .as_ref()
                .filter(|id| content.characters.contains_key(*id))
                .unwrap_or(opponent),
        )
    }

    pub fn campaign<'a>(&self, content: &'a Content) -> Option<&'a Campaign> {
        content.campaigns.get(self.campaign.as_ref()?).map(|campaign| &**campaign)
    }

    /// Whether its stage and character are still in the content.
    pub fn exists_in(&self, content: &Content) -> bool {
        content.stages.contains_key(&self.stage) && content.characters.contains_key(&self.player)
    }

    /// The character whose background, fence and tune the stage uses.
    pub fn host<'a>(&self, content: &'a Content) -> Option<&'a Character> {
        let stage = &content.stages.get(&self.stage)?.stage;
        // Two players take turns at being the host.
        let is_away = self.bout.is_none_or(|bout| bout.wins.iter().sum::<u32>() % 2 == 1);
        let id = stage.host.as_ref().or(self.rival(content).filter(|_| is_away));
        content.characters.get(id.unwrap_or(&self.player)).map(|character| &**character)
    }

    /// Where it is, as the story's conditions see it.
    pub fn setting(&self) -> Setting {
        Setting {
            campaign: self.campaign.clone(),
            stage: Some(self.stage.clone()),
            player: self.player.clone(),
        }
    }

    /// The player's progress, with what has yet to be stored.
    pub fn progress<'a>(&self, stored: &'a Progress) -> Cow<'a, Progress> {
        let mut progress = Cow::Borrowed(stored);
        if let Some(unstored) = &self.unstored {
            progress.to_mut().variables = unstored.variables.clone();
        }
        progress
    }

    /// The script that answers a win or a loss.
    pub fn scene_after<'a>(&self, won: bool, content: &'a Content) -> Option<&'a DialogueId> {
        let stage = &content.stages.get(&self.stage)?.stage;
        if won { &stage.after_win } else { &stage.after_loss }.as_ref()
    }

    /// What follows a win: the next stage or an ending, if there is either.
    pub fn onward(self, content: &Content, save: &Save) -> Option<Route> {
        let (script, id) = match Facts::new(content, &save.progress, &self.setting())
            .onward(self.campaign(content)?)
        {
            Onward::Stage(next) => {
                return Some(Self { stage: next.clone(), ..self }.route(Then::Stage, content));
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
        match then {
            Then::Stage if campaign.filter(|it| !is_picked_from(it)).and_then(map_of).is_some() => {
                Route::Map(self)
            }
            Then::Stage => self.route(Then::Scene(0), content),
            Then::Scene(position) => {
                match scenes_before(content, campaign, &self.stage).get(position) {
                    Some(&scene) => Route::Script(scene.clone(), self, Then::Scene(position + 1)),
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
