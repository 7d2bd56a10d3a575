//! One game in progress, of any family: its clock, its end, and what it leaves in the save.

use std::any::Any;

use rorocube_bots::Runner;
use rorocube_schemas::{Content, model::Setup};
use rorocube_sim::{Family, Outcome, Play, Ticks, Timeline};

use super::moments::Moments;
use crate::{
    Save,
    archive::{self, Recorder},
    board::seconds,
    context::FrameContext,
    journey::Journey,
    mode::Mode,
    save::{Entry, SaveWriter, Suspended},
    screens::{Results, Stakes, results::Finished},
};

pub(crate) struct Session<F: Family = Setup> {
    pub runner: Runner<F>,
    pub journey: Journey,
    pub mode: Mode,
    /// Seconds left of the count after a pause.
    pub count_in: f32,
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
    pub fn new(play: Play<F>, journey: &Journey, mode: Mode) -> Self {
        let mut session = Self {
            runner: Runner::new(play),
            journey: journey.clone(),
            mode,
            count_in: 0.0,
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
    pub fn begin(setup: F, journey: &Journey, mode: Mode, context: &mut FrameContext) -> Self {
        Self::new(Play::start(setup, context.seeds.take()), journey, mode)
    }

    /// Has the game wait for a count before it goes on, unless it is not a race or has yet to begin.
    pub fn start_count(&mut self, content: &Content) {
        let is_puzzle =
            content.stages.get(&self.journey.stage).is_some_and(|it| it.stage.puzzle.is_some());
        if !is_puzzle && self.is_under_way() {
            let hud = &content.theme.hud;
            self.count_in = f32::from(hud.resume_count) * hud.resume_step_ms.seconds();
        }
    }

    pub fn is_under_way(&self) -> bool {
        self.play().tick() > Ticks::ZERO && self.over.is_none()
    }

    pub fn stakes(&self, content: &Content) -> Stakes {
        Stakes::of(&self.journey, &self.mode, content)
    }

    /// The best score in this game's mode.
    pub fn best(&self, context: &FrameContext) -> u64 {
        context.save.best(context.content, &self.journey.stage, &self.mode)
    }

    /// Sends the next of the attacks that the player has asked for, if it is due.
    pub(super) fn drill(&mut self) {
        /// A replay holds no more fired attacks than this.
        const MOST: u32 = 1000;
        let (tick, Some(drill)) = (self.play().tick().0, &self.journey.drill) else { return };
        let round = Some(tick / drill.gap.0)
            .filter(|it| tick.is_multiple_of(drill.gap.0) && (1..=MOST).contains(it));
        let attack = round.and_then(|round| drill.attacks.iter().cycle().nth(round as usize - 1));
        let play = (self.runner.play_mut() as &mut dyn Any).downcast_mut::<Play>();
        if let Some((play, (color, cells))) = play.zip(attack) {
            play.fire(*color, *cells);
        }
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
        let rival = stage
            .and_then(|it| content.opponent_of(&it.at_difficulty(&self.mode.difficulty).stage));
        self.runner.set_bot(0, context.autopilot.and_then(|bot| content.bots.get(bot)));
        self.runner.set_bot(1, rival.as_ref());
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
            let entry =
                Entry { replay: replay.clone(), ..self.entry(context.recorder, &context.save) };
            let game = Finished { outcome, progress: self.play().progress(), turns, entry };
            Results::record(context, (&self.journey, &self.mode), game, &self.moments.happened())
        });
        self.ending = Some(Ending { results, replay, is_scene_due: outcome != Outcome::Draw });
    }

    /// Keeps the replay of a game that is left before its end, and its score if it has nothing to win.
    pub fn abandon(&self, recorder: &mut Recorder, save: &mut SaveWriter, content: &Content) {
        if self.ending.is_none() && !self.journey.is_practice {
            let replay = self.keep_replay(recorder, content);
            if self.is_under_way() && self.stakes(content) != Stakes::Dropped {
                let entry = Entry { replay, ..self.entry(recorder, save) };
                save.finish((&self.journey, &self.mode), false, &entry, 0);
            }
        }
    }

    /// Puts the game aside in the save, if it is one that can be, and says whether it was.
    pub fn suspend(&self, recorder: &Recorder, save: &mut SaveWriter, content: &Content) -> bool {
        let can_suspend = self.stakes(content) == Stakes::Scored { can_suspend: true };
        let Some(play) = self.recordable().filter(|_| can_suspend && self.is_under_way()) else {
            return false;
        };
        let game = Suspended {
            stage: self.journey.stage.clone(),
            mode: self.mode.key(content),
            entry: self.entry(recorder, save),
            replay: archive::written(play, &self.journey, &self.mode, content),
        };
        save.suspend(&self.journey, game);
        true
    }

    fn entry(&self, recorder: &Recorder, save: &Save) -> Entry {
        let standing = self.play().standing();
        Entry {
            character: self.journey.player.clone(),
            score: standing.tally.score,
            level: standing.level,
            seconds: standing.played.0 / Ticks::PER_SECOND,
            combo: standing.tally.deepest_combo,
            name: save.settings.name.clone(),
            date: recorder.archive.as_ref().and_then(|archive| archive.today()),
            replay: None,
        }
    }

    fn keep_replay(&self, recorder: &mut Recorder, content: &Content) -> Option<String> {
        recorder.keep(self.recordable()?, &self.journey, &self.mode, content)
    }
}
