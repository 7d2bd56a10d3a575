//! What the two servers are sent. Each runs in this process for as long as it does, and must go on answering.

use std::{
    fs,
    io::{self, Read, Write},
    net::{Ipv4Addr, Shutdown, TcpStream},
    sync::{LazyLock, Mutex},
    thread,
    time::Duration,
};

use rorocube_schemas::bundle;
use rorocube_tools::web::{Server, WebPlayer};
use serde_json::{Value, json};

use super::SCRATCH;
use crate::{LspClient, Project, changed, fetch, shipped, shipped_file, with_files};

const STAGE: &str = "stages/missions/mission-1-1.ron";
/// Stands in a request for the secret part of the server's address.
const TOKEN: &[u8] = b"$";

pub(super) fn lsp_seeds() -> Vec<Vec<u8>> {
    let (place, file) =
        (json!({ "line": 4, "character": 14 }), json!({ "uri": STAGE, "version": 2 }));
    let range = json!({ "start": place, "end": place });
    let opened = json!({ "uri": STAGE, "version": 1, "languageId": "ron", "text": shipped_file(STAGE).text });
    let changes = json!([{ "range": range, "text": "é(" }]);
    let ask = |feature: &str| {
        let params = json!({
            "textDocument": file, "position": place, "range": range, "newName": "other",
            "context": { "diagnostics": [], "includeDeclaration": true },
        });
        let messages = [
            json!({ "method": "textDocument/didOpen", "params": { "textDocument": opened } }),
            json!({ "id": "a", "method": format!("textDocument/{feature}"), "params": params }),
            json!({ "method": "textDocument/didChange", "params": { "textDocument": file, "contentChanges": changes } }),
            json!({ "id": "b", "method": format!("textDocument/{feature}"), "params": params }),
        ];
        messages.map(|message| message.to_string()).join("\n").into()
    };
    let features = "completion hover definition references prepareRename rename documentSymbol formatting codeAction";
    features.split(' ').map(ask).collect()
}

/// Each line is a message. Its document is kept to a few in the scratch project.
pub(super) fn tell_language_server(bytes: &[u8]) {
    static CLIENT: LazyLock<Mutex<(LspClient, Project)>> = LazyLock::new(|| {
        let project = Project::default();
        let ((from_client, to_server), (from_server, mut to_client)) =
            (io::pipe().unwrap(), io::pipe().unwrap());
        thread::spawn(move || rorocube_lsp::serve(from_client, &mut to_client));
        Mutex::new((LspClient::over(to_server, from_server, &project.root), project))
    });
    let client = &mut CLIENT.lock().unwrap().0;
    for line in String::from_utf8_lossy(bytes).lines() {
        let Ok(mut message) = serde_json::from_str::<Value>(line) else {
            client.send(line);
            continue;
        };
        if let Some(uri) = message.pointer_mut("/params/textDocument/uri") {
            let paths = [STAGE, "game.ron", "dialogue/new.ron", "cubes/new.ron", "notes.txt"];
            let picked = uri.as_str().map_or(0, |own| own.len().abs_diff(STAGE.len()));
            *uri = client.uri(paths[picked % paths.len()]).into();
        }
        // A number might be taken for the id of the client's own request.
        if !["shutdown", "exit"].map(Value::from).contains(&message["method"])
            && !message["id"].is_number()
        {
            client.send(&message.to_string());
        }
    }
    assert!(client.request("initialize", json!({}))["result"].is_object());
}

pub(super) fn request_seeds() -> Vec<Vec<u8>> {
    [
        "GET /$/player.bin",
        "HEAD /$/changes/0",
        "POST /$/x",
        "GET /$/files/0.bin",
        "GET /$/../game.ron",
    ]
    .map(|start| {
        format!("{start} HTTP/1.1\r\nHost: a\r\nRange: bytes=0-1\r\nContent-Length: 1\r\n\r\na")
            .into()
    })
    .into()
}

/// Nothing is given out without the token, and nothing is the server's own fault.
pub(super) fn ask_web_server(bytes: &[u8]) {
    static SERVER: LazyLock<Server> = LazyLock::new(|| {
        let folder = SCRATCH.with(|scratch| scratch.path().to_owned());
        for name in ["player.bin", "service-worker.js", "fallback.js", "stamp.txt"] {
            fs::write(folder.join(name), bundle::STAMP).unwrap();
        }
        let player = WebPlayer::find(Some(&folder)).unwrap();
        let server = Server::start((Ipv4Addr::LOCALHOST, 0).into(), player, &shipped()).unwrap();
        // With one edit made, a request for the changes since the start has an answer.
        let edited = changed(STAGE, "Score(1000)", "Score(900)");
        server.publish(&with_files(&[(STAGE, edited.as_bytes())]).content.unwrap());
        server
    });
    let [_, _, address, token, _] = Vec::from_iter(SERVER.url().split('/'))[..] else { panic!() };
    let exchange = |request: &[u8]| {
        let (mut stream, mut answer) = (TcpStream::connect(address).unwrap(), Vec::new());
        // The server holds a request for changes that have not been made yet, for longer than the fuzzer allows.
        let may_be_held = String::from_utf8_lossy(request).contains("/changes/");
        let patience = Duration::from_millis(if may_be_held { 50 } else { 10_000 });
        stream.set_read_timeout(Some(patience)).unwrap();
        // The server may refuse a request before all of it has been sent.
        _ = stream.write_all(request).and_then(|()| stream.shutdown(Shutdown::Write));
        _ = stream.read_to_end(&mut answer);
        answer
    };
    let parts: Vec<_> = bytes.split(|byte| [*byte] == TOKEN).collect();
    let status = exchange(&parts.join(token.as_bytes())).get(9).copied();
    assert!(status != Some(b'2') || parts.len() > 1);
    assert_ne!(status, Some(b'5'));
    assert_eq!(fetch(&format!("{}nothing", SERVER.url())).0, 404);
}
