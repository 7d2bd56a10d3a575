//! Sound files as people export them: what passes the check is what plays.

use std::{fs, sync::Arc};

use rorocube_schemas::{Code, Content};
use rorocube_testing::{repository, with_files};

use crate::sound::{listen, peak, speakers};

/// The levels of the samples' three half seconds.
const LEVELS: [f32; 3] = [0.8, 0.2, 0.5];
const RATE: u32 = 8000;

fn sample(name: &str) -> Vec<u8> {
    fs::read(repository().join("tests/samples/sounds").join(name)).unwrap()
}

/// The samples' tone as 16-bit PCM, in every channel that `is_used` picks.
fn wav(channels: u16, is_used: fn(u16) -> bool) -> Vec<u8> {
    let frame = |index: u32| {
        let level = LEVELS[(2 * index / RATE) as usize]
            * (index as f32 * 440.0 / RATE as f32 * std::f32::consts::TAU).sin();
        (0..channels).flat_map(move |channel| {
            (if is_used(channel) { (level * 32767.0) as i16 } else { 0 }).to_le_bytes()
        })
    };
    let data: Vec<u8> = (0..RATE * 3 / 2).flat_map(frame).collect();
    let format = [
        &[1, 0][..],
        &channels.to_le_bytes(),
        &RATE.to_le_bytes(),
        &(RATE * u32::from(channels) * 2).to_le_bytes(),
        &(channels * 2).to_le_bytes(),
        &[16, 0],
    ];
    riff(&[chunk(b"fmt ", &format.concat()), chunk(b"data", &data)].concat())
}

fn chunk(name: &[u8], bytes: &[u8]) -> Vec<u8> {
    [name, &(bytes.len() as u32).to_le_bytes(), bytes].concat()
}

fn riff(chunks: &[u8]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE", chunks].concat())
}

/// Three notes of half a second: loud, soft and loud. `marks` go before the second and the third.
fn midi(division: [u8; 2], marks: [&[u8]; 2]) -> Vec<u8> {
    let note = |velocity: u8| [0, 0x90, 69, velocity, 100, 0x80, 69, 0, 0, 0xB0, 120, 0].to_vec();
    let dry = [0, 0xB0, 91, 0].to_vec();
    let track = [
        dry,
        note(127),
        marks[0].to_vec(),
        note(30),
        marks[1].to_vec(),
        note(127),
        vec![0, 0xFF, 0x2F, 0],
    ]
    .concat();
    [
        &b"MThd\0\0\0\x06\0\0\0\x01"[..],
        &division,
        b"MTrk",
        &(track.len() as u32).to_be_bytes(),
        &track,
    ]
    .concat()
}

/// The shipped content with one more cue, `probe`, and what the check says of it.
fn with_cue(name: &str, bytes: &[u8], fields: &str) -> (Arc<Content>, Vec<(Code, String)>) {
    let manifest = format!("Audio(cues: {{\"probe\": (file: \"{name}\", {fields})}})");
    let content =
        with_files(&[("audio/probe.ron", manifest.as_bytes()), (&format!("audio/{name}"), bytes)])
            .content
            .unwrap();
    let own = content.sources.iter().filter(|(path, _)| path.starts_with("audio/probe"));
    let problems =
        rorocube_tools::check::all(&own.map(|(path, file)| (path.clone(), file.clone())).collect());
    let problems = problems
        .into_iter()
        .filter(|problem| problem.file == "audio/probe.ron" && problem.is_error());
    (
        content,
        problems
            .map(|problem| (problem.code, format!("{} | {}", problem.message, problem.help)))
            .collect(),
    )
}

/// The peak in the middle of each of the first six half seconds, of a cue that passes the check.
fn heard(name: &str, bytes: &[u8], fields: &str) -> Vec<f32> {
    let (content, problems) = with_cue(name, bytes, fields);
    assert_eq!(problems, [], "{name}");
    let mut speakers = speakers(1.0);
    speakers.set_tune(Some(&"probe".into()), &content);
    listen(&mut speakers, 3).chunks(5).map(|half| peak(&half[1..4])).collect()
}

fn assert_near(heard: &[f32], expected: [f32; 6], what: &str) {
    assert!(
        heard.iter().zip(expected).all(|(heard, expected)| (heard - expected).abs() < 0.08),
        "{what}: {heard:?}"
    );
}

