//! An edit changes its own bytes and no others.

use proptest::prelude::*;
use rorocube_schemas::{
    Kind, SourceFile,
    ron::{self, Edit},
};
use serde_json::{Value, json};

fn edited(text: &str, edit: &Edit) -> String {
    ron::apply(text, &ron::parse(text).unwrap(), Kind::Stage.shape(), edit).unwrap()
}

#[test]
fn splices_follow_the_layout_around_them() {
    let set = |path: &str, value| Edit::Set(path.into(), value);
    let cases = [
        (
            "Stage( clock_s : 0x3c /* a */ , )",
            set("clock_s", json!(90)),
            "Stage( clock_s : 90 /* a */ , )",
        ),
        ("(goals: [Score(1_000)])", set("goals/0/Score", json!(5)), "(goals: [Score(5)])"),
        (
            "(goals: [Score(1)])",
            set("goals/1", json!("EmptyBoard")),
            "(goals: [Score(1), EmptyBoard])",
        ),
        (
            "(\r\n\tfeed: true // on\r\n)",
            set("clock_s", json!(9)),
            "(\r\n\tfeed: true, // on\r\n\tclock_s: 9,\r\n)",
        ),
        ("(clock_s: Some(3))", set("feed", json!(false)), "(clock_s: Some(3), feed: false)"),
        ("()", set("overrides/feed/cube_ms", json!(7)), "(overrides: (feed: (cube_ms: 7)))"),
        ("(name: {})", set("name/en", json!("a \"b\"\n")), r#"(name: {"en": "a \"b\"\n"})"#),
        (
            "(colors: [Red, Blue, Green])",
            Edit::Remove("colors/0".into()),
            "(colors: [Blue, Green])",
        ),
        ("(colors: [Red, Blue, Green])", Edit::Remove("colors/2".into()), "(colors: [Red, Blue])"),
        (
            "(\n  // why\n  feed: true,\n  clock_s: 1,\n)",
            Edit::Remove("feed".into()),
            "(\n  // why\n  clock_s: 1,\n)",
        ),
    ];
    for (before, edit, after) in cases {
        assert_eq!(edited(before, &edit), after);
    }
}

const COMMENTED: &str = r#"// one
Stage(
    name: {"en": "A" /* two */}, // three
    rules: "rorocube",
    colors: [Red /* four */, Blue, // five
        Green],
    // six
    clock_s: 60 // seven
)
"#;

fn value_of(text: &str) -> Value {
    SourceFile::new("stages/a.ron", text.as_bytes().into()).parsed.unwrap().value
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn edits_keep_every_comment_and_every_other_value(moves in prop::collection::vec((0..6, 1..90_usize, "[a-z\"\\\\转\n(,]{0,6}"), 1..12)) {
        let (mut text, mut model) = (COMMENTED.to_owned(), value_of(COMMENTED));
        for (which, number, words) in moves {
            let colors = model["colors"].as_array_mut().unwrap();
            let edit = match which {
                0 => {
                    colors.push(json!("Purple"));
                    Edit::Set(format!("colors/{}", colors.len() - 1).into(), json!("Purple"))
                }
                1 if !colors.is_empty() => {
                    let index = number % colors.len();
                    colors.remove(index);
                    Edit::Remove(format!("colors/{index}").into())
                }
                2 if model.as_object_mut().unwrap().remove("clock_s").is_some() => Edit::Remove("clock_s".into()),
                3 => {
                    model["name"]["zh-Hans"] = json!(words);
                    Edit::Set("name/zh-Hans".into(), json!(words))
                }
                4 => {
                    model["overrides"]["frame"]["turn_ms"] = json!(number);
                    Edit::Set("overrides/frame/turn_ms".into(), json!(number))
                }
                _ => {
                    model["clock_s"] = json!(number);
                    Edit::Set("clock_s".into(), json!(number))
                }
            };
            text = edited(&text, &edit);
            prop_assert_eq!(&value_of(&text), &model);
            for comment in ["// one", "/* two */", "// three", "/* four */", "// five", "// six", "// seven"] {
                prop_assert!(text.contains(comment), "{} is gone from {}", comment, text);
            }
        }
    }
}
