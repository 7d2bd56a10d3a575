//! Turns one game of a stage into part of the graph: its moments, its win and its loss.

use rorocube_schemas::{
    Kind,
    model::{CharacterId, Decision, Milestone, Occasion, Reaction, StageId, Star},
};
use rorocube_story::{Walk, players};

use super::{
    campaigns::{Course, MENU},
    graph::{Node, NodeRole, What},
    logic::{Change, Guard},
    scripts::{subject, whole_file},
    sets::Budgeted,
    state::{Builder, Meaning, Whereabouts},
};

/// An occasion for characters' lines: whether it is in a duel, and the rival who speaks, or else the player.
pub(super) type Aside<'a> = (Occasion, bool, Option<&'a CharacterId>);

impl<'a> Builder<'a> {
    /// Adds a stage after `from`. Gives the point where its game begins, and the one before the results of a win.
    pub fn stage(
        &mut self,
        course: &mut Course<'a>,
        id: &'a StageId,
        from: Node,
    ) -> Budgeted<(Node, Node)> {
        let (stage, at) = (&self.content.stages[id].stage, self.whereabouts(course, id));
        let play = self.graph.node(NodeRole::Game);
        let own = self.graph.mark(play, Guard::ALWAYS, whole_file(Kind::Stage, &id.0));
        self.graph.edge(from, play, Guard::ALWAYS);
        self.decide((play, MENU), Guard::ALWAYS, Decision::Leave, own);

        // Every condition is asked before any variable changes, so each moment is first only noted.
        let mut node = play;
        for (index, moment) in stage.moments.iter().enumerate() {
            let guard = self.allowing(&moment.only_if, at);
            self.moment_lines((play, &guard), id, index);
            if moment.then.iter().all(|reaction| reaction.line().is_some()) {
                continue;
            }
            let (next, is_decided) = (self.graph.node(NodeRole::Game), Walk::is_decided(moment));
            let [missed, caused] = [0, 1].map(|value| self.assign(Meaning::Caused(index), value));
            let edge = self.graph.edge(
                node,
                next,
                if is_decided { Guard::ALWAYS } else { guard.clone().negated() },
            );
            (edge.changes, edge.subject) = (vec![missed], Some(own));
            let edge = self.graph.edge(node, next, guard);
            (edge.changes, edge.subject) = (vec![caused], Some(own));
            edge.decision = is_decided.then(|| Decision::Cause(moment.id.clone()));
            node = next;
        }

        let [won, lost] = [(); 2].map(|()| self.graph.node(NodeRole::Game));
        let least = stage.stars.iter().filter(|star| **star == Star::Win).count();
        for stars in least..=stage.stars.len() {
            let changes = course.matters.then(|| {
                [
                    self.assign(Meaning::Won(id), 1),
                    Change::Raise(self.field(Meaning::Stars(id)), stars as u64),
                ]
            });
            self.decide((node, won), Guard::ALWAYS, Decision::Win(stars as u32), own)
                .extend(changes.into_iter().flatten());
        }
        self.decide((node, lost), Guard::ALWAYS, Decision::Lose, own);
        let (won, lost) =
            (self.reactions(won, id, Milestone::Lost), self.reactions(lost, id, Milestone::Won));
        let won = self.scene(won, stage.after_win.as_ref(), at)?;
        let lost = self.scene(lost, stage.after_loss.as_ref(), at)?;
        self.decide((lost, play), Guard::ALWAYS, Decision::Retry, own);
        self.decide((lost, MENU), Guard::ALWAYS, Decision::Leave, own);

        let rival = stage.opponent.as_ref().map(|opponent| &opponent.character);
        let mut occasions = vec![
            (play, Occasion::Danger, None),
            (won, Occasion::Win, None),
            (lost, Occasion::Lose, None),
        ];
        // A record on a leaderboard is cheered as a win is.
        occasions.extend(self.content.campaigns[course.id].leaderboard.then_some((
            lost,
            Occasion::Win,
            None,
        )));
        if rival.is_some() {
            occasions.extend([
                (play, Occasion::Attack, None),
                (play, Occasion::Attack, rival),
                (play, Occasion::Danger, rival),
            ]);
        }
        for (node, occasion, speaker) in occasions
            .into_iter()
            .filter(|_| self.content.stages[id].family().shows_characters())
            .collect::<Vec<_>>()
        {
            self.aside(course, node, (occasion, at.is_duel, speaker));
        }
        Ok((play, won))
    }

    /// Makes the changes of the moments that were noted, but for those of the result that did not come about.
    fn reactions(&mut self, mut node: Node, id: &'a StageId, other: Milestone) -> Node {
        let moments = self.content.stages[id].stage.moments.iter().enumerate();
        for (index, moment) in moments.filter(|(_, moment)| moment.when != other) {
            let (caused, mut changes) = (self.is(Meaning::Caused(index), 1), Vec::new());
            for (position, reaction) in moment.then.iter().enumerate() {
                let (variable, change) = match reaction {
                    Reaction::Set(flag, value) => {
                        (flag, self.assign(Meaning::Variable(flag), (*value).into()))
                    }
                    Reaction::Add(counter, amount) => (counter, self.add(counter, *amount)),
                    Reaction::Bark(_) | Reaction::Prompt(_) => continue,
                };
                let path = format!("moments/{index}/then/{position}").into();
                self.graph.mark(
                    node,
                    caused.clone(),
                    subject(What::Change, Kind::Stage, &id.0, path, &variable.0),
                );
                changes.push(change);
            }
            if !changes.is_empty() {
                let next = self.graph.node(NodeRole::Game);
                self.graph.edge(node, next, caused.clone().negated());
                self.graph.edge(node, next, caused).changes = changes;
                node = next;
            }
        }
        node
    }

    /// Marks what characters say on being picked.
    pub fn chosen_lines(&mut self, course: &mut Course<'a>, start: Node) {
        if players(self.content, &self.content.campaigns[course.id]).len() > 1 {
            self.aside(course, start, (Occasion::Chosen, false, None));
        }
    }

    fn aside(&mut self, course: &mut Course<'a>, from: Node, aside: Aside<'a>) {
        let ((occasion, is_duel, rival), id) = (aside, course.id);
        let node = *course.asides.entry(aside).or_insert_with(|| {
            let (node, at) =
                (self.graph.node(NodeRole::Aside), Whereabouts { campaign: Some(id), is_duel });
            let cast = players(self.content, &self.content.campaigns[id]);
            for speaker in rival.map_or(cast, std::slice::from_ref) {
                let guard = if rival.is_some() { Guard::ALWAYS } else { self.playing(speaker) };
                self.remarks((node, &guard), (speaker, occasion), at, false);
            }
            node
        });
        self.graph.edge(from, node, Guard::ALWAYS);
    }
}
