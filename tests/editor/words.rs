//! Writing and translating lines, and the editor's own languages.

use std::{collections::BTreeMap, fs};

use egui::{Event, ImeEvent, Key};
use rorocube_game::{Destination, GlyphCoverage};
use rorocube_schemas::{model::Beat, text::placeholders};
use rorocube_testing::{Designer, Player, Project, repository, shipped};

fn page(designer: &Designer) -> String {
    designer.game().screen_info().page.unwrap().2
}

#[test]
fn enter_starts_the_other_speakers_line_and_the_game_follows_the_caret() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.go("lesson-1");
    designer.retype("script.3.Say.text.zh-Hans", "到！");
    assert_eq!(page(&designer), "到！");
    designer.retype("script.3.Say.text.en", "Here!");
    designer.press(Key::Enter);
    designer.write("Sit down.");
    assert_eq!(page(&designer), "Sit down.");

    let new_line = |designer: &Designer, file: &str, index: usize| {
        let Beat::Say(say) = designer.game().content().dialogues[file].script[index].clone() else {
            panic!()
        };
        (say.who.map(|who| who.0), say.id)
    };
    let (speaker, id) = new_line(&designer, "lesson-1", 4);
    assert_eq!(speaker.as_deref(), Some("teacher"));
    designer.go("lesson-2");
    designer.menu("add after script.0", "add Say at 1");
    assert_ne!(new_line(&designer, "lesson-2", 1).1, id);
}

#[test]
fn a_characters_line_is_shown_where_it_is_said() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.go("boy character");
    for (line, screen) in [(0, "cast-select"), (1, "play"), (6, "results")] {
        designer.retype(&format!("lines.{line}.text.en"), "Hello");
        assert_eq!(designer.game().screen_info().screen, screen);
    }
}

#[test]
fn missing_stale_and_overflowing_text_is_marked() {
    const LINE: &str = "script.1.Say.text";
    let project = Project::default();
    let (before, mut designer) = (project.everything(), Designer::open(&project));
    let marked = |designer: &Designer, language: &str, mark: &str| {
        designer.shows(&format!("{LINE}.{language}: {mark}"))
    };
    designer.go("lesson-1");
    designer.fill(&format!("{LINE}.en"), &"Good morning, class! ".repeat(40));
    designer.until("all three are marked", |designer| {
        marked(designer, "en", "overflows")
            && marked(designer, "zh-Hans", "stale")
            && marked(designer, "zh-Hant", "stale")
    });
    designer.fill(&format!("{LINE}.en"), "Morning!");
    designer.fill(&format!("{LINE}.zh-Hans"), " ");
    designer.until("the empty one is marked", |designer| {
        marked(designer, "zh-Hans", "missing") && !marked(designer, "en", "overflows")
    });
    designer.fill(&format!("{LINE}.zh-Hans"), "早！");
    designer.click("Save all");
    assert_eq!(
        project.changed_since(&before),
        ["dialogue/lesson-1.ron", "translations/dialogue/lesson-1.ron"]
    );

    drop(designer);
    let mut designer = Designer::open(&project);
    designer.go("lesson-1");
    designer.until("the mark comes back", |designer| marked(designer, "zh-Hant", "stale"));
    assert!(!marked(&designer, "zh-Hans", "stale"));
    designer.click(&format!("accept {LINE}.zh-Hant"));
    designer.until("it is accepted", |designer| designer.shows("No problems."));
}

#[test]
fn keys_that_an_input_method_has_used_leave_committed_text_alone() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.go("lesson-1");
    let lines = designer.game().content().dialogues["lesson-1"].script.len();
    designer.retype("script.1.Say.text.zh-Hans", "同学");
    let composing =
        |text: &str| Event::Ime(ImeEvent::Preedit { text: text.into(), active_range_chars: None });
    let frames = [
        (vec![composing("m")], "同学m"),
        (vec![composing("me")], "同学me"),
        (vec![Player::key(Key::Backspace, true), composing("m")], "同学m"),
        (vec![composing(""), Player::key(Key::Backspace, true)], "同学"),
        (vec![composing("men")], "同学men"),
        (
            vec![
                composing(""),
                Event::Ime(ImeEvent::Commit("们".into())),
                Player::key(Key::Enter, true),
            ],
            "同学们",
        ),
        (vec![Player::key(Key::Backspace, true)], "同学"),
    ];
    for (events, expected) in frames {
        designer.0.input_mut().events.extend(events);
        designer.0.run_steps(2);
        assert_eq!(page(&designer), expected);
        assert!(
            designer.0.output().platform_output.ime.is_some(),
            "the input method is on in a text field"
        );
    }
    assert_eq!(designer.game().content().dialogues["lesson-1"].script.len(), lines);
}

