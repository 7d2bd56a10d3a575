//! What is wrong with content, where, and what to do about it.

use std::{fmt, ops::Range, sync::Arc};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::Serialize;

use crate::ron::ValuePath;

/// One thing wrong at one place in one file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    /// Whether it stops the content from running.
    pub severity: Severity,
    /// The kind of problem.
    pub code: Code,
    /// Relative to the content folder, with forward slashes.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub help: String,
    /// The bytes at fault in the file's decoded text.
    #[serde(skip)]
    pub span: Range<usize>,
    /// The value at fault, where that is known.
    #[serde(skip)]
    pub path: ValuePath,
    #[serde(skip)]
    text: Arc<str>,
}

impl Problem {
    /// Places `fault` at `span` of a file's text.
    pub fn new(file: &str, text: &Arc<str>, span: Range<usize>, fault: Fault) -> Self {
        let start = text.floor_char_boundary(span.start);
        let end = text.floor_char_boundary(span.end).max(start);
        let before = &text[..start];
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        Self {
            severity: fault.code.severity(),
            code: fault.code,
            file: file.to_owned(),
            line: before.bytes().filter(|&byte| byte == b'\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
            message: fault.message,
            help: fault.help,
            span: start..end,
            path: fault.path,
            text: text.clone(),
        }
    }

    /// A problem with a whole file, which has no text to quote.
    pub fn in_file(file: &str, fault: Fault) -> Self {
        Self::new(file, &Arc::from(""), 0..0, fault)
    }

    /// Whether it stops the content from running.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The message with its excerpt and hint, as a compiler would print it.
    pub fn render(&self, colored: bool) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let title = level.primary_title(self.message.as_str()).id(self.code.name());
        let group = if self.text.is_empty() {
            title
                .element(annotate_snippets::Origin::path(self.file.as_str()).line(1).char_column(1))
        } else {
            // Only the first line of a long span is quoted.
            let start = self.text[..self.span.start].rfind('\n').map_or(0, |at| at + 1);
            let line = self.text[start..].lines().next().unwrap_or_default();
            let within = |at: usize| (at - start).min(line.len());
            let caret =
                AnnotationKind::Primary.span(within(self.span.start)..within(self.span.end));
            let snippet = Snippet::source(line).line_start(self.line).path(self.file.as_str());
            title.element(snippet.annotation(caret))
        };
        let renderer = if colored { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group.element(Level::HELP.message(self.help.as_str()))])
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}: {}", self.file, self.line, self.column, self.message)
    }
}

/// A problem that knows its place in a value, but not yet in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The kind of problem.
    pub code: Code,
    /// The value at fault.
    pub path: ValuePath,
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub help: String,
}

impl Fault {
    /// A fault of the whole value.
    pub fn new(code: Code, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { code, path: ValuePath::default(), message: message.into(), help: help.into() }
    }

    /// Moves the fault under `path`, written as `"events/2/when"`.
    pub fn at(mut self, path: impl Into<ValuePath>) -> Self {
        self.path = path.into().join(&self.path);
        self
    }
}

/// How much a problem matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The content does not run.
    Error,
    /// The content runs, but probably not as meant.
    Warning,
}

macro_rules! codes {
    ($($variant:ident $name:literal $severity:ident $meaning:literal,)*) => {
        /// The stable name of a kind of problem.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        pub enum Code {
            $(#[doc = $meaning] #[serde(rename = $name)] $variant,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// As printed.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            /// Whether it stops content from running.
            pub fn severity(self) -> Severity {
                match self { $(Self::$variant => Severity::$severity),* }
            }

            /// What it means, for the reference.
            pub fn meaning(self) -> &'static str {
                match self { $(Self::$variant => $meaning),* }
            }
        }
    };
}

