//! Watching a replay: the stage's own screen, above a bar that pauses, steps, rewinds and speeds it up.

use std::sync::Arc;

use egui::{Align2, Rect, Sense, WidgetInfo, vec2};
use rorocube_schemas::{
    Content, Kind,
    model::{Control, CueId, DifficultyId, Replay, Word},
    ron,
};
use rorocube_sim::{Play, Ticks};

use super::{Go, RepaintPolicy, Screen, hud, named, replays::title_of};
use crate::{
    FileRequest, Notice, ScreenInfo,
    context::FrameContext,
    controls::InputMode,
    flow::Then,
    journey::Journey,
    mode::Mode,
    paint::{Lettering, color, fitting},
    pointers::Role,
    widgets::cells,
    words::minutes,
};

/// How much of the recording is made ready to jump to, in each frame.
const PREPARED_A_FRAME: Ticks = Ticks(300);
/// How far past the prepared part of the recording a jump may go. The ticks between are simulated
/// at once, so a longer jump would freeze the window.
const FURTHEST_UNPREPARED: Ticks = Ticks(60_000);

pub(crate) struct Viewer {
    /// That of its file.
    name: String,
    replay: Arc<Replay>,
    journey: Journey,
    stage: Box<dyn Screen>,
    paused: bool,
    speed: f32,
    /// Whether the game's final state has been compared with the recorded one, so that a mismatch
    /// is reported only once.
    is_checked: bool,
    /// Seconds left of the animation at the game's end. Frames are drawn until it reaches 0.
    finale_left: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Wish {
    Leave,
    Toggle,
    Download,
    /// To go this many ticks on, or back.
    Jump(i64),
    Step(i64),
    /// To move this many places along the list of speeds. If the flag is set, going past the
    /// fastest wraps round to the slowest.
    Speed(isize, bool),
}

impl Viewer {
    pub fn of(
        name: &str,
        replay: Arc<Replay>,
        content: &Content,
    ) -> Result<Box<dyn Screen>, Notice> {
        let play = Play::replaying(&replay, replay.setup.clone()).ok();
        let (play, journey) = play
            .zip(Journey::to_replay(&replay, content))
            .ok_or(Notice { word: Word::ReplayStrange, detail: name.to_owned() })?;
        let mut stage = journey.clone().screen(Then::Play, content);
        if let Some(stage) = stage.directed() {
            let difficulty =
                replay.difficulty.as_deref().map_or_else(DifficultyId::original, Into::into);
            stage.resume(
                play,
                Mode { pace: content.pace(replay.pace.as_deref()), difficulty },
                content,
            );
        }
        let viewer = Self {
            name: name.to_owned(),
            replay,
            journey,
            stage,
            paused: false,
            speed: 1.0,
            is_checked: false,
            finale_left: content.theme.timing.finish_ms.seconds(),
        };
        Ok(Box::new(viewer))
    }

    /// Opens the archive's replay of this name. If it cannot be played, posts a notice and gives `None`.
    pub fn open(name: &str, context: &mut FrameContext) -> Option<Go> {
        let viewer =
            context.recorder.open(name).and_then(|replay| Self::of(name, replay, context.content));
        context.play(if viewer.is_ok() {
            &context.theme.sounds.menu_ok
        } else {
            &context.theme.sounds.refuse
        });
        viewer.map_err(|notice| context.recorder.notices.push(notice)).ok().map(Go::Into)
    }

    fn seek(&mut self, tick: Ticks, content: &Content) {
        if let Some(stage) = self.stage.directed() {
            let furthest = stage.prepare(Ticks::ZERO) + FURTHEST_UNPREPARED;
            stage.rewind(tick.min(furthest), content);
        }
    }

    fn tick(&self) -> Ticks {
        self.play().map_or(Ticks::ZERO, Play::tick)
    }

    fn is_at_end(&self) -> bool {
        self.play().is_some_and(|play| !play.is_behind())
    }

