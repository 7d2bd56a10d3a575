//! Exploring a long story, in a game that can be played again from any stage.

use rorocube_testing::{changed, with_files};
use rorocube_tools::story;

use crate::{report, timed};

const HEADER: &str = "#![enable(implicit_some, unwrap_newtypes, unwrap_variant_newtypes)]\n";
const FLAGS: usize = 30;
const SCENES: usize = 20;

/// Ten choices. Each sets or clears a flag, comes with ten lines, and reads two flags that are set elsewhere.
fn scene(number: usize) -> String {
    let beats = (number * 10..number * 10 + 10).map(|choice| {
        let lines = |name: &str, count| {
            String::from_iter((0..count).map(|it| format!(r#"Say(id: "{name}{choice}-{it}", text: {{"en": "Hm."}}),"#)))
        };
        let [own, first, second] = [choice, choice + 23, choice + 11].map(|it| it % FLAGS);
        let option = |name, value| {
            format!(r#"(id: "{name}{choice}", text: {{"en": "Hm."}}, then: [Set("f{own}", {value}), {}]),"#, lines(name, 2))
        };
        format!(
            r#"{} Choice(id: "c{choice}", options: [{}{}]), If(when: All([Is("f{first}"), Not(Is("f{second}"))]), then: [{}]),"#,
            lines("ask", 4),
            option("yes", true),
            option("no", false),
            lines("if", 2)
        )
    });
    format!(
        r#"{HEADER}Dialogue(background: "background.boy", script: [{}])"#,
        String::from_iter(beats)
    )
}

pub fn all() {
    let flags = String::from_iter((0..FLAGS).map(|it| format!(r#""f{it}": Flag(false),"#)));
    let stages = String::from_iter((0..SCENES).map(|it| format!(r#""long-{it}","#)));
    let text = r#"{"en": "Hm."}"#;
    let mut files = vec![
        (
            "story.ron".to_owned(),
            changed("story.ron", "variables: {", &format!("variables: {{{flags}")),
        ),
        ("game.ron".into(), changed("game.ron", "campaigns: [", r#"campaigns: ["long", "#)),
        (
            "campaigns/long.ron".into(),
            format!(
                r#"{HEADER}Campaign(name: {text}, about: {text}, ending: "ending", chapters: [(id: "all", name: {text}, stages: [{stages}])])"#
            ),
        ),
    ];
    for number in 0..SCENES {
        let stage =
            format!(r#"{HEADER}Stage(name: {text}, rules: "rorocube", dialogue: "long-{number}")"#);
        files.extend([
            (format!("dialogue/long-{number}.ron"), scene(number)),
            (format!("stages/long-{number}.ron"), stage),
        ]);
    }
    let files = Vec::from_iter(files.iter().map(|(path, text)| (path.as_str(), text.as_bytes())));
    let games = [
        ("the shipped story", &[][..]),
        ("the same, with 2,000 lines, 200 choices and 30 flags", &files),
    ];
    for (what, files) in games {
        let content = with_files(files).content.unwrap();
        let explore = || {
            let found = story::explore(&content, None);
            assert!(
                found.complete
                    && found.unreached.is_empty()
                    && found.endings.iter().all(|it| it.way.is_some())
            );
        };
        report(what, (0..3).map(|_| timed(explore)).collect());
    }
}
