//! Which Rust type each kind of file is.

use std::sync::{Arc, LazyLock};

use schemars::{Schema, schema_for};
use serde::Deserialize;
use serde_json::Value;

use crate::{Fault, Kind, Shape, defaults, model::*};

/// The type that a file is written as, where that differs from the type that it becomes.
macro_rules! written {
    ($type:ty) => {
        $type
    };
    ($type:ty, $written:ty) => {
        $written
    };
}

macro_rules! documents {
    ($($kind:ident($type:ty) $(written as $written:ty)?,)*) => {
        /// The typed value of one file.
        #[derive(Clone, Debug)]
        pub enum Document {
            $(#[doc = concat!("A file of [`Kind::", stringify!($kind), "`].")] $kind(Arc<$type>),)*
        }

        impl Document {
            pub(crate) fn new(kind: Kind, value: &Value) -> serde_json::Result<Self> {
                let theme = (kind == Kind::Theme).then(|| defaults::theme_with(value));
                let value = theme.as_ref().unwrap_or(value);
                match kind {
                    $(Kind::$kind => <$type>::deserialize(value).map(|typed| Self::$kind(typed.into())),)*
                    _ => Err(serde::de::Error::custom("this kind is an entry, not a file")),
                }
            }
        }

        impl Kind {
            /// What a file of this kind holds. An entry's kind gives the shape of its id.
            pub fn shape(self) -> &'static Shape {
                static ID: LazyLock<Shape> = LazyLock::new(Shape::of::<LocalId>);
                match self {
                    $(Self::$kind => {
                        static SHAPE: LazyLock<Shape> = LazyLock::new(Shape::of::<written!($type $(, $written)?)>);
                        &SHAPE
                    })*
                    _ => &ID,
                }
            }

            /// The same as a JSON Schema.
            pub fn json_schema(self) -> Schema {
                match self {
                    $(Self::$kind => schema_for!(written!($type $(, $written)?)),)*
                    _ => schema_for!(LocalId),
                }
            }
        }
    };
}

documents! {
    Game(Game),
    Theme(Theme) written as Overrides<Theme>,
    Stage(Stage),
    Campaign(Campaign),
    Dialogue(Dialogue),
    Character(Character),
    Ruleset(Inheriting<Rules>),
    FallRules(Inheriting<FallRules>),
    SwapRules(Inheriting<SwapRules>),
    Skin(Skin),
    Attacks(Inheriting<AttackTable>),
    Bot(Inheriting<BotProfile>),
    Help(Help),
    Demo(Scenario),
    Text(Words),
    Art(Art),
    Audio(Audio),
    Scenario(Scenario),
    Replay(Replay),
    Translations(Translations),
    Story(Story),
    Playthrough(Playthrough),
    Cube(CubeKind),
}

impl Document {
    /// What is wrong beyond types and ranges, as far as this file alone can tell.
    pub(crate) fn faults(&self) -> Vec<Fault> {
        match self {
            Self::Game(game) => game.faults(),
            Self::Dialogue(dialogue) => dialogue.faults(),
            Self::Character(character) => {
                repeated_ids("lines", character.lines.iter().map(|line| Some(&line.id)))
            }
            Self::Help(help) => repeated_ids("pages", help.pages.iter().map(|page| Some(&page.id))),
            Self::Campaign(campaign) => campaign.faults(),
            Self::Story(story) => story.faults(),
            Self::Stage(stage) => stage.faults(),
            Self::Cube(kind) => kind.rules.faults(),
            Self::Skin(skin) => skin.faults(),
            Self::Theme(theme) => theme.faults(),
            Self::Art(art) => art.faults(),
            Self::Audio(audio) => audio.faults(),
            Self::Replay(replay) => replay.faults(),
            _ => Vec::new(),
        }
    }
}
