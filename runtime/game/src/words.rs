//! Text in the player's language, with its placeholders filled in.

use egui::Key;
use rorocube_schemas::{
    model::{
        Binding, Control, Difficulty, DifficultyId, DrawnWords, PadButton, SpriteId, Text, Word,
    },
    text,
};

use crate::{Device, context::FrameContext, controls::MENU_KEYS};

/// Stands for all four directions.
const MOVE: &str = "move";

impl<'a> FrameContext<'a> {
    /// A line as it is written.
    pub fn line<'t>(&self, text: &'t Text) -> &'t str {
        text.get(&self.language, &self.content.game)
    }

    /// A piece of the interface's text.
    pub fn word(&self, word: Word) -> &'a str {
        self.content.words.get(word.id()).map_or(word.id(), |text| self.line(text))
    }

    /// The same, with these values for its placeholders. A value is itself a line: see [`text::literal`].
    pub fn filled(&self, word: Word, values: &[(&str, &str)]) -> String {
        let Some(text) = self.content.words.get(word.id()) else { return word.id().to_owned() };
        let value = |name: &str| values.iter().find(|it| it.0 == name).map(|it| it.1.to_owned());
        fill(self.line(text), self.language_of(text), |name| {
            value(name).or_else(|| self.key_named(name))
        })
    }

    /// The language that a line is shown in, which is another if the player's lacks it.
    pub fn language_of<'t>(&self, text: &'t Text) -> &'t str {
        let shown = self.line(text);
        text.0
            .iter()
            .find(|(_, words)| std::ptr::eq(words.as_str(), shown))
            .map_or("", |(code, _)| &code.0)
    }

    /// Puts the player's own keys in place of `{key.cw}` and the like.
    pub fn with_keys(&self, line: &str) -> String {
        fill(line, &self.language.0, |name| self.key_named(name))
    }

    fn key_named(&self, placeholder: &str) -> Option<String> {
        let directions = [Control::Left, Control::Right, Control::Up, Control::Down];
        Some(match (placeholder.strip_prefix("key.")?, self.device) {
            (MOVE, Device::Touch) => self.word(Word::GestureMove).to_owned(),
            (MOVE, Device::Mouse) => self.word(Word::MouseMove).to_owned(),
            (MOVE, _) => directions.map(|it| self.binding_label(it)).join(" "),
            (name, _) => self.control_label(Control::ALL.into_iter().find(|it| it.1 == name)?.0),
        })
    }

    /// Which keys choose and go back. A bound key that menus keep for something else is not named.
    pub fn menu_hint(&self) -> String {
        let label = |control, otherwise: Key| {
            let first =
                self.binding(control).and_then(|binding| Key::from_name(binding.keys.first()?));
            let is_taken = self.device != Device::Pad
                && first.is_none_or(|first| MENU_KEYS.iter().any(|(key, _)| *key == first));
            if is_taken { self.key_label(otherwise.name()) } else { self.binding_label(control) }
        };
        let (choose, back) = (label(Control::Cw, Key::Enter), label(Control::Ccw, Key::Escape));
        self.filled(Word::Hint, &[("key.cw", &choose), ("key.ccw", &back)])
    }

    pub fn binding(&self, control: Control) -> Option<&Binding> {
        self.save
            .bindings(&self.keyset, &self.content.game)
            .iter()
            .find(|binding| binding.control == control)
    }

    /// What works a control on the device that is in use: a key, a button or a gesture.
    pub fn control_label(&self, control: Control) -> String {
        let own = self.gestures.iter().find(|(known, _)| *known == control).map(|(_, word)| *word);
        let word = match (own, control) {
            _ if !self.device.is_pointer() => return self.binding_label(control),
            (Some(word), _) => word,
            (_, Control::Cw) => Word::GestureCw,
            (_, Control::Ccw) => Word::GestureCcw,
            (_, Control::Left | Control::Right | Control::Up | Control::Down) => {
                return self.binding_label(control);
            }
            _ => {
                return self.filled(Word::GestureButton, &[("name", self.control_name(control))]);
            }
        };
        let word = match (word, self.device) {
            (Word::GestureCw, Device::Mouse) => Word::MouseCw,
            (Word::GestureCcw, Device::Mouse) => Word::MouseCcw,
            _ => word,
        };
        self.word(word).to_owned()
    }

    /// A button's name with the key that does the same, such as "Skip (Esc)". A phone has no keys.
    pub fn name_with_key(&self, word: Word, control: Control) -> String {
        match self.device {
            Device::Touch => self.word(word).to_owned(),
            _ => self.bracketed(self.word(word), &self.binding_label(control)),
        }
    }

    /// A name, and a key's after it.
    pub fn bracketed(&self, name: &str, key: &str) -> String {
        self.filled(Word::WithKey, &[("key", key), ("name", name)])
    }

    /// A control's first key; or its first button, if the player is on a gamepad.
    pub fn binding_label(&self, control: Control) -> String {
        let Some(binding) = self.binding(control) else { return String::new() };
        let key = binding.keys.first().map(|name| self.key_label(name));
        let button = binding.buttons.first().map(|button| self.button_label(*button).to_owned());
        if self.device == Device::Pad { button.or(key) } else { key.or(button) }.unwrap_or_default()
    }

    /// What is printed on the key that a US keyboard gives this name.
    pub fn key_label(&self, name: &str) -> String {
        let Some(key) = Key::from_name(name) else { return name.to_owned() };
        let label = match key {
            Key::ArrowLeft => "←",
            Key::ArrowRight => "→",
            Key::ArrowUp => "↑",
            Key::ArrowDown => "↓",
            Key::Space => self.word(Word::KeySpace),
            Key::Enter => self.word(Word::KeyEnter),
            Key::Escape => self.word(Word::KeyEscape),
            Key::Backspace => self.word(Word::KeyBackspace),
            Key::ShiftLeft => self.word(Word::KeyShiftLeft),
            Key::ShiftRight => self.word(Word::KeyShiftRight),
            Key::PageUp => self.word(Word::KeyPageUp),
            Key::PageDown => self.word(Word::KeyPageDown),
            Key::IntlBackslash => "\\",
            _ => self
                .save
                .settings
                .key_labels
                .get(key.name())
                .map_or(key.symbol_or_name(), String::as_str),
        };
        label.to_owned()
    }

    pub fn button_label(&self, button: PadButton) -> &'a str {
        self.word(match button {
            PadButton::Left => Word::PadLeft,
            PadButton::Right => Word::PadRight,
            PadButton::Up => Word::PadUp,
            PadButton::Down => Word::PadDown,
            PadButton::South => Word::PadSouth,
            PadButton::East => Word::PadEast,
            PadButton::West => Word::PadWest,
            PadButton::North => Word::PadNorth,
            PadButton::LeftShoulder => Word::PadLeftShoulder,
            PadButton::RightShoulder => Word::PadRightShoulder,
            PadButton::Select => Word::PadSelect,
            PadButton::Start => Word::PadStart,
        })
    }

    pub fn control_name(&self, control: Control) -> &'a str {
        self.word(match control {
            Control::Left => Word::ControlLeft,
            Control::Right => Word::ControlRight,
            Control::Up => Word::ControlUp,
            Control::Down => Word::ControlDown,
            Control::Cw => Word::ControlCw,
            Control::Ccw => Word::ControlCcw,
            Control::Build => Word::ControlBuild,
            Control::Pause => Word::ControlPause,
            Control::Undo => Word::ControlUndo,
            Control::Hint => Word::ControlHint,
        })
    }

    /// Such as "Player 1", for the side at this position.
    pub fn player_name(&self, side: usize) -> String {
        self.filled(Word::Player, &[("number", &(side + 1).to_string())])
    }

    /// The logo, in the player's language if it has one of its own.
    pub fn logo(&self) -> &'a SpriteId {
        self.drawn_words().and_then(|it| it.logo.as_ref()).unwrap_or(&self.theme.pictures.logo)
    }

    /// A word as drawn lettering, if the player's language has that.
    pub fn drawn(&self, word: Word) -> Option<&'a SpriteId> {
        match word {
            Word::Stage => self.drawn_words()?.stage.as_ref(),
            Word::Level => self.drawn_words()?.level.as_ref(),
            _ => None,
        }
    }

    fn drawn_words(&self) -> Option<&'a DrawnWords> {
        self.theme.drawn_words.get(&self.language)
    }

    /// What the player knows a difficulty as, if the game lists it.
    pub fn difficulty(&self, id: &DifficultyId) -> Option<&'a Difficulty> {
        self.content.game.listed_difficulties().iter().find(|it| it.id.0 == id.0)
    }

    pub fn on_off(&self, on: bool) -> &'a str {
        self.word(if on { Word::On } else { Word::Off })
    }
}

