//! The interpreter, and the order of a campaign.

use rorocube_schemas::{
    model::{Condition, Decision},
    text,
};
use rorocube_story::{Progress, Reading, Setting, Stop, Walk};

use super::*;

fn lanterns() -> Arc<Content> {
    let options = [
        option("carry", r#"then: [Set("helped", true), Add("trust", 9)]"#),
        option("boast", r#"when: AtLeast("trust", 2), then: [Jump("boasting")]"#),
        option("leave", r#"then: [Add("trust", -1)]"#),
    ];
    let script = format!(
        r#"{}, Choice(id: "offer", options: [{}]), If(when: Is("helped"), then: [{}], otherwise: [End]), {}"#,
        say("ask"),
        options.join(", "),
        say("thanks"),
        say("bye")
    );
    let declared =
        variables(r#""helped": Flag(false), "trust": Counter(start: 0, min: 0, max: 3)"#);
    linked(&short_game(&script, [declared, dialogue("boasting", &say("boast"))]))
}

#[test]
fn a_scene_branches_jumps_and_keeps_its_counters_in_bounds() {
    let content = lanterns();
    let play = |stored: i32, choice: &str| {
        let (mut reading, mut progress) = (Reading::new(&"start".into()), Progress::default());
        reading.choices.push(choice.into());
        progress.variables.0.insert("trust".into(), stored);
        let setting = Setting { campaign: None, stage: None, player: "boy".into() };
        let scene = reading.play(&content, &progress, &setting, usize::MAX);
        let lines = Vec::from_iter(scene.lines().map(|(_, id)| id.0.as_str())).join(" ");
        (lines, scene.variables.get(&content, &"trust".into()), scene.stop)
    };
    assert_eq!(play(0, "carry"), ("ask thanks bye".into(), 3, Stop::Ended));
    assert_eq!(play(0, "leave"), ("ask".into(), 0, Stop::Ended));
    assert_eq!(play(1, "boast"), ("ask".into(), 1, Stop::Choosing));
    assert_eq!(play(2, "boast"), ("ask boast".into(), 2, Stop::Ended));
    // A save from a version with wider bounds.
    assert_eq!(play(50, "leave"), ("ask".into(), 2, Stop::Ended));
}

#[test]
fn a_line_has_the_same_id_however_deep_it_lies() {
    let lines = text::lines(&lanterns().sources["dialogue/start.ron"]);
    let ids = Vec::from_iter(
        lines.iter().map(|line| line.id.strip_prefix("dialogue/start/script/").unwrap()),
    );
    assert_eq!(ids, ["ask", "carry", "boast", "leave", "thanks", "bye"]);
}

#[test]
fn a_climb_passes_over_a_closed_stage_and_takes_the_first_ending_that_applies() {
    let endings = r#"ending: "plain", endings: [(id: "starry", name: {"en": "x"}, when: TotalStars(3), dialogue: "plain")],"#;
    let content = linked(&[
        campaign(endings, &[r#"stages: ["a", "bonus", "c"]"#.into()]),
        stage("a", "stars: [Win, Within(9)]"),
        stage("bonus", r#"opens_when: Stars("a", 2), stars: [Win]"#),
        stage("c", ""),
        dialogue("plain", &say("end")),
    ]);
    for (wins, has_bonus, ending) in [(&[1, 0][..], false, "main"), (&[2, 1, 0], true, "starry")] {
        let (mut walk, mut visits) = (Walk::new(&content), Vec::new());
        walk.take(&content, &Decision::Start("main".into(), "boy".into())).unwrap();
        for stars in wins {
            walk.take(&content, &Decision::Win(*stars)).unwrap();
            visits = walk.take(&content, &Decision::Continue).unwrap();
        }
        assert_eq!(walk.facts(&content).holds(&Condition::Won("bonus".into())), has_bonus);
        assert_eq!(visits[0].ending, Some(ending.into()));
    }
}
