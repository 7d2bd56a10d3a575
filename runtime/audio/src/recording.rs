//! WAV, Ogg Vorbis, MP3 and FLAC files to stereo frames.

use std::{f32::consts::FRAC_1_SQRT_2, io::Cursor};

use kira::Frame;
use rorocube_schemas::Unusable;
use symphonia::core::{
    audio::{Channels, Position},
    codecs::CodecParameters,
    errors::Error,
    formats::{FormatReader, TrackType},
    io::MediaSourceStream,
    meta::RawTag,
};

use crate::{FORMATS, Timing, timing::within_limit, wav};

/// Beyond this many frames a second, ten minutes would not fit in memory.
const HIGHEST_RATE: u32 = 384_000;

#[derive(Clone, Copy, PartialEq)]
enum Container {
    Wav,
    Ogg,
    Flac,
    Mp3,
}

impl Container {
    fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            _ if wav::is_wav(bytes) => Some(Self::Wav),
            [b'O', b'g', b'g', b'S', ..] if bytes.get(28..36) != Some(b"OpusHead") => {
                Some(Self::Ogg)
            }
            [b'f', b'L', b'a', b'C', ..] => Some(Self::Flac),
            [b'I', b'D', b'3', ..] => Some(Self::Mp3),
            _ => match bytes[bytes.iter().position(|byte| *byte != 0)?..] {
                // After any padding: a frame's eleven sync bits, and the two that say "layer 3".
                [0xFF, second, ..] if second & 0b1110_0110 == 0b1110_0010 => Some(Self::Mp3),
                _ => None,
            },
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Wav => "WAV",
            Self::Ogg => "Ogg",
            Self::Flac => "FLAC",
            Self::Mp3 => "MP3",
        }
    }

    fn unusable(self, error: &Error) -> Unusable {
        let other_codec = |fix| {
            Unusable::new(
                format!("it is {} with a compression that the game does not play", self.name()),
                fix,
            )
        };
        match (self, error) {
            (_, Error::ResetRequired) => Unusable::new(
                "it is several recordings joined end to end",
                "export it again as one",
            ),
            (Self::Wav, Error::Unsupported(_)) => other_codec("export it as 16-bit PCM"),
            (Self::Ogg, Error::Unsupported(_)) => other_codec("export it as Ogg Vorbis"),
            _ => Unusable::damaged(self.name()),
        }
    }
}

/// Hands `take` the frames, a packet at a time. Gives the timing, and the frames in a second.
pub(crate) fn decode(
    bytes: &[u8],
    mut take: impl FnMut(&[Frame]),
) -> Result<(Timing, u32), Unusable> {
    if wav::is_variant(bytes) {
        return Err(Unusable::new(
            "it is a kind of WAV that the game does not play",
            "export it as plain WAV, 16-bit PCM",
        ));
    }
    let container = Container::of(bytes).ok_or_else(|| Unusable::foreign(bytes, FORMATS))?;
    let (is_wav, is_mp3) = (container == Container::Wav, container == Container::Mp3);
    let (unusable, damaged) =
        (|error: Error| container.unusable(&error), || Unusable::damaged(container.name()));
    let mended = if is_wav { wav::with_lengths(bytes)? } else { without_last_tag(bytes).into() };
    let stream = MediaSourceStream::new(Box::new(Cursor::new(&mended[..])), Default::default());
    let mut reader = symphonia::default::get_probe()
        .probe(&Default::default(), stream, Default::default(), Default::default())
        .map_err(unusable)?;
    let track = reader
        .default_track(TrackType::Audio)
        .cloned()
        .ok_or_else(|| unusable(Error::Unsupported("no sound")))?;
    let Some(CodecParameters::Audio(codec)) = &track.codec_params else { return Err(damaged()) };
    let rate = codec.sample_rate.filter(|rate| *rate > 0).ok_or_else(damaged)?;
    if rate > HIGHEST_RATE {
        let cause = format!("its sample rate is past the limit of {HIGHEST_RATE} Hz");
        return Err(Unusable::past_limit(cause, "export it at 44100 or 48000 Hz"));
    }
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(codec, &Default::default())
        .map_err(unusable)?;

    let seconds = |frames: u64| frames as f64 / f64::from(rate);
    let (mut count, mut samples, mut frames) = (0, Vec::new(), Vec::new());
    let mut stamps: Option<(i64, i64)> = None;
    loop {
        // An MP3 file has no end mark, and its players pass over a frame that does not decode.
        let packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id != track.id => continue,
            Ok(Some(packet)) => packet,
            Ok(None) => break,
            Err(Error::IoError(_)) if is_mp3 => break,
            Err(error) => return Err(unusable(error)),
        };
        stamps = Some((stamps.map_or(packet.pts.get(), |(first, _)| first), packet.pts.get()));
        let buffer = match decoder.decode(&packet) {
            Err(Error::DecodeError(_)) if is_mp3 => continue,
            decoded => decoded.map_err(unusable)?,
        };
        let gains = stereo_gains(buffer.spec().channels());
        buffer.copy_to_vec_interleaved::<f32>(&mut samples);
        frames.clear();
        frames.extend(
            samples.chunks_exact(gains.len().max(1)).map(|channels| mixed(channels, &gains)),
        );
        count += frames.len() as u64;
        within_limit(seconds(count))?;
        take(&frames);
    }
    // Only an MP3 file that tells its encoder's delay counts its frames; others' lengths are estimates.
    let promised = track.num_frames.filter(|_| !is_wav && (!is_mp3 || track.delay.is_some()));
    // The reader passes over damage in the middle of a file, and the packets' times then jump.
    let spanned = stamps.filter(|_| !is_wav && !is_mp3).map(|(first, last)| last.abs_diff(first));
    let promised = promised.max(spanned);
    const LEEWAY: f64 = 0.1;
    if count == 0 && !is_wav
        || promised.is_some_and(|promised| seconds(count) + LEEWAY < seconds(promised))
    {
        return Err(damaged());
    }
    let (loop_start, loop_end) = match is_wav.then(|| wav::sampler_loop(bytes)).flatten() {
        Some(frames) => (Some(seconds(frames.start)), Some(seconds(frames.end))),
        None => tagged_loop(&mut *reader, rate),
    };
    Ok((Timing { length: seconds(count), loop_start, loop_end }, rate))
}

