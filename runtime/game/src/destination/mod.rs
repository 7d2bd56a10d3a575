//! The places that a host can open the game at, and which of them show a line of text.

mod screens;

use rorocube_schemas::{
    Content, Kind, LinkedStage, SourceFile,
    model::{CampaignId, CharacterId, DialogueId, HelpId, Stage, StageId},
    ron::{Step, ValuePath},
};

use crate::screens::{Overlay, ranked};

/// A screen, and what it shows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Destination {
    /// The question that a new player is asked about sound, and the difficulty if there are several.
    FirstStart,
    /// The title.
    Title,
    /// The Start menu or "More games", at a campaign.
    Start(CampaignId),
    /// The character select, at a character.
    CastSelect(CharacterId),
    /// A campaign's stage select, at the chapter with this position.
    StageSelect(CampaignId, usize),
    /// A script, at the page that holds the beat with this position.
    Script(DialogueId, usize),
    /// Wherever a character says the line with this position in their file.
    Line(CharacterId, usize),
    /// A stage, at its first tick.
    Stage(StageId),
    /// The pause menu of a stage.
    Pause(StageId),
    /// A stage's results: of a win if the flag is true, or else of a loss.
    Results(StageId, bool),
    /// A campaign's leaderboard.
    Leaderboard(CampaignId),
    /// The congratulations after a stage.
    Ending(StageId),
    /// The list of replays.
    Replays,
    /// The choices before a match between two people.
    Lobby,
    /// The settings.
    Settings,
    /// The keys and buttons.
    Controls,
    /// The Help menu.
    Help,
    /// A topic of help, at the page with this position.
    HelpPage(HelpId, usize),
    /// The credits.
    About,
    /// The question before quitting.
    Quit,
    /// A game of falling pieces or of swaps, under one of its cards or dialogs.
    Arcade(StageId, Overlay),
    /// A script, at the page of the value at this path, in whatever branch that lies.
    Beat(DialogueId, ValuePath),
    /// A stage, showing a bark or a prompt: the moment with this position, and the reaction with that one.
    Moment(StageId, usize, usize),
    /// A campaign's map.
    Map(CampaignId),
    /// The congratulations after the ending with this position in a campaign's `endings`.
    NamedEnding(CampaignId, usize),
    /// Where a name is entered for a campaign's leaderboard.
    NameEntry(CampaignId),
    /// The choice of the level that a stage starts at.
    Levels(StageId),
    /// The question before a stage is left.
    Leaving(StageId),
    /// The menu of games that count for nothing.
    FreePlay,
    /// The choices before a free duel.
    FreeDuel,
    /// The choices before practice.
    Practice,
    /// What can be done with a replay.
    ReplayActions,
}

impl Destination {
    /// One of each screen that this content can show, by name.
    pub fn tour(content: &Content) -> Vec<(&'static str, Self)> {
        let campaigns = || content.game.campaigns.iter().map(|id| (id, &content.campaigns[id]));
        let stage = |duel: bool| {
            let mut stages = campaigns().flat_map(|(_, campaign)| campaign.stages());
            stages.find(|id| content.stages[*id].stage.opponent.is_some() == duel).cloned()
        };
        let any = stage(false).or(stage(true));
        let selecting = campaigns().find(|(_, campaign)| campaign.stage_select);
        let ranked = ranked(content).first().copied();
        let levelled = content
            .stages
            .iter()
            .find(|(_, it)| !it.stage.starting_levels.is_empty())
            .map(|it| it.0);
        let (has_duels, has_practice) =
            (!content.game.free_duels.is_empty(), content.game.practice.is_some());
        let skinned = content
            .game
            .all_campaigns()
            .flat_map(|id| content.campaigns[id].stages())
            .find(|id| content.skin_of(id).is_some());
        let arcade = |overlay| Some(Self::Arcade(skinned?.clone(), overlay));
        let puzzle = content
            .stages
            .iter()
            .find(|(_, stage)| stage.stage.puzzle.is_some())
            .map(|(id, _)| id.clone());
        let places = [
            ("First start", Some(Self::FirstStart)),
            ("Title", Some(Self::Title)),
            ("Start menu", campaigns().next().map(|(id, _)| Self::Start(id.clone()))),
            ("Character select", content.game.cast.first().cloned().map(Self::CastSelect)),
            ("Stage select", selecting.map(|(id, _)| Self::StageSelect(id.clone(), 0))),
            (
                "Map",
                campaigns().find(|(_, it)| it.map.is_some()).map(|(id, _)| Self::Map(id.clone())),
            ),
            ("Solo stage", stage(false).map(Self::Stage)),
            ("Duel", stage(true).map(Self::Stage)),
            ("Pause menu", any.clone().map(Self::Pause)),
            ("Results of a win", any.clone().map(|stage| Self::Results(stage, true))),
            ("Results of a loss", any.clone().map(|stage| Self::Results(stage, false))),
            ("Leaderboard", ranked.cloned().map(Self::Leaderboard)),
            ("Name entry", ranked.cloned().map(Self::NameEntry)),
            ("Starting level", levelled.cloned().map(Self::Levels)),
            ("Leaving a game", levelled.or(any.as_ref()).cloned().map(Self::Leaving)),
            ("Free play", (has_duels && has_practice).then_some(Self::FreePlay)),
            ("Free duel", has_duels.then_some(Self::FreeDuel)),
            ("Practice", has_practice.then_some(Self::Practice)),
            ("Ending", any.map(Self::Ending)),
            ("More games", content.game.more_games.first().cloned().map(Self::Start)),
            ("Another game's start", arcade(Overlay::Start)),
            ("Another game's pause", arcade(Overlay::Pause)),
            ("Another game's keys", arcade(Overlay::Keys)),
            ("Puzzle", puzzle.map(Self::Stage)),
            ("Two players", content.game.two_players.as_ref().map(|_| Self::Lobby)),
            ("Replays", Some(Self::Replays)),
            ("A replay's menu", Some(Self::ReplayActions)),
            ("Settings", Some(Self::Settings)),
            ("Controls", Some(Self::Controls)),
            ("Help", Some(Self::Help)),
            ("About", Some(Self::About)),
            ("Quit", Some(Self::Quit)),
        ];
        places.into_iter().filter_map(|(name, place)| Some((name, place?))).collect()
    }

