//! Every line is there in every language, up to date, and asks only for what the game fills in.

use std::collections::BTreeSet;

use rorocube_schemas::{
    Code, Content, Document, Fault, Kind, Problem, SourceFile, Sources, defaults,
    model::{Actor, Beat, Control, LanguageId, Quote},
    ron::Step,
    suggest,
    text::{self, Ledger, Line, Piece, placeholders},
};

pub(super) fn problems(sources: &Sources) -> Vec<Problem> {
    let (languages, ledger, mut problems) =
        (text::languages(sources), Ledger::read(sources), Vec::new());
    let Some(source) = languages.first() else { return problems };
    for file in sources.values() {
        for line in text::lines(file).into_iter().map(|line| line.completed(&languages)) {
            let faults = languages.iter().filter_map(|language| {
                let fault = if line.written(language).trim().is_empty() {
                    Some(Fault::new(
                        Code::MissingText,
                        format!("`{}` has no text in {language}", line.id),
                        "write it, or else players are shown another language",
                    ))
                } else if language == source {
                    unknown_placeholder(file, &line, source).or_else(|| bad_plural(&line, language))
                } else {
                    mismatched_placeholders(line.written(source), line.written(language))
                        .or_else(|| {
                            line.word().and_then(|_| unknown_placeholder(file, &line, language))
                        })
                        .or_else(|| bad_plural(&line, language))
                        .or_else(|| {
                            ledger
                                .as_ref()?
                                .is_stale(&line, language)
                                .then(|| stale(&line, language))
                        })
                };
                Some(fault?.at(line.path.key(&language.0)))
            });
            problems.extend(faults.map(|fault| file.locate(fault)));
        }
    }
    if let Some(game) = requiring_interface(sources) {
        let lines = text::default_lines(sources);
        let faults = languages.iter().enumerate().filter_map(|(index, language)| {
            Some(untranslated(&lines, language)?.at(format!("languages/{index}/code")))
        });
        problems.extend(faults.map(|fault| game.locate(fault)));
    }
    problems
}

/// `game.ron`, if it asks for the default lines to be checked.
pub(super) fn requiring_interface(sources: &Sources) -> Option<&SourceFile> {
    let file = sources.get(Kind::Game.home())?;
    matches!(file.document(), Some(Document::Game(game)) if game.translate_interface)
        .then_some(file)
}

fn untranslated(lines: &[Line], language: &LanguageId) -> Option<Fault> {
    let lacking: Vec<_> = lines.iter().filter(|line| line.written(language).is_empty()).collect();
    let message = format!(
        "the interface lacks {language} text for {} of its lines, such as `{}`",
        lacking.len(),
        lacking.first()?.id
    );
    let help = "translate them in the editor, or in a sheet from `roro text export`";
    Some(Fault::new(Code::MissingText, message, help))
}

fn stale(line: &Line, language: &LanguageId) -> Fault {
    let message =
        format!("`{}` has been reworded since it was translated into {language}", line.id);
    let help =
        format!("translate it again; or, if this still holds, run `roro text accept {}`", line.id);
    Fault::new(Code::StaleText, message, help)
}

pub(crate) fn mismatched_placeholders(source: &str, translation: &str) -> Option<Fault> {
    let [wanted, found] = [source, translation].map(|words| {
        BTreeSet::from_iter(
            placeholders(words).into_iter().filter(|it| !Piece::of(it).is_direction()),
        )
    });
    let name = wanted.symmetric_difference(&found).next().filter(|_| !source.trim().is_empty())?;
    let message = match wanted.contains(name) {
        true => format!("this translation lacks `{{{name}}}`, which its source has"),
        false => format!("this translation has `{{{name}}}`, which its source lacks"),
    };
    Some(Fault::new(
        Code::Placeholder,
        message,
        "keep each placeholder as the source spells it, untranslated",
    ))
}

fn unknown_placeholder(file: &SourceFile, line: &Line, source: &LanguageId) -> Option<Fault> {
    let keys = Control::ALL.map(|(_, name)| format!("key.{name}"));
    let keys = keys.iter().map(String::as_str).chain(["key.move"]);
    let known: BTreeSet<_> = match file.kind? {
        Kind::Text => {
            let default = defaults::words().get(line.word()?)?.0.values();
            let own = BTreeSet::from_iter(default.flat_map(|words| placeholders(words)));
            let has_keys = own.iter().any(|name| name.starts_with("key."));
            own.into_iter().chain(keys.filter(|_| has_keys)).collect()
        }
        Kind::Help if line.path.0.last() == Some(&Step::Key("text".into())) => keys.collect(),
        Kind::Stage if line.path == "puzzle/tip".into() => keys.collect(),
        Kind::Skin if line.path == "help".into() => keys.collect(),
        _ if is_spoken(file, line) => {
            keys.chain([Actor::PLAYER, "score", "stage", "em", "pause"]).collect()
        }
        _ => BTreeSet::new(),
    };
    let is_known = |name: &&str| {
        known.contains(name) || is_spoken(file, line) && !matches!(Piece::of(name), Piece::Other(_))
    };
    let name = placeholders(line.written(source)).into_iter().find(|name| !is_known(name))?;
    let help = if known.is_empty() {
        "take it out, or write `{{` and `}}` for braces: this text is shown as it is".into()
    } else {
        suggest(name, known)
    };
    Some(Fault::new(
        Code::Placeholder,
        format!("the game does not fill in `{{{name}}}` here"),
        help,
    ))
}

