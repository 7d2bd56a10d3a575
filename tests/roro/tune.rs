//! `roro tune`, and the walls and skills of `roro balance`.

use rorocube_testing::Project;

use crate::{json, roro};

const RULES: &str = "name: {\"en\": \"A\"}, rules: \"rorocube\", colors: [Red, Blue, Green]";

fn with_stage(terms: &str) -> Project {
    let project = Project::default();
    project.write("stages/a.ron", format!("// Mine.\nStage(\n    {RULES},\n    {terms},\n)\n"));
    project
}

#[test]
fn the_score_that_is_found_gives_that_rate_on_other_seeds_and_is_one_line() {
    let project = with_stage("goals: [Score(50)],\n    clock_s: 15");
    let before = project.read("stages/a.ron");
    let call = "tune a --content . --bot casual --wins 60 --runs 64";
    let (status, found) = json(&project.root, call);
    assert_eq!(
        (status, &found["field"], project.read("stages/a.ron")),
        (0, &json!("goals.0.Score"), before.clone())
    );
    assert_eq!(json(&project.root, &format!("{call} --write --jobs 1")).1["value"], found["value"]);
    assert_eq!(
        project.read("stages/a.ron"),
        before.replace("Score(50)", &format!("Score({})", found["value"]))
    );
    let wins =
        json(&project.root, "sim a --content . --bot casual --runs 100 --seed 5000").1["wins"]
            .as_u64();
    assert!(matches!(wins, Some(40..=80)), "{wins:?}");
}

#[test]
fn any_figure_is_tuned_at_one_difficulty_and_the_original_stays() {
    // It is won by waiting, so a game lasts exactly that long.
    let project = with_stage("goals: [Survive(3)], feed: false, board: [\"R B . . . .\"]");
    let call = "tune a --content . --bot casual --lasts 12 --field goals.0 --difficulty easy --runs 8 --write";
    assert_eq!(json(&project.root, call).1["value"], 12);
    let ticks = |flags: &str| {
        let call = format!("balance --content . --stage a --runs 1 {flags}");
        json(&project.root, call.trim()).1["results"][0]["games"][0]["ticks"].clone()
    };
    for (time, band) in [(12, "Lasts(11, 13)"), (3, "Wins(100, 100)")] {
        let goals = format!("[Survive({time})]");
        project.replace(
            "stages/a.ron",
            &goals,
            &format!("{goals}, balance: {{\"casual\": {band}}}"),
        );
    }
    assert_eq!([ticks(""), ticks("--difficulty easy")], [180, 720]);
}

#[test]
fn it_says_when_no_value_will_do_and_writes_nothing() {
    // No chain clears within a second, whatever the score to reach.
    let project = with_stage(
        "goals: [Score(50), Bursts(1)], clock_s: 1, overrides: (chains: (stops_clock: false))",
    );
    let before = project.everything();
    let (status, out, _) =
        roro(&project.root, "tune a --content . --bot casual --wins 60 --runs 32 --write");
    assert!(status == 1 && out.starts_with("No value of goals.0.Score"), "{out}");
    for (flags, words) in [
        ("--wins 60 --field clok_s", "did you mean `clock_s`?"),
        ("--wins 60 --difficulty eesy", "did you mean `easy`?"),
        ("--wins 101", "--wins"),
    ] {
        let (status, _, errors) =
            roro(&project.root, &format!("tune a --content . --bot casual {flags}"));
        assert!(status == 2 && errors.contains(words), "{flags}: {errors}");
    }
    assert_eq!(project.changed_since(&before), [""; 0]);
}

#[test]
fn a_wall_fails_at_its_own_difficulty_and_skill_runs_from_trivial_to_hopeless() {
    let project = with_stage("goals: [Survive(1)]");
    let cliff = "goals: [Score(9999)], clock_s: 1, difficulties: {\"easy\": (goals: [Survive(1)], clock_s: 9)}";
    project.write("stages/b.ron", format!("Stage({RULES}, {cliff})"));
    let campaign = |fall: u32| {
        let step =
            |difficulty| format!("(difficulty: \"{difficulty}\", bot: \"casual\", fall: {fall})");
        let steps = format!("steepest_steps: [{}, {}]", step("easy"), step("normal"));
        let chapters = "chapters: [(id: \"c\", name: {\"en\": \"C\"}, stages: [\"a\", \"b\"])]";
        project.write(
            "campaigns/c.ron",
            format!(
                "Campaign(name: {{\"en\": \"C\"}}, about: {{\"en\": \"C\"}}, {chapters}, {steps})"
            ),
        );
    };
    let call = |difficulty| {
        format!("balance --content . --stage a --stage b --runs 10 --difficulty {difficulty}")
    };
    // All of ten is at least 58.87%, and none at most 41.13%: 17.74 points apart.
    campaign(18);
    assert_eq!(roro(&project.root, &call("all")).0, 0);
    campaign(17);
    assert_eq!(["easy", "normal", "all"].map(|id| roro(&project.root, &call(id)).0), [0, 1, 1]);
    let errors = roro(&project.root, &call("all")).2;
    assert!(errors.contains("error[wall]") && errors.contains("campaigns/c.ron"), "{errors}");

    let report = json(&project.root, &format!("{} --skill", call("normal"))).1;
    // The scale runs from 0.25 to 5, and is given to a tenth.
    assert_eq!([&report["skills"][0]["skill"], &report["skills"][1]["skill"]], [0.3, 5.0]);
}