    /// The screens that may show the value at `path` in `file`, the likeliest first.
    pub fn showing(file: &SourceFile, path: &ValuePath, content: &Content) -> Vec<Self> {
        let (id, position) = (file.id(), path.0.get(1));
        let position = if let Some(Step::Index(index)) = position { Some(*index) } else { None };
        let is = |field: &str| matches!(path.0.first(), Some(Step::Key(key)) if key == field);
        let place = match (file.kind, position) {
            (Some(Kind::Dialogue), Some(_)) => Self::Beat(id.into(), path.clone()),
            (Some(Kind::Dialogue), None) => Self::Script(id.into(), 0),
            (Some(Kind::Stage), Some(moment))
                if let (true, Some(Step::Index(line))) = (is("moments"), path.0.get(3)) =>
            {
                Self::Moment(id.into(), moment, *line)
            }
            (Some(Kind::Campaign), Some(ending)) if is("endings") => {
                Self::NamedEnding(id.into(), ending)
            }
            (Some(Kind::Character), Some(line)) if is("lines") => Self::Line(id.into(), line),
            (Some(Kind::Character), _) => Self::CastSelect(id.into()),
            (Some(Kind::Campaign), Some(chapter)) => Self::StageSelect(id.into(), chapter),
            (Some(Kind::Campaign), None) => Self::Start(id.into()),
            (Some(Kind::Help), page) => Self::HelpPage(id.into(), page.unwrap_or(0)),
            (Some(Kind::Stage), _) if content.skin_of(&id.into()).is_some() => {
                Self::Arcade(id.into(), Overlay::Start)
            }
            (Some(Kind::FallRules | Kind::SwapRules), _) => {
                let extends = |stage: &Stage| match file.kind {
                    Some(Kind::FallRules) => stage.fall.as_ref()?.extends.clone(),
                    _ => stage.swap.as_ref()?.extends.clone(),
                };
                let user = content
                    .stages
                    .iter()
                    .find(|(_, stage)| extends(&stage.stage).as_deref() == Some(id));
                return Vec::from_iter(user.map(|(stage, _)| Self::Stage(stage.clone())));
            }
            (Some(Kind::Cube), _) => {
                let has_it = |stage: &LinkedStage| {
                    stage.setup(0).objectives().is_some_and(|it| {
                        !it.kinds.is_standard() && it.kinds.get(id.into()).is_some()
                    })
                };
                let user = content.stages.iter().find(|(_, stage)| has_it(stage));
                return Vec::from_iter(user.map(|(stage, _)| Self::Stage(stage.clone())));
            }
            (Some(Kind::Skin), context) => {
                let wears =
                    |stage: &&StageId| content.skin_of(stage).is_some_and(|(skin, _)| skin.0 == id);
                let overlay = match context.filter(|_| is("scenes")) {
                    Some(context) => Overlay::Scenes(context),
                    None if is("help") || is("items") => Overlay::Help,
                    None => Overlay::Start,
                };
                return Vec::from_iter(
                    content
                        .stages
                        .keys()
                        .find(wears)
                        .map(|stage| Self::Arcade(stage.clone(), overlay)),
                );
            }
            (Some(Kind::Stage), _) if is("puzzle") => Self::Stage(id.into()),
            (Some(Kind::Game), _) if is("two_players") => Self::Lobby,
            (Some(Kind::Stage), _) => Self::Results(id.into(), true),
            (Some(Kind::Game), _) if is("name") => return vec![Self::Title, Self::About],
            (Some(Kind::Game), _) if is("paces") => Self::Settings,
            (Some(Kind::Game), _) if is("difficulties") => {
                return vec![Self::FirstStart, Self::Settings];
            }
            (Some(Kind::Game), _) if is("practice") => Self::Practice,
            (Some(Kind::Game), _) if is("free_duels") => Self::FreeDuel,
            (Some(Kind::Game), _) => Self::About,
            (Some(Kind::Text), _) => {
                return Self::tour(content).into_iter().map(|stop| stop.1).collect();
            }
            _ => return Vec::new(),
        };
        vec![place]
    }
}
