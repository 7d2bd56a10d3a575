//! What is RON is what the `ron` crate says, and a slip gets the help that fits it.

use std::fmt;

use rorocube_schemas::{
    Code, Form, Kind, Shape, SourceFile, defaults, folder,
    ron::{Edit, Step, format, to_document},
};
use rorocube_testing::{changed, repository, shipped, with_files};
use serde::Deserialize;
use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor,
};
use serde_json::{Map, Value};

const STAGE: &str = "stages/missions/mission-1-1.ron";

/// Asks `ron` for each value just as a Rust type of this shape would. The name is a struct's.
#[derive(Clone, Copy)]
struct Typed<'a>(&'a Shape, &'static str);

impl<'de> DeserializeSeed<'de> for Typed<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
        match &self.0.form {
            Form::Bool => bool::deserialize(from).map(Value::from),
            Form::Int(0.., _) => u64::deserialize(from).map(Value::from),
            Form::Int(..) => i64::deserialize(from).map(Value::from),
            Form::Float(..) => f64::deserialize(from).map(Value::from),
            Form::Text(_) => String::deserialize(from).map(Value::from),
            Form::Optional(_) => from.deserialize_option(self),
            Form::List(..) => from.deserialize_seq(self),
            Form::Tuple(items) => from.deserialize_tuple(items.len(), self),
            Form::Map(..) => from.deserialize_map(self),
            Form::Struct(_) => from.deserialize_struct(self.1, &[], self),
            Form::Enum(_) => from.deserialize_enum("", &[], self),
        }
    }
}

impl<'de> Visitor<'de> for Typed<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value of its shape")
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
        Typed(self.0.unwrapped(), "").deserialize(from)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let mut all = Vec::new();
        while let Some(shape) = self.0.at(&[Step::Index(all.len())])
            && let Some(item) = items.next_element_seed(Typed(shape, ""))?
        {
            all.push(item);
        }
        Ok(all.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut all = Map::new();
        while let Some(key) = entries.next_key::<String>()? {
            let shape = self.0.at(&[Step::Key(key.clone())]).ok_or(A::Error::custom(&key))?;
            all.insert(key, entries.next_value_seed(Typed(shape, ""))?);
        }
        Ok(all.into())
    }

    fn visit_enum<A: EnumAccess<'de>>(self, choice: A) -> Result<Value, A::Error> {
        let (Name(name), payload) = choice.variant()?;
        match self.0.at(&[Step::Key(name.clone())]) {
            Some(shape) => {
                Ok(Map::from_iter([(name, payload.newtype_variant_seed(Typed(shape, ""))?)]).into())
            }
            None => payload.unit_variant().map(|()| name.into()),
        }
    }
}

struct Name(String);

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(field_identifier)]
        enum Any {
            Other(String),
        }
        Any::deserialize(from).map(|Any::Other(name)| Self(name))
    }
}

/// With no extension but those that the file declares.
fn read_by_ron(file: &SourceFile) -> Result<Value, ron::error::SpannedError> {
    let kind = file.kind.unwrap();
    ron::Options::default()
        .from_str_seed(file.text.as_deref().unwrap(), Typed(kind.shape(), kind.root_name()))
}

#[test]
fn ron_reads_every_shipped_file_and_what_the_tools_write_to_the_same_values() {
    let sources = folder::read(&repository().join("content")).union(defaults::files().clone());
    let files: Vec<_> = sources.values().filter(|file| file.kind.is_some()).collect();
    assert!(files.len() > 500);
    for file in files {
        let value = &file.parsed.as_ref().unwrap().value;
        assert_eq!(read_by_ron(file).as_ref(), Ok(value), "{}", file.path);
        let written = file.with_text(&to_document(file.kind.unwrap(), value));
        assert_eq!(
            read_by_ron(&written).as_ref(),
            Ok(&written.parsed.as_ref().unwrap().value),
            "{}, written anew",
            file.path
        );
        assert!(
            written.problems.is_empty()
                && written.text.as_deref().unwrap().starts_with("#![enable(")
        );
    }
    let text = |path: &str| sources[path].text.clone().unwrap();
    assert_eq!(ron::from_str(&text("game.ron")).as_ref(), Ok(&*shipped().game));
    assert_eq!(
        ron::from_str(&text("dialogue/lesson-1.ron")).as_ref(),
        Ok(&*shipped().dialogues["lesson-1"])
    );
}

