//! Sheets that a spreadsheet has saved in its computer's own code page.

use encoding_rs::*;
use rorocube_schemas::Sources;
use rorocube_testing::{changed, with_files};
use rorocube_tools::sheet::{self, Imported};

fn speaking(code: &str) -> Sources {
    let game = changed(
        "game.ron",
        "    ],\n    translate_interface",
        &format!("(code: \"{code}\", name: \"Other\")],\ntranslate_interface"),
    );
    with_files(&[("game.ron", game.as_bytes())]).content.unwrap().sources.clone()
}

/// As a spreadsheet writes it: with `?` for what the code page lacks.
fn saved_as(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    let byte = |character: char| match encoding.encode(&character.to_string()) {
        (_, _, true) => vec![b'?'],
        (bytes, ..) => bytes.into_owned(),
    };
    text.trim_start_matches('\u{feff}').chars().flat_map(byte).collect()
}

fn back_in(code: &str, imported: &Imported, sources: &Sources) -> String {
    let lines = rorocube_schemas::text::all_lines(&imported.changes.over(sources));
    lines.iter().find(|line| line.id == "word/back").unwrap().written(&code.into()).to_owned()
}

#[test]
fn one_word_or_a_whole_export_reads_rightly_in_each_language_s_code_page() {
    let cases = [
        ("ru", "Назад", WINDOWS_1251),
        ("uk", "Вийти", WINDOWS_1251),
        ("cs", "Zpět", WINDOWS_1250),
        ("pl", "Wróć", WINDOWS_1250),
        ("ja", "もどる", SHIFT_JIS),
        ("ko", "뒤로", EUC_KR),
        ("el", "Πίσω", WINDOWS_1253),
        ("tr", "Geri dönüş", WINDOWS_1254),
        ("de", "Zurück", WINDOWS_1252),
        ("zh-Hans", "回去", GBK),
        ("zh-Hant", "回去", BIG5),
    ];
    for (code, words, encoding) in cases {
        let sources = speaking(if code.starts_with("zh") { "fr" } else { code });
        let export = String::from_utf8(sheet::export(&sources).unwrap()).unwrap();
        let row = export.lines().find(|row| row.starts_with("word/back,")).unwrap();
        let mut cells: Vec<_> = row.split(',').collect();
        cells[export
            .lines()
            .next()
            .unwrap()
            .split(',')
            .position(|heading| heading == code)
            .unwrap()] = words;
        for text in
            [format!("id,{code}\r\nword/back,{words}\r\n"), export.replace(row, &cells.join(","))]
        {
            let imported = sheet::import(&sources, "a.csv", &saved_as(&text, encoding))
                .unwrap_or_else(|problems| panic!("{code}: {}", problems[0]));
            assert_eq!(
                (back_in(code, &imported, &sources).as_str(), imported.cells),
                (words, 1),
                "{code}, {} bytes",
                text.len()
            );
            assert!(
                imported.encoding == Some(encoding.name())
                    && imported.notes[0].contains(encoding.name()),
                "{code}: {:?}",
                imported.notes
            );
        }
    }
}

#[test]
fn a_named_encoding_is_used_in_place_of_the_guess() {
    let (sources, bytes) = (speaking("fr"), saved_as("id,fr\nword/back,Réessayer\n", MACINTOSH));
    assert!(sheet::import(&sources, "a.csv", &bytes).unwrap_err()[0].help.contains("--encoding"));
    let imported = sheet::import_as(&sources, "a.csv", &bytes, "macintosh".parse().ok()).unwrap();
    assert_eq!(back_in("fr", &imported, &sources), "Réessayer");
    assert!(sheet::import_as(&sources, "a.csv", &bytes, "utf-8".parse().ok()).is_err());
}

#[test]
fn sound_text_is_taken_and_garbled_text_is_not() {
    let sources = speaking("de");
    let import = |words: &str| {
        sheet::import(&sources, "a.csv", format!("id,de\nword/back,{words}\n").as_bytes())
    };
    for words in [
        "Viel Spaß…",
        "CAFÉ…",
        "C’est terminé\u{a0}»",
        "OÙ\u{a0}?",
        "Was?!",
        "Wirklich??",
        "What?No way",
        "example.com/?page=help",
        "Úžasné",
        "Víš…",
        "Máš…",
    ] {
        let imported = import(words).unwrap_or_else(|problems| panic!("{words}: {}", problems[0]));
        assert_eq!((back_in("de", &imported, &sources).as_str(), imported.encoding), (words, None));
    }
    for words in ["ZurÃ¼ck", "SpaÃŸ", "Itâ€™s", "Ð”Ð°", "?????", "Zp?t", "??"] {
        assert!(
            import(words).is_err_and(|problems| problems[0].message.contains("were lost")),
            "{words}"
        );
    }
}

#[test]
fn a_column_reads_rightly_in_the_code_page_of_another_language_s_computer() {
    let cases = [
        ("en", "Éclair Fall", WINDOWS_1252),
        ("en", "CAFÉ, a café with crème brûlée", WINDOWS_1252),
        ("en", "It’s a “cube”…", GBK),
        ("en", "It’s a “cube”…", MACINTOSH),
        ("en", "方块", GBK),
        ("zh-Hant", "開始遊戲", GBK),
        ("zh-Hans", "生存模式", BIG5),
        ("ru", "Начать игру МегаКуб", WINDOWS_1251),
        ("ja", "え?本当", SHIFT_JIS),
    ];
    for (code, words, encoding) in cases {
        let sources = speaking(if ["ru", "ja"].contains(&code) { code } else { "fr" });
        let bytes = saved_as(&format!("id\t{code}\r\nword/back\t{words}\r\n"), encoding);
        let imported = sheet::import(&sources, "a.tsv", &bytes)
            .unwrap_or_else(|problems| panic!("{words}: {}", problems[0]));
        assert_eq!(back_in(code, &imported, &sources), words, "{}", encoding.name());
    }
}

#[test]
fn text_in_a_code_page_that_is_not_detected_is_refused() {
    let cases: [(&str, &[u8]); 5] = [
        ("ru", b"\xcc\xe5\xe3\xe0\xca\xf3\xe1"),
        ("de", b"N\x84chste"),
        ("es", b"Atr\x87s"),
        ("cs", b"Za\x8b\x92t hru"),
        ("ru", b"\xa7\xaf\xa7\xd1\xa7\xe9\xa7\xd1\xa7\xe4\xa7\xee"),
    ];
    for (code, cell) in cases {
        let bytes = [format!("id,{code}\nword/back,").as_bytes(), cell, b"\n"].concat();
        let refused = sheet::import(&speaking(code), "a.csv", &bytes);
        assert!(refused.is_err_and(|problems| problems[0].help.contains("--encoding")), "{code}");
    }
}

#[test]
fn work_in_a_column_with_no_heading_or_in_the_context_is_not_written_over() {
    let (sources, folder) = (speaking("fr"), tempfile::tempdir().unwrap());
    let (export, location) = (sheet::export(&sources).unwrap(), folder.path().join("a.csv"));
    let unimported = |bytes: &[u8]| {
        std::fs::write(&location, bytes).unwrap();
        sheet::unimported(&sources, &location).unwrap_or_default()
    };
    assert_eq!(unimported(&export), "");
    assert!(unimported(b"id,en,\nword/back,,Hallo\n").contains("column 3, with no heading"));
    assert!(unimported(b"id,en\nword/back,,,Hallo\n").contains("column 4, with no heading"));
    assert!(unimported(b"id,context,en\nword/back,Too long?,\n").contains("a note in its context"));
}
