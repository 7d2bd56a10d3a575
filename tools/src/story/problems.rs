//! What the check reports of the story.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use rorocube_schemas::{
    Code, Content, Fault, Kind, Problem, Role, SourceFile, limits,
    model::{Beat, Condition, Decision, DialogueId, Reaction},
    ron::ValuePath,
    text::{self, Piece},
};

use super::{
    findings::{DeadEndKind, Findings, Targets, Unexplored},
    graph::{Subject, What},
    state::conditions,
};

struct Report<'a> {
    content: &'a Content,
    files: HashMap<(Kind, &'a str), &'a Arc<SourceFile>>,
    problems: Vec<Problem>,
    /// The scripts that some exploration has taken in.
    explored: BTreeSet<String>,
}

pub(crate) fn problems(content: &Content) -> Vec<Problem> {
    let files = content.sources.values().filter_map(|file| Some(((file.kind?, file.id()), file)));
    let mut report =
        Report { content, files: files.collect(), problems: Vec::new(), explored: BTreeSet::new() };
    let mut changed = report.explore(None);
    if let Some(changed) = &mut changed {
        // A script that is not in the game yet is reported as that, and its variables are not.
        for (_, dialogue) in
            content.dialogues.iter().filter(|(id, _)| !report.explored.contains(&id.0))
        {
            dialogue.walk(&mut |_, beat| {
                if let Beat::Set(id, _) | Beat::Add(id, _) = beat {
                    changed.insert(id.0.clone());
                }
            });
        }
        // It can still go round in circles, or lose an actor.
        for (id, _) in content.dialogues.iter().filter(|(_, dialogue)| !dialogue.is_straight()) {
            if !report.explored.contains(&id.0) {
                report.explore(Some(id));
            }
        }
    }
    report.idle_variables(changed);
    report.idle_parts();
    report.problems
}

fn listed(way: &[Decision]) -> String {
    match way {
        [] => "a new game".to_owned(),
        _ => Vec::from_iter(way.iter().map(Decision::to_string)).join(", "),
    }
}

