//! A script as the pages that one player sees.

use rorocube_schemas::{
    Content,
    model::{Actor, Beat, CharacterId, CueId, DemoId, Dialogue, LocalId, Pose, Text, Wing},
};

/// What is on screen for one line.
pub(super) struct Page<'a> {
    /// Its beat's position in the script.
    pub beat: usize,
    /// The id of the script's line. A quote of a character's own line has none.
    pub id: Option<&'a LocalId>,
    pub text: &'a Text,
    pub demo: Option<&'a DemoId>,
    /// The actor on each side of the screen and their pose, indexed by `Wing`.
    pub actors: [Option<(CharacterId, Pose)>; 2],
    pub speaker: Option<Wing>,
    /// What plays as it opens.
    pub sounds: Vec<&'a CueId>,
}

pub(super) fn pages<'a>(
    dialogue: &'a Dialogue,
    player: &CharacterId,
    content: &'a Content,
) -> Vec<Page<'a>> {
    let (mut pages, mut sounds) = (Vec::new(), Vec::new());
    let mut on_stage: [Option<&Actor>; 2] = [None, None];
    let applies = |only: &[CharacterId], unless: &[CharacterId]| {
        (only.is_empty() || only.contains(player)) && !unless.contains(player)
    };
    for (position, beat) in dialogue.script.iter().enumerate() {
        let (id, who, pose, demo, text) = match beat {
            Beat::Say(say) if applies(&say.only, &say.unless) => {
                (Some(&say.id), say.who.as_ref(), say.pose, say.demo.as_ref(), Some(&say.text))
            }
            Beat::Quote(quote) if applies(&quote.only, &quote.unless) => {
                let speaker = content.characters.get(&quote.who.resolve(player));
                (
                    None,
                    Some(&quote.who),
                    quote.pose,
                    None,
                    speaker.and_then(|character| character.line(quote.line, 0)),
                )
            }
            other => {
                match other {
                    Beat::Enter(enter) => on_stage[enter.side as usize] = Some(&enter.who),
                    Beat::Exit(exit) => {
                        on_stage = on_stage.map(|actor| actor.filter(|actor| **actor != exit.who))
                    }
                    Beat::Sound(cue) => sounds.push(cue),
                    Beat::Say(_) | Beat::Quote(_) => {}
                }
                continue;
            }
        };
        let speaker = [Wing::Left, Wing::Right]
            .into_iter()
            .find(|wing| who.is_some() && on_stage[*wing as usize] == who);
        let actors = on_stage.map(|actor| {
            Some((actor?.resolve(player), if actor == who { pose } else { Pose::Idle }))
        });
        pages.extend(text.map(|text| Page {
            beat: position,
            id,
            text,
            demo,
            actors,
            speaker,
            sounds: std::mem::take(&mut sounds),
        }));
    }
    pages
}

/// A character whose player is shown the beat at this position. A beat can be limited to some characters.
pub(super) fn player_who_sees<'a>(
    dialogue: &'a Dialogue,
    beat: usize,
    content: &'a Content,
) -> Option<&'a CharacterId> {
    let sees = |player: &&CharacterId| {
        pages(dialogue, player, content).iter().any(|page| page.beat == beat)
    };
    content.characters.keys().find(sees)
}
