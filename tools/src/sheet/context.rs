//! What a translator needs to know of a line: who says it, where it is shown, its room, and the writer's note.

use std::{collections::HashMap, fmt::Write, sync::Arc};

use rayon::prelude::*;
use rorocube_game::{Destination, Form, TextFit};
use rorocube_schemas::{
    Content, Kind, Sources, defaults,
    model::{LanguageId, NewWordId, Text},
    ron::{Step, ValuePath},
    text::{self, Line, Piece},
};

use super::export::Entry;

/// The screens that are named for a word which many show.
const MOST_SCREENS: usize = 3;
/// A Latin letter's usual width, and a row's height, in heights of the letters. An ideograph is square.
const LETTER: [f32; 2] = [0.55, 1.25];

pub(super) fn describe(line: &Line, sources: &Sources, languages: &[LanguageId]) -> String {
    let mut about = format!("{}.", role(line, sources));
    about.extend(line.note(sources).map(|note| format!(" Note: {note}")));
    if line
        .text
        .0
        .values()
        .any(|words| text::pieces(words).any(|it| matches!(it, Piece::Plural(..))))
    {
        let forms = |code: &LanguageId| {
            format!("{code} has {}", text::plural_categories(&code.0).join(", "))
        };
        about +=
            &format!(" Plural forms: {}.", Vec::from_iter(languages.iter().map(forms)).join("; "));
    }
    about
}

/// A line is found on a screen by its words, so interface words that read the same get invisible marks that differ.
fn told_apart(content: &Content, source: &LanguageId) -> Arc<Content> {
    let (mut marked, mut seen) = (content.clone(), HashMap::new());
    let mark = |(id, text): (&NewWordId, &Text)| {
        let words = text.get(source, &content.game);
        let earlier = seen.entry(words.to_owned()).and_modify(|count| *count += 1).or_insert(0);
        (id.clone(), Text([(source.clone(), "\u{2060}".repeat(*earlier) + words)].into()))
    };
    marked.words = content.words.iter().map(mark).collect();
    marked.into()
}

/// Adds what the real screens show: which of them have an interface word, and the smallest box of each line.
pub(super) fn add_places(entries: &mut [Entry], content: &Arc<Content>) {
    let (source, tour) =
        (LanguageId::from(content.game.languages[0].code.0.as_str()), Destination::tour(content));
    let mut lines = Vec::from_iter(entries.iter().map(|entry| entry.line.clone()));
    let content = &told_apart(content, &source);
    for line in &mut lines {
        let own = line.word().and_then(|word| content.words.get(word)).cloned();
        line.text = own.unwrap_or(std::mem::take(&mut line.text));
    }
    let measure = |form| {
        let mut text_fit = TextFit::new(content);
        text_fit.set_form(form);
        Vec::from_iter(lines.iter().map(|line| text_fit.boxes(line, &source)))
    };
    let forms: Vec<_> = [Form::Wide, Form::Tall].into_par_iter().map(measure).collect();
    for (index, entry) in entries.iter_mut().enumerate() {
        let boxes = || forms.iter().flat_map(|form| &form[index]);
        let shown = tour
            .iter()
            .filter(|(_, place)| entry.line.word().is_some() && boxes().any(|it| it.0 == *place));
        let names: Vec<_> = shown.take(MOST_SCREENS).map(|(name, _)| *name).collect();
        if !names.is_empty() {
            _ = write!(entry.about, " Shown on: {}.", names.join(", "));
        }
        let room = |[width, height]: [f32; 2]| width * (height / LETTER[1]).floor().max(1.0);
        if let Some(least) = boxes().map(|it| room(it.1)).min_by(f32::total_cmp) {
            _ = write!(
                entry.about,
                " Room: about {:.0} letters, or {least:.0} ideographs.",
                least / LETTER[0]
            );
        }
    }
}

/// Who says a line, or what it is part of.
fn role(line: &Line, sources: &Sources) -> String {
    let Some(file) = defaults::find(sources, &line.file) else { return String::new() };
    let around = file.parsed.as_ref().zip(line.path.0.split_last());
    let around =
        around.and_then(|(parsed, (_, outer))| ValuePath(outer.to_vec()).get(&parsed.value));
    let field = |name: &str| around?.get(name)?.as_str();
    match (file.kind, field("when")) {
        (Some(Kind::Dialogue), _)
            if line.path.0.iter().rev().nth(2) == Some(&Step::Key("options".into())) =>
        {
            format!("An option that the player can choose in {}", file.id())
        }
        (Some(Kind::Dialogue | Kind::Stage), _)
            if file.kind == Some(Kind::Dialogue) || line.path.is_within(&"moments".into()) =>
        {
            format!("Said by {} in {}", field("who").unwrap_or("the narrator"), file.id())
        }
        (Some(Kind::Text), _) => match original_of(line) {
            Some(original) => format!("The interface: \"{original}\""),
            None => "The interface".to_owned(),
        },
        (_, Some(occasion)) => format!("Said by {} at: {occasion}", file.id()),
        (kind, None) => {
            let doc =
                kind.and_then(|kind| kind.shape().at(&line.path.0)).map_or("", |shape| &shape.doc);
            format!(
                "In the {} {}: {}",
                kind.map_or("", Kind::name),
                file.id(),
                doc.split('.').next().unwrap_or(doc)
            )
        }
    }
}

/// The default's own wording of an interface word, if the sheet has no column that shows it.
pub(super) fn original_of(line: &Line) -> Option<&'static str> {
    let source = defaults::languages().first()?.code.0.as_str();
    let original = defaults::words().get(line.word()?)?.0.get(source)?;
    (!line.text.0.contains_key(source)).then_some(original)
}
