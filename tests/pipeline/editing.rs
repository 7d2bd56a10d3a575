//! An edit changes its own bytes and no others.

use proptest::{prelude::*, sample::Index};
use rorocube_schemas::{
    Changes, Form, Kind, Shape, SourceFile, Sources,
    ron::{self, Class, Edit, Step, ValuePath},
    text::{self, Line},
};
use rorocube_testing::shipped_file;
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
        (
            "(colors: [Red, Blue])",
            Edit::Insert("colors/1".into(), json!("Green")),
            "(colors: [Red, Green, Blue])",
        ),
        (
            "(colors: [\n  // hot\n  Red, // very\n  Blue\n])",
            Edit::Move("colors/0".into(), 1),
            "(colors: [\n  Blue,\n  // hot\n  Red, // very\n])",
        ),
        (
            "(goals: [Score(/* why */ 1)])",
            set("goals/0", json!("EmptyBoard")),
            "(goals: [/* why */ EmptyBoard])",
        ),
        ("(board: [])", set("board/0", json!("R .")), "(board: [\n    \"R .\",\n])"),
    ];
    for (before, edit, after) in cases {
        assert_eq!(edited(before, &edit), after);
    }
}

/// Files of each kind that has a form, between them in every style of layout.
const FILES: [&str; 8] = [
    "stages/missions/mission-5-3.ron",
    "dialogue/duel-1.ron",
    "campaigns/missions.ron",
    "attacks/standard.ron",
    "rules/rorocube.ron",
    "bots/good.ron",
    "demos/rocks.ron",
    "game.ron",
];

/// A shipped file with a numbered comment after every few tokens, and with either line end.
fn commented(path: &str, every: usize, line_end: &str) -> SourceFile {
    let mut text = shipped_file(path).text.as_deref().unwrap().to_owned();
    let tokens: Vec<_> = ron::tokens(&text)
        .filter(|token| !matches!(token.class, Class::Word | Class::LineComment))
        .collect();
    for (count, token) in tokens.iter().enumerate().rev().step_by(every) {
        let comment = if count % 3 == 0 {
            format!(" // {count}, \"(\n")
        } else {
            format!(" /* {count} ] */")
        };
        text.insert_str(token.span.end, &comment);
    }
    SourceFile::new(path, text.replace('\n', line_end).as_bytes().into())
}

fn comments(file: &SourceFile) -> Vec<&str> {
    let text = file.text.as_deref().unwrap();
    let mut comments: Vec<_> = ron::tokens(text)
        .filter(|token| token.class.is_comment())
        .map(|token| &text[token.span])
        .collect();
    comments.sort_unstable();
    comments
}

