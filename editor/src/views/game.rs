//! The head of `game.ron`'s form: what makes the game its own.

use egui::{RichText, Ui};
use rorocube_schemas::{
    Kind,
    model::{Game, Pose},
};
use rorocube_tools::project::Purpose;

use crate::{
    action::{Action, FileOperation},
    dialogs::Dialog,
    form::{Form, Slot},
    names::label,
    widgets::{card, named},
};

const PICTURE: f32 = 64.0;

pub(super) fn ui(ui: &mut Ui, form: &mut Form, root: &Slot) {
    let first =
        [field!(Game::name), field!(Game::version), field!(Game::program), field!(Game::credits)];
    for (name, slot) in first.iter().filter_map(|name| Some((name, root.named(name)?))) {
        form.slot_ui(ui, &label(name), &slot);
    }
    ui.horizontal_wrapped(|ui| pictures_ui(ui, form));
    if let Some(id) = root.named(field!(Game::id)) {
        let row = ui.horizontal_wrapped(|ui| id_ui(ui, form, &id));
        form.mark(ui, &id, row.response.rect);
        form.problems_within_ui(ui, &id.path);
    }
    ui.horizontal_wrapped(|ui| {
        ui.label(t!("game.import-font-for"));
        for code in form.context.languages.clone() {
            if named(ui.button(&code.0), t!("game.import-font-for-language", language = code))
                .clicked()
            {
                ask_for_files(form, Purpose::Fonts(code.0));
            }
        }
    });
    ui.separator();
    form.fields_ui(ui, root, &[&first[..], &[field!(Game::id), field!(Game::format)]].concat());
}

pub(super) fn ask_for_files(form: &mut Form, purpose: Purpose) {
    form.context.ask(Action::Ask(Dialog::outside(FileOperation::Import(purpose), String::new())));
}

fn pictures_ui(ui: &mut Ui, form: &mut Form) {
    let Some(pictures) = form.context.content.map(|content| &content.theme.pictures) else {
        return;
    };
    let both = [
        (&pictures.logo, t!("game.import-logo"), Purpose::Logo),
        (&pictures.icon, t!("game.import-icon"), Purpose::Icon),
    ];
    for (id, text, purpose) in both {
        card().show(ui, |ui| {
            form.portrait_ui(ui, (Kind::Sprite, &id.0), Pose::Idle, PICTURE);
            if ui.button(text).clicked() {
                ask_for_files(form, purpose);
            }
        });
    }
}

/// The id is not typed here, since a change to it has to take the players' saves along.
fn id_ui(ui: &mut Ui, form: &mut Form, slot: &Slot) {
    let own = slot.shown().and_then(|id| id.as_str()).filter(|id| *id != Game::SHARED_ID);
    let (text, button) = match own {
        Some(id) => (RichText::new(t!("game.saves-are-own-under", id = id)), t!("game.change-id")),
        None => (RichText::new(t!("game.has-no-id-so")).weak(), t!("game.give-id")),
    };
    ui.label(text);
    if ui.button(button).clicked() {
        form.context.actions.extend(
            form.context.content.map(|content| Action::Ask(Dialog::game_id(&content.game))),
        );
    }
}
