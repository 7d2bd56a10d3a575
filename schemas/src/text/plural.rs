//! Words that go with a number, by the Unicode CLDR's categories for each language.

use icu_locale_core::LanguageIdentifier;
use icu_plurals::{PluralCategory, PluralRules};

use crate::{Code, Fault};

const CATEGORIES: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];
const OTHER: &str = "other";

/// Such as `0:no cubes|one:# cube|other:# cubes`. A form is chosen by an exact number or by a category, and its `#`
/// is the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PluralForms<'a>(pub(super) &'a str);

/// A code that names no known language has the rules of one with no plurals.
fn rules(language: &str) -> Option<PluralRules> {
    let language = LanguageIdentifier::try_from_str(&language.replace('_', "-"))
        .unwrap_or(LanguageIdentifier::UNKNOWN);
    PluralRules::try_new_cardinal((&language).into()).ok()
}

fn name(category: PluralCategory) -> &'static str {
    CATEGORIES
        .into_iter()
        .find(|name| PluralCategory::get_for_cldr_string(name) == Some(category))
        .unwrap_or(OTHER)
}

/// The categories that whole numbers below a million fall into in a language, and `other`.
pub fn plural_categories(language: &str) -> Vec<&'static str> {
    // The rules look at no more than the last two digits of such a number.
    let rules = rules(language);
    let used: Vec<_> = (0..200_u32)
        .filter_map(|number| Some(name(rules.as_ref()?.category_for(number))))
        .collect();
    CATEGORIES.into_iter().filter(|name| *name == OTHER || used.contains(name)).collect()
}

impl<'a> PluralForms<'a> {
    fn each(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.0
            .split('|')
            .map(|form| form.split_once(':').map_or(("", form), |(key, words)| (key.trim(), words)))
    }

    /// The words for a number. What is no whole number takes `other`.
    pub fn worded(self, number: &str, language: &str) -> String {
        let operands = number.trim_start_matches('-').parse::<u64>().ok();
        let category =
            operands.and_then(|it| Some(name(rules(language)?.category_for(it)))).unwrap_or(OTHER);
        let form = [number, category, OTHER]
            .into_iter()
            .find_map(|key| self.each().find(|form| form.0 == key));
        form.map_or("#", |form| form.1).replace('#', number)
    }

    /// What is wrong with them, in a language.
    pub fn fault(self, language: &str) -> Option<Fault> {
        let needed = plural_categories(language);
        let help = format!("in {language}, write these forms: {}", needed.join(", "));
        let possible: Vec<_> =
            rules(language).iter().flat_map(|it| it.categories().map(name)).collect();
        let is_known =
            |key: &str| key.parse::<i64>().is_ok() || key == OTHER || possible.contains(&key);
        if let Some((key, words)) = self.each().find(|(key, _)| !is_known(key)) {
            let message = match key {
                "" => format!("the plural form `{words}` has no name and colon before it"),
                _ => format!("{language} has no plural form `{key}`"),
            };
            return Some(Fault::new(Code::Placeholder, message, help));
        }
        if let Some((key, _)) =
            self.each().find(|(key, _)| self.each().filter(|it| it.0 == *key).count() > 1)
        {
            return Some(Fault::new(Code::Placeholder, format!("`{key}` appears twice"), help));
        }
        let lacked = needed.iter().rev().find(|name| self.each().all(|form| form.0 != **name))?;
        let code = if *lacked == OTHER { Code::Placeholder } else { Code::MissingText };
        Some(Fault::new(code, format!("this plural lacks the form `{lacked}`"), help))
    }
}
