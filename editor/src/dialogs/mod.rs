//! The questions that cover the editor until they are answered.

mod naming;
mod outside;
mod search;

use egui::{Id, Modal, Ui};
use rorocube_schemas::{Kind, Sources};
use rorocube_tools::project::{self, ContentRef};

pub(crate) use self::search::Search;
use self::{
    naming::{Naming, Purpose},
    outside::PathPrompt,
};
use crate::{
    action::{Action, FileOperation},
    context::PanelContext,
    names::{kind_names, refusal},
    panels::line_of,
};

pub(crate) enum Dialog {
    Naming(Naming),
    Delete(ContentRef),
    Outside(PathPrompt),
    Search(Search),
}

impl Dialog {
    pub fn create(kind: Kind, sources: &Sources) -> Self {
        Self::Naming(Naming::new(
            Purpose::Create,
            ContentRef::new(kind, &format!("new-{}", kind.name())).made_free(sources),
        ))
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
            ui.set_width(if matches!(self, Self::Search(_)) { 680.0 } else { 460.0 });
            match self {
                Self::Naming(naming) => naming.ui(ui, context),
                Self::Delete(thing) => delete_ui(ui, context, thing),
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
        if ui.button(t!("Cancel")).clicked() {
            Some(false)
        } else {
            (is_confirmed || is_entered).then_some(true)
        }
    });
    row.inner
}

/// A field that has the keyboard, with all of its text selected at first.
fn field_ui(ui: &mut Ui, text: &mut String, name: String, width: f32) {
    let id = Id::unique(("dialog field", &name));
    let frame = ui.ctx().cumulative_frame_nr();
    let is_new =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default::<u64>(id), frame)) + 1
            < frame;
    let mut output =
        egui::TextEdit::singleline(text).id(id).desired_width(width).margin(6).show(ui);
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

fn delete_ui(ui: &mut Ui, context: &mut PanelContext, thing: &ContentRef) -> bool {
    const LISTED: usize = 8;
    ui.heading(t!(
        "Delete {kind} \"{id}\"?",
        kind = kind_names(thing.kind).0.to_lowercase(),
        id = thing.id
    ));
    let sources = context.sources;
    let plan = context.memo(ui.ctx(), "deletion", thing.clone(), || {
        project::delete(sources, thing).map(|changes| {
            let uses = thing.uses(&changes.over(sources));
            (changes, uses)
        })
    });
    match &*plan {
        Err(cause) => drop(ui.colored_label(ui.visuals().error_fg_color, refusal(cause))),
        Ok((changes, uses)) => {
            ui.label(t!("It is taken out of the menus that list it. Undo brings it all back."));
            let after = changes.over(context.sources);

            if !uses.is_empty() {
                ui.colored_label(
                    ui.visuals().warn_fg_color,
                    t!(
                        "Places that still name it, and will be errors: {count}",
                        count = uses.len()
                    ),
                );
            }
            uses.iter().take(LISTED).for_each(|place| {
                drop(ui.weak(format!("{}:{}", place.file, line_of(place, &after).0)))
            });
        }
    }
    let answer = answer_ui(ui, t!("Delete"), plan.is_ok());
    if let (Some(true), Ok((changes, _))) = (answer, &*plan) {
        context.ask(Action::Change(changes.clone(), None));
    }
    answer.is_none()
}