#[test]
fn a_sheet_goes_out_and_comes_back_as_unsaved_edits() {
    let project = Project::default();
    let (sheet, mut designer) =
        (project.scratch.path().join("translations.csv"), Designer::open(&project));
    designer.menu("Project", "Export translations…");
    designer.click("Export");
    fs::write(&sheet, fs::read_to_string(&sheet).unwrap().replace("本勇士来也！", "我来了！"))
        .unwrap();
    designer.menu("Project", "Import translations…");
    designer.click("Import");
    assert!(designer.shows("Imported 1 cell."));
    assert_eq!(designer.game().content().characters["boy"].lines[0].text.0["zh-Hans"], "我来了！");
    designer.click("Undo");
    assert!(designer.shows("Everything is saved"));
}

#[test]
fn a_new_language_has_its_own_name_and_is_one_row_of_the_problems() {
    let project = Project::default();
    let mut designer = Designer::in_window(&project, [1400.0, 900.0]);
    designer.create("Language", "es");
    assert_eq!(designer.game().content().game.languages[3].name, "Español");
    designer.until("the checks end", |designer| designer.shows("Not yet written in es ("));
    assert!(designer.shows("Problems panel (1)"));
}

#[test]
fn a_hidden_language_has_no_box_and_keeps_its_lines() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    assert!(designer.shows("name.zh-Hant"));
    designer.menu("View", "zh-Hant");
    designer.press(Key::Escape);
    designer.fill("name.en", "Sweeping");
    assert!(designer.shows("name.zh-Hans") && !designer.shows("name.zh-Hant"));
    assert!(designer.text().contains("\"zh-Hant\": \"消除\""));
}

#[test]
fn the_editor_speaks_chinese_and_remembers_to() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.menu("View", "简体中文");
    drop(designer);
    let designer = Designer::in_window(&project, [1400.0, 900.0]);
    assert!(designer.shows("全部保存") && !designer.shows("Save all"));
}

/// The keys that the code hands to `t!`.
fn phrases_in(folder: &std::path::Path) -> Vec<String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let phrases = paths.flat_map(|path| match fs::read_to_string(&path) {
        Err(_) => phrases_in(&path),
        Ok(code) => {
            let calls = code
                .match_indices("t!(")
                .filter(|(at, _)| !code[..*at].ends_with(char::is_alphabetic));
            let first = |rest: &str| {
                serde_json::Deserializer::from_str(rest)
                    .into_iter::<String>()
                    .next()
                    .unwrap()
                    .unwrap()
            };
            calls.map(|(at, call)| first(&code[at + call.len()..])).collect()
        }
    });
    phrases.collect()
}

#[test]
fn every_phrase_of_the_editor_is_translated_in_characters_that_its_fonts_have() {
    let read = |language: &str| -> BTreeMap<String, String> {
        serde_json::from_slice(
            &fs::read(repository().join(format!("editor/locale/{language}.json"))).unwrap(),
        )
        .unwrap()
    };
    let (content, mut english) = (shipped(), read("en"));
    let used = std::collections::BTreeSet::from_iter(phrases_in(&repository().join("editor/src")));
    assert_eq!(Vec::from_iter(english.keys()), Vec::from_iter(&used));
    english.extend(rorocube_editor_ui::schema_keys());
    english.extend(
        Destination::tour(&content)
            .iter()
            .map(|(name, _)| (format!("screen.{name}"), (*name).to_owned())),
    );
    let fonts = GlyphCoverage::of(&content).unwrap();
    for language in ["zh-Hans", "zh-Hant"] {
        let table = read(language);
        let surplus: Vec<_> = table.keys().filter(|key| !english.contains_key(*key)).collect();
        let is_help = |key: &&String| key.starts_with("help.");
        let helped = std::collections::BTreeSet::from_iter(
            table.keys().filter(is_help).filter_map(|key| english.get(key)),
        );
        let is_there = |(key, words): &(&String, &String)| {
            table.contains_key(*key) || is_help(key) && helped.contains(words)
        };
        let missing: Vec<_> = english.iter().filter(|it| !is_there(it)).collect();
        assert!(
            missing.is_empty() && surplus.is_empty(),
            "{language} lacks {missing:#?} and has no use for {surplus:#?}"
        );
        for (key, words) in &table {
            assert_eq!(placeholders(&english[key]), placeholders(words), "{words}");
            assert!(words.chars().all(|character| fonts.has(character)), "{words}");
        }
    }
}
