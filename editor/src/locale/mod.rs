//! The editor's own words. English is written in the code, and looked up in `editor/locale/`.

mod messages;

use std::{cell::Cell, collections::HashMap, sync::LazyLock};

use serde::{Deserialize, Serialize};

pub(crate) use self::messages::message;
pub use self::messages::message_in;

/// A phrase in the designer's language, with each `{name}` filled in.
macro_rules! t {
    ($phrase:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::locale::translate($phrase)
            $(.replace(concat!("{", stringify!($name), "}"), &$value.to_string()))*
            .to_owned()
    };
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Locale {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "zh-Hans")]
    Simplified,
    #[serde(rename = "zh-Hant")]
    Traditional,
}

thread_local! {
    static CURRENT: Cell<Locale> = const { Cell::new(Locale::English) };
}

impl Locale {
    /// Each, with its name in itself.
    pub const ALL: [(Self, &str); 3] = [
        (Self::English, "English"),
        (Self::Simplified, "简体中文"),
        (Self::Traditional, "繁體中文"),
    ];

    /// The nearest to the system's.
    pub fn of_system() -> Self {
        let tag = sys_locale::get_locale().unwrap_or_default();
        match tag.strip_prefix("zh") {
            Some(rest)
                if !rest.contains("Hans")
                    && ["Hant", "TW", "HK", "MO"].iter().any(|part| rest.contains(part)) =>
            {
                Self::Traditional
            }
            Some(_) => Self::Simplified,
            None => Self::English,
        }
    }

    /// As content names it.
    pub fn code(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().to_owned()
    }

    /// Has this thread speak it.
    pub fn speak(self) {
        CURRENT.set(self);
    }
}

/// For a phrase that is not written out in the code, such as a field's help.
pub(crate) fn translate(phrase: &str) -> &str {
    type Phrases = LazyLock<HashMap<String, String>>;
    static SIMPLIFIED: Phrases = Phrases::new(|| {
        serde_json::from_str(include_str!("../../locale/zh-Hans.json")).unwrap_or_default()
    });
    static TRADITIONAL: Phrases = Phrases::new(|| {
        serde_json::from_str(include_str!("../../locale/zh-Hant.json")).unwrap_or_default()
    });
    let table = match CURRENT.get() {
        Locale::English => return phrase,
        Locale::Simplified => &SIMPLIFIED,
        Locale::Traditional => &TRADITIONAL,
    };
    table.get(phrase).map_or(phrase, String::as_str)
}
