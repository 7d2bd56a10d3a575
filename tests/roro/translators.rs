//! Workbooks, PO files, and what a translator is told.

use std::{fs, io::Read};

use rorocube_testing::Project;

use crate::{json, roro};

/// In English and French, with a stage whose name would be a formula in a sheet.
fn project() -> Project {
    let project = Project::blank(&["en", "fr"]);
    let stage = "Stage(\n    // A pun on nothing.\n    name: {\"en\": \"=1+1\", \"fr\": \"007\"},\n    rules: \"rorocube\",\n)\n";
    project.write("stages/first.ron", stage);
    assert_eq!(roro(&project.root, "text accept --content .").0, 0);
    project
}

fn text(project: &Project, call: &str) -> (i32, String) {
    let (status, out, errors) =
        roro(project.scratch.path(), &format!("text {call} --content my-game"));
    (status, out + &errors)
}

fn renamed(mut project: Project) -> Project {
    let root = project.scratch.path().join("my-game");
    fs::rename(std::mem::replace(&mut project.root, root.clone()), root).unwrap();
    project
}

#[test]
fn a_workbook_keeps_its_cells_as_text_and_comes_back() {
    let (project, other) = (renamed(project()), renamed(project()));
    let (book, before) = (project.scratch.path().join("a.xlsx"), project.everything());
    assert_eq!(
        ["export a.xlsx", "import a.xlsx", "export a.xlsx"].map(|call| text(&project, call).0),
        [0; 3]
    );
    assert_eq!(project.changed_since(&before), [""; 0]);
    let part = |name: &str| {
        let mut xml = String::new();
        zip::ZipArchive::new(fs::File::open(&book).unwrap())
            .unwrap()
            .by_name(name)
            .unwrap()
            .read_to_string(&mut xml)
            .unwrap();
        xml
    };
    let (sheet, strings) = (part("xl/worksheets/sheet1.xml"), part("xl/sharedStrings.xml"));
    assert!(
        sheet.contains("state=\"frozen\"")
            && !sheet.contains("<f>")
            && part("xl/styles.xml").contains("wrapText=\"1\"")
    );
    assert!(strings.contains("<t>=1+1</t>") && strings.contains("<t>007</t>"));
    assert!(
        strings.contains("Note: A pun on nothing. Room: about")
            && strings.contains("begin playing. Shown on: Title. Room"),
        "{strings}"
    );

    // A translator's workbook has no stamps where they have cleared the context.
    let mut edited = rust_xlsxwriter::Workbook::new();
    let rows = edited.add_worksheet().write_row(2, 0, ["id", "context", "fr", "en"]).unwrap();
    rows.write(4, 0, "stage/first/name").unwrap().write(4, 2, 12).unwrap();
    edited.save(other.scratch.path().join("b.xlsx")).unwrap();
    assert!(text(&other, "export b.xlsx").1.contains("row 5 has fr text"));
    assert_eq!(text(&other, "import b.xlsx").0, 0);
    assert!(other.read("stages/first.ron").contains("\"fr\": \"12\""));
    edited.add_worksheet();
    edited.save(other.scratch.path().join("b.xlsx")).unwrap();
    assert!(text(&other, "export b.xlsx").1.contains("another sheet"));
    fs::write(&book, &fs::read(&book).unwrap()[..900]).unwrap();
    assert!(text(&project, "import a.xlsx").1.contains("not a workbook that can be read"));
}

#[test]
fn a_po_file_has_what_is_due_and_follows_gettext_s_fuzzy_mark() {
    let project = renamed(project());
    let (file, is_stale) = (project.scratch.path().join("fr.po"), || {
        json(&project.root, "check --content .").1.to_string().contains("stale-text")
    });
    let export = || {
        assert_eq!(text(&project, "export fr.po --missing --force").0, 0);
        fs::read_to_string(&file).unwrap()
    };
    let import = |po: String| {
        fs::write(&file, po).unwrap();
        text(&project, "import fr.po")
    };
    assert!(!export().contains("stage/first/name"));
    project.replace("stages/first.ron", "=1+1", "Two");
    let po = export();
    assert!(
        po.contains("#, fuzzy\nmsgctxt \"stage/first/name\"\nmsgid \"Two\"\nmsgstr \"007\"")
            && po.contains("Language: fr"),
        "{po}"
    );
    assert!(import(po.replace("\"007\"", "\"Deux\"")).1.contains("marked fuzzy") && is_stale());
    fs::write(&file, po.replace("#, fuzzy\n", "")).unwrap();
    assert!(text(&project, "export fr.po").1.contains("no longer fuzzy"));
    let obsolete = "\n#, fuzzy\n#~ msgctxt \"gone\"\n#~ msgid \"a\"\n#~ msgstr \"b\"\n# The end.\n";
    assert!(import(po.replace("#, fuzzy\n", "") + obsolete).0 == 0 && !is_stale());

    // An old file's source does not come back, and what was translated from it is stale.
    project.replace("stages/first.ron", "Two", "Three");
    let saved = format!(
        "\u{feff}{}",
        po.replace("#, fuzzy\n", "").replace("\"007\"", "\"\"\n\"Deux \\\"2\\\"\" ")
    )
    .replace('\n', "\r\n");
    assert_eq!(import(saved).0, 0);
    assert!(
        project.read("stages/first.ron").contains(r#"{"en": "Three", "fr": "Deux \"2\""}"#)
            && is_stale()
    );

    for (from, to, words) in [
        ("\"007\"", "\"007", "not a line of a .po file"),
        ("Language: fr", "Language: de", "`Language` is `de`"),
        ("first/name", "frist/name", "there is no line `stage/frist/name`"),
    ] {
        let (status, said) = import(po.replace(from, to));
        assert!(status == 1 && said.contains(words), "{said}");
    }
}

#[test]
fn languages_are_chosen_by_their_codes() {
    let project = renamed(Project::blank(&["en", "zh-Hans", "zh-Hant"]));
    assert!(text(&project, "export a.po").1.contains("name it with --lang"));
    assert!(text(&project, "export a.csv --lang zh-Hanz").1.contains("did you mean"));
    assert_eq!(text(&project, "export a.csv --lang zh-Hant --missing").0, 0);
    assert_eq!(
        fs::read_to_string(project.scratch.path().join("a.csv")).unwrap(),
        "\u{feff}id,context,en,zh-Hant\r\n"
    );
}

#[test]
fn the_pseudo_language_finds_a_line_that_only_just_fits() {
    let project = Project::blank(&[]);
    let tip = |words: usize| {
        let tip = format!("tip: {{\"en\": \"{}\"}}", "turn it ".repeat(words));
        project.write("stages/a.ron", format!("Stage(name: {{\"en\": \"A\"}}, rules: \"rorocube-puzzle\", board: [\". R . R R R\"], goals: [EmptyBoard], puzzle: (turn_limit: 3, par: 1, {tip}))"));
        ["", " --pseudo"].map(|flags| {
            json(&project.root, &format!("check --content .{flags}"))
                .1
                .to_string()
                .contains("a/puzzle/tip` overflows")
        })
    };
    assert_eq!([5, 18].map(tip), [[false, false], [false, true]]);
}
