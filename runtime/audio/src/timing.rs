//! How long a sound is, and which part of it repeats.

use std::ops::Range;

use rorocube_schemas::{
    Unusable, limits,
    model::{Cue, Millis},
};

/// A sound's length, and the loop points that its file has. All are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    pub(crate) length: f64,
    pub(crate) loop_start: Option<f64>,
    pub(crate) loop_end: Option<f64>,
}

impl Timing {
    /// To the nearest millisecond.
    pub fn length(&self) -> Millis {
        Millis((self.length * 1000.0).round() as u32)
    }

    /// The seconds that repeat when `cue` loops. Its own points come before the file's.
    pub fn looped(&self, cue: &Cue) -> Result<Range<f64>, Unusable> {
        let seconds = |point: Millis| f64::from(point.0) / 1000.0;
        if let Some(point) =
            cue.loop_start_ms.max(cue.loop_end_ms).filter(|point| *point > self.length())
        {
            let cause =
                format!("it lasts {} ms, and this cue loops at {} ms", self.length().0, point.0);
            return Err(Unusable::new(
                cause,
                "move `loop_start_ms` and `loop_end_ms` inside the sound",
            ));
        }
        self.between(cue.loop_start_ms.map(seconds), cue.loop_end_ms.map(seconds))
    }

    /// The seconds that repeat by the file's own points.
    pub fn own_loop(&self) -> Result<Range<f64>, Unusable> {
        self.between(None, None)
    }

    fn between(&self, start: Option<f64>, end: Option<f64>) -> Result<Range<f64>, Unusable> {
        // A player would go round a shorter loop without ever getting on.
        const SHORTEST: f64 = 0.001;
        let start = start.or(self.loop_start).unwrap_or(0.0);
        let end = end.or(self.loop_end).map_or(self.length, |end| end.min(self.length));
        let cause = match end - start {
            SHORTEST.. => return Ok(start..end),
            0.0.. => "its loop ends where it starts",
            _ => "its loop ends before it starts",
        };
        Err(Unusable::new(
            cause,
            "move the file's loop points, or set `loop_start_ms` and `loop_end_ms`",
        ))
    }
}

/// Refuses a sound that has gone on for more than the limit.
pub(crate) fn within_limit(seconds: f64) -> Result<(), Unusable> {
    if seconds <= limits::SOUND_SECONDS.into() {
        return Ok(());
    }
    let cause = format!("it is longer than the limit of {} minutes", limits::SOUND_SECONDS / 60);
    Err(Unusable::past_limit(cause, "shorten it, and let it loop"))
}
