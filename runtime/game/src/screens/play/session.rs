//! One game in progress, of any family: its clock, its end, and what it leaves in the save.

use std::any::Any;

use rorocube_bots::Runner;
use rorocube_schemas::{
    Content,
    model::{BotId, Setup},
};
use rorocube_sim::{Family, Outcome, Play, Ticks, Timeline};

use super::moments::Moments;
use crate::{
    archive::Recorder, board::seconds, context::FrameContext, flow::Journey, save::SaveWriter,
    screens::Results,
};

pub(crate) struct Session<F: Family = Setup> {
    pub runner: Runner<F>,
    pub journey: Journey,
    pub pace: usize,
    /// The best score before this game.
    pub to_beat: u64,
    /// Seconds since the game ended.
    pub over: Option<f32>,
    /// The results and the replay that were saved at the game's end. A lost puzzle has none, since
    /// its turns can be taken back.
    pub ending: Option<Ending>,
    pub moments: Moments,
    /// Seconds not yet turned into ticks.
    owed: f32,
    /// Made when the game is first rewound.
    timeline: Option<Timeline<F>>,
}

#[derive(Default)]
pub(crate) struct Ending {
    /// The results screen to show. A round of a match has none.
    pub results: Option<Results>,
    /// The name that the archive gave its replay.
    pub replay: Option<String>,
    /// Whether the scene that answers the result has yet to be opened.
    pub is_scene_due: bool,
}

impl<F: Family> Session<F> {
    pub fn new(play: Play<F>, journey: &Journey, pace: usize) -> Self {
        let mut session = Self {
            runner: Runner::new(play),
            journey: journey.clone(),
            pace,
            to_beat: 0,
            over: None,
            ending: None,
            moments: Moments::default(),
            owed: 0.0,
            timeline: None,
        };
        session.start_over();
        session
    }

    /// The start of a game with the next seed.
    pub fn begin(setup: F, journey: &Journey, pace: usize, context: &mut FrameContext) -> Self {
        let to_beat = context.save.best(context.content, &journey.stage);
        Self { to_beat, ..Self::new(Play::start(setup, context.seeds.take()), journey, pace) }
    }

    pub fn play(&self) -> &Play<F> {
        self.runner.play()
    }

    /// The game, if it is of a family that a replay can hold.
    pub fn recordable(&self) -> Option<&Play> {
        (self.play() as &dyn Any).downcast_ref()
    }

    pub fn results(&self) -> Option<&Results> {
        self.ending.as_ref()?.results.as_ref()
    }

    /// Puts another game of the same stage in this one's place.
    pub fn replace(&mut self, play: Play<F>) {
        *self.runner.play_mut() = play;
        self.start_over();
    }

    /// Moves the game to an earlier or a later tick of its recording.
    pub fn rewind(&mut self, tick: Ticks) {
        let play = self.runner.play_mut();
        self.timeline.get_or_insert_with(|| Timeline::new(play)).rewind(play, tick);
        self.moments.rewind(tick);
        self.start_over();
    }

    /// Makes the timeline's checkpoints for this many more ticks, so that rewinding to them is
    /// quick. Gives the number of ticks covered so far.
    pub fn prepare(&mut self, ticks: Ticks) -> Ticks {
        let timeline = self.timeline.get_or_insert_with(|| Timeline::new(self.runner.play()));
        timeline.prepare(ticks);
        timeline.prepared()
    }

    fn start_over(&mut self) {
        self.runner.clear_inputs();
        (self.over, self.ending) = (self.play().outcome().map(|_| 0.0), None);
        // The clock starts half a tick ahead. On a tick's boundary, the jitter of a display near 60
        // Hz would give some frames no tick and others two.
        self.owed = seconds(Ticks(1)) / 2.0;
    }

    /// Gives the first board to the host's autopilot and the second to the stage's opponent, if
    /// those bots exist.
    pub(super) fn seat_bots(&mut self, context: &FrameContext) {
        let content = context.content;
        let stage = content.stages.get(&self.journey.stage).filter(|_| self.journey.bout.is_none());
        let rival = stage.and_then(|stage| Some(&stage.stage.opponent.as_ref()?.bot));
        let profile = |bot: Option<&BotId>| content.bots.get(bot?);
        self.runner.set_bot(0, profile(context.autopilot));
        self.runner.set_bot(1, profile(rival));
        self.runner.stop_with_recording(context.watching && context.autopilot.is_none());
    }

    /// The ticks that are due once this much more time has passed.
    pub(super) fn due(&mut self, elapsed: f32) -> Ticks {
        self.owed += elapsed;
        let due = Ticks((self.owed / seconds(Ticks(1))) as u32);
        self.owed -= seconds(due);
        due
    }

    /// Writes the game's end into the save and the archive. `turns` are those of a puzzle.
    pub(super) fn record(&mut self, context: &mut FrameContext, outcome: Outcome, turns: u32) {
        let replay = self.keep_replay(context.recorder, context.content);
        let results = self.journey.bout.is_none().then(|| {
            let standing = self.play().progress();
            Results::record(
                context,
                &self.journey,
                (outcome, standing, turns),
                replay.clone(),
                &self.moments.happened(),
            )
        });
        self.ending = Some(Ending { results, replay, is_scene_due: outcome != Outcome::Draw });
    }

    /// Keeps the replay and the score of a game that is left before its end.
    pub fn abandon(&self, recorder: &mut Recorder, save: &mut SaveWriter, content: &Content) {
        if self.ending.is_none() && !self.journey.is_practice {
            self.keep_replay(recorder, content);
            if self.journey.bout.is_none() {
                save.raise_best(&self.journey.stage, self.play().score());
            }
        }
    }

    fn keep_replay(&self, recorder: &mut Recorder, content: &Content) -> Option<String> {
        recorder.keep(self.recordable()?, &self.journey, self.pace, content)
    }
}
