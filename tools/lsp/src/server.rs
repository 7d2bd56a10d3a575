//! The conversation with the client.

use std::{
    io::{self, Write},
    path::PathBuf,
    sync::mpsc::{Receiver, Sender},
};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::{
    CodeActionParams, DidChangeTextDocumentParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, PublishDiagnosticsParams, TextDocumentIdentifier,
    TextDocumentPositionParams, Uri,
};
use rorocube_schemas::{Problem, Sources, folder, ron};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    completion, diagnostics, fixes, hover, navigation, outline,
    positions::Positions,
    project::{Document, Project},
    renaming,
    transport::{self, Received},
    uri,
};

pub(crate) enum Event {
    Message(io::Result<Option<Received>>),
    /// Some project's files have changed.
    Disk,
    /// The deep checks have finished, for the project at this root.
    Checked(PathBuf, Sources, Vec<Problem>),
}

type Refusal = (ErrorCode, String);

pub(crate) struct Server {
    events: Sender<Event>,
    projects: Vec<Project>,
    takes_snippets: bool,
    is_shut_down: bool,
}

fn parsed<'a, T: Deserialize<'a>>(params: &'a Value) -> Result<T, Refusal> {
    T::deserialize(params).map_err(|cause| (ErrorCode::InvalidParams, cause.to_string()))
}

impl Server {
    pub fn new(events: Sender<Event>) -> Self {
        Self { events, projects: Vec::new(), takes_snippets: false, is_shut_down: false }
    }

    pub fn run(&mut self, queue: &Receiver<Event>, output: &mut dyn Write) -> io::Result<()> {
        while let Ok(first) = queue.recv() {
            // Keystrokes that have queued up are linked once.
            for event in [first].into_iter().chain(queue.try_iter()) {
                match event {
                    Event::Message(message) => match message? {
                        Some(Ok(Message::Request(request))) => {
                            transport::write(output, self.respond(&request))?
                        }
                        Some(Ok(Message::Notification(it))) if it.method != "exit" => {
                            _ = self.notice(&it)
                        }
                        Some(Ok(Message::Response(_))) => {}
                        Some(Err(cause)) => eprintln!("a message is ignored: {cause}"),
                        _ => return Ok(()),
                    },
                    Event::Checked(root, sources, problems) => {
                        let project = self.projects.iter_mut().find(|it| it.root == root);
                        project
                            .into_iter()
                            .for_each(|it| it.diagnostics.take_deep(&sources, problems.clone()));
                    }
                    Event::Disk => {}
                }
            }
            self.projects.iter_mut().try_for_each(|project| publish(project, output))?;
        }
        Ok(())
    }

    /// The project that a file is in, which is opened if it is new, and the file's path there.
    fn find(&mut self, uri: &Uri) -> Option<(&mut Project, String)> {
        let location = uri::to_path(uri)?;
        let root = folder::find(location.parent()?)?;
        let path = folder::relative(&root, &location).filter(|path| folder::is_content(path))?;
        if self.projects.iter().all(|it| it.root != root) {
            self.projects.push(Project::open(&root, &self.events));
        }
        Some((self.projects.iter_mut().find(|it| it.root == root)?, path))
    }

    fn notice(&mut self, Notification { method, params }: &Notification) -> Option<()> {
        match method.as_str() {
            "textDocument/didOpen" => {
                let opened = parsed::<DidOpenTextDocumentParams>(params).ok()?.text_document;
                let (project, path) = self.find(&opened.uri)?;
                project.set_text(&path, opened.uri, opened.version, opened.text);
                project.diagnostics.owe(&path);
            }
            "textDocument/didChange" => {
                let DidChangeTextDocumentParams { text_document, content_changes } =
                    parsed(params).ok()?;
                let (project, path) = self.find(&text_document.uri)?;
                let mut text = project.open.get(&path)?.text.clone();
                for change in content_changes {
                    let bytes = change
                        .range
                        .map(|it| (Positions::new(&text), it))
                        .map(|(at, it)| (at.byte(it.start), at.byte(it.end)));
                    let (start, end) = bytes.unwrap_or((0, text.len()));
                    text.replace_range(start..end.max(start), &change.text);
                }
                project.set_text(&path, text_document.uri, text_document.version, text);
                project.diagnostics.owe(&path);
            }
            "textDocument/didClose" => {
                let uri = parsed::<DidCloseTextDocumentParams>(params).ok()?.text_document.uri;
                self.projects
                    .iter_mut()
                    .for_each(|project| project.open.retain(|_, open| open.uri != uri));
            }
            _ => {}
        }
        Some(())
    }

