//! A MIDI file as one list of messages, timed in seconds.

use midly::{Format, MetaMessage, MidiMessage, Smf, TrackEventKind};
use rorocube_schemas::Unusable;

use crate::{FORMATS, Timing, timing::within_limit};

/// Microseconds in a beat, until the file says otherwise.
const USUAL_TEMPO: u32 = 500_000;

#[derive(Clone)]
pub(crate) struct Score {
    pub events: Vec<Event>,
    pub timing: Timing,
}

#[derive(Clone)]
pub(crate) struct Event {
    pub seconds: f64,
    pub channel: u8,
    pub message: MidiMessage,
}

impl Score {
    pub fn parse(bytes: &[u8]) -> Result<Self, Unusable> {
        if !bytes.starts_with(b"MThd") && !bytes.starts_with(b"RIFF") {
            return Err(Unusable::foreign(bytes, FORMATS));
        }
        let file = Smf::parse(bytes)
            .ok()
            .filter(|file| is_whole(file, bytes))
            .ok_or_else(|| Unusable::damaged("MIDI"))?;
        let tick_length = |tempo: u32| match file.header.timing {
            midly::Timing::Metrical(ticks) => f64::from(tempo) / 1e6 / f64::from(ticks.as_int()),
            midly::Timing::Timecode(frames, ticks) => {
                1.0 / f64::from(frames.as_f32()) / f64::from(ticks)
            }
        };
        let (mut tick, mut seconds, mut tempo) = (0, 0.0, USUAL_TEMPO);
        let (mut events, mut markers) = (Vec::new(), Vec::new());
        for (at, kind) in merged(&file) {
            seconds += (at - std::mem::replace(&mut tick, at)) as f64 * tick_length(tempo);
            match kind {
                TrackEventKind::Midi { channel, message } => {
                    events.push(Event { seconds, channel: channel.as_int(), message })
                }
                TrackEventKind::Meta(MetaMessage::Tempo(new)) => tempo = new.as_int(),
                TrackEventKind::Meta(MetaMessage::Marker(name) | MetaMessage::CuePoint(name)) => {
                    markers.push((seconds, name))
                }
                _ => {}
            }
        }
        if file.tracks.is_empty() {
            return Err(Unusable::new("it has no tracks", "export it again, with its notes"));
        }
        if !seconds.is_finite() {
            return Err(Unusable::damaged("MIDI"));
        }
        within_limit(seconds)?;
        let (loop_start, loop_end) = loop_points(&events, &markers, seconds);
        Ok(Self { events, timing: Timing { length: seconds, loop_start, loop_end } })
    }
}

impl Event {
    pub fn starts_note(&self) -> bool {
        matches!(self.message, MidiMessage::NoteOn { vel, .. } if vel > 0)
    }
}

/// Whether every track that the header counts is there to its end. The parser gives what it can of a cut file.
fn is_whole(file: &Smf, bytes: &[u8]) -> bool {
    let header = bytes.windows(4).position(|tag| tag == b"MThd");
    let counted =
        header.and_then(|at| Some(u16::from_be_bytes(*bytes.get(at + 10..)?.first_chunk()?)));
    let ends = |track: &midly::Track| {
        track.iter().any(|event| event.kind == TrackEventKind::Meta(MetaMessage::EndOfTrack))
    };
    counted.is_some_and(|count| file.tracks.len() >= count.into()) && file.tracks.iter().all(ends)
}

/// Every track's events, by their ticks from the start.
fn merged<'a>(file: &Smf<'a>) -> Vec<(u64, TrackEventKind<'a>)> {
    let (mut all, mut tick) = (Vec::new(), 0);
    for track in &file.tracks {
        if file.header.format != Format::Sequential {
            tick = 0;
        }
        for event in track {
            tick += u64::from(event.delta.as_int());
            all.push((tick, event.kind));
            if event.kind == TrackEventKind::Meta(MetaMessage::EndOfTrack) {
                break;
            }
        }
    }
    all.sort_by_key(|(tick, _)| *tick);
    all
}

/// By the first convention that the file follows: controllers 116 and 117; markers named `loopStart`
/// and `loopEnd`; controllers 110 and 111; or controller 111 alone, as the start.
fn loop_points(
    events: &[Event],
    markers: &[(f64, &[u8])],
    length: f64,
) -> (Option<f64>, Option<f64>) {
    let controller = |number: u8| {
        let is_it = |event: &&Event| matches!(event.message, MidiMessage::Controller { controller, .. } if controller == number);
        events.iter().find(is_it).map(|event| event.seconds)
    };
    let marker = |name: &str| {
        let letters = |written: &[u8]| {
            Vec::from_iter(
                written
                    .iter()
                    .filter(|byte| byte.is_ascii_alphabetic())
                    .map(u8::to_ascii_lowercase),
            )
        };
        markers
            .iter()
            .find(|(_, written)| letters(written) == name.as_bytes())
            .map(|(seconds, _)| *seconds)
    };
    let conventions = [
        (controller(116), controller(117)),
        (marker("loopstart"), marker("loopend")),
        controller(110).zip(controller(111)).filter(|(start, end)| start < end).unzip(),
        (controller(111).filter(|start| *start < length), None),
    ];
    conventions.into_iter().find(|points| *points != (None, None)).unwrap_or_default()
}
