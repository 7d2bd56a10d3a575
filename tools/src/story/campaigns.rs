//! Turns the menu, the campaigns and their stages into the graph, by the rules that `rorocube_story` plays by.

use std::collections::{BTreeSet, HashMap};

use rorocube_schemas::{
    Kind,
    model::{Campaign, CampaignId, Chapter, Decision, DialogueId, StageId},
};
use rorocube_story::{is_picked_from, key_stage, may_change_variables, players, scenes_before};

use super::{
    graph::{Node, NodeRole, What},
    logic::{Change, Guard},
    scripts::{subject, whole_file},
    sets::Budgeted,
    state::{Builder, Meaning, Whereabouts},
};

pub(super) const MENU: Node = 0;

/// A campaign that is being added.
pub(super) struct Course<'a> {
    pub id: &'a CampaignId,
    campaign: &'a Campaign,
    /// Each stage with its chapter, and the point before its scenes.
    stages: Vec<(&'a Chapter, &'a StageId, Node)>,
    select: Node,
    /// Whether playing it can change what any condition says. If not, its wins need no fields: a player can
    /// climb all of it again at any time, and be no different for it.
    pub matters: bool,
    /// Whether reaching its end with no script to play finishes the game.
    is_finished_by_winning: bool,
    /// The points that hold characters' lines, which many stages share.
    pub asides: HashMap<super::stages::Aside<'a>, Node>,
}

impl<'a> Builder<'a> {
    pub fn whole_game(&mut self) -> Budgeted<()> {
        let content = self.content;
        self.graph.node(NodeRole::Menu);
        self.graph.finished = Some(self.field(Meaning::Finished));
        self.field(Meaning::Player);
        let listed = BTreeSet::from_iter(content.game.all_campaigns());
        let campaigns = || listed.iter().map(|id| (*id, &*content.campaigns[*id]));
        let has_endings = campaigns().any(|(_, it)| it.ending.is_some() || !it.endings.is_empty());
        // A win in one campaign opens stages in another that has the same stage.
        let mut seen = BTreeSet::new();
        let shared = campaigns().flat_map(|(_, it)| it.stages()).filter(|id| !seen.insert(*id));
        self.asked_about.extend(shared);
        for (index, (id, campaign)) in campaigns().enumerate() {
            let matters = self.matters(campaign);
            // A later campaign's fields lie deeper in the diagrams, where they are cheapest to change while those above
            // are still simple. One that does not matter need only be gone through once, at the end.
            self.graph.group = if matters { listed.len() - index } else { usize::MAX };
            let listed =
                campaign.chapters.iter().flat_map(|it| it.stages.iter().map(move |id| (it, id)));
            let mut course = Course {
                id,
                campaign,
                matters,
                stages: listed
                    .map(|(chapter, id)| (chapter, id, self.graph.node(NodeRole::Game)))
                    .collect(),
                select: self.graph.node(NodeRole::Select),
                is_finished_by_winning: !has_endings,
                asides: HashMap::new(),
            };
            self.course(&mut course)?;
        }
        Ok(())
    }

    fn matters(&self, campaign: &Campaign) -> bool {
        let content = self.content;
        let acts = |id: &DialogueId| may_change_variables(content, id);
        let stage_matters = |id: &StageId| {
            let stage = &content.stages[id].stage;
            self.asked_about.contains(id)
                || stage.opens_when.is_some()
                || stage.moments.iter().flat_map(|it| &it.then).any(|it| it.line().is_none())
                || [&stage.dialogue, &stage.after_win, &stage.after_loss]
                    .into_iter()
                    .flatten()
                    .any(acts)
        };
        !campaign.endings.is_empty()
            || campaign.opening.iter().chain(&campaign.ending).any(acts)
            || campaign
                .chapters
                .iter()
                .any(|it| it.opens_when.is_some() || it.opening.iter().any(acts))
            || campaign.stages().any(stage_matters)
    }