/// One of the edits that a form can make to a value, which is also made to `value` itself.
fn edit_of(
    path: &ValuePath,
    shape: &Shape,
    value: &mut Value,
    (way, pick, words): &(u8, Index, String),
) -> Option<Edit> {
    let blank = |shape: &Shape| shape.blank(&|_| "an-id".to_owned());
    let edit = match (&shape.unwrapped().form, value, way) {
        (Form::List(item, ..), Value::Array(items), 0) => {
            let at = pick.index(items.len() + 1);
            items.insert(at, blank(item));
            Edit::Insert(path.index(at), blank(item))
        }
        (Form::List(..), Value::Array(items), 1 | 2) if !items.is_empty() => {
            let (from, to) = (pick.index(items.len()), words.len() % items.len());
            let item = items.remove(from);
            if *way == 1 {
                return Some(Edit::Remove(path.index(from)));
            }
            items.insert(to, item);
            Edit::Move(path.index(from), to)
        }
        (Form::Struct(fields), Value::Object(written), 0..=2) => {
            let field = pick.get(fields);
            if !field.required && written.remove(&field.name).is_some() {
                return Some(Edit::Remove(path.key(&field.name)));
            }
            written.insert(field.name.clone(), blank(&field.shape));
            Edit::Set(path.key(&field.name), blank(&field.shape))
        }
        (Form::Map(_, item), Value::Object(written), 0..=2) => {
            let key =
                written.keys().nth(pick.index(written.len() + 1)).cloned().unwrap_or(words.clone());
            if written.remove(&key).is_some() {
                return Some(Edit::Remove(path.key(&key)));
            }
            written.insert(key.clone(), blank(item));
            Edit::Set(path.key(&key), blank(item))
        }
        (form, value, _) => {
            *value = match form {
                _ if path.0.is_empty() => return None,
                Form::Text(_) => json!(words),
                Form::Int(..) => json!(pick.index(100_000)),
                Form::Enum(variants) => pick.get(variants).blank(&|_| "an-id".to_owned()),
                _ => blank(shape),
            };
            Edit::Set(path.clone(), value.clone())
        }
    };
    Some(edit)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, cases: 400, ..ProptestConfig::default() })]

    #[test]
    fn any_sequence_of_form_edits_keeps_every_comment_and_every_other_value(
        path in prop::sample::select(&FILES[..]),
        every in 1..40_usize,
        line_end in prop::sample::select(&["\n", "\r\n"][..]),
        moves in prop::collection::vec((any::<Index>(), (0..4_u8, any::<Index>(), "[a-z\"\\\\转\n(,/*]{0,6}")), 1..14),
    ) {
        let first = commented(path, every, line_end);
        let (shape, mut file) = (first.kind.unwrap().shape(), first.moved(path));
        let mut model = first.parsed.as_ref().unwrap().value.clone();
        for (target, how) in moves {
            let mut places = Vec::new();
            shape.walk(&model, &mut |place, _, _| places.push(place.clone()));
            // A file in a later format is not read at all.
            places.retain(|place| *place != "format".into());
            let place = target.get(&places);
            let value = place.0.iter().fold(&mut model, |value, step| match step {
                Step::Key(key) => &mut value[key],
                Step::Index(index) => &mut value[index],
            });
            let Some(edit) = edit_of(place, shape.at(&place.0).unwrap(), value, &how) else { continue };
            file = file.edited(&edit).unwrap();
            let text = file.text.as_deref().unwrap();
            prop_assert_eq!(file.parsed.as_ref().map(|parsed| &parsed.value), Some(&model), "{:?} gave {}", edit, text);
            prop_assert_eq!(&file.parsed.as_ref().unwrap().root, &ron::parse(text).unwrap(), "{:?} gave {}", edit, text);
            prop_assert_eq!(comments(&file), comments(&first), "{:?} gave {}", edit, text);
            prop_assert_eq!(text.matches('\n').count(), text.matches(line_end).count());
        }
    }
}

#[test]
fn each_keystroke_in_a_line_leaves_the_file_as_reading_it_afresh_would() {
    let path = "dialogue/lesson-1.ron";
    let mut file = shipped_file(path).moved(path);
    let (at, mut typed) = (text::lines(&file)[1].path.key("zh-Hans"), String::new());
    for key in "好 \"so\", {wait} \\ ，then\nmore".chars() {
        typed.push(key);
        file = file.edited(&Edit::Set(at.clone(), json!(typed))).unwrap();
        let afresh = file.moved(path);
        let [now, fresh] = [&file, &afresh].map(|file| file.parsed.as_ref().unwrap());
        assert_eq!(at.get(&now.value), Some(&json!(typed)));
        assert_eq!((&now.root, &file.problems), (&fresh.root, &afresh.problems), "{typed}");
        let text = file.text.as_deref().unwrap();
        assert_eq!(ron::format(text).unwrap(), text);
    }
}

#[test]
fn many_values_set_at_once_give_the_file_that_setting_each_in_turn_does() {
    let path = "dialogue/lesson-1.ron";
    for (every, line_end) in [(9999, "\n"), (7, "\r\n"), (2, "\n")] {
        let file = commented(path, every, line_end);
        let emptied = |line: &Line| (line.path.clone(), json!({}));
        let lines = text::lines(&file);
        // Some replace words, some add to the same brackets, and some go into brackets that others have emptied.
        let cells = lines.iter().flat_map(|line| {
            ["en", "ja", "ko"]
                .map(|code| (line.path.key(code), json!(format!("{code} \"{}\"", line.id))))
        });
        let misfit = ("script/999/Say/id".into(), json!("a"));
        let values =
            Vec::from_iter(lines.iter().step_by(3).map(emptied).chain(cells).chain([misfit]));
        let sources = Sources::unit(path.to_owned(), file.into());
        let (mut each, mut all) = (Changes::default(), Changes::default());
        for (place, value) in &values {
            each.edit(&sources, path, &Edit::Set(place.clone(), value.clone()));
        }
        assert_eq!(all.set_all(&sources, path, values.clone()), values.len() - 1);
        let [each, all] = [&each, &all].map(|changes| changes.get(&sources, path).unwrap());
        assert_eq!(all.parsed.as_ref().unwrap().value, each.parsed.as_ref().unwrap().value);
        assert_eq!(comments(all), comments(each));
        assert!(every < 9999 || all.text == each.text, "{:?}", all.text);
    }
}
