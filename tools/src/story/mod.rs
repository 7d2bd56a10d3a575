//! Explores every state of the story, exactly: each character, each order of play, and each stage won or lost.
//!
//! `state`, `scripts`, `stages` and `campaigns` turn the content into a `graph`. `search` finds the states at
//! each of its points, as `sets`, and `findings` and `problems` say what follows from them.

mod campaigns;
mod findings;
mod graph;
mod logic;
mod playthrough;
mod problems;
mod scripts;
mod search;
mod sets;
mod stages;
mod state;

use std::collections::BTreeSet;

use rorocube_schemas::{
    Content, Kind,
    model::{Beat, Decision, DialogueId},
    ron::ValuePath,
    text::id_prefix,
};
use rorocube_story::{Visit, Walk};
use serde::{Serialize, Serializer};

use self::{
    findings::Findings,
    graph::{Subject, What},
};
pub(crate) use self::{playthrough::misses, problems::problems};

/// What a player can reach.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Exploration {
    /// The `Say`s that some player is shown.
    pub reached: Vec<String>,
    /// The rest.
    pub unreached: Vec<String>,
    /// Whether it ended within its budget. If not, what is reached is still so, but there may be more.
    pub complete: bool,
    /// The endings that can be reached.
    pub endings: Vec<Landmark>,
    /// The places after which no ending can be reached, and the loops that no choice leaves.
    pub stuck: Vec<Landmark>,
}

/// A place in the story, and how to get there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Landmark {
    /// Such as `campaign/versus/endings/shared`.
    pub id: String,
    /// The fewest decisions that lead there from a new game. None, if finding them ran out of budget.
    #[serde(serialize_with = "as_written")]
    pub way: Option<Vec<Decision>>,
}

fn as_written<S: Serializer>(
    way: &Option<Vec<Decision>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    way.as_ref()
        .map(|way| Vec::from_iter(way.iter().map(Decision::to_string)))
        .serialize(serializer)
}

/// Explores the whole game, with lines under their full ids; or one script from a new player's progress, with
/// that file's lines under their own.
pub fn explore(content: &Content, script: Option<&DialogueId>) -> Exploration {
    let (mut exploration, mut said) = (Exploration::default(), BTreeSet::new());
    if let Ok(mut findings) = Findings::of(content, script) {
        let mut endings = Vec::new();
        for (subject, targets) in findings.subjects().filter(|(_, targets)| !targets.is_empty()) {
            match subject.what {
                What::Say => _ = said.insert((subject.file.1.clone(), subject.id.clone())),
                What::Ending => endings.push((subject.full_id(), targets)),
                _ => {}
            }
        }
        let stuck = std::mem::take(&mut findings.dead_ends).into_iter().map(|dead_end| {
            (
                dead_end.subject.map_or(Kind::Game.name().to_owned(), |it| it.full_id()),
                dead_end.targets,
            )
        });
        let mut landmark = |(id, targets)| Landmark { id, way: findings.way_to(&targets) };
        exploration.endings = endings.into_iter().map(&mut landmark).collect();
        exploration.stuck = stuck.map(landmark).collect();
        exploration.complete = findings.is_complete;
    }
    for (id, dialogue) in
        content.dialogues.iter().filter(|(id, _)| script.is_none_or(|it| it == *id))
    {
        dialogue.walk(&mut |_, beat| {
            let Beat::Say(say) = beat else { return };
            let list = match said.contains(&(id.0.clone(), say.id.0.clone())) {
                true => &mut exploration.reached,
                false => &mut exploration.unreached,
            };
            list.push(match script {
                Some(_) => say.id.0.clone(),
                None => format!("{}/script/{}", id_prefix(Kind::Dialogue, &id.0), say.id),
            });
        });
    }
    exploration
}

/// The shortest way to the line or choice at `path` in a script, and the scene as it is once the player is there.
/// A script that is no part of the game is played alone.
pub fn way_to(
    content: &Content,
    id: &DialogueId,
    path: &ValuePath,
) -> Option<(Vec<Decision>, Visit)> {
    let beat = content.dialogues.get(id)?.beats_to(path).pop()?.1;
    [None, Some(id)].into_iter().find_map(|script| {
        let mut findings = Findings::of(content, script).ok()?;
        let is_it = |subject: &Subject| {
            let mut beats = content.dialogues[id].beats_to(&subject.path).into_iter();
            matches!(subject.what, What::Say | What::Page | What::Choice)
                && subject.file == (Kind::Dialogue, id.0.clone())
                && beats.next_back().is_some_and(|(_, own)| std::ptr::eq(own, beat))
        };
        let targets = findings.subjects().find(|(subject, _)| is_it(subject))?.1;
        let way = findings.way_to(&targets)?;
        let (mut walk, mut visits) = match script {
            Some(id) => Walk::in_script(content, id, &content.game.cast[0]),
            None => (Walk::new(content), Vec::new()),
        };
        for decision in &way {
            visits = walk.take(content, decision)?;
        }
        let shows = |visit: &Visit| {
            let scene = visit.reading.play(content, &visit.progress, &visit.setting, usize::MAX);
            scene.pages.iter().any(|page| std::ptr::eq(page.beat, beat))
        };
        Some((way, visits.into_iter().find(shows)?))
    })
}

impl Subject {
    fn full_id(&self) -> String {
        let file = id_prefix(self.file.0, &self.file.1);
        match self.what {
            What::Say | What::Option => format!("{file}/script/{}", self.id),
            What::Ending if self.path.0.len() > 1 => format!("{file}/endings/{}", self.id),
            _ => file,
        }
    }
}
