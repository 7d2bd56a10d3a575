//! The deep checks: those that need the rules, fonts or decoders, and so never hold up a reload.

mod assets;
mod boards;
mod goals;
mod lettering;
mod prompts;
mod puzzles;
mod reach;
mod tables;
mod wording;

use rorocube_schemas::{
    Code, Kind, Linker, Problem, Report, SourceFile, Sources,
    ron::{self, Token},
};

pub use self::lettering::pseudo_overflows;
pub(crate) use self::wording::{mismatched_placeholders, plural_fault};

/// Every problem of a project, by file and position.
pub fn all(sources: &Sources) -> Vec<Problem> {
    Checker::default().run(sources)
}

/// Checks a project again and again, redoing the slow parts only where their files have changed.
#[derive(Default)]
pub struct Checker {
    linker: Linker,
    /// The hashes of the files that were decoded, and what was wrong with them.
    assets: (Vec<u64>, Vec<Problem>),
    sounds: assets::Measured,
    lettering: lettering::Measured,
    puzzles: puzzles::Searched,
}

impl Checker {
    /// Every problem, by file and position.
    pub fn run(&mut self, sources: &Sources) -> Vec<Problem> {
        let decoded = sources
            .values()
            .filter(|file| matches!(file.kind, None | Some(Kind::Art | Kind::Audio | Kind::Game)));
        let hashes: Vec<_> =
            decoded.map(|file| file.hash ^ SourceFile::hash_of(file.path.as_bytes())).collect();
        let assets = || {
            if hashes != self.assets.0 {
                self.assets = (hashes, assets::problems(sources, &mut self.sounds));
            }
        };
        let rest = || {
            let Report { content, draft, mut problems, .. } = self.linker.link(sources);
            problems.extend(wording::problems(sources).into_iter().chain(reach::problems(sources)));
            if let Some(draft) = &draft {
                problems.extend(
                    self.puzzles.problems(draft).into_iter().chain(wording::unknown_names(draft)),
                );
                problems.extend(prompts::problems(draft));
                problems.extend(boards::problems(draft).into_iter().chain(tables::problems(draft)));
                problems
                    .extend(wording::missing_lines(draft).chain(lettering::missing_glyphs(draft)));
            }
            problems.extend(content.iter().flat_map(|content| self.lettering.overflows(content)));
            problems.extend(content.iter().flat_map(|content| crate::story::problems(content)));
            problems
        };
        let ((), mut problems) = rayon::join(assets, rest);
        // Text that is set in the wrong font says nothing about the text.
        if self.assets.1.iter().any(|problem| problem.path.is_within(&"languages".into())) {
            problems
                .retain(|problem| ![Code::Overflow, Code::MissingGlyph].contains(&problem.code));
        }
        problems.extend(self.assets.1.iter().cloned());
        problems.retain(|problem| problem.is_error() || !is_allowed(problem, sources));
        problems.sort_by(|a, b| (&a.file, a.span.start).cmp(&(&b.file, b.span.start)));
        problems
    }
}

/// Whether the problem's file has a comment that allows it.
pub fn is_allowed(problem: &Problem, sources: &Sources) -> bool {
    sources.get(&problem.file).is_some_and(|file| allows(file, problem.code))
}

/// Whether the file has a comment such as `// allow(unused, board-floats)` that names the warning.
pub(crate) fn allows(file: &SourceFile, warning: Code) -> bool {
    let text = file.text.as_deref().unwrap_or_default();
    let allows = |token: Token| {
        let codes =
            text[token.span].split_once("allow(").and_then(|(_, rest)| rest.split_once(')'));
        codes.is_some_and(|(codes, _)| codes.split(',').any(|code| code.trim() == warning.name()))
    };
    text.contains("allow(")
        && ron::tokens(text).filter(|token| token.class.is_comment()).any(allows)
}
