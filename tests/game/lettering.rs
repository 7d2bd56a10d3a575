//! Plurals, braces, and which characters are drawn.

use rorocube_game::{Destination, GlyphCoverage};
use rorocube_schemas::{
    Code,
    text::{filled_parts, plain},
};
use rorocube_testing::{Player, changed, shipped, with_files};
use rorocube_tools::check;

#[test]
fn a_plural_follows_its_language_s_categories() {
    let line = "{n|0:none|zero:Z|one:O#|two:T|few:F#|many:M#|other:X#} {{n}}";
    let worded = |language, numbers: &[&str]| {
        let one = |number: &&str| {
            String::from_iter(
                filled_parts(line, language, |_| Some(number.to_string())).map(|it| it.0),
            )
        };
        plain(&numbers.iter().map(one).collect::<Vec<_>>().join(" ")).replace(" {n}", "")
    };
    assert_eq!(worded("en", &["0", "1", "2", "-1", "1:30"]), "none O1 X2 O-1 X1:30");
    assert_eq!(worded("ru", &["1", "3", "5", "11", "21"]), "O1 F3 M5 M11 O21");
    assert_eq!(worded("ar", &["1", "2", "3", "11", "100"]), "O1 T F3 M11 X100");
    assert_eq!(worded("zh-Hant", &["1"]), "X1");
}

#[test]
fn braces_and_plurals_are_shown_as_they_are_meant() {
    let script = r#"Dialogue(background: "background.teacher", script: [Say(id: "a", text: {"en": "{{1}} {score|0:no points|other:#}"})])"#;
    let (name, words) =
        (changed("game.ron", "\"en\": \"Normal\"", "\"en\": \"{{Set}}\""), "Score 1 point");
    let stage = changed("stages/missions/mission-1-1.ron", "Score(1000)", "Score(1)");
    let files = [
        ("dialogue/lesson-1.ron", script),
        ("game.ron", &name),
        ("stages/missions/mission-1-1.ron", &stage),
    ];
    let mut player = Player::new(
        with_files(&files.map(|(path, text)| (path, text.as_bytes()))).content.unwrap(),
        [800, 600],
    );
    for (place, shown) in [
        (Destination::FirstStart, "{Set}"),
        (Destination::Script("lesson-1".into(), 0), "{1} no points"),
        (Destination::Results("mission-1-1".into(), true), words),
    ] {
        player.game.open(&place);
        player.wait(0.1);
        assert!(player.words().iter().any(|it| it == shown), "{:?}", player.words());
    }
}

#[test]
fn a_wrong_plural_or_placeholder_is_reported_even_in_every_language() {
    let project = rorocube_testing::Project::blank(&["en", "ru"]);
    let said = |en: &str, ru: &str| {
        project.write(
            "text/a.ron",
            format!(r#"Words(lines: {{"count.left": {{"en": "{en}", "ru": "{ru}"}}}})"#),
        );
        let problems = check::all(&rorocube_schemas::folder::read(&project.root))
            .into_iter()
            .filter(|it| it.file == "text/a.ron");
        Vec::from_iter(problems.map(|it| (it.code, it.message)))
    };
    let one = |code, message: &str| vec![(code, message.to_owned())];
    assert_eq!(
        said("{n|one:{n}|other:b}", "{n}"),
        one(Code::Placeholder, "this plural is not closed")
    );
    assert_eq!(said("{{{n}}}", "{n|one:a|few:b|many:c|other:d}"), []);
    assert_eq!(
        said("{num}", "{num}")[..1],
        one(Code::Placeholder, "the game does not fill in `{num}` here")
    );
    assert_eq!(
        said("{n}", "{n|one:a|many:c|other:d}"),
        one(Code::MissingText, "this plural lacks the form `few`")
    );
    assert_eq!(
        said("{n|few:a|other:b}", "{n}"),
        one(Code::Placeholder, "en has no plural form `few`")
    );
}

#[test]
fn the_check_and_the_renderer_agree_on_what_is_drawn() {
    let picture = |name: &str| {
        let words = format!(r#"Words(lines: {{"quit.question": {{"en": "<{name}>"}}}})"#);
        let mut player = Player::new(
            with_files(&[("text/a.ron", words.as_bytes())]).content.unwrap(),
            [800, 600],
        );
        player.game.open(&Destination::Quit);
        player.wait(0.3);
        player.camera.picture()
    };
    let (content, [tofu, bare]) = (shipped(), ["\u{10ffff}", "q"].map(picture));
    let coverage = GlyphCoverage::of(&content).unwrap();
    let mut verdicts = Vec::new();
    // Cyrillic of egui's own, a joiner, a selector, a composed accent, Thai, and a Thai mark on a q.
    for text in ["ў", "\u{200d}", "x\u{fe0f}", "e\u{301}", "ก", "q\u{e31}"] {
        let is_drawn = ![&tofu, &bare].contains(&&picture(text));
        assert_eq!(coverage.first_lacked(text, &"en".into()).is_none(), is_drawn, "{text}");
        verdicts.push(is_drawn);
    }
    assert_eq!(verdicts, [true, true, true, true, false, false]);
}
