//! Where a player is in the game, and on what terms they play there.

use std::borrow::Cow;

use rorocube_schemas::{
    Content,
    model::{
        Campaign, CampaignId, Character, CharacterId, Color, DialogueId, Replay, Setup, StageId,
        TurnSetup,
    },
};
use rorocube_sim::Ticks;
use rorocube_story::{Progress, Setting, Variables};

use crate::mode::Mode;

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
    /// In place of the player's own pace and difficulty, for this stage alone.
    pub mode: Option<Mode>,
    /// The level that the player has chosen to start at.
    pub level: Option<u32>,
    /// Whether it counts for nothing, in the story or in the records.
    pub is_free: bool,
    /// The attacks that the player has asked to practise against.
    pub drill: Option<Drill>,
    /// Whether it goes on with the campaign's game that was put aside.
    pub is_resumed: bool,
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

/// Attacks that come in turn, at even gaps.
#[derive(Clone)]
pub(crate) struct Drill {
    /// The colour and the size of the chain that sends each.
    pub attacks: Vec<(Color, u32)>,
    pub gap: Ticks,
}

/// How a match stands, for each player.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bout {
    /// Each player's handicap, as an index into the content's list of handicaps.
    pub handicaps: [usize; 2],
    pub wins: [u32; 2],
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
            mode: None,
            level: None,
            is_free: false,
            drill: None,
            is_resumed: false,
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

    /// The stage's setup in this mode, with the players' handicaps in a match, or from the level that was chosen.
    pub fn setup(&self, content: &Content, mode: &Mode) -> Option<Setup> {
        let stage = content.stages.get(&self.stage)?.at_difficulty(&mode.difficulty);
        let setup = stage.setup(mode.pace);
        if let Some((level, turn)) = self.level.zip(setup.turn()) {
            return Some(turn.begun_at(level).into());
        }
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

    /// Whether its stage has nothing to win in this mode.
    pub fn is_endless(&self, content: &Content, mode: &Mode) -> bool {
        let stage = content.stages.get(&self.stage);
        stage.is_some_and(|it| it.at_difficulty(&mode.difficulty).stage.is_endless())
    }

    /// Whether its games go in the records.
    pub fn is_recorded(&self) -> bool {
        !self.is_free && !self.is_practice && self.bout.is_none()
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
        let stage = &content.stages.get(&self.stage).filter(|_| !self.is_free)?.stage;
        if won { &stage.after_win } else { &stage.after_loss }.as_ref()
    }
}
