//! `roro lsp`. In each text, `‸` marks the caret.

use std::path::Path;

use rorocube_testing::{LspClient, Project};

use crate::{STAGE, Value, json};

const NEW: &str = "stages/new.ron";
const START: &str = r#"Stage(name: {"en": "😀 消除"}, rules: "rorocube", "#;

fn started() -> (LspClient, Project) {
    let project = Project::default();
    (LspClient::start(Path::new(env!("CARGO_BIN_EXE_roro")), &project.root), project)
}

fn position(before: &str) -> Value {
    let row = before.rsplit('\n').next().unwrap();
    json!({ "line": before.matches('\n').count(), "character": row.encode_utf16().count() })
}

/// Opens the text, and asks about the caret's place.
fn ask(client: &mut LspClient, path: &str, feature: &str, text: &str, mut params: Value) -> Value {
    client.open(path, &text.replace('‸', ""));
    let caret = position(text.split('‸').next().unwrap());
    (params["textDocument"]["uri"], params["range"]) =
        (client.uri(path).into(), json!({ "start": caret, "end": caret }));
    params["position"] = caret;
    let mut response = client.request(&format!("textDocument/{feature}"), params);
    if response["error"].is_null() { response["result"].take() } else { response["error"].take() }
}

fn applied(text: &str, edit: &Value) -> String {
    let byte = |end: &str| {
        (0..=text.len())
            .find(|at| text.get(..*at).is_some_and(|it| position(it) == edit["range"][end]))
            .unwrap()
    };
    format!(
        "{}{}{}",
        &text[..byte("start")],
        edit["newText"].as_str().unwrap(),
        &text[byte("end")..]
    )
}

fn each<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    list.as_array()
        .unwrap_or_else(|| panic!("{list}"))
        .iter()
        .map(|it| it[field].as_str().unwrap())
        .collect()
}

#[test]
fn problems_follow_typing_and_the_disk_at_utf_16_columns() {
    let (mut client, project) = started();
    let found = client.open(NEW, &format!("{START}clok_s: 9)"));
    // The emoji is two units of UTF-16, and each ideograph one.
    let range =
        json!({ "start": { "line": 0, "character": 48 }, "end": { "line": 0, "character": 54 } });
    assert_eq!((&found[0]["code"], &found[0]["range"]), (&json!("unknown-field"), &range));
    assert_eq!(client.change(NEW, json!({ "range": range, "text": "clock_s" })), json!([]));
    assert_eq!(client.wait_for(NEW, "unreachable")["severity"], 2);
    project.replace(STAGE, "\"lesson-1\"", "\"lesson-9\"");
    assert!(client.wait_for(STAGE, "unknown-id")["message"].as_str().unwrap().contains("lesson-9"));
}

#[test]
fn each_quick_fix_mends_its_problem() {
    let (mut client, _project) = started();
    for (wrong, right) in [
        ("clo‸k_s: 9)", "clock_s: 9)"),
        ("host: \"tea‸chr\")", "host: \"teacher\")"),
        ("colors: [Red, Blue, ‸\"Green\"])", "colors: [Red, Blue, Green])"),
        ("speed_steps: 20‸00)", "speed_steps: 1000)"),
        ("clock_s: 9‸，)", "clock_s: 9,)"),
        ("opponent: ‸(character: \"boy\"))", "opponent: (character: \"boy\", bot: \"athlete\"))"),
    ] {
        let text = format!("{START}{wrong}");
        let actions =
            ask(&mut client, NEW, "codeAction", &text, json!({ "context": { "diagnostics": [] } }));
        let edit = &actions[0]["edit"]["changes"][client.uri(NEW)][0];
        assert!(edit.is_object(), "{wrong}: {actions}");
        assert_eq!(applied(&text.replace('‸', ""), edit), format!("{START}{right}"));
    }
}

#[test]
fn completion_knows_its_place_in_text_that_does_not_parse() {
    let (mut client, _project) = started();
    for (rest, offered, withheld) in [
        ("‸\n host: \"boy\"", "clock_s", "host"),
        ("clock_s: 9\n go‸", "goals", "rules"),
        ("overrides: (frame: (‸", "turn_ms", "clock_s"),
        ("goals: [Score(5), All([Co‸", "Combo", "goals"),
        ("events: [(when: Chain(‸), then", "min", "when"),
        ("host: \"‸\n colors: [Red], skin: \"x\")", "teacher", "lesson-1"),
        ("dialogue: Some(‸", "lesson-1", "teacher"),
        ("difficulties: {\"easy\": (), ‸", "normal", "easy"),
        ("difficulties: {\"easy\": (opponent: (bot: \"re‸", "regular", "easy"),
    ] {
        let items = ask(&mut client, NEW, "completion", &format!("{START}{rest}"), json!({}));
        let labels = each(&items, "label");
        assert!(labels.contains(&offered) && !labels.contains(&withheld), "{rest}: {labels:?}");
    }
    let items = ask(&mut client, NEW, "completion", &format!("{START}host: \"te‸\")"), json!({}));
    let teacher = items.as_array().unwrap().iter().find(|it| it["label"] == "teacher").unwrap();
    assert_eq!(
        applied(&format!("{START}host: \"te\")"), &teacher["textEdit"]),
        format!("{START}host: \"teacher\")")
    );
    assert_eq!(
        ask(&mut client, NEW, "completion", &format!("{START}// ‸"), json!({})),
        Value::Null
    );
}

