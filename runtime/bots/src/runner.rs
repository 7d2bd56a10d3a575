//! Drives a game of any family, tick by tick: for the window, the editor's preview, replays, `sim` and balance.

use std::{collections::VecDeque, sync::Arc};

use rorocube_schemas::model::{BotProfile, Input, Setup};
use rorocube_sim::{Family, Outcome, Play};

use crate::Bot;

/// The most presses that a side can have queued. More could only come from key repeat outrunning the ticks.
const MOST_QUEUED: usize = 8;

/// A game, and where each side's presses come from: a person, a bot, or the game's own recording.
///
/// A recording plays first, until it ends or the first side's person presses something.
pub struct Runner<F: Family = Setup> {
    play: Play<F>,
    seats: [Seat; 2],
    stops_with_recording: bool,
}

#[derive(Default)]
struct Seat {
    /// A bot that plays this side in the person's place.
    bot: Option<Bot>,
    /// The person's presses, which the rules take one a tick.
    queue: VecDeque<Input>,
    /// What a key that is held down presses, in each tick that has no other press.
    held: Option<Input>,
}

/// What one tick did that is the same in every family. Each board lists its own happenings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TickEvents {
    /// The whole seconds left on the first board's clock, if they have just become fewer.
    pub clock_fell_to: Option<u32>,
    /// How the game ended, if this tick ended it.
    pub outcome: Option<Outcome>,
}

impl<F: Family> Runner<F> {
    /// A runner with a person at each board, and no bots.
    pub fn new(play: Play<F>) -> Self {
        Self { play, seats: Default::default(), stops_with_recording: false }
    }

    /// The game.
    pub fn play(&self) -> &Play<F> {
        &self.play
    }

    /// The game, to change between ticks.
    pub fn play_mut(&mut self) -> &mut Play<F> {
        &mut self.play
    }

    /// Has a bot play side 0 or 1, or gives it back to its person. A bot that is there keeps its plans.
    pub fn set_bot(&mut self, side: usize, profile: Option<&Arc<BotProfile>>) {
        let Some(seat) = self.seats.get_mut(side) else { return };
        match (profile, &mut seat.bot) {
            (Some(profile), Some(bot)) => bot.retune(profile.clone()),
            (profile, bot) => {
                *bot = profile.map(|profile| Bot::new(profile.clone(), self.play.seed(), side))
            }
        }
    }

    /// Whether some bot may yet press something.
    pub fn has_a_bot_at_work(&self) -> bool {
        self.seats.iter().filter_map(|seat| seat.bot.as_ref()).any(|bot| !bot.has_given_up())
    }

    /// Queues a person's presses, for the next ticks.
    pub fn press(&mut self, side: usize, inputs: impl IntoIterator<Item = Input>) {
        if let Some(Seat { queue, .. }) = self.seats.get_mut(side) {
            queue.extend(inputs.into_iter().take(MOST_QUEUED - queue.len()));
        }
    }

    /// Whether any of a person's presses have yet to be taken.
    pub fn has_presses(&self, side: usize) -> bool {
        self.seats.get(side).is_some_and(|seat| !seat.queue.is_empty())
    }

    /// The press of a person's that the next tick would take, which is dropped unless `keeps` it.
    pub fn next_press(&mut self, side: usize, keeps: impl FnOnce(Input) -> bool) -> Option<Input> {
        let queue = &mut self.seats.get_mut(side)?.queue;
        let press = *queue.front()?;
        queue.pop_front_if(|_| !keeps(press)).is_none().then_some(press)
    }

    /// Holds a person's key down, so that `input` is pressed in every tick with no other press.
    /// `None` lets go.
    pub fn hold(&mut self, side: usize, input: Option<Input>) {
        self.seats.get_mut(side).into_iter().for_each(|seat| seat.held = input);
    }

    /// Forgets queued presses, held keys and bots, because the game has jumped to another state.
    pub fn clear_inputs(&mut self) {
        self.seats = Default::default();
    }

    /// Sets whether the game stands still at the end of its recording, as a replay does.
    pub fn stop_with_recording(&mut self, stops: bool) {
        self.stops_with_recording = stops;
    }

    /// Runs one tick. Returns `None` if the game has ended, or stands still at the end of its recording.
    pub fn step(&mut self) -> Option<TickEvents> {
        let before = self.play.standing().seconds_left();
        self.advance().then(|| TickEvents {
            clock_fell_to: self.play.standing().seconds_left().filter(|now| Some(*now) < before),
            outcome: self.play.outcome(),
        })
    }

    /// Runs ticks until there are no more, or until `goes_on`, asked before each tick, is false.
    pub fn run_while(mut self, mut goes_on: impl FnMut(&Play<F>) -> bool) -> Play<F> {
        while self.play.outcome().is_none() && goes_on(&self.play) && self.advance() {}
        self.play
    }

    /// Runs to the end of the game's recording.
    pub fn run_recording(self) -> Play<F> {
        self.run_while(Play::is_behind)
    }

    fn advance(&mut self) -> bool {
        let mut inputs = self.seats.each_mut().map(|seat| seat.queue.pop_front().or(seat.held));
        if inputs[0].is_none() && self.play.is_behind() {
            self.play.step_recorded();
            return true;
        }
        if self.stops_with_recording || self.play.outcome().is_some() {
            return false;
        }
        for (input, seat) in inputs.iter_mut().zip(&mut self.seats) {
            if let Some(bot) = &mut seat.bot {
                *input = bot.look_and_act(&self.play);
            }
        }
        self.play.step(&inputs);
        true
    }
}
