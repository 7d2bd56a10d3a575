//! A script, and a character's own lines, written like a screenplay.

use egui::{Key, Modifiers, Popup, RichText, Ui};
use rorocube_game::Destination;
use rorocube_schemas::{
    Document, Form as Layout, Kind,
    model::{Actor, Beat, Enter, LanguageId, Pose, Wing},
    ron::{Edit, ValuePath},
};
use rorocube_tools::project::fresh_id;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    action::{Action, Request},
    form::{Form, Slot},
    locale::translate,
    names::label,
    style,
    widgets::{Choice, Icon, named, problems_ui},
};

pub(super) fn script_ui(ui: &mut Ui, form: &mut Form, script: &Slot) {
    ui.label(
        RichText::new(t!("Enter starts the next line, and Shift+Enter breaks this one."))
            .small()
            .weak(),
    );
    form.items_ui(ui, script, |form, ui, beat| {
        let (Some((name, Some(carried))), Some((_, index))) =
            (beat.choice(), beat.path.split_index())
        else {
            return;
        };
        let is_unfolded = ui.horizontal_wrapped(|ui| {
            heading_ui(ui, form, name, &carried, index);
            let show =
                named(Icon::Play.ui(ui, &t!("Show in the game")), format!("show {}", beat.path));
            if show.clicked() {
                form.context.ask(Action::Preview(Request::Open(Destination::Script(
                    form.file.id().into(),
                    index,
                ))));
            }
            let add = named(
                Icon::Add.ui(ui, &t!("Add something after this")),
                format!("add after {}", beat.path),
            );
            Popup::menu(&add).show(|ui| adding_ui(ui, form, script, index + 1));
            carried.fields().iter().any(|field| !IN_HEADING.contains(&field.name.as_str()))
                && more_ui(ui, form, &carried)
        });
        if let Some(text) = carried.named(field!(Say::text)) {
            if let Some(language) = entered(ui, form, &text) {
                add_beat(form, script, index + 1, "Say", language);
            }
            form.text_ui(ui, &text);
        }
        if is_unfolded.inner {
            form.fields_ui(ui, &carried, &IN_HEADING);
        }
        for name in IN_HEADING {
            problems_ui(ui, &form.context.problems_at(&form.file.path, &carried.path.key(name)));
        }
    });
    ui.horizontal_wrapped(|ui| adding_ui(ui, form, script, script.items().len()));
}

/// The fields that are always in view. The rest are folded away.
const IN_HEADING: [&str; 5] = [
    field!(Say::who),
    field!(Say::pose),
    field!(Enter::side),
    field!(Quote::line),
    field!(Say::text),
];

fn heading_ui(ui: &mut Ui, form: &mut Form, name: &str, beat: &Slot, index: usize) {
    let is_speech = beat.named(field!(Say::pose)).is_some();
    if !is_speech {
        ui.label(RichText::new(label(name)).italics().color(style::ACCENT));
    }
    let Some(who) = beat.named(field!(Say::who)) else { return form.inline_ui(ui, beat) };
    let speaker = who.shown().and_then(Value::as_str);
    let usual = form.context.content.map_or("", |content| &content.game.cast[0].0);
    let seen = speaker.map(|id| if id == Actor::PLAYER { usual } else { id });
    if let Some(seen) = seen {
        let pose =
            beat.named(field!(Say::pose)).and_then(|pose| Pose::deserialize(pose.shown()?).ok());
        form.portrait_ui(
            ui,
            (Kind::Character, seen),
            pose.unwrap_or_default(),
            if is_speech { 30.0 } else { 22.0 },
        );
    }

    let narrator = who.removable.then(|| Choice::labelled("", t!("narrator")));
    let player = Choice { hint: t!("Whoever is being played"), ..Choice::plain(Actor::PLAYER) };
    let shown =
        speaker.map_or(RichText::new(t!("narrator")).italics(), |id| RichText::new(id).strong());
    match form.pick_ui(
        ui,
        &who.path.to_string(),
        shown,
        Kind::Character,
        narrator.into_iter().chain([player]).collect(),
    ) {
        Some(id) if id.is_empty() => form.edits.push(Edit::Remove(who.path.clone())),
        Some(id) => {
            form.set(&who, json!(id));
            let entrance = entrance(form, index, &id).filter(|_| is_speech);
            form.edits.extend(entrance.map(|enter| {
                Edit::Insert(
                    ValuePath::from(field!(Dialogue::script)).index(index),
                    json!(Beat::Enter(enter)),
                )
            }));
        }
        None => {}
    }
    if let Some((pose, seen)) = beat.named(field!(Say::pose)).zip(seen) {
        form.pose_ui(ui, &pose, seen);
    }
    if let Some(line) = beat.named(field!(Quote::line)) {
        ui.label(RichText::new(t!("says their line for")).weak());
        form.inline_ui(ui, &line);
    }
    if let Some(side) = beat.named(field!(Enter::side)) {
        form.inline_ui(ui, &side);
    }
}

/// The entrance that someone needs before they can speak at this position: into an empty wing, or
/// else in place of whoever has been silent longer.
fn entrance(form: &Form, index: usize, who: &str) -> Option<Enter> {
    let Some(Document::Dialogue(dialogue)) = form.file.document() else { return None };
    let mut wings: [Option<(usize, &Actor)>; 2] = [None, None];
    for (at, beat) in dialogue.script.iter().enumerate().take(index) {
        match beat {
            Beat::Enter(enter) => wings[enter.side as usize] = Some((at, &enter.who)),
            Beat::Exit(exit) => {
                wings = wings.map(|wing| wing.filter(|(_, actor)| **actor != exit.who))
            }
            Beat::Say(say) => wings
                .iter_mut()
                .flatten()
                .filter(|wing| Some(wing.1) == say.who.as_ref())
                .for_each(|wing| wing.0 = at),
            _ => {}
        }
    }
    let side = if wings[0] <= wings[1] { Wing::Left } else { Wing::Right };
    wings.iter().flatten().all(|(_, actor)| actor.0 != who).then(|| Enter { who: who.into(), side })
}

