//! Which kind of game a stage or a scenario is, and the fields that go with each kind.

use egui::Ui;
use rorocube_schemas::{
    Document, Kind,
    model::{Puzzle, Scenario, Setup, Stage},
    ron::Edit,
};

use serde_json::json;

use crate::{
    form::{Form, Slot},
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
            return Puzzle::IDLE_FIELDS.into_iter().chain([FALL, SWAP, SKIN]).collect();
        }
        (RULES, _) => &Scenario::SOLO_ONLY,
        (_, Some(Kind::Stage)) => &Stage::TURNING_ONLY,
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
        _ => RULES,
    };
    let current = FIELDS.into_iter().rfind(|field| is_written(field)).unwrap_or_else(linked);
    let name = |field: &str| match field {
        FALL => t!("Falling pieces"),
        SWAP => t!("Swaps"),
        PUZZLE => t!("Puzzle"),
        _ => t!("Turning cubes"),
    };
    // A new kind takes its rules and its skin from the first stage that is of that kind.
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
        ui.label(t!("Kind of game"));
        picker_ui(ui, &t!("Kind of game"), name(current), choices, None)
    });
    if let Some(picked) = row.inner.filter(|picked| picked != current)
        && let Some(model) = model(&picked)
    {
        let keeps_board = [current, &picked].iter().all(|field| [RULES, PUZZLE].contains(field));
        let idle = idle_fields(&picked, form.file.kind)
            .into_iter()
            .chain([field!(Scenario::stage)])
            .chain((!keeps_board).then_some(field!(Terms::board)));
        form.edits
            .extend(idle.filter(|field| is_written(field)).map(|field| Edit::Remove(field.into())));
        let taken =
            if picked == PUZZLE { [RULES, field!(Terms::goals)] } else { [picked.as_str(), SKIN] };
        let taken = taken.into_iter().filter(|field| root.named(field).is_some());
        form.edits.extend(
            taken.filter_map(|field| Some(Edit::Set(field.into(), model.get(field)?.clone()))),
        );
        let limit = &model[PUZZLE][field!(Puzzle::turn_limit)];
        form.edits.extend((picked == PUZZLE).then(|| {
            Edit::Set(
                PUZZLE.into(),
                json!({ field!(Puzzle::turn_limit): limit, field!(Puzzle::par): model[PUZZLE][field!(Puzzle::par)] }),
            )
        }));
    }
    idle_fields(current, form.file.kind).into_iter().filter(|field| !is_written(field)).collect()
}
