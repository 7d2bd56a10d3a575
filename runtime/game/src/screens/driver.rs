//! Runs a game of any family: who presses the keys, and how frames become ticks.

use std::collections::VecDeque;

use rorocube_bots::Bot;
use rorocube_schemas::{
    Content,
    model::{BotId, Input},
};
use rorocube_sim::{Play, Ticks};

use crate::{board::seconds, scene::Scene};

/// More presses than this in hand can only be key repeat outrunning the ticks.
const MOST_QUEUED: usize = 8;

pub(super) struct Driver {
    pub play: Play,
    pub pace: usize,
    /// By side.
    bots: [Option<Bot>; 2],
    /// Each side's presses, which the rules take one a tick.
    queues: [VecDeque<Input>; 2],
    /// What a key that is held down presses, in each tick that has no other press.
    pub held: Option<Input>,
    /// Seconds not yet turned into ticks.
    owed: f32,
}

impl Driver {
    pub fn new(play: Play, pace: usize) -> Self {
        // Half a tick in hand, so that a display near 60 Hz does not waver between no tick and two.
        let owed = seconds(Ticks(1)) / 2.0;
        Self { play, pace, bots: [None, None], queues: Default::default(), held: None, owed }
    }

    pub fn employ(&mut self, side: usize, bot: Option<&BotId>, content: &Content) {
        match (bot.and_then(|id| content.bots.get(id)), &mut self.bots[side]) {
            (Some(profile), Some(bot)) => bot.retune(profile.clone()),
            (profile, seat) => {
                *seat = profile.map(|profile| Bot::new(profile.clone(), self.play.seed(), side))
            }
        }
    }

    pub fn has_a_bot_at_work(&self) -> bool {
        self.bots.iter().flatten().any(|bot| !bot.has_given_up())
    }

    pub fn press(&mut self, side: usize, inputs: impl IntoIterator<Item = Input>) {
        let room = MOST_QUEUED - self.queues[side].len();
        self.queues[side].extend(inputs.into_iter().take(room));
    }

    /// The ticks that are due once this much more time has passed.
    pub fn due(&mut self, elapsed: f32) -> Ticks {
        self.owed += elapsed;
        let due = Ticks((self.owed / seconds(Ticks(1))) as u32);
        self.owed -= seconds(due);
        due
    }

    /// Runs one tick, and tells whether there was one to run. A recording plays on until the player
    /// presses something; one that is only being watched stops at its end.
    pub fn step(&mut self, scene: &Scene) -> bool {
        let mut inputs = [self.queues[0].pop_front().or(self.held), self.queues[1].pop_front()];
        if self.play.is_behind() && inputs[0].is_none() {
            self.play.step_recorded();
            return true;
        }
        if scene.watching && scene.autopilot.is_none() {
            return false;
        }
        for (input, bot) in inputs.iter_mut().zip(&mut self.bots) {
            if let Some(bot) = bot {
                *input = bot.act(&self.play);
            }
        }
        self.play.step(&inputs);
        true
    }
}
