//! What a project has without writing it, and how it overrides that.

use std::{collections::BTreeSet, sync::Arc};

use rorocube_schemas::{
    Code, Content, Kind, Problem, SourceFile, Sources, defaults, folder, link,
    model::{Millis, Word},
    ron,
    text::{self, Ledger},
};
use rorocube_testing::{all_own, changed, first_release, shipped};
use rorocube_tools::{
    check, list,
    project::{self, ContentRef, Refusal},
    sheet,
};

const GAME: &str = r#"Game(
    format: 1, name: {"LANG": "Tiny"}, credits: {"LANG": "Us"},
    languages: [(code: "LANG", name: "Ours")],
    campaigns: ["main"], cast: ["hero"], paces: [(id: "usual", name: {"LANG": "Usual"})], leaderboard_rows: 5,
    defaults: (music: 70, effects: 80, repeat_delay_ms: 200, repeat_every_ms: 60, bindings: []),
)"#;
const HERO: &str = r##"Character(
    name: {"LANG": "Hero"}, about: {"LANG": "Brave"}, color: "#336699",
    poses: (idle: "star", worried: "star", happy: "star", excited: "star", win: "star", lose: "star"),
    background: "background.menu", fence: "tag", confetti: ["star"], tune: "title", ending_tune: "select",
)"##;
const CAMPAIGN: &str = r#"Campaign(name: {"LANG": "Play"}, about: {"LANG": "Go"},
    chapters: [(id: "one", name: {"LANG": "One"}, stages: ["first"])])"#;
const STAGE: &str = r#"Stage(name: {"LANG": "First"}, rules: "rorocube", goals: [Score(100)])"#;

/// The four files that a game cannot do without, in one language, and these as well.
fn tiny(language: &str, more: &[(&str, &str)]) -> Sources {
    let least = [
        ("game.ron", GAME),
        ("characters/hero.ron", HERO),
        ("campaigns/main.ron", CAMPAIGN),
        ("stages/first.ron", STAGE),
    ];
    let files = least.iter().chain(more);
    folder::from_memory(
        files.map(|(path, text)| ((*path).to_owned(), text.replace("LANG", language))),
    )
}

fn linked(sources: &Sources) -> Arc<Content> {
    let report = link(sources);
    report.content.unwrap_or_else(|| panic!("{:#?}", report.problems))
}

fn messages(problems: &[Problem]) -> Vec<String> {
    problems.iter().map(ToString::to_string).collect()
}

fn word(content: &Content, word: Word, language: &str) -> String {
    content.words[word.id()].get(&language.into(), &content.game).to_owned()
}

#[test]
fn four_files_are_a_game_that_passes_every_check() {
    let sources = tiny("en", &[]);
    assert_eq!(messages(&check::all(&sources)), [""; 0]);
    let content = linked(&sources);
    assert_eq!(content.theme.layout, shipped().theme.layout);
    assert_eq!(word(&content, Word::Retry, "en"), "Retry");
    assert!(content.cues["title"].soundfont.is_some());
    assert_eq!(content.fonts(&content.game.languages[0])[0].path, "default:fonts/latin.ttf");
    let bots = list::of_kind(&sources, Kind::Bot).into_iter().map(|listing| listing.id);
    assert_eq!(Vec::from_iter(bots), ["baseline", "casual", "expert", "good", "regular"]);
}

#[test]
fn the_defaults_pass_every_check_as_a_projects_own_files() {
    for text in defaults::files().values().filter_map(|file| file.text.as_deref()) {
        assert_eq!(ron::format(text).unwrap(), text);
    }
    assert_eq!(messages(&check::all(&all_own())), [""; 0]);
    let asked = Vec::from_iter(BTreeSet::from_iter(Word::ALL.iter().map(|word| word.id())));
    assert_eq!(Vec::from_iter(defaults::words().keys().map(|id| id.0.as_str())), asked);
    assert_eq!(defaults::languages(), shipped().game.languages);
}

#[test]
fn the_first_releases_content_is_clean_and_links_to_what_it_did() {
    let sources = first_release();
    assert_eq!(messages(&check::all(&sources)), [""; 0]);
    let content = linked(&sources);
    assert_eq!(content.theme.layout.solo, shipped().theme.layout.solo);
    let inherited = content.sprites.iter().filter(|(_, it)| defaults::is_default(&it.file.path));
    assert!(inherited.map(|(id, _)| id.0.as_str()).eq(["cell.hole", "cell.marked", "cell.wall"]));

    // A whole theme hid a box by leaving it out, and a partial one inherits it.
    let theme = &sources["theme.ron"];
    let hiding = theme.text.as_ref().unwrap().replace("keys: (560, 364, 212, 166),", "");
    assert_eq!(linked(&tiny("en", &[("theme.ron", &hiding)])).theme.layout.solo.keys, None);
    let keys = |theme| linked(&tiny("en", &[("theme.ron", theme)])).theme.layout.solo.keys;
    assert!(keys("Theme(layout: (solo: (clock: (1, 2, 3, 4))))").is_some());
    assert_eq!(keys("Theme(layout: (solo: (keys: None)))"), None);
}