#[test]
fn each_format_plays_whatever_its_name_says() {
    let streamed = |length: u32| {
        let mut bytes = wav(1, |_| true);
        bytes[4..8].copy_from_slice(&length.saturating_add(36).to_le_bytes());
        bytes[40..44].copy_from_slice(&length.to_le_bytes());
        bytes
    };
    let files = [
        ("probe.mp3", sample("looped.mp3")),
        ("probe.flac", sample("looped.flac")),
        ("probe.wav", sample("looped.ogg")),
        ("probe.mid", sample("looped.flac")),
        ("probe.wav", sample("adpcm.wav")),
        ("probe.wav", wav(6, |_| true)),
        ("probe.wav", streamed(0)),
        ("probe.wav", streamed(0x7FFF_F000)),
        ("probe.wav", streamed(u32::MAX)),
    ];
    for (index, (name, bytes)) in files.iter().enumerate() {
        assert_near(
            &heard(name, bytes, "min_ms: 1490, max_ms: 1550"),
            [0.8, 0.2, 0.5, 0.0, 0.0, 0.0],
            &format!("file {index}"),
        );
    }
}

#[test]
fn no_channel_of_surround_sound_is_lost() {
    let alone: [fn(u16) -> bool; 3] =
        [|channel| channel == 2, |channel| channel == 3, |channel| channel == 5];
    for is_used in alone {
        assert!(heard("probe.wav", &wav(6, is_used), "")[0] > 0.1);
    }
}

#[test]
fn a_recording_loops_by_its_own_points_or_the_manifest_s() {
    let mut sampler = [0_u32; 15];
    (sampler[7], sampler[11], sampler[12]) = (1, RATE / 2, RATE - 1);
    let marked = riff(
        &[&wav(1, |_| true)[12..], &chunk(b"smpl", sampler.map(u32::to_le_bytes).as_flattened())]
            .concat(),
    );
    for (name, bytes) in [
        ("probe.ogg", sample("looped.ogg")),
        ("probe.flac", sample("looped.flac")),
        ("probe.mp3", sample("looped.mp3")),
        ("probe.wav", marked),
    ] {
        assert_near(&heard(name, &bytes, "looping: true"), [0.8, 0.2, 0.2, 0.2, 0.2, 0.2], name);
    }
    assert_near(
        &heard("probe.wav", &wav(2, |_| true), "looping: true"),
        [0.8, 0.2, 0.5, 0.8, 0.2, 0.5],
        "whole",
    );
    let fields = "looping: true, loop_start_ms: 1000, loop_end_ms: 1500";
    assert_near(
        &heard("probe.ogg", &sample("looped.ogg"), fields),
        [0.8, 0.2, 0.5, 0.5, 0.5, 0.5],
        "manifest",
    );
}

#[test]
fn midi_loops_by_each_convention() {
    // 100 ticks are half a second at both: a beat of 100 at 120 a minute, and 25 frames of 8 a second.
    const BEATS: [u8; 2] = [0, 100];
    const SMPTE: [u8; 2] = [0xE7, 8];
    let controller = |number: u8| vec![0, 0xB0, number, 0];
    let marker = |name: &str| [&[0, 0xFF, 6, name.len() as u8], name.as_bytes()].concat();
    let cases = [
        (BEATS, [controller(116), controller(117)], "", "LSSSSS"),
        (SMPTE, [controller(116), controller(117)], "", "LSSSSS"),
        (BEATS, [marker("loopStart"), marker("LOOP_END")], "", "LSSSSS"),
        (BEATS, [controller(110), controller(111)], "", "LSSSSS"),
        (BEATS, [controller(111), vec![]], "", "LSLSLS"),
        (BEATS, [vec![], vec![]], "", "LSLLSL"),
        (BEATS, [vec![], vec![]], "loop_start_ms: 1000", "LSLLLL"),
    ];
    for (division, [start, end], fields, expected) in cases {
        let peaks = heard(
            "probe.midi",
            &midi(division, [&start, &end]),
            &format!("looping: true, {fields}"),
        );
        let letter = |peak: &f32| {
            if *peak > peaks[0] / 2.0 {
                'L'
            } else if *peak > 0.0001 {
                'S'
            } else {
                '.'
            }
        };
        assert_eq!(
            String::from_iter(peaks.iter().map(letter)),
            expected,
            "{start:?} {fields}: {peaks:?}"
        );
    }
}

