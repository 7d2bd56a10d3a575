//! Writing a branching scene from the keyboard, and finding the way through it.

use egui::Key;
use rorocube_testing::{Designer, Project};

fn page(designer: &Designer) -> String {
    designer.game().screen_info().page.unwrap_or_default().2
}

fn type_lines(designer: &mut Designer, lines: &[&str]) {
    for line in lines {
        designer.write(line);
        designer.press(Key::Enter);
    }
}

#[test]
fn a_branching_scene_is_typed_played_to_and_edited_without_losing_the_choice() {
    let project = Project::default();
    let mut designer = Designer::in_window(&project, [1700.0, 2600.0]);
    designer.create("Dialogue", "lanterns");
    designer.click("script.0.Say.text.en");
    let lines = [
        "Heavy, these.",
        "* Carry them",
        "~ helped",
        "* Walk on",
        "Oh.",
        "",
        "? helped",
        "Thank you!",
        "? else",
    ];
    type_lines(&mut designer, &lines);
    designer.write("Hmph.");
    designer.click("Save all");
    let script = project.read("dialogue/lanterns.ron").replace(char::is_whitespace, "");
    let order = [
        "Choice(",
        "Carrythem",
        r#"Set("helped",true)"#,
        "Walkon",
        "Oh.",
        r#"If(when:Is("helped")"#,
        "Thankyou!",
        "otherwise",
        "Hmph.",
    ];
    assert!(order.map(|words| script.find(words).unwrap()).is_sorted(), "{script}");
    assert!(project.read("story.ron").contains(r#""helped": Flag(false)"#));
    designer.until("the words are counted", |designer| designer.shows("Lines: 6. Words: en 10,"));

    designer.click("play to script.2.If.then.0");
    designer.until("the way is found", |designer| page(designer) == "Thank you!");
    designer.click("Variables panel");
    assert!(designer.shows("helped is true"));
    designer.retype("script.2.If.then.0.Say.text.en", "Bless you!");
    assert!(page(&designer) == "Bless you!" && designer.shows("helped is true"));
}

#[test]
fn the_graph_marks_a_stage_that_an_edit_shuts() {
    let project = Project::default();
    project.replace(
        "stages/missions/mission-1-2.ron",
        "    stars:",
        "    opens_when: TotalStars(3),\n    stars:",
    );
    let mut designer = Designer::in_window(&project, [1700.0, 2600.0]);
    designer.go("mission-1-2.ron");
    designer.fill("opens_when.TotalStars", "99");
    designer.click("Graph panel");
    designer
        .until("it is marked", |designer| designer.shows("mission-1-2: No player can get here"));
    assert!(designer.shows("mission-1-1: Stage"));
}
