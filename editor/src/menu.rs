//! The bar along the top, and the commands that files and ids offer.

use egui::{Align, Layout, MenuBar, Ui};
use rorocube_schemas::Kind;
use rorocube_tools::project::ContentRef;

use crate::{
    action::Action, command::Command, context::PanelContext, dialogs::Dialog, locale::Locale,
    notices::some_of, style,
};

const OWN_COMMANDS: [Command; 5] =
    [Command::Duplicate, Command::Rename, Command::Move, Command::Delete, Command::FindUses];

pub(crate) fn menu_ui(
    ui: &mut Ui,
    context: &mut PanelContext,
    selected: Option<Kind>,
    locale: Locale,
) {
    let (unsaved, documents) = (context.documents.modified().count(), context.documents);
    MenuBar::new().ui(ui, |ui| {
        ui.menu_button(t!("menu.project"), |ui| {
            let commands = [
                Command::New,
                Command::ImportAsset,
                Command::ExportSheet,
                Command::ImportSheet,
                Command::Prune,
                Command::Ship,
                Command::OtherProject,
            ];
            commands.into_iter().for_each(|command| drop(context.command_ui(ui, command, true)));
        });
        ui.menu_button(t!("menu.edit"), |ui| {
            file_commands_ui(ui, context, selected);
            ui.separator();
            context.command_ui(ui, Command::Replace, true);
            context.command_ui(ui, Command::Back, true);
        });
        ui.menu_button(t!("menu.view"), |ui| {
            [Command::StandardLayout, Command::SplitLayout]
                .into_iter()
                .for_each(|command| drop(context.command_ui(ui, command, true)));
            ui.separator();
            for (choice, name) in Locale::ALL {
                if ui.radio(choice == locale, name).clicked() {
                    context.ask(Action::Speak(choice));
                }
            }
            if context.languages.len() > 1 {
                ui.separator();
                ui.weak(t!("menu.show-games-lines-in"));
                for code in context.languages.clone() {
                    let mut is_shown = !context.hidden_languages.contains(&code);
                    if ui.checkbox(&mut is_shown, &code.0).clicked() {
                        context.ask(Action::ToggleLanguage(code));
                    }
                }
            }
        });
        ui.separator();
        context.command_ui(ui, Command::Save, unsaved > 0);
        context.command_ui(ui, Command::Undo, documents.can_step(true));
        context.command_ui(ui, Command::Redo, documents.can_step(false));
        ui.separator();
        context.command_ui(ui, Command::Search, true);
        context.command_ui(ui, Command::Phone, true);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| match unsaved {
            0 => ui.weak(t!("menu.everything-saved")),
            count => ui
                .colored_label(style::ACCENT, t!("menu.unsaved-files-count", count = count))
                .on_hover_text(some_of(documents.modified().map(|(path, _)| path), "\n")),
        });
    });
}

/// What can be done to the open file, whose kind this is.
pub(crate) fn file_commands_ui(ui: &mut Ui, context: &mut PanelContext, kind: Option<Kind>) {
    for command in OWN_COMMANDS {
        context.command_ui(ui, command, kind.is_some_and(|kind| !kind.is_single()));
    }
}

/// The same, for anything.
pub(crate) fn thing_commands_ui(ui: &mut Ui, context: &mut PanelContext, thing: &ContentRef) {
    for command in
        OWN_COMMANDS.into_iter().filter(|it| *it != Command::Move || !thing.kind.is_entry())
    {
        if ui.add_enabled(!thing.kind.is_single(), egui::Button::new(command.label())).clicked() {
            context.actions.extend(about(command, thing, context.sources));
        }
    }
}

/// What one of those commands asks for.
pub(crate) fn about(
    command: Command,
    thing: &ContentRef,
    sources: &rorocube_schemas::Sources,
) -> Option<Action> {
    Some(match command {
        _ if thing.kind.is_single() => return None,
        Command::Duplicate => Action::Ask(Dialog::duplicate(thing, sources)),
        Command::Rename => Action::Ask(Dialog::rename(thing)),
        Command::Delete => Action::Ask(Dialog::delete(vec![thing.clone()])),
        Command::Move => Action::Ask(Dialog::moving(vec![thing.definition(sources).ok()?.file])),
        _ => Action::FindUses(thing.clone()),
    })
}
