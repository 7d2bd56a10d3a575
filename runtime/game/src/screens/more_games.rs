//! The "More games" menu: a card for each.

use egui::vec2;
use rorocube_schemas::model::Word;

use super::{Go, Screen, named};
use crate::{ScreenInfo, context::FrameContext, flow, paint::Lettering};

#[derive(Default)]
pub(crate) struct MoreGames {
    pub cursor: usize,
}

impl Screen for MoreGames {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let (content, theme, gap) = (context.content, context.theme, context.theme.layout.gap);
        let inside = context.sheet(context.word(Word::MoreGames));
        let (cards, foot) = inside.split_top_bottom_at_y(
            inside.bottom() - theme.layout.row * theme.screens.more_games_about_height,
        );
        let games: Vec<_> = content
            .game
            .more_games
            .iter()
            .filter_map(|id| content.campaigns.get_key_value(id))
            .collect();
        let names: Vec<_> =
            games.iter().map(|(_, campaign)| context.line(&campaign.name)).collect();
        let columns = games.len().saturating_sub(1).isqrt() + 1;
        let chosen = context.grid(
            cards,
            &names,
            columns,
            &mut self.cursor,
            |context, index, card, focused| {
                context.face(card, focused);
                let inside = card.shrink(gap * 1.5).translate(vec2(0.0, -gap / 3.0));
                let (picture, name) =
                    inside.split_top_bottom_at_y(inside.bottom() - theme.text.body * 1.3);
                if let Some(id) = &games[index].1.card {
                    context.canvas.sprite(id, picture, context.canvas.look());
                }
                let name = name.translate(vec2(0.0, gap / 3.0));
                context.canvas.text(
                    names[index],
                    name,
                    Lettering::new(theme.text.body, theme.palette.ink),
                );
            },
        );
        if let Some((_, campaign)) = games.get(self.cursor) {
            let lettering =
                Lettering::new(theme.text.small * theme.text_scales.remark, theme.palette.ink);
            context.canvas.text(context.line(&campaign.about), foot, lettering);
        }
        if context.leaves() {
            return Some(Go::Back);
        }
        flow::enter(games[chosen?].0, content, &context.save)
            .map(|route| Go::Into(route.open(content)))
    }

    fn screen_info(&self) -> ScreenInfo {
        named("more-games")
    }
}
