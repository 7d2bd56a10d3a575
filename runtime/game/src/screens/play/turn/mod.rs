//! The presenter of the turning game: its seats, its countdown, its sounds and its finish.

mod picture;
mod puzzle;
mod steering;

use egui::{Pos2, Rect};
use rorocube_bots::puzzle::perform;
use rorocube_schemas::{
    Content,
    model::{
        Cell, CharacterId, Control, CueId, Input, LocalId, PlayLayout, PuzzleTurn, Setup, Task,
        Theme, Timing, Word,
    },
};
use rorocube_sim::{Inspection, Loss, Outcome, Play, Verdict, turn::Happening};

use self::{puzzle::Helper, steering::Steering};
use super::{Presenter, Retuned, Session, final_outcome};
use crate::{
    context::FrameContext,
    journey::Journey,
    mode::Mode,
    paint::{mirrored, rect},
    pointers::Role,
    screens::{
        Go, Pause, RepaintPolicy, champion,
        seat::{Seat, sound_of},
    },
};

#[derive(Default)]
pub(super) struct TurnPresenter {
    seats: Vec<Seat>,
    /// Seconds since the countdown began.
    age: f32,
    /// A line for the player's character to keep saying, with the game stopped.
    shout: Option<LocalId>,
    helper: Helper,
    /// Each person's pointer.
    steering: [Steering; 2],
}

fn is_puzzle(play: &Play) -> bool {
    play.setup().turn().is_some_and(|setup| setup.turn_limit.is_some())
}

fn layout_of<'a>(theme: &'a Theme, session: &Session) -> &'a PlayLayout {
    let for_two = theme.hud.two_players.as_ref().filter(|_| session.journey.bout.is_some());
    for_two.unwrap_or(if session.play().setup().is_duel() {
        &theme.layout.duel
    } else {
        &theme.layout.solo
    })
}

/// Seconds from the screen's opening to the first tick. A puzzle is no race, so it has no "ready".
fn countdown(play: &Play, timing: &Timing) -> f32 {
    timing.stage_ms.seconds() + if is_puzzle(play) { 0.0 } else { timing.ready_ms.seconds() }
}

impl TurnPresenter {
    pub fn shouting(line: LocalId) -> Self {
        Self { shout: Some(line), ..Self::default() }
    }

    /// What a finger or the mouse plays with: each person's board, and their Build button.
    fn pointer_ui(&self, context: &mut FrameContext, session: &Session) {
        let (theme, is_match) = (context.theme, session.journey.bout.is_some());
        let people = self.seats.iter().zip(&self.steering).take(1 + usize::from(is_match));
        let is_asked = session
            .moments
            .prompt(context.content, &session.journey)
            .is_some_and(|it| it.wait_for == Task::Build);
        let can_build =
            is_asked || session.play().setup().turn().is_some_and(|setup| setup.terms.feed);
        for (side, (seat, steering)) in people.enumerate() {
            let Some(well) = &seat.well else { continue };
            context.add_target(well.inside, context.word(Word::Board), Role::Board);
            steering.ui(context, well, &seat.board.state);
            let area = match (side, is_match) {
                (0, true) => rect(theme.hud.build.two_players),
                (_, true) => mirrored(theme.hud.build.two_players, &theme.layout),
                _ if session.play().setup().is_duel() => rect(theme.hud.build.duel),
                _ => rect(theme.hud.build.solo),
            };
            if can_build && (context.device.is_pointer() || steering.is_in_use()) {
                context.key_button(area, Control::Build, is_match.then_some(side));
            }
        }
    }

    /// What follows the fanfare: the results, the match's next round, or the same duel again after a draw.
    fn finish(
        &mut self,
        context: &mut FrameContext,
        session: &mut Session,
        outcome: Outcome,
    ) -> Option<Go> {
        if outcome != Outcome::Draw {
            let Some(bout) = session.journey.bout else {
                return Some(Go::Instead(Box::new(session.results()?.clone())));
            };
            let (winner, replay) =
                (usize::from(outcome != Outcome::Won), session.ending.as_ref()?.replay.clone());
            return Some(champion::after_round(
                &session.journey,
                bout,
                winner,
                replay,
                context.content,
            ));
        }
        // With the same seed, two bots would only draw again.
        let play = session.play();
        let seed =
            if context.seeds.fixed { play.seed().wrapping_add(1) } else { context.seeds.take() };
        session.replace(Play::new(play.setup().clone(), seed));
        self.age = 0.0;
        self.reset(session, context.content);
        None
    }
}

impl Presenter for TurnPresenter {
    type Family = Setup;

    fn setup(&self, journey: &Journey, content: &Content, mode: &Mode) -> Option<Setup> {
        journey.setup(content, mode).filter(|setup| setup.turn().is_some())
    }