#[test]
fn a_file_with_no_header_reads_the_same() {
    for file in shipped().sources.values().filter(|file| file.kind.is_some()) {
        let bare = file.with_text(file.text.as_deref().unwrap().split_once('\n').unwrap().1);
        assert!(
            bare.problems.is_empty()
                && bare.parsed.unwrap().value == file.parsed.as_ref().unwrap().value,
            "{}",
            file.path
        );
    }
}

#[test]
fn other_spellings_of_a_value_read_the_same_and_can_be_edited() {
    let spellings = [
        "clock_s: Some(60,)",
        "clock_s: 60u32",
        "r#clock_s: 60",
        "clock_s: Some ( /* a minute */ 0x3c , )",
        "clock_s: +6_0",
        "clock_s: 0b111100u32",
        "clock_s: 60.",
    ];
    let original = &shipped().sources[STAGE];
    for spelling in spellings {
        let file = original.with_text(&changed(STAGE, "clock_s: 60", spelling));
        assert_eq!(
            (&file.problems, &file.parsed.as_ref().unwrap().value),
            (&vec![], &original.parsed.as_ref().unwrap().value),
            "{spelling}"
        );
        let edited = file.edited(&Edit::Set("clock_s".into(), 75.into())).unwrap();
        assert_eq!(edited.parsed.unwrap().value["clock_s"], 75, "{spelling}");
        assert_eq!(file.with_text(&format(file.text.as_deref().unwrap()).unwrap()).problems, []);
    }
    let sprite = |fields: &str| {
        let text = format!("Art(sprites: {{\"a\": (file: \"a.png\", {fields})}})");
        SourceFile::of_kind(Some(Kind::Art), "art/a.ron", text.as_bytes().into())
            .parsed
            .unwrap()
            .value
    };
    assert_eq!(
        sprite("pivot: Some(1.5f32, 2), sheet: Some(columns: 2, rows: 1)"),
        sprite("pivot: (1.5, 2), sheet: (columns: 2, rows: 1)")
    );
}

#[test]
fn text_may_hold_one_marker_line_but_not_a_whole_conflict() {
    let named =
        |name: &str| with_files(&[(STAGE, changed(STAGE, "\"Clearing\"", name).as_bytes())]);
    for (written, text) in [
        ("\"Title\n=======\nText\"", "Title\n=======\nText"),
        ("r#\"a \"b\"\n>>>>>>>\"#", "a \"b\"\n>>>>>>>"),
        ("\"a\\\n   b\\u{21}\"", "ab!"),
    ] {
        assert_eq!(named(written).content.unwrap().stages["mission-1-1"].stage.name.0["en"], text);
    }
    assert_eq!(
        named("\"\n<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n\"").problems[0].code,
        Code::MergeMarker
    );
}