codes! {
    Unreadable "unreadable" Error "A file or folder cannot be read.",
    Limit "limit" Error "A file, board or picture is past one of the limits.",
    Encoding "encoding" Error "A RON file is neither UTF-8 nor UTF-16.",
    MergeMarker "merge-marker" Error "A file holds an unresolved merge conflict.",
    Punctuation "punctuation" Error "Full-width punctuation or curly quotes stand where RON needs its own.",
    Syntax "syntax" Error "The text is not RON.",
    WrongType "wrong-type" Error "A value is not of the type that its place needs.",
    UnknownField "unknown-field" Error "A field or choice is misspelt, or does not exist.",
    MissingField "missing-field" Error "A field with no default is left out.",
    RepeatedKey "repeated-key" Error "A field or map key appears twice.",
    OutOfRange "out-of-range" Error "A number or a list's length is outside its range.",
    BadId "bad-id" Error "An id has a character that ids cannot have.",
    RepeatedId "repeated-id" Error "Two things of one kind share an id.",
    UnknownId "unknown-id" Error "A reference names something that does not exist.",
    BadPath "bad-path" Error "A path leaves the content folder, uses backslashes or names no file.",
    InheritanceCycle "inheritance-cycle" Error "Files extend each other in a circle.",
    BadBoard "bad-board" Error "A drawn board has an unknown cell, the wrong size or a misshapen pair or rock.",
    Contradiction "contradiction" Error "Values that are each in range cannot hold together.",
    MissingFile "missing-file" Error "A file that every project needs is absent.",
    NewerFormat "newer-format" Error "The file was written for a newer version.",
    BadAsset "bad-asset" Error "A picture, sound or font cannot be decoded, or breaks its manifest's terms.",
    Unexpected "unexpected" Error "A scenario or replay did not end as it says that it should.",
    StrayFile "stray-file" Warning "A RON file lies where no kind of content is kept, so it is not read.",
    OffStage "off-stage" Warning "Someone speaks or leaves without having entered.",
    MissingText "missing-text" Warning "A line of text is absent in some language, so another is shown.",
    StaleText "stale-text" Warning "A line has been reworded since it was translated.",
    Placeholder "placeholder" Error "A line has a placeholder that the game does not fill in, or a translation's differ from its source's.",
    MissingGlyph "missing-glyph" Warning "A line has a character that none of the fonts has.",
    Overflow "overflow" Warning "A line does not fit its box on screen.",
    MissingLine "missing-line" Warning "A script quotes a line that the speaker does not have, so its page is skipped.",
    Unused "unused" Warning "Nothing names this.",
    Unreachable "unreachable" Warning "No player can get to this from the menus.",
    BoardFloats "board-floats" Warning "A cube of a starting board has nothing under it.",
    BoardMatches "board-matches" Warning "A starting board holds a chain before anyone has moved.",
    BoardLost "board-lost" Error "A stage is lost as it starts.",
    Unwinnable "unwinnable" Error "Nothing in a stage can bring one of its goals about.",
    Unsolvable "unsolvable" Error "A puzzle cannot be done within its turns, or needs none.",
    Unproven "unproven" Warning "The solver gave a puzzle up, or the explorer gave the story up, so nothing is proved either way.",
    WrongPar "wrong-par" Warning "A puzzle can be done in fewer turns than its par, or only in more.",
    TableGap "table-gap" Warning "A size of chain or combo falls between the rows of a table.",
    TableOverlap "table-overlap" Warning "Two rows of a table take the same size of chain or combo.",
    Unformatted "unformatted" Error "A file is not laid out as `roro fmt` would have it.",
    BadSheet "bad-sheet" Error "A sheet of translations cannot be imported.",
    OutOfBand "out-of-band" Error "A bot's results have left the band that the stage declares, by more than chance explains.",
    NotDrawn "not-drawn" Warning "Part of a picture is not drawn, such as an SVG's text or a GIF's later frames.",
    UnevenSheet "uneven-sheet" Warning "A sheet's grid does not divide its picture into whole pixels.",
    Stuck "stuck" Error "A player can get to where the game cannot be finished, or into a loop that no choice leaves.",
    SilentLoop "silent-loop" Error "Scripts jump in a circle without showing a page.",
    EmptyChoice "empty-choice" Warning "A player can come to a choice that has no option on offer, so it is skipped.",
    IdleStory "idle-story" Warning "A variable is never set or never read, or some other part of the story does nothing.",
    Endless "endless" Error "Hits turn a kind of cube that matches back into itself, so its chains would never end.",
    Wall "wall" Error "A bot's win rate falls from one stage to the next by more than its campaign allows, and more than chance explains.",
    IdleGoal "idle-goal" Warning "The feed meets a goal with no play, or cells are marked for no goal.",
}

/// "did you mean" for the nearest of `known`, or else a list of the first few.
pub fn suggest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 16;
    const LONGEST_COMPARED: usize = 100;
    let known: Vec<&str> = known.into_iter().collect();
    let lower: String = wrong.to_lowercase().chars().take(LONGEST_COMPARED).collect();
    let distance = |name: &str| strsim::osa_distance(&lower, &name.to_lowercase());
    let nearest = known.iter().min_by_key(|name| distance(name));
    // A forgotten unit, as in `turn` for `turn_ms`, is far in edits but plain in meaning.
    let extended = known
        .iter()
        .find(|name| name.strip_prefix(&lower).is_some_and(|rest| rest.starts_with('_')));
    match nearest.filter(|name| distance(name) <= (name.len() / 3).max(1)).or(extended) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "none is defined yet".to_owned(),
        None => {
            let more = if known.len() > LISTED { ", …" } else { "" };
            format!("use one of: {}{more}", known[..known.len().min(LISTED)].join(", "))
        }
    }
}
