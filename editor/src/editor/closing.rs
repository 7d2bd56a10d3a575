//! Asks before the window closes on unsaved edits.

use egui::{Id, Modal, Ui, ViewportCommand};

use super::Editor;

#[derive(PartialEq)]
pub(super) enum Closing {
    No,
    Asking,
    Yes,
}

impl Editor {
    pub(super) fn closing_ui(&mut self, ui: &mut Ui) {
        const LISTED: usize = 12;
        let unsaved: Vec<_> = self
            .workspace
            .documents
            .modified()
            .map(|(path, _)| path.clone())
            .take(LISTED)
            .collect();
        if ui.input(|input| input.viewport().close_requested())
            && self.closing != Closing::Yes
            && !unsaved.is_empty()
        {
            ui.send_viewport_cmd(ViewportCommand::CancelClose);
            self.closing = Closing::Asking;
        }
        if self.closing != Closing::Asking {
            return;
        }
        Modal::new(Id::unique("closing"))
            .frame(egui::Frame::popup(ui.style()).inner_margin(14))
            .show(ui.ctx(), |ui| {
                ui.heading(t!("Save before closing?"));
                ui.label(unsaved.join("\n"));
                ui.horizontal(|ui| {
                    let [save, discard, cancel] =
                        [t!("Save and close"), t!("Close without saving"), t!("Cancel")]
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
