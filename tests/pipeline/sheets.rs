//! Translations go out to a spreadsheet and come back, however it has saved them.

use rorocube_schemas::{
    Code, Sources,
    text::{self, Ledger},
};
use rorocube_testing::{changed, shipped, with_files};
use rorocube_tools::sheet;

const BOY: &str = "characters/boy.ron";
const LINE: &str = "character/boy/lines/chosen";

type Rows = Vec<Vec<String>>;

fn rows(sources: &Sources) -> Rows {
    let bytes = sheet::export(sources).unwrap();
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap());
    reader.records().map(|row| row.unwrap().iter().map(str::to_owned).collect()).collect()
}

fn saved(rows: &Rows, delimiter: u8) -> String {
    let mut writer =
        csv::WriterBuilder::new().delimiter(delimiter).flexible(true).from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(row).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

fn row<'a>(rows: &'a mut Rows, id: &str) -> &'a mut Vec<String> {
    rows.iter_mut().find(|row| row[0] == id).unwrap()
}

fn imported(sources: &Sources, rows: &Rows) -> Sources {
    sheet::import(sources, "a.csv", saved(rows, b',').as_bytes()).unwrap().changes.over(sources)
}

/// Each way in which a spreadsheet may save these rows.
fn savings(rows: &Rows) -> Vec<(&'static str, Vec<u8>)> {
    let mut sorted = rows.clone();
    sorted[1..].sort_by(|a, b| b[2].cmp(&a[2]));
    let rearranged = rows.iter().map(|row| {
        [4, 0, 3, 2].iter().map(|at| row[*at].clone()).chain(["a note".into()]).collect()
    });
    let plain = saved(rows, b',');
    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    vec![
        ("semicolons", format!("sep=;\n{}", saved(rows, b';')).into()),
        (
            "UTF-16 with tabs",
            utf16(format!("\u{feff}{}", saved(rows, b'\t').replace('\n', "\r\n"))),
        ),
        ("UTF-16 with no mark", utf16(plain.clone())),
        ("GB18030", encoding_rs::GB18030.encode(&plain).0.into()),
        ("sorted", saved(&sorted, b',').into()),
        ("under a title", format!("Our words, draft 2,,,\n,,,,\n\n{plain},,,,\n").into()),
        (
            "other headings",
            plain
                .replacen("id,context,en,zh-Hans,zh-Hant", " ID ,Context, EN,zh hans,ZH_HANT ", 1)
                .into(),
        ),
        ("other columns", saved(&rearranged.collect(), b',').into()),
    ]
}

