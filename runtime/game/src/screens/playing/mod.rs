//! A stage being played: the countdown, the ticks, and the finish.

mod picture;
mod puzzle;
mod table;

use egui::Pos2;
use rorocube_bots::puzzle::perform;
use rorocube_schemas::{
    Content,
    model::{Control, CueId, Occasion},
};
use rorocube_sim::{Inspection, Outcome, Play, Ticks};

use self::{puzzle::Helper, table::Table};
use super::{Directed, Go, Pause, Pulse, Results, Screen, champion};
use crate::{Whereabouts, flow::Journey, paint::rect, scene::Scene};

pub(crate) struct Playing {
    journey: Journey,
    /// Begun on the first frame, which knows the seed and the pace.
    table: Option<Table>,
    /// Ticks to run at once, after any countdown.
    skipping: Option<Ticks>,
    /// A line for the player's character to keep saying, with the game stopped.
    shout: Option<(Occasion, usize)>,
    helper: Helper,
}

impl Playing {
    pub fn new(journey: Journey) -> Self {
        Self { journey, table: None, skipping: None, shout: None, helper: Helper::default() }
    }

    pub fn shouting(journey: Journey, occasion: Occasion, turn: usize) -> Self {
        Self { shout: Some((occasion, turn)), ..Self::new(journey) }
    }
}

impl Directed for Playing {
    fn skip(&mut self, ticks: Ticks) {
        self.skipping = Some(self.skipping.unwrap_or_default() + ticks);
    }

    fn resume(&mut self, play: Play, pace: usize, content: &Content) {
        self.table = Some(Table::new(play, pace, &self.journey, content));
        (self.skipping, self.shout) = (Some(Ticks::ZERO), None);
    }

    fn meddle(&mut self, content: &Content, change: &mut dyn FnMut(&mut Play)) {
        if let Some(table) = &mut self.table {
            change(&mut table.driver.play);
            table.seat(&self.journey, content);
        }
    }

    fn inspect(&self, point: Pos2) -> Option<Inspection> {
        let table = self.table.as_ref()?;
        table.seats.iter().zip(table.driver.play.sides()).find_map(|(seat, side)| {
            let (column, row) = seat.well?.cell_at(point)?;
            side.inspect(column, row)
        })
    }
}

impl Screen for Playing {
    fn ui(&mut self, scene: &mut Scene) -> Option<Go> {
        let (content, theme) = (scene.content, scene.theme);
        let stage = content.stages.get(&self.journey.stage)?;
        if stage.stage.skin.is_some() {
            return Some(super::recast(&self.journey, content));
        }
        if self.table.is_none() {
            let pace = scene.save.pace(content);
            let play = Play::new(self.journey.setup(content, pace)?, scene.seeds.take());
            self.table = Some(Table::new(play, pace, &self.journey, content));
        }
        let table = self.table.as_mut()?;
        table.driver.employ(0, scene.autopilot, content);
        if let Some(ticks) = self.skipping.take() {
            table.fast_forward(ticks, scene);
        }
        match self.shout {
            Some((occasion, turn)) => table.seats[0].keep_saying(occasion, turn),
            None => table.advance(scene),
        }
        picture::table_ui(scene, table, &self.journey, &stage.stage);

        if scene.watching {
            return None;
        }
        if let Some(puzzle) = stage.stage.puzzle.as_ref().filter(|_| table.end().is_none()) {
            self.helper.ui(scene, table, &self.journey, puzzle);
        }

        let Some((outcome, over)) = table.end().zip(table.over) else {
            let layout = if table.driver.play.setup().is_duel() {
                &theme.layout.duel
            } else {
                &theme.layout.solo
            };
            let label = scene.control_name(Control::Pause);
            let is_pressed = match self.journey.bout {
                Some(_) => scene.either_pressed(Control::Pause),
                None => scene.pressed(Control::Pause),
            };
            let pauses = scene.side_button(rect(layout.pause), label) || is_pressed;
            return pauses.then(|| self.interrupt()).flatten();
        };
        // Recorded at once, so that closing the window during the fanfare loses nothing.
        if !std::mem::replace(&mut table.is_recorded, true) {
            match self.journey.bout {
                Some(_) => {
                    table.replay = scene.recorder.keep(
                        &table.driver.play,
                        &self.journey,
                        table.driver.pace,
                        content,
                    )
                }
                None => {
                    table.results =
                        Some(Results::record(scene, &self.journey, outcome, &table.driver))
                }
            }
        }
        match (self.journey.bout, outcome) {
            _ if over < theme.timing.finish_ms.seconds() => return None,
            (_, Outcome::Draw) => {}
            (Some(bout), _) => {
                return Some(champion::after_round(
                    &self.journey,
                    bout,
                    usize::from(outcome != Outcome::Won),
                    table.replay.take(),
                    content,
                ));
            }
            (None, _) => return Some(Go::Instead(Box::new(table.results.clone()?))),
        }
        // With the same seed, two bots would only draw again.
        let seed = if scene.seeds.fixed {
            table.driver.play.seed().wrapping_add(1)
        } else {
            scene.seeds.take()
        };
        *table = Table::new(
            Play::new(table.driver.play.setup().clone(), seed),
            table.driver.pace,
            &self.journey,
            content,
        );
        None
    }

