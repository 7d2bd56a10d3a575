//! A game of cubes at its table: its seats, its countdown and its sounds.

use rorocube_schemas::{
    Content,
    model::{Input, Timing},
};
use rorocube_sim::{Loss, Outcome, Play, Ticks, Verdict};

use crate::{
    board::seconds,
    flow::Journey,
    scene::Scene,
    screens::{
        Results,
        driver::Driver,
        seat::{Seat, sound_of},
    },
};

/// A game in progress, and who sits at it.
pub(super) struct Table {
    pub driver: Driver,
    pub seats: Vec<Seat>,
    /// Seconds since the screen opened.
    pub age: f32,
    /// Seconds since the game ended.
    pub over: Option<f32>,
    pub results: Option<Results>,
    /// In a match, which has no results: the name of the round's replay.
    pub replay: Option<String>,
    /// Whether its end has been written down.
    pub is_recorded: bool,
    /// Whether there are people at both boards.
    is_shared: bool,
}

impl Table {
    pub fn new(play: Play, pace: usize, journey: &Journey, content: &Content) -> Self {
        let over = play.outcome().map(|_| 0.0);
        let driver = Driver::new(play, pace);
        let mut table = Self {
            driver,
            seats: Vec::new(),
            age: 0.0,
            over,
            results: None,
            replay: None,
            is_recorded: false,
            is_shared: journey.bout.is_some(),
        };
        table.seat(journey, content);
        table
    }

    pub fn is_puzzle(&self) -> bool {
        self.driver.play.setup().turn().is_some_and(|setup| setup.turn_limit.is_some())
    }

    /// Seconds from the screen's opening to the first tick. A puzzle is no race, so it has no "ready".
    pub fn countdown(&self, timing: &Timing) -> f32 {
        timing.stage_ms.seconds() + if self.is_puzzle() { 0.0 } else { timing.ready_ms.seconds() }
    }

    /// How the game has ended for good. A lost puzzle has not, since its turns can be taken back.
    pub fn end(&self) -> Option<Outcome> {
        self.driver.play.outcome().filter(|outcome| *outcome == Outcome::Won || !self.is_puzzle())
    }

    /// Takes up another game with no second countdown.
    pub fn replace(&mut self, play: Play, journey: &Journey, content: &Content) {
        *self = Self { age: self.age, ..Self::new(play, self.driver.pace, journey, content) };
    }

    /// Brings the seats into line with the game and the content.
    pub fn seat(&mut self, journey: &Journey, content: &Content) {
        let opponent =
            content.stages.get(&journey.stage).and_then(|stage| stage.stage.opponent.as_ref());
        let characters = [&journey.player].into_iter().chain(journey.rival(content));
        for (index, (character, side)) in characters.zip(self.driver.play.sides()).enumerate() {
            match self.seats.get_mut(index) {
                Some(seat) => {
                    seat.character = character.clone();
                    seat.board.refresh(side);
                }
                None => self.seats.push(Seat::new(character.clone(), side)),
            }
        }
        self.driver.employ(
            1,
            opponent.filter(|_| !self.is_shared).map(|opponent| &opponent.bot),
            content,
        );
    }

    pub fn advance(&mut self, scene: &mut Scene) {
        let (theme, before) = (scene.theme, self.age);
        self.age += scene.seconds;
        self.seats.iter_mut().for_each(|seat| seat.age(scene.seconds, theme));
        if (before..self.age).contains(&theme.timing.stage_ms.seconds()) && !self.is_puzzle() {
            scene.play(&theme.sounds.ready);
        }
        if let Some(over) = &mut self.over {
            *over += scene.seconds;
        } else if self.age >= self.countdown(&theme.timing) && scene.seconds > 0.0 {
            let people = if self.is_shared {
                &scene.players[..]
            } else {
                std::slice::from_ref(&scene.presses)
            };
            for (side, presses) in people.iter().enumerate() {
                self.driver
                    .press(side, presses.controls.iter().filter_map(|control| Input::of(*control)));
            }
            for _ in 0..self.driver.due(scene.seconds).0 {
                if self.over.is_none() {
                    self.tick(scene);
                }
            }
        }
    }

    fn tick(&mut self, scene: &mut Scene) {
        let (theme, is_duel) = (scene.theme, self.driver.play.setup().is_duel());
        let clock_before = self.driver.play.standing().seconds_left();
        if !self.driver.step(scene) {
            return;
        }
        for (index, (seat, side)) in self.seats.iter_mut().zip(self.driver.play.sides()).enumerate()
        {
            seat.observe(side, theme, is_duel);
            side.happenings()
                .iter()
                .flat_map(|happening| {
                    sound_of(happening, theme, index == 0 || self.is_shared, is_duel)
                })
                .for_each(|cue| scene.play(cue));
            if side.verdict() == Some(Verdict::Lost(Loss::ToppedOut)) {
                scene.play(&theme.sounds.top_out);
            }
        }
        let clock = self.driver.play.standing().seconds_left();
        if clock < clock_before && clock <= Some(theme.moods.hurry_s.0) {
            scene.play(&theme.sounds.hurry);
        }
        self.over = self.driver.play.outcome().map(|_| 0.0);
    }

    pub fn fast_forward(&mut self, ticks: Ticks, scene: &mut Scene) {
        let timing = &scene.theme.timing;
        self.age = self.age.max(self.countdown(timing) + timing.go_ms.seconds());
        for _ in 0..ticks.0 {
            if self.over.is_none() {
                self.seats.iter_mut().for_each(|seat| seat.age(seconds(Ticks(1)), scene.theme));
                self.tick(scene);
            }
        }
    }
}
