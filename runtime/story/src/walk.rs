//! A player's way through the whole game, one decision at a time. A stage is won or lost by saying so.

use std::collections::BTreeMap;

use rorocube_schemas::{
    Content,
    model::{
        Campaign, CampaignId, CharacterId, Decision, DialogueId, LocalId, Milestone, Moment,
        Reaction, Stage, StageId, Star,
    },
};

use crate::{
    Facts, Onward, Progress, Reading, Setting, Stop, is_picked_from, may_change_variables, players,
    scenes_before,
};

/// Where a player is, and all that they have done. Two that are equal have the same future.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Walk {
    progress: Progress,
    setting: Setting,
    climbs: BTreeMap<CampaignId, (StageId, CharacterId)>,
    at: At,
}

/// A scene that a decision led through, or into.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Visit {
    /// The scene, as far as it has been taken.
    pub reading: Reading,
    /// As it was when the scene began.
    pub progress: Progress,
    /// Where it was played.
    pub setting: Setting,
    /// If it is a campaign's ending and has been read to its end: its id, or the campaign's for the plain one.
    pub ending: Option<LocalId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum At {
    Menu,
    Select,
    Choice(Reading, Next),
    /// With the moments that have been set off.
    Play(Vec<LocalId>),
    Results {
        won: bool,
    },
    /// A lone script is over, or a scene never will be.
    Nowhere,
}

/// What follows a scene.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Next {
    Nothing,
    FirstStage,
    /// The scene at this position among those before the stage, or the stage if there are no more.
    Before(usize),
    Results {
        won: bool,
    },
    Ending(LocalId),
}

impl Walk {
    /// A new player, at the menu.
    pub fn new(content: &Content) -> Self {
        let setting = Setting { campaign: None, stage: None, player: content.game.cast[0].clone() };
        Self { progress: Progress::default(), setting, climbs: BTreeMap::new(), at: At::Menu }
    }

    /// A new player, in one script that nothing follows.
    pub fn in_script(
        content: &Content,
        id: &DialogueId,
        player: &CharacterId,
    ) -> (Self, Vec<Visit>) {
        let (mut walk, mut visits) = (Self::new(content), Vec::new());
        walk.setting.player = player.clone();
        walk.read(content, Reading::new(id), Next::Nothing, &mut visits);
        (walk, visits)
    }

    /// What conditions are answered from. A scene's changes count once it has ended.
    pub fn facts<'a>(&'a self, content: &'a Content) -> Facts<'a> {
        Facts::new(content, &self.progress, &self.setting)
    }

    /// What the player can do now.
    pub fn decisions(&self, content: &Content) -> Vec<Decision> {
        let (facts, mut all) = (self.facts(content), Vec::new());
        match &self.at {
            At::Nowhere => return all,
            At::Menu => {
                for id in content.game.all_campaigns() {
                    let cast = players(content, &content.campaigns[id]).iter();
                    all.extend(cast.map(|player| Decision::Start(id.clone(), player.clone())));
                    all.extend(self.climbs.contains_key(id).then(|| Decision::Resume(id.clone())));
                }
                return all;
            }
            At::Choice(reading, _) => {
                let scene = reading.play(content, &self.progress, &self.setting, usize::MAX);
                return scene.offered().iter().map(|it| Decision::Choose(it.id.clone())).collect();
            }
            At::Select => {
                let chapters = self.campaign(content).into_iter().flat_map(|campaign| {
                    campaign.chapters.iter().enumerate().map(move |chapter| (campaign, chapter))
                });
                for (campaign, (index, chapter)) in chapters {
                    let stages = chapter.stages.iter().enumerate();
                    let open =
                        stages.filter(|(position, _)| facts.is_open(campaign, (index, *position)));
                    all.extend(open.map(|(_, id)| Decision::Pick(id.clone())));
                }
            }
            At::Play(caused) => {
                let Some(stage) = self.stage(content) else { return all };
                let possible = stage.moments.iter().filter(|moment| {
                    Self::is_decided(moment)
                        && facts.allow(&moment.only_if)
                        && !caused.contains(&moment.id)
                });
                all.extend(possible.map(|moment| Decision::Cause(moment.id.clone())));
                let least = stage.stars.iter().filter(|star| **star == Star::Win).count();
                all.extend((least..=stage.stars.len()).map(|stars| Decision::Win(stars as u32)));
                all.push(Decision::Lose);
            }
            At::Results { won } => {
                all.extend(won.then_some(Decision::Continue).into_iter().chain([Decision::Retry]))
            }
        }
        all.push(Decision::Leave);
        all
    }

    /// Whether a moment changes a variable, and depends on how the stage is played.
    pub fn is_decided(moment: &Moment) -> bool {
        let changes = |reaction: &Reaction| reaction.line().is_none();
        moment.when != Milestone::Start
            && !moment.when.is_result()
            && moment.then.iter().any(changes)
    }

