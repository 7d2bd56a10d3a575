//! Which of a campaign's stages are open, and what comes before and after each.

use rorocube_schemas::{
    Content,
    model::{Beat, Campaign, CampaignEnding, Chapter, CharacterId, DialogueId, StageId},
};

use crate::{Facts, Setting};

/// What follows a win.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Onward<'a> {
    /// Another stage.
    Stage(&'a StageId),
    /// One of the campaign's `endings`.
    Ending(&'a CampaignEnding),
    /// The campaign's end, with its plain `ending` if it has one.
    End(Option<&'a DialogueId>),
    /// The stage select, since the next stage is closed.
    Select,
}

/// Whether a player picks a campaign's stages, rather than climbing them in order.
pub fn is_picked_from(campaign: &Campaign) -> bool {
    campaign.stage_select && campaign.stages().nth(1).is_some()
}

/// Whether a script may change a variable, itself or in one that it jumps to.
pub fn may_change_variables(content: &Content, id: &DialogueId) -> bool {
    let mut may = false;
    if let Some(dialogue) = content.dialogues.get(id) {
        dialogue.walk(&mut |_, beat| {
            may |= matches!(beat, Beat::Set(..) | Beat::Add(..) | Beat::Jump(_))
        });
    }
    may
}

/// Whom a campaign can be played as.
pub fn players<'a>(content: &'a Content, campaign: &'a Campaign) -> &'a [CharacterId] {
    let mut stages = campaign.stages().filter_map(|stage| content.stages.get(stage));
    match &campaign.player {
        Some(player) => std::slice::from_ref(player),
        None if stages.any(|stage| stage.family().shows_characters()) => &content.game.cast,
        None => &content.game.cast[..1],
    }
}

/// The stage whose win opens this one in a stage select. The first has none, and nor has one that opens on a
/// condition instead.
pub fn key_stage<'a>(
    content: &Content,
    campaign: &'a Campaign,
    (chapter, position): (usize, usize),
) -> Option<&'a StageId> {
    let own = campaign.chapters.get(chapter)?;
    match position.checked_sub(1) {
        _ if content.stages.get(own.stages.get(position)?)?.stage.opens_when.is_some() => None,
        Some(before) => own.stages.get(before),
        None if own.opens_when.is_some() => None,
        None => campaign.chapters.get(chapter.checked_sub(1)?)?.stages.first(),
    }
}

/// The scripts that lead into a stage, in order. A campaign that is climbed has had its opening by then.
pub fn scenes_before<'a>(
    content: &'a Content,
    campaign: Option<&'a Campaign>,
    stage: &StageId,
) -> Vec<&'a DialogueId> {
    let opened = campaign.filter(|it| is_picked_from(it) && it.stages().next() == Some(stage));
    let chapter =
        campaign.and_then(|it| it.chapters.iter().find(|it| it.stages.first() == Some(stage)));
    let scenes = [
        opened.map(|campaign| &campaign.opening),
        chapter.map(|chapter| &chapter.opening),
        content.stages.get(stage).map(|stage| &stage.stage.dialogue),
    ];
    scenes.into_iter().flatten().flatten().collect()
}

fn listed(campaign: &Campaign) -> impl Iterator<Item = (&Chapter, &StageId)> {
    campaign.chapters.iter().flat_map(|chapter| chapter.stages.iter().map(move |id| (chapter, id)))
}

impl Facts<'_> {
    /// Whether the conditions of a stage and of its chapter hold.
    fn admit(&self, chapter: &Chapter, id: &StageId) -> bool {
        let setting = Setting { stage: Some(id.clone()), ..self.setting.clone() };
        let there = Facts { setting: &setting, ..*self };
        let stage = self.content.stages.get(id);
        there.allow(&chapter.opens_when)
            && stage.is_some_and(|it| there.allow(&it.stage.opens_when))
    }

    /// Whether the stage at a chapter and a position can be picked. One that has been won stays open.
    pub fn is_open(&self, campaign: &Campaign, place: (usize, usize)) -> bool {
        let Some(chapter) = campaign.chapters.get(place.0) else { return false };
        let Some(stage) = chapter.stages.get(place.1) else { return false };
        let is_won = |stage| self.progress.won.contains(stage);
        is_won(stage)
            || key_stage(self.content, campaign, place).is_none_or(is_won)
                && self.admit(chapter, stage)
    }

    /// The stage that a climb begins with.
    pub fn first_stage<'c>(&self, campaign: &'c Campaign) -> Option<&'c StageId> {
        listed(campaign).find(|(chapter, id)| self.admit(chapter, id)).map(|(_, id)| id)
    }

    /// What follows a win of the stage in hand.
    pub fn onward<'c>(&self, campaign: &'c Campaign) -> Onward<'c> {
        let stage = self.setting.stage.as_ref();
        let mut later = listed(campaign).skip_while(|(_, id)| Some(*id) != stage).skip(1);
        let next = match is_picked_from(campaign) {
            true => later.next().map(|(chapter, id)| {
                let is_open = self.progress.won.contains(id) || self.admit(chapter, id);
                if is_open { Onward::Stage(id) } else { Onward::Select }
            }),
            false => {
                later.find(|(chapter, id)| self.admit(chapter, id)).map(|(_, id)| Onward::Stage(id))
            }
        };
        let ending = campaign.endings.iter().find(|ending| {
            ending.after.as_ref().map_or(next.is_none(), |after| Some(after) == stage)
                && self.allow(&ending.when)
        });
        ending.map(Onward::Ending).or(next).unwrap_or(Onward::End(campaign.ending.as_ref()))
    }
}
