//! A story as points, and the guarded steps between them.

use std::collections::HashMap;

use fixedbitset::FixedBitSet;
use rorocube_schemas::{Kind, model::Decision, ron::ValuePath};

use super::logic::{Change, Domain, Field, Guard};

/// A point in the story, by its position in [`Graph::roles`].
pub(super) type Node = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NodeRole {
    Menu,
    Select,
    /// A stage or its results, from which a player can always go back to the menu.
    Game,
    Script,
    /// Only holds marks, and leads nowhere.
    Aside,
}

pub(super) struct Edge {
    pub from: Node,
    pub to: Node,
    pub guard: Guard,
    pub changes: Vec<Change>,
    /// What a player does to take it. One with none is taken without them.
    pub decision: Option<Decision>,
    /// What is to blame, if the game cannot be finished after it.
    pub subject: Option<usize>,
    /// The fields that are known before it, and can no longer be read after it.
    pub forgets: Vec<Field>,
}

/// Something that happens at a point, in the states where a guard holds.
pub(super) struct Mark {
    pub node: Node,
    pub guard: Guard,
    /// A position in [`Graph::subjects`].
    pub subject: usize,
}

/// Something in the content that the check may have to speak of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Subject {
    pub what: What,
    /// The file that it is in, by kind and id.
    pub file: (Kind, String),
    pub path: ValuePath,
    pub id: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum What {
    Say,
    /// A bark, a prompt or a character's own line.
    Remark,
    /// The showing of a choice.
    Choice,
    Option,
    /// A quote or a practice.
    Page,
    /// A whole file: a dialogue, a stage or a campaign.
    File,
    Ending,
    Jump,
    /// A change to the variable that `id` names.
    Change,
    /// A beat that needs the actor that `id` names, who is not there.
    OffStage,
    EmptyChoice,
}

/// Node 0 is where a player starts.
#[derive(Default)]
pub(super) struct Graph {
    pub roles: Vec<NodeRole>,
    /// For each node, the turn of its campaign in a search. New nodes get [`Self::group`].
    pub groups: Vec<usize>,
    pub group: usize,
    pub edges: Vec<Edge>,
    pub marks: Vec<Mark>,
    pub subjects: Vec<Subject>,
    positions: HashMap<Subject, usize>,
    pub fields: Vec<Domain>,
    /// The flag that an ending sets, in a graph of the whole game.
    pub finished: Option<Field>,
}

impl Graph {
    pub fn node(&mut self, role: NodeRole) -> Node {
        self.roles.push(role);
        self.groups.push(self.group);
        self.roles.len() - 1
    }

    pub fn edge(&mut self, from: Node, to: Node, guard: Guard) -> &mut Edge {
        let edge = Edge {
            from,
            to,
            guard,
            changes: Vec::new(),
            decision: None,
            subject: None,
            forgets: Vec::new(),
        };
        self.edges.push_mut(edge)
    }

    pub fn subject(&mut self, subject: Subject) -> usize {
        *self.positions.entry(subject).or_insert_with_key(|subject| {
            self.subjects.push(subject.clone());
            self.subjects.len() - 1
        })
    }

    pub fn mark(&mut self, node: Node, guard: Guard, subject: Subject) -> usize {
        let subject = self.subject(subject);
        self.marks.push(Mark { node, guard, subject });
        subject
    }

    /// For each node, the positions of the edges whose `end` it is.
    pub fn edges_by(&self, end: fn(&Edge) -> Node) -> Vec<Vec<usize>> {
        let mut lists = vec![Vec::new(); self.roles.len()];
        self.edges.iter().enumerate().for_each(|(index, edge)| lists[end(edge)].push(index));
        lists
    }

    /// Has each edge forget the fields that can no longer be read, and drops the changes to them. Gives the
    /// fields that can be read from the start.
    pub fn forget_what_is_never_read(&mut self) -> FixedBitSet {
        let mut live = vec![FixedBitSet::with_capacity(self.fields.len()); self.roles.len()];
        for (node, guard) in (self.marks.iter().map(|it| (it.node, &it.guard)))
            .chain(self.edges.iter().map(|it| (it.from, &it.guard)))
        {
            guard.reads(&mut |field| live[node].insert(field.0));
        }
        live.iter_mut().for_each(|fields| fields.extend(self.finished.map(|field| field.0)));
        let (entering, mut open) = (self.edges_by(|edge| edge.to), Vec::from_iter(0..live.len()));
        while let Some(node) = open.pop() {
            for edge in entering[node].iter().map(|index| &self.edges[*index]) {
                let mut needed = live[node].clone();
                for change in edge.changes.iter().filter(|it| matches!(it, Change::Assign(..))) {
                    needed.remove(change.field().0);
                }
                if !needed.is_subset(&live[edge.from]) {
                    live[edge.from].union_with(&needed);
                    open.push(edge.from);
                }
            }
        }
        for edge in &mut self.edges {
            edge.changes.retain(|change| live[edge.to].contains(change.field().0));
            edge.forgets = live[edge.from].difference(&live[edge.to]).map(Field).collect();
        }
        live.swap_remove(0)
    }

    /// Each node's place in an order in which, loops aside, it comes after all that lead to it.
    pub fn ranks(&self, leaving: &[Vec<usize>]) -> Vec<usize> {
        let mut ranks = vec![0; self.roles.len()];
        let (mut seen, mut next) = (FixedBitSet::with_capacity(ranks.len()), ranks.len());
        let mut path = vec![(0, leaving[0].iter())];
        seen.insert(0);
        while let Some((node, edges)) = path.last_mut() {
            match edges.next().map(|index| self.edges[*index].to) {
                Some(to) if !seen.put(to) => path.push((to, leaving[to].iter())),
                Some(_) => {}
                None => {
                    next -= 1;
                    ranks[*node] = next;
                    path.pop();
                }
            }
        }
        ranks
    }
}
