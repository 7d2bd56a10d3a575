//! Exploring the story, and playing one way through a script.

use rorocube_schemas::{
    Code, Content, Fault, Kind,
    model::{ChoiceOption, Decision, DialogueId, Text, Variable},
};
use rorocube_story::{PageKind, Progress, Reading, Setting, Stop};
use rorocube_tools::story::{self, Landmark};
use serde_json::{Map, json};

use super::{Project, look_up};
use crate::output::{Failure, Output};

pub fn run(
    project: &Project,
    dialogue: Option<&str>,
    choose: Option<&[String]>,
    output: &Output,
) -> Result<(), Failure> {
    let content = project.content()?;
    dialogue.map(|id| look_up(Kind::Dialogue, id, &content.dialogues)).transpose()?;
    let script = dialogue.map(DialogueId::from);
    if let Some((id, choices)) = script.as_ref().zip(choose) {
        return play(&content, id, choices, output);
    }
    let found = story::explore(&content, script.as_ref());
    output.result(json!(found), || {
        let way = |what: &str, landmark: &Landmark| {
            let way = landmark
                .way
                .as_ref()
                .map(|way| Vec::from_iter(way.iter().map(Decision::to_string)).join(", "));
            format!(
                "{what} {}: {}",
                landmark.id,
                way.as_deref().unwrap_or("the way there took too long to find")
            )
        };
        let mut lines =
            Vec::from_iter(found.unreached.iter().map(|id| format!("not reached: {id}")));
        lines.extend(found.endings.iter().map(|ending| way("ending", ending)));
        lines.extend(found.stuck.iter().map(|place| way("stuck at", place)));
        lines.push(format!(
            "{} of {} lines are reached",
            found.reached.len(),
            found.reached.len() + found.unreached.len()
        ));
        lines.extend((!found.complete).then(|| {
            "It gave up, so more may be. `budget` in story.ron lets it go further.".into()
        }));
        lines.join("\n")
    });
    Ok(())
}

fn play(
    content: &Content,
    id: &DialogueId,
    choices: &[String],
    output: &Output,
) -> Result<(), Failure> {
    let mut reading = Reading::new(id);
    reading.choices =
        choices.iter().filter(|it| !it.is_empty()).map(|it| it.trim().into()).collect();
    let setting = Setting { campaign: None, stage: None, player: content.game.cast[0].clone() };
    let scene = reading.play(content, &Progress::default(), &setting, usize::MAX);
    let offered = Vec::from_iter(scene.offered().iter().map(|option| option.id.0.as_str()));
    let language = content.game.languages[0].code.0.as_str().into();
    let words = |text: &Text| text.get(&language, &content.game).to_owned();
    let fault = match reading.choices.get(scene.choices_taken()) {
        _ if scene.stop == Stop::Endless => Some(Fault::new(
            Code::Stuck,
            "this way leads into a loop that never ends, or that jumps 10,000 times with no choice",
            "give the loop a way out",
        )),
        Some(wrong) => {
            let help = match offered.is_empty() {
                true => "the scene has ended by then".to_owned(),
                false => {
                    let named = |it: &&ChoiceOption| format!("{} (\"{}\")", it.id, words(&it.text));
                    let options = Vec::from_iter(scene.offered().iter().map(named));
                    format!("those on offer are: {}", options.join(", "))
                }
            };
            Some(Fault::new(
                Code::Unexpected,
                format!("the option `{wrong}` is not on offer"),
                help,
            ))
        }
        None => None,
    };
    if let Some(fault) = fault {
        let (dialogue, beat) =
            scene.pages.last().map_or((id, None), |page| (page.dialogue, Some(page.beat)));
        let mut fault = fault;
        content.dialogues[dialogue].walk(&mut |path, own| {
            if beat.is_some_and(|beat| std::ptr::eq(beat, own)) {
                fault.path = path.clone();
            }
        });
        let file = Kind::Dialogue.at_home(&content.sources).find(|file| file.id() == dialogue.0);
        return Err(Failure::Content(Vec::from_iter(file.map(|file| file.locate(fault)))));
    }
    let variables = Map::from_iter(content.story.variables.iter().map(|(id, variable)| {
        let value = scene.variables.get(content, &id.0.as_str().into());
        (
            id.0.clone(),
            if let Variable::Flag(_) = variable { json!(value != 0) } else { json!(value) },
        )
    }));
    let lines = Vec::from_iter(scene.lines().map(|(_, id)| id));
    output.result(json!({ "lines": lines, "variables": variables, "offered": offered }), || {
        let mut lines = Vec::new();
        for page in &scene.pages {
            match &page.kind {
                PageKind::Line(text) => lines.push(
                    page.beat.actor().map_or(String::new(), |who| format!("{who}: "))
                        + &words(text),
                ),
                PageKind::Choice(_, Some(chosen)) => {
                    lines.push(format!("> {}", words(&chosen.text)))
                }
                PageKind::Choice(offered, None) => lines.extend(
                    offered
                        .iter()
                        .map(|option| format!("* {}: {}", option.id, words(&option.text))),
                ),
                _ => {}
            }
        }
        lines.extend(variables.iter().map(|(id, value)| format!("{id} = {value}")));
        lines.join("\n")
    });
    Ok(())
}
