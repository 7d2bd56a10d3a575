//! A stage's moments: barks, and prompts that hold the game. They only decide which ticks run and which of the
//! player's presses reach the rules, so a replay knows nothing of them.

use std::collections::{BTreeMap, VecDeque};

use rorocube_bots::Runner;
use rorocube_schemas::{
    Content,
    model::{Cell, Input, LocalId, Milestone, Moment, Prompt, Reaction, Task},
};
use rorocube_sim::{Family, Outcome, Play, Ticks};
use rorocube_story::Facts;

use crate::{context::FrameContext, journey::Journey};

#[derive(Default)]
pub(crate) struct Moments {
    /// The ids of the moments that have happened in this game, and when.
    happened: BTreeMap<LocalId, Ticks>,
    /// The ids of the lines that wait their turn. The first of each is the one in hand.
    pub(super) barks: VecDeque<LocalId>,
    pub(super) prompts: VecDeque<LocalId>,
    /// Seconds for which the bark has been shown.
    pub(super) bark_age: f32,
    pub(super) waiting: Waiting,
    /// Whether the line in hand stays for good, as it does for a designer to look at.
    pub(super) lingers: bool,
}

/// How the prompt in hand stands.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Waiting {
    /// It is shown once the board is still.
    #[default]
    ForTheBoard,
    /// It has been shown since the board had made this many clears.
    ForThePlayer(u32),
    /// The player did it this many seconds ago.
    Done(f32),
}

fn moments<'a>(content: &'a Content, journey: &Journey) -> &'a [Moment] {
    content.stages.get(&journey.stage).map_or(&[], |stage| &stage.stage.moments)
}

/// A bark or a prompt of the stage, by its id.
pub(super) fn reaction<'a>(
    content: &'a Content,
    journey: &Journey,
    id: &LocalId,
) -> Option<&'a Reaction> {
    let mut all = moments(content, journey).iter().flat_map(|moment| &moment.then);
    all.find(|reaction| reaction.line().is_some_and(|line| line.0 == id))
}

impl Moments {
    /// Shows one line, and nothing else.
    pub fn showing(reaction: &Reaction) -> Self {
        let mut moments = Self { lingers: true, ..Self::default() };
        moments.queue(reaction);
        moments
    }

    pub fn happened(&self) -> Vec<LocalId> {
        self.happened.keys().cloned().collect()
    }

    /// Forgets the moments of turns that have been taken back.
    pub fn rewind(&mut self, tick: Ticks) {
        self.happened.retain(|_, at| *at <= tick);
    }

    fn queue(&mut self, reaction: &Reaction) {
        match reaction {
            Reaction::Bark(bark) => self.barks.push_back(bark.id.clone()),
            Reaction::Prompt(prompt) => self.prompts.push_back(prompt.id.clone()),
            Reaction::Set(..) | Reaction::Add(..) => {}
        }
    }

