//! A player of cubes: it thinks for as long as its profile says, then presses keys no faster than that allows.
//!
//! It copies the view into a [`Forecast`], a compact board that can be turned and cleared in
//! nanoseconds; searches those for a plan, a little on each tick; and then plays the plan at its
//! profile's pace, for as long as the real board keeps to the forecast.

mod behaviours;
mod compact;
mod evaluator;
mod forecast;
mod growth;
mod planes;
mod priorities;
pub mod puzzle;
mod search;
mod sight;
mod specials;

pub use self::forecast::Forecast;

use std::{cell::LazyCell, sync::Arc};

use rorocube_schemas::model::{BotProfile, Brain, Cell, Input, PuzzleTurn, Rules, TurnSetup};
use rorocube_sim::{
    Random, Ticks,
    turn::{CellSet, Frame, Motion, Revision, SideView, View},
};

use self::{
    evaluator::Evaluator,
    priorities::Priorities,
    search::{Aim, Move, Root, Search},
    sight::Recollection,
};

pub(crate) struct Turner {
    profile: Arc<BotProfile>,
    random: Random,
    memory: Recollection,
    priorities: Priorities,
    /// With no drop announced, and with one. Their tables take as long to work out as a small search.
    evaluators: [Option<Arc<Evaluator>>; 2],
    /// The search in hand, and how long it has run.
    thinking: Option<(Search, Ticks)>,
    /// The turns still to make, in reverse order, so that the next is last.
    plan: Vec<Move>,
    /// How many times the stack had risen when planning began. The plan's cells move up with each later rise.
    planned_at: u32,
    /// The bot plans no more turns for the board as it is before this many bursts have cleared.
    done_until: u32,
    building: bool,
    since_key: Ticks,
    /// The board when the bot last looked and found nothing to press, unless it has had a new plan since.
    waiting_at: Option<Revision>,
}

impl Turner {
    pub fn new(profile: Arc<BotProfile>, random: Random) -> Self {
        Self {
            profile,
            random,
            memory: Recollection::default(),
            priorities: Priorities::default(),
            evaluators: [None, None],
            thinking: None,
            plan: Vec::new(),
            planned_at: 0,
            done_until: 0,
            building: false,
            since_key: Ticks::ZERO,
            waiting_at: None,
        }
    }

    pub fn retune(&mut self, profile: Arc<BotProfile>) {
        (self.profile, self.waiting_at) = (profile, None);
    }

    /// The bot's press for this tick, if any.
    pub fn act(&mut self, side: SideView) -> Option<Input> {
        // Copying the board costs as much as many ticks, and the bot seldom has a use for it.
        let (view, setup) = (&LazyCell::new(|| side.board()), side.setup());
        if self.thinking.is_none() && self.plan.is_empty() && view.asked.is_empty() {
            self.start_thinking(view, setup);
        }
        self.think();
        if !self.since_key.advance_to(self.profile.key_ms)
            || self.waiting_at.replace(side.revision()) == Some(side.revision())
        {
            return None;
        }
        let input = self
            .follow_plan(view, &setup.rules)
            .or_else(|| self.wants_a_row(view).then_some(Input::Build))?;
        (self.since_key, self.waiting_at) = (Ticks::ZERO, None);
        self.memory.look(view, Some(input));
        Some(if view.reversed { input.reversed() } else { input })
    }

    fn start_thinking(&mut self, view: &View, setup: &Arc<TurnSetup>) {
        let rules = &setup.rules;
        self.memory.look(view, None);
        let (mut forecast, mut busy) = self.memory.forecast(view, rules);
        forecast.heed(setup);
        let thought = Ticks::from(self.profile.plan_ms);
        // If the bot is done with this shake, or has no time for a turn in it, it plans for the
        // board after the clear.
        let used_up = |left: Ticks, busy: Ticks| {
            left + busy <= thought.max(busy) + rules.frame.turn_ms.into()
        };
        while forecast.is_shaking()
            && (forecast.bursts < self.done_until || used_up(forecast.left, busy))
        {
            busy += forecast.left;
            busy += forecast.clear(rules);
        }
        forecast.left = forecast.left - (thought - busy);

        let aim: Arc<dyn Aim> = match self.profile.brain {
            Brain::Priorities => self.priorities.aim(&forecast, &self.profile.stack, rules),
            Brain::Search => self.evaluator(setup, view.drop_coming),
        };
        // If the search finds no turn, the bot is done with this shake. `think` corrects this
        // if there is a plan.
        self.done_until = forecast.bursts + u32::from(forecast.is_shaking());
        let root = Root {
            forecast,
            frame: view.frame,
            fence_rows: view.fence_rows,
            head_start: busy - thought,
        };
        self.thinking =
            Some((Search::new(root, aim, rules.clone(), self.profile.clone()), Ticks::ZERO));
        self.planned_at = view.rises;
    }

