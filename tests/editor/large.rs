//! Large projects, and an editor that is left alone.

use egui::Key;
use rorocube_testing::{Designer, Project};

#[test]
fn a_long_campaign_draws_only_what_is_in_view_and_can_be_edited_anywhere() {
    let project = Project::default();
    project.crowd(300, 3);
    let mut designer = Designer::in_window(&project, [1440.0, 880.0]);
    designer.go("many campaign");
    assert!(designer.shows("stage extra-0") && !designer.shows("stage extra-270"));
    designer.go("\"c270\"");
    designer.until("it has scrolled there", |designer| {
        designer.shows("stage extra-270") && !designer.shows("stage extra-0")
    });
    designer.0.run_steps(20);
    designer.click("remove chapters.90");
    designer.shortcut(Key::S);
    let text = project.read("campaigns/many.ron");
    assert_eq!(["c267", "c270", "c273"].map(|id| text.contains(id)), [true, false, true]);
}

#[test]
fn left_alone_it_asks_for_no_frames_even_with_a_caret_or_thumbnails() {
    let project = Project::default();
    let mut designer = Designer::in_window(&project, [1440.0, 880.0]);
    let is_still = |designer: &Designer| {
        designer.shows("No problems.") && !designer.0.ctx.has_requested_repaint()
    };
    designer.find("name.en").focus();
    designer.until("it rests", is_still);
    designer.go("cubes art");
    assert!(!is_still(&designer));
    designer.until("it rests again", is_still);
}

#[test]
fn a_figure_far_out_of_range_is_shown_as_a_problem_in_the_attack_table() {
    let project = Project::default();
    project.replace("attacks/standard.ron", "min_cells: 7,", "min_cells: 4294967295,");
    let mut designer = Designer::open(&project);
    designer.go("standard attack");
    assert!(designer.shows("more of rows.fence") && designer.shows("4294967295"));
}

#[test]
fn a_field_in_a_long_list_keeps_the_keyboard_when_it_is_scrolled_out_of_view() {
    let project = Project::default();
    project.crowd(100, 1);
    let mut designer = Designer::in_window(&project, [1440.0, 880.0]);
    designer.go("many campaign");
    designer.retype("chapters.1.name.en", "One");
    designer.0.hover_at(designer.find("stage extra-0").rect().center());
    designer.0.event(egui::Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: egui::vec2(0.0, -3000.0),
        modifiers: Default::default(),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Wheel,
    });
    designer.until("it has scrolled", |designer| designer.shows("stage extra-30"));
    designer.write(" more");
    designer.shortcut(Key::S);
    assert!(project.read("campaigns/many.ron").contains("One more"));
}
