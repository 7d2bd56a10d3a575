//! The questions that cover the editor until they are answered.

mod moving;
mod naming;
mod outside;
mod phone;
mod removal;
mod replace;
mod search;

use egui::{Id, Modal, Ui};
use rorocube_schemas::{Kind, Sources, model::Game};
use rorocube_tools::project::{ContentRef, StageKind, suggested_identity};

use self::{
    moving::Moving,
    naming::{Naming, Purpose},
    outside::PathPrompt,
};
pub(crate) use self::{
    outside::typed_path, phone::Phone, removal::Deletion, replace::Replace, search::Search,
};
use crate::{action::FileOperation, context::PanelContext};

pub(crate) enum Dialog {
    Naming(Naming),
    Delete(Deletion),
    Move(Moving),
    Outside(PathPrompt),
    Phone(Phone),
    Replace(Replace),
    Search(Search),
}

impl Dialog {
    pub fn create(kind: Kind, sources: &Sources) -> Self {
        Self::Naming(Naming::new(
            Purpose::Create(StageKind::Mission),
            naming::suggestion(kind, sources),
        ))
    }

    pub fn game_id(game: &Game) -> Self {
        let name = game.name.get(&game.languages[0].code.0.as_str().into(), game);
        Self::Naming(Naming::new(
            Purpose::GameId,
            ContentRef::new(Kind::Game, &suggested_identity(name).1),
        ))
    }

    pub fn delete(things: Vec<ContentRef>) -> Self {
        Self::Delete(Deletion::Things { things, cascade: false })
    }

    pub fn delete_files(paths: &[String], sources: &Sources) -> Self {
        Self::delete(paths.iter().filter_map(|path| ContentRef::of(sources.get(path)?)).collect())
    }

    pub fn moving(paths: Vec<String>) -> Self {
        Self::Move(Moving { paths, folder: String::new() })
    }

    pub fn duplicate(thing: &ContentRef, sources: &Sources) -> Self {
        Self::Naming(Naming::new(
            Purpose::Duplicate(thing.clone()),
            thing.clone().made_free(sources),
        ))
    }

    pub fn rename(thing: &ContentRef) -> Self {
        Self::Naming(Naming::new(Purpose::Rename(thing.clone()), thing.clone()))
    }

    /// Asks for a path, which starts as `usual`.
    pub fn outside(operation: FileOperation, usual: String) -> Self {
        Self::Outside(PathPrompt { operation, path: usual, browsed_in_vain: false })
    }

    /// Tells whether it stays open.
    pub fn ui(&mut self, ui: &Ui, context: &mut PanelContext) -> bool {
        let id = Id::unique("dialog");
        let area = Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, egui::vec2(0.0, 110.0));
        let frame = egui::Frame::popup(ui.style()).inner_margin(14);
        let shown = Modal::new(id).area(area).frame(frame).show(ui.ctx(), |ui| {
            ui.set_width(if matches!(self, Self::Search(_) | Self::Replace(_)) {
                680.0
            } else {
                480.0
            });
            match self {
                Self::Naming(naming) => naming.ui(ui, context),
                Self::Delete(deletion) => deletion.ui(ui, context),
                Self::Move(moving) => moving.ui(ui, context),
                Self::Phone(phone) => phone.ui(ui, context),
                Self::Replace(replace) => replace.ui(ui, context),
                Self::Outside(prompt) => prompt.ui(ui, context),
                Self::Search(search) => search.ui(ui, context),
            }
        });
        shown.inner && !shown.should_close()
    }
}

/// The buttons at the foot of a dialog. Gives whether it was confirmed, once it has been answered.
fn answer_ui(ui: &mut Ui, confirm: String, can_confirm: bool) -> Option<bool> {
    ui.add_space(6.0);
    let row = ui.horizontal(|ui| {
        let button = egui::Button::new(confirm).fill(ui.visuals().selection.bg_fill);
        let is_confirmed = ui.add_enabled(can_confirm, button).clicked();
        let is_entered = can_confirm
            && !egui::Popup::is_any_open(ui.ctx())
            && ui.input(|input| input.key_pressed(egui::Key::Enter));
        if ui.button(t!("common.cancel")).clicked() {
            Some(false)
        } else {
            (is_confirmed || is_entered).then_some(true)
        }
    });
    row.inner
}

/// A field that has the keyboard, with all of its text selected at first, and again if it is `renewed`.
fn field_ui(ui: &mut Ui, text: &mut String, name: String, width: f32, renewed: bool) {
    let id = Id::unique(("dialog field", &name));
    let frame = ui.ctx().cumulative_frame_nr();
    let is_new =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default::<u64>(id), frame)) + 1
            < frame
            || renewed;
    let mut output = egui::TextEdit::singleline(text)
        .hint_text(&name)
        .id(id)
        .desired_width(width)
        .margin(6)
        .show(ui);
    ui.ctx().accesskit_node_builder(id, |node| node.set_label(name));
    if is_new {
        output
            .state
            .cursor
            .set_char_range(Some(egui::text::CCursorRange::select_all(&output.galley)));
        output.state.store(ui.ctx(), id);
    }
    if is_new
        || ui.memory(|memory| memory.focused().is_none()) && !egui::Popup::is_any_open(ui.ctx())
    {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
}
