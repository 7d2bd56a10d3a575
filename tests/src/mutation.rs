//! A file with one thing changed at random.

use rorocube_schemas::{
    SourceFile,
    ron::{self, Class},
};
use rorocube_sim::Random;

const NUMBERS: [&str; 12] =
    ["0", "0", "1", "1", "2", "3", "63", "100", "128", "1000", "60000", "4294967295"];

/// With a number, a word or a line changed, repeated or taken out. It may no longer parse.
pub fn mutated(file: &SourceFile, random: &mut Random) -> SourceFile {
    let mut text = file.text.as_deref().unwrap().to_owned();
    let tokens: Vec<_> = ron::tokens(&text).filter(|token| !token.class.is_comment()).collect();
    let is_number = |token: &&ron::Token| text[token.span.clone()].parse::<f64>().is_ok();
    let any = random.pick(tokens.iter()).unwrap();
    let (span, new) = match (random.below(8), random.pick(tokens.iter().filter(is_number))) {
        (0..=3, Some(number)) => {
            (number.span.clone(), random.pick(NUMBERS.into_iter()).unwrap().to_owned())
        }
        (4, _) => (any.span.clone(), String::new()),
        (5, _) => {
            let start = text[..any.span.start].rfind('\n').unwrap_or(0);
            let line = start
                ..text[any.span.start..].find('\n').map_or(text.len(), |end| any.span.start + end);
            (line.clone(), text[line].repeat(2 * random.below(2) as usize))
        }
        _ => {
            let values = || {
                tokens.iter().filter(|token| {
                    matches!(token.class, Class::Word | Class::Quoted)
                        && !text[token.span.end..].starts_with(':')
                })
            };
            let old = random.pick(values()).unwrap();
            let like = random.pick(values().filter(|token| token.class == old.class)).unwrap();
            (old.span.clone(), text[like.span.clone()].to_owned())
        }
    };
    text.replace_range(span, &new);
    file.with_text(&text)
}
