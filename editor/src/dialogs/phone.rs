//! The address of the game that follows the edits, as a QR code for a phone.

use egui::{Color32, Rect, Sense, Ui, Vec2, WidgetInfo, vec2};
use qrcodegen::{QrCode, QrCodeEcc};

use crate::{
    action::{Action, Reach},
    context::PanelContext,
};

/// The side of one of the code's squares, and how many of them wide its white border is.
const MODULE: f32 = 5.0;
const BORDER: i32 = 4;

pub(crate) struct Phone {
    pub reach: Reach,
    /// The address, or why there is none.
    pub url: Result<String, String>,
}

impl Phone {
    /// Tells whether it stays open.
    pub(super) fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext) -> bool {
        ui.heading(t!("phone.play-on-phone"));
        ui.label(t!("phone.game-at-this-address"));
        let mut is_shared = self.reach == Reach::Network;
        if ui.checkbox(&mut is_shared, t!("phone.let-other-devices-on")).changed() {
            context.ask(Action::Serve(Some(if is_shared {
                Reach::Network
            } else {
                Reach::ThisMachine
            })));
        }
        match &self.url {
            Ok(url) => {
                ui.vertical_centered(|ui| code_ui(ui, url, is_shared));
                if !is_shared {
                    ui.weak(t!("phone.for-now-only-this"));
                }
                ui.add(
                    egui::Label::new(egui::RichText::new(url).monospace().size(11.0))
                        .selectable(true),
                );
            }
            Err(cause) => drop(ui.colored_label(ui.visuals().error_fg_color, cause)),
        }
        let row = ui.horizontal(|ui| {
            let closes = ui.button(t!("phone.close")).clicked();
            let Ok(url) = &self.url else { return closes };
            if ui.button(t!("phone.copy-address")).clicked() {
                ui.ctx().copy_text(url.clone());
            }
            let stops = ui.button(t!("phone.stop-serving")).clicked();
            context.actions.extend(stops.then_some(Action::Serve(None)));
            closes || stops
        });
        !row.inner
    }
}

/// A code that no phone could follow is faint.
fn code_ui(ui: &mut Ui, url: &str, is_reachable: bool) {
    let Ok(code) = QrCode::encode_text(url, QrCodeEcc::Medium) else { return };
    let (area, response) = ui.allocate_exact_size(
        Vec2::splat((code.size() + 2 * BORDER) as f32 * MODULE),
        Sense::hover(),
    );
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, t!("phone.qr-code")));
    ui.painter().rect_filled(
        area,
        4.0,
        Color32::WHITE.gamma_multiply(if is_reachable { 1.0 } else { 0.3 }),
    );
    let mut mesh = egui::Mesh::default();
    for (x, y) in (0..code.size())
        .flat_map(|y| (0..code.size()).map(move |x| (x, y)))
        .filter(|&(x, y)| code.get_module(x, y))
    {
        let corner = area.min.round() + vec2((x + BORDER) as f32, (y + BORDER) as f32) * MODULE;
        mesh.add_colored_rect(Rect::from_min_size(corner, Vec2::splat(MODULE)), Color32::BLACK);
    }
    ui.painter().add(mesh);
}
