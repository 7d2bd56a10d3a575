//! A script, written like a screenplay, with its branches indented.

mod own_lines;
mod shorthand;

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

pub(super) use self::own_lines::lines_ui;
use crate::{
    action::{Action, Request},
    form::{Form, Slot},
    locale::translate,
    names::label,
    style,
    widgets::{Choice, Icon, named, problems_ui},
    word_count,
};

pub(super) fn script_ui(ui: &mut Ui, form: &mut Form, script: &Slot) {
    let counts = word_count::when_at_rest(ui.ctx(), form.file);
    ui.label(RichText::new(word_count::summary(&counts, &form.context.languages)).small());
    let keys = t!("screenplay.enter-starts-next-line");
    let marks = t!("screenplay.start-line-with-for");
    ui.label(RichText::new(format!("{keys} {marks}")).small().weak())
        .on_hover_text(shorthand::EXAMPLES);
    form.items_ui(ui, script, |form, ui, beat| beat_ui(ui, form, script, beat));
    ui.horizontal_wrapped(|ui| adding_ui(ui, form, script, script.count()));
}

fn beat_ui(ui: &mut Ui, form: &mut Form, list: &Slot, beat: &Slot) {
    let (Some((name, carried)), Some((_, index))) = (beat.choice(), beat.path.split_index()) else {
        return;
    };
    let is_unfolded = ui.horizontal_wrapped(|ui| {
        match &carried {
            Some(carried) => heading_ui(ui, form, (name, carried), &beat.path),
            None => name_ui(ui, name),
        }
        let (file, shows) =
            (form.file.id(), ["Say", "Quote", "Choice", "Practice"].contains(&name));
        if named(Icon::Play.ui(ui, &t!("screenplay.show-in-game")), format!("show {}", beat.path))
            .clicked()
        {
            form.context.ask(Action::Preview(Request::Open(Destination::Beat(
                file.into(),
                beat.path.clone(),
            ))));
        }
        if shows
            && named(
                Icon::StepOn.ui(ui, &t!("screenplay.play-to-this-line")),
                format!("play to {}", beat.path),
            )
            .clicked()
        {
            form.context.ask(Action::Preview(Request::PlayTo(file.into(), beat.path.clone())));
        }
        let add = named(
            Icon::Add.ui(ui, &t!("screenplay.add-something-after-this")),
            format!("add after {}", beat.path),
        );
        Popup::menu(&add).show(|ui| adding_ui(ui, form, list, index + 1));
        let has_more =
            |it: &&Slot| it.fields().iter().any(|field| !IN_VIEW.contains(&field.name.as_str()));
        carried.as_ref().filter(has_more).is_some_and(|carried| more_ui(ui, form, carried))
    });
    let Some(carried) = carried else { return };
    if let Some(text) = carried.named(field!(Say::text)) {
        if let Some(language) = entered(ui, form, &text)
            && !shorthand::apply(form, &beat.path, &language)
        {
            add_beat(form, list, index + 1, "Say", language);
        }
        form.text_ui(ui, &text);
    }
    if is_unfolded.inner {
        form.fields_ui(ui, &carried, &IN_VIEW);
    }
    for name in [
        field!(Say::who),
        field!(Say::pose),
        field!(Say::own_pose),
        field!(Enter::side),
        field!(Quote::line),
    ] {
        problems_ui(ui, &form.context.problems_at(&form.file.path, &carried.path.key(name)));
    }
    problems_ui(ui, &form.context.problems_at(&form.file.path, &beat.path.key(field!(Say::who))));
    if let Some(options) = carried.named(field!(Choice::options)) {
        options_ui(ui, form, &options);
    } else if let Some((then, otherwise)) =
        carried.named(field!(Branch::then)).zip(carried.named(field!(Branch::otherwise)))
    {
        form.problems_within_ui(ui, &carried.path.key(field!(Branch::when)));
        branch_ui(ui, form, &then);
        name_ui(ui, field!(Branch::otherwise));
        branch_ui(ui, form, &otherwise);
    } else if carried.fields().is_empty() {
        form.problems_within_ui(ui, &carried.path);
    }
}

fn options_ui(ui: &mut Ui, form: &mut Form, options: &Slot) {
    form.items_ui(ui, options, |form, ui, option| {
        let fields =
            [field!(ChoiceOption::when), field!(ChoiceOption::text), field!(ChoiceOption::then)];
        let [Some(when), Some(text), Some(then)] = fields.map(|name| option.named(name)) else {
            return;
        };
        let is_unfolded = ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(t!("screenplay.option")).italics().color(style::GOOD));
            condition_ui(ui, form, &when);
            more_ui(ui, form, option)
        });
        if let Some(language) = entered(ui, form, &text) {
            add_beat(form, &then, 0, "Say", language);
        }
        form.text_ui(ui, &text);
        form.problems_within_ui(ui, &when.path);
        if is_unfolded.inner {
            form.fields_ui(ui, option, &IN_VIEW);
        }
        branch_ui(ui, form, &then);
    });
    if named(
        ui.button(format!("+ {}", t!("screenplay.option"))),
        format!("add to {}", options.path),
    )
    .clicked()
    {
        let (path, language) =
            (options.path.index(options.count()), form.context.source_language());
        form.context.ask(Action::Focus(path.key(field!(ChoiceOption::text)).key(&language.0)));
        form.edits.push(Edit::Set(path, json!({ "id": fresh_id(), "text": { language.0: "" } })));
    }
}

fn branch_ui(ui: &mut Ui, form: &mut Form, beats: &Slot) {
    form.items_ui(ui, beats, |form, ui, beat| beat_ui(ui, form, beats, beat));
    if beats.count() == 0 {
        let add = named(
            Icon::Add.framed_ui(ui, &t!("screenplay.add-something-here")),
            format!("add to {}", beats.path),
        );
        Popup::menu(&add).show(|ui| adding_ui(ui, form, beats, 0));
    }
}

