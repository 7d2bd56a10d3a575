//! The screens that a destination stands for.

use rorocube_schemas::{
    Content,
    model::{Actor, Beat, CharacterId, Occasion},
};
use rorocube_story::{is_picked_from, players};

use super::Destination;
use crate::{
    flow::{Route, Then, map_of},
    journey::Journey,
    mode::Mode,
    save::Entry,
    screens::{
        self, CastSelect, Ending, Leaderboard, Question, Results, Screen, Script, StageSelect,
        Stakes,
    },
};

impl Destination {
    /// The screens to stack on the title to reach this destination. `None` if it names content
    /// that does not exist.
    pub(crate) fn screens(&self, content: &Content) -> Option<Vec<Box<dyn Screen>>> {
        let journey = |stage| Journey::to_stage(stage, content);
        let screen: Box<dyn Screen> = match self {
            Self::Title => return Some(Vec::new()),
            Self::FirstStart => screens::first_choices(content),
            Self::Start(id) => match content.game.more_games.iter().position(|known| known == id) {
                Some(cursor) => Box::new(screens::MoreGames { cursor }),
                None => Box::new(screens::StartMenu::at(
                    content.game.campaigns.iter().position(|known| known == id)?,
                )),
            },
            Self::Arcade(id, overlay) => {
                content.skin_of(id)?;
                screens::play_screen(journey(id)?, *overlay, content)
            }
            Self::CastSelect(id) => Box::new(CastSelect::at(id, None, content)?),
            Self::StageSelect(id, chapter) => {
                let campaign = content.campaigns.get(id).filter(|found| found.stage_select)?;
                let player = campaign.player.as_ref().or(content.game.cast.first())?;
                Box::new(StageSelect::new(id.clone(), player.clone(), *chapter))
            }
            Self::Script(id, 0) => Box::new(Script::at(id, &"script".into(), None, content)?),
            Self::Script(id, beat) => {
                Box::new(Script::at(id, &format!("script/{beat}").into(), None, content)?)
            }
            Self::Beat(id, path) => Box::new(Script::at(id, path, None, content)?),
            Self::Moment(id, moment, line) => {
                let reaction =
                    content.stages.get(id)?.stage.moments.get(*moment)?.then.get(*line)?;
                screens::moment_screen(journey(id)?, reaction, content)
            }
            Self::Map(id) => {
                let campaign = content.campaigns.get(id).filter(|it| map_of(it).is_some())?;
                let player = players(content, campaign).first()?;
                match is_picked_from(campaign) {
                    true => Route::StageSelect(id.clone(), player.clone()),
                    false => Route::Map(Journey::new(Some(id), campaign.stages().next()?, player)),
                }
                .open(content)
            }
            Self::NamedEnding(id, ending) => {
                let campaign = content.campaigns.get(id)?;
                let journey = Journey::new(
                    Some(id),
                    campaign.stages().last()?,
                    players(content, campaign).first()?,
                );
                Box::new(Ending::new(journey, Some(campaign.endings.get(*ending)?.id.clone())))
            }
            Self::Line(id, line) => return saying(id, *line, content).map(|screen| vec![screen]),
            Self::Stage(id) => journey(id)?.screen(Then::Play, content),
            Self::Pause(id) => {
                let pause = Box::new(screens::Pause::new(
                    journey(id)?,
                    Stakes::of(&journey(id)?, &Mode::default(), content),
                ));
                return Some(vec![journey(id)?.screen(Then::Play, content), pause]);
            }
            Self::Results(id, won) => Box::new(Results::sample(journey(id)?, *won, None, content)?),
            Self::Leaderboard(id) => Box::new(Leaderboard::of(id.clone())),
            Self::NameEntry(id) => {
                Box::new(screens::NameEntry::new(Entry::default(), Leaderboard::of(id.clone())))
            }
            Self::Levels(id) => Box::new(screens::Levels::new(journey(id)?)),
            Self::Leaving(id) => Box::new(
                Question::Leave(Stakes::of(&journey(id)?, &Mode::default(), content)).into_screen(),
            ),
            Self::FreePlay => Box::new(screens::StartMenu::of_free_play()),
            Self::FreeDuel => Box::new(screens::FreeDuel::default()),
            Self::Practice => Box::new(screens::Practice::default()),
            Self::ReplayActions => {
                Box::new(screens::ReplayActions::new(String::new(), String::new()))
            }
            Self::Ending(id) => Box::new(Ending::new(journey(id)?, None)),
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
    let line = content.characters.get(id)?.lines.get(line)?;
    let (occasion, line) = (line.when, line.id.clone());
    let journey = || {
        // A duel is preferred: its speech bubble is the smaller, and attack lines are said only there.
        let duel = content.stages.iter().find(|(_, stage)| stage.stage.opponent.is_some());
        let (stage, _) =
            duel.or(content.stages.iter().find(|(_, stage)| stage.family().shows_characters()))?;
        Some(Journey { player: id.clone(), ..Journey::to_stage(stage, content)? })
    };
    Some(match occasion {
        Occasion::Chosen => Box::new(CastSelect::at(id, Some(line), content)?),
        Occasion::Attack | Occasion::Danger => screens::shouting_screen(journey()?, line),
        Occasion::Win | Occasion::Lose => {
            Box::new(Results::sample(journey()?, occasion == Occasion::Win, Some(line), content)?)
        }
        Occasion::Double | Occasion::Wish => {
            let quotes = |beat: &Beat| {
                matches!(beat, Beat::Quote(quote) if quote.line == occasion
                    && [Actor::PLAYER, &id.0].contains(&quote.who.0.as_str())
                    && (quote.only.is_empty() || quote.only.contains(id)))
            };
            let (dialogue, path) = content.dialogues.iter().find_map(|(name, dialogue)| {
                let mut found = None;
                dialogue.walk(&mut |path, beat| {
                    found = found.take().or_else(|| quotes(beat).then(|| path.clone()))
                });
                Some((name, found?))
            })?;
            Box::new(Script::at(dialogue, &path, Some(id), content)?)
        }
    })
}
