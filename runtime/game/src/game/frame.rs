//! Runs and draws one frame.

use egui::{Color32, Context, Rect, Ui, vec2};
use rorocube_schemas::Content;

use super::Game;
use crate::{
    PSEUDO_LANGUAGE,
    context::FrameContext,
    controls::InputMode,
    keysets::Keyset,
    paint::{Canvas, Drawn, Fonts, Proof, Writing, color, fitting, rect},
    save::SaveWriter,
    screens::Go,
};

/// A longer frame counts as this long: the game slows down, rather than racing to catch up.
const LONGEST_FRAME: f32 = 0.1;
/// How long the window must keep its size before pictures are rendered again to suit it.
const RESIZE_SETTLES: f32 = 0.15;

impl Game {
    /// Tells whether egui has just been given new fonts.
    pub(crate) fn install_fonts(&mut self, ctx: &Context, content: &Content) -> bool {
        // A host whose graphics were lost starts again with another context.
        if self.window.replace(ctx.clone()).is_some_and(|old| old != *ctx) {
            self.fonts = Fonts::default();
            self.texture_cache.forget_textures();
            (self.last_frame, self.is_veiled) = (None, true);
        }
        let is_starting =
            self.is_veiled || self.screens.last().is_some_and(|screen| screen.is_loading());
        let language = self.language();
        self.fonts.install(ctx, content, (&language, is_starting), &mut self.texture_cache.loader)
    }

    /// Runs and draws one frame in all of `ui`'s room. It reads the keyboard only if `listening`.
    pub fn ui(&mut self, ui: &mut Ui, listening: bool) {
        let area = ui.available_rect_before_wrap();
        let room = area - self.insets;
        let content = self.content_for(room.size());
        ui.advance_cursor_after_rect(area);
        self.install_fonts(ui.ctx(), &content);
        let now = ui.input(|input| input.time);
        let elapsed =
            ((now - self.last_frame.replace(now).unwrap_or(now)) as f32).clamp(0.0, LONGEST_FRAME);
        let speed = if self.held { 0.0 } else { self.speed };
        let seconds = if self.is_in_play() { elapsed * speed } else { elapsed };
        let seconds = if self.was_hidden { 0.0 } else { seconds };
        // Wrapped, so that it keeps its precision however long the game stays open.
        (self.time, self.since_change) =
            ((self.time + seconds) % 3600.0, self.since_change + elapsed);
        self.read_keys(ui, listening);
        self.read_pointers(ui, area);
        let layout = &content.theme.layout;
        let Some(to_screen) =
            fitting(vec2(layout.width, layout.height), room, ui.pixels_per_point())
        else {
            return;
        };
        self.to_screen = to_screen;
        let go = self.screen_ui(ui, &content, area, (seconds, elapsed));
        if let Some(go) = go {
            self.go(go);
        }
        std::mem::take(&mut self.recorder.notices)
            .into_iter()
            .for_each(|notice| self.notify(notice));
        self.texture_cache.collect(ui.ctx());
        self.texture_cache.end_frame();
        self.ask_for_frame(ui, elapsed);
    }

    pub(super) fn is_in_play(&self) -> bool {
        self.screens.last().is_some_and(|screen| screen.is_in_play())
    }

    /// Lays out one frame without its pictures, and gives its text.
    pub(crate) fn proof(&mut self, ui: &mut Ui, proof: &mut Proof) -> Vec<Drawn> {
        self.proof = Some(std::mem::take(proof));
        self.ui(ui, false);
        self.sounds.clear();
        *proof = self.proof.take().unwrap_or_default();
        std::mem::take(&mut proof.drawn)
    }

