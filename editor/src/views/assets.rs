//! A manifest as a browser: thumbnails that play, or waveforms, and the chosen entry's form under them.

use egui::{Frame, Panel, Rect, RichText, Sense, TextEdit, Ui, Vec2, WidgetInfo, vec2};
use rorocube_schemas::{Content, Kind, ron::Step};
use rorocube_tools::project::ContentRef;

use super::{scrolled, waveforms::Waveforms};
use crate::{
    action::{Action, Request},
    command::Command,
    form::{Form, Slot},
    menu::thing_commands_ui,
    style,
    widgets::{Icon, named},
};

const TILE: Vec2 = vec2(100.0, 110.0);
/// Light enough for dark outlines, and dark enough for white shapes.
const BACKDROP: egui::Color32 = egui::Color32::from_rgb(0x5A, 0x54, 0x6C);
/// An animation that does not loop rests this many seconds, and is shown again.
const REST: f32 = 0.7;

#[derive(Default)]
pub(super) struct Browser {
    filter: String,
    chosen: Option<String>,
    waveforms: Waveforms,
}

impl Browser {
    pub fn ui(&mut self, ui: &mut Ui, form: &mut Form, root: &Slot) {
        let (kind, field) = if form.file.kind == Some(Kind::Art) {
            (Kind::Sprite, field!(Art::sprites))
        } else {
            (Kind::Cue, field!(Audio::cues))
        };
        let Some(entries) = root.named(field).map(|map| map.entries()) else { return };
        let sought = form
            .reveal
            .filter(|reveal| reveal.is_fresh(ui))
            .and_then(|reveal| reveal.path.0.get(1));
        if let Some(Step::Key(id)) = sought {
            (self.chosen, self.filter) = (Some(id.clone()), String::new());
        }
        ui.horizontal_wrapped(|ui| {
            named(
                ui.add(
                    TextEdit::singleline(&mut self.filter)
                        .hint_text(t!("common.filter"))
                        .desired_width(150.0),
                ),
                t!("common.filter"),
            );
            form.context.command_ui(ui, Command::ImportAsset, true);
            ui.weak(t!("assets.or-drop-files-on"));
        });
        form.fields_ui(ui, root, &[field]);

        if let Some((id, entry)) =
            entries.iter().find(|(id, _)| Some(*id) == self.chosen.as_deref())
        {
            let panel = Panel::bottom("entry")
                .resizable(true)
                .default_size(ui.available_height() * 0.42)
                .frame(Frame::new().inner_margin(vec2(0.0, 6.0)));
            panel.show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.label(RichText::new(*id).size(15.0).color(style::ACCENT));
                    let more = Icon::More.framed_ui(ui, &t!("common.more-about-this"));
                    egui::Popup::menu(&more)
                        .show(|ui| thing_commands_ui(ui, form.context, &ContentRef::new(kind, id)));
                });
                ui.horizontal_top(|ui| {
                    if let Some(content) = form.context.content.filter(|_| kind == Kind::Sprite) {
                        let side = ui.available_height().min(ui.available_width() / 3.0).max(0.0);
                        let (area, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
                        sprite_ui(ui, form, content, id, area);
                    }
                    ui.vertical(|ui| scrolled(ui, id, |ui| form.fields_ui(ui, entry, &[])));
                });
            });
        }
        let filter = self.filter.to_lowercase();
        let shown =
            entries.iter().map(|(id, _)| *id).filter(|id| id.to_lowercase().contains(&filter));
        scrolled(ui, "entries", |ui| {
            ui.horizontal_wrapped(|ui| {
                shown.for_each(|id| {
                    self.tile_ui(ui, form, ContentRef::new(kind, id), sought.is_some())
                })
            });
        });
    }

    fn tile_ui(&mut self, ui: &mut Ui, form: &mut Form, thing: ContentRef, is_sought: bool) {
        let size =
            if thing.kind == Kind::Sprite { TILE } else { vec2(ui.max_rect().width(), 40.0) };
        let ((area, tile), id) = (ui.allocate_exact_size(size, Sense::click()), thing.id.as_str());
        let is_chosen = self.chosen.as_deref() == Some(id);
        tile.widget_info(|| WidgetInfo::selected(egui::Role::Button, true, is_chosen, id));
        if is_chosen && is_sought {
            tile.scroll_to_me(None);
        }
        if tile.clicked() {
            self.chosen = Some(id.to_owned());
        }
        tile.context_menu(|ui| thing_commands_ui(ui, form.context, &thing));
        let Some(content) = form.context.content.filter(|_| ui.is_rect_visible(area)) else {
            return;
        };
        ui.painter().rect_filled(
            area,
            6.0,
            if is_chosen { ui.visuals().selection.bg_fill } else { style::CARD },
        );
        let caption = if thing.kind == Kind::Sprite {
            let (picture, caption) = area.shrink(4.0).split_top_bottom_at_y(area.bottom() - 20.0);
            sprite_ui(ui, form, content, id, picture);
            caption
        } else {
            let (caption, wave) = area.shrink(6.0).split_left_right_at_fraction(0.3);
            self.cue_ui(ui, form, content, id, wave);
            caption
        };
        let text =
            if thing.kind == Kind::Sprite { RichText::new(id).small() } else { RichText::new(id) };
        let name = egui::WidgetText::from(text).into_galley(
            ui,
            Some(egui::TextWrapMode::Truncate),
            caption.width(),
            egui::TextStyle::Body,
        );
        ui.painter().galley(
            caption.left_center() - vec2(0.0, name.size().y / 2.0),
            name,
            ui.visuals().text_color(),
        );
        if thing.kind == Kind::Sprite {
            tile.on_hover_text(id);
        }
    }

    fn cue_ui(&mut self, ui: &mut Ui, form: &mut Form, content: &Content, id: &str, area: Rect) {
        let Some(cue) = content.cues.get(id) else { return };
        let mut button = ui.new_child(
            egui::UiBuilder::new()
                .max_rect(area)
                .id_salt(id)
                .layout(egui::Layout::left_to_right(egui::Align::Center)),
        );
        form.listen_ui(&mut button, id);
        let Some(waveform) = self.waveforms.get(ui.ctx(), cue) else { return };
        let since =
            form.context.listening.as_ref().filter(|(cue, _)| cue.0 == id).map(|(_, since)| *since);
        let played = since.map_or(0.0, |since| {
            (ui.input(|input| input.time) - since) as f32 / waveform.length.seconds().max(0.001)
        });
        if played >= 1.0 && !cue.entry.looping {
            form.context.ask(Action::Preview(Request::Listen(None)));
        }
        if since.is_some() {
            ui.ctx().request_repaint();
        }
        waveform.paint(
            ui.painter(),
            area.with_min_x(area.left() + 28.0).with_max_x(area.right() - 52.0),
            played.fract(),
        );
        let length = t!("assets.seconds-s", seconds = format!("{:.2}", waveform.length.seconds()));
        ui.painter().text(
            area.right_center(),
            egui::Align2::RIGHT_CENTER,
            length,
            egui::TextStyle::Small.resolve(ui.style()),
            ui.visuals().weak_text_color(),
        );
    }
}

