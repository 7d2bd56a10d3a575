//! Every cue, rendered through kira as the speakers would get it.

use kira::{
    AudioManagerSettings,
    backend::{Backend, Renderer},
};
use rorocube_audio::Speakers;
use rorocube_testing::{shipped, with_files};

/// Not the synthesiser's own rate, so that resampling is covered.
const RATE: usize = 32_000;

/// A sound device that is asked for its samples.
pub struct Offline(Option<Renderer>);

impl Backend for Offline {
    type Settings = ();
    type Error = ();

    fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
        Ok((Self(None), RATE as u32))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.0 = Some(renderer);
        Ok(())
    }
}

pub fn speakers(volume: f32) -> Speakers<Offline> {
    let mut speakers = Speakers::new(AudioManagerSettings::default()).unwrap();
    speakers.set_volumes((volume, volume));
    speakers
}

/// The peak and the root mean square of each tenth of a second.
pub fn listen(speakers: &mut Speakers<Offline>, seconds: usize) -> Vec<(f32, f32)> {
    let (renderer, mut samples) =
        (speakers.backend_mut().0.as_mut().unwrap(), vec![0.0; RATE / 10 * 2]);
    let tenth = |_| {
        renderer.on_start_processing();
        renderer.process(&mut samples, 2);
        let power =
            samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32;
        (samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak)), power.sqrt())
    };
    (0..seconds * 10).map(tenth).collect()
}

pub fn peak(levels: &[(f32, f32)]) -> f32 {
    levels.iter().fold(0.0, |peak, level| level.0.max(peak))
}

#[test]
fn sounds_and_jingles_are_heard_end_in_time_and_do_not_clip() {
    let content = shipped();
    for (id, cue) in content.cues.iter().filter(|(_, cue)| !cue.entry.looping) {
        let mut speakers = speakers(1.0);
        speakers.play(id, &content);
        let levels = listen(&mut speakers, 7);
        let tenths = levels
            .iter()
            .rposition(|level| level.0 > 0.005)
            .unwrap_or_else(|| panic!("{id} is silent"));
        assert!(
            tenths as u32 * 100 <= cue.entry.max_ms.map_or(3000, |limit| limit.0),
            "{id} lasts {tenths} tenths"
        );
        assert!((0.03..0.95).contains(&peak(&levels)), "{id} peaks at {}", peak(&levels));
    }
}

#[test]
fn tunes_loop_without_a_gap_at_an_even_level() {
    let content = shipped();
    let tunes: Vec<_> = content.cues.iter().filter(|(_, cue)| cue.entry.looping).collect();
    assert_eq!(tunes.len(), 4 + content.characters.len() + 20 + 3);
    for (id, cue) in tunes {
        assert!(cue.entry.min_ms.is_some_and(|limit| limit.0 >= 20_000), "{id} declares no length");
        let mut speakers = speakers(1.0);
        speakers.set_tune(Some(id), &content);
        let once_round = rorocube_tools::sound::length(&cue.file).unwrap().0 as usize / 1000;
        let levels = listen(&mut speakers, once_round + 4);
        let loudness = (levels.iter().map(|level| level.1 * level.1).sum::<f32>()
            / levels.len() as f32)
            .sqrt();
        assert!(
            peak(&levels) < 0.95 && (0.04..0.16).contains(&loudness),
            "{id}: peak {}, level {loudness}",
            peak(&levels)
        );
        assert!(
            levels.windows(20).all(|two_seconds| peak(two_seconds) > 0.03),
            "{id} falls silent"
        );

        speakers.set_tune(None, &content);
        assert_eq!(peak(&listen(&mut speakers, 1)[5..]), 0.0, "{id} does not stop");
    }
}

#[test]
fn the_volume_scales_the_sound_down_to_silence() {
    let content = shipped();
    let [full, half, off] = [1.0, 0.5, 0.0].map(|volume| {
        let mut speakers = speakers(volume);
        listen(&mut speakers, 1);
        speakers.play(&"clear".into(), &content);
        peak(&listen(&mut speakers, 1))
    });
    assert!((half / full - 0.5).abs() < 0.01 && off == 0.0, "{full} {half} {off}");
}

#[test]
fn a_tune_whose_loop_takes_no_time_is_reported_and_plays_once() {
    // One track: the loop's start and end together, and then a note.
    let tune = b"MThd\0\0\0\x06\0\0\0\x01\0\x60MTrk\0\0\0\x14\0\xB0\x74\0\0\xB0\x75\0\0\x90\x3C\x7F\x60\x80\x3C\0\0\xFF\x2F\0";
    let id = shipped().characters["boy"].tune.clone();
    let content = with_files(&[(&shipped().cues[&id].file.path, tune)]).content.unwrap();
    assert_eq!(
        rorocube_tools::sound::length(&content.cues[&id].file),
        Err("its loop ends where it starts".into())
    );
    let mut speakers = speakers(1.0);
    speakers.set_tune(Some(&id), &content);
    let heard = listen(&mut speakers, 3);
    assert!(heard[1].0 > 0.001 && heard[29].0 == 0.0, "{heard:?}");
}