    fn screen_ui(
        &mut self,
        ui: &Ui,
        content: &Content,
        area: Rect,
        (seconds, elapsed): (f32, f32),
    ) -> Option<Go> {
        let (language, chosen) = (self.language(), self.save.settings.language.clone());
        let detail = self.settle_detail(self.to_screen.scaling * ui.pixels_per_point(), elapsed);
        let name = content.game.language(&language).map_or("", |it| &it.name);
        let is_pseudo = self.language.as_ref().is_some_and(|it| it.0 == PSEUDO_LANGUAGE);
        let writing = Writing::new(name, is_pseudo);
        let screen = self.screens.last_mut()?;
        let (keyset, repeat) =
            (screen.keyset(content), self.save.settings.repeat(&content.game.defaults));
        let presses = self.controls.take(
            elapsed,
            self.save.bindings(&keyset, &content.game),
            repeat,
            screen.input_mode(),
        );
        let players = [0, 1].map(|side| {
            self.players[side].take(
                elapsed,
                self.save.bindings(&Keyset::Player(side), &content.game),
                repeat,
                InputMode::Play,
            )
        });
        let canvas = Canvas {
            content,
            theme: &content.theme,
            painter: ui.painter_at(area),
            texture_cache: &mut self.texture_cache,
            to_screen: self.to_screen,
            room: area - self.insets,
            detail,
            font: Fonts::family(ui.ctx(), &language),
            time: self.time,
            calm: self.save.settings.reduced_motion,
            writing,
            proof: self.proof.as_mut(),
        };
        let mut context = FrameContext {
            content,
            theme: &content.theme,
            canvas,
            ui,
            save: SaveWriter::new(&mut self.save, content),
            language,
            presses,
            device: self.device,
            pointers: &mut self.pointers,
            gestures: Vec::new(),
            least_button: content.theme.screens.least_button,
            files: self.files.as_mut(),
            seconds,
            sounds: &mut self.sounds,
            said: &mut self.said,
            seeds: &mut self.seeds,
            autopilot: self.autopilot.as_ref(),
            buttons: None,
            players,
            recorder: &mut self.recorder,
            watching: false,
            keyset,
        };
        context.canvas.fill(context.canvas.visible(), 0.0, Color32::BLACK);
        let go = screen.ui(&mut context);

        self.is_veiled &= context.canvas.texture_cache.is_incomplete() || self.fonts.is_loading();
        self.was_hidden = self.is_veiled;
        if self.is_veiled && self.since_change < f32::MAX {
            self.since_change = 0.0;
        }
        let fade = match self.is_veiled {
            true => 1.0,
            false if context.canvas.calm => 0.0,
            false => 1.0 - self.since_change / content.theme.timing.fade_ms.seconds(),
        };
        if fade > 0.0 {
            context.canvas.fill(
                context.canvas.visible(),
                0.0,
                color(content.theme.palette.ink).gamma_multiply(fade * fade),
            );
        }
        if let Some((notice, shown)) = self.notices.first_mut() {
            let detail = rorocube_schemas::text::literal(&notice.detail);
            let text = context.filled(notice.word, &[("file", &detail), ("cause", &detail)]);
            context.note(&text, rect(content.theme.layout.page.notice), content.theme.text.small);
            // A page covers the game while it loads.
            *shown += if self.is_veiled || screen.is_loading() { 0.0 } else { elapsed };
        }
        self.notices.retain(|(_, shown)| *shown < content.theme.timing.notice_ms.seconds());
        // A first start stores the language that is shown, which the pseudo-language only imitates.
        if self.save.settings.language != chosen && (chosen.is_some() || !is_pseudo) {
            self.language = None;
        }
        go
    }

    fn settle_detail(&mut self, wanted: f32, elapsed: f32) -> f32 {
        let (detail, last_wanted, steady) = self.detail.get_or_insert((wanted, wanted, 0.0));
        *steady =
            if std::mem::replace(last_wanted, wanted) == wanted { *steady + elapsed } else { 0.0 };
        if *steady >= RESIZE_SETTLES {
            *detail = wanted;
        }
        *detail
    }
}