#[test]
fn a_file_that_cannot_be_played_is_refused_with_its_cause_and_fix() {
    let cut = |bytes: Vec<u8>| bytes[..bytes.len() * 9 / 10].to_vec();
    let cases = [
        (
            wav(1, |_| true)[..44 + 12_000].to_vec(),
            "",
            "cut short, with 50% of its sound | copy or export it again",
        ),
        (cut(sample("looped.ogg")), "", "its Ogg data is cut short or damaged"),
        (cut(sample("looped.flac")), "", "its FLAC data is cut short or damaged"),
        (
            [b"RF64", &wav(1, |_| true)[4..]].concat(),
            "",
            "a kind of WAV that the game does not play",
        ),
        (sample("looped.mp3")[..3000].to_vec(), "", "its MP3 data is cut short or damaged"),
        (cut(midi([0, 100], [&[], &[]])), "", "its MIDI data is cut short or damaged"),
        (midi([0, 0], [&[], &[]]), "", "its MIDI data is cut short or damaged"),
        (b"MThd\0\0\0\x06\0\x01\0\0\0\x60".to_vec(), "", "it has no tracks"),
        (sample("opus.ogg"), "", "its format is OPUS | export it as WAV, Ogg Vorbis"),
        (sample("gsm.wav"), "", "export it as 16-bit PCM"),
        (
            b"version https://git-lfs.github.com/spec/v1\n".to_vec(),
            "",
            "Git LFS pointer, and not the file itself | run `git lfs pull`",
        ),
        (Vec::new(), "", "it is empty"),
        (
            wav(1, |_| true),
            "looping: true, loop_end_ms: 2000",
            "it lasts 1500 ms, and this cue loops at 2000 ms",
        ),
        (
            riff(&[&wav(1, |_| true)[12..36], &chunk(b"data", &[])].concat()),
            "looping: true",
            "its loop ends where it starts",
        ),
    ];
    for (bytes, fields, words) in cases {
        let (content, problems) = with_cue("probe.wav", &bytes, fields);
        assert!(
            matches!(&problems[..], [(Code::BadAsset, said)] if said.contains(words)),
            "{words}: {problems:?}"
        );

        let mut speakers = speakers(1.0);
        speakers.set_tune(Some(&"probe".into()), &content);
        speakers.play(&"clear".into(), &content);
        assert!(peak(&listen(&mut speakers, 1)) > 0.03, "{words}: other sounds stop");
    }
}

#[test]
fn loop_points_that_cannot_apply_are_an_error_at_load() {
    for fields in ["loop_start_ms: 5", "looping: true, loop_start_ms: 5, loop_end_ms: 5"] {
        let manifest = format!(
            "Audio(cues: {{\"probe\": (file: \"default:audio/effects/page.wav\", {fields})}})"
        );
        assert_eq!(
            with_files(&[("audio/probe.ron", manifest.as_bytes())]).problems[0].code,
            Code::Contradiction
        );
    }
}

#[test]
fn tags_padding_and_loops_that_were_never_set_are_no_fault() {
    let tag = [&b"TAG"[..], &[0; 125]].concat();
    let unset = [&[0; 28][..], &1_u32.to_le_bytes(), &[0; 28]].concat();
    let mp3 = sample("looped.mp3");
    let first_frame =
        mp3.windows(2).position(|pair| pair[0] == 0xFF && pair[1] & 0xE6 == 0xE2).unwrap();
    let files = [
        [sample("looped.flac"), tag].concat(),
        [&[0; 500], &mp3[first_frame..]].concat(),
        riff(&[&wav(1, |_| true)[12..], &chunk(b"smpl", &unset)].concat()),
        b"MThd\0\0\0\x06\0\0\0\x01\0\x60MTrk\0\0\0\x10\0\x90\x3C\x7F\x60\x80\x3C\0\0\xB0\x6F\0\0\xFF\x2F\0".to_vec(),
    ];
    for (index, bytes) in files.iter().enumerate() {
        assert_eq!(with_cue("probe.wav", bytes, "looping: true").1, [], "file {index}");
    }
}
