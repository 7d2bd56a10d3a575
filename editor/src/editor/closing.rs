//! Asks before the window closes on unsaved edits.

use egui::{Context, Id, Modal, Ui, ViewportCommand};

use super::Editor;

#[derive(PartialEq)]
pub(super) enum Closing {
    No,
    Asking,
    Yes,
    /// The project is to be closed, and the window to stay.
    Left,
}

impl Editor {
    /// Stops the window from closing on unsaved edits, and brings it forward to ask. A minimised window
    /// draws no frames, so its host calls this by itself.
    pub fn guard_closing(&mut self, ctx: &Context) {
        if ctx.input(|input| input.viewport().close_requested())
            && self.closing != Closing::Yes
            && self.workspace.documents.modified().next().is_some()
        {
            self.closing = Closing::Asking;
            for command in [
                ViewportCommand::CancelClose,
                ViewportCommand::Minimized(false),
                ViewportCommand::Focus,
            ] {
                ctx.send_viewport_cmd(command);
            }
        }
    }

    /// Closes the project, if its unsaved edits are sure to be there when it is next opened.
    pub(super) fn leave(&mut self) {
        if self.workspace.flush_drafts() || self.workspace.documents.modified().next().is_none() {
            self.closing = Closing::Left;
        } else {
            self.notices.warn(t!("closing.save-your-edits-first"));
        }
    }

    pub(crate) fn is_left(&self) -> bool {
        self.closing == Closing::Left
    }

    /// Keeps the very last edits as drafts, when the system ends the program without letting it ask.
    pub(crate) fn exit(&mut self) {
        self.workspace.flush_drafts();
    }

    pub(super) fn closing_ui(&mut self, ui: &mut Ui) {
        const LISTED: usize = 12;
        self.guard_closing(ui.ctx());
        if self.closing != Closing::Asking {
            return;
        }
        let unsaved: Vec<_> = self
            .workspace
            .documents
            .modified()
            .map(|(path, _)| path.clone())
            .take(LISTED)
            .collect();
        Modal::new(Id::unique("closing"))
            .frame(egui::Frame::popup(ui.style()).inner_margin(14))
            .show(ui.ctx(), |ui| {
                ui.heading(t!("closing.save-before-closing"));
                ui.label(unsaved.join("\n"));
                ui.horizontal(|ui| {
                    let [save, discard, cancel] = [
                        t!("closing.save-and-close"),
                        t!("closing.close-without-saving"),
                        t!("common.cancel"),
                    ]
                    .map(|label| ui.button(label).clicked());
                    if save && self.workspace.save(&mut self.notices) || discard {
                        self.workspace.abandon_drafts();
                        self.closing = Closing::Yes;
                        ui.send_viewport_cmd(ViewportCommand::Close);
                    } else if save || cancel {
                        self.closing = Closing::No;
                    }
                });
            });
    }
}
