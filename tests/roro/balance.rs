//! `roro balance`.

use std::fs;

use rorocube_testing::Project;
use serde_json::Value;

use crate::{json, roro};

const NAME: &str = "</script><img src=x onerror=alert(1)>";
const CALL: &str = "balance --content . --stage easy --stage hopeless --runs 10";

/// One stage that is won by waiting a second, and one that is lost in that second.
fn project(hopeless: &str) -> Project {
    let project = Project::default();
    let stage = |terms: &str, bands: &str| {
        format!(
            "Stage(name: {{\"en\": \"{NAME}\"}}, rules: \"rorocube\", colors: [Red, Blue, Green], {terms},\nbalance: {{{bands}}})"
        )
    };
    project.write(
        "stages/easy.ron",
        stage("goals: [Survive(1)]", "\"casual\": Wins(80, 100), \"good\": Wins(10, 59)"),
    );
    project.write("stages/hopeless.ron", stage("goals: [Score(9999)], clock_s: 1", hopeless));
    project
}

#[test]
fn a_band_fails_only_past_what_chance_explains() {
    // Ten losses in ten happen 1 time in 200 at a true rate of 1 - 0.005^(1/10), which is 41.13%.
    let (status, report) =
        json(&project("\"casual\": Wins(41, 60), \"expert\": Score(0, 0)").root, CALL);
    let estimate = |index: usize| {
        ["value", "low", "high"]
            .map(|field| report["results"][index]["estimate"][field].as_f64().unwrap())
    };
    assert_eq!(
        (status, estimate(0), estimate(2), estimate(3)),
        (0, [100.0, 58.87, 100.0], [0.0, 0.0, 41.13], [0.0; 3])
    );

    let project = project("\"casual\": Wins(42, 60), \"expert\": Score(1, 5)");
    let (status, out, errors) = roro(&project.root, CALL);
    assert_eq!((status, out.matches("OUT OF BAND").count()), (1, 2));
    insta::assert_snapshot!(errors);
    assert!(
        roro(&project.root, &format!("{CALL} --github"))
            .1
            .contains("::error file=stages/hopeless.ron,line=2,")
    );
}

#[test]
fn jobs_and_shards_change_nothing() {
    let project = Project::default();
    let call = "balance --content . --stage mission-3-1 --stage mission-1-1 --bot casual --bot good --runs 2";
    let (_, whole) = json(&project.root, &format!("{call} --jobs 1"));
    let order: Vec<_> = whole["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|series| json!([series["stage"], series["bot"]]))
        .collect();
    assert_eq!(
        Value::from(order),
        json!([
            ["mission-1-1", "casual"],
            ["mission-1-1", "good"],
            ["mission-3-1", "casual"],
            ["mission-3-1", "good"]
        ])
    );
    let (_, sim) = json(&project.root, "sim mission-3-1 --content . --bot good --runs 2");
    assert_eq!(whole["results"][3]["games"][1]["score"], sim["scores"][1]);

    for shard in 1..=3 {
        let (_, part) = json(&project.root, &format!("{call} --jobs 3 --shard {shard}/3"));
        fs::write(project.root.join(format!("{shard}.json")), part.to_string()).unwrap();
    }
    assert_eq!(json(&project.root, "balance --content . --merge 3.json 1.json 2.json"), (0, whole));
    let refusal = |files: &str| {
        let (status, _, errors) =
            roro(&project.root, &format!("balance --content . --merge {files}"));
        assert_eq!(status, 2);
        errors
    };
    assert!(refusal("1.json 3.json").contains("shard 2/3 is there 0 times"));
    assert!(refusal("game.ron").contains("`game.ron` is not what"));
    project.replace(crate::STAGE, "clock_s: 60", "clock_s: 61");
    assert!(refusal("1.json 2.json 3.json").contains("not all from this content"));
    assert_eq!(
        ["0/3", "4/3", "1"].map(|shard| roro(&project.root, &format!("{call} --shard {shard}")).0),
        [2; 3]
    );
}

#[test]
fn the_report_is_one_file_in_which_content_stays_text() {
    let project = project("\"casual\": Wins(90, 100)");
    assert_eq!(roro(&project.root, &format!("{CALL} --html report.html")).0, 1);
    let page = project.read("report.html");
    assert!(
        page.contains("&lt;/script&gt;&lt;img src=x onerror=alert(1)&gt;")
            && !page.contains("<img")
    );
    assert!(!page.contains("://") && !page.contains(" src=\""));
    assert!(page.contains("script-src 'unsafe-inline'"), "or its films would not play");
    assert_eq!(
        (page.matches("<svg").count(), page.matches("A typical loss by casual").count()),
        (3, 1)
    );
}
