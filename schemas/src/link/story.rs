//! The story's load checks: flags and counters are used as such, poses exist, and actors have entered.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use crate::{
    Code, Difference, Document, Fault, Kind, Problem, Role, SourceFile, Sources, model::*,
    ron::Step,
};

/// Each file's uses of a flag as a counter, or of a counter as a flag.
#[derive(Default)]
pub(super) struct Misuses(BTreeMap<String, Vec<Problem>>);

impl Misuses {
    pub fn follow(
        &mut self,
        sources: &Sources,
        story: &Story,
        changes: &[Difference],
    ) -> Vec<Problem> {
        let changed: Vec<_> = match changes.iter().any(|change| change.path == Kind::Story.home()) {
            true => sources.values().collect(),
            false => changes.iter().filter_map(|change| change.new).collect(),
        };
        self.0.retain(|path, _| sources.contains_key(path));
        for file in changed {
            match misuses(file, story) {
                none if none.is_empty() => self.0.remove(&file.path),
                problems => self.0.insert(file.path.clone(), problems),
            };
        }
        self.0.values().flatten().cloned().collect()
    }
}

fn misuses(file: &SourceFile, story: &Story) -> Vec<Problem> {
    let named = file.mentions().iter().filter(|it| it.role == Role::Refers(Kind::Variable));
    let problems = named.filter_map(|mention| {
        let (id, path) = (&mention.text, file.parsed.as_ref()?.root.path_at(mention.span.start));
        let verb = path.0.iter().rev().find_map(|step| match step {
            Step::Key(key) => Some(key.as_str()),
            Step::Index(_) => None,
        })?;
        let (is, help) = match (story.variables.get(id.as_str())?, ["Is", "Set"].contains(&verb)) {
            (Variable::Flag(_), false) => ("flag", "use `Is` or `Set`, or make it a counter"),
            (Variable::Counter(_), true) => {
                ("counter", "use `AtLeast`, `AtMost` or `Add`, or make it a flag")
            }
            _ => return None,
        };
        let message = format!("`{id}` is a {is}, which `{verb}` does not take");
        Some(
            file.problem_at(
                mention.span.clone(),
                Fault::new(Code::WrongType, message, help).at(path),
            ),
        )
    });
    problems.collect()
}

/// Poses that nobody has, and actors who are off stage in a script that has only one way through it. Any other
/// script is left to the explorer.
pub(super) fn staging(
    sources: &Sources,
    characters: &BTreeMap<CharacterId, Arc<Character>>,
) -> Vec<Problem> {
    let mentions = documents!(sources, Dialogue).flat_map(|(file, _)| file.mentions());
    let jumped_to: BTreeSet<_> = (mentions.filter(|it| it.role == Role::Refers(Kind::Dialogue)))
        .map(|mention| mention.text.as_str())
        .collect();
    let mut problems = Vec::new();
    for (file, dialogue) in documents!(sources, Dialogue) {
        let mut faults = Vec::new();
        dialogue.walk(&mut |path, beat| {
            let fault =
                if let Beat::Say(say) = beat { unknown_pose(say, characters) } else { None };
            faults.extend(fault.map(|fault| fault.at("Say/own_pose").at(path.clone())));
        });
        if dialogue.is_straight() && !jumped_to.contains(file.id()) {
            faults.extend(off_stage(dialogue));
        }
        problems.extend(faults.into_iter().map(|fault| file.locate(fault)));
    }
    problems
}

fn unknown_pose(say: &Say, characters: &BTreeMap<CharacterId, Arc<Character>>) -> Option<Fault> {
    let pose = say.own_pose.as_ref()?;
    let Some(who) = &say.who else {
        return Some(Fault::new(Code::Contradiction, "the narrator has no poses", "take it out"));
    };
    let speakers = characters.iter().filter(|(id, _)| who.resolve(id) == **id);
    let known: Vec<_> = speakers.flat_map(|(_, it)| it.own_poses.keys()).collect();
    let help = match known.is_empty() {
        true => "add it to the character's `own_poses`".to_owned(),
        false => crate::suggest(&pose.0, known.iter().map(|id| id.0.as_str())),
    };
    let fault = Fault::new(Code::UnknownId, format!("`{who}` has no pose `{pose}`"), help);
    (!known.contains(&pose)).then_some(fault)
}

fn off_stage(dialogue: &Dialogue) -> Vec<Fault> {
    let (mut on_stage, mut faults) = ([None; Wing::ALL.len()], Vec::new());
    for (index, beat) in dialogue.script.iter().enumerate() {
        if let Beat::Enter(enter) = beat {
            on_stage[enter.side as usize] = Some(&enter.who);
        }
        let Some(who) = beat.actor() else { continue };
        if !on_stage.contains(&Some(who)) {
            let help = format!("add `Enter(who: \"{who}\", side: Left)` before this");
            let fault = Fault::new(Code::OffStage, format!("`{who}` is not on stage"), help);
            faults.push(fault.at(format!("script/{index}/who")));
        } else if matches!(beat, Beat::Exit(_)) {
            on_stage = on_stage.map(|actor| actor.filter(|actor| *actor != who));
        }
    }
    faults
}
