//! What the check says of a story, and the way that it gives to each fault.

use rorocube_schemas::Code;
use rorocube_tools::{check, story};

use super::*;

/// The problems of the story, as codes, messages and the ends of their helps.
fn problems(files: &[(String, String)]) -> Vec<(Code, String, String)> {
    let mut found = check::all(&project(files));
    found.retain(|it| ![Code::MissingText, Code::Unused].contains(&it.code));
    for english in found.iter().flat_map(|it| [&it.message, &it.help]) {
        assert_ne!(rorocube_editor_ui::message_in("zh-Hant", english), *english);
    }
    let way = |help: &str| help.rsplit_once(": ").map_or("", |it| it.1).to_owned();
    found.into_iter().map(|it| (it.code, it.message, way(&it.help))).collect()
}

fn choice(first: &str, second: &str) -> String {
    format!(r#"Choice(id: "c", options: [{}, {}])"#, option("a", first), option("b", second))
}

const START: &str = r#"Start("main", "boy")"#;

#[test]
fn each_fault_of_a_script_is_reported_with_the_shortest_way_there() {
    let (flag, via_b) = (|| variables(r#""f": Flag(false)"#), format!(r#"{START}, Choose("b")"#));
    let sets = choice(r#"then: [Set("f", true)]"#, "");
    let jumps = choice("", r#"then: [Jump("round")]"#);
    let cases = [
        (
            short_game(
                &choice(
                    &format!(
                        r#"then: [Set("f", true), If(when: Not(Is("f")), then: [{}])]"#,
                        say("never")
                    ),
                    "",
                ),
                [flag()],
            ),
            (Code::Unreachable, "the line `never`", format!(r#"{START}, Choose("a")"#)),
        ),
        (
            short_game(&choice("", "when: InDuel"), []),
            (Code::Unreachable, "the option `b`", START.into()),
        ),
        (
            short_game(&jumps, [dialogue("round", &format!(r#"{}, Jump("round")"#, say("again")))]),
            (Code::Stuck, "no choice can leave", via_b.clone()),
        ),
        (
            short_game(&jumps, [dialogue("round", r#"Jump("round")"#)]),
            (Code::SilentLoop, "no page", via_b.clone()),
        ),
        (
            short_game(
                &format!(
                    r#"{}, Say(id: "hi", who: "boy", text: {{"en": "x"}})"#,
                    choice(r#"then: [Enter(who: "boy", side: Middle)]"#, "")
                ),
                [],
            ),
            (Code::OffStage, "`boy` is not on stage", via_b),
        ),
        (
            short_game(&choice(r#"when: Playing("boy")"#, r#"when: Won("s")"#), []),
            (Code::EmptyChoice, "the choice `c`", r#"Start("main", "teacher")"#.into()),
        ),
        (short_game(&sets, [flag()]), (Code::IdleStory, "`f` is never read", String::new())),
        (
            short_game(&choice("", r#"when: Not(Is("f"))"#), [flag()]),
            (Code::IdleStory, "`f` is never set", String::new()),
        ),
        (short_game(r#"Add("f", 1)"#, [flag()]), (Code::WrongType, "`f` is a flag", String::new())),
    ];
    for (files, (code, message, way)) in cases {
        let found = problems(&files);
        assert!(
            matches!(&found[..], [it] if it.0 == code && it.1.contains(message) && it.2 == way),
            "{message}: {found:#?}"
        );
    }
}

#[test]
fn a_choice_that_shuts_the_last_stage_for_good_is_blamed() {
    let files = [
        campaign(r#"stage_select: true, ending: "end","#, &[r#"stages: ["s", "last"]"#.into()]),
        stage("s", r#"dialogue: "start""#),
        stage("last", r#"opens_when: All([Won("s"), Not(Is("burnt"))])"#),
        dialogue("start", &choice("", r#"then: [Set("burnt", true)]"#)),
        dialogue("end", &say("bye")),
        variables(r#""burnt": Flag(false)"#),
    ];
    let message = "after the option `b`, the game can no longer be finished".to_owned();
    assert_eq!(
        problems(&files),
        [(Code::Stuck, message, format!(r#"{START}, Pick("s"), Choose("b")"#))]
    );
}

#[test]
fn it_says_when_it_has_given_up() {
    let script = format!(
        r#"{}, If(when: AtLeast("n", 2000000), then: [{}])"#,
        r#"Add("n", 1)"#,
        say("at-last")
    );
    let story = (
        "story.ron".into(),
        r#"Story(budget: 1, variables: {"n": Counter(start: 0, min: 0, max: 2000000)})"#.into(),
    );
    let files = short_game(&script, [story]);
    assert!(!story::explore(&linked(&files), None).complete);
    assert!(matches!(problems(&files)[..], [(Code::Unproven, ..)]));
}

#[test]
fn a_story_that_no_budget_could_hold_says_so_and_is_proved_without_its_count_of_stars() {
    // A state has 3,000 bits at most, and a stage takes one for its win and two for its stars.
    let ids = Vec::from_iter((0..1000).map(|number| format!("s{number}")));
    let game = |condition: &str| {
        let script = format!("If(when: {condition}, then: [{}])", say("well-done"));
        let mut files = vec![
            campaign(r#"opening: "start","#, &[format!("stages: {ids:?}")]),
            dialogue("start", &script),
        ];
        files.extend(ids.iter().map(|id| stage(id, "stars: [Win, Within(9), Within(5)]")));
        problems(&files)
    };
    let message = "the story depends on too many variables and stages, so nothing is proved of it";
    assert_eq!(game("TotalStars(2)"), [(Code::Unproven, message.to_owned(), String::new())]);
    assert_eq!(game(r#"InCampaign("main")"#), []);
}

#[test]
fn a_prompt_for_a_turn_off_the_board_is_an_error() {
    // The frame is two cells wide, on a board of six.
    for (column, errors) in [(4, 0), (5, 1)] {
        let prompt =
            format!(r#"Prompt(id: "p", wait_for: TurnAt(Cw({column}, 0)), text: {{"en": "x"}})"#);
        let moments = format!(r#"moments: [(id: "m", when: Start, then: [{prompt}])]"#);
        let found = problems(&[campaign("", &[r#"stages: ["s"]"#.into()]), stage("s", &moments)]);
        assert_eq!(Vec::from_iter(found.iter().map(|it| it.0)), vec![Code::Unwinnable; errors]);
    }
}
