//! `roro story`, playthroughs, and renaming inside branches.

use rorocube_testing::Project;

use crate::{json, roro};

const LANTERNS: &str = r#"#![enable(implicit_some, unwrap_newtypes, unwrap_variant_newtypes)]
Dialogue(background: "background.teacher", script: [
    Say(id: "ask", text: {"en": "Trust: {var.trust}"}),
    Choice(id: "offer", options: [
        (id: "carry", text: {"en": "Carry them"}, then: [Add("trust", 1), Say(id: "thanks", text: {"en": "Ta"})]),
        (id: "boast", text: {"en": "Show off"}, when: AtLeast("trust", 2), then: [Say(id: "hm", text: {"en": "Hm"})]),
    ]),
])"#;

fn project() -> Project {
    let project = Project::default();
    project.replace(
        "story.ron",
        "variables: {",
        r#"variables: {"trust": Counter(start: 0, min: 0, max: 3),"#,
    );
    project.write("dialogue/lanterns.ron", LANTERNS);
    project
}

#[test]
fn a_script_is_played_and_explored() {
    let project = project();
    let (_, waiting) = json(&project.root, "story lanterns --choose");
    assert_eq!((&waiting["lines"], &waiting["offered"]), (&json!(["ask"]), &json!(["carry"])));
    let (_, played) = json(&project.root, "story lanterns --choose carry");
    assert_eq!(
        (&played["lines"], &played["variables"]["trust"]),
        (&json!(["ask", "thanks"]), &json!(1))
    );
    assert_eq!(played["variables"]["lost-to-boy"], false);
    let (status, _, errors) = roro(&project.root, "story lanterns --choose boast");
    assert!(status == 1 && errors.contains("`boast` is not on offer"), "{errors}");
    let (_, all) = json(&project.root, "story lanterns");
    assert_eq!(
        [&all["reached"], &all["unreached"], &all["complete"]],
        [&json!(["ask", "thanks"]), &json!(["hm"]), &json!(true)]
    );

    let (_, game) = json(&project.root, "story");
    assert_eq!(game["unreached"].as_array().unwrap().len(), 3);
    let unbeaten = game["endings"]
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["id"] == "campaign/versus/endings/unbeaten");
    // Start, six wins that are each continued from, and the wish.
    assert_eq!(
        (unbeaten.unwrap()["way"].as_array().unwrap().len(), &game["stuck"]),
        (14, &json!([]))
    );
}

#[test]
fn a_playthrough_fails_where_the_story_goes_otherwise() {
    let project = project();
    let test = r#"Playthrough(dialogue: Some("lanterns"), steps: [Choose("carry")], shows: ["thanks", "ask"], hides: ["thanks"], holds: Some(AtLeast("trust", 2)))"#;
    project.write("tests/lanterns.ron", format!("#![enable(unwrap_newtypes)]\n{test}"));
    let (status, found) = json(&project.root, "test");
    let messages = Vec::from_iter(
        found["problems"].as_array().unwrap().iter().map(|it| it["message"].as_str().unwrap()),
    );
    let expected = [
        "the line `ask` is not shown at this point",
        "the line `thanks` is shown",
        r#"`AtLeast("trust", 2)` does not hold at the end"#,
    ];
    assert_eq!((status, messages), (1, expected.to_vec()));
}

#[test]
fn renaming_a_variable_reaches_branches_and_text_and_is_noted_for_saves() {
    let project = project();
    assert_eq!(roro(&project.root, "rename variable trust faith").0, 0);
    assert_eq!(project.read("dialogue/lanterns.ron"), LANTERNS.replace("trust", "faith"));
    assert!(project.read("game.ron").contains(r#"kind: Variable, from: "trust", to: "faith""#));
}
