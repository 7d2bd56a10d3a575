//! One game in progress: its presses, its ticks, and what they set off.

use rorocube_schemas::model::{FallMove, Input, Setup, Skin, Theme};
use rorocube_sim::{Outcome, Play, Ticks};

use super::{Dress, effects::Effects, field::Field, tray, well};
use crate::{
    board::seconds,
    flow::Journey,
    scene::Scene,
    screens::{Results, driver::Driver},
};

pub(super) struct Round {
    pub driver: Driver,
    pub effects: Effects,
    /// The clock of the effects, in seconds.
    pub now: f32,
    /// Seconds since the game ended.
    pub over: Option<f32>,
    pub results: Option<Results>,
    /// The best score before this game.
    pub to_beat: u64,
    pub pointer: tray::Pointer,
}

impl Round {
    pub fn new(play: Play, to_beat: u64) -> Self {
        let over = play.outcome().map(|_| 0.0);
        let (driver, effects, pointer) =
            (Driver::new(play, 0), Effects::default(), tray::Pointer::default());
        Self { driver, effects, now: 0.0, over, results: None, to_beat, pointer }
    }

    /// With the next seed.
    pub fn begin(scene: &mut Scene, journey: &Journey) -> Option<Self> {
        let setup = scene.content.stages.get(&journey.stage)?.setup(0);
        Some(Self::new(
            Play::new(setup.clone(), scene.seeds.take()),
            scene.save.best(scene.content, &journey.stage),
        ))
    }

    pub fn retuned(mut self, setup: &Setup) -> Self {
        if self.driver.play.retune(setup.clone()) {
            Self::new(self.driver.play, self.to_beat)
        } else {
            self
        }
    }

    pub fn age(&mut self, elapsed: f32, theme: &Theme, skin: &Skin) {
        self.now += elapsed;
        if let Some(over) = &mut self.over {
            *over += elapsed;
        }
        self.effects.expire(self.now, theme, skin);
    }

    /// Takes a frame's input, and runs the ticks that are due.
    pub fn advance(&mut self, scene: &mut Scene, dress: Dress, field: &Field, journey: &Journey) {
        let mut controls = scene.presses.controls.clone();
        if let Setup::Fall(setup) = self.driver.play.setup() {
            controls.retain(|control| setup.rules.key(*control).is_some());
            let held =
                setup.rules.winner(&scene.presses.held).filter(|key| key.does == FallMove::Hasten);
            self.driver.held = held.and_then(|key| Input::of(key.control));
        } else if !scene.watching {
            self.pointer.read(scene, field, &mut self.driver);
        }
        self.driver.press(0, controls.into_iter().filter_map(Input::of));
        let due = self.driver.due(scene.seconds);
        (0..due.0).for_each(|_| self.tick(scene, dress, journey));
    }

    /// Runs ticks at once, as if their time had passed.
    pub fn run(&mut self, ticks: Ticks, scene: &mut Scene, dress: Dress, journey: &Journey) {
        for _ in 0..ticks.0 {
            if self.over.is_none() {
                self.age(seconds(Ticks(1)), scene.theme, dress.skin);
                self.tick(scene, dress, journey);
            }
        }
    }

    fn tick(&mut self, scene: &mut Scene, dress: Dress, journey: &Journey) {
        let clock_before = self.driver.play.standing().seconds_left();
        if self.over.is_some() || !self.driver.step(scene) {
            return;
        }
        let (play, mut cues) = (&self.driver.play, Vec::new());
        let mut add = |kind, at| self.effects.start(kind, at, self.now);
        match (play.setup(), play.well(), play.tray()) {
            (Setup::Fall(setup), Some(board), _) => {
                cues.extend(
                    board.happenings().iter().map(|happening| {
                        well::observe(happening, &setup.rules, dress.skin, &mut add)
                    }),
                );
            }
            (Setup::Swap(setup), _, Some(board)) => {
                cues.extend(
                    board.happenings().iter().map(|happening| {
                        tray::observe(happening, &setup.rules, dress.skin, &mut add)
                    }),
                );
            }
            _ => {}
        }
        let (clock, theme) = (play.standing().seconds_left(), scene.theme);
        cues.push(
            (clock < clock_before && clock <= Some(theme.moods.hurry_s.0))
                .then_some(&theme.sounds.hurry),
        );
        if let Some(outcome) = play.outcome() {
            self.over = Some(0.0);
            self.results =
                (!scene.watching).then(|| Results::record(scene, journey, outcome, &self.driver));
            cues.push(dress.skin.sounds.over.as_ref().filter(|_| outcome != Outcome::Won));
        }
        cues.into_iter().flatten().for_each(|cue| scene.play(cue));
    }
}
