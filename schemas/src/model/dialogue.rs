//! Scripts.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Actor, CharacterId, CueId, DemoId, LocalId, Occasion, Pose, SpriteId, Text, repeated_ids,
};
use crate::{Code, Fault};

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
    /// A board that plays above the text.
    pub demo: Option<DemoId>,
    /// The page is shown only when one of these is being played.
    #[serde(default)]
    pub only: Vec<CharacterId>,
    /// The page is skipped when one of these is being played.
    #[serde(default)]
    pub unless: Vec<CharacterId>,
    /// The words. {player} is the played character's name, and {key.cw} and the like are their keys.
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
}

impl Dialogue {
    pub(crate) fn faults(&self) -> Vec<Fault> {
        let ids = self
            .script
            .iter()
            .map(|beat| if let Beat::Say(say) = beat { Some(&say.id) } else { None });
        let mut faults = repeated_ids("script", ids);
        let mut on_stage = [None, None];
        for (index, beat) in self.script.iter().enumerate() {
            let who = match beat {
                Beat::Enter(enter) => {
                    on_stage[enter.side as usize] = Some(&enter.who);
                    continue;
                }
                Beat::Say(Say { who: Some(who), .. })
                | Beat::Quote(Quote { who, .. })
                | Beat::Exit(Exit { who }) => who,
                Beat::Say(_) | Beat::Sound(_) => continue,
            };
            match on_stage.iter().position(|actor| *actor == Some(who)) {
                Some(wing) if matches!(beat, Beat::Exit(_)) => on_stage[wing] = None,
                Some(_) => {}
                None => {
                    let help = format!("add `Enter(who: \"{who}\", side: Left)` before this");
                    let fault =
                        Fault::new(Code::OffStage, format!("`{who}` is not on stage"), help);
                    faults.push(fault.at(format!("script/{index}/who")));
                }
            }
        }
        faults
    }
}