/// Such as "1:05".
pub(crate) fn minutes(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A line with values in place of its placeholders. Chinese and Japanese set a Latin name off with spaces, so a line has
/// them there; where the value is in the line's own script, they are dropped.
fn fill(line: &str, language: &str, value: impl Fn(&str) -> Option<String>) -> String {
    let is_unspaced =
        |it: char| matches!(it, '“' | '”' | '\u{2e80}'..='\u{9fff}' | '\u{ff00}'..='\u{ff60}');
    let (mut filled, mut follows_value) = (String::new(), false);
    for (part, is_value) in text::filled_parts(line, language, value) {
        let (before, after) = (filled.trim_end_matches(' '), part.trim_start_matches(' '));
        let is_one_space = filled.len() - before.len() + part.len() - after.len() == 1;
        let is_stray = (std::mem::replace(&mut follows_value, is_value) || is_value)
            && is_one_space
            && before.ends_with(is_unspaced)
            && after.starts_with(is_unspaced);
        filled = if is_stray { [before, after] } else { [&filled, &*part] }.concat();
    }
    filled
}

#[cfg(test)]
mod tests {
    use super::fill;

    #[test]
    fn spaces_are_dropped_only_between_unspaced_scripts() {
        let cases = [
            ("按 {k} 加高", "空格", "按空格加高"),
            ("按 {k} 加高", "X", "按 X 加高"),
            ("按 {k} 加高", "手柄 A", "按手柄 A 加高"),
            ("确定    {k} 返回", "回车", "确定    回车返回"),
            ("Press {k} or {k} now", "“tap”", "Press “tap” or “tap” now"),
        ];
        for (line, value, expected) in cases {
            assert_eq!(fill(line, "zh", |_| Some(value.into())), expected);
        }
    }
}
