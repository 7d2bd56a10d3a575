//! What the synthesiser would not survive in a MIDI file.

use midly::{MetaMessage, MidiMessage, Smf, TrackEventKind};

const LOOP_START: u8 = 116;
const LOOP_END: u8 = 117;

/// Whether a MIDI file has a loop that takes no time, which a sequencer would go round for ever.
pub fn has_empty_loop(bytes: &[u8]) -> bool {
    let Ok(file) = Smf::parse(bytes) else { return false };
    // A loop with no start goes back to the beginning.
    let (mut starts, mut ends, mut stands_still) = (vec![0], Vec::new(), false);
    for track in &file.tracks {
        let mut tick = 0_u64;
        for event in track {
            tick += u64::from(event.delta.as_int());
            match event.kind {
                TrackEventKind::Midi {
                    message: MidiMessage::Controller { controller, .. },
                    ..
                } => match controller.as_int() {
                    LOOP_START => starts.push(tick),
                    LOOP_END => ends.push(tick),
                    _ => {}
                },
                TrackEventKind::Meta(MetaMessage::Tempo(tempo)) => stands_still |= tempo == 0,
                _ => {}
            }
        }
    }
    // Play never gets past the first end.
    ends.iter().min().is_some_and(|end| stands_still || starts.contains(end))
}
