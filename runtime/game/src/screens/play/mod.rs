//! The one screen on which every family is played. A [`Presenter`] gives it the family's look and controls.

mod count;
mod moments;
mod opening;
mod presenter;
mod prompts;
mod session;
mod skin;
#[cfg(test)]
mod tests;
mod turn;

use std::any::Any;

use egui::Pos2;
use rorocube_schemas::{Content, model::CueId};
use rorocube_sim::{Inspection, Outcome, Play, Ticks};

pub(crate) use self::opening::{moment_screen, play_screen, resumed_screen, shouting_screen};
pub use self::skin::Overlay;
use self::{
    moments::Moments,
    presenter::{Presenter, Retuned},
    session::{Ending, Session},
};
use super::{Directed, Go, RepaintPolicy, Screen};
use crate::{
    ScreenInfo, archive::Recorder, board::seconds, context::FrameContext, controls::InputMode,
    journey::Journey, keysets::Keyset, mode::Mode, save::SaveWriter,
};

struct PlayScreen<P: Presenter> {
    journey: Journey,
    presenter: P,
    /// The game in progress. `None` until the first frame, because the seed and the pace come from
    /// the `FrameContext`.
    session: Option<Session<P::Family>>,
    /// Ticks for the next frame to run at once.
    skipping: Ticks,
    /// For the first game, in place of the stage's own.
    moments: Option<Moments>,
}

impl<P: Presenter> PlayScreen<P> {
    fn new(journey: Journey, presenter: P, moments: Option<Moments>) -> Self {
        Self { journey, presenter, session: None, skipping: Ticks::ZERO, moments }
    }

    fn mode(&self, chosen: Mode, content: &Content) -> Mode {
        self.journey.mode.clone().unwrap_or(chosen).on(&self.journey.stage, content)
    }

    /// Replaces this screen with one that has the right presenter, after an edit has changed the
    /// stage's family.
    fn recast(&self, content: &Content) -> Go {
        let mut screen = play_screen(self.journey.clone(), Overlay::Start, content);
        if let Some(stage) = screen.directed().filter(|_| self.presenter.shows_play()) {
            stage.skip(Ticks::ZERO);
        }
        Go::Instead(screen)
    }
}

fn frame<P: Presenter>(
    presenter: &mut P,
    context: &mut FrameContext,
    session: &mut Session<P::Family>,
    skipping: Ticks,
) -> Option<Go> {
    session.seat_bots(context);
    // Once a result has been stored, the variables are no longer those that the game began with.
    if session.ending.is_none() {
        session.moments.observe(context, &session.journey, session.runner.play(), None);
    }
    for _ in 0..skipping.0 {
        if session.over.is_none() {
            presenter.age(context, session, seconds(Ticks(1)));
            tick(presenter, context, session);
        }
    }
    session.over = session.over.map(|over| over + context.seconds);
    presenter.age(context, session, context.seconds);
    if skipping > Ticks::ZERO {
        session.count_in = 0.0;
    }
    let is_counting = session.count_in > 0.0 && presenter.is_running(session, context.content);
    let is_running = !is_counting && presenter.is_running(session, context.content);
    if is_running {
        session.moments.age(context, &session.journey, session.runner.play());
    }
    // A browser may run a frame for a click in the same instant as the one before.
    if is_running
        && !session.moments.lingers
        && (context.seconds > 0.0 || !context.pointers.changes.is_empty())
    {
        let lets_play = session.moments.lets_play(context.content, &session.journey);
        if lets_play {
            presenter.read_input(context, session);
        }
        for _ in 0..session.due(context.seconds).0 {
            if lets_play {
                presenter.steer(context, session);
            }
            if session.moments.lets_tick(context, &session.journey, &mut session.runner, |play| {
                presenter.frame(play)
            }) {
                tick(presenter, context, session);
            }
        }
    }
    presenter.draw(context, session);
    if is_counting {
        let board = presenter.board_area().unwrap_or(context.canvas.visible());
        count::ui(context, board, &mut session.count_in);
    }
    if context.watching {
        return None;
    }
    if session.journey.is_practice {
        let is_done = session.moments.is_practised(context.content, &session.journey)
            && session.play().is_settled();
        if is_done || session.over >= Some(context.theme.timing.cheer_ms.seconds()) {
            return Some(Go::Back);
        }
        return session.over.is_none().then(|| presenter.controls_ui(context, session))?;
    }
    // The result is saved as soon as the game ends, so that closing the window during the fanfare
    // loses nothing.
    if let Some(outcome) = final_outcome(presenter, session).filter(|_| session.ending.is_none()) {
        session.moments.observe(context, &session.journey, session.runner.play(), Some(outcome));
        session.record(context, outcome, presenter.turns_taken(session.play()).unwrap_or(0));
    }
    let is_finished = presenter.is_finished(session, context.theme);
    if let Some(ending) = session.ending.as_mut().filter(|ending| ending.is_scene_due)
        && let Some(scene) = ending.results.as_ref().and_then(|it| it.scene(context.content))
    {
        // Until the scene has been read, no button can start another game.
        ending.is_scene_due = !is_finished;
        return is_finished.then_some(scene);
    }
    presenter.controls_ui(context, session)
}

