//! Each thing that reads a user's bytes, with what must hold of it whatever they are.

use std::{cell::RefCell, fs, sync::LazyLock};

use rorocube_desktop::Store;
use rorocube_game::{Destination, Game, Launch};
use rorocube_headless::HeadlessRenderer;
use rorocube_schemas::{
    Document, Kind, SourceFile, Sources, folder, link,
    model::Word,
    pack,
    ron::{self, Class, Edit, Step, ValuePath},
};
use rorocube_sim::{Play, Random, Stream, Ticks};
use rorocube_tools::sheet;
use serde_json::{Value, json};

use crate::{Player, all_own, assert_sound, mash, mutated, repository, shipped};

/// One reader.
pub struct Target {
    /// As `tools/dev fuzz` takes it.
    pub name: &'static str,
    /// Panics on a find.
    pub run: fn(&[u8]),
    /// Sound inputs to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

/// Every reader.
pub const TARGETS: [Target; 6] = [
    Target { name: "ron", run: edit_ron, seeds: ron_seeds },
    Target { name: "board", run: play_board, seeds: board_seeds },
    Target { name: "sheet", run: import_sheet, seeds: || vec![sheet::export(&FEW_FILES).unwrap()] },
    Target { name: "pack", run: open_pack, seeds: pack_seeds },
    Target { name: "replay", run: watch_replay, seeds: replay_seeds },
    Target {
        name: "save",
        run: open_save,
        seeds: || vec![fs::read(repository().join("tests/samples/save-format-1.json")).unwrap()],
    },
];

/// One stage of each kind.
const STAGES: [&str; 5] = ["mission-5-3", "fruit-fall", "swap-1", "versus-1", "puzzle-35"];
const CHECKSUM_BYTES: usize = 16;

static FEW_FILES: LazyLock<Sources> = LazyLock::new(|| {
    let is_kept = |file: &SourceFile| ["game", "lesson-1", "mission-1-1"].contains(&file.id());
    shipped().sources.clone().into_iter().filter(|(_, file)| is_kept(file)).collect()
});

thread_local! {
    static SCRATCH: tempfile::TempDir = tempfile::tempdir().unwrap();
    static VIEWER: RefCell<Player> = RefCell::new(Player::new(shipped(), [80, 60]));
}

/// The same bytes always make the same choices.
fn random_for(bytes: &[u8]) -> Random {
    Random::new(SourceFile::hash_of(bytes), Stream::Feed)
}

fn ron_seeds() -> Vec<Vec<u8>> {
    let sources = &all_own();
    let small = |kind: Kind| kind.at_home(sources).filter(|file| file.bytes.len() < 4000).take(3);
    Kind::files().flat_map(small).map(|file| file.bytes.to_vec()).collect()
}

fn comments(text: &str) -> usize {
    ron::tokens(text).filter(|token| token.class.is_comment()).count()
}

/// All but white space, commas and comments.
fn substance(text: &str) -> Vec<&str> {
    let kept =
        ron::tokens(text).filter(|token| !token.class.is_comment() && token.class != Class::Comma);
    kept.map(|token| &text[token.span]).collect()
}

/// Formatting keeps values and comments, and so does an edit, but for what it is meant to change.
fn edit_ron(bytes: &[u8]) {
    let words = String::from_utf8_lossy(bytes);
    let kind = Kind::files()
        .filter_map(|kind| Some((words.find(&format!("{}(", kind.root_name()))?, kind)))
        .min();
    let file =
        SourceFile::of_kind(Some(kind.map_or(Kind::Stage, |found| found.1)), "a.ron", bytes.into());
    file.problems.iter().for_each(|problem| drop(problem.render(false)));
    let Some((text, parsed)) = file.text.as_deref().zip(file.parsed.as_ref()) else { return };
    let value =
        |file: &SourceFile| file.parsed.as_ref().expect("it no longer parses").value.clone();
    let tidy = ron::format(text).unwrap();
    assert_eq!((substance(&tidy), comments(&tidy)), (substance(text), comments(text)));
    assert!(!file.problems.is_empty() || value(&file.with_text(&tidy)) == parsed.value);
    assert_eq!(ron::format(&tidy).unwrap(), tidy, "formatting again changes it");

    let (mut places, mut random) = (Vec::<(ValuePath, Value, Value)>::new(), random_for(bytes));
    file.kind.unwrap().shape().walk(&parsed.value, &mut |path, shape, value| {
        places.push((path.clone(), value.clone(), shape.blank(&|_| "a \"new\" one".into())));
    });
    for _ in 0..4 {
        let Some((path, old, blank)) =
            random.pick(places.iter().filter(|place| !place.0.0.is_empty())).cloned()
        else {
            return;
        };
        let edit = match random.below(5) {
            0 => Edit::Remove(path),
            1 => Edit::Insert(path, blank),
            2 => Edit::Move(path, random.below(3) as usize),
            3 => Edit::Set(path, blank),
            _ => Edit::Set(path, old.clone()),
        };
        let Some(edited) = file.edited(&edit) else { continue };
        let after = edited.text.as_deref().unwrap();
        assert!(edited.parsed.is_some(), "{edit:?} made this, which does not parse:\n{after}");
        assert_eq!(comments(after), comments(text), "{edit:?} made:\n{after}");
        if file.problems.is_empty() && edited.problems.is_empty() {
            let actual = value(&edited);
            assert_eq!(
                Some(&actual),
                modelled(&parsed.value, &edit, &actual).as_ref(),
                "{edit:?} made:\n{after}"
            );
        }
    }
}

/// The edit, made to the values alone. What it writes is taken from `actual`, where defaults may differ.
fn modelled(before: &Value, edit: &Edit, actual: &Value) -> Option<Value> {
    let (mut root, (last, parents)) = (before.clone(), edit.path().0.split_last()?);
    let parent = parents.iter().try_fold(&mut root, |value, step| match step {
        Step::Key(key) => value.get_mut(key),
        Step::Index(index) => value.get_mut(index),
    })?;
    let written = edit.path().get(actual).cloned();
    match (parent, last, edit) {
        (Value::Object(fields), Step::Key(key), _) => {
            match written.filter(|_| matches!(edit, Edit::Set(..))) {
                Some(new) => drop(fields.insert(key.clone(), new)),
                None => drop(fields.remove(key)),
            }
        }
        (Value::Array(items), &Step::Index(index), Edit::Set(..)) => items[index] = written?,
        (Value::Array(items), &Step::Index(index), Edit::Insert(..)) => {
            items.insert(index, written?)
        }
        (Value::Array(items), &Step::Index(index), Edit::Remove(_)) => drop(items.remove(index)),
        (Value::Array(items), &Step::Index(index), Edit::Move(_, to)) => {
            let item = items.remove(index);
            items.insert((*to).min(items.len()), item);
        }
        _ => return None,
    }
    Some(root)
}

fn board_seeds() -> Vec<Vec<u8>> {
    let sources = folder::read(&repository().join("content"));
    let boards =
        sources.values().filter_map(|file| file.parsed.as_ref()?.value["board"].as_array());
    boards
        .map(|rows| rows.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("\n").into())
        .collect()
}

/// Lines of text are a drawn board, in each family. One that is taken must play soundly.
fn play_board(bytes: &[u8]) {
    let (words, mut random) = (String::from_utf8_lossy(bytes), random_for(bytes));
    for stage in &STAGES[..3] {
        let scenario =
            json!({ "stage": stage, "board": Vec::from_iter(words.lines()), "steps": [] });
        let text = ron::to_document(Kind::Scenario, &scenario);
        let file = SourceFile::new("tests/a.ron", text.as_bytes().into());
        let Some(Document::Scenario(scenario)) =
            file.document().filter(|_| file.problems.is_empty())
        else {
            return;
        };
        let Ok(setup) = shipped().scenario_setup(&file, scenario) else { continue };
        let mut play = Play::new(setup, 1);
        for _ in 0..200 {
            play.step(&[mash(&mut random)]);
            assert_sound(&play);
        }
    }
}

/// A sheet is refused with a reason, or leaves every file sound.
fn import_sheet(bytes: &[u8]) {
    match sheet::import(&FEW_FILES, "a.csv", bytes) {
        Ok(imported) => {
            imported.changes.0.values().flatten().for_each(|file| assert_eq!(file.problems, []))
        }
        Err(problems) => assert!(
            !problems.is_empty()
                && problems.iter().all(|problem| !problem.render(false).is_empty())
        ),
    }
}

fn pack_seeds() -> Vec<Vec<u8>> {
    let whole = pack::write(&FEW_FILES).unwrap();
    vec![whole[..whole.len() - CHECKSUM_BYTES].to_vec(), whole]
}

/// As it is; and with a checksum that fits, since otherwise nothing would get past that.
fn open_pack(bytes: &[u8]) {
    let summed = [bytes, &xxhash_rust::xxh3::xxh3_128(bytes).to_le_bytes()].concat();
    let path = SCRATCH.with(|scratch| scratch.path().join("a.pack"));
    for bytes in [bytes, &summed] {
        fs::write(&path, bytes).unwrap();
        let problems = pack::read(&path).map(|files| link(&folder::from_memory(files)).problems);
        problems.iter().flatten().for_each(|problem| drop(problem.render(false)));
    }
}

fn replay_seeds() -> Vec<Vec<u8>> {
    let record = |stage: &str| {
        let (mut play, mut random) =
            (Play::new(shipped().stages[stage].setup(0).clone(), 1), random_for(&[]));
        (0..300).for_each(|_| play.step(&[mash(&mut random), mash(&mut random)]));
        ron::to_document(Kind::Replay, &play.record(stage, None)).into_bytes()
    };
    STAGES.map(record).into()
}

/// A replay carries its own rules, so they must play soundly, and be drawn in the look of other ones.
fn watch_replay(bytes: &[u8]) {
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

/// A save is opened or set aside, and outlasts the next one; and the screens can show whatever was opened.
fn open_save(bytes: &[u8]) {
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