#[test]
fn a_project_overrides_one_thing_and_keeps_the_rest() {
    let rules = changed("rules/rorocube.ron", "width: 6", "width: 7");
    let sources = tiny(
        "en",
        &[
            ("theme.ron", "Theme(timing: (fade_ms: 5))"),
            ("text/a.ron", r#"Words(lines: {"retry": {"en": "Again"}})"#),
            ("art/a.ron", r#"Art(sprites: {"lock": (file: "default:art/interface/star.svg")})"#),
            ("rules/mine/rorocube.ron", &rules),
        ],
    );
    assert_eq!(messages(&check::all(&sources)), [""; 0]);
    let (content, standard) = (linked(&sources), shipped());
    assert_eq!(content.theme.timing.fade_ms, Millis(5));
    assert_eq!(content.theme.timing.go_ms, standard.theme.timing.go_ms);
    assert_eq!([Word::Retry, Word::Back].map(|id| word(&content, id, "en")), ["Again", "Back"]);
    assert_eq!(content.sprites["lock"].file.path, "default:art/interface/star.svg");
    assert_eq!(content.sprites["clock"].file.path, "default:art/interface/clock.svg");
    assert_eq!(["rorocube", "rorocube-brisk"].map(|id| content.rulesets[id].board.width), [7, 7]);

    let lock = ContentRef::new(Kind::Sprite, "lock");
    assert_eq!(project::rename(&sources, &lock, "bolt").err(), Some(Refusal::Fixed("lock".into())));
    let without = project::delete(&sources, &lock).unwrap().over(&sources);
    assert_eq!(linked(&without).sprites["lock"].file.path, "default:art/interface/lock.svg");
    assert_eq!(project::delete(&without, &lock).err(), Some(Refusal::Fixed("lock".into())));
}

#[test]
fn a_broken_override_is_reported_and_an_unused_default_that_it_does_not_suit_is_not() {
    let codes =
        |more: &[_]| Vec::from_iter(link(&tiny("en", more)).problems.iter().map(|it| it.code));
    assert_eq!(codes(&[("bots/good.ron", "Bot(")]), [Code::Syntax]);
    assert_eq!(codes(&[("theme.ron", "Theme(timing: (fade: 5))")]), [Code::UnknownField]);
    let lost = r#"Art(sprites: {"lock": (file: "default:art/interface/lok.svg")})"#;
    assert_eq!(codes(&[("art/a.ron", lost)]), [Code::BadPath]);

    // The puzzles' ruleset is 8 high, and 20 by 8 is past the limit of 128 cells.
    let wide =
        changed("rules/rorocube.ron", "width: 6", "width: 20").replace("height: 13", "height: 6");
    assert_eq!(codes(&[("rules/rorocube.ron", &wide)]), []);
    let puzzle = STAGE.replace("rorocube", "rorocube-puzzle");
    let problems =
        link(&tiny("en", &[("rules/rorocube.ron", &wide), ("stages/first.ron", &puzzle)])).problems;
    assert_eq!(
        Vec::from_iter(problems.iter().map(|it| &*it.file)),
        ["default:rules/rorocube-puzzle.ron"]
    );
}

#[test]
fn default_text_is_required_only_of_a_project_that_asks_and_a_sheet_supplies_it() {
    assert_eq!(messages(&check::all(&tiny("es", &[]))), [""; 0]);
    assert_eq!(word(&linked(&tiny("es", &[])), Word::Retry, "es"), "Retry");
    let asking = GAME.replace("campaigns:", "translate_interface: true, campaigns:");
    assert_eq!(messages(&check::all(&tiny("zh-Hans", &[("game.ron", &asking)]))), [""; 0]);

    let sources = tiny("es", &[("game.ron", &asking)]);
    let lacking = |sources: &Sources, count: usize| {
        let problems = check::all(sources);
        assert_eq!(
            Vec::from_iter(problems.iter().map(|it| (it.code, it.line))),
            [(Code::MissingText, 3)]
        );
        assert!(
            problems[0].message.contains(&format!("es text for {count} of")),
            "{}",
            problems[0]
        );
    };
    lacking(&sources, Word::ALL.len());
    let exported = String::from_utf8(sheet::export(&sources).unwrap()).unwrap();
    let row = exported.lines().find(|row| row.starts_with("word/retry,")).unwrap();
    assert!(row.contains(r#"""Retry"""#) && row.ends_with(','), "{row}");
    assert!(sheet::import(&sources, "a.csv", exported.as_bytes()).unwrap().changes.0.is_empty());

    let filled = exported.replace(row, &format!("{row}Otra vez"));
    let changes = sheet::import(&sources, "a.csv", filled.as_bytes()).unwrap().changes;
    assert_eq!(Vec::from_iter(changes.0.keys()), ["text/interface.ron"]);
    assert_eq!(word(&linked(&changes.over(&sources)), Word::Retry, "es"), "Otra vez");
    lacking(&changes.over(&sources), Word::ALL.len() - 1);
}

#[test]
fn a_default_translation_is_not_passed_off_as_that_of_a_reworded_line() {
    let with = |words: &str| {
        let file = SourceFile::new(
            "text/a.ron",
            format!("Words(lines: {{\"retry\": {words}}})").as_bytes().into(),
        );
        shipped().sources.update(file.path.clone(), file.into())
    };
    let standard = word(&shipped(), Word::Retry, "zh-Hant");
    assert_eq!(word(&linked(&with(r#"{"zh-Hans": "再来"}"#)), Word::Retry, "zh-Hant"), standard);
    assert_eq!(word(&linked(&with(r#"{"en": "Give up"}"#)), Word::Retry, "zh-Hant"), "Give up");

    // Through a sheet, the project takes the whole line, and its translations become stale.
    let sources = &shipped().sources;
    let sheet = b"id,en\nword/retry,Give up\n";
    let sources = sheet::import(sources, "a.csv", sheet).unwrap().changes.over(sources);
    let line = text::all_lines(&sources).into_iter().find(|line| line.id == "word/retry").unwrap();
    assert_eq!(line.written(&"zh-Hant".into()), standard);
    assert!(Ledger::read(&sources).unwrap().is_stale(&line, &"zh-Hant".into()));
}
