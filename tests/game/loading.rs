//! Files, pictures and sounds that take their time: nothing waits for them, and nothing shows half of them.

use std::{
    io,
    sync::{Arc, RwLock},
    task::Poll,
    thread::sleep,
    time::{Duration, Instant},
};

use rorocube_assets::{AssetStore, Decode, LiveContent, MediaLoader};
use rorocube_schemas::{Changes, Code, SourceFile, Unusable};
use rorocube_testing::{Player, changed, shipped, with_files};

use crate::sound::{listen, peak, speakers};

const STAGE: &str = "stages/missions/mission-1-1.ron";
const BACKGROUND: &str = "art/scenes/classroom.svg";

fn until(what: &str, mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting until {what}");
        sleep(Duration::from_millis(2));
    }
}

fn impatient() -> MediaLoader {
    MediaLoader::in_background(&AssetStore::default(), Duration::ZERO)
}

#[test]
fn content_from_a_slow_server_arrives_whole_with_the_unsaved_edits_over_it() {
    let (open, gate) = async_channel::bounded::<()>(1);
    let paths = Vec::from_iter(shipped().sources.keys().cloned());
    let mut live = LiveContent::remote(paths, move |path| {
        let (gate, file) = (gate.clone(), shipped().sources[path].clone());
        async move {
            if file.path == "game.ron" {
                gate.recv().await.unwrap_err();
            }
            Ok(file.bytes.to_vec())
        }
    });
    let mut unsaved = Changes::default();
    unsaved.put(SourceFile::new(STAGE, changed(STAGE, "\"1-1\"", "\"A\"").as_bytes().into()));
    live.set_unsaved(unsaved);
    assert!(!live.poll_within(Duration::from_millis(50)));
    assert!(live.is_loading() && live.content().is_none() && live.problems().is_empty());

    drop(open);
    until("it has loaded", || live.poll_within(Duration::ZERO));
    assert!(!live.is_loading() && *live.stored() == shipped().sources);
    assert_eq!(live.content().unwrap().stages["mission-1-1"].stage.number, "A");
}

#[test]
fn a_file_that_the_server_lacks_is_named() {
    let mut live = LiveContent::remote(vec![STAGE.into()], |_| async {
        Err(io::Error::new(io::ErrorKind::NotFound, "404"))
    });
    live.poll();
    let problem = live.problems().iter().find(|problem| problem.file == STAGE).unwrap();
    assert!(problem.code == Code::Unreadable && problem.message.contains("404"), "{problem}");
}

#[test]
fn a_long_decode_holds_up_no_frame_and_is_shared() {
    static GATE: RwLock<()> = RwLock::new(());
    struct Slow;

    impl Decode for Slow {
        fn from_file(_: &SourceFile) -> Result<Self, Unusable> {
            drop(GATE.read());
            Ok(Self)
        }
    }

    let (shut, mut loader) = (GATE.write(), impatient());
    let file = Arc::new(SourceFile::new("art/a.png", [1].into()));
    let [mut first, mut second] = [(); 2].map(|()| loader.load::<Slow>(&file));
    assert!(loader.wait(&mut first).is_pending());
    drop(shut);
    until("it is decoded", || loader.wait(&mut first).is_ready());
    let Poll::Ready(Some(again)) = loader.wait(&mut second) else { panic!("it is not shared") };
    assert!(Arc::ptr_eq(first.ready().unwrap(), &again));
}

#[test]
fn pictures_made_in_the_background_come_to_the_same_and_an_old_one_stands_in_for_its_successor() {
    let picture = |player: &mut Player| {
        player.frame(0.0, Vec::new());
        player.camera.picture()
    };
    let mut patient = Player::playing(shipped(), "mission-1-1");
    let before = picture(&mut patient);
    let mut player = Player::new(shipped(), [400, 300]);
    player.game.set_loader(impatient());
    player.game.open_stage(&"mission-1-1".into(), false);
    player.skip(0);
    // Until it has all of its pictures, a new screen is one colour.
    until("the stage is shown", || {
        let shown = picture(&mut player);
        let is_veiled = shown.pixels().all(|pixel| pixel == shown.get_pixel(0, 0));
        assert!(is_veiled || shown == before);
        !is_veiled
    });

    let cover = r#"<path d="M0 0H9000V9000H0Z" fill="lime"/></svg>"#;
    let green =
        String::from_utf8_lossy(&shipped().sources[BACKGROUND].bytes).replace("</svg>", cover);
    let content = with_files(&[(BACKGROUND, green.as_bytes())]).content.unwrap();
    [&mut patient, &mut player].into_iter().for_each(|it| it.game.set_content(&content));
    let after = picture(&mut patient);
    assert!(after != before);
    until("the new background is shown", || {
        let shown = picture(&mut player);
        assert!(shown == before || shown == after);
        shown == after
    });
}

#[test]
fn cues_that_are_asked_for_before_they_are_decoded_are_heard_once_they_are() {
    let content = shipped();
    for is_tune in [false, true] {
        let mut speakers = speakers(1.0);
        speakers.set_loader(impatient());
        match is_tune {
            true => speakers.set_tune(Some(&"title".into()), &content),
            false => speakers.play(&"ready".into(), &content),
        }
        until("it has started", || !speakers.update(&content));
        assert!(peak(&listen(&mut speakers, 1)) > 0.03);
    }
}