impl Report<'_> {
    fn add(&mut self, (kind, id): (Kind, &str), fault: Fault) {
        self.problems.extend(self.files.get(&(kind, id)).map(|file| file.locate(fault)));
    }

    /// Gives the variables that some player changes, if all of the story could be explored.
    fn explore(&mut self, script: Option<&DialogueId>) -> Option<BTreeSet<String>> {
        let home = script.map_or((Kind::Game, Kind::Game.name()), |id| (Kind::Dialogue, &id.0));
        let mut findings = Findings::of(self.content, script)
            .and_then(|it| it.is_complete.then_some(it).ok_or(Unexplored::OutOfBudget))
            .map_err(|cause| self.add(home, unproven(cause)))
            .ok()?;
        let (mut faults, mut changed, mut unmet_files) = (Vec::new(), BTreeSet::new(), Vec::new());
        // A campaign that is in no menu is reported by itself, and may be where a character says a line.
        let game = &self.content.game;
        let is_all_listed =
            self.content.campaigns.keys().all(|id| game.all_campaigns().any(|it| it == id));
        for (index, (subject, targets)) in findings.subjects().enumerate() {
            if subject.file.0 == Kind::Dialogue {
                self.explored.insert(subject.file.1.clone());
            }
            if !targets.is_empty() {
                changed.extend((subject.what == What::Change).then(|| subject.id.clone()));
                faults.extend(
                    met(subject)
                        .map(|fault| (subject.clone(), fault, "The shortest way there", targets)),
                );
            } else if script.is_none()
                && (is_all_listed || subject.file.0 != Kind::Character)
                && !unmet_files.contains(&&subject.file)
            {
                // The lines of a file that is not reached go without saying.
                let Some(fault) = unmet(subject) else { continue };
                unmet_files.extend((subject.what == What::File).then_some(&subject.file));
                faults.push((
                    subject.clone(),
                    fault,
                    "The nearest that a player gets",
                    findings.nearest(index),
                ));
            }
        }
        for dead_end in std::mem::take(&mut findings.dead_ends) {
            let game = || {
                super::scripts::subject(
                    What::File,
                    Kind::Game,
                    Kind::Game.name(),
                    "campaigns".into(),
                    "",
                )
            };
            let fault = dead_end_fault(dead_end.kind, dead_end.subject.as_ref());
            faults.insert(
                0,
                (
                    dead_end.subject.unwrap_or_else(game),
                    fault,
                    "The shortest way there",
                    dead_end.targets,
                ),
            );
        }
        let mut counts = HashMap::<_, usize>::new();
        for (subject, fault, lead, targets) in faults {
            let count = counts.entry(subject.file.clone()).or_default();
            *count += 1;
            if *count <= limits::PROBLEMS_PER_FILE {
                let fault = with_way(fault, lead, &targets, &mut findings).at(subject.path);
                self.add((subject.file.0, &subject.file.1), fault);
            }
        }
        Some(changed)
    }

    fn idle_variables(&mut self, changed: Option<BTreeSet<String>>) {
        let (content, mut read) = (self.content, BTreeSet::new());
        if content.story.variables.is_empty() {
            return;
        }
        conditions(content, &mut |condition| {
            if let Condition::Is(id) | Condition::AtLeast(id, _) | Condition::AtMost(id, _) =
                condition
            {
                read.insert(id.0.clone());
            }
        });
        let showing = content
            .sources
            .values()
            .filter(|file| file.text.as_ref().is_some_and(|it| it.contains("{var.")));
        for words in
            showing.flat_map(|file| text::lines(file)).flat_map(|line| line.text.0.into_values())
        {
            read.extend(text::pieces(&words).filter_map(|piece| match piece.subject() {
                Piece::Named(Kind::Variable, id) => Some(id.to_owned()),
                _ => None,
            }));
        }
        for id in content.story.variables.keys() {
            let mut faults = Vec::new();
            if changed.as_ref().is_some_and(|changed| !changed.contains(&id.0)) {
                faults.push((
                    format!("`{id}` is never set"),
                    "give it a `Set` or an `Add` that a player can reach, or delete it",
                ));
            }
            if !read.contains(&id.0) {
                faults.push((
                    format!("`{id}` is never read"),
                    "use it in a condition or a line, or delete it",
                ));
            }
            for (message, help) in faults {
                let fault = Fault::new(Code::IdleStory, message, help)
                    .at(ValuePath::from("variables").key(&id.0));
                self.add((Kind::Story, Kind::Story.name()), fault);
            }
        }
    }

    /// Parts of the story that the game passes over in silence.
    fn idle_parts(&mut self) {
        let content = self.content;
        for (id, dialogue) in &content.dialogues {
            dialogue.walk(&mut |path, beat| {
                let Beat::Practice(stage) = beat else { return };
                let moments = &content.stages[stage].stage.moments;
                let reactions = || moments.iter().flat_map(|moment| &moment.then);
                let (message, help) = if !reactions().any(|it| matches!(it, Reaction::Prompt(_))) {
                    (
                        format!("`{stage}` has no prompt, so this practice ends at once"),
                        "give it a moment with a `Prompt`",
                    )
                } else if reactions().any(|it| it.line().is_none())
                    || moments.iter().any(|it| it.only_if.is_some())
                {
                    (
                        format!("`{stage}` reads or changes variables, which a practice does not"),
                        "do that in this script instead",
                    )
                } else {
                    return;
                };
                self.add(
                    (Kind::Dialogue, &id.0),
                    Fault::new(Code::IdleStory, message, help).at(path.clone()),
                );
            });
        }
        for (id, campaign) in &content.campaigns {
            let Some(map) = &campaign.map else { continue };
            if let Some(stage) = campaign.stages().find(|stage| !map.places.contains_key(*stage)) {
                let message =
                    format!("`{stage}` has no place on this map, so the map is not shown");
                self.add(
                    (Kind::Campaign, &id.0),
                    Fault::new(Code::IdleStory, message, "add it to `places`").at("map/places"),
                );
            }
        }
        let named_by_scripts_alone = |id: &DialogueId| {
            let mut users = content
                .sources
                .values()
                .filter(|file| {
                    file.mentions()
                        .iter()
                        .any(|it| it.role == Role::Refers(Kind::Dialogue) && it.text == id.0)
                })
                .peekable();
            users.peek().is_some()
                && users.all(|file| file.kind == Some(Kind::Dialogue) && file.id() == id.0)
        };
        for (id, _) in content
            .dialogues
            .iter()
            .filter(|(id, it)| !it.is_straight() && named_by_scripts_alone(id))
        {
            let fault = Fault::new(
                Code::Unused,
                format!("nothing but itself uses the dialogue `{id}`"),
                "use it, or delete it",
            );
            self.add((Kind::Dialogue, &id.0), fault);
        }
    }
}

