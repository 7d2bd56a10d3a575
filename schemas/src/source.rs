//! One file of content, taken as far as it can go without the others.

use std::{ops::Range, sync::Arc};

use serde_json::Value;

use crate::{
    Code, Document, Fault, Kind, Problem, Role, folder, limits,
    ron::{self, Encoding, Mention, Node, Reader, Spanned},
};

/// A file's bytes, and all that can be learnt from them alone.
#[derive(Debug)]
pub struct SourceFile {
    /// Relative to the content folder, with forward slashes.
    pub path: String,
    /// As stored.
    pub bytes: Arc<[u8]>,
    /// Of the bytes: equal hashes mean that nothing changed.
    pub hash: u64,
    /// The kind of a RON file.
    pub kind: Option<Kind>,
    /// The text of a RON file that could be decoded.
    pub text: Option<Arc<str>>,
    /// How that text is stored.
    pub encoding: Encoding,
    /// Present when the text is well-formed RON.
    pub parsed: Option<Parsed>,
    /// What is wrong with this file, whatever the others hold.
    pub problems: Vec<Problem>,
}

/// A well-formed RON file.
#[derive(Debug)]
pub struct Parsed {
    /// Its values and their spans.
    pub root: Node,
    /// What is written, without defaults. A value of the wrong type is null.
    pub value: Value,
    /// The ids and paths that it defines and names.
    pub mentions: Vec<Mention>,
    /// Present when every value fits its shape.
    pub document: Option<Document>,
}

/// Everything else follows from the path and the bytes, or from why there are none.
impl PartialEq for SourceFile {
    fn eq(&self, other: &Self) -> bool {
        (self.hash, self.kind, &self.path, &self.problems)
            == (other.hash, other.kind, &other.path, &other.problems)
    }
}

impl Eq for SourceFile {}

impl SourceFile {
    /// Reads a file as the kind that belongs at its path.
    pub fn new(path: &str, bytes: Arc<[u8]>) -> Self {
        Self::of_kind(Kind::of_path(path).filter(|_| !folder::is_asset(path)), path, bytes)
    }

    /// Reads a file as `kind`, wherever it lies.
    pub fn of_kind(kind: Option<Kind>, path: &str, bytes: Arc<[u8]>) -> Self {
        Self::read(kind, path, bytes, None)
    }

    /// The same. `root` is what the bytes parse to, if that is known.
    pub(crate) fn read(
        kind: Option<Kind>,
        path: &str,
        bytes: Arc<[u8]>,
        root: Option<Node>,
    ) -> Self {
        let limit = folder::size_limit(path);
        if bytes.len() as u64 > limit {
            let message = format!("this file is larger than the limit of {} MiB", limit >> 20);
            return Self::refused(
                path,
                Fault::new(Code::Limit, message, "split it, or make it smaller"),
            );
        }
        let mut file = Self { kind, hash: Self::hash_of(&bytes), bytes, ..Self::empty(path) };
        match kind {
            Some(kind) => file.read_ron(kind, root),
            None if path.to_lowercase().ends_with(".ron.txt") => {
                let help =
                    "rename it to end in `.ron`; in Notepad, save it with the type \"All files\"";
                let fault = Fault::new(
                    Code::StrayFile,
                    "this file's name ends in `.txt`, so it is not read",
                    help,
                );
                file.problems.push(Problem::in_file(path, fault));
            }
            None if folder::is_asset(path) => {}
            None => {
                let top = path.split('/').next().unwrap_or_default();
                let help = crate::problem::suggest(top, Kind::files().map(Kind::home));
                let fault =
                    Fault::new(Code::StrayFile, format!("no content is kept in `{top}`"), help);
                file.problems.push(Problem::in_file(path, fault));
            }
        }
        file
    }

    /// Stands in for a file that could not be taken at all.
    pub(crate) fn refused(path: &str, fault: Fault) -> Self {
        Self { problems: vec![Problem::in_file(path, fault)], ..Self::empty(path) }
    }

    /// The hash that a file with these bytes has.
    pub fn hash_of(bytes: &[u8]) -> u64 {
        xxhash_rust::xxh3::xxh3_64(bytes)
    }

    fn empty(path: &str) -> Self {
        Self {
            path: path.to_owned(),
            bytes: Arc::new([]),
            hash: 0,
            kind: Kind::of_path(path).filter(|_| !folder::is_asset(path)),
            text: None,
            encoding: Encoding::default(),
            parsed: None,
            problems: Vec::new(),
        }
    }

    /// The file's name without its folder or extension.
    pub fn id(&self) -> &str {
        folder::stem(&self.path)
    }

    /// Whether it is a MIDI file: by its bytes, or by its name if those are of no known format.
    pub fn is_midi(&self) -> bool {
        let is_named_so = || ["mid", "midi"].contains(&folder::extension(&self.path).as_str());
        self.bytes.starts_with(b"MThd")
            || self.bytes.get(8..12) == Some(b"RMID")
            || is_named_so() && !infer::is_audio(&self.bytes)
    }

