//! What a designer is told about each kind of mistake.

use std::{cell::RefCell, sync::Arc};

use rorocube_schemas::{Code, Problem, SourceFile};
use rorocube_testing::{all_own, changed, shipped_file, with_files};
use rorocube_tools::check::Checker;

const STAGE: &str = "stages/missions/mission-1-1.ron";
const RULES: &str = "rules/rorocube.ron";
const BOY: &str = "characters/boy.ron";
const ATTACKS: &str = "attacks/standard.ron";
const FRUIT: &str = "fall/fruit-fall.ron";
const SWAP: &str = "stages/swap/swap-1.ron";
const PUZZLE: &str = "stages/puzzles/puzzle-1.ron";
const PRACTICE: &str = "stages/practice/practice-turn.ron";
const LESSON: &str = "dialogue/lesson-1.ron";

/// A file, the change that breaks it, and the problem that is due.
const MISTAKES: &[(&str, &str, &str, Code)] = &[
    (STAGE, "clock_s: 60", "clok_s: 60", Code::UnknownField),
    (STAGE, "clock_s: 60", "clock: 60", Code::UnknownField),
    (STAGE, "colors:", "colours:", Code::UnknownField),
    (STAGE, "Score(", "Scoer(", Code::UnknownField),
    (STAGE, "    rules: \"rorocube\",\n", "", Code::MissingField),
    (STAGE, "clock_s: 60", "clock_s: 1.5", Code::WrongType),
    (STAGE, "[Red,", "[\"Red\",", Code::WrongType),
    (STAGE, "Stage(", "Dialogue(", Code::WrongType),
    (STAGE, "clock_s: 60", "clock_s: 0", Code::OutOfRange),
    (STAGE, "Red, Yellow, Blue, ", "", Code::OutOfRange),
    (STAGE, "Red, Yellow", "Red, Red", Code::Contradiction),
    (STAGE, "clock_s: 60,", "clock_s: 60", Code::Syntax),
    (STAGE, "clock_s: 60,", "clock_s: 60，", Code::Punctuation),
    (STAGE, "\"teacher\"", "“teacher”", Code::Punctuation),
    (
        STAGE,
        "    clock_s: 60,",
        "<<<<<<< HEAD\n    clock_s: 60,\n=======\n    clock_s: 70,\n>>>>>>> theirs",
        Code::MergeMarker,
    ),
    (STAGE, "\"zh-Hant\": \"消除\"", "\"zh-Hans\": \"消除\"", Code::RepeatedKey),
    (STAGE, "\"zh-Hant\"", "\"zh-Hnat\"", Code::UnknownId),
    (STAGE, "\"lesson-1\"", "\"leson-1\"", Code::UnknownId),
    (STAGE, "clock_s: 60,", "clock_s: 60, board: [\"R R X . . .\"],", Code::BadBoard),
    (STAGE, "clock_s: 60,", "clock_s: 60, board: [\"R1 R1 R1 . . .\"],", Code::BadBoard),
    (STAGE, "clock_s: 60,", "clock_s: 60, overrides: (board: (width: 10)),", Code::Limit),
    (RULES, "Ruleset(", "Ruleset(extends: \"rorocube-brisk\",", Code::InheritanceCycle),
    (RULES, "        turn_ms: 500,\n", "", Code::MissingField),
    (FRUIT, "# * # #", "# * x #", Code::BadBoard),
    (FRUIT, "# * # #", "# * * #", Code::BadBoard),
    (FRUIT, "from_score: 600", "from_score: 200", Code::Contradiction),
    (FRUIT, "chance: 5", "chance: 60", Code::Contradiction),
    (SWAP, "clock_s: 90,", "clock_s: 90, feed: false,", Code::Contradiction),
    (SWAP, "    skin: \"swap-three\",\n", "", Code::MissingField),
    (SWAP, "skin: \"swap-three\"", "skin: \"classic-fall\"", Code::Contradiction),
    (SWAP, "Score(4000)", "EmptyBoard", Code::Unwinnable),
    ("skins/fruit-fall.ron", "key: \"S\"", "key: \"s\"", Code::WrongType),
    (PUZZLE, ".  R  .", ".  B  .", Code::Unsolvable),
    (PUZZLE, "par: 1", "par: 2", Code::WrongPar),
    (PUZZLE, "par: 1", "par: 9", Code::Contradiction),
    (PUZZLE, "EmptyBoard", "Survive(5)", Code::Contradiction),
    (PUZZLE, "goals:", "clock_s: 5, goals:", Code::Contradiction),
    ("game.ron", "stage: \"two-players\"", "stage: \"survival\"", Code::Contradiction),
    (LESSON, "side: Left", "side: Right", Code::OffStage),
    ("game.ron", "format: 1", "format: 2, novelty: true", Code::NewerFormat),
    ("game.ron", "id: \"brisk\"", "id: \"classic\"", Code::RepeatedId),
    ("game.ron", "id: \"brisk\"", "id: \"very brisk\"", Code::BadId),
    ("game.ron", "fonts/latin.ttf", "fonts/Latin.ttf", Code::BadPath),
    ("game.ron", "fonts/latin.ttf", "fonts\\\\latin.ttf", Code::BadPath),
    ("game.ron", "fonts/latin.ttf", "../latin.ttf", Code::BadPath),
    ("game.ron", "\"Space\"", "\"Spacebar\"", Code::UnknownId),
    ("text/interface.ron", "\"retry\"", "\"again\"", Code::Unused),
    ("art/cubes.ron", "id: \"body\"", "id: \"torso\"", Code::BadAsset),
    ("audio/cues.ron", "min_ms: 20000", "min_ms: 500000", Code::BadAsset),
    (
        LESSON,
        "            \"zh-Hant\": \"有！無敵方塊勇士來報到！老師，要先打哪一個？\",\n",
        "",
        Code::MissingText,
    ),
    (LESSON, "Good morning", "Good evening", Code::StaleText),
    (PRACTICE, "不许打。先用 {key.move}", "不许打。先用 {左}", Code::Placeholder),
    (PRACTICE, "board with {key.move}", "board with {key.mvoe}", Code::Placeholder),
    (LESSON, "同学们好", "同学们𠀀好", Code::MissingGlyph),
    (
        BOY,
        "Mega Ultra Cube Blast!",
        "Mega Ultra Super Duper Hyper Turbo Cube Blast, with extra sprinkles, and a cherry on top, and then another!",
        Code::Overflow,
    ),
    (
        "text/interface.ron",
        "\"en\": \"Retry\"",
        "\"en\": \"Have another go at this very same stage, from the beginning, if you please\"",
        Code::Overflow,
    ),
    (BOY, "worried: \"boy.worried\",", "", Code::MissingField),
    (LESSON, "pose: Happy", "pose: Hapy", Code::UnknownField),
    (
        "art/cubes.ron",
        "sprites: {",
        "sprites: {\n\"spare\": (file: \"cubes/red.svg\"),",
        Code::Unused,
    ),
    (
        STAGE,
        "clock_s: 60,",
        "clock_s: 60, board: [\". R . . . .\", \"B . . . . .\"],",
        Code::BoardFloats,
    ),
    (
        STAGE,
        "clock_s: 60,",
        "clock_s: 60, board: [\"R R . . . .\", \"R R . . . .\"],",
        Code::BoardMatches,
    ),
    (
        STAGE,
        "clock_s: 60,",
        "clock_s: 60, overrides: (board: (height: 3, starting_rows: 1)), board: [\"R . . . . .\", \"B . . . . .\", \"R . . . . .\"],",
        Code::BoardLost,
    ),
    (STAGE, "Score(1000)", "Level(3)", Code::Unwinnable),
    (STAGE, "Wins(95, 100)", "Wins(95, 10)", Code::Contradiction),
    (
        STAGE,
        "events: [",
        "events: [(when: Chain(min: 6), then: [AddSeconds(base: 9)]),",
        Code::TableOverlap,
    ),
    (ATTACKS, "max_cells: 6", "max_cells: 5", Code::TableGap),
    (ATTACKS, "color: Orange", "color: Yellow", Code::TableOverlap),
];