#[test]
fn the_help_for_a_syntax_error_fits_the_slip() {
    // What is replaced, by what, the line that is pointed at, and words of the message or its help.
    let slips = [
        ("clock_s: 60,", "clock_s: 60", 11, "a comma is missing"),
        ("clock_s: 60,", "clock_s: 60,,", 10, "this comma follows no value"),
        ("clock_s: 60,", "clock_s: 60;", 10, "write `,` in its place"),
        ("clock_s: 60,", "clock_s = 60,", 10, "write `name: value`"),
        ("clock_s: 60,", "clock_s=60,", 10, "write `name: value`"),
        ("clock_s: 60,", "clock_s 60,", 10, "`clock_s` has no colon"),
        ("clock_s: 60,", "clock_s: ,", 10, "a value is missing after `:`"),
        ("clock_s: 60,", "clock_s:", 11, "a value is missing before this field"),
        ("clock_s: 60,", "clock_s: 1,5,", 10, "write a point before a fraction"),
        ("clock_s: 60,", "clock_s: 60, / a minute", 10, "start a comment with `//`"),
        ("\"Clearing\"", "\"\"\"Clearing\"\"\"", 3, "triple quotes"),
        ("clock_s: 60,", "clock_s: 60s,", 10, "with no unit"),
        ("clock_s: 60,", "clock_s: 60 seconds,", 10, "write the figure alone"),
        ("clock_s: 60,", "clock-s: 60,", 10, "join a field's words with `_`"),
        ("clock_s: 60,", "\"clock_s\": 60,", 10, "with no quotes"),
        ("clock_s: 60,", "clock_s: 60, # a minute", 10, "start a comment with `//`"),
        ("clock_s: 60,", "clock_s: 60, /* a minute", 10, "end it with `*/`"),
        ("\"lesson-1\"", "'lesson-1'", 6, "use double quotes"),
        ("\"lesson-1\"", "lesson-1", 6, "in double quotes"),
        ("\"lesson-1\"", "\"art\\lesson\"", 6, "write a backslash as"),
        ("\"lesson-1\"", "\"lesson-1", 6, "lacks its closing quote"),
        ("\"Clearing\"", "\"Clearing", 3, "lacks its closing quote"),
        ("\"Clearing\"", "Clearing\"", 3, "lacks its opening quote"),
        ("\"Clearing\"", "Clear them all", 3, "put text in double quotes"),
        ("\"Clearing\"", "\"Say \"hi\" now\"", 3, "write a quote inside it"),
        ("Score(1000)]", "Score(1000]", 9, "the `(` of line 9 is closed by `]`"),
        ("Score(1000)]", "Score(1000))", 9, "close it with `]`"),
        ("Score(1000)],", "Score(1000),", 10, "close the list above with `]`"),
        ("\n)\n", "\n", 20, "the `(` of line 2 is never closed"),
        ("\n)\n", "\n))\n", 21, "closes nothing"),
        ("implicit_some", "implicit_sum", 1, "RON has no extension `implicit_sum`"),
    ];
    let mut wrong = Vec::new();
    for (from, to, line, words) in slips {
        let problems = shipped().sources[STAGE].with_text(&changed(STAGE, from, to)).problems;
        let said: Vec<_> = problems
            .iter()
            .map(|problem| (problem.line, format!("{} | {}", problem.message, problem.help)))
            .collect();
        if !matches!(&said[..], [(at, text)] if *at == line && text.contains(words)) {
            wrong.push((to, said));
        }
    }
    assert_eq!(wrong, []);
}

#[test]
fn slips_far_apart_are_reported_together() {
    let text = changed(STAGE, "number: \"1-1\",", "number: \"1-1\"")
        .replace("clock_s: 60,", "clock_s: 60");
    let problems = shipped().sources[STAGE].with_text(&text).problems;
    assert_eq!(Vec::from_iter(problems.iter().map(|problem| problem.line)), [5, 11]);
}

#[test]
fn a_file_that_notepad_has_named_txt_is_reported() {
    assert_eq!(
        with_files(&[("stages/mine.ron.txt", b"Stage()")]).problems[0].code,
        Code::StrayFile
    );
}

#[test]
fn a_latin_letter_s_two_digit_escape_is_that_letter() {
    let read = |written: &str| {
        let file = shipped().sources[STAGE].with_text(&changed(STAGE, "\"Clearing\"", written));
        file.parsed.expect(written).value.clone()
    };
    assert_eq!(read(r#""caf\xe9 \\xe9""#), read(r#""café \\xe9""#));
}