    fn evaluator(&mut self, setup: &Arc<TurnSetup>, drop_coming: bool) -> Arc<Evaluator> {
        let known = &mut self.evaluators[usize::from(drop_coming)];
        known.take_if(|known| !known.is_for(setup, &self.profile));
        let new = || Evaluator::new(setup, self.profile.clone(), drop_coming).into();
        known.get_or_insert_with(new).clone()
    }

    fn think(&mut self) {
        let Some((search, elapsed)) = &mut self.thinking else { return };
        let length = Ticks::from(self.profile.plan_ms);
        let done = elapsed.advance_to(length);
        search.work_until(self.profile.search.nodes * elapsed.0.min(length.0) / length.0);
        if done {
            self.plan = search.plan();
            (self.thinking, self.waiting_at) = (None, None);
            if let Some(first) = self.plan.last() {
                self.done_until = first.before.bursts;
            }
        }
    }

    fn follow_plan(&mut self, view: &View, rules: &Rules) -> Option<Input> {
        let next = self.plan.last()?;
        let (risen, geometry) = (view.rises - self.planned_at, &view.geometry);
        let wanted = Cell(
            next.frame.corner.0,
            next.frame.corner.1.saturating_add(risen.min(u8::MAX.into()) as u8),
        );
        let reachable = view.frame.at(wanted, geometry, view.fence_rows);
        let too_late = view.bursts > next.before.bursts;
        if reachable != (Frame { corner: wanted, ..next.frame }) || too_late {
            return self.give_up();
        }
        if view.frame.corner != wanted {
            return Some(PuzzleTurn::new(wanted, next.clockwise).press_from(view.frame.corner));
        }
        let falling = view.cubes.iter().any(|cube| matches!(cube.motion, Motion::Falling { .. }));
        let awaits_clear = view.bursts < next.before.bursts && view.shake.is_some();
        if view.turn.is_some()
            || !view.asked.is_empty()
            || view.builds > 0
            || falling
            || awaits_clear
        {
            return None;
        }

        let (now, _) = self.memory.forecast(view, rules);
        let expected = next.before.board.risen(risen, geometry);
        // New rows, and what a fence hides, were no part of the plan.
        let unplanned = geometry.rows_from(0)
            - geometry
                .rows_from((risen + u32::from(view.fence_rows)).min(geometry.height.into()) as u8);
        let can_turn = now.can_turn(view.frame.cells(geometry))
            && now.is_shaking() == next.before.is_shaking();
        if !can_turn || !(now.board.differences(&expected) - unplanned).is_empty() {
            return self.give_up();
        }
        let slips = self.random.below(100) < self.profile.slips.0;
        self.plan.pop().map(|turn| if turn.clockwise != slips { Input::Cw } else { Input::Ccw })
    }

    fn give_up(&mut self) -> Option<Input> {
        self.plan.clear();
        self.done_until = 0;
        None
    }

    fn wants_a_row(&mut self, view: &View) -> bool {
        let (habits, geometry) = (&self.profile.stack, &view.geometry);
        let filled: CellSet = view.cubes.iter().map(|cube| geometry.index(cube.cell)).collect();
        let filled =
            filled - view.kinds.as_ref().map_or(CellSet::EMPTY, |(_, state)| state.scenery);
        let heights = (0..geometry.width)
            .map(|x| geometry.height_of(filled & geometry.column(x)).max(view.fence_rows));
        let low = heights.clone().filter(|&height| height < habits.low_rows).count();
        let has_room = heights.max().unwrap_or(0) < habits.build_to.min(geometry.height - 1);
        self.building =
            has_room && (self.building || low >= habits.low_columns.min(geometry.width).into());
        self.building && view.builds == 0 && !view.drop_coming
    }
}
