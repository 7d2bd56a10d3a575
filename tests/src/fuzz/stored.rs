//! What the programs store and open again: packs, replays and saves.

use std::{cell::RefCell, fs};

use rorocube_desktop::Store;
use rorocube_game::{Destination, Game, Launch};
use rorocube_headless::HeadlessRenderer;
use rorocube_schemas::{Document, Kind, SourceFile, bundle, folder, link, model::Word, pack, ron};
use rorocube_sim::{Play, Ticks};

use super::{FEW_FILES, SCRATCH, STAGES, random_for};
use crate::{Player, assert_sound, mash, mutated, repository, shipped};

const CHECKSUM_BYTES: usize = 16;

thread_local! {
    static VIEWER: RefCell<Player> = RefCell::new(Player::new(shipped(), [80, 60]));
}

pub(super) fn pack_seeds() -> Vec<Vec<u8>> {
    let whole = pack::write(&FEW_FILES).unwrap();
    let manifest = br#"Art(sprites: {"a": (file: "a.png")})"#;
    let for_web =
        [("art/a.ron", &manifest[..]), ("art/a.png", &bundle::stand_in("0123456789abcdef"))];
    let unsummed = |pack: &[u8]| pack[..pack.len() - CHECKSUM_BYTES].to_vec();
    vec![unsummed(&whole), unsummed(&pack::encode(&for_web).unwrap()), whole]
}

/// As it is; and with a checksum that fits, since otherwise nothing would get past that.
pub(super) fn open_pack(bytes: &[u8]) {
    let summed = [bytes, &xxhash_rust::xxh3::xxh3_128(bytes).to_le_bytes()].concat();
    let path = SCRATCH.with(|scratch| scratch.path().join("a.pack"));
    for bytes in [bytes, &summed] {
        fs::write(&path, bytes).unwrap();
        let problems = pack::read(&path).map(|files| link(&folder::from_memory(files)).problems);
        problems.iter().flatten().for_each(|problem| drop(problem.render(false)));
    }
}

pub(super) fn replay_seeds() -> Vec<Vec<u8>> {
    let record = |stage: &str| {
        let (mut play, mut random) =
            (Play::new(shipped().stages[stage].setup(0).clone(), 1), random_for(&[]));
        (0..300).for_each(|_| play.step(&[mash(&mut random), mash(&mut random)]));
        ron::to_document(Kind::Replay, &play.record(stage, None)).into_bytes()
    };
    STAGES.map(record).into()
}

/// A replay carries its own rules, so they must play soundly, and be drawn in the look of other ones.
pub(super) fn watch_replay(bytes: &[u8]) {
    let file = SourceFile::of_kind(Some(Kind::Replay), "a.replay", bytes.into());
    // Changed bytes seldom leave a replay sound, so whole values are changed as well.
    if file.problems.is_empty() {
        let mut random = random_for(bytes);
        let changed = [(); 3].map(|()| mutated(&file, &mut random));
        changed.iter().chain([&file]).for_each(watch);
    }
}

fn watch(file: &SourceFile) {
    let Some(Document::Replay(replay)) = file.document().filter(|_| file.problems.is_empty())
    else {
        return;
    };
    let mut play = Play::replaying(replay, replay.setup.clone()).unwrap();
    while play.is_behind() && play.tick() < Ticks(300) {
        play.step_recorded();
        assert_sound(&play);
    }
    VIEWER.with_borrow_mut(|viewer| {
        if viewer.game.watch("a.replay", Ok(file.bytes.to_vec())).is_ok() {
            viewer.wait(0.1);
            viewer.tap(&[egui::Key::ArrowRight, egui::Key::X, egui::Key::Escape]);
        }
    });
}

pub(super) fn save_seeds() -> Vec<Vec<u8>> {
    vec![fs::read(repository().join("tests/samples/save-format-1.json")).unwrap()]
}

/// A save is opened or set aside, and outlasts the next one; and the screens can show whatever was opened.
pub(super) fn open_save(bytes: &[u8]) {
    let home = SCRATCH.with(|scratch| tempfile::tempdir_in(scratch).unwrap());
    fs::write(home.path().join("save.json"), bytes).unwrap();
    let (mut store, mut save, notice) = Store::open(home.path());
    save.settings.muted ^= true;
    assert_eq!(store.keep(&save), None);
    let is_newer = notice.as_ref().is_some_and(|notice| notice.word == Word::NoticeSaveNewer);
    assert!(is_newer || Store::open(home.path()).1 == save);
    let mut kept =
        home.path().read_dir().unwrap().map(|entry| fs::read(entry.unwrap().path()).unwrap());
    assert!(kept.any(|kept| kept == bytes));
    if notice.is_none() {
        let (mut game, mut camera) =
            (Game::new(shipped(), save, Launch::default()), HeadlessRenderer::new([40, 30], 1.0));
        let mut random = random_for(bytes);
        game.open(&random.pick(Destination::tour(&shipped()).into_iter()).unwrap().1);
        for _ in 0..4 {
            let key = random
                .pick([egui::Key::ArrowRight, egui::Key::ArrowDown, egui::Key::Enter].into_iter())
                .unwrap();
            camera.frame(0.05, vec![Player::key(key, true), Player::key(key, false)], |ui| {
                game.ui(ui, true)
            });
        }
    }
}