/// The button that unfolds an item's other fields, and a word on those that are set. Tells whether they show.
fn more_ui(ui: &mut Ui, form: &mut Form, item: &Slot) -> bool {
    let id = ui.make_persistent_id("more");
    let is_other = |name: &str| !IN_HEADING.contains(&name);
    let is_sought = form.reveal.is_some_and(|reveal| {
        reveal.is_fresh(ui)
            && item.fields().iter().any(|field| {
                is_other(&field.name) && reveal.path.is_within(&item.path.key(&field.name))
            })
    });
    let is_clicked =
        named(Icon::More.ui(ui, &t!("More about this")), format!("more of {}", item.path))
            .clicked();
    let set = item.fields().iter().filter(|field| is_other(&field.name) && !field.required);
    for (field, value) in set.filter_map(|field| Some((field, item.field(field).written?))) {
        let words = value.to_string().replace(['"', '[', ']'], "").replace(',', ", ");
        ui.label(RichText::new(format!("{}: {words}", label(&field.name))).small().weak());
    }
    ui.data_mut(|data| {
        let is_open = data.get_temp_mut_or_default::<bool>(id);
        *is_open = is_sought || *is_open != is_clicked;
        *is_open
    })
}

/// The language in which Enter has just been pressed.
fn entered(ui: &mut Ui, form: &Form, text: &Slot) -> Option<LanguageId> {
    form.has_caret(ui, text).filter(|_| {
        ui.input_mut(|input| {
            input.modifiers.is_none() && input.consume_key(Modifiers::NONE, Key::Enter)
        })
    })
}

fn adding_ui(ui: &mut Ui, form: &mut Form, script: &Slot, index: usize) {
    let Some(Layout::Enum(variants)) =
        script.shape.at(&ValuePath::from("0").0).map(|beat| &beat.form)
    else {
        return;
    };
    for variant in variants {
        let button =
            ui.button(format!("+ {}", label(&variant.name))).on_hover_text(translate(&variant.doc));
        if named(button, format!("add {} at {index}", variant.name)).clicked() {
            add_beat(form, script, index, &variant.name, form.context.source_language());
        }
    }
}

fn add_beat(form: &mut Form, script: &Slot, index: usize, name: &str, language: LanguageId) {
    let path = script.path.index(index);
    let Some(shape) = script.shape.at(&ValuePath::from("0").key(name).0) else { return };
    let mut carried = form.blank(shape);
    if carried.get(field!(Say::text)).is_some() {
        // Two speakers take turns, and one alone goes on.
        let earlier =
            script.items().into_iter().take(index).rev().filter_map(|beat| beat.written?.get(name));
        let mut speakers: Vec<_> = earlier.map(|say| &say[field!(Say::who)]).collect();
        speakers.dedup();
        let is_present =
            |who: &&&Value| who.as_str().is_some_and(|who| entrance(form, index, who).is_none());
        let other = speakers.get(1).filter(|_| !speakers[0].is_null()).filter(is_present);
        carried[field!(Say::who)] =
            other.or(speakers.first().filter(is_present)).map_or(Value::Null, |who| (*who).clone());
        carried[field!(Say::text)] = json!({ &language.0: "" });
        form.context.ask(Action::Focus(path.key(name).key(field!(Say::text)).key(&language.0)));
    }
    form.edits.push(Edit::Insert(path, json!({ name: carried })));
}

/// What a character says outside scripts.
pub(super) fn lines_ui(ui: &mut Ui, form: &mut Form, lines: &Slot) {
    form.whole_ui(lines, |form, lines| {
        let add = |form: &mut Form, index: usize, when: Option<&Value>, language: LanguageId| {
            let Some(shape) = lines.shape.at(&ValuePath::from("0").0) else { return };
            let mut line = form.blank(shape);
            line[field!(CharacterLine::when)] =
                when.unwrap_or(&line[field!(CharacterLine::when)]).clone();
            (line[field!(CharacterLine::id)], line[field!(Say::text)]) =
                (json!(fresh_id()), json!({ &language.0: "" }));
            form.edits.push(Edit::Insert(lines.path.index(index), line));
            form.context.ask(Action::Focus(
                lines.path.index(index).key(field!(Say::text)).key(&language.0),
            ));
        };
        form.items_ui(ui, lines, |form, ui, line| {
            let (Some(when), Some(text), Some((_, index))) = (
                line.named(field!(CharacterLine::when)),
                line.named(field!(Say::text)),
                line.path.split_index(),
            ) else {
                return;
            };
            let is_unfolded = ui.horizontal(|ui| {
                form.inline_ui(ui, &when);
                more_ui(ui, form, line)
            });
            if let Some(language) = entered(ui, form, &text) {
                add(form, index + 1, when.shown(), language);
            }
            form.text_ui(ui, &text);
            if is_unfolded.inner {
                form.fields_ui(ui, line, &[field!(CharacterLine::when), field!(Say::text)]);
            }
        });
        if ui.button(t!("Add a line")).clicked() {
            add(form, lines.items().len(), None, form.context.source_language());
        }
    });
}
