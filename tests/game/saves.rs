//! A save is never lost.

use std::{fs, path::Path};

use rorocube_desktop::Store;
use rorocube_game::Save;
use rorocube_schemas::model::Word;
use serde_json::{Value, json};

const FORMAT_1: &str = include_str!("../samples/save-format-1.json");

fn speaking(language: &str) -> Save {
    let mut save = Save::default();
    save.settings.language = Some(language.into());
    save
}

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

#[test]
fn format_1_opens_whole_and_is_written_back_whole() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("save.json"), FORMAT_1).unwrap();
    let (mut store, mut save, notice) = Store::open(home.path());
    save.settings.full_screen = true;
    assert_eq!((notice, store.keep(&save)), (None, None));
    let mut expected: Value = FORMAT_1.parse().unwrap();
    expected["settings"]["full_screen"] = json!(true);
    assert_eq!(read(home.path(), "save.json").parse::<Value>().unwrap(), expected);
    assert_eq!(read(home.path(), "save.backup.json"), FORMAT_1);
}

#[test]
fn a_damaged_save_is_kept_and_the_one_before_it_opens() {
    let home = tempfile::tempdir().unwrap();
    let mut store = Store::open(home.path()).0;
    assert_eq!([store.keep(&speaking("en")), store.keep(&speaking("zh-Hans"))], [None, None]);
    for (count, damage) in [(1, &FORMAT_1[..200]), (2, ""), (3, r#"{"format": 1, "won": 7}"#)] {
        fs::write(home.path().join("save.json"), damage).unwrap();
        let (_, save, notice) = Store::open(home.path());
        let notice = notice.unwrap();
        assert_eq!(
            (save, notice.word, read(home.path(), &notice.detail).as_str()),
            (speaking("en"), Word::NoticeSaveRestored, damage)
        );
        assert_eq!(notice.detail, format!("damaged-{count}.save.json"));
    }
}

#[test]
fn what_a_kill_during_saving_leaves_behind_does_no_harm() {
    let home = tempfile::tempdir().unwrap();
    Store::open(home.path()).0.keep(&speaking("en"));
    fs::write(home.path().join(".saving-abc123"), &FORMAT_1[..50]).unwrap();
    let old = fs::File::create(home.path().join(".saving-old")).unwrap();
    old.set_modified(std::time::UNIX_EPOCH).unwrap();
    let (_, save, notice) = Store::open(home.path());
    assert_eq!((save, notice), (speaking("en"), None));
    // A fresh one may be another program's.
    assert_eq!(
        [".saving-abc123", ".saving-old"].map(|name| home.path().join(name).exists()),
        [true, false]
    );
}

#[test]
fn a_newer_save_is_left_alone() {
    let (home, newer) =
        (tempfile::tempdir().unwrap(), r#"{"format": 2, "settings": "quite different"}"#);
    fs::write(home.path().join("save.json"), newer).unwrap();
    let (mut store, _, notice) = Store::open(home.path());
    store.keep(&speaking("en"));
    assert_eq!(
        (notice.unwrap().word, read(home.path(), "save.json").as_str()),
        (Word::NoticeSaveNewer, newer)
    );
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 1);
}

#[test]
fn a_failure_to_save_is_told_once_and_made_good_at_the_end() {
    let home = tempfile::tempdir().unwrap();
    let mut store = Store::open(&home.path().join("saves")).0;
    fs::write(home.path().join("saves"), "a file where the folder should be").unwrap();
    assert_eq!(store.keep(&speaking("en")).map(|notice| notice.word), Some(Word::NoticeSaveFailed));
    assert_eq!(store.keep(&speaking("en")), None);
    fs::remove_file(home.path().join("saves")).unwrap();
    drop(store);
    assert_eq!(Store::open(&home.path().join("saves")).1, speaking("en"));
}

fn save_of(value: Value) -> Save {
    serde_json::from_value(value).unwrap()
}

#[test]
fn two_windows_keep_each_other_s_progress() {
    let row = |score: u64| json!({ "character": "boy", "score": score, "level": 1, "seconds": 9 });
    let records = |best: Value, scores: &[u64]| json!({ "classic": { "best": best, "leaderboards": { "survival": Vec::from_iter(scores.iter().copied().map(row)) } } });
    let home = tempfile::tempdir().unwrap();
    let start = json!({ "won": ["a"], "climbs": { "versus": ["v-2", "boy"] }, "records": records(json!({ "a": 5 }), &[50]) });
    Store::open(home.path()).0.keep(&save_of(start.clone()));
    let [mut first, mut second] = [(); 2].map(|()| Store::open(home.path()).0);

    let won = json!({ "settings": { "language": "en" }, "won": ["a", "b"], "fewest_turns": { "p": 3 }, "records": records(json!({ "a": 9 }), &[70, 50]) });
    assert_eq!(first.keep(&save_of(won)), None);
    let mut other = start;
    other["settings"] = json!({ "music": 20 });
    assert_eq!(second.keep(&save_of(other.clone())), None);
    (other["won"], other["fewest_turns"]) = (json!(["a", "c"]), json!({ "p": 4 }));
    other["records"] = records(json!({ "a": 7, "c": 1 }), &[60, 50]);
    assert_eq!(second.keep(&save_of(other.clone())), None);

    let both = save_of(
        json!({ "settings": { "language": "en", "music": 20 }, "won": ["a", "b", "c"], "fewest_turns": { "p": 3 },
        "records": records(json!({ "a": 9, "c": 1 }), &[70, 60, 50]) }),
    );
    assert_eq!(
        Store::open(home.path()).1,
        both,
        "and the climb that the first one finished stays finished"
    );
    assert_eq!(second.refreshed(&save_of(other)), Some(both));
}

#[test]
fn a_save_that_notepad_has_stored_as_utf_16_opens_whole() {
    let [plain, wide] = [
        FORMAT_1.into(),
        format!("\u{feff}{FORMAT_1}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>(),
    ]
    .map(|bytes| {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("save.json"), bytes).unwrap();
        let (_, save, notice) = Store::open(home.path());
        (save, notice)
    });
    assert!(plain == wide && plain.0 != Save::default());
}