    /// The typed value, if the file is sound by itself.
    pub fn document(&self) -> Option<&Document> {
        self.parsed.as_ref()?.document.as_ref()
    }

    /// The ids and paths that it defines and names, if it parses.
    pub fn mentions(&self) -> &[Mention] {
        self.parsed.as_ref().map_or(&[], |parsed| &parsed.mentions)
    }

    /// Whether it is the thing of this kind with this id, or has that as an entry.
    pub fn defines(&self, kind: Kind, id: &str) -> bool {
        let is_it = |mention: &Mention| mention.role == Role::Defines(kind) && mention.text == id;
        self.kind == Some(kind) && self.id() == id || self.mentions().iter().any(is_it)
    }

    /// Places a fault at its value, or at the nearest one that is written.
    pub fn locate(&self, fault: Fault) -> Problem {
        let span = self.parsed.as_ref().map(|parsed| parsed.root.nearest(&fault.path.0).0.head());
        self.problem_at(span.unwrap_or_default(), fault)
    }

    /// Places a fault at some bytes of the text.
    pub fn problem_at(&self, span: Range<usize>, fault: Fault) -> Problem {
        Problem::new(&self.path, &self.text.clone().unwrap_or_default(), span, fault)
    }

    fn read_ron(&mut self, kind: Kind, root: Option<Node>) {
        let text: Arc<str> = match ron::decode(&self.bytes) {
            Ok((text, encoding)) => {
                self.encoding = encoding;
                text.into()
            }
            Err((readable, fault)) => {
                let end = readable.len();
                return self.problems.push(Problem::new(
                    &self.path,
                    &readable.into(),
                    end..end,
                    fault,
                ));
            }
        };
        self.text = Some(text.clone());
        let faults = match root.map_or_else(|| ron::parse(&text), Ok) {
            Ok(root) => self.read_values(kind, root),
            Err(faults) => faults,
        };
        let mut faults = faults.into_iter().map(|(span, mut fault)| {
            if (kind, fault.code) == (Kind::Translations, Code::MergeMarker) {
                fault.help = "run `roro text mend`".into();
            }
            (span, fault)
        });
        let listed = faults.by_ref().take(limits::PROBLEMS_PER_FILE);
        self.problems = listed.map(|(span, fault)| self.problem_at(span, fault)).collect();
        if let Some((span, _)) = faults.next() {
            let message = format!("this file has more than {} problems", limits::PROBLEMS_PER_FILE);
            let fault = Fault::new(Code::Limit, message, "mend those above to see the rest");
            self.problems.push(self.problem_at(span, fault));
        }
    }

    fn read_values(&mut self, mut kind: Kind, root: Node) -> Vec<Spanned> {
        let is_named =
            |test: &Kind| test.is_test() && root.name.as_deref() == Some(test.root_name());
        if let Some(test) = Kind::files().find(is_named).filter(|_| kind == Kind::Scenario) {
            kind = test;
            self.kind = Some(kind);
        }
        if let Some(fault) = wrong_root(kind, &root).or_else(|| newer_format(kind, &root)) {
            return vec![fault];
        }
        let mut reader = Reader::default();
        let value = reader.read(&root, kind.shape());
        let mut document = None;
        if reader.faults.is_empty() {
            match Document::new(kind, &value) {
                Ok(typed) => document = Some(typed),
                Err(error) => reader.fault(
                    root.head(),
                    Code::WrongType,
                    error.to_string(),
                    "see the content reference",
                ),
            }
        }
        let own = document.iter().flat_map(Document::faults);
        reader.faults.extend(own.map(|fault| (root.nearest(&fault.path.0).0.head(), fault)));
        self.parsed = Some(Parsed { root, value, mentions: reader.mentions, document });
        reader.faults
    }
}

fn wrong_root(kind: Kind, root: &Node) -> Option<Spanned> {
    let name = root.name.as_deref().filter(|name| *name != kind.root_name())?;
    let help = match Kind::files().find(|other| other.root_name() == name) {
        Some(other) => format!("a `{name}` belongs in `{}`", other.home()),
        None => format!("start the file with `{}(`", kind.root_name()),
    };
    let message = format!("expected `{}`, found `{name}`", kind.root_name());
    Some((root.head(), Fault::new(Code::WrongType, message, help)))
}

/// Checked before the fields, because a newer format's would only read as mistakes.
fn newer_format(kind: Kind, root: &Node) -> Option<Spanned> {
    let known = match kind {
        Kind::Game => limits::CONTENT_FORMAT,
        Kind::Replay => limits::REPLAY_FORMAT,
        _ => return None,
    };
    let node = root.child(&ron::Step::Key("format".into()))?;
    let ron::Body::Int(format) = node.body else { return None };
    let message = format!("this is format {format}, and this program reads up to {known}");
    (format > known.into())
        .then(|| (node.head(), Fault::new(Code::NewerFormat, message, "update the program")))
}
