//! The editor's own words, by their keys in `editor/locale/`.

mod messages;

use std::{cell::Cell, collections::HashMap, sync::LazyLock};

use rorocube_schemas::text;
use serde::{Deserialize, Serialize};

pub(crate) use self::messages::message;
pub use self::messages::message_in;

/// The phrase with this key in the designer's language, with each `{name}` and plural filled in.
macro_rules! t {
    ($key:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::locale::phrase($key, &[$((stringify!($name), $value.to_string())),*])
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

type Table = HashMap<String, String>;

/// Each locale's phrases, in the order of [`Locale::ALL`].
static TABLES: [LazyLock<Table>; 3] = [
    LazyLock::new(|| read(include_str!("../../locale/en.json"))),
    LazyLock::new(|| read(include_str!("../../locale/zh-Hans.json"))),
    LazyLock::new(|| read(include_str!("../../locale/zh-Hant.json"))),
];

fn read(json: &str) -> Table {
    serde_json::from_str(json).unwrap_or_default()
}

/// What the designer's language has under a key.
pub(crate) fn look_up(key: &str) -> Option<&'static str> {
    TABLES[CURRENT.get() as usize].get(key).map(String::as_str)
}

pub(crate) fn phrase(key: &str, values: &[(&str, String)]) -> String {
    let (locale, english) =
        (CURRENT.get(), || TABLES[Locale::English as usize].get(key).map(String::as_str));
    let line = look_up(key).or_else(english).unwrap_or(key);
    if values.is_empty() {
        return line.to_owned();
    }
    let value = |name: &str| values.iter().find(|it| it.0 == name).map(|it| it.1.clone());
    text::filled_parts(line, &locale.code(), value).map(|(part, _)| part).collect()
}

/// For English that comes from outside the editor, such as a field's help. It is traced to its keys as the program runs,
/// so rewording it leaves its translations in place.
pub(crate) fn translate(english: &str) -> &str {
    static KEYS: LazyLock<HashMap<String, Vec<String>>> = LazyLock::new(|| {
        let mut keys: HashMap<_, Vec<_>> = HashMap::new();
        let own = TABLES[Locale::English as usize].clone();
        for (key, english) in crate::names::schema_keys().into_iter().chain(own) {
            keys.entry(english).or_default().push(key);
        }
        keys
    });
    let keys = (CURRENT.get() != Locale::English).then(|| KEYS.get(english)).flatten();
    keys.into_iter().flatten().find_map(|key| look_up(key)).unwrap_or(english)
}

/// One of the preview's screens, by the name that the game gives it.
pub(crate) fn screen_name(name: &str) -> &str {
    look_up(&format!("screen.{name}")).unwrap_or(name)
}