/// A condition that may be absent, on the line of what it guards.
fn condition_ui(ui: &mut Ui, form: &mut Form, condition: &Slot) {
    ui.label(RichText::new(t!("screenplay.only-if")).small().weak());
    form.optional_ui(ui, condition);
}

fn name_ui(ui: &mut Ui, name: &str) {
    ui.label(RichText::new(label(name)).italics().color(style::ACCENT));
}

/// The fields that are always in view. The rest are folded away.
const IN_VIEW: [&str; 11] = [
    field!(Say::who),
    field!(Say::pose),
    field!(Say::own_pose),
    field!(Enter::side),
    field!(Quote::line),
    field!(Say::text),
    field!(Choice::options),
    field!(Branch::when),
    field!(Branch::then),
    field!(Branch::otherwise),
    field!(CharacterLine::only_if),
];

fn heading_ui(ui: &mut Ui, form: &mut Form, (name, beat): (&str, &Slot), place: &ValuePath) {
    let is_speech = beat.named(field!(Say::pose)).is_some();
    if !is_speech {
        name_ui(ui, name);
    }
    let Some(who) = beat.named(field!(Say::who)) else {
        let own = beat
            .named(field!(Branch::when))
            .or_else(|| beat.fields().is_empty().then(|| beat.clone()));
        return own.iter().for_each(|slot| form.inline_ui(ui, slot));
    };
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

    let narrator = who.removable.then(|| Choice::labelled("", t!("screenplay.narrator")));
    let player = Choice { hint: t!("common.whoever-being-played"), ..Choice::plain(Actor::PLAYER) };
    let shown = speaker.map_or(RichText::new(t!("screenplay.narrator")).italics(), |id| {
        RichText::new(id).strong()
    });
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
            let entrance = entrance(form, place, &id).filter(|_| is_speech);
            form.edits.extend(
                entrance.map(|enter| Edit::Insert(place.clone(), json!(Beat::Enter(enter)))),
            );
        }
        None => {}
    }
    if let Some((pose, seen)) = beat.named(field!(Say::pose)).zip(seen) {
        form.pose_ui(ui, (&pose, beat.named(field!(Say::own_pose))), seen);
    }
    if let Some(line) = beat.named(field!(Quote::line)) {
        ui.label(RichText::new(t!("screenplay.says-their-line-for")).weak());
        form.inline_ui(ui, &line);
    }
    if let Some(side) = beat.named(field!(Enter::side)) {
        form.inline_ui(ui, &side);
    }
}

/// The entrance that someone needs before they can speak at this place: into an empty wing, or
/// else in place of whoever has been silent longer.
fn entrance(form: &Form, place: &ValuePath, who: &str) -> Option<Enter> {
    let Some(Document::Dialogue(dialogue)) = form.file.document() else { return None };
    let mut wings: [Option<(usize, &Actor)>; Wing::ALL.len()] = Default::default();
    // The place may be one past the end of its list, where there is no beat yet.
    let (list, index) = place.split_index()?;
    let around =
        dialogue.beats_to(&index.checked_sub(1).map_or(list.clone(), |before| list.index(before)));
    let last = around.last().filter(|_| index > 0).map(|(_, beat)| *beat);
    for (at, beat) in around.iter().flat_map(|(before, _)| *before).chain(last).enumerate() {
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
    let is_other = |name: &str| !IN_VIEW.contains(&name);
    let is_sought = form.reveal.is_some_and(|reveal| {
        reveal.is_fresh(ui)
            && item.fields().iter().any(|field| {
                is_other(&field.name) && reveal.path.is_within(&item.path.key(&field.name))
            })
    });
    let is_clicked =
        named(Icon::More.ui(ui, &t!("common.more-about-this")), format!("more of {}", item.path))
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
    let Some(shape) = script.shape.at(&ValuePath::from("0").key(name).0) else {
        return form.edits.push(insertion(script, index, json!(name)));
    };
    let mut carried = form.blank(shape);
    if let Some(options) = carried.get_mut(field!(Choice::options)) {
        options[0][field!(ChoiceOption::text)] = json!({ &language.0: "" });
        form.context
            .ask(Action::Focus(path.join(&"Choice/options/0/text".into()).key(&language.0)));
    } else if shorthand::add_with_variable(form, (script, index), name) {
        return;
    } else if carried.get(field!(Say::text)).is_some() {
        // Two speakers take turns, and one alone goes on.
        let earlier =
            script.items().into_iter().take(index).rev().filter_map(|beat| beat.written?.get(name));
        let mut speakers: Vec<_> = earlier.map(|say| &say[field!(Say::who)]).collect();
        speakers.dedup();
        let is_present =
            |who: &&&Value| who.as_str().is_some_and(|who| entrance(form, &path, who).is_none());
        let other = speakers.get(1).filter(|_| !speakers[0].is_null()).filter(is_present);
        carried[field!(Say::who)] =
            other.or(speakers.first().filter(is_present)).map_or(Value::Null, |who| (*who).clone());
        carried[field!(Say::text)] = json!({ &language.0: "" });
        form.context.ask(Action::Focus(path.key(name).key(field!(Say::text)).key(&language.0)));
    }
    form.edits.push(insertion(script, index, json!({ name: carried })));
}

/// A branch that is empty may not be written at all.
fn insertion(list: &Slot, index: usize, beat: Value) -> Edit {
    match list.written {
        Some(_) => Edit::Insert(list.path.index(index), beat),
        None => Edit::Set(list.path.clone(), json!([beat])),
    }
}
