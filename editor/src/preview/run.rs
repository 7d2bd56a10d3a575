//! The run in the preview: its timeline, and what it was before the last edits.

use rorocube_schemas::model::{Setup, StageId};
use rorocube_sim::{Play, Ticks, Timeline};

pub(super) struct Run {
    pub stage: StageId,
    pub timeline: Timeline,
    /// The tick that the game is at, or was when it left the stage.
    pub position: Ticks,
    score: u64,
    /// The rules before the edits that have not been replayed yet.
    before: Option<Setup>,
    /// A recording that an edit has started afresh, and where it was.
    interrupted: Option<(Timeline, Ticks)>,
    pub comparison: Option<Comparison>,
}

/// The same presses, under the rules before an edit and after it.
pub(super) struct Comparison {
    pub tick: Ticks,
    pub before: u64,
    pub after: u64,
    /// When the game now ends, if that is before `tick`.
    pub ends: Option<Ticks>,
    pub earlier_scores: Vec<(Ticks, u64)>,
}

impl Run {
    pub fn new(stage: StageId, play: &Play) -> Self {
        Self {
            stage,
            timeline: Timeline::new(play),
            position: play.tick(),
            score: play.score(),
            before: None,
            interrupted: None,
            comparison: None,
        }
    }

    pub fn follow(&mut self, play: &Play) {
        self.timeline.follow(play);
        (self.position, self.score) = (play.tick(), play.score());
    }

    /// Takes the stage as it has been edited.
    pub fn retune(&mut self, setup: &Setup) {
        if self.timeline.setup() == setup {
            return;
        }
        let retuned = self.timeline.under(setup.clone());
        let old = std::mem::replace(&mut self.timeline, retuned);
        self.before = Some(self.before.take().unwrap_or_else(|| old.setup().clone()))
            .filter(|before| before != setup);
        self.comparison = None;
        // While a board is painted the game restarts again and again, and none of those runs is worth more than the first.
        if self.score > 0 || self.interrupted.is_none() {
            self.interrupted = (!old.setup().continues_as(setup)).then_some((old, self.position));
        }
    }

    pub fn has_edits(&self) -> bool {
        self.before.is_some()
    }

    /// Plays the run again under the edits, to the tick that it was at.
    pub fn replay(&mut self) -> Option<Play> {
        let before = self.before.take()?;
        if let Some((timeline, position)) = self.interrupted.take() {
            (self.timeline, self.position) =
                (timeline.under(self.timeline.setup().clone()), position);
        }
        let (mut earlier, tick) = (self.timeline.under(before), self.position);
        let (then, now) = (earlier.seek(tick), self.timeline.seek(tick));
        let ends = Some(now.tick()).filter(|ends| *ends < tick);
        self.comparison = Some(Comparison {
            tick,
            before: then.score(),
            after: now.score(),
            ends,
            earlier_scores: earlier.scores(),
        });
        Some(now)
    }
}