#[test]
fn hover_gives_the_unit_the_range_and_what_is_inherited() {
    let (mut client, _project) = started();
    let mut hover = |rest: &str| {
        ask(&mut client, NEW, "hover", &format!("{START}{rest}"), json!({}))["contents"]["value"]
            .to_string()
    };
    let help = hover("overrides: (frame: (tur‸n_ms: 300)))");
    assert!(help.contains(" ms") && help.contains("Inherited: `500`"), "{help}");
    let help = hover("speed_steps: 3‸, goals: [");
    assert!(help.contains("0 to 1000") && help.contains("Default: `0`"), "{help}");
    let help = hover("clock_s: 7, difficulties: {\"easy\": (clo‸ck_s: 9)})");
    assert!(help.contains("Inherited: `7`"), "{help}");
}

#[test]
fn ids_lead_to_their_definitions_and_uses_and_can_be_renamed() {
    let (mut client, project) = started();
    let broken = format!("{START}dialogue: \"less‸on-1\", goals: [");
    assert_eq!(
        ask(&mut client, NEW, "definition", &broken, json!({}))["uri"],
        client.uri("dialogue/lesson-1.ron")
    );
    let uses = ask(
        &mut client,
        NEW,
        "references",
        &broken,
        json!({ "context": { "includeDeclaration": false } }),
    );
    assert!(
        [STAGE, NEW].iter().all(|path| each(&uses, "uri").contains(&client.uri(path).as_str())),
        "{uses}"
    );
    let default = ask(&mut client, NEW, "definition", &START.replace("roro", "ro‸ro"), json!({}));
    assert!(
        std::fs::read_to_string(&default["uri"].as_str().unwrap()["file://".len()..])
            .unwrap()
            .contains("Ruleset(")
    );

    let rename = |client: &mut LspClient, text: &str, id: &str| {
        ask(client, NEW, "rename", text, json!({ "newName": id }))
    };
    assert!(
        rename(&mut client, &broken, "first")["message"].as_str().unwrap().contains("has errors")
    );
    let whole = format!("{broken}])");
    assert!(
        rename(&mut client, &whole, "lesson-2")["message"].as_str().unwrap().contains("already")
    );
    let changes = rename(&mut client, &whole, "first")["documentChanges"].take();
    let find = |field: &str, path: &str| {
        changes
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it.pointer(field) == Some(&client.uri(path).into()))
            .unwrap()
    };
    assert_eq!(
        applied(&project.read(STAGE), &find("/textDocument/uri", STAGE)["edits"][0]),
        project.read(STAGE).replace("lesson-1", "first")
    );
    assert_eq!(
        find("/oldUri", "dialogue/lesson-1.ron")["newUri"],
        client.uri("dialogue/first.ron")
    );
    assert_eq!(find("/uri", "translations/dialogue/first.ron")["kind"], "create");
}

#[test]
fn the_outline_outlasts_a_mistake_and_formatting_is_roro_fmt() {
    let (mut client, _project) = started();
    let outline = ask(
        &mut client,
        NEW,
        "documentSymbol",
        &format!("{START}clock_s: , host: \"boy\")"),
        json!({}),
    );
    assert_eq!(each(&outline, "name"), ["name", "rules", "clock_s", "host"]);
    let untidy = "Stage(\r\n  clock_s :9 )\r\n";
    let edits = ask(&mut client, NEW, "formatting", untidy, json!({}));
    assert_eq!(applied(untidy, &edits[0]), "Stage(\r\n    clock_s: 9,\r\n)\r\n");
}

#[test]
fn no_half_typed_file_and_no_bad_message_stops_it() {
    let (mut client, project) = started();
    let text = project.read("stages/missions/mission-1-2.ron");
    for (at, _) in text.char_indices().step_by(13) {
        for feature in ["completion", "hover", "documentSymbol", "codeAction"] {
            let cut = format!(
                "{}‸{}",
                &text[..at],
                if at % 2 == 0 { "" } else { &text[text.ceil_char_boundary(at + 5)..] }
            );
            assert!(ask(&mut client, NEW, feature, &cut, json!({ "context": { "diagnostics": [] } }))["code"].is_null());
        }
    }
    client.send("not JSON");
    assert_eq!(client.request("textDocument/hover", json!(7))["error"]["code"], -32602);
    assert_eq!(client.request("no/such", json!({}))["error"]["code"], -32601);
    let far = json!({ "textDocument": { "uri": client.uri(NEW) }, "position": { "line": 1, "character": 4_000_000_000_u32 } });
    assert!(client.request("textDocument/hover", far)["error"].is_null());
}
