//! What the reached states say of the story: what is met, and where a player is stuck.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rorocube_schemas::{
    Content,
    model::{Decision, DialogueId},
};

use super::{
    graph::{Node, NodeRole, Subject, What},
    logic::Guard,
    search::Search,
    sets::{Budgeted, GaveUp, Set, Sets},
    state::Builder,
};

/// In millions of steps, unless `story.ron` says otherwise.
const BUDGET: u32 = 20;
/// A mark costs about as much to make and to keep as this many steps.
const STEPS_A_MARK: usize = 100;

/// Some states at some points.
pub(super) type Targets = Vec<(Node, Set)>;

pub(super) struct Findings {
    search: Search,
    /// For each subject, its marks by position, with the states in which each happens, or none if no player gets to it.
    met: Vec<Vec<(usize, Set)>>,
    pub dead_ends: Vec<DeadEnd>,
    pub is_complete: bool,
}

/// Why a story could not be explored.
#[derive(Clone, Copy)]
pub(super) enum Unexplored {
    OutOfBudget,
    /// One state holds too much, whatever the budget.
    TooWide,
}

impl From<GaveUp> for Unexplored {
    fn from(_: GaveUp) -> Self {
        Self::OutOfBudget
    }
}

pub(super) struct DeadEnd {
    pub kind: DeadEndKind,
    /// What leads into it. With none, a new player is in it already.
    pub subject: Option<Subject>,
    pub targets: Targets,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DeadEndKind {
    /// Jumps go round without a page.
    SilentLoop,
    /// A scene can never end.
    Loop,
    /// The game goes on, but no ending can be reached.
    NoEnding,
}

impl Findings {
    /// Explores one script from a new player's progress, or else the whole game.
    pub fn of(content: &Content, script: Option<&DialogueId>) -> Result<Self, Unexplored> {
        let budget = (content.story.budget.unwrap_or(BUDGET) as usize).saturating_mul(1_000_000);
        let mut builder = Builder::new(content, budget / STEPS_A_MARK);
        match script {
            Some(id) => {
                builder.lone_script(content.dialogues.get_key_value(id).ok_or(GaveUp)?.0)?
            }
            None => builder.whole_game()?,
        }
        let sets = Sets::new(&builder.graph.fields, budget).ok_or(Unexplored::TooWide)?;
        let mut search = Search::new(builder.graph, sets)?;
        let is_complete = search.run().is_ok();
        let met = vec![Vec::new(); search.graph.subjects.len()];
        let mut findings = Self { search, met, dead_ends: Vec::new(), is_complete };
        findings.search.sets.budget = budget;
        findings.is_complete &= findings.meet().is_ok();
        findings.is_complete = findings.is_complete && findings.find_dead_ends().is_ok();
        findings.search.sets.budget = budget;
        Ok(findings)
    }

    fn meet(&mut self) -> Budgeted<()> {
        let Search { graph, sets, reached, .. } = &mut self.search;
        for (index, mark) in graph.marks.iter().enumerate() {
            let guard = sets.of(&mark.guard)?;
            let is_met = !sets.and(reached[mark.node], guard)?.is_empty();
            self.met[mark.subject].push((index, if is_met { guard } else { Set::NONE }));
        }
        Ok(())
    }

    /// Each subject, with where it is met. That is nowhere, for one that no player can reach.
    pub fn subjects(&self) -> impl Iterator<Item = (&Subject, Targets)> {
        (0..self.met.len()).map(|index| (&self.search.graph.subjects[index], self.targets(index)))
    }

    fn targets(&self, subject: usize) -> Targets {
        let met = self.met[subject].iter().filter(|(_, states)| !states.is_empty());
        met.map(|(mark, states)| (self.search.graph.marks[*mark].node, *states)).collect()
    }

    /// The last point before a subject that a player can reach, by the subject's position in [`Self::subjects`].
    pub fn nearest(&self, subject: usize) -> Targets {
        let Search { graph, entering, reached, .. } = &self.search;
        let mut open =
            VecDeque::from_iter(self.met[subject].iter().map(|(mark, _)| graph.marks[*mark].node));
        let mut seen = BTreeSet::new();
        while let Some(node) = open.pop_front() {
            if !reached[node].is_empty() {
                return vec![(node, Set::ALL)];
            }
            open.extend(
                entering[node]
                    .iter()
                    .map(|edge| graph.edges[*edge].from)
                    .filter(|it| seen.insert(*it)),
            );
        }
        Vec::new()
    }

