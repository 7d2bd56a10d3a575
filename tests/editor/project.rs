//! Finding, renaming, copying and deleting; and where the panels are.

use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use rorocube_testing::{Designer, Project};

use crate::STAGE;

fn is_open(designer: &Designer, path: &str) -> bool {
    designer.shows(&format!("Open file: {path}"))
}

#[test]
fn search_finds_ids_words_in_any_language_figures_and_commands() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    for (query, file) in [
        ("VERSUS-4", "stages/versus/versus-4.ron"),
        ("無敵方塊砲", "characters/boy.ron"),
        ("shake_ms", "default:rules/"),
        ("popup.combo", "default:art/effects.ron"),
    ] {
        designer.go(query);
        assert!(is_open(&designer, file), "{query}");
    }
    designer.go("mighty warrior is here");
    assert!(designer.find("lines.0.text.en").is_focused());
    designer.go("go back");
    assert!(is_open(&designer, "default:art/effects.ron"));
}

#[test]
fn a_definition_and_its_uses_lead_to_each_other() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.click("go to dialogue");
    assert!(is_open(&designer, "dialogue/lesson-1.ron"));
    designer.0.key_press_modifiers(Modifiers::SHIFT, Key::F12);
    designer.0.run_steps(3);
    assert!(designer.shows("Uses: 1"));
    designer.0.get_by_label_contains(&format!("{STAGE}:6")).click();
    designer.0.run_steps(4);
    assert!(is_open(&designer, STAGE));

    designer.find("RON text").focus();
    designer.0.run_steps(2);
    designer.press(Key::F12);
    assert!(
        is_open(&designer, "dialogue/lesson-1.ron"),
        "the jump left the caret in the reference"
    );
}

#[test]
fn a_rename_takes_every_reference_with_it_and_is_one_step() {
    let project = Project::default();
    let (before, mut designer) = (project.everything(), Designer::open(&project));
    designer.go("teacher character");
    designer.press(Key::F2);
    designer.write("Boy");
    assert!(designer.shows("\"boy\" is taken."));
    designer.retype("The new id", "tutor");
    designer.press(Key::Enter);
    assert!(is_open(&designer, "characters/tutor.ron"));
    designer.until("the checks end", |designer| designer.shows("No problems."));
    designer.click("Save all");
    assert!(
        project.read(STAGE).contains("host: \"tutor\"")
            && !project.root.join("characters/teacher.ron").exists()
    );
    designer.click("Undo");
    assert!(is_open(&designer, "characters/teacher.ron"));
    designer.click("Save all");
    assert_eq!(project.changed_since(&before), [""; 0]);
}

#[test]
fn a_stage_is_duplicated_and_deleted() {
    let project = Project::default();
    let (original, mut designer) = (project.read(STAGE), Designer::open(&project));
    designer.shortcut(Key::D);
    designer.write("twin");
    designer.press(Key::Enter);
    designer.go("mission-1-1");
    designer.menu("Edit", "Delete…");
    designer.click("Delete");
    designer.click("Save all");
    assert_eq!(project.read("stages/missions/twin.ron"), original);
    assert!(
        !project.root.join(STAGE).exists()
            && !project.read("campaigns/missions.ron").contains("mission-1-1")
    );
    assert_eq!(
        designer.game().screen_info().stage,
        Some("twin".into()),
        "the file before is shown"
    );
}

#[test]
fn a_panel_is_docked_where_it_is_dropped_and_stays_there() {
    let project = Project::default();
    let mut designer = Designer::in_window(&project, [1400.0, 900.0]);
    assert!(!designer.shows("RON text"));
    let files = designer.find("Files panel").rect();
    designer.drag(designer.find("RON panel").rect().center(), files.left_top() + vec2(90.0, 820.0));
    drop(designer);
    let designer = Designer::in_window(&project, [1400.0, 900.0]);
    let tab = designer.find("RON panel").rect();
    assert!(designer.shows("RON text") && tab.left() == files.left() && tab.top() > 400.0);
}