    fn reset(&mut self, session: &Session, content: &Content) {
        self.seats.clear();
        self.steering = Default::default();
        self.refresh(session, content);
    }

    fn refresh(&mut self, session: &Session, content: &Content) {
        let characters =
            [&session.journey.player].into_iter().chain(session.journey.rival(content));
        for (index, (character, side)) in characters.zip(session.play().sides()).enumerate() {
            match self.seats.get_mut(index) {
                Some(seat) => {
                    seat.character = character.clone();
                    seat.board.refresh(side);
                }
                None => self.seats.push(Seat::new(character.clone(), side)),
            }
        }
    }

    fn age(&mut self, context: &mut FrameContext, session: &Session, seconds: f32) {
        if let Some(line) = &self.shout {
            return self.seats[0].keep_saying(line);
        }
        let (theme, before) = (context.theme, self.age);
        self.age += seconds;
        self.seats.iter_mut().for_each(|seat| seat.age(seconds, theme));
        if (before..self.age).contains(&theme.timing.stage_ms.seconds())
            && !is_puzzle(session.play())
        {
            context.play(&theme.sounds.ready);
        }
    }

    fn is_running(&self, session: &Session, content: &Content) -> bool {
        self.shout.is_none() && self.age >= countdown(session.play(), &content.theme.timing)
    }

    fn read_input(&mut self, context: &mut FrameContext, session: &mut Session) {
        let is_match = session.journey.bout.is_some();
        let people =
            if is_match { &context.players[..] } else { std::slice::from_ref(&context.presses) };
        for (side, presses) in people.iter().enumerate() {
            let inputs = presses.controls.iter().copied().filter_map(Input::of);
            session.runner.press(side, inputs.clone());
            if { inputs }.any(|input| input != Input::Build) {
                self.steering[side].yield_to_keys();
            } else if let Some(seat @ Seat { well: Some(well), .. }) = self.seats.get(side) {
                self.steering[side].read(context, well, &seat.board.state, is_match);
            }
        }
    }

    fn steer(&mut self, context: &mut FrameContext, session: &mut Session) {
        for (side, (steering, seat)) in self.steering.iter_mut().zip(&self.seats).enumerate() {
            // It goes by where the frame is, so it waits for any press that has yet to act.
            if !session.runner.has_presses(side) {
                session.runner.press(side, steering.press(context, &seat.board.state));
            }
        }
        // The rules count a turn of nothing, as replays of it need them to, so the press is kept from them.
        let board = &mut self.seats[0].board;
        if is_puzzle(session.play()) && board.is_frame_empty() {
            let mut is_refused = false;
            session.runner.next_press(0, |press| {
                is_refused = matches!(press, Input::Cw | Input::Ccw);
                !is_refused
            });
            if is_refused {
                board.refuse();
                context.play(&context.theme.sounds.refuse);
            }
        }
    }

    fn observe(&mut self, context: &mut FrameContext, session: &Session) {
        let (theme, is_duel) = (context.theme, session.play().setup().is_duel());
        for (index, (seat, side)) in self.seats.iter_mut().zip(session.play().sides()).enumerate() {
            if let Some(occasion) = seat.observe(side, theme, is_duel) {
                seat.say(context.next_line(&seat.character, occasion, &session.journey.setting()));
            }
            let is_person = index == 0 || session.journey.bout.is_some();
            let happenings = side.happenings().iter();
            happenings
                .flat_map(|happening| sound_of(happening, theme, is_person, is_duel))
                .for_each(|cue| context.play(cue));
            let events = side.happenings().iter().filter(|_| is_person).filter_map(|happening| {
                if let Happening::Kind(event) = happening { Some(event) } else { None }
            });
            crate::board::kinds::cues(context.content, events)
                .into_iter()
                .for_each(|cue| context.play(cue));
            if side.verdict() == Some(Verdict::Lost(Loss::ToppedOut)) {
                context.play(&theme.sounds.top_out);
            }
        }
    }

    fn draw(&mut self, context: &mut FrameContext, session: &Session) {
        if let Some(stage) = context.content.stages.get(&session.journey.stage) {
            picture::stage_ui(context, self, session, &stage.stage);
        }
    }

