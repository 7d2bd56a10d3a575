//! The "More games" menu: a card for each.

use egui::vec2;
use rorocube_schemas::model::Word;

use super::{Go, Screen, named};
use crate::{Whereabouts, flow, paint::Lettering, scene::Scene};

#[derive(Default)]
pub(crate) struct MoreGames {
    pub cursor: usize,
}

impl Screen for MoreGames {
    fn ui(&mut self, scene: &mut Scene) -> Option<Go> {
        let (content, theme, gap) = (scene.content, scene.theme, scene.theme.layout.gap);
        let inside = scene.sheet(scene.word(Word::MoreGames));
        let (cards, foot) = inside.split_top_bottom_at_y(inside.bottom() - theme.layout.row * 0.7);
        let games: Vec<_> = content
            .game
            .more_games
            .iter()
            .filter_map(|id| content.campaigns.get_key_value(id))
            .collect();
        let names: Vec<_> = games.iter().map(|(_, campaign)| scene.line(&campaign.name)).collect();
        let columns = games.len().saturating_sub(1).isqrt() + 1;
        let chosen =
            scene.grid(cards, &names, columns, &mut self.cursor, |scene, index, card, focused| {
                scene.face(card, focused);
                let inside = card.shrink(gap * 1.5).translate(vec2(0.0, -gap / 3.0));
                let (picture, name) =
                    inside.split_top_bottom_at_y(inside.bottom() - theme.text.body * 1.3);
                if let Some(id) = &games[index].1.card {
                    scene.canvas.sprite(id, picture, scene.canvas.look());
                }
                let name = name.translate(vec2(0.0, gap / 3.0));
                scene.canvas.text(
                    names[index],
                    name,
                    Lettering::new(theme.text.body, theme.palette.ink),
                );
            });
        if let Some((_, campaign)) = games.get(self.cursor) {
            let lettering = Lettering::new(theme.text.small * 1.1, theme.palette.ink);
            scene.canvas.text(scene.line(&campaign.about), foot, lettering);
        }
        if scene.leaves() {
            return Some(Go::Back);
        }
        flow::enter(games[chosen?].0, content, scene.save).map(Go::Into)
    }

    fn whereabouts(&self) -> Whereabouts {
        named("more-games")
    }
}
