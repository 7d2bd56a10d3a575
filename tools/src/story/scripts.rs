//! Turns a scene into part of the graph.

use std::collections::HashMap;

use rorocube_schemas::{
    Kind,
    model::{Beat, CharacterId, Choice, Decision, DialogueId, Occasion, Quote, StageId, Wing},
    ron::ValuePath,
};

use super::{
    graph::{Node, NodeRole, Subject, What},
    logic::{Change, Guard},
    sets::{Budgeted, GaveUp},
    state::{Builder, Meaning, Whereabouts},
};

pub(super) fn subject(what: What, kind: Kind, file: &str, path: ValuePath, id: &str) -> Subject {
    Subject { what, file: (kind, file.to_owned()), path, id: id.to_owned() }
}

pub(super) fn whole_file(kind: Kind, id: &str) -> Subject {
    subject(What::File, kind, id, ValuePath::default(), id)
}

/// One use of a script, with those that it jumps to.
struct Scene<'a, 'b> {
    builder: &'b mut Builder<'a>,
    at: Whereabouts<'a>,
    end: Node,
    starts: HashMap<&'a DialogueId, Node>,
    waiting: Vec<(&'a DialogueId, Node)>,
    file: &'a DialogueId,
    /// The linker looks after the actors of a script that has only one way through it.
    follows_actors: bool,
}

impl<'a> Builder<'a> {
    /// The graph of one script that nothing follows.
    pub fn lone_script(&mut self, id: &'a DialogueId) -> Budgeted<()> {
        let start = self.graph.node(NodeRole::Script);
        self.scene(start, Some(id), Whereabouts::default()).map(drop)
    }

    /// Adds a scene, if there is one, after `from`. Gives the point at its end.
    pub fn scene(
        &mut self,
        from: Node,
        id: Option<&'a DialogueId>,
        at: Whereabouts<'a>,
    ) -> Budgeted<Node> {
        let Some(id) = id else { return Ok(from) };
        let content = self.content;
        let follows_actors =
            !content.dialogues[id].is_straight() || self.jumped_to.contains(id.0.as_str());
        let places = Wing::ALL.into_iter().filter(|_| follows_actors);
        let emptied = places.map(|wing| self.assign(Meaning::Standing(wing), 0)).collect();
        let end = self.graph.node(NodeRole::Game);
        let (starts, waiting) = Default::default();
        let mut scene = Scene { builder: self, at, end, starts, waiting, file: id, follows_actors };
        let start = scene.start_of(id);
        scene.builder.graph.edge(from, start, Guard::ALWAYS).changes = emptied;
        while let Some((id, start)) = scene.waiting.pop() {
            scene.file = id;
            scene.builder.graph.mark(start, Guard::ALWAYS, whole_file(Kind::Dialogue, &id.0));
            let last = scene.beats(start, &content.dialogues[id].script, &"script".into());
            scene.builder.graph.edge(last, end, Guard::ALWAYS);
            if scene.builder.graph.marks.len() > scene.builder.room {
                return Err(GaveUp);
            }
        }
        Ok(end)
    }

    /// Marks a character's conditional lines for an occasion, and gives the guard of their having any line for
    /// it. With `takes_first`, a line is said only if none before it can be.
    pub fn remarks(
        &mut self,
        (node, guard): (Node, &Guard),
        (id, occasion): (&CharacterId, Occasion),
        at: Whereabouts,
        takes_first: bool,
    ) -> Guard {
        let mut earlier = Vec::new();
        let lines = self.content.characters[id].lines.iter().enumerate();
        for (index, line) in lines.filter(|(_, line)| line.when == occasion) {
            let own = self.allowing(&line.only_if, at);
            if line.only_if.is_some() {
                let hidden = Guard::any(earlier.iter().filter(|_| takes_first).cloned());
                let said = Guard::all([guard.clone(), own.clone(), hidden.negated()]);
                let path = format!("lines/{index}").into();
                self.graph.mark(
                    node,
                    said,
                    subject(What::Remark, Kind::Character, &id.0, path, &line.id.0),
                );
            }
            earlier.push(own);
        }
        Guard::all([guard.clone(), Guard::any(earlier)])
    }

