//! The checks' messages in the designer's language.
//!
//! They are put together in English, far from the editor, so each is matched against the patterns in
//! `editor/locale/problems`. `{0}` and the like stand for any text, which is translated in its turn unless it is
//! in quotes.

use std::{cell::RefCell, collections::HashMap, sync::LazyLock};

use super::{CURRENT, Locale, translate};

/// Translations are remembered, until there are more than this.
const REMEMBERED: usize = 5000;

struct Pattern {
    /// The English before, between and after the slots.
    words: Vec<String>,
    translation: String,
}

/// Those with the most English come first, so that the closest match wins.
fn patterns(json: &str) -> Vec<Pattern> {
    let table: HashMap<String, String> = serde_json::from_str(json).unwrap_or_default();
    let pattern = |(english, translation): (String, _)| {
        let mut words = vec![english];
        while let Some((before, after)) =
            words[words.len() - 1].clone().split_once(&format!("{{{}}}", words.len() - 1))
        {
            words.splice(words.len() - 1.., [before.to_owned(), after.to_owned()]);
        }
        Pattern { words, translation }
    };
    let mut patterns: Vec<_> = table.into_iter().map(pattern).collect();
    patterns.sort_by_cached_key(|it| {
        (it.words.len() > 1, std::cmp::Reverse(it.words.concat().len()), it.words.clone())
    });
    patterns
}

impl Pattern {
    /// What stands in each slot, if the text matches.
    fn slots<'a>(&self, text: &'a str) -> Option<Vec<&'a str>> {
        let (first, others) = self.words.split_first()?;
        let Some((last, between)) = others.split_last() else {
            return (text == first).then(Vec::new);
        };
        let (mut rest, mut slots) = (text.strip_prefix(first)?.strip_suffix(last)?, Vec::new());
        for words in between {
            let (slot, after) = rest.split_once(words)?;
            slots.push(slot);
            rest = after;
        }
        slots.push(rest);
        Some(slots)
    }
}

fn rendered(text: &str, patterns: &[Pattern]) -> String {
    // A help may end in a field's own, which the forms show too.
    let known = translate(text);
    let found = patterns.iter().find_map(|pattern| Some((pattern, pattern.slots(text)?)));
    let Some((pattern, slots)) = found.filter(|_| known == text || !text.contains(' ')) else {
        return if text.contains(' ') { known } else { text }.to_owned();
    };
    let mut parts = pattern.translation.split('{');
    let mut result = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let slot = part.split_once('}').and_then(|(number, rest)| {
            let index = number.parse::<usize>().ok()?;
            Some((*slots.get(index)?, pattern.words[index].ends_with(['`', '"', '{']), rest))
        });
        result += &match slot {
            Some((own, true, rest)) => format!("{own}{rest}"),
            Some((own, false, rest)) => rendered(own, patterns) + rest,
            None => format!("{{{part}"),
        };
    }
    result
}

/// A problem's message or help. What no pattern matches stays in English.
pub(crate) fn message(english: &str) -> String {
    static SIMPLIFIED: LazyLock<Vec<Pattern>> =
        LazyLock::new(|| patterns(include_str!("../../locale/problems/zh-Hans.json")));
    static TRADITIONAL: LazyLock<Vec<Pattern>> =
        LazyLock::new(|| patterns(include_str!("../../locale/problems/zh-Hant.json")));
    thread_local! {
        static KNOWN: RefCell<HashMap<(Locale, String), String>> = RefCell::default();
    }
    let patterns = match CURRENT.get() {
        Locale::English => return english.to_owned(),
        Locale::Simplified => &SIMPLIFIED,
        Locale::Traditional => &TRADITIONAL,
    };
    KNOWN.with_borrow_mut(|known| {
        if known.len() > REMEMBERED {
            known.clear();
        }
        known
            .entry((CURRENT.get(), english.to_owned()))
            .or_insert_with(|| rendered(english, patterns))
            .clone()
    })
}

/// A message as the editor shows it in the language with this code, so that a test can find each translated.
pub fn message_in(code: &str, english: &str) -> String {
    let before = CURRENT.replace(serde_json::from_value(code.into()).unwrap_or_default());
    let translated = message(english);
    before.speak();
    translated
}
