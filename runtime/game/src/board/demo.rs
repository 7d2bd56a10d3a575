//! A scenario that plays over and over beside a lesson or a page of help.

use std::sync::Arc;

use egui::Rect;
use rorocube_schemas::model::{DemoId, Scenario, ScenarioStep, Setup};
use rorocube_sim::{
    Ticks,
    scenario::{Run, press_of},
};

use super::{BoardView, Showing, seconds};
use crate::context::FrameContext;

#[derive(Default)]
pub(crate) struct Demo {
    current: Option<Performance>,
    /// The last demonstration that was played to its end, which `is_new` compares with the current one.
    played: Option<Performance>,
}

struct Performance {
    scenario: Arc<Scenario>,
    setup: Setup,
    run: Run,
    view: BoardView,
    /// Seconds not yet turned into ticks.
    owed: f32,
}

impl Demo {
    /// Whether the current demonstration has not yet played to its end once. Until it has, the
    /// screen must keep drawing frames.
    pub fn is_new(&self) -> bool {
        self.current.as_ref().is_some_and(|current| {
            self.played.as_ref().is_none_or(|played| {
                (&played.scenario, &played.setup) != (&current.scenario, &current.setup)
            })
        })
    }

    pub fn ui(&mut self, context: &mut FrameContext, id: &DemoId, area: Rect) {
        let (theme, Some((scenario, setup))) = (context.theme, context.content.demos.get(id))
        else {
            return;
        };
        self.current.take_if(|current| {
            !Arc::ptr_eq(&current.scenario, scenario) || current.setup != *setup
        });
        let current = self.current.get_or_insert_with(|| {
            // A scenario's press takes one tick, which is too quick to follow, so a wait is added
            // after each press and at both ends.
            let (rest, pause) = (
                ScenarioStep::Wait(theme.timing.demo_rest_ms),
                ScenarioStep::Wait(theme.timing.demo_step_ms),
            );
            let paced = scenario
                .steps
                .iter()
                .flat_map(|step| [Some(step.clone()), press_of(step).map(|_| pause.clone())])
                .flatten();
            let steps = [rest.clone()]
                .into_iter()
                .chain(paced)
                .chain([ScenarioStep::Settle, rest])
                .collect();
            let run = Run::new(&Scenario { steps, ..Scenario::clone(scenario) }, setup.clone());
            Performance {
                scenario: scenario.clone(),
                setup: setup.clone(),
                view: BoardView::new(&run.play().sides()[0]),
                run,
                owed: 0.0,
            }
        });

        let mut playing = true;
        current.owed += context.seconds;
        current.view.age(context.seconds, theme);
        while playing && current.owed >= seconds(Ticks(1)) {
            current.owed -= seconds(Ticks(1));
            playing = current.run.step();
            current.view.observe(&current.run.play().sides()[0], theme);
        }
        let anyone =
            context.content.game.cast.first().and_then(|id| context.content.characters.get(id));
        if let Some((anyone, setup)) = anyone.zip(setup.turn()) {
            current.view.ui(
                context,
                area,
                Showing { rules: &setup.rules, fence: &anyone.fence, built: 1.0, drained: 0.0 },
            );
        }
        self.played = self.current.take_if(|_| !playing).or(self.played.take());
    }
}
