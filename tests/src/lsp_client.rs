//! A client of `roro lsp`, which speaks the protocol by hand.

use std::{
    collections::HashMap,
    io::{BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use serde_json::{Value, json};

/// A text editor at a content folder.
pub struct LspClient {
    /// None once it has been closed.
    input: Option<Box<dyn Write + Send>>,
    server: Option<Child>,
    messages: Receiver<Value>,
    root: PathBuf,
    /// It numbers both requests and versions.
    count: u64,
    /// The last diagnostics of each file, by its URI.
    diagnostics: HashMap<String, Value>,
}

fn next_message(output: &mut impl BufRead) -> Option<Value> {
    let header =
        output.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).last()?;
    let mut body = vec![0; header.rsplit(' ').next()?.parse().ok()?];
    output.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

impl LspClient {
    /// Starts the server, and greets it.
    pub fn start(roro: &Path, root: &Path) -> Self {
        let mut server = Command::new(roro)
            .arg("lsp")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut client =
            Self::over(server.stdin.take().unwrap(), server.stdout.take().unwrap(), root);
        client.server = Some(server);
        client
    }

    /// Greets a server that takes `input` and gives `output`.
    pub(crate) fn over(
        input: impl Write + Send + 'static,
        output: impl Read + Send + 'static,
        root: &Path,
    ) -> Self {
        let (mut output, (sender, messages)) = (BufReader::new(output), mpsc::channel());
        thread::spawn(move || {
            std::iter::from_fn(|| next_message(&mut output)).try_for_each(|it| sender.send(it))
        });
        let mut client = Self {
            input: Some(Box::new(input)),
            server: None,
            messages,
            root: root.to_owned(),
            count: 0,
            diagnostics: HashMap::new(),
        };
        client.request("initialize", json!({ "capabilities": {} }));
        client
    }

    /// A file's URI, with every byte escaped but those of a plain name.
    pub fn uri(&self, path: &str) -> String {
        let escape = |byte: u8| match byte.is_ascii_alphanumeric() || b"/-_.".contains(&byte) {
            true => char::from(byte).to_string(),
            false => format!("%{byte:02X}"),
        };
        format!(
            "file://{}",
            String::from_iter(self.root.join(path).to_str().unwrap().bytes().map(escape))
        )
    }

    /// Sends any bytes as a message's body.
    pub fn send(&mut self, body: &str) {
        write!(self.input.as_mut().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len())
            .unwrap();
    }

    fn receive_until(&mut self, is_it: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self
                .messages
                .recv_timeout(Duration::from_secs(120))
                .expect("the server has not answered");
            if let Some(uri) = message["params"]["uri"].as_str() {
                self.diagnostics.insert(uri.to_owned(), message["params"]["diagnostics"].clone());
            }
            if is_it(&message) {
                return message;
            }
        }
    }

    /// The whole response.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.count += 1;
        let id = self.count;
        self.send(
            &json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }).to_string(),
        );
        self.receive_until(|message| message["id"] == id)
    }

    fn tell(&mut self, method: &str, mut params: Value, path: &str) -> Value {
        self.count += 1;
        let version = self.count;
        (params["textDocument"]["uri"], params["textDocument"]["version"]) =
            (self.uri(path).into(), version.into());
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
        self.receive_until(|message| message["params"]["version"] == version)["params"]["diagnostics"].take()
    }

    /// Opens a file with this text, and gives its problems of loading.
    pub fn open(&mut self, path: &str, text: &str) -> Value {
        self.tell(
            "textDocument/didOpen",
            json!({ "textDocument": { "languageId": "ron", "text": text } }),
            path,
        )
    }

    /// Changes an open file, likewise.
    pub fn change(&mut self, path: &str, change: Value) -> Value {
        self.tell("textDocument/didChange", json!({ "contentChanges": [change] }), path)
    }

    /// Waits until a file has a problem with this code, and gives it.
    pub fn wait_for(&mut self, path: &str, code: &str) -> Value {
        loop {
            let known = self.diagnostics.get(&self.uri(path)).and_then(Value::as_array);
            match known.into_iter().flatten().find(|it| it["code"] == code) {
                Some(found) => return found.clone(),
                None => _ = self.receive_until(|_| true),
            }
        }
    }
}

impl Drop for LspClient {
    fn drop(&mut self) {
        drop(self.input.take());
        self.server.iter_mut().for_each(|server| _ = server.wait());
    }
}
