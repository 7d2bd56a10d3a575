//! The kinds of content, and where each is kept.

use std::fmt;

/// A kind of thing that has an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// `game.ron`: languages, menus and controls.
    Game,
    /// `theme.ron`: layout, colours, effects, and which picture or sound plays each part.
    Theme,
    /// A stage.
    Stage,
    /// Stages in order.
    Campaign,
    /// A script.
    Dialogue,
    /// A character and their lines.
    Character,
    /// The figures of the rules.
    Ruleset,
    /// The figures of a game of falling pieces.
    FallRules,
    /// The figures of a game of swaps.
    SwapRules,
    /// The look and sound of a game of either kind.
    Skin,
    /// What chains send.
    Attacks,
    /// A computer player's profile.
    Bot,
    /// Pages of help.
    Help,
    /// A scenario shown in a lesson or in help.
    Demo,
    /// Interface text.
    Text,
    /// An art manifest.
    Art,
    /// An audio manifest.
    Audio,
    /// A scenario under `tests/`.
    Scenario,
    /// A recorded game under `tests/`.
    Replay,
    /// `translations/`, or in the first format `translations.ron`: what each translation was made from.
    Translations,
    /// An entry of an art manifest.
    Sprite,
    /// An entry of an audio manifest.
    Cue,
    /// An entry of the game's languages.
    Language,
    /// An entry of the interface text.
    Word,
    /// `story.ron`: flags and counters.
    Story,
    /// An entry of `story.ron`.
    Variable,
    /// A path through the story, under `tests/`.
    Playthrough,
    /// A kind of cube.
    Cube,
    /// An entry of the game's difficulties.
    Difficulty,
}

/// A kind, its name, its plural, its folder or file, and the name of its RON root.
type Row = (Kind, &'static str, &'static str, &'static str, &'static str);

const TABLE: [Row; 29] = [
    (Kind::Game, "game", "games", "game.ron", "Game"),
    (Kind::Theme, "theme", "themes", "theme.ron", "Theme"),
    (Kind::Stage, "stage", "stages", "stages", "Stage"),
    (Kind::Campaign, "campaign", "campaigns", "campaigns", "Campaign"),
    (Kind::Dialogue, "dialogue", "dialogues", "dialogue", "Dialogue"),
    (Kind::Character, "character", "characters", "characters", "Character"),
    (Kind::Ruleset, "ruleset", "rulesets", "rules", "Ruleset"),
    (Kind::FallRules, "fall-ruleset", "fall-rulesets", "fall", "FallRules"),
    (Kind::SwapRules, "swap-ruleset", "swap-rulesets", "swap", "SwapRules"),
    (Kind::Skin, "skin", "skins", "skins", "Skin"),
    (Kind::Attacks, "attack", "attacks", "attacks", "AttackTable"),
    (Kind::Bot, "bot", "bots", "bots", "Bot"),
    (Kind::Help, "help", "helps", "help", "Help"),
    (Kind::Demo, "demo", "demos", "demos", "Scenario"),
    (Kind::Text, "text", "texts", "text", "Words"),
    (Kind::Art, "art", "arts", "art", "Art"),
    (Kind::Audio, "audio", "audios", "audio", "Audio"),
    (Kind::Scenario, "scenario", "scenarios", "tests", "Scenario"),
    (Kind::Replay, "replay", "replays", "tests", "Replay"),
    (Kind::Translations, "translation", "translations", "translations.ron", "Translations"),
    (Kind::Sprite, "sprite", "sprites", "art", ""),
    (Kind::Cue, "cue", "cues", "audio", ""),
    (Kind::Language, "language", "languages", "game.ron", ""),
    (Kind::Word, "word", "words", "text", ""),
    (Kind::Story, "story", "stories", "story.ron", "Story"),
    (Kind::Variable, "variable", "variables", "story.ron", ""),
    (Kind::Playthrough, "playthrough", "playthroughs", "tests", "Playthrough"),
    (Kind::Cube, "cube", "cubes", "cubes", "Cube"),
    (Kind::Difficulty, "difficulty", "difficulties", "game.ron", ""),
];

impl Kind {
    pub(crate) const TRANSLATIONS_FOLDER: &str = "translations";

    /// Every kind.
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|row| row.0)
    }

    /// The kinds that are whole files, rather than entries in one.
    pub fn files() -> impl Iterator<Item = Self> {
        Self::all().filter(|kind| !kind.is_entry())
    }

    /// Takes the singular, the plural or the folder's name.
    pub fn from_name(name: &str) -> Option<Self> {
        TABLE.iter().find(|row| [row.1, row.2, row.3].contains(&name)).map(|row| row.0)
    }

    /// The kind that belongs at a path in the content folder.
    pub fn of_path(path: &str) -> Option<Self> {
        let top = crate::defaults::own_path(path).split('/').next()?;
        let is_record = top == Self::TRANSLATIONS_FOLDER;
        Self::files().find(|kind| kind.home() == top).or(is_record.then_some(Self::Translations))
    }

    /// Whether a project has just one, which has no id to change.
    pub fn is_single(self) -> bool {
        matches!(self, Self::Game | Self::Theme | Self::Translations | Self::Story)
    }

    /// Whether it is kept under `tests/`, which no player gets.
    pub fn is_test(self) -> bool {
        matches!(self, Self::Scenario | Self::Replay | Self::Playthrough)
    }

    /// Whether it is an entry in a file, rather than a file.
    pub fn is_entry(self) -> bool {
        self.root_name().is_empty()
    }

    /// The singular name.
    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    /// The folder, or the one file, that holds this kind.
    pub fn home(self) -> &'static str {
        TABLE[self as usize].3
    }

    /// The name before a file's opening bracket.
    pub fn root_name(self) -> &'static str {
        TABLE[self as usize].4
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Attacks => f.write_str("attack table"),
            _ => f.write_str(&self.name().replace('-', " ")),
        }
    }
}
