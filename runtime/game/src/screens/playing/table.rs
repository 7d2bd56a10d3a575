//! A game at its table: who presses the keys, and how frames become ticks.

use std::collections::VecDeque;

use rorocube_bots::Bot;
use rorocube_schemas::{
    Content,
    model::{BotId, Control, Input, Timing},
};
use rorocube_sim::{
    Play, Ticks,
    turn::{Loss, Verdict},
};

use crate::{
    board::seconds,
    flow::Journey,
    scene::Scene,
    screens::{
        Results, hud,
        seat::{Seat, sound_of},
    },
};

/// More presses than this in hand can only be key repeat outrunning the ticks.
const MOST_QUEUED: usize = 8;

/// A game in progress, and who sits at it.
pub(super) struct Table {
    pub play: Play,
    pub pace: usize,
    pub seats: Vec<Seat>,
    /// By side.
    bots: [Option<Bot>; 2],
    /// The player's presses, which the rules take one a tick.
    queue: VecDeque<Input>,
    /// Seconds since the screen opened.
    pub age: f32,
    /// Seconds not yet turned into ticks.
    owed: f32,
    /// Seconds since the game ended.
    pub over: Option<f32>,
    pub results: Option<Results>,
}

/// Seconds from the screen's opening to the first tick.
pub(super) fn countdown(timing: &Timing) -> f32 {
    timing.stage_ms.seconds() + timing.ready_ms.seconds()
}

impl Table {
    pub fn new(play: Play, pace: usize, journey: &Journey, content: &Content) -> Self {
        // Half a tick in hand, so that a display near 60 Hz does not waver between no tick and two.
        let owed = seconds(Ticks(1)) / 2.0;
        let over = play.outcome().map(|_| 0.0);
        let mut table = Self {
            play,
            pace,
            seats: Vec::new(),
            bots: [None, None],
            queue: VecDeque::new(),
            age: 0.0,
            owed,
            over,
            results: None,
        };
        table.seat(journey, content);
        table
    }

    /// Brings the seats into line with the game and the content.
    pub fn seat(&mut self, journey: &Journey, content: &Content) {
        let opponent =
            content.stages.get(&journey.stage).and_then(|stage| stage.stage.opponent.as_ref());
        let characters =
            [&journey.player].into_iter().chain(opponent.map(|opponent| &opponent.character));
        for (index, (character, side)) in characters.zip(self.play.sides()).enumerate() {
            match self.seats.get_mut(index) {
                Some(seat) => {
                    seat.character = character.clone();
                    seat.board.refresh(side);
                }
                None => self.seats.push(Seat::new(character.clone(), side)),
            }
        }
        self.employ(1, opponent.map(|opponent| &opponent.bot), content);
    }

    pub fn employ(&mut self, side: usize, bot: Option<&BotId>, content: &Content) {
        match (bot.and_then(|id| content.bots.get(id)), &mut self.bots[side]) {
            (Some(profile), Some(bot)) => bot.retune(profile.clone()),
            (profile, seat) => {
                *seat = profile.map(|profile| Bot::new(profile.clone(), self.play.seed(), side))
            }
        }
    }

    pub fn advance(&mut self, scene: &mut Scene) {
        let (theme, before) = (scene.theme, self.age);
        self.age += scene.seconds;
        self.seats.iter_mut().for_each(|seat| seat.age(scene.seconds, theme));
        if (before..self.age).contains(&theme.timing.stage_ms.seconds()) {
            scene.play(&theme.sounds.ready);
        }
        if let Some(over) = &mut self.over {
            *over += scene.seconds;
        } else if self.age >= countdown(&theme.timing) && scene.seconds > 0.0 {
            let room = MOST_QUEUED - self.queue.len();
            self.queue.extend(
                scene.presses.controls.iter().filter_map(|control| input_of(*control)).take(room),
            );
            self.owed += scene.seconds;
            while self.owed >= seconds(Ticks(1)) && self.over.is_none() {
                self.owed -= seconds(Ticks(1));
                self.tick(scene);
            }
        }
    }

    fn tick(&mut self, scene: &mut Scene) {
        let (theme, is_duel) = (scene.theme, self.play.setup().duel);
        let clock_before = hud::seconds_left(&self.seats[0].board.state);
        // A recording plays on until the player presses something.
        if self.play.is_behind() && self.queue.is_empty() {
            self.play.step_recorded();
        } else {
            let mut inputs = [self.queue.pop_front(), None];
            for ((input, bot), side) in inputs.iter_mut().zip(&mut self.bots).zip(self.play.sides())
            {
                if let Some(bot) = bot {
                    *input = bot.act(&side.view(), self.play.setup());
                }
            }
            self.play.step(&inputs);
        }

        for (index, (seat, side)) in self.seats.iter_mut().zip(self.play.sides()).enumerate() {
            seat.observe(side, theme, is_duel);
            side.happenings()
                .iter()
                .flat_map(|happening| sound_of(happening, theme, index == 0, is_duel))
                .for_each(|cue| scene.play(cue));
            if side.verdict() == Some(Verdict::Lost(Loss::ToppedOut)) {
                scene.play(&theme.sounds.top_out);
            }
        }
        let clock = hud::seconds_left(&self.seats[0].board.state);
        if clock < clock_before && clock <= Some(theme.moods.hurry_s.0) {
            scene.play(&theme.sounds.hurry);
        }
        self.over = self.play.outcome().map(|_| 0.0);
    }

    pub fn fast_forward(&mut self, ticks: Ticks, scene: &mut Scene) {
        let timing = &scene.theme.timing;
        self.age = self.age.max(countdown(timing) + timing.go_ms.seconds());
        for _ in 0..ticks.0 {
            if self.over.is_none() {
                self.seats.iter_mut().for_each(|seat| seat.age(seconds(Ticks(1)), scene.theme));
                self.tick(scene);
            }
        }
    }
}

fn input_of(control: Control) -> Option<Input> {
    match control {
        Control::Left => Some(Input::Left),
        Control::Right => Some(Input::Right),
        Control::Up => Some(Input::Up),
        Control::Down => Some(Input::Down),
        Control::Cw => Some(Input::Cw),
        Control::Ccw => Some(Input::Ccw),
        Control::Build => Some(Input::Build),
        Control::Pause => None,
    }
}
