//! Listens to the gamepads on a thread of its own, so that a press wakes a window that has stopped drawing.

use std::{
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use egui::Context;
use gilrs::{Event, Gilrs};

pub(crate) fn listen(ctx: &Context) -> Receiver<Event> {
    let ((sender, events), ctx) = (mpsc::channel(), ctx.clone());
    thread::spawn(move || {
        let Ok(mut gilrs) = Gilrs::new() else { return };
        loop {
            match gilrs.next_event_blocking(None).map(|event| sender.send(event)) {
                Some(Ok(())) => ctx.request_repaint(),
                Some(Err(_)) => return,
                // After an error, asking again at once would spin.
                None => thread::sleep(Duration::from_millis(4)),
            }
        }
    });
    events
}
