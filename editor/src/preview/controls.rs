//! The controls above and below the game.

use egui::{Checkbox, DragValue, Label, RichText, Ui};
use rorocube_game::Destination;
use rorocube_schemas::model::BotId;
use rorocube_sim::Ticks;

use super::Preview;
use crate::{
    command::Command,
    context::PanelContext,
    locale::screen_name,
    style,
    widgets::{Choice, Icon, clock, picker_ui},
};

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];

impl Preview {
    /// What is played, by whom, and in which language.
    pub(super) fn choices_ui(&mut self, ui: &mut Ui, context: &mut PanelContext, has_sound: bool) {
        let (content, stage) = (self.game.content().clone(), self.stage());
        ui.horizontal_wrapped(|ui| {
            let stages = || content.stages.keys().map(|id| Choice::plain(&id.0)).collect();
            if let Some(id) = picker_ui(
                ui,
                &t!("controls.stage-to-play"),
                stage.as_ref().map_or(t!("common.stage"), |id| id.0.clone()),
                stages,
                None,
            ) {
                self.open(&Destination::Stage(id.as_str().into()));
            }
            let screens = || {
                let own = Choice::labelled("", t!("controls.stage-from-dialogue"));
                [own]
                    .into_iter()
                    .chain(
                        Destination::tour(&content)
                            .iter()
                            .map(|(name, _)| Choice::labelled(name, screen_name(name).to_owned())),
                    )
                    .collect()
            };
            if let Some(name) =
                picker_ui(ui, &t!("controls.screen-to-show"), t!("controls.screen"), screens, None)
            {
                match Destination::tour(&content).into_iter().find(|(known, _)| *known == name) {
                    Some((_, place)) => self.open(&place),
                    None => {
                        if let Some(stage) = &stage {
                            self.game.open_stage(stage, true);
                        }
                    }
                }
            }

            let players = || {
                [Choice::labelled("", t!("controls.you-play"))]
                    .into_iter()
                    .chain(content.bots.keys().map(|id| Choice::plain(&id.0)))
                    .collect()
            };
            if let Some(id) = picker_ui(
                ui,
                &t!("controls.who-plays"),
                self.bot.as_ref().map_or(t!("controls.you-play"), |bot| bot.0.clone()),
                players,
                None,
            ) {
                self.hand_to(Some(BotId(id)).filter(|id| !id.0.is_empty()));
            }
            context.difficulty_ui(ui, &t!("controls.difficulty-to-play"));
            let caption = ui.label(t!("controls.seed"));
            let seed = ui.add(DragValue::new(&mut self.seed).speed(0.1)).labelled_by(caption.id);
            if let Some(stage) = stage.filter(|_| seed.changed()) {
                self.open(&Destination::Stage(stage));
            }

            let languages = || {
                content
                    .game
                    .languages
                    .iter()
                    .map(|language| Choice::labelled(&language.code.0, language.name.clone()))
                    .chain([Choice::labelled(
                        rorocube_game::PSEUDO_LANGUAGE,
                        t!("controls.longer-lines-to-find"),
                    )])
                    .collect()
            };
            let current =
                content.game.language(&self.game.language()).map(|language| language.name.clone());
            if let Some(code) = picker_ui(
                ui,
                &t!("controls.language-game"),
                current.unwrap_or_default(),
                languages,
                None,
            ) {
                self.game.set_language(code.as_str().into());
            }
            super::screens::choice_ui(ui, &mut self.screen, &mut self.game);
            ui.add_enabled(has_sound, Checkbox::new(&mut self.sound, t!("common.sound")))
                .on_disabled_hover_text(t!("controls.no-sound-device-was"));
            ui.toggle_value(&mut self.pinned, t!("controls.pin"))
                .on_hover_text(t!("controls.stay-here-whichever-file"));
        });
    }

    pub(super) fn transport_ui(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            if let Some(stage) = self
                .stage()
                .filter(|_| Icon::Restart.framed_ui(ui, &t!("controls.restart")).clicked())
            {
                self.open(&Destination::Stage(stage));
            }
            let (position, length) = self
                .run
                .as_ref()
                .map_or_else(Default::default, |run| (run.position, run.timeline.length()));
            if Icon::StepBack.framed_ui(ui, &t!("controls.one-tick-back")).clicked() {
                self.seek(position - Ticks(1));
            }
            let (icon, hint) = if self.held {
                (Icon::Play, t!("controls.resume"))
            } else {
                (Icon::Hold, t!("controls.hold"))
            };
            if icon.framed_ui(ui, &hint).clicked() {
                self.toggle_hold();
            }
            if Icon::StepOn.framed_ui(ui, &t!("controls.one-tick-on")).clicked() {
                self.held = true;
                self.game.skip(Ticks(1));
            }
            let speeds = || {
                SPEEDS
                    .iter()
                    .map(|speed| Choice::labelled(&speed.to_string(), format!("{speed}×")))
                    .collect()
            };
            self.speed =
                picker_ui(ui, &t!("controls.speed-play"), format!("{}×", self.speed), speeds, None)
                    .and_then(|speed| speed.parse().ok())
                    .unwrap_or(self.speed);

            let (mut tick, caption) = (position.0, ui.weak(t!("controls.tick")));
            let field = ui
                .add(DragValue::new(&mut tick).range(0..=length.0).update_while_editing(false))
                .labelled_by(caption.id);
            // It could not be typed over while it counted.
            self.held |= field.has_focus();
            if field.changed() {
                self.seek(Ticks(tick));
            }
            ui.add_space(6.0);
            context.command_ui(
                ui,
                Command::ReplayWithEdits,
                self.run.as_ref().is_some_and(|run| run.has_edits()),
            );
            context.command_ui(ui, Command::SaveRun, position > Ticks::ZERO);
        });
    }

    pub(super) fn status_ui(&mut self, ui: &mut Ui, outdated: bool, listening: bool) {
        let (visuals, is_behind) =
            (ui.visuals().clone(), self.game.play().is_some_and(|play| play.is_behind()));
        let comparison =
            self.run.as_ref().and_then(|run| run.comparison.as_ref()).filter(|_| self.held);
        let (status, tone) = match comparison {
            _ if outdated => (t!("controls.files-have-errors-so"), visuals.error_fg_color),
            _ if let Some(way) = self.seeking.status() => (way, style::GOOD),
            Some(scores) => {
                let figures = t!(
                    "controls.score-at-time-before",
                    time = clock(scores.tick),
                    before = scores.before,
                    after = scores.after
                );
                (
                    figures
                        + &scores.ends.map_or(String::new(), |ends| {
                            t!("controls.game-now-ends-at", time = clock(ends))
                        }),
                    style::GOOD,
                )
            }
            None if self.held && self.game.play().is_some() => {
                (t!("controls.held-click-game-to"), visuals.warn_fg_color)
            }
            None if is_behind => (t!("controls.recording-playing-press-key"), style::ACCENT),
            None if listening => (t!("controls.keyboard-plays-game"), visuals.weak_text_color()),
            None => (t!("controls.click-game-to-play"), visuals.warn_fg_color),
        };
        ui.horizontal(|ui| {
            if is_behind
                && ui
                    .small_button(t!("controls.take-over"))
                    .on_hover_text(t!("controls.drop-rest-recording-and"))
                    .clicked()
            {
                self.game.take_over();
                self.held = false;
            }
            ui.add(Label::new(RichText::new(status).color(tone)).truncate());
        });
    }
}