fn tick<P: Presenter>(
    presenter: &mut P,
    context: &mut FrameContext,
    session: &mut Session<P::Family>,
) {
    let Some(events) = session.runner.step() else { return };
    session.over = events.outcome.map(|_| 0.0);
    presenter.observe(context, session);
    session.drill();
    if session.ending.is_none() {
        session.moments.observe(context, &session.journey, session.runner.play(), None);
    }
    let theme = context.theme;
    if events.clock_fell_to.is_some_and(|left| left <= theme.moods.hurry_s.0) {
        context.play(&theme.sounds.hurry);
    }
}

/// How the game has ended, unless its turns can still be taken back.
fn final_outcome<P: Presenter>(presenter: &P, session: &Session<P::Family>) -> Option<Outcome> {
    let can_undo = || presenter.turns_taken(session.play()).is_some();
    session.play().outcome().filter(|outcome| *outcome == Outcome::Won || !can_undo())
}

impl<P: Presenter> Screen for PlayScreen<P> {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let content = context.content;
        content.stages.get(&self.journey.stage)?;
        if self.session.is_none() {
            if !self.journey.is_practice {
                context.save.begin_stage(&mut self.journey);
            }
            let mode = self.mode(context.save.mode(content), content);
            let Some(setup) = self.presenter.setup(&self.journey, content, &mode) else {
                return Some(self.recast(content));
            };
            let session = self.session.insert(Session::begin(setup, &self.journey, mode, context));
            session.moments = self.moments.take().unwrap_or_default();
            self.presenter.reset(session, content);
        }
        let (session, skipping) = (self.session.as_mut()?, &mut self.skipping);
        let go = self.presenter.on_canvas(context, &self.journey, |presenter, context| {
            frame(presenter, context, session, std::mem::take(skipping))
        });
        if self.presenter.is_running(session, content) {
            prompts::ui(context, &self.presenter, session);
        }
        go
    }

    fn screen_info(&self) -> ScreenInfo {
        let stage = Some(self.journey.stage.clone());
        ScreenInfo { screen: self.presenter.name(), stage, page: None }
    }

    fn reload(&mut self, content: &Content) -> bool {
        if !self.journey.exists_in(content) {
            return false;
        }
        if let Some(mut session) = self.session.take()
            && let Some(setup) = self.presenter.setup(&self.journey, content, &session.mode)
        {
            match self.presenter.retune(session.runner.play_mut(), setup) {
                Retuned::GoesOn => self.presenter.refresh(&session, content),
                Retuned::Replaced(play) => {
                    session.replace(*play);
                    self.presenter.reset(&session, content);
                }
            }
            self.session = Some(session);
        }
        true
    }

    fn tune<'a>(&self, content: &'a Content) -> Option<Option<&'a CueId>> {
        Some(self.presenter.tune(self.session.as_ref(), &self.journey, content))
    }

    fn play(&self) -> Option<&Play> {
        self.session.as_ref().filter(|_| self.presenter.shows_play())?.recordable()
    }

    fn is_in_play(&self) -> bool {
        self.session.is_some() && self.presenter.shows_play()
    }

    fn directed(&mut self) -> Option<&mut dyn Directed> {
        Some(self)
    }

    fn abandon(&self, recorder: &mut Recorder, save: &mut SaveWriter, content: &Content) {
        self.session.iter().for_each(|session| session.abandon(recorder, save, content));
    }

    fn suspend(&self, recorder: &Recorder, save: &mut SaveWriter, content: &Content) -> bool {
        self.session.as_ref().is_some_and(|session| session.suspend(recorder, save, content))
    }

    fn keyset(&self, content: &Content) -> Keyset {
        self.presenter.keyset(&self.journey, content)
    }

    fn input_mode(&self) -> InputMode<'_> {
        let session = self.session.as_ref().filter(|_| self.presenter.shows_play());
        session.map_or(InputMode::Menu, |session| self.presenter.input_mode(session.play()))
    }

    fn repaint_policy(&self) -> RepaintPolicy {
        let is_talking = self.session.as_ref().is_some_and(|it| {
            !it.moments.lingers
                && (!it.moments.barks.is_empty()
                    || matches!(it.moments.waiting, moments::Waiting::Done(_)))
        });
        match self.presenter.repaint_policy(self.session.as_ref()) {
            RepaintPolicy::Looping
                if is_talking
                    && self.presenter.shows_play()
                    && self.session.iter().all(|it| it.over.is_none()) =>
            {
                RepaintPolicy::Busy
            }
            policy => policy,
        }
    }

    fn interrupt(&mut self, content: &Content) -> Option<Go> {
        let session =
            self.session.as_mut().filter(|it| final_outcome(&self.presenter, it).is_none())?;
        self.presenter.interrupt(session, content)
    }
}

