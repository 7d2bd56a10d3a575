//! What a language is given when it joins a project.

use rorocube_schemas::{
    SourceFile, defaults,
    model::{Language, LanguageId},
    ron::Edit,
    text,
};
use serde_json::{Value, json};

/// An entry of the game's languages for this code, under the language's own name. `others` are the codes that it
/// could fall back on.
pub(crate) fn entry(code: &str, others: &[LanguageId]) -> Language {
    let known = defaults::languages();
    let mut language = known.iter().find(|it| it.code.0 == code).unwrap_or(&known[0]).clone();
    if language.code.0 != code {
        language.name = name(code, isolang::Language::to_autonym);
    }
    language.code = code.into();
    language.fallback.take_if(|fallback| !others.contains(fallback));
    language
}

pub(crate) fn english_name(code: &str) -> String {
    name(code, |language| Some(language.to_name()))
}

/// The name, then any script or region in brackets; or the code itself, if it is no language's.
fn name(code: &str, of: fn(&isolang::Language) -> Option<&'static str>) -> String {
    let (base, rest) = code.split_once(['-', '_']).unwrap_or((code, ""));
    let base = base.to_lowercase();
    let language = isolang::Language::from_639_1(&base).or(isolang::Language::from_639_3(&base));
    let Some(names) = language.map(|it| of(&it).unwrap_or(it.to_name())) else {
        return code.into();
    };
    let mut letters = names.split([',', '(', '/']).next().unwrap_or(names).trim().chars();
    let name: String =
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    if rest.is_empty() { name } else { format!("{name} ({rest})") }
}

/// One of our own files with its lines in these languages only. Where we have not written one of `required`, our
/// source language stands in.
pub(crate) fn localised(
    file: &SourceFile,
    languages: &[LanguageId],
    required: &[LanguageId],
) -> SourceFile {
    let source = LanguageId::from(defaults::languages()[0].code.0.as_str());
    text::lines(file).into_iter().fold(file.moved(&file.path), |file, line| {
        let words = languages.iter().filter_map(|code| {
            let stand_in = line.text.0.get(&source).filter(|_| required.contains(code));
            Some((&code.0, json!(line.text.0.get(code).or(stand_in)?)))
        });
        file.edited(&Edit::Set(line.path.clone(), Value::from_iter(words))).unwrap_or(file)
    })
}
