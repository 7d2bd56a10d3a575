//! `roro serve`, on loopback.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Command, Stdio},
};

use rorocube_testing::{Browser, Project, fetch};

use super::{joint, quick_game, turn, wait_for_play};

/// It is ended when this is dropped.
struct Serving(Child, String);

impl Serving {
    fn of(project: &Project) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_roro"));
        let mut child =
            command.arg("serve").current_dir(&project.root).stdout(Stdio::piped()).spawn().unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
        Self(child, first.and_then(Result::ok).unwrap_or_default())
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

#[test]
fn the_page_follows_edits_and_keeps_its_board() {
    let project = quick_game();
    project.replace("stages/first.ron", "Score(80)", "Score(9000)");
    let (serving, _turn) = (Serving::of(&project), turn());
    let phone = Browser::phone("en", project.scratch.path());
    phone.open(&format!("{}?stage=first", serving.1));
    wait_for_play(&phone);
    phone.touch(&[joint(&phone, 0, 0)]);
    phone.until("document.body.dataset.score == 80");
    project.replace("stages/first.ron", "Score(9000)", "Score(");
    project.replace("game.ron", "Bun Rush", "Bun Hush");
    project.replace("stages/first.ron", "Score(", "Score(80)");
    phone.wait_for("results");
    assert_eq!(phone.value("document.title"), "Bun Hush");
}

#[test]
fn only_the_token_opens_it_and_only_to_what_a_pack_holds() {
    let project = quick_game();
    project.write("tests/secret.ron", "Scenario(rules: \"rorocube\")");
    let (first, second) = (Serving::of(&project), Serving::of(&project));
    let parts = |serving: &Serving| {
        serving
            .1
            .trim_end_matches('/')
            .rsplit_once('/')
            .map(|(a, b)| (a.to_owned(), b.to_owned()))
            .unwrap()
    };
    let ((origin, token), (_, other)) = (parts(&first), parts(&second));
    assert!(
        origin.starts_with("http://127.0.0.1:") && token.len() == 32 && token != other,
        "{}",
        first.1
    );
    assert_eq!(fetch(&first.1).0, 200);
    let own = |path: &str| format!("{token}/{path}");
    for path in [
        String::new(),
        "index.html".into(),
        format!("{other}/"),
        own("game.ron"),
        own("tests/secret.ron"),
        own("..%2Fgame.ron"),
    ] {
        assert_eq!(fetch(&format!("{origin}/{path}")), (404, Vec::new()), "{path}");
    }
    let status = |request: String| {
        let (mut stream, mut answer) =
            (TcpStream::connect(&origin["http://".len()..]).unwrap(), [0; 12]);
        stream.write_all(request.as_bytes()).and_then(|()| stream.read_exact(&mut answer)).unwrap();
        String::from_utf8_lossy(&answer[9..]).into_owned()
    };
    assert_eq!(
        status(format!("POST /{token}/ HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n")),
        "405"
    );
    assert_eq!(status(format!("GET /{token}/ HTTP/1.1\r\n{}\r\n", "A: b\r\n".repeat(101))), "431");
    project.write("tests/secret.ron", "Scenario(rules: \"rorocube-brisk\")");
    let update = fetch(&format!("{}changes/0", first.1)).1;
    assert_eq!(rorocube_schemas::pack::decode(&update).unwrap(), []);
}