    fn pulse(&self) -> Pulse {
        let waits = |table: &Table| {
            let play = &table.driver.play;
            table.is_puzzle()
                && table.end().is_none()
                && !play.is_behind()
                && !self.helper.is_thinking()
                && (play.is_settled() && !table.driver.has_a_bot_at_work()
                    || play.outcome().is_some())
        };
        if self.shout.is_some() || self.table.as_ref().is_some_and(waits) {
            Pulse::Looping
        } else {
            Pulse::Busy
        }
    }

    fn whereabouts(&self) -> Whereabouts {
        Whereabouts { screen: "play", stage: Some(self.journey.stage.clone()), page: None }
    }

    fn reload(&mut self, content: &Content) -> bool {
        if !self.journey.exists_in(content) {
            return false;
        }
        self.helper = Helper::default();
        if let Some(mut table) = self.table.take()
            && let Some(setup) = self
                .journey
                .setup(content, table.driver.pace)
                .filter(|setup| setup.turn().is_some())
        {
            let play = &mut table.driver.play;
            let turns = if *play.setup() == setup || play.is_behind() {
                Vec::new()
            } else {
                puzzle::turns_of(play)
            };
            if play.retune(setup.clone()) {
                table.replace(Play::new(setup, table.driver.play.seed()), &self.journey, content);
            } else if !turns.is_empty() && table.end().is_none() {
                // A puzzle is its turns. Under other timings, the presses that made them would not.
                table.replace(perform(&setup, &turns), &self.journey, content);
            } else {
                table.seat(&self.journey, content);
            }
            self.table = Some(table);
        }
        true
    }

    fn tune<'a>(&self, content: &'a Content) -> Option<Option<&'a CueId>> {
        Some(match self.table.as_ref().and_then(Table::end) {
            None => self.journey.host(content).map(|host| &host.tune),
            Some(outcome)
                if outcome == Outcome::Won
                    || outcome != Outcome::Draw && self.journey.bout.is_some() =>
            {
                Some(&content.theme.sounds.victory)
            }
            Some(_) => Some(&content.theme.sounds.defeat),
        })
    }

    fn play(&self) -> Option<&Play> {
        self.table.as_ref().filter(|_| self.shout.is_none()).map(|table| &table.driver.play)
    }

    fn interrupt(&mut self) -> Option<Go> {
        self.table
            .as_ref()
            .is_none_or(|table| table.end().is_none())
            .then(|| Go::into(Pause::new(self.journey.clone())))
    }

    fn unfinished(&self) -> Option<(&Journey, &Play, usize)> {
        let table = self.table.as_ref().filter(|table| !table.is_recorded)?;
        Some((&self.journey, &table.driver.play, table.driver.pace))
    }

    fn directed(&mut self) -> Option<&mut dyn Directed> {
        Some(self)
    }
}
