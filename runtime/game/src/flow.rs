//! Which screen follows which, as a campaign's content lays down.

use rorocube_schemas::{
    Content,
    model::{
        Campaign, CampaignId, Character, CharacterId, DialogueId, Replay, Setup, StageId, TurnSetup,
    },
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
}

/// How a match stands, for each player.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bout {
    /// Each player's handicap, as an index into the content's list of handicaps.
    pub handicaps: [usize; 2],
    pub wins: [u32; 2],
}

/// What follows a script.
#[derive(Clone, Copy)]
pub(crate) enum Then {
    /// The stage's own script if it has one, and then the stage.
    Stage,
    Play,
    Congratulations,
}

/// A screen of a campaign, as data. `Route::open` makes the screen.
pub(crate) enum Route {
    /// Asks whether to take up a campaign where it was left.
    Resume(Journey),
    CastSelect(CampaignId),
    StageSelect(CampaignId, CharacterId),
    Script(DialogueId, Journey, Then),
    Play(Journey),
    Ending(Journey),
}

/// The first screen of a campaign.
pub(crate) fn enter(id: &CampaignId, content: &Content, save: &Save) -> Option<Route> {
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
        None => start_afresh(id, content),
    }
}

pub(crate) fn start_afresh(id: &CampaignId, content: &Content) -> Option<Route> {
    let campaign = content.campaigns.get(id)?;
    let mut stages = campaign.stages().filter_map(|stage| content.stages.get(stage));
    let is_faceless = !stages.any(|stage| stage.family().shows_characters());
    let has_no_choice = is_faceless || content.game.cast.len() == 1;
    match campaign.player.as_ref().or(content.game.cast.first().filter(|_| has_no_choice)) {
        Some(player) => start_as(id, player, content),
        None => Some(Route::CastSelect(id.clone())),
    }
}

pub(crate) fn start_as(id: &CampaignId, player: &CharacterId, content: &Content) -> Option<Route> {
    let campaign = content.campaigns.get(id)?;
    if campaign.stage_select && campaign.stages().nth(1).is_some() {
        return Some(Route::StageSelect(id.clone(), player.clone()));
    }
    Some(Journey::new(Some(id), campaign.stages().next()?, player).set_out(content))
}

impl Journey {
    pub fn new(campaign: Option<&CampaignId>, stage: &StageId, player: &CharacterId) -> Self {
        Self {
            campaign: campaign.cloned(),
            stage: stage.clone(),
            player: player.clone(),
            rival: None,
            bout: None,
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

    /// This journey moved on to the campaign's next stage, or `None` if there is no next stage.
    pub fn next(&self, content: &Content) -> Option<Self> {
        let stage =
            self.campaign(content)?.stages().skip_while(|stage| **stage != self.stage).nth(1)?;
        Some(Self { stage: stage.clone(), ..self.clone() })
    }

    /// The route into this journey's stage, by way of the campaign's opening if it is the
    /// campaign's first stage.
    pub fn set_out(self, content: &Content) -> Route {
        let first =
            self.campaign(content).filter(|campaign| campaign.stages().next() == Some(&self.stage));
        match first.and_then(|campaign| campaign.opening.clone()) {
            Some(opening) => Route::Script(opening, self, Then::Stage),
            None => self.route(Then::Stage, content),
        }
    }

    /// What follows a win: the next stage or the ending, if there is either.
    pub fn onward(self, content: &Content) -> Option<Route> {
        if let Some(next) = self.next(content) {
            return Some(next.route(Then::Stage, content));
        }
        let ending = self.campaign(content)?.ending.clone()?;
        Some(Route::Script(ending, self, Then::Congratulations))
    }

    pub fn route(self, then: Then, content: &Content) -> Route {
        let dialogue =
            content.stages.get(&self.stage).and_then(|stage| stage.stage.dialogue.clone());
        match (then, dialogue) {
            (Then::Stage, Some(dialogue)) => Route::Script(dialogue, self, Then::Play),
            (Then::Stage | Then::Play, _) => Route::Play(self),
            (Then::Congratulations, _) => Route::Ending(self),
        }
    }
}
