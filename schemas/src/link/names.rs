//! Every id is defined once, and every reference and path leads somewhere.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use crate::{
    Code, Difference, Fault, Kind, Problem, Role, SourceFile, Sources, defaults, folder, limits,
    ron::Mention,
    spelling::{ID_HELP, is_id},
    suggest,
};

/// The names of a project, and what is wrong with them or with any file by itself.
#[derive(Default)]
pub(super) struct References {
    pub names: Arc<Names>,
    /// What is wrong with the set of files and ids as a whole.
    overall: Vec<Problem>,
    by_file: BTreeMap<String, Vec<Problem>>,
}

impl References {
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.by_file.values().flatten().chain(&self.overall)
    }

    pub fn is_ambiguous(&self) -> bool {
        self.overall.iter().any(|problem| problem.code == Code::RepeatedId)
    }

    /// While the same ids are defined, a file's references stand or fall by that file alone.
    pub fn follow(&mut self, sources: &Sources, changes: &[Difference]) {
        let keeps_its_names = |change: &Difference| {
            change.old.zip(change.new).is_some_and(|(old, new)| {
                let [before, after] =
                    [old, new].map(|file| definitions(file).map(|(kind, id, _)| (kind, id)));
                // A file that does not parse hides its entries, if it is of a kind that has any.
                let has_entries = || {
                    Kind::all()
                        .any(|it| it.is_entry() && Some(it.home()) == new.kind.map(Kind::home))
                };
                old.kind == new.kind
                    && (old.parsed.is_some() == new.parsed.is_some() || !has_entries())
                    && before.eq(after)
                    && (!folder::may_be_spare(change.path) || old.problems == new.problems)
            })
        };
        if self.overall.is_empty() && !sources.is_empty() && changes.iter().all(keeps_its_names) {
            return changes
                .iter()
                .filter_map(|change| change.new)
                .for_each(|file| self.check(file, sources));
        }
        *self = Self::default();
        if is_listed(sources) {
            self.overall.extend(missing_files(sources));
            self.names = Names::of(sources, &mut self.overall).into();
        }
        sources.values().for_each(|file| self.check(file, sources));
    }

    fn check(&mut self, file: &SourceFile, sources: &Sources) {
        let dangling = self.names.dangling(file, sources).take_while(|_| is_listed(sources));
        // What is wrong with a spare file matters only where a manifest names it.
        let own = file.problems.iter().filter(|_| !folder::may_be_spare(&file.path));
        let problems: Vec<_> = own.cloned().chain(dangling).collect();
        if problems.is_empty() {
            self.by_file.remove(&file.path);
        } else {
            self.by_file.insert(file.path.clone(), problems);
        }
    }
}

/// A folder that could not be listed has said so, and lacks everything for that one reason.
fn is_listed(sources: &Sources) -> bool {
    !sources.contains_key(".")
}

fn missing_files(sources: &Sources) -> impl Iterator<Item = Problem> {
    let missing = Some(Kind::Game).into_iter().filter(|kind| !sources.contains_key(kind.home()));
    missing.map(|kind| {
        let message = format!("this folder has no `{}`", kind.home());
        let help = "check that it is the content folder, or restore the file";
        Problem::in_file(kind.home(), Fault::new(Code::MissingFile, message, help))
    })
}

fn mentions(file: &SourceFile) -> &[Mention] {
    // A replay carries all that it needs, and outlives the content that it names.
    if file.kind == Some(Kind::Replay) { &[] } else { file.mentions() }
}

/// The file's own id, and those of its entries.
fn definitions(file: &SourceFile) -> impl Iterator<Item = (Kind, &str, Range<usize>)> {
    let root = file.parsed.as_ref().map(|parsed| parsed.root.head()).unwrap_or_default();
    // Nothing refers to these, so their names are free.
    let named = file.kind.filter(|kind| {
        !kind.is_test()
            && !matches!(kind, Kind::Art | Kind::Audio | Kind::Text | Kind::Translations)
    });
    let entries = mentions(file).iter().filter_map(|mention| match mention.role {
        Role::Defines(kind) => Some((kind, mention.text.as_str(), mention.span.clone())),
        _ => None,
    });
    named.map(|kind| (kind, file.id(), root)).into_iter().chain(entries)
}

/// Whether each id that these files define is well spelt, and defined once.
pub fn has_sound_ids(sources: &Sources) -> bool {
    let mut problems = Vec::new();
    Names::of_own(sources, &mut problems);
    problems.is_empty()
}

