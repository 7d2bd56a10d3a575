//! The notices that float over the foot of the window.

use std::{fmt::Display, path::Path, time::Duration};

use egui::{Align2, Area, Frame, Id, Order, Ui, vec2};

use crate::{
    action::{Action, FileOperation},
    command::Command,
    context::PanelContext,
    dialogs::Dialog,
    locale::message,
    style,
};

/// How many files a notice or a hint names.
const NAMED: usize = 12;

/// The first few of some files.
pub(crate) fn some_of<'a>(mut paths: impl Iterator<Item = &'a String>, separator: &str) -> String {
    let named: Vec<_> = paths.by_ref().take(NAMED).map(String::as_str).collect();
    named.into_iter().chain(paths.next().map(|_| "…")).collect::<Vec<_>>().join(separator)
}

/// For how many seconds good news is shown, how many more for each character, and how long it then fades for.
const SHOWN: (f64, f64, f64) = (4.0, 0.04, 0.6);
const WIDTH: f32 = 520.0;

/// What was done, until it fades; and what went wrong, until it is dismissed or the next save.
#[derive(Default)]
pub(crate) struct Notices(Vec<Notice>);

struct Notice {
    text: String,
    is_warning: bool,
    /// A button of its own, and what that does.
    offer: Option<(String, Command)>,
    /// When it was first shown, or last pointed at.
    since: Option<f64>,
}

impl Notices {
    pub fn warn(&mut self, text: String) {
        if self.0.iter().all(|notice| notice.text != text) {
            self.0.push(Notice { text, is_warning: true, offer: None, since: None });
        }
    }

    /// Says that something has been done, in place of the last such notice.
    pub fn tell(&mut self, text: String) {
        self.0.retain(|notice| notice.is_warning);
        self.0.push(Notice { text, is_warning: false, offer: None, since: None });
    }

    pub fn offer(&mut self, text: String, label: String, command: Command) {
        self.0.push(Notice { text, is_warning: true, offer: Some((label, command)), since: None });
    }

    /// Takes back the offers, once they would no longer do what they say.
    pub fn withdraw_offers(&mut self) {
        self.0.retain(|notice| notice.offer.is_none());
    }

    pub fn not_saved(&mut self, file: &str, cause: &dyn Display) {
        self.warn(t!(
            "common.file-was-not-saved",
            file = file,
            cause = message(&cause.to_string())
        ));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn ui(&mut self, ui: &Ui, context: &mut PanelContext) {
        if self.0.is_empty() {
            return;
        }
        let area = Area::new(Id::unique("notices")).order(Order::Foreground).fade_in(false);
        area.anchor(Align2::CENTER_BOTTOM, vec2(0.0, -12.0)).show(ui.ctx(), |ui| {
            ui.set_width(WIDTH.min(ui.ctx().content_rect().width()));
            self.0.retain_mut(|notice| ui.scope(|ui| notice.ui(ui, context)).inner);
        });
    }
}

impl Notice {
    /// Tells whether it stays.
    fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext) -> bool {
        let now = ui.input(|input| input.time);
        let left =
            *self.since.get_or_insert(now) + SHOWN.0 + SHOWN.1 * self.text.chars().count() as f64
                - now;
        if !self.is_warning {
            ui.set_opacity((1.0 + left / SHOWN.2).clamp(0.0, 1.0) as f32);
            ui.ctx().request_repaint_after(Duration::from_secs_f64(left.max(0.0)));
        }
        let tone = if self.is_warning { ui.visuals().warn_fg_color } else { style::GOOD };
        let shown = Frame::popup(ui.style()).stroke((1.0, tone)).inner_margin(10).show(ui, |ui| {
            ui.set_min_width(ui.available_width());
            let row = ui.horizontal_wrapped(|ui| {
                ui.colored_label(tone, &self.text);
                let taken = self.offer.as_ref().filter(|(label, _)| ui.button(label).clicked());
                context.actions.extend(taken.map(|(_, command)| Action::Run(*command)));
                ui.button(if self.offer.is_some() {
                    t!("notices.keep-them")
                } else {
                    t!("notices.dismiss")
                })
                .clicked()
            });
            row.inner
        });
        self.since.take_if(|_| shown.response.contains_pointer());
        !shown.inner && (self.is_warning || left > -SHOWN.2)
    }
}

/// Stays for as long as the project is not where it was opened.
pub(crate) fn lost_folder_ui(ui: &mut Ui, context: &mut PanelContext, root: &Path) {
    ui.horizontal_wrapped(|ui| {
        let text = t!("notices.project-no-longer-in", folder = root.display());
        ui.colored_label(ui.visuals().error_fg_color, text);
        if ui.button(t!("notices.find-project")).clicked() {
            context.ask(Action::Ask(Dialog::outside(FileOperation::FindProject, String::new())));
        }
    });
}