    fn grant(&mut self, wish: Wish, context: &mut FrameContext) {
        let moved = |by: i64| Ticks((i64::from(self.tick().0) + by).max(0) as u32);
        match wish {
            Wish::Toggle if self.is_at_end() => {
                self.paused = false;
                self.seek(Ticks::ZERO, context.content);
            }
            Wish::Toggle => self.paused ^= true,
            Wish::Jump(by) => self.seek(moved(by), context.content),
            Wish::Step(by) => {
                self.seek(moved(by), context.content);
                self.paused = true;
            }
            Wish::Speed(steps, wraps) => {
                let speeds = &context.theme.timing.replay_speeds;
                let next = speeds
                    .partition_point(|speed| *speed < self.speed)
                    .saturating_add_signed(steps);
                self.speed =
                    speeds[if wraps { next % speeds.len() } else { next.min(speeds.len() - 1) }];
            }
            Wish::Download => {
                let text = ron::to_document(Kind::Replay, &*self.replay);
                let request = FileRequest::Download(self.name.clone(), text.into());
                context.files.iter_mut().for_each(|files| files.push(request.clone()));
            }
            Wish::Leave => {}
        }
    }

    fn bar_ui(&self, context: &mut FrameContext, bar: Rect) -> Option<Wish> {
        let (theme, gap, tick) = (context.theme, context.theme.layout.gap, self.tick());
        let visible = context.canvas.visible();
        context.canvas.fill(visible.with_min_y(bar.top()), 0.0, color(theme.palette.ink));
        let inside = Rect::from_center_size(bar.center(), vec2(theme.layout.width, bar.height()))
            .shrink2(vec2(gap * 2.0, gap / 2.0));
        let (style, caption) = (&theme.screens.replays, theme.text_scales.caption);
        let (top, rest) =
            inside.split_top_bottom_at_y(inside.top() + context.tappable(theme.text.small * 1.575));
        let (buttons, foot) = rest.split_top_bottom_at_y(rest.bottom() - theme.text.small * 1.25);
        let (track, time) = top.split_left_right_at_fraction(style.progress_share.fraction());
        let length = self.replay.ticks.max(1) as f32;
        hud::gauge_ui(
            context,
            Rect::from_center_size(track.center(), vec2(track.width(), theme.text.small * 0.7875)),
            tick.0 as f32 / length,
            color(theme.palette.accent),
        );
        let small = |share: f32, align| {
            Lettering::new(theme.text.small * share, theme.palette.paper).aligned(align)
        };
        let [now, end] =
            [tick.0, self.replay.ticks].map(|ticks| minutes(ticks / Ticks::PER_SECOND));
        context.canvas.text(&format!("{now} / {end}"), time, small(1.0, Align2::RIGHT_CENTER));
        let share = if context.device.is_pointer() { 1.0 } else { style.title_share.fraction() };
        let (title, keys) = foot.split_left_right_at_fraction(share);
        context.canvas.text(
            &title_of(&self.replay.stage, context),
            title,
            small(caption, Align2::LEFT_BOTTOM),
        );
        if !context.device.is_pointer() {
            let words = context.with_keys(context.word(Word::ReplayKeys));
            context.canvas.text(&words, keys, small(caption, Align2::RIGHT_BOTTOM));
        }

        context.add_target(track, context.word(Word::Time), Role::Button);
        let on_screen = context.canvas.to_screen * track;
        let slider = context.ui.interact(
            on_screen,
            context.ui.scope_id().with("replay"),
            Sense::CLICK | Sense::DRAG,
        );
        slider.widget_info(|| {
            WidgetInfo::labeled(egui::Role::Slider, true, context.word(Word::Time))
        });
        let pointed = slider
            .interact_pointer_pos()
            .map(|point| ((point.x - on_screen.left()) / on_screen.width()).clamp(0.0, 1.0));
        let mut wish = pointed.map(|share| Wish::Jump((share * length) as i64 - i64::from(tick.0)));

        let jump = i64::from(Ticks::from(theme.timing.seek_s).0);
        let speed = context.filled(Word::ReplaySpeed, &[("speed", &self.speed.to_string())]);
        let toggle =
            if self.paused || self.is_at_end() { Word::ReplayPlay } else { Word::ControlPause };
        let mut offers = vec![
            (context.word(Word::Back), Wish::Leave),
            (context.word(Word::ReplayRewind), Wish::Jump(-jump)),
            (context.word(Word::ReplayStepBack), Wish::Step(-1)),
            (context.word(toggle), Wish::Toggle),
            (context.word(Word::ReplayStep), Wish::Step(1)),
            (&speed, Wish::Speed(1, true)),
        ];
        offers.extend(
            context.files.is_some().then(|| (context.word(Word::Download), Wish::Download)),
        );
        for (area, (label, offered)) in
            cells(buttons, offers.len(), style.button_rows, gap).zip(offers)
        {
            wish = context.side_button(area, label).then_some(offered).or(wish);
        }
        let (along, faster) = (
            context.steps(Control::Left, Control::Right) as i64,
            context.steps(Control::Down, Control::Up),
        );
        let keyed = [
            (context.pressed(Control::Pause) || context.pressed(Control::Ccw), Wish::Leave),
            (context.confirmed(), Wish::Toggle),
            (along != 0, if self.paused { Wish::Step(along) } else { Wish::Jump(along * jump) }),
            (faster != 0, Wish::Speed(faster, false)),
        ];
        wish.or(keyed.into_iter().find_map(|(is_pressed, wish)| is_pressed.then_some(wish)))
    }
}

impl Screen for Viewer {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let (layout, to_screen) = (&context.theme.layout, context.canvas.to_screen);
        let clear = to_screen.inverse() * context.canvas.room;
        let (above, bar) = clear.split_top_bottom_at_y(clear.bottom() - layout.replay_bar);
        self.stage.directed()?.prepare(PREPARED_A_FRAME);