    /// Marks the barks and prompts of a stage's moment.
    pub fn moment_lines(&mut self, (node, guard): (Node, &Guard), stage: &StageId, moment: usize) {
        let reactions = self.content.stages[stage].stage.moments[moment].then.iter().enumerate();
        for (index, (id, ..)) in reactions.filter_map(|(index, it)| Some((index, it.line()?))) {
            let path = format!("moments/{moment}/then/{index}").into();
            self.graph.mark(
                node,
                guard.clone(),
                subject(What::Remark, Kind::Stage, &stage.0, path, &id.0),
            );
        }
    }
}

impl<'a> Scene<'a, '_> {
    fn start_of(&mut self, id: &'a DialogueId) -> Node {
        *self.starts.entry(id).or_insert_with(|| {
            let start = self.builder.graph.node(NodeRole::Script);
            self.waiting.push((id, start));
            start
        })
    }

    fn mark(&mut self, node: Node, guard: Guard, what: What, path: &ValuePath, id: &str) -> usize {
        self.builder.graph.mark(
            node,
            guard,
            subject(what, Kind::Dialogue, &self.file.0, path.clone(), id),
        )
    }

    fn step(&mut self, from: Node, guard: Guard, changes: Vec<Change>) -> Node {
        let to = self.builder.graph.node(NodeRole::Script);
        self.builder.graph.edge(from, to, guard).changes = changes;
        to
    }

    fn join(&mut self, ends: impl IntoIterator<Item = Node>) -> Node {
        let to = self.builder.graph.node(NodeRole::Script);
        ends.into_iter().for_each(|end| _ = self.builder.graph.edge(end, to, Guard::ALWAYS));
        to
    }

    fn beats(&mut self, from: Node, beats: &'a [Beat], path: &ValuePath) -> Node {
        beats
            .iter()
            .enumerate()
            .fold(from, |node, (index, beat)| self.beat(node, beat, &path.index(index)))
    }

    /// Gives the point after the beat.
    fn beat(&mut self, node: Node, beat: &'a Beat, path: &ValuePath) -> Node {
        match beat {
            Beat::Say(say) => {
                let shown = self.shown(beat);
                self.mark(node, shown.clone(), What::Say, path, &say.id.0);
                self.needs_actor(node, shown, beat, path);
            }
            Beat::Quote(quote) => {
                let shown = self.quote(node, beat, quote);
                self.mark(node, shown.clone(), What::Page, path, "");
                self.needs_actor(node, shown, beat, path);
            }
            Beat::Practice(stage) => {
                self.mark(node, Guard::ALWAYS, What::Page, path, "");
                for moment in 0..self.builder.content.stages[stage].stage.moments.len() {
                    self.builder.moment_lines((node, &Guard::ALWAYS), stage, moment);
                }
            }
            Beat::Enter(enter) if self.follows_actors => {
                let who = self.builder.actor(&enter.who);
                let change = self.builder.assign(Meaning::Standing(enter.side), who);
                return self.step(node, Guard::ALWAYS, vec![change]);
            }
            Beat::Exit(exit) if self.follows_actors => {
                self.needs_actor(node, Guard::ALWAYS, beat, path);
                let who = self.builder.actor(&exit.who);
                let changes = Wing::ALL
                    .map(|wing| Change::Clear(self.builder.field(Meaning::Standing(wing)), who));
                return self.step(node, Guard::ALWAYS, changes.into());
            }
            Beat::Set(id, _) | Beat::Add(id, _) => {
                self.mark(node, Guard::ALWAYS, What::Change, path, &id.0);
                let change = match beat {
                    Beat::Add(_, amount) => self.builder.add(id, *amount),
                    _ => self
                        .builder
                        .assign(Meaning::Variable(id), matches!(beat, Beat::Set(_, true)).into()),
                };
                return self.step(node, Guard::ALWAYS, vec![change]);
            }
            Beat::If(branch) => {
                let guard = self.builder.guard(&branch.when, self.at);
                let ends = [guard.clone(), guard.negated()].into_iter().zip(beat.branches()).map(
                    |(guard, (inner, beats))| {
                        let start = self.step(node, guard, Vec::new());
                        self.beats(start, beats, &path.join(&inner))
                    },
                );
                let ends = Vec::from_iter(ends);
                return self.join(ends);
            }
            Beat::Choice(choice) => return self.choice(node, choice, path),
            Beat::Jump(id) => {
                self.mark(node, Guard::ALWAYS, What::Jump, path, &id.0);
                let start = self.start_of(id);
                self.builder.graph.edge(node, start, Guard::ALWAYS);
                return self.step(node, Guard::NEVER, Vec::new());
            }
            Beat::End => {
                self.builder.graph.edge(node, self.end, Guard::ALWAYS);
                return self.step(node, Guard::NEVER, Vec::new());
            }
            Beat::Enter(_)
            | Beat::Exit(_)
            | Beat::Sound(_)
            | Beat::Background(_)
            | Beat::Music(_)
            | Beat::Silence
            | Beat::Wait(_) => {}
        }
        node
    }