fn sprite_ui(ui: &Ui, form: &mut Form, content: &Content, id: &str, area: Rect) {
    ui.painter().rect_filled(area, 4.0, BACKDROP);
    let Some(sprite) = content.sprites.get(id).map(|listed| &listed.entry) else { return };
    let cycle = sprite.length_ms.seconds() + if sprite.looping { 0.0 } else { REST };
    if sprite.length_ms.0 > 0 && is_watched(ui) {
        ui.ctx().request_repaint();
    }
    let time = (ui.input(|input| input.time) % f64::from(cycle.max(0.001))) as f32;
    form.context.sprite_painter.sprite(
        &ui.painter().with_clip_rect(area),
        content,
        &id.into(),
        area.shrink(4.0),
        time,
    );
}

/// Whether the designer has done anything lately. Thumbnails stand still otherwise, so that an idle editor draws nothing.
fn is_watched(ui: &Ui) -> bool {
    const LINGERS: f64 = 3.0;
    let (now, is_stirred) = ui.input(|input| (input.time, !input.events.is_empty()));
    ui.data_mut(|data| {
        let last = data.get_temp_mut_or_insert_with(egui::Id::unique("thumbnails watched"), || now);
        *last = if is_stirred { now } else { *last };
        now - *last < LINGERS
    })
}
