//! The game on a phone: in the preview, served, and shipped.

use egui_kittest::kittest::Queryable;
use rorocube_schemas::pack;
use rorocube_testing::{Designer, Project, fetch};

#[test]
fn the_preview_takes_a_phone_s_shape() {
    let project = Project::blank(&[]);
    let mut designer = Designer::in_window(&project, [1280.0, 720.0]);
    designer.click("Play this");
    let share = |designer: &Designer| {
        let width = |name: &str| {
            designer.game().targets().iter().find(|it| it.name == name).map(|it| it.area.width())
        };
        width("Build a row").zip(width("Board")).map(|(build, board)| build / board)
    };
    assert_eq!(share(&designer), None);
    designer.pick("Size of screen", "390×844");
    assert!(share(&designer) > Some(1.3), "Build runs along the whole foot of the screen");
}

#[test]
fn unsaved_edits_are_served_on_loopback_and_a_site_is_shipped() {
    let project = Project::blank(&[]);
    let mut designer = Designer::open(&project);
    designer.click("Play on a phone…");
    assert!(designer.shows("QR code"));
    let url = designer.0.get_by_label_contains("http://127.0.0.1:").value().unwrap();
    designer.click("Close");
    designer.fill(crate::TARGET, "777");
    let changed = pack::decode(&fetch(&format!("{url}changes/0")).1).unwrap();
    assert!(changed.len() == 1 && String::from_utf8_lossy(&changed[0].1).contains("Score(777)"));
    assert!(!project.read("stages/first.ron").contains("777"));

    designer.menu("Project", "Ship the game…");
    designer.click("A web site, for phones and any browser");
    designer.click("Ship");
    designer.until("it is shipped", |designer| designer.shows("The game is ready"));
    assert!(project.scratch.path().join("dist-web/index.html").is_file());
}