    fn choice(&mut self, node: Node, choice: &'a Choice, path: &ValuePath) -> Node {
        let (mut ends, mut offers) = (Vec::new(), Vec::new());
        for (index, option) in choice.options.iter().enumerate() {
            let (guard, own) = (
                self.builder.allowing(&option.when, self.at),
                path.key("Choice").key("options").index(index),
            );
            let subject = self.mark(node, guard.clone(), What::Option, &own, &option.id.0);
            let start = self.builder.graph.node(NodeRole::Script);
            let edge = self.builder.graph.edge(node, start, guard.clone());
            (edge.decision, edge.subject) =
                (Some(Decision::Choose(option.id.clone())), Some(subject));
            ends.push(self.beats(start, &option.then, &own.key("then")));
            offers.push(guard);
        }
        let (offered, after) = (Guard::any(offers), self.join(ends));
        self.mark(node, offered.clone(), What::Choice, path, &choice.id.0);
        self.mark(node, offered.clone().negated(), What::EmptyChoice, path, &choice.id.0);
        self.builder.graph.edge(node, after, offered.negated());
        after
    }

    /// The guard of a line's `only` and `unless`.
    fn shown(&mut self, beat: &Beat) -> Guard {
        let barred = self.builder.content.characters.keys().filter(|id| !beat.is_for(id));
        Guard::any(barred.map(|id| self.builder.playing(id))).negated()
    }

    /// The guard of a quote's having a line to show.
    fn quote(&mut self, node: Node, beat: &Beat, quote: &Quote) -> Guard {
        let players = self.builder.content.characters.keys().filter(|id| beat.is_for(id));
        Guard::any(players.map(|player| {
            let (playing, speaker) = (self.builder.playing(player), quote.who.resolve(player));
            self.builder.remarks((node, &playing), (&speaker, quote.line), self.at, true)
        }))
    }

    fn needs_actor(&mut self, node: Node, shown: Guard, beat: &Beat, path: &ValuePath) {
        let Some(who) = beat.actor().filter(|_| self.follows_actors) else { return };
        let number = self.builder.actor(who);
        let is_there =
            Guard::any(Wing::ALL.map(|wing| self.builder.is(Meaning::Standing(wing), number)));
        self.mark(
            node,
            Guard::all([shown, is_there.negated()]),
            What::OffStage,
            &path.key("who"),
            &who.0,
        );
    }
}