    pub(super) fn prompt<'a>(&self, content: &'a Content, journey: &Journey) -> Option<&'a Prompt> {
        match reaction(content, journey, self.prompts.front()?)? {
            Reaction::Prompt(prompt) => Some(prompt),
            _ => None,
        }
    }

    /// Sets off the moments that have come. `end` is how the game has ended for good, if it has.
    pub(super) fn observe<F: Family>(
        &mut self,
        context: &FrameContext,
        journey: &Journey,
        play: &Play<F>,
        end: Option<Outcome>,
    ) {
        let (all, standing) = (moments(context.content, journey), play.progress());
        if all.is_empty()
            || context.watching
            || journey.bout.is_some()
            || journey.is_free
            || self.lingers
        {
            return;
        }
        let setting = journey.setting();
        let facts = Facts::new(context.content, &context.save.progress, &setting);
        for moment in all {
            let has_come = match &moment.when {
                Milestone::Start => play.tick() == Ticks::ZERO,
                Milestone::Reached(goal) => standing.reaches(std::slice::from_ref(goal)),
                Milestone::TimeLeft(time) => {
                    standing.seconds_left().is_some_and(|left| left <= time.0)
                }
                Milestone::Filled(cells) => standing.filled >= *cells,
                Milestone::Won => end == Some(Outcome::Won),
                Milestone::Lost => matches!(end, Some(Outcome::Lost(_))),
            };
            if has_come
                && !self.happened.contains_key(&moment.id)
                && (journey.is_practice || facts.allow(&moment.only_if))
            {
                self.happened.insert(moment.id.clone(), play.tick());
                moment.then.iter().for_each(|reaction| self.queue(reaction));
            }
        }
        // Only a person can be asked to do something.
        if context.autopilot.is_some() || play.is_behind() || play.outcome().is_some() {
            self.prompts.clear();
        }
    }

    /// Lets a frame pass, and moves on from a prompt that has been done.
    pub(super) fn age<F: Family>(
        &mut self,
        context: &mut FrameContext,
        journey: &Journey,
        play: &Play<F>,
    ) {
        let (theme, bursts) = (context.theme, play.standing().tally.bursts);
        self.bark_age += if self.barks.is_empty() { 0.0 } else { context.seconds };
        let task = self.prompt(context.content, journey).map(|prompt| prompt.wait_for);
        self.waiting = match (self.waiting, task) {
            (Waiting::ForTheBoard, Some(_)) if play.is_settled() || self.lingers => {
                Waiting::ForThePlayer(bursts)
            }
            (Waiting::ForThePlayer(before), Some(Task::Clear)) if bursts > before => {
                Waiting::Done(0.0)
            }
            // A task's prompt stays a moment, so that one gesture does not do two of them unread.
            (Waiting::Done(age), Some(task))
                if task != Task::Read && age < theme.timing.demo_rest_ms.seconds() =>
            {
                Waiting::Done(age + context.seconds)
            }
            (Waiting::Done(_), _) | (_, None) => {
                self.prompts.pop_front();
                Waiting::ForTheBoard
            }
            (waiting, _) => waiting,
        };
    }

    /// Whether the player's keys and gestures are the game's, rather than a prompt's.
    pub(super) fn lets_play(&self, content: &Content, journey: &Journey) -> bool {
        self.prompt(content, journey).is_none_or(|prompt| prompt.wait_for != Task::Read)
    }

    /// Drops a press that the prompt in hand does not ask for, and tells whether the next tick may run. `frame` is
    /// where the frame is, in a game that has one.
    pub(super) fn lets_tick<F: Family>(
        &mut self,
        context: &mut FrameContext,
        journey: &Journey,
        runner: &mut Runner<F>,
        frame: impl FnOnce(&Play<F>) -> Option<Cell>,
    ) -> bool {
        let Some(prompt) = self.prompt(context.content, journey) else { return true };
        let task = matches!(self.waiting, Waiting::ForThePlayer(_)).then_some(prompt.wait_for);
        let (frame, was_pressed) = (frame(runner.play()), runner.has_presses(0));
        let is_move = |input| matches!(input, Input::Left | Input::Right | Input::Up | Input::Down);
        let does_it = |input| match (task, input) {
            (Some(Task::Move | Task::Turn), Input::Pick(_)) | (Some(Task::Build), Input::Build) => {
                true
            }
            (Some(Task::Turn), _) => {
                matches!(input, Input::Cw | Input::Ccw) || frame.is_none() && input == Input::Up
            }
            (Some(Task::TurnAt(turn)), _) => {
                frame.is_none_or(|frame| !is_move(input) && turn.press_from(frame) == input)
            }
            _ => task == Some(Task::Move) && is_move(input),
        };
        let press = runner
            .next_press(0, |input| is_move(input) || does_it(input) || task == Some(Task::Clear));
        if press.is_some_and(does_it) {
            self.waiting = Waiting::Done(0.0);
        } else if was_pressed && press.is_none() && task.is_some() {
            context.play(&context.theme.sounds.refuse);
        }
        press.is_some() || !runner.play().is_settled()
    }

    /// Whether every prompt that a practice can still give has been done.
    pub(super) fn is_practised(&self, content: &Content, journey: &Journey) -> bool {
        let is_to_come = |moment: &Moment| {
            !self.happened.contains_key(&moment.id)
                && moment.then.iter().any(|it| matches!(it, Reaction::Prompt(_)))
        };
        self.prompts.is_empty() && !moments(content, journey).iter().any(is_to_come)
    }
}