/// Tag editors put an ID3v1 tag after the sound of any format, where a decoder takes it for damage.
fn without_last_tag(bytes: &[u8]) -> &[u8] {
    match bytes.split_last_chunk::<128>() {
        Some((sound, tag)) if tag.starts_with(b"TAG") => sound,
        _ => bytes,
    }
}

/// How much of each channel goes to the left and to the right. All of them together cannot clip.
fn stereo_gains(channels: &Channels) -> Vec<Frame> {
    const LEFT: Position =
        Position::REAR_LEFT.union(Position::SIDE_LEFT).union(Position::FRONT_LEFT_CENTER);
    const RIGHT: Position =
        Position::REAR_RIGHT.union(Position::SIDE_RIGHT).union(Position::FRONT_RIGHT_CENTER);
    let gain = |position: Position| match position {
        Position::FRONT_LEFT => Frame::new(1.0, 0.0),
        Position::FRONT_RIGHT => Frame::new(0.0, 1.0),
        _ if LEFT.contains(position) => Frame::new(FRAC_1_SQRT_2, 0.0),
        _ if RIGHT.contains(position) => Frame::new(0.0, FRAC_1_SQRT_2),
        _ => Frame::from_mono(FRAC_1_SQRT_2),
    };
    let gains = match (channels.count(), channels) {
        (2, _) => return vec![Frame::new(1.0, 0.0), Frame::new(0.0, 1.0)],
        (3.., Channels::Positioned(positions)) => positions.iter().map(gain).collect(),
        (count, _) => vec![Frame::from_mono(1.0); count],
    };
    let total = mixed(&vec![1.0; gains.len()], &gains);
    gains.into_iter().map(|gain| gain / total.left.max(total.right)).collect()
}

fn mixed(channels: &[f32], gains: &[Frame]) -> Frame {
    channels.iter().zip(gains).fold(Frame::ZERO, |sum, (sample, gain)| sum + *gain * *sample)
}

/// The start and end that `LOOPSTART` and `LOOPLENGTH` or `LOOPEND` give, in any case and with or without `_`.
fn tagged_loop(reader: &mut dyn FormatReader, rate: u32) -> (Option<f64>, Option<f64>) {
    let mut log = reader.metadata();
    let mut revisions = Vec::from_iter(std::iter::from_fn(|| log.pop()));
    revisions.extend(log.current().cloned());
    let containers = revisions.iter().flat_map(|revision| {
        revision.per_track.iter().map(|track| &track.metadata).chain([&revision.media])
    });
    let tags: Vec<&RawTag> =
        containers.flat_map(|container| &container.tags).map(|tag| &tag.raw).collect();
    let find = |name: &str| {
        let is_it = |key: String| key.replace(['_', '-'], "").eq_ignore_ascii_case(name);
        // ID3 keeps a tag's own name in a sub-field.
        let is_named = |tag: &&&RawTag| {
            is_it(tag.key.clone())
                || tag.sub_fields.iter().flatten().any(|field| is_it(field.value.to_string()))
        };
        point(&tags.iter().find(is_named)?.value.to_string(), rate)
    };
    let start = find("loopstart");
    // Tools write 0 for "to the end".
    let length = find("looplength").filter(|length| *length > 0.0);
    (
        start,
        length
            .map(|length| start.unwrap_or(0.0) + length)
            .or(find("loopend").filter(|end| *end > 0.0)),
    )
}

/// In seconds, from a count of frames or a time such as `1:02.5`.
fn point(text: &str, rate: u32) -> Option<f64> {
    let text = text.trim();
    if let Ok(frames) = text.parse::<u64>() {
        return Some(frames as f64 / f64::from(rate));
    }
    let seconds =
        text.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + part.parse::<f64>().ok()?));
    seconds.filter(|seconds| seconds.is_finite() && *seconds >= 0.0)
}