impl<P: Presenter> Directed for PlayScreen<P> {
    fn skip(&mut self, ticks: Ticks) {
        self.skipping += ticks;
        self.presenter.skip_intro();
    }

    fn resume(&mut self, play: Play, mode: Mode, content: &Content) {
        let Ok(play) = (Box::new(play) as Box<dyn Any>).downcast() else { return };
        let mut session = Session::new(*play, &self.journey, self.mode(mode, content));
        // A host that scrubs to a game's end again and again must not fill the leaderboard with it.
        if session.over.is_some() && !self.presenter.needs_results() {
            session.ending = Some(Ending::default());
        }
        self.presenter.resume();
        self.presenter.reset(self.session.insert(session), content);
        self.skipping = Ticks::ZERO;
    }

    fn rewind(&mut self, tick: Ticks, content: &Content) {
        if let Some(session) = &mut self.session {
            session.rewind(tick);
            self.presenter.resume();
            self.presenter.reset(session, content);
        }
    }

    fn prepare(&mut self, ticks: Ticks) -> Ticks {
        self.session.as_mut().map_or(Ticks::ZERO, |session| session.prepare(ticks))
    }

    fn meddle(&mut self, content: &Content, change: &mut dyn FnMut(&mut Play)) {
        if let Some(session) = &mut self.session
            && let Some(play) = (session.runner.play_mut() as &mut dyn Any).downcast_mut()
        {
            change(play);
            self.presenter.refresh(session, content);
        }
    }

    fn inspect(&self, point: Pos2) -> Option<Inspection> {
        self.presenter.inspect(self.session.as_ref()?.play(), point)
    }
}
