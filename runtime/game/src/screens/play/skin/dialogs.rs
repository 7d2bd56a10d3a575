//! The dialogs: keys, scenes and help.

use egui::{Align2, Rect, vec2};
use rorocube_schemas::model::{Control, Order, Word};
use rorocube_sim::Play;

use super::{Overlay, SkinContext, SkinPresenter};
use crate::{
    context::FrameContext,
    keysets::Slot,
    paint::{Lettering, color, rect},
};

pub(super) struct Dialog {
    word: Word,
    cursor: usize,
    /// How many of the scenes' thumbnails are drawn. It grows by one each frame, because each
    /// picture is slow to load the first time.
    pictured: usize,
    /// The slot that waits for its new key.
    pub listening: Option<Slot>,
}

impl Dialog {
    pub fn of(overlay: Overlay) -> Option<Self> {
        let (word, cursor) = match overlay {
            Overlay::Keys => (Word::Keys, 0),
            Overlay::Scenes(cursor) => (Word::Scene, cursor),
            Overlay::Help => (Word::Help, 0),
            Overlay::Aids => (Word::Aids, 0),
            Overlay::Start | Overlay::Pause => return None,
        };
        Some(Self { word, cursor, pictured: 0, listening: None })
    }

    pub fn name(&self) -> &'static str {
        self.word.id()
    }

    fn keys_ui<'a>(
        &mut self,
        context: &mut FrameContext<'a>,
        mut moves: Vec<(Control, &'a str)>,
        area: Rect,
    ) {
        moves.push((Control::Pause, context.control_name(Control::Pause)));
        let label = |&(control, name): &(Control, &str)| match self
            .listening
            .is_some_and(|it| it.control == control)
        {
            true => format!("{name} · {}", context.word(Word::ControlsPress)),
            false => format!("{name} · {}", context.binding_label(control)),
        };
        let labels: Vec<_> = moves.iter().map(label).collect();
        let labels: Vec<_> =
            labels.iter().map(String::as_str).chain([context.word(Word::ControlsReset)]).collect();
        if let Some(chosen) = context.menu(column(area), &labels, &mut self.cursor) {
            self.listening = moves.get(chosen).map(|&(control, _)| Slot { control, place: 0 });
            if self.listening.is_none() {
                context.save.reset_bindings(&context.keyset);
            }
        }
    }

    fn aids_ui(
        &mut self,
        context: &mut FrameContext,
        SkinContext { id, skin, .. }: SkinContext,
        area: Rect,
    ) {
        let choices = context.save.skins.get(id).cloned().unwrap_or_default();
        let turn_back = context.name_with_key(Word::AidTurnBack, Control::Ccw);
        let mut rows = vec![
            (context.word(Word::AidGhost), choices.aids.ghost),
            (&turn_back, choices.aids.turn_back),
            (context.word(Word::AidLines), choices.aids.line_count),
        ];
        rows.extend(skin.board.grid.map(|_| (context.word(Word::Grid), !choices.hides_grid)));
        let labels: Vec<_> =
            rows.iter().map(|(name, on)| format!("{name} · {}", context.on_off(*on))).collect();
        let labels: Vec<_> = labels.iter().map(String::as_str).collect();
        match context.menu(column(area), &labels, &mut self.cursor) {
            Some(0) => context.save.aids_mut(id).ghost ^= true,
            Some(1) => context.save.aids_mut(id).turn_back ^= true,
            Some(2) => context.save.aids_mut(id).line_count ^= true,
            Some(_) => context.save.toggle_grid(id),
            None => {}
        }
    }

    /// Draws the grid of scenes, and gives the position of the scene that is chosen in this frame.
    fn scenes_ui(
        &mut self,
        context: &mut FrameContext,
        SkinContext { skin, .. }: SkinContext,
        area: Rect,
    ) -> Option<usize> {
        let names: Vec<_> = skin.scenes.iter().map(|each| context.line(&each.name)).collect();
        self.pictured += 1;
        let (pictured, text_size) = (self.pictured, skin.text * context.theme.skins.text.caption);
        let columns = (names.len() - 1).isqrt() + usize::from(area.width() >= area.height());
        context.grid(
            area,
            &names,
            columns.max(1),
            &mut self.cursor,
            |context, index, place, focused| {
                let (picture, name) = place.split_top_bottom_at_y(place.bottom() - skin.text * 1.1);
                if focused {
                    context.canvas.fill(
                        picture.expand(skin.text / 4.0),
                        skin.text / 4.0,
                        color(skin.accent),
                    );
                }
                if index < pictured {
                    context.canvas.clipped(picture, |canvas| {
                        canvas.background(&skin.scenes[index].background)
                    });
                }
                let sample = Align2::RIGHT_BOTTOM.align_size_within_rect(
                    egui::Vec2::splat(picture.height() / 2.5),
                    picture.shrink(2.0),
                );
                context.canvas.sprite(&skin.scenes[index].pieces[0], sample, context.canvas.look());
                let lettering =
                    Lettering::new(text_size, if focused { skin.accent } else { skin.ink });
                context.canvas.text(
                    names[index],
                    name.translate(vec2(0.0, skin.text / 4.0)),
                    lettering,
                );
            },
        )
    }
}

