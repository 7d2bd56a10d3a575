//! The Start menu, and the menu of free play under it.

use rorocube_schemas::model::{CampaignId, Game, Word};

use super::{FreeDuel, Go, Lobby, Practice, Screen, named, title::backdrop_ui};
use crate::{ScreenInfo, context::FrameContext, flow, paint::rect};

#[derive(Default)]
pub(crate) struct StartMenu {
    cursor: usize,
    lists_free_play: bool,
}

enum Entry<'a> {
    Campaign(&'a CampaignId),
    /// Its name, and the line about it.
    Other(Word, Word),
}

fn free_play<'a>(game: &Game) -> Vec<Entry<'a>> {
    let duel =
        (!game.free_duels.is_empty()).then_some(Entry::Other(Word::FreeDuel, Word::FreeDuelAbout));
    let practice =
        game.practice.as_ref().map(|_| Entry::Other(Word::Practice, Word::PracticeAbout));
    duel.into_iter().chain(practice).collect()
}

/// Whether the menu has more in it than campaigns.
pub(super) fn has_extras(game: &Game) -> bool {
    game.two_players.is_some() || !free_play(game).is_empty()
}

impl StartMenu {
    pub fn at(cursor: usize) -> Self {
        Self { cursor, lists_free_play: false }
    }

    pub fn of_free_play() -> Self {
        Self { cursor: 0, lists_free_play: true }
    }

    fn entries<'a>(&self, game: &'a Game) -> Vec<Entry<'a>> {
        let free = match free_play(game) {
            all if self.lists_free_play => return all,
            many if many.len() > 1 => vec![Entry::Other(Word::FreePlay, Word::FreePlayAbout)],
            few => few,
        };
        let two_players = game
            .two_players
            .as_ref()
            .map(|_| Entry::Other(Word::TwoPlayers, Word::TwoPlayersAbout));
        game.campaigns.iter().map(Entry::Campaign).chain(two_players).chain(free).collect()
    }
}

impl Screen for StartMenu {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let (content, theme) = (context.content, context.theme);
        backdrop_ui(context);
        let entries = self.entries(&content.game);
        let wording = |entry: &Entry| match entry {
            Entry::Campaign(id) => content
                .campaigns
                .get(*id)
                .map_or(("", ""), |it| (context.line(&it.name), context.line(&it.about))),
            Entry::Other(name, about) => (context.word(*name), context.word(*about)),
        };
        let (names, abouts): (Vec<_>, Vec<_>) = entries.iter().map(wording).unzip();
        let note = rect(theme.layout.page.note);
        let menu = rect(theme.layout.title.menu).with_max_y(note.top() - theme.layout.gap);
        let mut chosen = context.menu(menu, &names, &mut self.cursor);
        if let Some(about) = abouts.get(self.cursor) {
            context.note(about, note, theme.text.small);
            // It may say "Start here!", and a finger will take that at its word.
            if !about.is_empty() && context.pointer_response(note, about).clicked {
                chosen = Some(self.cursor);
            }
        }
        if context.leaves() {
            return Some(Go::Back);
        }
        Some(match entries[chosen?] {
            Entry::Campaign(id) => Go::Into(flow::enter(id, content, &context.save)?.open(content)),
            Entry::Other(Word::FreePlay, _) => Go::into(Self::of_free_play()),
            Entry::Other(Word::FreeDuel, _) => Go::into(FreeDuel::default()),
            Entry::Other(Word::Practice, _) => Go::into(Practice::default()),
            Entry::Other(..) => Go::into(Lobby::default()),
        })
    }

    fn screen_info(&self) -> ScreenInfo {
        named(if self.lists_free_play { "free-play" } else { "start" })
    }
}
