//! Making a game of one's own, from the blank template.

use egui::Key;
use rorocube_schemas::{folder, model::Goal};
use rorocube_testing::{Designer, Project, repository};
use rorocube_tools::check;

fn import(designer: &mut Designer, button: &str, file: &str) {
    designer.click(button);
    designer.write(repository().join("docs/tutorial").join(file).to_str().unwrap());
    designer.press(Key::Enter);
}

#[test]
fn an_id_that_is_typed_after_choosing_a_kind_replaces_the_suggestion() {
    let project = Project::blank(&[]);
    let mut designer = Designer::open(&project);
    designer.shortcut(Key::N);
    designer.click("choose Dialogue");
    designer.write("orders");
    designer.press(Key::Enter);
    assert!(designer.shows("Open file: dialogue/orders.ron"));
}

#[test]
fn a_logo_poses_and_stages_of_other_kinds_are_added_with_no_text() {
    let project = Project::blank(&[]);
    let mut designer = Designer::open(&project);
    designer.go("game.ron");
    import(&mut designer, "Import a logo…", "logo.svg");
    designer.go("hero.ron");
    import(&mut designer, "Import poses…", "");
    for (kind, id) in [("Duel", "rival"), ("Falling pieces", "crumbs")] {
        designer.shortcut(Key::N);
        designer.click(&format!("choose {kind}"));
        designer.write(id);
        designer.press(Key::Enter);
    }
    designer.menu("Project", "Remove what is unused…");
    designer.click("Delete");
    designer.click("Save all");

    let content = project.content();
    assert_eq!(check::all(&folder::read(&project.root)), []);
    assert_eq!(
        content.sprites[&content.theme.pictures.logo].file.path,
        "art/imported/game-logo.svg"
    );
    assert!(project.read("characters/hero.ron").contains("worried: \"baker-worried\""));
    assert!(!project.root.join("art/hero-idle.svg").exists());
    let goals = |id: &str| content.stages[id].stage.terms.goals.clone();
    assert_eq!([goals("rival"), goals("crumbs")], [vec![], vec![Goal::Bursts(5)]]);
}

#[test]
fn bots_play_in_order_though_no_stage_has_a_band() {
    let project = Project::blank(&[]);
    project.replace("stages/first.ron", "    balance: {\"casual\": Wins(80, 100)},\n", "");
    project.replace("stages/first.ron", "Score(500)", "Score(80)");
    let mut designer = Designer::in_window(&project, [1280.0, 720.0]);
    designer.click("Balance panel");
    designer.until("they have played", |designer| designer.shows("20 of 20"));
    let top = |bot: &str| designer.find(&format!("declare {bot}")).rect().top();
    assert!(top("casual") < top("good") && top("good") < top("expert"));
}

#[test]
fn a_game_is_given_an_id_that_remembers_the_shared_one() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    designer.go("game.ron");
    designer.click("Give it an id…");
    designer.write("Buns!");
    assert!(designer.shows("Use small letters"));
    designer.retype("The new id", "buns");
    designer.press(Key::Enter);
    let game = &designer.game().content().game;
    assert_eq!((game.save_id(), &game.former_ids[..]), ("buns", &["rorocube".into()][..]));
}

#[test]
fn an_inherited_attack_is_taken_out_and_a_new_table_extends_the_standard_one() {
    let project = Project::blank(&[]);
    let mut designer = Designer::open(&project);
    designer.create("Attack table", "gentle");
    assert!(designer.text().contains("extends: \"standard\""));
    let rows = |designer: &Designer, id: &str| {
        Vec::from_iter(designer.game().content().attack_tables[id].rows.keys().cloned())
    };
    let standard = rows(&designer, "standard");
    designer.click(&format!("remove rows.{}", standard[0]));
    assert_eq!(rows(&designer, "gentle"), standard[1..]);
}

#[test]
fn the_preview_follows_the_open_file_until_it_is_pinned() {
    let project = Project::default();
    let mut designer = Designer::open(&project);
    let shown = |designer: &Designer| designer.game().screen_info().stage.unwrap().0;
    designer.go("versus-2.ron");
    assert_eq!(shown(&designer), "versus-2");
    designer.click("Pin");
    designer.go("versus-3.ron");
    assert_eq!(shown(&designer), "versus-2");
}

#[test]
fn good_news_moves_nothing_and_fades() {
    let project = Project::blank(&[]);
    let mut designer = Designer::in_window(&project, [1280.0, 720.0]);
    let before = designer.find("Files panel").rect();
    designer.menu("Project", "Export translations…");
    designer.click("Export");
    assert!(designer.shows("Wrote ") && designer.find("Files panel").rect() == before);
    designer.0.hover_at(before.center());
    designer.until("it has faded", |designer| !designer.shows("Wrote "));
}
