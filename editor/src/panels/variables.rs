//! The story's variables: their values in the preview, to watch and to set, and making new ones.

use egui::{DragValue, Grid, ScrollArea, TextEdit, Ui};
use rorocube_game::Game;
use rorocube_schemas::{
    Kind,
    model::{Counter, Variable, VariableId},
};
use rorocube_story::Progress;
use rorocube_tools::project::{self, ContentRef};

use crate::{
    action::Action,
    context::PanelContext,
    dialogs::Dialog,
    names::refusal,
    style,
    widgets::{Icon, named},
};

pub(crate) const NEW_FLAG: Variable = Variable::Flag(false);
pub(crate) const NEW_COUNTER: Variable = Variable::Counter(Counter { start: 0, min: 0, max: 10 });

pub(crate) fn variables_ui(ui: &mut Ui, context: &mut PanelContext, game: Option<&mut Game>) {
    let Some(game) = game else { return };
    ui.horizontal_wrapped(|ui| {
        new_ui(ui, context);
        let hint = t!("variables.forgets-previews-wins-stars");
        if ui.button(t!("variables.start-afresh")).on_hover_text(hint).clicked() {
            game.set_progress(Progress::default());
        }
    });
    let (content, mut progress) = (game.content().clone(), game.progress().clone());
    let on_page = game.page_variables().unwrap_or(&progress.variables).clone();
    if content.story.variables.is_empty() {
        return drop(ui.weak(t!("variables.story-has-no-variables")));
    }
    let rows = |ui: &mut Ui| {
        ui.label("");
        ui.weak(t!("variables.stored")).on_hover_text(t!("variables.what-scene-began-with"));
        ui.weak(t!("variables.on-this-page"));
        ui.end_row();
        for (id, variable) in &content.story.variables {
            let (thing, id) = (ContentRef::new(Kind::Variable, &id.0), VariableId(id.0.clone()));
            if named(ui.link(&id.0), format!("variable {id}")).clicked() {
                context.ask(Action::GoTo(thing.clone()));
            }
            let (stored, now) = (progress.variables.get(&content, &id), on_page.get(&content, &id));
            let (mut value, mut is_set) = (stored, stored != 0);
            let (widget, shown) = match variable {
                Variable::Flag(_) => (ui.checkbox(&mut is_set, ""), (now != 0).to_string()),
                Variable::Counter(it) => (
                    ui.add(DragValue::new(&mut value).range(it.min..=it.max).speed(0.05)),
                    now.to_string(),
                ),
            };
            if named(widget, format!("value of {id}")).changed() {
                progress.variables.set(
                    &content,
                    &id,
                    if let Variable::Flag(_) = variable { is_set.into() } else { value },
                );
                game.set_progress(progress.clone());
            }
            let ink = if now == stored { ui.visuals().weak_text_color() } else { style::GOOD };
            named(ui.colored_label(ink, &shown), format!("{id} is {shown}"));
            egui::Popup::menu(&named(
                Icon::More.ui(ui, &t!("common.more-about-this")),
                format!("more of {id}"),
            ))
            .show(|ui| {
                if ui.button(t!("common.find-uses")).clicked() {
                    context.ask(Action::FindUses(thing.clone()));
                }
                if ui.button(t!("common.rename")).clicked() {
                    context.ask(Action::Ask(Dialog::rename(&thing)));
                }
                if ui.button(t!("common.delete")).clicked() {
                    context.ask(Action::Ask(Dialog::delete(vec![thing.clone()])));
                }
            });
            ui.end_row();
        }
    };
    ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| Grid::new("variables").striped(true).spacing([18.0, 4.0]).show(ui, rows));
}

fn new_ui(ui: &mut Ui, context: &mut PanelContext) {
    let key = ui.make_persistent_id("new variable");
    let mut id: String = ui.data(|data| data.get_temp(key)).unwrap_or_default();
    named(
        ui.add(TextEdit::singleline(&mut id).hint_text(t!("common.new-id")).desired_width(110.0)),
        "new variable",
    );
    for (label, variable) in
        [(t!("variables.new-flag"), NEW_FLAG), (t!("variables.new-counter"), NEW_COUNTER)]
    {
        if ui.button(label).clicked() {
            let made =
                project::declare(context.sources, id.trim(), variable).inspect(|_| id.clear());
            context.ask(
                made.map_or_else(
                    |cause| Action::Warn(refusal(&cause)),
                    |it| Action::Change(it, None),
                ),
            );
        }
    }
    ui.data_mut(|data| data.insert_temp(key, id));
}
