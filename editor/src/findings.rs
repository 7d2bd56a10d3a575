//! A project's problems, by file, each at the value that a form knows it by.

use std::collections::{BTreeMap, BTreeSet};

use rorocube_schemas::{Code, Kind, Problem, Sources, differences, model::LanguageId, ron::Step};

/// Some problems, placed in one version of the files.
#[derive(Default)]
pub(crate) struct Filed {
    by_file: BTreeMap<String, Vec<Problem>>,
    sources: Sources,
}

impl Filed {
    pub fn new(problems: impl IntoIterator<Item = Problem>, sources: &Sources) -> Self {
        let mut by_file = BTreeMap::<_, Vec<_>>::new();
        for mut problem in problems {
            place(&mut problem, sources);
            by_file.entry(problem.file.clone()).or_default().push(problem);
        }
        Self { by_file, sources: sources.clone() }
    }

    /// Keeps each at its value while the text around it changes, and drops those of a deleted file.
    pub fn follow(&mut self, sources: &Sources) {
        for change in differences(&self.sources, sources) {
            match self.by_file.get_mut(change.path).filter(|_| change.new.is_some()) {
                Some(own) => own.iter_mut().for_each(|problem| place(problem, sources)),
                None => drop(self.by_file.remove(change.path)),
            }
        }
        self.sources = sources.clone();
    }
}

/// The load checks' errors, which are always current, and what the deep checks last found.
#[derive(Default)]
pub(crate) struct Findings {
    pub errors: Filed,
    pub deep: Filed,
}

impl Findings {
    /// Errors first.
    pub fn all(&self) -> impl Iterator<Item = &Problem> {
        errors_first(self.errors.by_file.values().chain(self.deep.by_file.values()).flatten())
    }

    pub fn count(&self) -> usize {
        self.errors.by_file.values().chain(self.deep.by_file.values()).map(Vec::len).sum()
    }

    /// How many things there are to see to. All that one language lacks is one thing.
    pub fn tasks(&self, languages: &[LanguageId]) -> usize {
        let lacking: Vec<_> =
            self.all().filter_map(|problem| untranslated_into(problem, languages)).collect();
        self.count() - lacking.len() + BTreeSet::from_iter(lacking).len()
    }

    pub fn has_load_errors(&self) -> bool {
        !self.errors.by_file.is_empty()
    }

    /// The worst among a kind's files.
    pub fn first_in(&self, kind: Kind) -> Option<&Problem> {
        if kind.is_single() { self.of(kind.home()).next() } else { self.first_under(kind.home()) }
    }

    /// The worst among a folder's files.
    pub fn first_under(&self, folder: &str) -> Option<&Problem> {
        let start = format!("{folder}/");
        let inside = [&self.errors, &self.deep].into_iter().flat_map(|filed| {
            let files = filed
                .by_file
                .range(start.clone()..)
                .take_while(|(path, _)| path.starts_with(&start));
            files.flat_map(|(_, problems)| problems)
        });
        errors_first(inside).next()
    }

    /// Those of one file, errors first.
    pub fn of<'a>(&'a self, file: &str) -> impl Iterator<Item = &'a Problem> + use<'a> {
        errors_first(
            [&self.errors, &self.deep]
                .map(|filed| filed.by_file.get(file))
                .into_iter()
                .flatten()
                .flatten(),
        )
    }
}

/// The language that a line or the interface is not written in, if that is the problem.
pub(crate) fn untranslated_into<'a>(
    problem: &Problem,
    languages: &'a [LanguageId],
) -> Option<&'a LanguageId> {
    match &problem.path.0[..] {
        _ if problem.code != Code::MissingText => None,
        [Step::Key(list), Step::Index(index), _] if list == field!(Game::languages) => {
            languages.get(*index)
        }
        [.., Step::Key(code)] => languages.iter().find(|language| language.0 == *code),
        _ => None,
    }
}

fn errors_first<'a>(
    problems: impl Iterator<Item = &'a Problem> + Clone,
) -> impl Iterator<Item = &'a Problem> {
    problems
        .clone()
        .filter(|problem| problem.is_error())
        .chain(problems.filter(|problem| !problem.is_error()))
}

/// Gives a problem the path of the value that it is at, or would be at if that were written.
fn place(problem: &mut Problem, sources: &Sources) {
    let Some(parsed) = sources.get(&problem.file).and_then(|file| file.parsed.as_ref()) else {
        return;
    };
    if problem.path.0.is_empty() {
        problem.path = parsed.root.path_at(problem.span.start);
    } else if let Some(node) = parsed.root.find(&problem.path.0) {
        (problem.path, problem.span) = (parsed.root.path_at(node.span.start), node.head());
    }
}