fn own_changed(path: &str, from: &str, to: &str) -> String {
    let text = all_own()[path].text.clone().unwrap();
    assert!(text.contains(from), "{path} has no {from}");
    text.replacen(from, to, 1)
}

fn problems_of(path: &str, bytes: &[u8]) -> Vec<Problem> {
    thread_local!(static CHECKER: RefCell<Checker> = RefCell::default());
    let mut sources = all_own();
    sources.insert(path.to_owned(), Arc::new(SourceFile::new(path, bytes.into())));
    CHECKER.with_borrow_mut(|checker| checker.run(&sources))
}

#[test]
fn each_mistake_is_named_in_its_own_file() {
    let mut rendered = String::new();
    for &(path, from, to, code) in MISTAKES {
        let problems = problems_of(path, own_changed(path, from, to).as_bytes());
        let found = problems.iter().find(|problem| problem.code == code && problem.file == path);
        let found = found.unwrap_or_else(|| panic!("{to} gave {problems:#?}"));
        rendered += &found.render(false);
        for language in ["zh-Hans", "zh-Hant"] {
            for english in [&found.message, &found.help] {
                assert_ne!(rorocube_editor_ui::message_in(language, english), *english);
            }
        }
        rendered += "\n\n";
        assert!(
            path != STAGE
                || problems
                    .iter()
                    .filter(|problem| problem.file == STAGE && problem.code != Code::MissingText)
                    .count()
                    == 1,
            "{to} is one mistake, and gave {problems:#?}"
        );
    }
    insta::assert_snapshot!(rendered);
}

