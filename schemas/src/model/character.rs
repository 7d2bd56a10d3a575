//! The cast.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Condition, CueId, LocalId, Rgba, SpriteId, Text, keyed_map};

/// Someone who can be played, met or duelled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Character {
    /// On their name plate.
    pub name: Text,
    /// One line for the character select.
    pub about: Text,
    /// Of their name plate, under white text.
    pub color: Rgba,
    /// Their six animations.
    pub poses: Poses,
    /// More poses, under names of your own, for a line's `own_pose`.
    #[serde(default)]
    #[schemars(schema_with = "keyed_map::<LocalId, SpriteId>")]
    pub own_poses: BTreeMap<LocalId, SpriteId>,
    /// Keeps them as they are drawn when they stand on the right, as lettering on their clothes needs.
    #[serde(default)]
    pub never_mirrored: bool,
    /// Behind the stages that they host.
    pub background: SpriteId,
    /// One row of the fence that they send.
    pub fence: SpriteId,
    /// What rains when they win.
    #[schemars(length(min = 1))]
    pub confetti: Vec<SpriteId>,
    /// Plays during the stages that they host.
    pub tune: CueId,
    /// Plays during their ending.
    pub ending_tune: CueId,
    /// What they say outside scripts.
    #[serde(default)]
    pub lines: Vec<CharacterLine>,
}

/// A character's animations.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Poses {
    /// At rest.
    pub idle: SpriteId,
    /// When the stack is high.
    pub worried: SpriteId,
    /// At a clear.
    pub happy: SpriteId,
    /// At a large clear, and when chosen.
    pub excited: SpriteId,
    /// After a win.
    pub win: SpriteId,
    /// After a loss.
    pub lose: SpriteId,
}

/// One of a character's animations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub enum Pose {
    /// At rest.
    #[default]
    Idle,
    /// Anxious.
    Worried,
    /// Pleased.
    Happy,
    /// Thrilled.
    Excited,
    /// Triumphant.
    Win,
    /// Beaten.
    Lose,
}

impl std::ops::Index<Pose> for Poses {
    type Output = SpriteId;

    fn index(&self, pose: Pose) -> &SpriteId {
        [&self.idle, &self.worried, &self.happy, &self.excited, &self.win, &self.lose]
            [pose as usize]
    }
}

/// Something that a character says. Lines for one occasion take turns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CharacterLine {
    /// Stays the same when the line is reworded or moved.
    pub id: LocalId,
    /// When it is said.
    pub when: Occasion,
    /// It is said only while this holds.
    pub only_if: Option<Condition>,
    /// The words.
    pub text: Text,
}

/// When a character speaks.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub enum Occasion {
    /// On the character select.
    Chosen,
    /// On sending an attack.
    Attack,
    /// When the stack grows high.
    Danger,
    /// On the results of a win.
    Win,
    /// On the results of a loss.
    Lose,
    /// On meeting their double, when a script quotes it.
    Double,
    /// In their ending, when a script quotes it.
    Wish,
}

impl Character {
    /// Whether their picture is flipped, to face the middle from this side.
    pub fn is_mirrored(&self, is_on_the_right: bool) -> bool {
        is_on_the_right && !self.never_mirrored
    }

    /// The line for an occasion, the `turn`th time that it comes, whatever the lines' conditions.
    pub fn line(&self, occasion: Occasion, turn: usize) -> Option<&Text> {
        let lines: Vec<_> = self.lines.iter().filter(|line| line.when == occasion).collect();
        lines.get(turn.checked_rem(lines.len())?).map(|line| &line.text)
    }
}
