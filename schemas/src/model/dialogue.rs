//! Scripts.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Actor, CharacterId, Condition, CueId, DemoId, DialogueId, LanguageId, LocalId, Millis,
    Occasion, Pose, SpriteId, StageId, Text, VariableId, keyed_map, repeated_among,
};
use crate::{
    Fault,
    ron::{Step, ValuePath},
};

/// A scene, played page by page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Dialogue {
    /// Behind the actors.
    pub background: SpriteId,
    /// What happens, in order.
    pub script: Vec<Beat>,
}

/// One thing that happens in a script.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Beat {
    /// A page of speech or narration.
    Say(Say),
    /// A page on which a character says one of their own lines.
    Quote(Quote),
    /// Someone comes on, in place of whoever stood there.
    Enter(Enter),
    /// Someone leaves.
    Exit(Exit),
    /// Plays as the next page opens.
    Sound(CueId),
    /// Offers options, runs the one that is chosen, and goes on after the choice.
    Choice(Choice),
    /// Runs one branch or the other, and goes on.
    If(Branch),
    /// Sets or clears a flag.
    Set(VariableId, bool),
    /// Adds to a counter, as far as its bounds allow.
    Add(VariableId, i32),
    /// Goes to the start of a dialogue, and does not come back. The actors stay where they are.
    Jump(DialogueId),
    /// Ends the scene.
    End,
    /// Changes the picture behind the actors.
    Background(SpriteId),
    /// Changes the music, until the scene ends.
    Music(CueId),
    /// Stops the music.
    Silence,
    /// Holds the picture for this long before the next page opens.
    Wait(Millis),
    /// Has the player do this stage's prompts, and then goes on. It leaves no score, win or replay.
    Practice(StageId),
}

/// A question for the player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Choice {
    /// Stays the same when the choice is changed or moved.
    pub id: LocalId,
    /// In order. With none on offer, the choice is skipped.
    #[schemars(length(min = 1, max = 100))]
    pub options: Vec<ChoiceOption>,
}

/// One answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ChoiceOption {
    /// Stays the same when the line is reworded or moved.
    pub id: LocalId,
    /// The words on its button.
    pub text: Text,
    /// It is offered only while this holds.
    pub when: Option<Condition>,
    /// What follows, in order.
    #[serde(default)]
    pub then: Vec<Beat>,
}

/// Two ways to go on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Branch {
    /// What decides.
    pub when: Condition,
    /// What follows if it holds.
    #[serde(default)]
    pub then: Vec<Beat>,
    /// What follows if it does not.
    #[serde(default)]
    pub otherwise: Vec<Beat>,
}

/// A page of speech or narration.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Say {
    /// Stays the same when the line is reworded or moved.
    pub id: LocalId,
    /// The speaker, or "player"; without it, the narrator.
    pub who: Option<Actor>,
    /// How the speaker stands.
    #[serde(default)]
    pub pose: Pose,
    /// One of the speaker's own poses, which is used in place of `pose`.
    pub own_pose: Option<LocalId>,
    /// A sound or a voice for the line, in each language that has one. It stops when the page turns.
    #[serde(default)]
    #[schemars(schema_with = "keyed_map::<LanguageId, CueId>")]
    pub voice: BTreeMap<LanguageId, CueId>,
    /// The page turns by itself, this long after its words are out.
    pub auto_ms: Option<Millis>,
    /// A board that plays above the text.
    pub demo: Option<DemoId>,
    /// The page is shown only when one of these is being played.
    #[serde(default)]
    pub only: Vec<CharacterId>,
    /// The page is skipped when one of these is being played.
    #[serde(default)]
    pub unless: Vec<CharacterId>,
    /// The words. They can hold {player}, {key.cw}, {var.ID}, {score}, {stage}, {em}…{/em}, {color.red}…{/color} and {pause}.
    pub text: Text,
}

/// A page on which a character says one of their own lines.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Quote {
    /// The speaker, or "player".
    pub who: Actor,
    /// Which of their lines.
    pub line: Occasion,
    /// How the speaker stands.
    #[serde(default)]
    pub pose: Pose,
    /// The page is shown only when one of these is being played.
    #[serde(default)]
    pub only: Vec<CharacterId>,
    /// The page is skipped when one of these is being played.
    #[serde(default)]
    pub unless: Vec<CharacterId>,
}