    /// Does one of [`Self::decisions`], and gives the scenes that follow before the next. Nothing, if it cannot
    /// be done now.
    pub fn take(&mut self, content: &Content, decision: &Decision) -> Option<Vec<Visit>> {
        if !self.decisions(content).contains(decision) {
            return None;
        }
        let mut visits = Vec::new();
        match (decision, self.at.clone()) {
            (Decision::Choose(id), At::Choice(mut reading, next)) => {
                reading.choices.push(id.clone());
                self.read(content, reading, next, &mut visits);
            }
            (Decision::Start(id, player), _) => {
                let campaign = content.campaigns.get(id)?;
                let stage = campaign.stages().next().cloned();
                self.setting =
                    Setting { campaign: Some(id.clone()), stage, player: player.clone() };
                match is_picked_from(campaign) {
                    true => self.at = At::Select,
                    false => self.scene(
                        content,
                        campaign.opening.as_ref(),
                        Next::FirstStage,
                        &mut visits,
                    ),
                }
            }
            (Decision::Resume(id), _) => {
                let (stage, player) = self.climbs.get(id)?.clone();
                self.setting = Setting { campaign: Some(id.clone()), stage: None, player };
                self.set_out(content, &stage, &mut visits);
            }
            (Decision::Pick(stage), _) => self.set_out(content, stage, &mut visits),
            (Decision::Cause(id), At::Play(mut caused)) => {
                caused.push(id.clone());
                caused.sort();
                self.at = At::Play(caused);
            }
            (Decision::Win(_) | Decision::Lose, At::Play(caused)) => {
                let stars = if let Decision::Win(stars) = decision { Some(*stars) } else { None };
                self.progress.finish(content, &self.setting, stars, &caused);
                let (stage, won) = (self.stage(content)?, stars.is_some());
                let scene = if won { &stage.after_win } else { &stage.after_loss };
                self.scene(content, scene.as_ref(), Next::Results { won }, &mut visits);
            }
            (Decision::Retry, _) => self.at = At::Play(Vec::new()),
            (Decision::Continue, _) => match self.facts(content).onward(self.campaign(content)?) {
                Onward::Stage(stage) => self.set_out(content, stage, &mut visits),
                Onward::Select => self.at = At::Select,
                Onward::Ending(ending) => self.scene(
                    content,
                    Some(&ending.dialogue),
                    Next::Ending(ending.id.clone()),
                    &mut visits,
                ),
                Onward::End(script) => {
                    let id = self.setting.campaign.as_ref()?.0.as_str().into();
                    self.scene(content, script, Next::Ending(id), &mut visits)
                }
            },
            _ => self.leave(content),
        }
        Some(visits)
    }

    fn campaign<'a>(&self, content: &'a Content) -> Option<&'a Campaign> {
        Some(content.campaigns.get(self.setting.campaign.as_ref()?)?)
    }

    fn stage<'a>(&self, content: &'a Content) -> Option<&'a Stage> {
        Some(&content.stages.get(self.setting.stage.as_ref()?)?.stage)
    }

    fn leave(&mut self, content: &Content) {
        (self.setting, self.at) = (Self::new(content).setting, At::Menu);
    }

    fn set_out(&mut self, content: &Content, stage: &StageId, visits: &mut Vec<Visit>) {
        self.setting.stage = Some(stage.clone());
        self.go(content, Next::Before(0), visits);
    }

    fn scene(
        &mut self,
        content: &Content,
        id: Option<&DialogueId>,
        next: Next,
        visits: &mut Vec<Visit>,
    ) {
        match id {
            Some(id) => self.read(content, Reading::new(id), next, visits),
            None => self.go(content, next, visits),
        }
    }

    fn read(&mut self, content: &Content, reading: Reading, next: Next, visits: &mut Vec<Visit>) {
        let scene = reading.play(content, &self.progress, &self.setting, usize::MAX);
        let ending = match (&next, scene.stop) {
            (Next::Ending(id), Stop::Ended) => Some(id.clone()),
            _ => None,
        };
        let (progress, setting) = (self.progress.clone(), self.setting.clone());
        visits.push(Visit { reading: reading.clone(), progress, setting, ending });
        match scene.stop {
            Stop::Choosing => self.at = At::Choice(reading, next),
            Stop::Endless | Stop::Enough => self.at = At::Nowhere,
            Stop::Ended => {
                self.progress.variables = scene.variables;
                self.go(content, next, visits);
            }
        }
    }

    fn go(&mut self, content: &Content, next: Next, visits: &mut Vec<Visit>) {
        let place = self
            .campaign(content)
            .zip(self.setting.campaign.clone())
            .zip(self.setting.stage.clone());
        let Some(((campaign, id), stage)) = place else {
            self.at = At::Nowhere;
            return;
        };
        // An opening that sets the story up afresh leaves nothing for the last climb to go on from.
        if next == Next::FirstStage
            && campaign.opening.iter().any(|it| may_change_variables(content, it))
        {
            self.climbs.remove(&id);
        }
        match next {
            Next::FirstStage => match self.facts(content).first_stage(campaign) {
                Some(first) => self.set_out(content, first, visits),
                None => self.leave(content),
            },
            Next::Before(position) => match scenes_before(content, Some(campaign), &stage)
                .get(position)
            {
                Some(scene) => self.scene(content, Some(scene), Next::Before(position + 1), visits),
                None => self.at = At::Play(Vec::new()),
            },
            Next::Results { won } => {
                match self.facts(content).onward(campaign) {
                    _ if !won || is_picked_from(campaign) => None,
                    Onward::Stage(next) => {
                        self.climbs.insert(id, (next.clone(), self.setting.player.clone()))
                    }
                    _ => self.climbs.remove(&id),
                };
                self.at = At::Results { won };
            }
            Next::Ending(_) | Next::Nothing => self.leave(content),
        }
    }
}