fn unproven(cause: Unexplored) -> Fault {
    let (message, help) = match cause {
        Unexplored::OutOfBudget => (
            "the story has too many states to explore, so nothing is proved of it",
            "raise `budget` in story.ron, or give its counters narrower bounds",
        ),
        Unexplored::TooWide => (
            "the story depends on too many variables and stages, so nothing is proved of it",
            "have its conditions ask about fewer; `TotalStars` asks about every stage that has stars",
        ),
    };
    Fault::new(Code::Unproven, message, help)
}

fn with_way(mut fault: Fault, lead: &str, targets: &Targets, findings: &mut Findings) -> Fault {
    if let Some(way) = findings.way_to(targets) {
        fault.help = format!("{}. {lead}: {}", fault.help, listed(&way));
    }
    fault
}

/// The fault of a subject that some player meets, if none should.
fn met(Subject { what, id, .. }: &Subject) -> Option<Fault> {
    match what {
        What::OffStage => {
            let help = format!("add `Enter(who: \"{id}\", side: Left)` before this");
            Some(Fault::new(Code::OffStage, format!("`{id}` is not on stage"), help))
        }
        What::EmptyChoice => {
            let message =
                format!("the choice `{id}` can have no option on offer, and is then skipped");
            Some(Fault::new(
                Code::EmptyChoice,
                message,
                "add an option with no `when`, or put the choice in an `If`",
            ))
        }
        _ => None,
    }
}

/// The fault of a subject that no player meets, if some should.
fn unmet(Subject { what, id, file, path }: &Subject) -> Option<Fault> {
    let message = match what {
        What::Say | What::Remark => format!("no player can reach the line `{id}`"),
        What::Option => format!("no player can reach the option `{id}`"),
        What::Ending if path.0.len() > 1 => format!("no player can reach the ending `{id}`"),
        What::Ending => format!("no player can reach the end of the campaign `{id}`"),
        What::File if file.0 != Kind::Campaign => {
            format!("no player can get to the {} `{id}`", file.0)
        }
        _ => return None,
    };
    Some(Fault::new(Code::Unreachable, message, "change what leads to it, or delete it"))
}

fn dead_end_fault(kind: DeadEndKind, subject: Option<&Subject>) -> Fault {
    let id = subject.map_or("", |subject| &subject.id);
    let (code, message, help) = match (kind, subject.map(|it| it.what)) {
        (DeadEndKind::SilentLoop, _) => (
            Code::SilentLoop,
            format!("the jump to `{id}` is in a loop with no page in it, where a player is stuck"),
            "break the loop",
        ),
        (DeadEndKind::Loop, _) => (
            Code::Stuck,
            format!(
                "the jump to `{id}` is in a loop that no choice can leave, where a player is stuck"
            ),
            "give the loop a way out",
        ),
        (DeadEndKind::NoEnding, None) => {
            (Code::Stuck, "a new player can reach no ending".to_owned(), "open a way to one")
        }
        (DeadEndKind::NoEnding, Some(What::Option)) => (
            Code::Stuck,
            format!("after the option `{id}`, the game can no longer be finished"),
            "leave a way to some ending",
        ),
        (DeadEndKind::NoEnding, Some(_)) => (
            Code::Stuck,
            format!("after a step in `{id}`, the game can no longer be finished"),
            "leave a way to some ending",
        ),
    };
    Fault::new(code, message, help)
}