    /// The shortest way to any of these, unless the budget for ways has run out.
    pub fn way_to(&mut self, targets: &Targets) -> Option<Vec<Decision>> {
        self.search.way_to(targets).ok()?
    }

    fn find_dead_ends(&mut self) -> Budgeted<()> {
        let (graph, reached) = (&self.search.graph, &self.search.reached);
        let outside = |(role, states): (&NodeRole, &Set)| {
            if *role == NodeRole::Script { Set::NONE } else { *states }
        };
        let mut goals = Vec::from_iter(graph.roles.iter().zip(reached).map(outside));
        let mut trapped = vec![Set::NONE; goals.len()];
        if graph.subjects.iter().any(|subject| subject.what == What::Jump) {
            trapped = self.search.cut_off_from(goals.clone())?;
        }
        if trapped.iter().any(|states| !states.is_empty()) {
            for subject in 0..self.met.len() {
                if matches!(
                    self.search.graph.subjects[subject].what,
                    What::Say | What::Page | What::Choice
                ) {
                    for (node, states) in self.targets(subject) {
                        goals[node] = self.search.sets.or(goals[node], states)?;
                    }
                }
            }
            let silent = self.search.cut_off_from(goals)?;
            self.find_loops(DeadEndKind::SilentLoop, &silent)?;
            let spoken = trapped
                .iter()
                .zip(silent)
                .map(|(all, silent)| self.search.sets.minus(*all, silent));
            let spoken = spoken.collect::<Budgeted<Vec<_>>>()?;
            self.find_loops(DeadEndKind::Loop, &spoken)?;
        }
        self.find_points_of_no_return(&trapped)
    }

    /// Blames one jump of each circle that these states go round.
    fn find_loops(&mut self, kind: DeadEndKind, trapped: &[Set]) -> Budgeted<()> {
        let (mut blamed, mut found) = (BTreeSet::new(), BTreeMap::<_, Targets>::new());
        for mark in 0..self.search.graph.marks.len() {
            let (node, subject) =
                (self.search.graph.marks[mark].node, self.search.graph.marks[mark].subject);
            if self.search.graph.subjects[subject].what != What::Jump || blamed.contains(&node) {
                continue;
            }
            let (mut beyond, mut open) = (BTreeSet::new(), vec![node]);
            while let Some(from) = open.pop() {
                for edge in self.search.leaving[from].clone() {
                    let to = self.search.graph.edges[edge].to;
                    if !self.search.after(edge, trapped[from])?.is_empty() && beyond.insert(to) {
                        open.push(to);
                    }
                }
            }
            if beyond.contains(&node) {
                found.entry(subject).or_default().push((node, trapped[node]));
                blamed.extend(beyond);
            }
        }
        self.note(kind, found);
        Ok(())
    }

    fn find_points_of_no_return(&mut self, trapped: &[Set]) -> Budgeted<()> {
        let Some(finished) = self.search.graph.finished else { return Ok(()) };
        let Search { sets, reached, .. } = &mut self.search;
        let goals = reached.iter().map(|states| sets.within(*states, &Guard::Is(finished, 1)));
        let goals = goals.collect::<Budgeted<_>>()?;
        let (doomed, mut found) = (self.search.cut_off_from(goals)?, BTreeMap::<_, Targets>::new());
        let new_player = self.search.start;
        if !self.search.sets.and(doomed[0], new_player)?.is_empty() {
            self.dead_ends.push(DeadEnd {
                kind: DeadEndKind::NoEnding,
                subject: None,
                targets: vec![(0, new_player)],
            });
            return Ok(());
        }
        for index in 0..self.search.graph.edges.len() {
            let edge = &self.search.graph.edges[index];
            let (from, to, Some(subject)) = (edge.from, edge.to, edge.subject) else { continue };
            let lost = self.search.sets.minus(doomed[to], trapped[to])?;
            if !lost.is_empty() {
                let hopeful = self.search.sets.minus(self.search.reached[from], doomed[from])?;
                let fallen = self
                    .search
                    .after(index, hopeful)
                    .and_then(|it| self.search.sets.and(it, lost))?;
                if !fallen.is_empty() {
                    found.entry(subject).or_default().push((to, fallen));
                }
            }
        }
        self.note(DeadEndKind::NoEnding, found);
        Ok(())
    }

    fn note(&mut self, kind: DeadEndKind, found: BTreeMap<usize, Targets>) {
        let subjects = &self.search.graph.subjects;
        let dead_end = |(subject, targets): (usize, _)| DeadEnd {
            kind,
            subject: Some(subjects[subject].clone()),
            targets,
        };
        self.dead_ends.extend(found.into_iter().map(dead_end));
    }
}
