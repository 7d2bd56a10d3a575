//! A stage being played: the countdown, the ticks, and the finish.

mod picture;
mod table;

use egui::Pos2;
use rorocube_schemas::{
    Content,
    model::{Control, CueId, Occasion},
};
use rorocube_sim::{Inspection, Outcome, Play, Ticks};

use self::table::{Table, countdown};
use super::{Directed, Go, Pause, Results, Screen};
use crate::{Whereabouts, flow::Journey, paint::rect, scene::Scene};

pub(crate) struct Playing {
    journey: Journey,
    /// Begun on the first frame, which knows the seed and the pace.
    table: Option<Table>,
    /// Ticks to run at once, after any countdown.
    skipping: Option<Ticks>,
    /// A line for the player's character to keep saying, with the game stopped.
    shout: Option<(Occasion, usize)>,
}

impl Playing {
    pub fn new(journey: Journey) -> Self {
        Self { journey, table: None, skipping: None, shout: None }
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
        let table = self.table.get_or_insert_with(|| {
            let pace = scene.save.pace(content);
            Table::new(
                Play::new(stage.setup(pace).clone(), scene.seeds.take()),
                pace,
                &self.journey,
                content,
            )
        });
        table.driver.employ(0, scene.autopilot, content);
        if let Some(ticks) = self.skipping.take() {
            table.fast_forward(ticks, scene);
        }
        match self.shout {
            Some((occasion, turn)) => table.seats[0].keep_saying(occasion, turn),
            None => table.advance(scene),
        }
        picture::table_ui(scene, table, &self.journey, &stage.stage);

        let Some((outcome, over)) = table.driver.play.outcome().zip(table.over) else {
            let layout = if table.driver.play.setup().is_duel() {
                &theme.layout.duel
            } else {
                &theme.layout.solo
            };
            let label = scene.control_name(Control::Pause);
            let pauses =
                scene.side_button(rect(layout.pause), label) || scene.pressed(Control::Pause);
            return pauses.then(|| self.interrupt()).flatten();
        };
        // Recorded at once, so that closing the window during the fanfare loses nothing.
        let results = table.results.get_or_insert_with(|| {
            Results::record(scene, &self.journey, outcome, &table.driver.play.standing())
        });
        if over < theme.timing.finish_ms.seconds() {
            return None;
        }
        if outcome != Outcome::Draw {
            return Some(Go::Instead(Box::new(results.clone())));
        }
        // With the same seed, two bots would only draw again.
        *table = Table::new(
            Play::new(table.driver.play.setup().clone(), table.driver.play.seed().wrapping_add(1)),
            table.driver.pace,
            &self.journey,
            content,
        );
        None
    }

    fn whereabouts(&self) -> Whereabouts {
        Whereabouts { screen: "play", stage: Some(self.journey.stage.clone()), page: None }
    }

    fn reload(&mut self, content: &Content) -> bool {
        if let Some(mut table) = self.table.take()
            && let Some(stage) =
                content.stages.get(&self.journey.stage).filter(|stage| stage.stage.skin.is_none())
        {
            if table.driver.play.retune(stage.setup(table.driver.pace).clone()) {
                // No second countdown: the designer wants to see the new board.
                let age = table.age;
                table = Table::new(table.driver.play, table.driver.pace, &self.journey, content);
                table.age = age;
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
        self.table.as_ref().filter(|_| self.shout.is_none()).map(|table| &table.driver.play)
    }

    fn interrupt(&mut self) -> Option<Go> {
        self.play()
            .is_none_or(|play| play.outcome().is_none())
            .then(|| Go::into(Pause::new(self.journey.clone())))
    }

    fn directed(&mut self) -> Option<&mut dyn Directed> {
        Some(self)
    }
}