/// An entrance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Enter {
    /// A character, or "player".
    pub who: Actor,
    /// Where they stand.
    pub side: Wing,
}

/// An exit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Exit {
    /// A character, or "player".
    pub who: Actor,
}

/// Where an actor stands.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub enum Wing {
    /// On the left.
    Left,
    /// On the right.
    Right,
    /// In the middle.
    Middle,
    /// Between the left and the middle.
    InnerLeft,
    /// Between the middle and the right.
    InnerRight,
}

impl Wing {
    /// Every place, each at the position that `as usize` gives it.
    pub const ALL: [Self; 5] =
        [Self::Left, Self::Right, Self::Middle, Self::InnerLeft, Self::InnerRight];
}

impl Beat {
    /// The id of a line or a choice.
    pub fn id(&self) -> Option<&LocalId> {
        match self {
            Self::Say(Say { id, .. }) | Self::Choice(Choice { id, .. }) => Some(id),
            _ => None,
        }
    }

    /// Who must be on stage for it.
    pub fn actor(&self) -> Option<&Actor> {
        match self {
            Self::Say(say) => say.who.as_ref(),
            Self::Quote(Quote { who, .. }) | Self::Exit(Exit { who }) => Some(who),
            _ => None,
        }
    }

    /// Whether its `only` and `unless`, if it has them, let it be shown when `player` is played.
    pub fn is_for(&self, player: &CharacterId) -> bool {
        match self {
            Self::Say(Say { only, unless, .. }) | Self::Quote(Quote { only, unless, .. }) => {
                (only.is_empty() || only.contains(player)) && !unless.contains(player)
            }
            _ => true,
        }
    }

    /// The lists of beats inside it, each with its path from this beat.
    pub fn branches(&self) -> Vec<(ValuePath, &[Self])> {
        match self {
            Self::If(branch) => {
                vec![("If/then".into(), &branch.then), ("If/otherwise".into(), &branch.otherwise)]
            }
            Self::Choice(choice) => (choice.options.iter().enumerate())
                .map(|(index, it)| (format!("Choice/options/{index}/then").into(), &it.then[..]))
                .collect(),
            _ => Vec::new(),
        }
    }
}

impl Dialogue {
    /// Visits every beat with its path in the file, however deep it lies, in the order that they are written.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&ValuePath, &'a Beat)) {
        fn walk<'a>(
            mut path: ValuePath,
            beats: &'a [Beat],
            visit: &mut impl FnMut(&ValuePath, &'a Beat),
        ) {
            for (index, beat) in beats.iter().enumerate() {
                path.0.push(Step::Index(index));
                visit(&path, beat);
                for (inner, beats) in beat.branches() {
                    walk(path.join(&inner), beats, visit);
                }
                path.0.pop();
            }
        }
        walk("script".into(), &self.script, visit);
    }

    /// The beats that hold the value at `path`, the outermost first, each with the beats before it in its list.
    pub fn beats_to(&self, path: &ValuePath) -> Vec<(&[Beat], &Beat)> {
        let (mut found, mut beats) = (Vec::new(), &self.script[..]);
        let mut rest = path.0.get(1..).unwrap_or_default();
        while let [Step::Index(index), inside @ ..] = rest
            && let Some(beat) = beats.get(*index)
        {
            found.push((&beats[..*index], beat));
            let mut branches = beat.branches().into_iter();
            let inner =
                branches.find_map(|(own, beats)| Some((inside.strip_prefix(&own.0[..])?, beats)));
            (rest, beats) = inner.unwrap_or_default();
        }
        found
    }

    /// Whether it neither branches, jumps nor ends early.
    pub fn is_straight(&self) -> bool {
        let turns =
            |it: &Beat| matches!(it, Beat::Choice(_) | Beat::If(_) | Beat::Jump(_) | Beat::End);
        !self.script.iter().any(turns)
    }

    pub(crate) fn faults(&self) -> Vec<Fault> {
        let mut ids = Vec::new();
        self.walk(&mut |path, beat| match beat {
            Beat::Say(say) => ids.push((&say.id, path.key("Say"))),
            Beat::Choice(choice) => {
                let (path, options) = (path.key("Choice"), choice.options.iter().enumerate());
                ids.push((&choice.id, path.clone()));
                ids.extend(options.map(|(index, it)| (&it.id, path.key("options").index(index))));
            }
            _ => {}
        });
        repeated_among(ids)
    }
}
