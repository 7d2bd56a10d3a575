//! The screens that a destination stands for.

use rorocube_schemas::{
    Content,
    model::{Actor, Beat, CharacterId, Occasion},
};

use super::Destination;
use crate::{
    flow::{Journey, Then},
    screens::{self, CastSelect, Ending, Question, Results, Screen, Script, StageSelect},
};

impl Destination {
    /// The screens to stack on the title to reach this destination. `None` if it names content
    /// that does not exist.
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
                screens::play_screen(journey(id)?, *overlay, content)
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
        // A duel is preferred: its speech bubble is the smaller, and attack lines are said only there.
        let duel = content.stages.iter().find(|(_, stage)| stage.stage.opponent.is_some());
        let (stage, _) =
            duel.or(content.stages.iter().find(|(_, stage)| stage.family().shows_characters()))?;
        Some(Journey { player: id.clone(), ..Journey::to_stage(stage, content)? })
    };
    Some(match occasion {
        Occasion::Chosen => Box::new(CastSelect::at(id, true, content)?),
        Occasion::Attack | Occasion::Danger => screens::shouting_screen(journey()?, occasion, turn),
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