fn is_start_of_plural(words: &str) -> bool {
    let parts = words.strip_prefix('{').and_then(|rest| rest.split_once('|'));
    parts.is_some_and(|(name, forms)| {
        rorocube_schemas::model::is_id(name.trim()) && forms.contains(':')
    })
}

fn bad_plural(line: &Line, language: &LanguageId) -> Option<Fault> {
    plural_fault(line.written(language), language)
}

pub(crate) fn plural_fault(words: &str, language: &LanguageId) -> Option<Fault> {
    text::pieces(words).find_map(|piece| match (piece, piece.subject()) {
        (
            Piece::Plural(_, forms),
            Piece::Score | Piece::Named(Kind::Variable, _) | Piece::Other(_),
        ) => forms.fault(&language.0),
        (Piece::Words(words), _) if is_start_of_plural(words) => {
            let help = "close it with `}`, and keep other braces outside it";
            Some(Fault::new(Code::Placeholder, "this plural is not closed", help))
        }
        (Piece::Plural(name, _), _) => {
            let message = format!("`{{{name}}}` is not a number, so it has no plural");
            Some(Fault::new(Code::Placeholder, message, "take the forms out"))
        }
        _ => None,
    })
}

/// Whether someone says a line, so that it can hold variables and directions.
fn is_spoken(file: &SourceFile, line: &Line) -> bool {
    let is_in = |field: &str| line.path.0.first() == Some(&Step::Key(field.into()));
    match file.kind {
        Some(Kind::Dialogue) => true,
        Some(Kind::Character) => is_in("lines"),
        Some(Kind::Stage) => is_in("moments"),
        _ => false,
    }
}

/// The variables, stages and colours that lines name, and that do not exist.
pub(super) fn unknown_names(content: &Content) -> Vec<Problem> {
    let mut problems = Vec::new();
    let may_name = |file: &&std::sync::Arc<SourceFile>| {
        file.text
            .as_ref()
            .is_some_and(|text| ["{var.", "{stage.", "{color."].iter().any(|it| text.contains(it)))
    };
    for file in content.sources.values().filter(may_name) {
        for line in text::lines(file).into_iter().filter(|line| is_spoken(file, line)) {
            for (language, words) in &line.text.0 {
                let fault =
                    text::pieces(words).find_map(|piece| unknown_name(piece.subject(), content));
                problems
                    .extend(fault.map(|fault| file.locate(fault.at(line.path.key(&language.0)))));
            }
        }
    }
    problems
}

fn unknown_name(piece: Piece, content: &Content) -> Option<Fault> {
    let (noun, id, known): (_, _, Vec<&str>) = match piece {
        Piece::Color(Some(id)) => {
            ("colour", id, content.theme.screens.story.colors.keys().map(|it| &*it.0).collect())
        }
        Piece::Named(Kind::Stage, id) => {
            ("stage", id, content.stages.keys().map(|it| &*it.0).collect())
        }
        Piece::Named(_, id) => {
            ("variable", id, content.story.variables.keys().map(|it| &*it.0).collect())
        }
        _ => return None,
    };
    (!known.contains(&id)).then(|| {
        Fault::new(Code::Placeholder, format!("there is no {noun} `{id}`"), suggest(id, known))
    })
}

pub(super) fn missing_lines(content: &Content) -> impl Iterator<Item = Problem> {
    content.sources.values().flat_map(|file| {
        let mut problems = Vec::new();
        if let Some(Document::Dialogue(dialogue)) = file.document() {
            dialogue.walk(&mut |path, beat| {
                let fault =
                    if let Beat::Quote(quote) = beat { missing_line(quote, content) } else { None };
                problems.extend(
                    fault.map(|fault| file.locate(fault.at("Quote/line").at(path.clone()))),
                );
            });
        }
        problems
    })
}

fn missing_line(quote: &Quote, content: &Content) -> Option<Fault> {
    let players = if quote.only.is_empty() { &content.game.cast } else { &quote.only };
    let mut speakers =
        players.iter().filter(|id| !quote.unless.contains(id)).map(|id| quote.who.resolve(id));
    let silent = speakers.find(|id| {
        content.characters.get(id).is_some_and(|who| who.line(quote.line, 0).is_none())
    })?;
    let help =
        format!("give them a line with `when: {:?}`, or list them under `unless`", quote.line);
    Some(Fault::new(
        Code::MissingLine,
        format!("`{silent}` has no such line, so this page is skipped"),
        help,
    ))
}