#[test]
fn an_unchanged_sheet_changes_no_byte_and_a_changed_cell_only_its_own() {
    let sources = &shipped().sources;
    let mut rows = rows(sources);
    assert_eq!(rows[0], ["id", "context", "en", "zh-Hans", "zh-Hant"]);
    for (way, bytes) in savings(&rows) {
        assert!(sheet::import(sources, "a.csv", &bytes).unwrap().changes.0.is_empty(), "{way}");
    }
    row(&mut rows, LINE)[3] = "来了，\"我\"\n来了".into();
    for (way, bytes) in savings(&rows) {
        let changes = sheet::import(sources, "a.csv", &bytes).unwrap().changes;
        assert_eq!(
            changes.0.keys().collect::<Vec<_>>(),
            [BOY, "translations/character/boy.ron"],
            "{way}"
        );
        let text = changes.get(sources, BOY).unwrap().text.as_deref().unwrap();
        assert_eq!(text, changed(BOY, "本勇士来也！", r#"来了，\"我\"\n来了"#), "{way}");
    }
}

#[test]
fn text_that_looks_like_a_formula_or_a_number_stays_text() {
    for words in ["=SUM(A1)", "+1 up", "-ish", "@boy", "'=quoted", " =1", "007", "1-2", "TRUE"] {
        let text = changed(BOY, "The mighty warrior is here!", words);
        let sources = with_files(&[(BOY, text.as_bytes())]).content.unwrap().sources.clone();
        let mut rows = rows(&sources);
        assert_eq!(row(&mut rows, LINE)[2], format!("'{words}"));
        assert_eq!(imported(&sources, &rows)[BOY].hash, sources[BOY].hash);
        row(&mut rows, LINE)[2] = words.into();
        assert_eq!(
            imported(&sources, &rows)[BOY].hash,
            sources[BOY].hash,
            "the spreadsheet dropped the apostrophe"
        );
        row(&mut rows, LINE)[2] = format!("'{words}");
        assert_eq!(
            imported(&shipped().sources, &rows)[BOY].hash,
            shipped().sources[BOY].hash,
            "an untouched cell undoes nothing"
        );
    }
}

#[test]
fn a_bad_sheet_is_refused_by_its_row() {
    let head = "Title\n\nid,en,zh-Hans\nword/retry,\"Two\nlines\",再来\n";
    let cases = [
        ("word/rtery,Retry,重试\n", "row 5: there is no line `word/rtery`"),
        ("word/retry,Retry,重试\n", "row 5: `word/retry` is in row 4 too, with other text"),
        ("\n,Back,返回\n", "row 6: it has text, and no id"),
        ("word/back,Back, please,返回\n", "row 5: it has more cells than there are headings"),
        (
            "word/back,Back,\"返回\nword/quit,Quit,\"退出\n",
            "row 5: a quote is opened and never closed",
        ),
        ("word/back,\"Go\" back,返回\n", "row 5: a cell goes on after its closing quote"),
        (
            "word/back,DÃ©jÃ\u{a0},返回\n",
            "row 5: characters of the en text were lost when the sheet was saved",
        ),
        ("word/back,返回,Back\n", "row 5: en and zh-Hans have changed places"),
        ("word/back,Back,#NAME?\n", "row 5: the zh-Hans cell holds the spreadsheet's error #NAME?"),
        ("word/back,Back,返", "row 5: the file stops part way through the zh-Hans text"),
        (
            "word/version,Version {verison},\n",
            "row 5: in zh-Hans, this translation lacks `{verison}`, which its source has",
        ),
        ("word/back,Back\n", "row 5: it ends before the column for zh-Hans"),
        (
            "word/back,Back,\"返回\nword/quit,Quit,退出\n",
            "row 5: a quote is opened and never closed",
        ),
        (
            "word/back,Back,??\n",
            "row 5: characters of the zh-Hans text were lost when the sheet was saved",
        ),
        (
            "word/back,Back,{返回}\n",
            "row 5: in zh-Hans, this translation has `{返回}`, which its source lacks",
        ),
    ];
    let whole = [
        ("id,fr\n", "row 1: the project has no language `fr`"),
        ("key,en\n", "no row has an `id` heading with a language beside it"),
        (
            "PK\x03\x04",
            "this is not a workbook that can be read: invalid Zip archive: Could not find EOCD",
        ),
    ];
    let sheets = cases
        .map(|(tail, message)| (format!("{head}{tail}"), message))
        .into_iter()
        .chain(whole.map(|(text, message)| (text.to_owned(), message)));
    let mut rendered = String::new();
    for (text, message) in sheets {
        let problems = sheet::import(&shipped().sources, "a.csv", text.as_bytes()).unwrap_err();
        assert_eq!(
            problems
                .iter()
                .map(|problem| (problem.code, problem.message.as_str()))
                .collect::<Vec<_>>(),
            [(Code::BadSheet, message)]
        );
        rendered += &(problems[0].render(false) + "\n\n");
    }
    insta::assert_snapshot!(rendered);
}

#[test]
fn an_old_sheet_keeps_a_newer_source_and_its_translation_is_stale() {
    let mut rows = rows(&shipped().sources);
    row(&mut rows, LINE)[3] = "勇士来了！".into();
    let reworded = changed(BOY, "The mighty warrior is here!", "Behold!");
    let sources =
        imported(&with_files(&[(BOY, reworded.as_bytes())]).content.unwrap().sources, &rows);
    let line = text::all_lines(&sources).into_iter().find(|line| line.id == LINE).unwrap();
    assert_eq!(
        [line.written(&"en".into()), line.written(&"zh-Hans".into())],
        ["Behold!", "勇士来了！"]
    );
    assert!(Ledger::read(&sources).unwrap().is_stale(&line, &"zh-Hans".into()));
    assert!(
        row(&mut self::rows(&sources), LINE)[1].contains("STALE in zh-Hans. STALE in zh-Hant.")
    );
}

#[test]
fn a_language_is_added_with_a_line_of_content_and_a_sheet() {
    let game = changed(
        "game.ron",
        "    ],\n    translate_interface",
        "(code: \"fr\", name: \"Français\")],\ntranslate_interface",
    );
    let sources = with_files(&[("game.ron", game.as_bytes())]).content.unwrap().sources.clone();
    let mut rows = rows(&sources);
    assert_eq!(rows[0][5], "fr");
    row(&mut rows, "word/retry")[5] = "Réessayer".into();
    let western: Rows = rows.iter().map(|row| vec![row[0].clone(), row[5].clone()]).collect();
    let bytes = encoding_rs::WINDOWS_1252.encode(&saved(&western, b';')).0.into_owned();
    let sources = sheet::import(&sources, "a.csv", &bytes).unwrap().changes.over(&sources);
    let content = rorocube_schemas::link(&sources).content.unwrap();
    assert_eq!(content.words["retry"].get(&"fr".into(), &content.game), "Réessayer");
}

#[test]
fn a_column_that_is_not_read_is_named() {
    let sheet = "id,en,简体中文\nword/back, Go back ,回去\n";
    let imported = sheet::import(&shipped().sources, "a.csv", sheet.as_bytes()).unwrap();
    assert_eq!(
        imported.notes,
        ["the column `简体中文` is not a language's code, so it is ignored"]
    );
    let content =
        rorocube_schemas::link(&imported.changes.over(&shipped().sources)).content.unwrap();
    assert_eq!(content.words["back"].0["en"], "Go back");
}
