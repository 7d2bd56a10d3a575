//! The files that we write for designers to start from, and giving them a game's name and languages.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use rorocube_game::GlyphCoverage;
use rorocube_schemas::{
    Changes, Kind, Sources, defaults, folder, link,
    model::{LanguageId, is_id},
    ron::Edit,
    text,
};
use serde_json::{Value, json};

use crate::project::{
    self, ContentRef,
    languages::{english_name, entry, localised},
};

static BLANK: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/template/blank");
static SAMPLE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/template/sample");
static STARTERS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/template/starters");

/// A new project's content.
#[derive(Debug)]
#[non_exhaustive]
pub struct Draft {
    /// Its files.
    pub sources: Sources,
    /// What its designer should know.
    pub notes: Vec<String>,
}

/// A name or a language that a new project cannot have.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct DraftError(String);

fn read(folder: &Dir) -> Sources {
    let mut folders = vec![folder];
    let mut files = Vec::new();
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        files.extend(folder.files());
    }
    folder::from_memory(
        files
            .into_iter()
            .map(|file| (file.path().to_string_lossy().replace('\\', "/"), file.contents())),
    )
}

/// A stage of each kind, with the rules and skins that they need.
pub(crate) fn starters() -> &'static Sources {
    static FILES: LazyLock<Sources> = LazyLock::new(|| read(&STARTERS));
    &FILES
}

impl Draft {
    /// A game of one stage, in these languages only; or, with none, in the defaults' first.
    pub fn blank(name: &str, languages: &[String]) -> Result<Self, DraftError> {
        let mut languages = codes(languages)?;
        if languages.is_empty() {
            languages.push(defaults::languages()[0].code.0.as_str().into());
        }
        let files = read(&BLANK).into_iter();
        let sources = files.map(|(path, file)| (path, localised(&file, &languages, &languages)));
        let mut draft = Self { sources: sources.collect(), notes: Vec::new() };
        draft.set_languages(&languages);
        draft.named(name)
    }

    /// A copy of a whole game. With a name it becomes a game of its own, and with languages it keeps only those.
    pub fn copy(
        files: &[(String, &[u8])],
        name: Option<&str>,
        languages: &[String],
    ) -> Result<Self, DraftError> {
        Self::whole(folder::from_memory(super::with_figures(files)), name, languages)
    }

    /// A small finished game, with kinds of cube of its own, to learn from. The name and languages are as for a copy.
    pub fn sample(name: Option<&str>, languages: &[String]) -> Result<Self, DraftError> {
        Self::whole(read(&SAMPLE), name, languages)
    }

    fn whole(
        mut sources: Sources,
        name: Option<&str>,
        languages: &[String],
    ) -> Result<Self, DraftError> {
        let (wanted, present) = (codes(languages)?, text::languages(&sources));
        if let Some(code) = wanted.iter().find(|code| !present.contains(code)) {
            return Err(DraftError(format!(
                "this template is not written in `{code}`; start from the blank one, or add the language afterwards"
            )));
        }
        let unwanted = present.iter().filter(|code| !wanted.is_empty() && !wanted.contains(code));
        let unwanted: Vec<_> =
            unwanted.map(|code| ContentRef::new(Kind::Language, &code.0)).collect();
        if !unwanted.is_empty() {
            let removal = project::remove(&sources, &unwanted, false)
                .map_err(|cause| DraftError(cause.to_string()))?;
            sources = removal.changes.over(&sources);
        }
        let draft = Self { sources, notes: Vec::new() };
        match name {
            Some(name) => draft.named(name),
            None => Ok(draft),
        }
    }

    /// Each file's path and bytes.
    pub fn files(&self) -> Vec<(String, &[u8])> {
        self.sources.values().map(|file| (file.path.clone(), &file.bytes[..])).collect()
    }

    fn set(&mut self, path: &str, value: Value) {
        let mut changes = Changes::default();
        changes.edit(&self.sources, Kind::Game.home(), &Edit::Set(path.into(), value));
        self.sources = changes.over(&self.sources);
    }

    fn set_languages(&mut self, languages: &[LanguageId]) {
        self.set(
            "languages",
            languages.iter().map(|code| json!(entry(&code.0, languages))).collect(),
        );
        let linked = link(&self.sources).draft;
        let fonts = linked.as_deref().and_then(GlyphCoverage::of);
        for (index, code) in languages.iter().enumerate() {
            if defaults::languages().iter().any(|known| known.code.0 == code.0) {
                continue;
            }
            self.set("translate_interface", json!(false));
            self.notes.push(format!(
                "the first lines and the interface are in English in place of `{code}`; translate them, and then switch on `translate_interface`"
            ));
            if fonts
                .as_ref()
                .is_some_and(|fonts| entry(&code.0, &[]).name.chars().any(|it| !fonts.has(it)))
            {
                self.set(&format!("languages/{index}/name"), json!(english_name(&code.0)));
                self.notes
                    .push(format!("the default fonts cannot write `{code}`; import one that can"));
            }
        }
    }

    fn named(mut self, name: &str) -> Result<Self, DraftError> {
        let name = name.trim();
        if name.is_empty() || name.contains(|it: char| it.is_control() || "{}".contains(it)) {
            return Err(DraftError("a game's name is one line, with no braces".into()));
        }
        let (program, id) = project::suggested_identity(name);
        self.set(
            "name",
            text::languages(&self.sources).into_iter().map(|code| (code.0, name)).collect(),
        );
        self.set("id", json!(id));
        self.set("program", json!(program));
        Ok(self)
    }
}

/// Each once, and in our spelling if it differs from one of ours only in letter case.
fn codes(named: &[String]) -> Result<Vec<LanguageId>, DraftError> {
    let mut codes = Vec::<LanguageId>::new();
    for code in named {
        if !is_id(code) || !code.starts_with(char::is_alphabetic) {
            return Err(DraftError(format!(
                "`{code}` is not a language's code, such as en, es or zh-Hans"
            )));
        }
        let known = defaults::languages().iter().map(|known| &known.code.0);
        let code = known.into_iter().find(|known| known.eq_ignore_ascii_case(code)).unwrap_or(code);
        if codes.iter().all(|earlier| !earlier.0.eq_ignore_ascii_case(code)) {
            codes.push(code.as_str().into());
        }
    }
    Ok(codes)
}
