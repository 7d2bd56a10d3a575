//! Text has its characters in the fonts, and fits its box, as measured on the real screens.

use std::{collections::HashMap, sync::Arc};

use rayon::prelude::*;
use rorocube_game::{Form, GlyphCoverage, PSEUDO_LANGUAGE, TextFit};
use rorocube_schemas::{
    Code, Content, Fault, Kind, Problem, SourceFile,
    model::LanguageId,
    ron::ValuePath,
    text::{self, Line},
};

use super::wording::requiring_interface;

pub(super) fn missing_glyphs(content: &Content) -> Vec<Problem> {
    let (Some(fonts), mut problems) = (GlyphCoverage::of(content), Vec::new()) else {
        return Vec::new();
    };
    let mut check = |file: &SourceFile, path: ValuePath, code: &LanguageId, words: &str| {
        let Some(lacked) = fonts.first_lacked(words, code) else { return };
        let message =
            format!("no font has `{}` (U+{:04X})", lacked.escape_debug(), u32::from(lacked));
        let help = "use another character, or add a font that has it to the language's `fonts` in game.ron";
        problems.push(file.locate(Fault::new(Code::MissingGlyph, message, help).at(path)));
    };
    for file in content.sources.values() {
        for line in text::lines(file) {
            line.text
                .0
                .iter()
                .for_each(|(code, words)| check(file, line.path.key(&code.0), code, words));
        }
    }
    for (index, language) in content.game.languages.iter().enumerate() {
        check(
            &content.sources[Kind::Game.home()],
            format!("languages/{index}/name").into(),
            &language.code.0.as_str().into(),
            &language.name,
        );
    }
    problems
}

/// The overflows that have been found, by the path and hash of their file.
#[derive(Default)]
pub(super) struct Measured {
    /// The hashes of the files that lay the screens out, which all of them depend on.
    layout: Vec<u64>,
    files: HashMap<String, (u64, Vec<Problem>)>,
}

impl Measured {
    pub fn overflows(&mut self, content: &Arc<Content>) -> Vec<Problem> {
        let fonts = content.game.languages.iter().flat_map(|language| content.fonts(language));
        let shared = [Kind::Game, Kind::Theme].map(|kind| content.sources.get(kind.home()));
        // The default lines are reported in `game.ron`, and the project's text decides which are in use.
        let layout = fonts
            .chain(shared.into_iter().flatten())
            .chain(Kind::Text.at_home(&content.sources))
            .map(|file| file.hash)
            .collect();
        let is_same = std::mem::replace(&mut self.layout, layout) == self.layout;
        self.files.retain(|path, (hash, _)| {
            is_same && content.sources.get(path).is_some_and(|file| file.hash == *hash)
        });

        let new: Vec<_> =
            content.sources.values().filter(|file| !self.files.contains_key(&file.path)).collect();
        let languages = text::languages(&content.sources);
        let found: Vec<_> =
            languages.par_iter().flat_map_iter(|it| measure(content, &new, it)).collect();
        self.files.extend(new.iter().map(|file| (file.path.clone(), (file.hash, Vec::new()))));
        for problem in found {
            self.files.entry(problem.file.clone()).or_default().1.push(problem);
        }
        self.files.values().flat_map(|(_, problems)| problems.iter().cloned()).collect()
    }
}

/// The lines that would overflow if they were as much longer as the pseudo-language makes them.
pub fn pseudo_overflows(content: &Arc<Content>) -> Vec<Problem> {
    let (files, language) = (Vec::from_iter(content.sources.values()), PSEUDO_LANGUAGE.into());
    measure(content, &files, &language)
}

fn measure(
    content: &Arc<Content>,
    files: &[&Arc<SourceFile>],
    language: &LanguageId,
) -> Vec<Problem> {
    let mut text_fit = TextFit::new(content);
    let forms = [
        (Form::Wide, content.theme.text.shrinks_to.0, ""),
        (Form::Tall, content.theme.tall.text.shrinks_to.0, " on an upright phone"),
    ];
    let first = LanguageId::from(content.game.languages[0].code.0.as_str());
    let written_in = if language.0 == PSEUDO_LANGUAGE { &first } else { language };
    let mut overflow = |line: &Line, help: &str| {
        let line = Some(line).filter(|line| !line.written(written_in).is_empty())?;
        // A line that fits neither form is one thing to mend.
        let (_, least, place) = forms.into_iter().find(|(form, least, _)| {
            text_fit.set_form(*form);
            text_fit.measure(line, language).is_some_and(|(_, share)| share < *least)
        })?;
        let message = format!(
            "`{}` overflows its box in {language}{place}, even at {least}% of its size",
            line.id
        );
        Some(Fault::new(Code::Overflow, message, help))
    };
    let mut problems = Vec::new();
    for file in files {
        for line in text::lines(file) {
            let fault = overflow(&line, "shorten it, or split it into two");
            problems.extend(fault.map(|fault| file.locate(fault.at(line.path.key(&written_in.0)))));
        }
        if requiring_interface(&content.sources).is_some_and(|game| game.path == file.path) {
            for line in text::default_lines(&content.sources) {
                let fault =
                    overflow(&line, "override it with shorter words, or make its box larger");
                problems.extend(fault.map(|fault| file.locate(fault.at("translate_interface"))));
            }
        }
    }
    problems
}
