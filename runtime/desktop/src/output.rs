//! The sound device, which may be unplugged and plugged in again at any time.

use kira::{
    AudioManagerSettings, DefaultBackend,
    backend::{Backend, cpal::cpal::ErrorKind},
};
use rorocube_audio::Speakers;

/// Seconds between tries to open a device after one is lost.
const RETRY: f64 = 1.0;

/// A backend that knows when its device has gone.
pub(crate) trait Pluggable: Backend + Sized {
    fn open() -> Option<Speakers<Self>>;
    fn is_lost(&mut self) -> bool;
}

impl Pluggable for DefaultBackend {
    fn open() -> Option<Speakers> {
        Speakers::new(AudioManagerSettings::default())
    }

    /// Whether the stream has had a fatal error. kira cannot be left to recover: it looks for another device
    /// only once, at the moment of the loss, and gives up if there is none.
    fn is_lost(&mut self) -> bool {
        let is_fatal = |kind| {
            !matches!(kind, ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied)
        };
        std::iter::from_fn(|| self.pop_error()).any(|error| is_fatal(error.kind()))
    }
}

pub(crate) struct Output<B: Pluggable = DefaultBackend> {
    pub speakers: Option<Speakers<B>>,
    /// When to look for a device next, in the window's seconds.
    next_try: Option<f64>,
}

impl<B: Pluggable> Default for Output<B> {
    fn default() -> Self {
        Self { speakers: None, next_try: None }
    }
}

impl<B: Pluggable> Output<B> {
    pub fn open() -> Self {
        Self { speakers: B::open(), next_try: None }
    }

    /// Replaces a sound device that has gone. If there has never been a device, one is looked for only when
    /// `is_worth_a_look`, since each failure makes ALSA print errors. Returns the seconds until the next try,
    /// or `None` if no try is due.
    pub fn maintain(&mut self, now: f64, is_worth_a_look: bool) -> Option<f64> {
        if self.speakers.take_if(|speakers| speakers.backend_mut().is_lost()).is_some() {
            self.next_try = Some(now);
        }
        if self.speakers.is_none() && self.next_try.map_or(is_worth_a_look, |due| now >= due) {
            self.speakers = B::open();
            self.next_try = self.next_try.filter(|_| self.speakers.is_none()).map(|_| now + RETRY);
        }
        self.next_try.map(|due| due - now)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use kira::backend::Renderer;

    use super::*;

    thread_local!(static PLUGGED_IN: Cell<bool> = const { Cell::new(true) });

    struct Headphones;

    impl Backend for Headphones {
        type Settings = ();
        type Error = ();

        fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
            PLUGGED_IN.get().then_some((Self, 8000)).ok_or(())
        }

        fn start(&mut self, _: Renderer) -> Result<(), ()> {
            Ok(())
        }
    }

    impl Pluggable for Headphones {
        fn open() -> Option<Speakers<Self>> {
            Speakers::new(AudioManagerSettings::default())
        }

        fn is_lost(&mut self) -> bool {
            !PLUGGED_IN.get()
        }
    }

    #[test]
    fn sound_comes_back_with_its_device() {
        let mut output = Output::<Headphones>::open();
        let mut at = |now, is_plugged_in| {
            PLUGGED_IN.set(is_plugged_in);
            (output.maintain(now, false), output.speakers.is_some())
        };
        assert_eq!(at(0.0, true), (None, true));
        assert_eq!(at(5.0, false), (Some(RETRY), false));
        assert_eq!(at(9.0, false), (Some(RETRY), false));
        assert_eq!(at(9.0 + RETRY, true), (None, true));
    }
}
