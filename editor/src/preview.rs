//! The real game, and the controls around it.

use std::sync::Arc;

use egui::{Align2, Color32, ComboBox, DragValue, Stroke, StrokeKind, Ui};
use rorocube_desktop::Devices;
use rorocube_game::{Game, Launch, Save};
use rorocube_schemas::{
    Content,
    model::{BotId, StageId},
};
use rorocube_sim::Ticks;

/// The game here has a save of its own, which is never stored, so that trying things leaves a player's alone.
pub(crate) struct Preview {
    pub game: Game,
    /// The last stage that was opened or reached.
    stage: Option<StageId>,
    seed: u64,
    bot: Option<BotId>,
    held: bool,
    sound: bool,
    /// Whether no text field had the keyboard in the last frame.
    had_keys: bool,
}

impl Preview {
    /// Opens at the first stage of the first campaign.
    pub fn new(content: &Arc<Content>) -> Self {
        let launch = Launch { seed: 1, same_seed: true, language: None };
        let game = Game::new(content.clone(), Save::default(), launch.clone());
        let first = content
            .game
            .campaigns
            .iter()
            .filter_map(|id| content.campaigns.get(id)?.stages().next())
            .next();
        let mut preview = Self {
            game,
            stage: None,
            seed: launch.seed,
            bot: None,
            held: false,
            sound: true,
            had_keys: true,
        };
        first.inspect(|stage| preview.open(stage, true));
        preview
    }

    pub fn open(&mut self, stage: &StageId, with_script: bool) {
        self.game.set_seed(self.seed);
        if self.game.open_stage(stage, with_script) && !with_script {
            self.game.skip(Ticks::ZERO);
        }
    }

    /// `outdated` is whether the files have errors, so that this is the last good content.
    pub fn ui(&mut self, ui: &mut Ui, devices: &mut Devices, outdated: bool) {
        self.stage = self.game.whereabouts().stage.or(self.stage.take());
        self.controls_ui(ui, devices.has_sound());
        let has_keys = ui.memory(|memory| memory.focused().is_none());
        // The key that leaves a text field must not reach the game as well.
        let listening = has_keys && self.had_keys;
        self.had_keys = has_keys;
        let (status, tone) = match (outdated, listening) {
            (true, _) => (
                "The files have errors, so this is the last content that had none.",
                ui.visuals().error_fg_color,
            ),
            (false, true) => ("The keyboard plays the game.", ui.visuals().weak_text_color()),
            (false, false) => ("Click the game to play it.", ui.visuals().warn_fg_color),
        };
        ui.colored_label(tone, status);

        let area = ui.available_rect_before_wrap();
        if ui.rect_contains_pointer(area) && ui.input(|input| input.pointer.any_pressed()) {
            ui.memory_mut(|memory| memory.stop_text_input());
        }
        self.game.hold(self.held);
        self.game.set_autopilot(self.bot.clone());
        devices.feed(&mut self.game);
        ui.push_id("game", |ui| self.game.ui(ui, listening));
        devices.sound(&mut self.game, !self.sound);
        if self.game.take_quit() {
            self.game.open_title();
        }
        if self.held && self.game.play().is_some() {
            ui.painter().debug_text(
                area.center_bottom(),
                Align2::CENTER_BOTTOM,
                Color32::WHITE,
                "Held",
            );
        }
        if outdated {
            ui.painter().rect_stroke(area, 0.0, Stroke::new(2.0, tone), StrokeKind::Inside);
        }
    }

    fn controls_ui(&mut self, ui: &mut Ui, has_sound: bool) {
        let content = self.game.content().clone();
        ui.horizontal_wrapped(|ui| {
            let mut reopen = None;
            let name = self.stage.as_ref().map_or("", |stage| &stage.0).to_owned();
            ComboBox::new("stage", "")
                .selected_text(name)
                .height(420.0)
                .show_ui(ui, |ui| {
                    for id in content.stages.keys() {
                        if ui.selectable_value(&mut self.stage, Some(id.clone()), &id.0).clicked() {
                            reopen = Some(false);
                        }
                    }
                })
                .response
                .widget_info(|| egui::WidgetInfo::labeled(egui::Role::ComboBox, true, "Stage"));
            for (label, hint, with_script) in [
                ("Restart", "Play the stage from its start", false),
                ("From its dialogue", "Read the stage's dialogue, then play it", true),
            ] {
                reopen = ui
                    .button(label)
                    .on_hover_text(hint)
                    .clicked()
                    .then_some(with_script)
                    .or(reopen);
            }
            if ui.button("Title screen").clicked() {
                self.game.open_title();
            }
            ui.separator();
            ui.toggle_value(&mut self.held, "Hold")
                .on_hover_text("Stop time, with the board in view");
            if ui
                .add_enabled(self.held, egui::Button::new("Step"))
                .on_hover_text("Run one tick")
                .clicked()
            {
                self.game.skip(Ticks(1));
            }
            ui.end_row();

            let label = ui.label("Seed");
            reopen = ui
                .add(DragValue::new(&mut self.seed).speed(0.1))
                .labelled_by(label.id)
                .changed()
                .then_some(false)
                .or(reopen);
            let label = ui.label("Played by");
            ComboBox::from_id_salt("bot")
                .selected_text(self.bot.as_ref().map_or("you", |bot| &bot.0))
                .show_ui(ui, |ui| {
                    ui.selectable_value(&mut self.bot, None, "you");
                    content.bots.keys().for_each(|id| {
                        drop(ui.selectable_value(&mut self.bot, Some(id.clone()), &id.0))
                    });
                })
                .response
                .labelled_by(label.id);
            let (label, current) = (ui.label("Language"), self.game.language());
            ComboBox::from_id_salt("language")
                .selected_text(&current.0)
                .show_ui(ui, |ui| {
                    for language in &content.game.languages {
                        if ui
                            .selectable_label(language.code.0 == current.0, &language.name)
                            .clicked()
                        {
                            self.game.set_language(language.code.0.as_str().into());
                        }
                    }
                })
                .response
                .labelled_by(label.id);
            ui.add_enabled(has_sound, egui::Checkbox::new(&mut self.sound, "Sound"))
                .on_disabled_hover_text("No sound device was found");

            if let Some((stage, with_script)) = self.stage.clone().zip(reopen) {
                self.open(&stage, with_script);
            }
        });
    }
}
