//! A drop-down that can be searched, and can show a picture beside each choice.

use egui::{
    Atom, Button, Key, Painter, Popup, PopupCloseBehavior, Rect, RichText, ScrollArea, TextEdit,
    Ui, Vec2, vec2,
};

use super::{Icon, long_list_ui, named};

/// With more choices than this, there is a search field.
const FEW: usize = 10;
const WIDTH: f32 = 250.0;

pub(crate) struct Choice {
    pub value: String,
    pub label: String,
    pub hint: String,
}

impl Choice {
    /// One that is shown as it is written.
    pub fn plain(value: &str) -> Self {
        Self::labelled(value, value.to_owned())
    }

    pub fn labelled(value: &str, label: String) -> Self {
        Self { value: value.to_owned(), label, hint: String::new() }
    }
}

/// Draws a choice's picture, given its value.
pub(crate) type Portray<'a> = &'a mut dyn FnMut(&Painter, &str, Rect);

/// Gives the value that was picked. `name` is the button's name for screen readers and tests.
pub(crate) fn picker_ui(
    ui: &mut Ui,
    name: &str,
    shown: impl Into<RichText>,
    choices: impl FnOnce() -> Vec<Choice>,
    mut portray: Option<Portray>,
) -> Option<String> {
    let shown = shown.into();
    let current = shown.text().to_owned();
    let button = named(
        ui.add(Button::new((shown, Atom::custom(egui::IdSalt::new("picture"), vec2(9.0, 9.0))))),
        name,
    );
    ui.ctx().accesskit_node_builder(button.id, |node| node.set_value(current.clone()));
    Icon::Open.paint(
        ui.painter(),
        button.rect.right_center() - vec2(11.0, 0.0),
        ui.visuals().weak_text_color(),
    );

    let popup = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let picked = popup.show(|ui| {
        let (mut choices, mut picked) = (choices(), None);
        if choices.len() > FEW {
            let mut filter: String = ui
                .data(|data| data.get_temp(button.id))
                .filter(|_| !button.clicked())
                .unwrap_or_default();
            let field = ui.add(
                TextEdit::singleline(&mut filter)
                    .hint_text(t!("picker.type-to-narrow-list"))
                    .desired_width(WIDTH),
            );
            let sought = filter.to_lowercase();
            choices.retain(|choice| {
                sought.is_empty() || choice.label.to_lowercase().contains(&sought)
            });
            if ui.input(|input| input.key_pressed(Key::Enter)) && !filter.is_empty() {
                picked = choices.first().map(|choice| choice.value.clone());
            } else {
                named(field, t!("picker.type-to-narrow-list")).request_focus();
            }
            ui.data_mut(|data| data.insert_temp(button.id, filter));
        }
        let side = if portray.is_some() { 34.0 } else { 0.0 };
        ScrollArea::vertical().max_height(380.0).min_scrolled_height(380.0).show(ui, |ui| {
            long_list_ui(ui, button.id.with("choices"), choices.len(), None, |ui, index| {
                let choice = &choices[index];
                let room = Atom::custom(egui::IdSalt::new("picture"), Vec2::splat(side));
                let row = ui.add(Button::selectable(
                    choice.label == current,
                    (room, choice.label.as_str()),
                ));
                if let Some(portray) = portray.as_mut().filter(|_| ui.is_rect_visible(row.rect)) {
                    portray(
                        ui.painter(),
                        &choice.value,
                        Rect::from_center_size(
                            row.rect.left_center() + vec2(side * 0.6, 0.0),
                            Vec2::splat(side),
                        ),
                    );
                }
                let row = named(row, t!("common.choose-choice", choice = choice.label));
                let row =
                    if choice.hint.is_empty() { row } else { row.on_hover_text(&choice.hint) };
                picked = row.clicked().then(|| choice.value.clone()).or(picked.take());
            });
        });
        picked.inspect(|_| ui.close())
    });
    picked?.inner
}
