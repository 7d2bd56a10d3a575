//! A stage's goals and clock, on a panel of their own where its skin has no readout for them.

use egui::{Align2, Pos2, Rect, vec2};
use rorocube_schemas::model::{Reading, Skin, SpriteId, Word};
use rorocube_sim::Play;

use super::{SkinContext, readouts::padded};
use crate::{
    context::FrameContext,
    paint::{Lettering, rect},
    screens::goal_list::GoalList,
    words::minutes,
};

pub(super) fn panel_ui(
    context: &mut FrameContext,
    SkinContext { skin, scene, .. }: SkinContext,
    play: &Play,
) {
    let lacks = |reading| skin.readouts.iter().all(|readout| !readout.shows.contains(&reading));
    let (theme, standing) = (context.theme, play.progress());
    let shows_turns = !lacks(Reading::Time) && standing.clock_left.is_none();
    let goals = if lacks(Reading::Goal) {
        GoalList::of(play.setup(), shows_turns)
    } else {
        GoalList::default()
    };
    let left = standing.seconds_left().filter(|_| lacks(Reading::Time));
    let rows = goals.len() + usize::from(left.is_some());
    if rows == 0 {
        return;
    }
    let pitch = skin.text * theme.skins.layout.terms_row_height;
    let (mut room, picture) = free_place(skin, pitch * rows as f32);
    if let Some(picture) = picture {
        context.canvas.panel(picture, room);
        room = padded(room, skin);
    }
    if let Some(left) = left {
        let row;
        (row, room) = room.split_top_bottom_at_y(room.top() + room.height() / rows as f32);
        let ink = if left <= theme.moods.hurry_s.0 { theme.palette.danger } else { skin.accent };
        let label = Lettering::new(skin.text, skin.ink).aligned(Align2::LEFT_CENTER);
        context.canvas.text(context.word(Word::Time), row, label);
        let figure = Lettering::new(skin.text * theme.skins.text.card_figure, ink);
        context.canvas.text(&minutes(left), row, figure.aligned(Align2::RIGHT_CENTER));
    }
    let size = skin.text * theme.skins.text.readout_item;
    goals.ui(context, room, (&standing, &scene.pieces), (size, skin.ink, skin.accent));
}

/// The largest free place under one of the readouts, with that readout's picture; or else the top of the board.
fn free_place(skin: &Skin, wanted: f32) -> (Rect, Option<&SpriteId>) {
    let (gap, board) = (skin.text / 2.0, rect(skin.board.area));
    let margins = board.height() - padded(board, skin).height();
    let readouts = skin.readouts.iter().map(|readout| readout.area);
    let buttons = skin.shortcuts.iter().map(|shortcut| shortcut.area);
    let bar = skin.menu_bar.iter().map(|bar| bar.area);
    let taken: Vec<_> = readouts.chain(buttons).chain(bar).map(rect).chain([board]).collect();
    let places = skin.readouts.iter().map(|readout| {
        let above = rect(readout.area);
        let height = wanted + readout.picture.as_ref().map_or(0.0, |_| margins);
        let place = Rect::from_min_size(
            Pos2::new(above.left(), above.bottom() + gap),
            vec2(above.width(), height),
        );
        let in_the_way = taken.iter().filter(|other| other.intersects(place));
        let bottom = in_the_way.map(|other| other.top() - gap).fold(skin.height - gap, f32::min);
        (place.with_max_y(place.bottom().min(bottom)), readout.picture.as_ref())
    });
    let roomy = places.filter(|(place, _)| place.height() >= wanted.min(skin.text * 3.0));
    let on_board = board.with_max_y(board.top() + (wanted + margins).min(board.height() / 4.0));
    roomy.max_by(|a, b| a.0.area().total_cmp(&b.0.area())).unwrap_or((on_board, Some(&skin.panel)))
}
