//! The places that a host can open the game at, and which of them show a line of text.

use rorocube_schemas::{
    Content, Kind, SourceFile,
    model::{Actor, Beat, CampaignId, CharacterId, DialogueId, HelpId, Occasion, Stage, StageId},
    ron::{Step, ValuePath},
};

use crate::{
    flow::{Journey, Then},
    screens::{
        self, Arcade, CastSelect, Ending, Overlay, Playing, Question, Results, Screen, Script,
        StageSelect,
    },
};

/// A screen, and what it shows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Destination {
    /// The question that a new player is asked about sound.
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
    /// The results of a stage that was won, or was not.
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
        let ranked = campaigns().find(|(_, campaign)| campaign.leaderboard);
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
            ("Solo stage", stage(false).map(Self::Stage)),
            ("Duel", stage(true).map(Self::Stage)),
            ("Pause menu", any.clone().map(Self::Pause)),
            ("Results of a win", any.clone().map(|stage| Self::Results(stage, true))),
            ("Results of a loss", any.clone().map(|stage| Self::Results(stage, false))),
            ("Leaderboard", ranked.map(|(id, _)| Self::Leaderboard(id.clone()))),
            ("Ending", any.map(Self::Ending)),
            ("More games", content.game.more_games.first().cloned().map(Self::Start)),
            ("Another game's start", arcade(Overlay::Start)),
            ("Another game's pause", arcade(Overlay::Pause)),
            ("Another game's keys", arcade(Overlay::Keys)),
            ("Puzzle", puzzle.map(Self::Stage)),
            ("Two players", content.game.two_players.as_ref().map(|_| Self::Lobby)),
            ("Replays", Some(Self::Replays)),
            ("Settings", Some(Self::Settings)),
            ("Controls", Some(Self::Controls)),
            ("Help", Some(Self::Help)),
            ("About", Some(Self::About)),
            ("Quit", Some(Self::Quit)),
        ];
        places.into_iter().filter_map(|(name, place)| Some((name, place?))).collect()
    }

    /// Where the value at `path` of a file may be seen. The likeliest comes first.
    pub fn showing(file: &SourceFile, path: &ValuePath, content: &Content) -> Vec<Self> {
        let (id, position) = (file.id(), path.0.get(1));
        let position = if let Some(Step::Index(index)) = position { Some(*index) } else { None };
        let is = |field: &str| matches!(path.0.first(), Some(Step::Key(key)) if key == field);
        let place = match (file.kind, position) {
            (Some(Kind::Dialogue), beat) => Self::Script(id.into(), beat.unwrap_or(0)),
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
            (Some(Kind::Skin), scene) => {
                let wears =
                    |stage: &&StageId| content.skin_of(stage).is_some_and(|(skin, _)| skin.0 == id);
                let overlay = match scene.filter(|_| is("scenes")) {
                    Some(scene) => Overlay::Scenes(scene),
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
            (Some(Kind::Game), _) if is("paces") => Self::Settings,
            (Some(Kind::Game), _) => Self::About,
            (Some(Kind::Text), _) => {
                return Self::tour(content).into_iter().map(|stop| stop.1).collect();
            }
            _ => return Vec::new(),
        };
        vec![place]
    }

    /// The screens to lay over the title; or nothing, if what it names does not exist.
    pub(crate) fn screens(&self, content: &Content) -> Option<Vec<Box<dyn Screen>>> {
        let journey = |stage| Journey::to_stage(stage, content);
        let screen: Box<dyn Screen> = match self {
            Self::Title => return Some(Vec::new()),
            Self::FirstStart => Box::new(Question::Sound.into_screen()),
            Self::Start(id) => match content.game.more_games.iter().position(|known| known == id) {
                Some(cursor) => Box::new(screens::MoreGames { cursor }),
                None => Box::new(screens::StartMenu {
                    cursor: content.game.campaigns.iter().position(|known| known == id)?,
                }),
            },
            Self::Arcade(id, overlay) => {
                content.skin_of(id)?;
                Box::new(Arcade::under(*overlay, journey(id)?))
            }
            Self::CastSelect(id) => Box::new(CastSelect::at(id, false, content)?),
            Self::StageSelect(id, chapter) => {
                let campaign = content.campaigns.get(id).filter(|found| found.stage_select)?;
                let player = campaign.player.as_ref().or(content.game.cast.first())?;
                Box::new(StageSelect::new(id.clone(), player.clone(), *chapter))
            }
            Self::Script(id, beat) => Box::new(Script::at_beat(id, *beat, None, content)?),
            Self::Line(id, line) => return saying(id, *line, content).map(|screen| vec![screen]),
            Self::Stage(id) => journey(id)?.screen(Then::Play, content),
            Self::Pause(id) => {
                let pause = Box::new(screens::Pause::new(journey(id)?));
                return Some(vec![journey(id)?.screen(Then::Play, content), pause]);
            }
            Self::Results(id, won) => Box::new(Results::sample(journey(id)?, *won, 0)),
            Self::Leaderboard(id) => Box::new(screens::Leaderboard {
                campaign: id.clone(),
                rank: None,
                cursor: None,
                then: None,
            }),
            Self::Ending(id) => Box::new(Ending::new(journey(id)?)),
            Self::Replays => Box::new(screens::Replays::default()),
            Self::Lobby => Box::new(screens::Lobby::default()),
            Self::Settings => Box::new(screens::SettingsScreen::default()),
            Self::Controls => Box::new(screens::Bindings::default()),
            Self::Help => Box::new(screens::Topics::default()),
            Self::HelpPage(id, page) => {
                content.help.get(id)?;
                Box::new(screens::Pages::new(id.clone(), *page))
            }
            Self::About => Box::new(screens::About),
            Self::Quit => Box::new(Question::Quit.into_screen()),
        };
        Some(vec![screen])
    }
}

fn saying(id: &CharacterId, line: usize, content: &Content) -> Option<Box<dyn Screen>> {
    let lines = &content.characters.get(id)?.lines;
    let occasion = lines.get(line)?.when;
    let turn = lines[..line].iter().filter(|earlier| earlier.when == occasion).count();
    let journey = || {
        // A duel's bubble is the smaller, and only there does anyone attack.
        let duel = content.stages.iter().find(|(_, stage)| stage.stage.opponent.is_some());
        let (stage, _) =
            duel.or(content.stages.iter().find(|(_, stage)| stage.stage.skin.is_none()))?;
        Some(Journey { player: id.clone(), ..Journey::to_stage(stage, content)? })
    };
    Some(match occasion {
        Occasion::Chosen => Box::new(CastSelect::at(id, true, content)?),
        Occasion::Attack | Occasion::Danger => {
            Box::new(Playing::shouting(journey()?, occasion, turn))
        }
        Occasion::Win | Occasion::Lose => {
            Box::new(Results::sample(journey()?, occasion == Occasion::Win, turn))
        }
        Occasion::Double | Occasion::Wish => {
            let quotes = |beat: &Beat| {
                matches!(beat, Beat::Quote(quote) if quote.line == occasion
                    && [Actor::PLAYER, &id.0].contains(&quote.who.0.as_str())
                    && (quote.only.is_empty() || quote.only.contains(id)))
            };
            let (dialogue, beat) = content.dialogues.iter().find_map(|(name, dialogue)| {
                Some((name, dialogue.script.iter().position(quotes)?))
            })?;
            Box::new(Script::at_beat(dialogue, beat, Some(id), content)?)
        }
    })
}