        let room = to_screen * above;
        let smaller = fitting(
            vec2(layout.width, layout.height),
            room,
            context.canvas.painter.pixels_per_point(),
        )?;
        let clipped =
            context.canvas.painter.with_clip_rect(Rect::EVERYTHING.with_max_y(room.bottom()));
        let whole_room = std::mem::replace(&mut context.canvas.room, room);
        let (painter, whole) = (
            std::mem::replace(&mut context.canvas.painter, clipped),
            context.canvas.rescale(smaller),
        );
        let presses = std::mem::take(&mut context.presses);
        (context.watching, context.autopilot) = (true, None);
        context.seconds *= if self.paused { 0.0 } else { self.speed };
        self.stage.ui(context);
        context.canvas.rescale(whole);
        (context.canvas.painter, context.canvas.room, context.presses) =
            (painter, whole_room, presses);

        if self.is_at_end()
            && !std::mem::replace(&mut self.is_checked, true)
            && !self.play()?.matches(&self.replay)
        {
            context
                .recorder
                .notices
                .push(Notice { word: Word::ReplayDiffers, detail: String::new() });
        }
        self.finale_left = if self.is_at_end() {
            self.finale_left - context.seconds
        } else {
            context.theme.timing.finish_ms.seconds().max(f32::EPSILON)
        };
        let wish = self.bar_ui(context, bar)?;
        self.grant(wish, context);
        (wish == Wish::Leave).then_some(Go::Back)
    }

    fn repaint_policy(&self) -> RepaintPolicy {
        if self.paused || self.finale_left <= 0.0 {
            RepaintPolicy::Paused
        } else {
            RepaintPolicy::Busy
        }
    }

    fn screen_info(&self) -> ScreenInfo {
        named("replay")
    }

    /// A replay keeps its own rules, and takes only the new look.
    fn reload(&mut self, content: &Content) -> bool {
        self.journey.exists_in(content)
            && Journey::to_replay(&self.replay, content)
                .is_some_and(|journey| journey.stage == self.journey.stage)
    }

    fn tune<'a>(&self, content: &'a Content) -> Option<Option<&'a CueId>> {
        self.stage.tune(content)
    }

    fn play(&self) -> Option<&Play> {
        self.stage.play()
    }

    fn is_viewer(&self) -> bool {
        true
    }

    fn input_mode(&self) -> InputMode<'_> {
        InputMode::Menu
    }

    fn interrupt(&mut self, _: &Content) -> Option<Go> {
        self.paused = true;
        None
    }
}