    fn controls_ui(&mut self, context: &mut FrameContext, session: &mut Session) -> Option<Go> {
        let (content, theme) = (context.content, context.theme);
        if let Some((outcome, over)) = final_outcome(self, session).zip(session.over) {
            let is_due = over >= theme.timing.finish_ms.seconds();
            return is_due.then(|| self.finish(context, session, outcome))?;
        }
        if let Some(puzzle) = &content.stages.get(&session.journey.stage)?.stage.puzzle
            && session.moments.prompt(content, &session.journey).is_none()
            && let Some(tick) = self.helper.ui(context, session.play(), &self.seats[0], puzzle)
        {
            session.rewind(tick);
            session.runner.play_mut().take_over();
            self.reset(session, content);
        }
        self.pointer_ui(context, session);
        let layout = layout_of(theme, session);
        let is_pressed = match session.journey.bout {
            Some(_) => context.either_pressed(Control::Pause),
            None => context.pressed(Control::Pause),
        };
        if session.journey.is_practice {
            let skip = context.name_with_key(Word::Skip, Control::Pause);
            return (context.side_button(rect(layout.pause), &skip) || is_pressed)
                .then_some(Go::Back);
        }
        let label = context.control_name(Control::Pause);
        let pauses = context.side_button(rect(layout.pause), label) || is_pressed;
        pauses.then(|| self.interrupt(session, content))?
    }

    fn shows_play(&self) -> bool {
        self.shout.is_none()
    }

    fn skip_intro(&mut self) {
        self.age = f32::MAX;
    }

    fn resume(&mut self) {
        self.shout = None;
        self.skip_intro();
    }

    fn retune(&mut self, play: &mut Play, setup: Setup) -> Retuned<Setup> {
        self.helper = Helper::default();
        let is_kept =
            *play.setup() == setup || play.is_behind() || play.outcome() == Some(Outcome::Won);
        let turns = if is_kept { Vec::new() } else { puzzle::turns_of(play) };
        match Retuned::of(play, setup.clone()) {
            // A puzzle is rebuilt from the turns taken, not the recorded presses, because under new
            // timings the same presses could make different turns.
            Retuned::GoesOn if !turns.is_empty() => {
                Retuned::Replaced(perform(&setup, &turns).into())
            }
            retuned => retuned,
        }
    }

    fn turns_taken(&self, play: &Play) -> Option<u32> {
        is_puzzle(play).then(|| puzzle::turns_of(play).len() as u32)
    }

    fn needs_results(&self) -> bool {
        true
    }

    fn interrupt(&mut self, session: &mut Session, content: &Content) -> Option<Go> {
        self.steering = Default::default();
        session.start_count(content);
        Some(Go::into(Pause::new(session.journey.clone(), session.stakes(content))))
    }

    fn board_area(&self) -> Option<Rect> {
        let wells = self.seats.iter().filter_map(|seat| Some(seat.well?.inside));
        wells.reduce(|widest, well| if well.width() > widest.width() { well } else { widest })
    }

    fn cell_area(&self, cell: Cell) -> Option<Rect> {
        Some(self.seats.first()?.well?.cell_area(cell))
    }

    fn frame(&self, _: &Play) -> Option<Cell> {
        Some(self.seats.first()?.board.state.frame.corner)
    }

    fn mark_turn(&self, context: &mut FrameContext, _: &Session, turn: PuzzleTurn) {
        if let Some(Seat { well: Some(well), board, .. }) = self.seats.first() {
            well.hint_ui(&mut context.canvas, turn, board.state.frame.side, 1.0);
        }
    }

    fn bubble(
        &self,
        theme: &Theme,
        session: &Session,
        who: Option<&CharacterId>,
    ) -> Option<(Rect, bool)> {
        let own = self.seats.iter().rposition(|seat| Some(&seat.character) == who);
        Some((rect(layout_of(theme, session).sides.get(own.unwrap_or(0))?.bubble), own.is_some()))
    }

    fn inspect(&self, play: &Play, point: Pos2) -> Option<Inspection> {
        self.seats.iter().zip(play.sides()).find_map(|(seat, side)| {
            let (column, row) = seat.well?.cell_at(point)?;
            side.inspect(column, row)
        })
    }

    fn tune<'a>(
        &self,
        session: Option<&Session>,
        journey: &Journey,
        content: &'a Content,
    ) -> Option<&'a CueId> {
        let sounds = &content.theme.sounds;
        match session.and_then(|session| final_outcome(self, session)) {
            None => journey.host(content).map(|host| &host.tune),
            Some(Outcome::Won) => Some(&sounds.victory),
            Some(Outcome::Lost(_)) if journey.bout.is_some() => Some(&sounds.victory),
            Some(Outcome::Lost(_) | Outcome::Draw) => Some(&sounds.defeat),
        }
    }

    fn repaint_policy(&self, session: Option<&Session>) -> RepaintPolicy {
        let waits = |session: &Session| {
            let play = session.play();
            is_puzzle(play)
                && final_outcome(self, session).is_none()
                && !play.is_behind()
                && !self.helper.is_thinking()
                && (play.is_settled() && !session.runner.has_a_bot_at_work()
                    || play.outcome().is_some())
        };
        if self.shout.is_some() || session.is_some_and(waits) {
            RepaintPolicy::Looping
        } else {
            RepaintPolicy::Busy
        }
    }
}