/// For each kind, the file that defines each id.
#[derive(Debug, Default)]
pub(crate) struct Names(BTreeMap<Kind, BTreeMap<String, String>>);

impl Names {
    fn of(sources: &Sources, problems: &mut Vec<Problem>) -> Self {
        let mut names = Self::of_own(sources, problems);
        for file in defaults::files().values() {
            for (kind, id, _) in definitions(file) {
                let known = names.0.entry(kind).or_default();
                known.entry(id.to_owned()).or_insert_with(|| file.path.clone());
            }
        }
        names
    }

    /// Without the defaults.
    fn of_own(sources: &Sources, problems: &mut Vec<Problem>) -> Self {
        let mut names = Self::default();
        for file in sources.values() {
            for (kind, id, span) in definitions(file) {
                if !kind.is_entry() && !is_id(id) {
                    let message = format!("a file's name is its id, and `{id}` cannot be one");
                    problems.push(
                        file.problem_at(span.clone(), Fault::new(Code::BadId, message, ID_HELP)),
                    );
                }
                if let Some(first) =
                    names.0.entry(kind).or_default().insert(id.to_owned(), file.path.clone())
                {
                    let message = format!("the {kind} `{id}` is already defined in `{first}`");
                    problems.push(file.problem_at(
                        span,
                        Fault::new(Code::RepeatedId, message, "rename one of them"),
                    ));
                }
            }
        }
        names
    }

    /// A file's references and paths that lead nowhere.
    pub(super) fn dangling(
        &self,
        file: &SourceFile,
        sources: &Sources,
    ) -> impl Iterator<Item = Problem> {
        let faults = mentions(file).iter().filter_map(move |mention| {
            let fault = match mention.role {
                Role::Refers(kind) => self.unknown_id(kind, &mention.text, sources),
                Role::Path => bad_path(file, &mention.text, sources),
                _ => None,
            };
            Some(file.problem_at(mention.span.clone(), fault?))
        });
        faults.take(limits::PROBLEMS_PER_FILE)
    }

    fn unknown_id(&self, kind: Kind, id: &str, sources: &Sources) -> Option<Fault> {
        let known = self.0.get(&kind);
        if known.is_some_and(|known| known.contains_key(id)) {
            return None;
        }
        // An entry may well be in a manifest that does not parse, which has its own problem.
        let unparsed = || kind.at_home(sources).any(|file| file.parsed.is_none());
        if kind.is_entry()
            && (unparsed() || kind == Kind::Language && !sources.contains_key(kind.home()))
        {
            return None;
        }
        let help = match known {
            None if kind == Kind::Variable => format!("declare it in `{}`", kind.home()),
            None if kind == Kind::Difficulty => "list it in `difficulties` in `game.ron`".into(),
            _ => suggest(id, known.into_iter().flat_map(|known| known.keys().map(String::as_str))),
        };
        Some(Fault::new(Code::UnknownId, format!("there is no {kind} `{id}`"), help))
    }
}

fn bad_path(file: &SourceFile, path: &str, sources: &Sources) -> Option<Fault> {
    let fault = |message: String, help: String| Some(Fault::new(Code::BadPath, message, help));
    if path.contains('\\') {
        return fault(
            format!("`{path}` has backslashes"),
            format!("write `{}`", path.replace('\\', "/")),
        );
    }
    let Some(target) = folder::resolve(&file.path, path) else {
        return fault(
            format!("`{path}` is outside the content folder"),
            "copy or link the file into the folder".into(),
        );
    };
    if let Some(named) = defaults::find(sources, &target).filter(|_| folder::is_asset(&target)) {
        let problem = named.problems.first().filter(|_| folder::may_be_spare(&target))?;
        return Some(Fault::new(
            problem.code,
            format!("`{target}`: {}", problem.message),
            &problem.help,
        ));
    }
    if !folder::is_asset(&target) {
        let help = "export a picture as SVG, PNG, JPEG, WebP or GIF; a sound as WAV, Ogg Vorbis, MP3, FLAC or MIDI; instruments as .sf2; and a font as .ttf or .otf";
        return fault(format!("`{path}` is not a kind of file that the game reads"), help.into());
    }
    let among = if defaults::is_default(&target) { defaults::files() } else { sources };
    let assets = || among.keys().map(String::as_str).filter(|known| folder::is_asset(known));
    match assets().find(|known| known.to_lowercase() == target.to_lowercase()) {
        Some(known) => fault(
            format!("`{target}` differs in letter case from `{known}`"),
            "spell it as the file is spelt".into(),
        ),
        None => fault(format!("there is no file `{target}`"), suggest(&target, assets())),
    }
}