/// The middle of a dialog, for a column of buttons.
fn column(area: Rect) -> Rect {
    Rect::from_center_size(
        area.center(),
        vec2(area.width().min(area.height() * 1.1), area.height()),
    )
}

fn help_ui(context: &mut FrameContext, SkinContext { skin, .. }: SkinContext, area: Rect) {
    let (scales, layout) = (&context.theme.skins.text, &context.theme.skins.layout);
    let columns = usize::from(layout.help_columns);
    let (rows, pitch) = (skin.items.len().div_ceil(columns), skin.text * layout.help_row_height);
    let pitch = pitch.min(area.height() * 0.6 / rows.max(1) as f32);
    let (words, list) = area.split_top_bottom_at_y(area.bottom() - pitch * rows as f32);
    let text = context.with_keys(context.line(&skin.help));
    context.canvas.text(
        &text,
        words,
        Lettering::new(skin.text * scales.help_text, skin.ink).aligned(Align2::LEFT_TOP),
    );
    for (index, item) in skin.items.values().enumerate() {
        let size = vec2(list.width() / columns as f32, pitch);
        let row = Rect::from_min_size(
            list.min + size * vec2((index % columns) as f32, (index / columns) as f32),
            size,
        );
        let (icon, words) = row.split_left_right_at_x(row.left() + pitch * 1.2);
        context.canvas.sprite(&item.picture, icon.shrink(pitch / 14.0), context.canvas.look());
        context.canvas.text(
            context.line(&item.text),
            words,
            Lettering::new(skin.text * scales.help_item, skin.ink).aligned(Align2::LEFT_CENTER),
        );
    }
}

impl SkinPresenter {
    /// Draws the open dialog. Gives `Order::New` when the player picks a different scene, which
    /// starts a new game.
    pub(super) fn dialog_ui(
        &mut self,
        context: &mut FrameContext,
        skin_context: SkinContext,
        play: &Play,
    ) -> Option<Order> {
        let (skin, unit, dialog) =
            (skin_context.skin, skin_context.skin.text, self.dialog.as_mut()?);
        let panel = rect(skin.dialog);
        // The dialog's panel takes clicks, so that they do not reach the buttons that it covers.
        context.pointer_response(panel, context.word(dialog.word));
        context.canvas.panel(&skin.panel, panel);
        let inside = panel.shrink2(vec2(unit * 1.5, unit));
        let (head, rest) =
            inside.split_top_bottom_at_y(inside.top() + context.tappable(unit * 2.4));
        let body = rest.with_min_y(rest.top() + unit * 0.8);
        context.canvas.text(
            context.word(dialog.word),
            head,
            Lettering::new(unit * context.theme.skins.text.heading, skin.accent)
                .aligned(Align2::LEFT_CENTER),
        );
        let mut chosen = None;
        match dialog.word {
            Word::Keys => dialog.keys_ui(context, self.board.moves(context, play), body),
            Word::Aids => dialog.aids_ui(context, skin_context, body),
            Word::Scene => chosen = dialog.scenes_ui(context, skin_context, body),
            _ => help_ui(context, skin_context, body),
        }
        let is_read = dialog.word == Word::Help && context.confirmed();
        let leaves = context
            .side_button(head.with_min_x(head.right() - unit * 6.0), context.word(Word::Back))
            || context.pressed(Control::Ccw)
            || context.pressed(Control::Pause);
        if leaves || is_read || chosen.is_some() {
            context.play(&context.theme.sounds.menu_back);
            self.dialog = None;
        }
        let changed = chosen.filter(|chosen| *chosen != self.scene)?;
        context.save.choose_scene(skin_context.id, &skin.scenes[changed].id);
        Some(Order::New)
    }
}
