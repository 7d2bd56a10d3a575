//! What a designer is told about mistakes in kinds of cube, and in the stages that use them.

use rorocube_schemas::{Code, Problem, SourceFile};
use rorocube_testing::shipped;
use rorocube_tools::check::Checker;

const CUBE: &str = "cubes/ice.ron";
const STAGE: &str = "stages/icy.ron";
const ICE: &str = r#"mark: "i""#;
const PLAIN: &str = r#"rules: "rorocube", feed_cubes: {"ice": 10}"#;
const SWAPS: &str = r#"skin: "swap-three", swap: (extends: "swap-three"), feed_cubes: {"ice": 10}"#;
const FALLING: &str = r#"skin: "classic-fall", fall: (extends: "classic-fall")"#;

/// A kind's fields, and the problem that is due in its file.
const IN_KINDS: &[(&str, Code)] = &[
    (r#"mark: "R""#, Code::BadBoard),
    (r#"mark: "冰""#, Code::BadBoard),
    (r#"mark: "ice""#, Code::BadBoard),
    (r#"mark: "=""#, Code::RepeatedId),
    (r#"mark: "i", armor: (hit_by: [Beside])"#, Code::Contradiction),
    (r#"mark: "i", armor: (hit_by: [Chain], then: Becomes("ice"))"#, Code::Endless),
    (r#"mark: "i", armor: (hit_by: [Chain], then: Becomes("icy"))"#, Code::UnknownId),
    (r#"mark: "i", matches: ByTouch, keeps_color: true"#, Code::Contradiction),
    (r#"mark: "i", scenery: Wall, exits: true"#, Code::Contradiction),
    (r#"mark: "i", on_clear: [BecomePlain]"#, Code::Contradiction),
    (r#"mark: "i", on_clear: [Take(Pattern(["*"]))]"#, Code::BadBoard),
    (r##"mark: "i", on_clear: [Take(Pattern(["# #"]))]"##, Code::BadBoard),
    (r##"mark: "i", on_clear: [Recolor(cells: Pattern(["* x"]))]"##, Code::BadBoard),
    (r##"mark: "i", on_clear: [Take(Pattern(["*###############"]))]"##, Code::Limit),
];

/// A stage's family and its further fields, and the problem that is due in its file.
const IN_STAGES: &[(&str, &str, Code)] = &[
    (PLAIN, r#"board: ["i . . . . ."]"#, Code::BadBoard),
    (PLAIN, r#"marked: ["R . . . . ."]"#, Code::BadBoard),
    (PLAIN, "goals: [Any([Score(9), ClearMarked])]", Code::Contradiction),
    (PLAIN, r#"goals: [Deliver("ice", 1)]"#, Code::Contradiction),
    (PLAIN, r#"goals: [ClearKind("wall", 1)]"#, Code::Unwinnable),
    (PLAIN, r#"board: ["= . . . . ."], goals: [ClearKind("wall", 1)]"#, Code::Unwinnable),
    (PLAIN, "colors: [Red, Blue, Green], goals: [ClearColor(Orange, 9)]", Code::Unwinnable),
    (PLAIN, r#"goals: [RidOf("ice"), WithinTurns(9)]"#, Code::Unwinnable),
    (PLAIN, r#"lose_when: [RidOf("ice")]"#, Code::BoardLost),
    (r#"rules: "rorocube""#, r#"feed_cubes: {"ice": 600, "grey": 600}"#, Code::Contradiction),
    (SWAPS, "events: [(when: EveryTurns(2), then: [SpeedStep])]", Code::Contradiction),
    (SWAPS, "goals: [All([EmptyBoard])]", Code::Unwinnable),
    (SWAPS, "goals: [Level(3), WithinTurns(5)]", Code::Unwinnable),
    (PLAIN, r#"goals: [SetOff("ice", 1)]"#, Code::Unwinnable),
    (PLAIN, "goals: [Score(9)], stars: [Reach(ClearMarked)]", Code::Contradiction),
    (PLAIN, r#"events: [(when: Delivered("ice"), then: [LevelUp])]"#, Code::Contradiction),
    (FALLING, r#"feed_cubes: {"ice": 10}"#, Code::Contradiction),
    (FALLING, "goals: [ClearColor(Red, 9)]", Code::Unwinnable),
];

fn errors(checker: &mut Checker, kind: &str, stage: &str) -> Vec<Problem> {
    let mut sources = shipped().sources.clone();
    let name = r#"name: {"en": "A", "zh-Hans": "一", "zh-Hant": "一"}"#;
    for (path, text) in
        [(CUBE, format!("Cube({name}, {kind})")), (STAGE, format!("Stage({name}, {stage})"))]
    {
        let text = text
            .replace(", mark", ",\n    mark")
            .replace(", rules", ",\n    rules")
            .replace(", skin", ",\n    skin");
        sources.insert(path.to_owned(), SourceFile::new(path, text.as_bytes().into()).into());
    }
    let is_beside_the_point = |code| [Code::Unused, Code::Unreachable].contains(&code);
    let ours = |problem: &Problem| [CUBE, STAGE].contains(&problem.file.as_str());
    checker
        .run(&sources)
        .into_iter()
        .filter(|it| ours(it) && !is_beside_the_point(it.code))
        .collect()
}

#[test]
fn each_mistake_is_one_problem_in_its_own_file() {
    let (mut checker, mut rendered) = (Checker::default(), String::new());
    // The stage draws the kind, so that a broken kind is seen not to break it too.
    let drawn = r#"rules: "rorocube", board: ["Ri . . . . ."]"#;
    assert_eq!(errors(&mut checker, ICE, drawn), []);
    let in_kinds = IN_KINDS.iter().map(|(kind, code)| (*kind, drawn.to_owned(), CUBE, *code));
    let in_stages =
        IN_STAGES.iter().map(|(family, own, code)| (ICE, format!("{family}, {own}"), STAGE, *code));
    let dye = r#"mark: "i", on_clear: [Recolor(cells: Row, to: Green)]"#;
    let no_green = SWAPS.replace(r#""swap-three")"#, r#""swap-three", kinds: 4)"#);
    let in_both = [(dye, no_green, STAGE, Code::Contradiction)];
    for (kind, stage, file, code) in in_kinds.chain(in_stages).chain(in_both) {
        let found = errors(&mut checker, kind, &stage);
        let codes: Vec<_> =
            found.iter().map(|problem| (problem.file.as_str(), problem.code)).collect();
        assert_eq!(codes, [(file, code)], "{kind} in {stage}: {found:#?}");
        rendered += &(found[0].render(false) + "\n\n");
        for language in ["zh-Hans", "zh-Hant"] {
            for english in [&found[0].message, &found[0].help] {
                assert_ne!(rorocube_editor_ui::message_in(language, english), *english);
            }
        }
    }
    insta::assert_snapshot!(rendered);
}

#[test]
fn a_goal_that_needs_no_play_and_marks_that_serve_none_are_warned_of() {
    let codes = |kind: &str, fields: &str| {
        let mut sources = shipped().sources.clone();
        let stage = format!(r#"Stage(name: {{"en": "A"}}, {fields})"#);
        for (path, text) in
            [(CUBE, format!(r#"Cube(name: {{"en": "A"}}, {kind})"#)), (STAGE, stage)]
        {
            sources.insert(path.into(), SourceFile::new(path, text.as_bytes().into()).into());
        }
        let problems = rorocube_tools::check::all(&sources).into_iter();
        let is_told =
            |it: &Problem| it.file == STAGE && (it.is_error() || it.code == Code::IdleGoal);
        Vec::from_iter(problems.filter(is_told).map(|problem| problem.code))
    };
    let fed = format!(r#"{PLAIN}, goals: [Deliver("ice", 2)]"#);
    assert_eq!(codes(r#"mark: "i", exits: true"#, &fed), [Code::IdleGoal]);
    assert_eq!(codes(r#"mark: "i", escapes: true"#, &fed), []);
    assert_eq!(codes(r#"mark: "i", exits: yes"#, &fed), [], "only the cube's own file is at fault");
    let marked = format!(r##"{PLAIN}, /* goals: [ClearMarked] */ marked: ["# . . . . ."]"##);
    assert_eq!(codes(ICE, &marked), [Code::IdleGoal]);
}
