//! Formatting changes only white space and commas, and only once.

use proptest::prelude::*;
use rorocube_schemas::ron::{self, Class};
use rorocube_testing::all_own;

#[test]
fn brackets_are_broken_where_their_author_broke_them() {
    let cases = [
        ("A ( a:1 ,b : [ 1,2, ] , )", "A(a: 1, b: [1, 2])\n"),
        ("A(a: 1,\nb: 2)", "A(\n    a: 1,\n    b: 2,\n)\n"),
        ("S(id: 1, text: {\n\"en\": \"a  b\"})", "S(id: 1, text: {\n    \"en\": \"a  b\",\n})\n"),
        ("[\n\"R  .\", \"Y  B\"]", "[\n    \"R  .\",\n    \"Y  B\",\n]\n"),
        ("[\nLeft, Wait(5),\n\n\n  Cw]", "[\n    Left, Wait(5),\n\n    Cw,\n]\n"),
        (
            "// a\r\n(a: 1 // b  \r\n,/* c */ b: 2)",
            "// a\r\n(\r\n    a: 1, // b\r\n    /* c */ b: 2,\r\n)\r\n",
        ),
        (
            "#![enable(implicit_some)] (a: Some(\n1), b: ( ), c: r#\"(\"\"#, d: ',')",
            "#![enable(implicit_some)]\n(a: Some(\n    1\n), b: (), c: r#\"(\"\"#, d: ',')\n",
        ),
    ];
    for (before, after) in cases {
        assert_eq!(ron::format(before).unwrap(), after);
    }
    let long = format!("(name: \"{}\")\n", "words ".repeat(50));
    assert_eq!(ron::format(&long).unwrap(), long, "a string's length moves no bracket");
    assert_eq!(ron::format(&format!("[{}]", "1000, ".repeat(30))).unwrap().lines().count(), 32);
}

fn substance(text: &str) -> Vec<&str> {
    ron::tokens(text)
        .filter(|token| token.class != Class::Comma)
        .map(|token| &text[token.span])
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, cases: 500, ..ProptestConfig::default() })]

    #[test]
    fn any_spacing_of_a_file_is_formatted_once_and_for_all(
        file in any::<prop::sample::Index>(),
        gaps in prop::collection::vec(prop::sample::select(&["", "", "", "", "", "", "", "", " ", " ", "\t", "\n", "\n\n\n", "/* a */", "\n/* a\nb */ ", "// a\n", "\n// a\n"][..]), 1..60),
    ) {
        let sources = all_own();
        let files: Vec<_> = sources.values().filter(|file| file.text.as_ref().is_some_and(|text| text.len() < 5000)).collect();
        let (file, mut gaps) = (file.get(&files), gaps.iter().cycle());
        let text = file.text.as_deref().unwrap();
        let spaced: String = ron::tokens(text).map(|token| {
            let gap = if token.class == Class::LineComment { "\n" } else { gaps.next().unwrap() };
            format!("{}{gap}", &text[token.span])
        }).collect();
        let once = ron::format(&spaced).unwrap();
        prop_assert_eq!(substance(&once), substance(&spaced));
        prop_assert_eq!(&file.with_text(&once).parsed.unwrap().value, &file.parsed.as_ref().unwrap().value);
        prop_assert_eq!(&ron::format(&once).unwrap(), &once, "from {}", spaced);
    }
}