    pub fn whereabouts(&self, course: &Course<'a>, stage: &StageId) -> Whereabouts<'a> {
        Whereabouts {
            campaign: Some(course.id),
            is_duel: self.content.stages[stage].stage.opponent.is_some(),
        }
    }

    pub fn decide(
        &mut self,
        (from, to): (Node, Node),
        guard: Guard,
        decision: Decision,
        subject: usize,
    ) -> &mut Vec<Change> {
        let edge = self.graph.edge(from, to, guard);
        (edge.decision, edge.subject) = (Some(decision), Some(subject));
        &mut edge.changes
    }

    fn course(&mut self, course: &mut Course<'a>) -> Budgeted<()> {
        let (content, campaign) = (self.content, course.campaign);
        let own = self.graph.subject(whole_file(Kind::Campaign, &course.id.0));
        if course.matters && !is_picked_from(campaign) {
            // It lies above the campaign's other fields, since what they can be depends on it.
            self.field(Meaning::Climb(course.id));
        }
        let start =
            if is_picked_from(campaign) { course.select } else { self.graph.node(NodeRole::Game) };
        for player in players(content, campaign) {
            let change = self.assign(Meaning::Player, self.character(player));
            self.decide(
                (MENU, start),
                Guard::ALWAYS,
                Decision::Start(course.id.clone(), player.clone()),
                own,
            )
            .push(change);
        }
        self.chosen_lines(course, start);
        if is_picked_from(campaign) {
            self.decide((start, MENU), Guard::ALWAYS, Decision::Leave, own);
        } else {
            let at = self.whereabouts(course, course.stages[0].1);
            let mut opened = self.scene(start, campaign.opening.as_ref(), at)?;
            if campaign.opening.iter().any(|it| may_change_variables(content, it)) {
                let afresh = self.graph.node(NodeRole::Game);
                self.end_climb(course, (opened, afresh), Guard::ALWAYS);
                opened = afresh;
            }
            let (later, none) = self.first_admitted(course, 0);
            later.into_iter().for_each(|(index, guard)| {
                _ = self.graph.edge(opened, course.stages[index].2, guard)
            });
            self.graph.edge(opened, MENU, none);
        }
        let mut wins = HashMap::new();
        for index in 0..course.stages.len() {
            let (_, id, mut node) = course.stages[index];
            let at = self.whereabouts(course, id);
            for scene in scenes_before(content, Some(campaign), id) {
                node = self.scene(node, Some(scene), at)?;
            }
            let (play, won) = self.stage(course, id, node)?;
            wins.insert(id, self.results(course, index, (play, won))?);
        }
        match is_picked_from(campaign) {
            true => self.picks(course, &wins, own),
            false if course.matters => self.resumptions(course, own),
            false => {}
        }
        Ok(())
    }

    /// The guard of the conditions of a stage and of its chapter.
    fn admits(&mut self, course: &Course<'a>, index: usize) -> Guard {
        let (chapter, id, _) = course.stages[index];
        let at = self.whereabouts(course, id);
        Guard::all(
            [&chapter.opens_when, &self.content.stages[id].stage.opens_when]
                .map(|it| self.allowing(it, at)),
        )
    }

    /// The guard of each stage's being the first that is admitted from `first` on, and that of there being none.
    fn first_admitted(
        &mut self,
        course: &Course<'a>,
        first: usize,
    ) -> (Vec<(usize, Guard)>, Guard) {
        let (mut found, mut none) = (Vec::new(), Guard::ALWAYS);
        for index in first..course.stages.len() {
            let admits = self.admits(course, index);
            found.push((index, Guard::all([none.clone(), admits.clone()])));
            none = Guard::all([none, admits.negated()]);
            if none == Guard::NEVER {
                break;
            }
        }
        (found, none)
    }

    fn picks(&mut self, course: &Course<'a>, wins: &HashMap<&StageId, Node>, own: usize) {
        let chapters = course.campaign.chapters.iter().enumerate();
        let places =
            chapters.flat_map(|(chapter, it)| (0..it.stages.len()).map(move |at| (chapter, at)));
        for (index, place) in places.enumerate() {
            let ((_, id, node), key) =
                (course.stages[index], key_stage(self.content, course.campaign, place));
            let (from, guard) = match key {
                Some(key) if !course.matters => {
                    // The way there leads through a win of the stage that opens it.
                    let (menu, select) =
                        (self.graph.node(NodeRole::Game), self.graph.node(NodeRole::Game));
                    self.decide((wins[key], menu), Guard::ALWAYS, Decision::Leave, own);
                    for player in players(self.content, course.campaign) {
                        let (guard, start) = (
                            self.playing(player),
                            Decision::Start(course.id.clone(), player.clone()),
                        );
                        self.decide((menu, select), guard, start, own);
                    }
                    (select, Guard::ALWAYS)
                }
                None if !course.matters => (course.select, Guard::ALWAYS),
                _ => {
                    let is_keyed = key.map_or(Guard::ALWAYS, |key| self.is(Meaning::Won(key), 1));
                    let is_new = Guard::all([is_keyed, self.admits(course, index)]);
                    (course.select, Guard::any([self.is(Meaning::Won(id), 1), is_new]))
                }
            };
            self.decide((from, node), guard, Decision::Pick(id.clone()), own);
        }
    }

    fn resumptions(&mut self, course: &Course<'a>, own: usize) {
        let resumed = self.graph.node(NodeRole::Game);
        let is_begun = self.is(Meaning::Climb(course.id), 0).negated();
        for player in players(self.content, course.campaign) {
            let number = self.character(player);
            let guard =
                Guard::all([is_begun.clone(), self.is(Meaning::Climber(course.id), number)]);
            let change = self.assign(Meaning::Player, number);
            self.decide((MENU, resumed), guard, Decision::Resume(course.id.clone()), own)
                .push(change);
        }
        for (index, (.., node)) in course.stages.iter().enumerate().skip(1) {
            let guard = self.is(Meaning::Climb(course.id), index as u64);
            self.graph.edge(resumed, *node, guard);
        }
    }

    /// Adds the results of a win, and what Continue leads to. Gives the results' point.
    fn results(
        &mut self,
        course: &mut Course<'a>,
        index: usize,
        (play, won): (Node, Node),
    ) -> Budgeted<Node> {
        let (campaign, id) = (course.campaign, course.stages[index].1);
        let (at, own) =
            (self.whereabouts(course, id), self.graph.subject(whole_file(Kind::Stage, &id.0)));
        let (later, is_last) = match is_picked_from(campaign) {
            false => self.first_admitted(course, index + 1),
            true if index + 1 == course.stages.len() => (Vec::new(), Guard::ALWAYS),
            true => {
                let admits = self.admits(course, index + 1);
                let is_won = match admits == Guard::ALWAYS {
                    true => Guard::NEVER,
                    false => self.is(Meaning::Won(course.stages[index + 1].1), 1),
                };
                (vec![(index + 1, Guard::any([admits, is_won]))], Guard::NEVER)
            }
        };
        let (results, mut goes_on) = (self.graph.node(NodeRole::Game), Guard::ALWAYS);
        for (position, ending) in campaign.endings.iter().enumerate() {
            let is_due =
                ending.after.as_ref().map_or(is_last.clone(), |after| Guard::constant(after == id));
            let applies = Guard::all([is_due, self.allowing(&ending.when, at)]);
            let named = subject(
                What::Ending,
                Kind::Campaign,
                &course.id.0,
                format!("endings/{position}").into(),
                &ending.id.0,
            );
            let named = self.graph.subject(named);
            self.ending(
                results,
                Guard::all([goes_on.clone(), applies.clone()]),
                (Some(&ending.dialogue), Some(named)),
                at,
                own,
            )?;
            goes_on = Guard::all([goes_on, applies.negated()]);
        }
        let counts = campaign.ending.is_some() || course.is_finished_by_winning;
        let plain = counts.then(|| {
            self.graph.subject(subject(
                What::Ending,
                Kind::Campaign,
                &course.id.0,
                "ending".into(),
                &course.id.0,
            ))
        });
        self.ending(
            results,
            Guard::all([goes_on.clone(), is_last.clone()]),
            (campaign.ending.as_ref(), plain),
            at,
            own,
        )?;

        let later = Vec::from_iter(
            later.into_iter().map(|(next, guard)| (next, Guard::all([goes_on.clone(), guard]))),
        );
        let is_stopped = Guard::any(later.iter().map(|(_, guard)| guard.clone())).negated();
        if is_picked_from(campaign) {
            let is_closed = Guard::all([goes_on, is_last.negated(), is_stopped.clone()]);
            self.decide((results, course.select), is_closed, Decision::Continue, own);
        }
        if is_picked_from(campaign) || !course.matters {
            self.graph.edge(won, results, Guard::ALWAYS);
        } else {
            self.keep_climb(course, (won, results), &later, is_stopped);
        }
        for (next, guard) in later {
            self.decide((results, course.stages[next].2), guard, Decision::Continue, own);
        }
        self.decide((results, play), Guard::ALWAYS, Decision::Retry, own);
        self.decide((results, MENU), Guard::ALWAYS, Decision::Leave, own);
        Ok(results)
    }

    /// Notes where a climb goes on from, and as whom, on the way from one point to another.
    fn keep_climb(
        &mut self,
        course: &Course<'a>,
        (from, to): (Node, Node),
        later: &[(usize, Guard)],
        is_over: Guard,
    ) {
        for player in players(self.content, course.campaign) {
            for (next, guard) in later {
                let changes = vec![
                    self.assign(Meaning::Climb(course.id), *next as u64),
                    self.assign(Meaning::Climber(course.id), self.character(player)),
                ];
                let guard = Guard::all([guard.clone(), self.playing(player)]);
                self.graph.edge(from, to, guard).changes = changes;
            }
        }
        self.end_climb(course, (from, to), is_over);
    }

    fn end_climb(&mut self, course: &Course<'a>, (from, to): (Node, Node), guard: Guard) {
        let changes =
            [Meaning::Climb(course.id), Meaning::Climber(course.id)].map(|it| self.assign(it, 0));
        self.graph.edge(from, to, guard).changes = changes.into();
    }

    /// Adds one way for a campaign to end. It finishes the game if it has a subject to be marked by.
    fn ending(
        &mut self,
        results: Node,
        guard: Guard,
        (script, named): (Option<&'a DialogueId>, Option<usize>),
        at: Whereabouts<'a>,
        blamed: usize,
    ) -> Budgeted<()> {
        if guard == Guard::NEVER {
            return Ok(());
        }
        let start = self.graph.node(NodeRole::Game);
        self.decide((results, start), guard, Decision::Continue, blamed);
        let end = self.scene(start, script, at)?;
        let finishes = named.map(|named| {
            self.graph.mark(end, Guard::ALWAYS, self.graph.subjects[named].clone());
            self.assign(Meaning::Finished, 1)
        });
        self.graph.edge(end, MENU, Guard::ALWAYS).changes.extend(finishes);
        Ok(())
    }
}
