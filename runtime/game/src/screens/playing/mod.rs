//! A stage being played: the countdown, the ticks, and the finish.

mod picture;

use std::collections::VecDeque;

use rorocube_bots::Bot;
use rorocube_schemas::{
    Content,
    model::{BotId, Control, CueId, Input, Timing},
};
use rorocube_sim::{
    Outcome, Play, Ticks,
    turn::{Loss, Verdict},
};

use super::{
    Go, Screen, hud,
    pause::Pause,
    results::Results,
    seat::{Seat, sound_of},
};
use crate::{Whereabouts, board::seconds, flow::Journey, paint::rect, scene::Scene};

/// More presses than this in hand can only be key repeat outrunning the ticks.
const MOST_QUEUED: usize = 8;

pub(crate) struct Playing {
    journey: Journey,
    /// Begun on the first frame, which knows the seed and the pace.
    table: Option<Table>,
    /// Ticks to run at once, after any countdown.
    skipping: Option<Ticks>,
}

/// A game in progress, and who sits at it.
struct Table {
    play: Play,
    pace: usize,
    seats: Vec<Seat>,
    /// By side.
    bots: [Option<Bot>; 2],
    /// The player's presses, which the rules take one a tick.
    queue: VecDeque<Input>,
    /// Seconds since the screen opened.
    age: f32,
    /// Seconds not yet turned into ticks.
    owed: f32,
    /// Seconds since the game ended.
    over: Option<f32>,
    results: Option<Results>,
}

/// Seconds from the screen's opening to the first tick.
fn countdown(timing: &Timing) -> f32 {
    timing.stage_ms.seconds() + timing.ready_ms.seconds()
}

impl Playing {
    pub fn new(journey: Journey) -> Self {
        Self { journey, table: None, skipping: None }
    }
}

impl Table {
    fn new(play: Play, pace: usize, journey: &Journey, content: &Content) -> Self {
        // Half a tick in hand, so that a display near 60 Hz does not waver between no tick and two.
        let owed = seconds(Ticks(1)) / 2.0;
        let mut table = Self {
            play,
            pace,
            seats: Vec::new(),
            bots: [None, None],
            queue: VecDeque::new(),
            age: 0.0,
            owed,
            over: None,
            results: None,
        };
        table.seat(journey, content);
        table
    }

    /// Brings the seats into line with the game and the content.
    fn seat(&mut self, journey: &Journey, content: &Content) {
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

    fn employ(&mut self, side: usize, bot: Option<&BotId>, content: &Content) {
        match (bot.and_then(|id| content.bots.get(id)), &mut self.bots[side]) {
            (Some(profile), Some(bot)) => bot.retune(profile.clone()),
            (profile, seat) => {
                *seat = profile.map(|profile| Bot::new(profile.clone(), self.play.seed(), side))
            }
        }
    }

    fn advance(&mut self, scene: &mut Scene) {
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
        let mut inputs = [self.queue.pop_front(), None];
        for ((input, bot), side) in inputs.iter_mut().zip(&mut self.bots).zip(self.play.sides()) {
            if let Some(bot) = bot {
                *input = bot.act(&side.view(), self.play.setup());
            }
        }
        let clock_before = hud::seconds_left(&self.seats[0].board.state);
        self.play.step(&inputs);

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

    fn fast_forward(&mut self, ticks: Ticks, scene: &mut Scene) {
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

impl Screen for Playing {
    fn ui(&mut self, scene: &mut Scene) -> Option<Go> {
        let (content, theme) = (scene.content, scene.theme);
        let stage = content.stages.get(&self.journey.stage)?;
        let table = self.table.get_or_insert_with(|| {
            let pace = scene.save.pace(content);
            Table::new(
                Play::new(stage.setup(pace).clone(), scene.seeds.take()),
                pace,
                &self.journey,
                content,
            )
        });
        table.employ(0, scene.autopilot, content);
        if let Some(ticks) = self.skipping.take() {
            table.fast_forward(ticks, scene);
        }
        table.advance(scene);
        picture::table_ui(scene, table, &self.journey, &stage.stage);

        let Some((outcome, over)) = table.play.outcome().zip(table.over) else {
            let layout =
                if table.play.setup().duel { &theme.layout.duel } else { &theme.layout.solo };
            let label = scene.control_name(Control::Pause);
            let pauses =
                scene.side_button(rect(layout.pause), label) || scene.pressed(Control::Pause);
            return pauses.then(|| self.interrupt()).flatten();
        };
        // Recorded at once, so that closing the window during the fanfare loses nothing.
        let results = table.results.get_or_insert_with(|| {
            Results::record(scene, &self.journey, outcome, &table.seats[0].board.state)
        });
        if over < theme.timing.finish_ms.seconds() {
            return None;
        }
        if outcome != Outcome::Draw {
            return Some(Go::Instead(Box::new(results.clone())));
        }
        // With the same seed, two bots would only draw again.
        *table = Table::new(
            Play::new(table.play.setup().clone(), table.play.seed().wrapping_add(1)),
            table.pace,
            &self.journey,
            content,
        );
        None
    }

    fn whereabouts(&self) -> Whereabouts {
        Whereabouts { screen: "play", stage: Some(self.journey.stage.clone()), page: None }
    }

    fn reload(&mut self, content: &Content) -> bool {
        if let Some(stage) = content.stages.get(&self.journey.stage)
            && let Some(mut table) = self.table.take()
        {
            if table.play.retune(stage.setup(table.pace).clone()) {
                // No second countdown: the designer wants to see the new board.
                table = Table {
                    age: table.age,
                    ..Table::new(table.play, table.pace, &self.journey, content)
                };
            } else {
                table.seat(&self.journey, content);
            }
            self.table = Some(table);
        }
        self.journey.exists_in(content)
    }

    fn tune<'a>(&self, content: &'a Content) -> Option<Option<&'a CueId>> {
        Some(match self.play().and_then(Play::outcome) {
            None => self.journey.host(content).map(|host| &host.tune),
            Some(Outcome::Won) => Some(&content.theme.sounds.victory),
            Some(_) => Some(&content.theme.sounds.defeat),
        })
    }

    fn play(&self) -> Option<&Play> {
        self.table.as_ref().map(|table| &table.play)
    }

    fn interrupt(&mut self) -> Option<Go> {
        self.play()
            .is_none_or(|play| play.outcome().is_none())
            .then(|| Go::into(Pause::new(self.journey.clone())))
    }

    fn skip(&mut self, ticks: Ticks) {
        self.skipping = Some(self.skipping.unwrap_or_default() + ticks);
    }
}
