//! Changing a default makes that much of it the project's own.

use egui::Key;
use rorocube_schemas::model::Millis;
use rorocube_testing::{Designer, Project};

#[test]
fn a_word_a_picture_a_bot_and_the_theme_are_each_overridden_by_editing_them() {
    let project = Project::default();
    let (before, mut designer) = (project.everything(), Designer::open(&project));
    designer.go("rematch word");
    assert!(designer.shows("This is a default."));
    designer.retype("lines.rematch.en", "O");
    designer.write("nce more");
    assert!(designer.shows("Open file: text/two-players.ron"));
    designer.go("medal sprite");
    designer.fill("sprites.medal.length_ms", "250");
    designer.go("casual bot");
    designer.fill("key_ms", "300");
    designer.go("fade_ms");
    designer.fill("timing.fade_ms", "90");
    designer.shortcut(Key::S);

    let content = designer.game().content().clone();
    assert_eq!(content.words["rematch"].0["en"], "Once more");
    assert_eq!(content.sprites["medal"].entry.length_ms, Millis(250));
    assert_eq!(content.sprites["medal"].file.path, "default:art/interface/medal.svg");
    assert_eq!(
        (content.bots["casual"].key_ms, content.theme.timing.fade_ms),
        (Millis(300), Millis(90))
    );
    assert_eq!(
        project.changed_since(&before),
        [
            "art/interface.ron",
            "bots/casual.ron",
            "text/two-players.ron",
            "theme.ron",
            "translations/word.ron"
        ]
    );
    assert!(!project.read("text/two-players.ron").contains("handicap"));
    assert!(project.read("theme.ron").ends_with("    timing: (fade_ms: 90),\n)\n"));

    designer.go("rematch word");
    designer.click("reset lines.rematch");
    assert_eq!(designer.game().content().words["rematch"].0["en"], "Rematch");
}
