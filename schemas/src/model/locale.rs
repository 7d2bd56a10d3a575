//! Which of a game's languages suits a system or a browser.

use super::Game;

/// The regions that write Chinese in its traditional script.
const TRADITIONAL: [&str; 4] = ["hant", "tw", "hk", "mo"];

/// A tag's language, and the rest of it. For Chinese, the rest is only its script.
fn parts(tag: &str) -> (String, String) {
    let tag = tag.to_lowercase();
    let mut subtags = tag.split(['-', '_', '.']);
    let (language, rest) = (subtags.next().unwrap_or_default(), Vec::from_iter(subtags));
    let rest = match language {
        "zh" if !rest.contains(&"hans") && rest.iter().any(|it| TRADITIONAL.contains(it)) => "hant",
        "zh" => "hans",
        _ => rest.first().unwrap_or(&""),
    };
    (language.to_owned(), rest.to_owned())
}

impl Game {
    /// The position of the language that best suits the first of these tags, such as `zh-TW`, that any suits.
    pub fn nearest_language(&self, wanted: &[String]) -> Option<usize> {
        let own: Vec<_> = self.languages.iter().map(|language| parts(&language.code.0)).collect();
        wanted.iter().map(|tag| parts(tag)).find_map(|wanted| {
            own.iter()
                .position(|own| *own == wanted)
                .or(own.iter().position(|own| own.0 == wanted.0))
        })
    }
}
