//! Which kind of game a stage or a scenario is, and the fields that go with each kind.

use egui::Ui;
use rorocube_schemas::{
    Document, Kind,
    model::{Puzzle, Scenario, Setup, Stage},
    ron::Edit,
};
use rorocube_tools::project::{StageKind, convert_stage};
use serde_json::Value;

use crate::{
    action::Action,
    form::{Form, Slot},
    names::{refusal, stage_kind_name},
    widgets::{Choice, picker_ui},
};

const RULES: &str = field!(Stage::rules);
const PUZZLE: &str = field!(Stage::puzzle);
const FALL: &str = field!(Stage::fall);
const SWAP: &str = field!(Stage::swap);
const SKIN: &str = field!(Stage::skin);
/// The field that makes a stage each kind of game. The last that is written counts.
const FIELDS: [&str; 4] = [RULES, PUZZLE, FALL, SWAP];

/// What the open stage or scenario plays by.
pub(super) fn setup_of(form: &Form) -> Option<Setup> {
    let content = form.context.content?;
    match form.file.document()? {
        Document::Stage(_) => Some(content.stages.get(form.file.id())?.setup(0).clone()),
        Document::Scenario(scenario) | Document::Demo(scenario) => {
            content.scenario_setup(form.file, scenario).ok()
        }
        _ => None,
    }
}

/// The fields that would do nothing in the kind of game that `field` names.
fn idle_fields(field: &str, kind: Option<Kind>) -> Vec<&'static str> {
    let own: &[_] = match (field, kind) {
        (RULES, Some(Kind::Stage)) => &[SKIN, PUZZLE],
        (PUZZLE, _) => {
            return Puzzle::IDLE_FIELDS
                .into_iter()
                .chain([FALL, SWAP, SKIN, field!(Terms::feed_cubes)])
                .collect();
        }
        (RULES, _) => &Scenario::SOLO_ONLY,
        (_, Some(Kind::Stage)) => {
            let turning =
                Stage::TURNING_ONLY.into_iter().filter(|it| !Stage::NOT_FALLING.contains(it));
            let other = if field == FALL {
                [&[SWAP][..], &Stage::NOT_FALLING].concat()
            } else {
                vec![FALL]
            };
            return turning.chain(other).collect();
        }
        _ => &Scenario::TURNING_ONLY,
    };
    [FALL, SWAP].into_iter().filter(|other| *other != field).chain(own.iter().copied()).collect()
}

/// Lets the kind of game be changed, and gives the fields to leave out of the form.
pub(super) fn ui(ui: &mut Ui, form: &mut Form, root: &Slot) -> Vec<&'static str> {
    let is_written = |field: &str| root.named(field).is_some_and(|slot| slot.written.is_some());
    let linked = || match setup_of(form) {
        Some(Setup::Fall(_)) => FALL,
        Some(Setup::Swap(_)) => SWAP,
        Some(Setup::Turn(_)) | None => RULES,
    };
    let current = FIELDS.into_iter().rfind(|field| is_written(field)).unwrap_or_else(linked);
    let idle = idle_fields(current, form.file.kind)
        .into_iter()
        .filter(|field| !is_written(field))
        .collect();
    if form.file.kind == Some(Kind::Stage) {
        stage_kind_ui(ui, form, root);
        return idle;
    }
    let name = |field: &str| match field {
        FALL => t!("common.falling-pieces"),
        SWAP => t!("common.swaps"),
        _ => t!("family.turning-cubes"),
    };
    // A scenario of a new kind takes its rules from the first stage that is of that kind.
    let sources = form.context.sources;
    let model = |field: &str| {
        Kind::Stage
            .at_home(sources)
            .filter_map(|file| Some(&file.parsed.as_ref()?.value))
            .find(|value| FIELDS.into_iter().rfind(|own| value.get(own).is_some()) == Some(field))
    };
    let choices = || {
        FIELDS
            .into_iter()
            .filter(|field| root.named(field).and(model(field)).is_some())
            .map(|field| Choice::labelled(field, name(field)))
            .collect()
    };
    let row = ui.horizontal(|ui| {
        ui.label(t!("family.kind-game"));
        picker_ui(ui, &t!("family.kind-game"), name(current), choices, None)
    });
    if let Some(picked) = row.inner.filter(|picked| picked != current)
        && let Some(model) = model(&picked)
    {
        let idle = idle_fields(&picked, form.file.kind).into_iter();
        let idle = idle.chain([field!(Scenario::stage), field!(Terms::board)]);
        form.edits
            .extend(idle.filter(|field| is_written(field)).map(|field| Edit::Remove(field.into())));
        form.edits.extend(
            model.get(&picked).map(|rules| Edit::Set(picked.as_str().into(), rules.clone())),
        );
    }
    idle
}

fn stage_kind_ui(ui: &mut Ui, form: &mut Form, root: &Slot) {
    let current = StageKind::of(root.written.unwrap_or(&Value::Null));
    let choices =
        || StageKind::ALL.iter().map(|kind| Choice::plain(&stage_kind_name(*kind))).collect();
    let row = ui.horizontal(|ui| {
        ui.label(t!("family.kind-game"));
        picker_ui(ui, &t!("family.kind-game"), stage_kind_name(current), choices, None)
    });
    let picked = StageKind::ALL.iter().find(|kind| row.inner == Some(stage_kind_name(**kind)));
    if let Some(&kind) = picked.filter(|kind| **kind != current) {
        form.context.ask(match convert_stage(form.context.sources, &form.file.path, kind) {
            Ok(changes) => Action::Change(changes, None),
            Err(cause) => Action::Warn(refusal(&cause)),
        });
    }
}