#[test]
fn one_run_reports_every_problem_with_its_place() {
    let stage = "Stage(\n  name: {\"en\": \"转转\", \"xx\": \"x\"},\n  rules: \"nope\",\n  clock_s: -1,\n  opponent: (bot: \"boy\"),\n)";
    let problems =
        with_files(&[("stages/a.ron", stage.as_bytes()), ("bots/b.ron", b"Bot(extends: )")])
            .problems;
    let places: Vec<_> = problems
        .iter()
        .map(|problem| (problem.file.as_str(), problem.line, problem.column, problem.code))
        .collect();
    let expected = [
        ("bots/b.ron", 1, 14, Code::Syntax),
        // Columns count characters, so each Chinese one before it is 1.
        ("stages/a.ron", 2, 22, Code::UnknownId),
        ("stages/a.ron", 3, 10, Code::UnknownId),
        ("stages/a.ron", 4, 12, Code::OutOfRange),
        ("stages/a.ron", 5, 13, Code::MissingField),
    ];
    assert_eq!(places, expected);
}

#[test]
fn a_damaged_picture_sound_or_font_is_reported_where_it_is_named() {
    for (path, manifest) in [
        ("art/cubes/red.svg", "art/cubes.ron"),
        ("audio/effects/turn.wav", "audio/cues.ron"),
        ("audio/music/title.mid", "audio/cues.ron"),
        ("fonts/latin.ttf", "game.ron"),
    ] {
        let problems = problems_of(path, &shipped_file(path).bytes[..30]);
        let found: Vec<_> =
            problems.iter().map(|problem| (problem.code, problem.file.as_str())).collect();
        assert_eq!(found, [(Code::BadAsset, manifest)], "{path}");
    }
}

#[test]
fn what_a_change_leaves_stranded_is_named_where_it_is() {
    let cases = [
        (
            "campaigns/missions.ron",
            "\"mission-1-3\"",
            "\"mission-1-2\"",
            Code::Unreachable,
            "stages/missions/mission-1-3.ron",
        ),
        ("game.ron", "\"survival\", ", "", Code::Unreachable, "campaigns/survival.ron"),
        (STAGE, "    dialogue: \"lesson-1\",\n", "", Code::Unused, LESSON),
        (
            "audio/cues.ron",
            "effects/hit.wav",
            "effects/land.wav",
            Code::Unused,
            "audio/effects/hit.wav",
        ),
        (BOY, "when: Wish", "when: Win", Code::MissingLine, "dialogue/ending.ron"),
    ];
    let mut rendered = String::new();
    for (path, from, to, code, file) in cases {
        let problems = problems_of(path, own_changed(path, from, to).as_bytes());
        let found: Vec<_> = problems.iter().filter(|problem| problem.file != path).collect();
        assert_eq!(
            found.iter().map(|problem| (problem.code, problem.file.as_str())).collect::<Vec<_>>(),
            [(code, file)]
        );
        rendered += &(found[0].render(false) + "\n\n");
    }
    insta::assert_snapshot!(rendered);
}

#[test]
fn a_comment_allows_a_warning_but_never_an_error() {
    let floating =
        changed(STAGE, "clock_s: 60,", "clock_s: 60, board: [\"R . . . . .\", \". . . . . .\"],");
    let codes = |comment: &str, text: &str| {
        let problems = problems_of(STAGE, format!("{comment}\n{text}").as_bytes());
        problems.iter().map(|problem| problem.code).collect::<Vec<_>>()
    };
    assert_eq!(codes("// allow(unused)", &floating), [Code::BoardFloats]);
    assert_eq!(codes("// It drops in. allow(unused, board-floats)", &floating), []);
    assert_eq!(
        codes("// allow(unwinnable)", &changed(STAGE, "Score(1000)", "Level(3)")),
        [Code::Unwinnable]
    );
}

#[test]
fn deep_problems_are_found_beside_load_errors() {
    let text = changed(STAGE, "\"teacher\",", "\"teachr\", board: [\"R R R R . .\"],");
    let codes: Vec<_> =
        problems_of(STAGE, text.as_bytes()).iter().map(|problem| problem.code).collect();
    assert_eq!(codes, [Code::UnknownId, Code::BoardMatches]);
}