    fn respond(&mut self, request: &Request) -> Response {
        match self.answer(&request.method, &request.params) {
            Ok(result) => Response::new_ok(request.id.clone(), result),
            Err((code, message)) => Response::new_err(request.id.clone(), code as i32, message),
        }
    }

    fn answer(&mut self, method: &str, params: &Value) -> Result<Value, Refusal> {
        let unknown = || (ErrorCode::MethodNotFound, format!("there is no request `{method}`"));
        let feature = match method {
            _ if self.is_shut_down => {
                return Err((ErrorCode::InvalidRequest, "the server has been shut down".into()));
            }
            "initialize" => {
                self.takes_snippets = params["capabilities"]["textDocument"]["completion"]["completionItem"]
                    ["snippetSupport"]
                    == true;
                return Ok(introduction());
            }
            "shutdown" => {
                self.is_shut_down = true;
                return Ok(Value::Null);
            }
            _ => method.strip_prefix("textDocument/").ok_or_else(unknown)?,
        };
        let (takes_snippets, named) =
            (self.takes_snippets, parsed::<TextDocumentIdentifier>(&params["textDocument"])?);
        let Some((project, path)) = self.find(&named.uri) else { return Ok(Value::Null) };
        project.refresh();
        let Some(document) = &Document::new(project, &path) else { return Ok(Value::Null) };
        let byte = || {
            parsed(params)
                .map(|it: TextDocumentPositionParams| document.positions.byte(it.position))
        };
        Ok(match feature {
            "completion" => json!(completion::complete(document, byte()?, takes_snippets)),
            "hover" => json!(hover::hover(document, byte()?)),
            "definition" => json!(navigation::definition(document, byte()?)),
            "references" => json!(navigation::references(
                document,
                byte()?,
                params["context"]["includeDeclaration"] == true
            )),
            "prepareRename" => json!(renaming::prepare(document, byte()?)),
            "rename" => json!(
                renaming::rename(document, byte()?, parsed(&params["newName"])?)
                    .map_err(|cause| (ErrorCode::RequestFailed, cause))?
            ),
            "documentSymbol" => json!(outline::outline(document)),
            "formatting" => {
                let tidy = ron::format(document.text).ok();
                json!(tidy.map(|tidy| Vec::from_iter(
                    (tidy != document.text).then(|| document.positions.edit_to(&tidy))
                )))
            }
            "codeAction" => {
                let range = parsed::<CodeActionParams>(params)?.range;
                json!(fixes::actions(
                    document,
                    document.positions.byte(range.start)..document.positions.byte(range.end)
                ))
            }
            _ => return Err(unknown()),
        })
    }
}

fn introduction() -> Value {
    json!({
        "serverInfo": { "name": "roro", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": { "openClose": true, "change": lsp_types::TextDocumentSyncKind::INCREMENTAL },
            "completionProvider": { "triggerCharacters": ["\"", "(", "["] },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "renameProvider": { "prepareProvider": true },
            "documentSymbolProvider": true,
            "documentFormattingProvider": true,
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
        },
    })
}

fn publish(project: &mut Project, output: &mut dyn Write) -> io::Result<()> {
    project.refresh();
    for path in project.diagnostics.take_untold() {
        let Some(uri) = project.uri(&path) else { continue };
        let text =
            project.sources().get(&path).and_then(|file| file.text.clone()).unwrap_or_default();
        let positions = Positions::new(&text);
        let found = project.diagnostics.of(&path).map(|it| diagnostics::diagnostic(it, &positions));
        let params = PublishDiagnosticsParams::new(
            uri,
            found.collect(),
            project.open.get(&path).map(|it| it.version),
        );
        transport::write(
            output,
            Notification::new("textDocument/publishDiagnostics".into(), params),
        )?;
    }
    Ok(())
}
