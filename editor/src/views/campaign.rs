//! A campaign's chapters, and dragging stages into order.

use std::collections::HashSet;

use egui::{Button, DragAndDrop, LayerId, Order, Rect, RichText, Sense, Ui, vec2};
use rorocube_game::Destination;
use rorocube_schemas::{
    Kind, Role, Sources,
    ron::{Edit, ValuePath},
};
use rorocube_tools::project::{ContentRef, fresh_id};
use serde_json::json;

use crate::{
    action::{Action, Request},
    form::{Form, Slot},
    style,
    widgets::{heading_ui, long_list_ui, named, problems_ui},
};

/// A long chapter is drawn in runs of this many stages, so that those out of view can be left out.
const BLOCK: usize = 24;
const SPARE_SHOWN: usize = 100;

/// A stage being dragged: from a place in the campaign, or from anywhere else.
pub(crate) struct DraggedStage {
    pub id: String,
    pub from: Option<ValuePath>,
}

pub(super) fn chapters_ui(ui: &mut Ui, form: &mut Form, chapters: &Slot) {
    heading_ui(ui, t!("campaign.chapters"));
    form.items_ui(ui, chapters, |form, ui, chapter| {
        if let Some(name) = chapter.named(field!(Chapter::name)) {
            form.text_ui(ui, &name);
        }
        if let Some(stages) = chapter.named(field!(Chapter::stages)) {
            stages_ui(ui, form, &stages);
        }
        form.fields_ui(
            ui,
            chapter,
            &[field!(Chapter::id), field!(Chapter::name), field!(Chapter::stages)],
        );
    });

    let end = chapters.path.index(chapters.count());
    let new_chapter = |form: &Form, stage: &str| {
        let language = form.context.source_language();
        Edit::Set(
            end.clone(),
            json!({ field!(Chapter::id): fresh_id(), field!(Chapter::name): { language.0: "" }, field!(Chapter::stages): [stage] }),
        )
    };
    let row = ui.horizontal(|ui| {
        let picked = form.pick_ui(
            ui,
            &format!("add to {}", chapters.path),
            RichText::new(t!("campaign.new-chapter")),
            Kind::Stage,
            Vec::new(),
        );
        form.edits.extend(picked.map(|stage| new_chapter(form, &stage)));
        ui.weak(t!("campaign.or-drop-stage-here"));
    });
    if let Some(stage) = dropped(ui, row.response.rect.with_max_x(ui.max_rect().right())) {
        form.edits.push(new_chapter(form, &stage.id));
        take_out(form, &stage);
    }

    heading_ui(ui, t!("campaign.stages-in-no-campaign"));
    let spare =
        form.context.memo(ui.ctx(), "spare stages", (), || spare_stages(form.context.sources));
    let pool = ui.horizontal_wrapped(|ui| {
        for id in spare.iter() {
            chip_ui(ui, form, id, None);
        }
        ui.weak(t!("campaign.drag-stage-here-to"));
    });
    if let Some(stage) = dropped(ui, pool.response.rect.with_max_x(ui.max_rect().right())) {
        take_out(form, &stage);
    }

    if let Some((stage, pointer)) =
        DragAndDrop::payload::<DraggedStage>(ui.ctx()).zip(ui.ctx().pointer_interact_pos())
    {
        let painter =
            ui.ctx().layer_painter(LayerId::new(Order::Tooltip, egui::Id::unique("dragged stage")));
        let name = painter.layout_no_wrap(
            stage.id.clone(),
            egui::TextStyle::Body.resolve(ui.style()),
            ui.visuals().strong_text_color(),
        );
        painter.rect_filled(
            Rect::from_min_size(pointer + vec2(14.0, 8.0), name.size()).expand(4.0),
            4.0,
            ui.visuals().selection.bg_fill,
        );
        painter.galley(pointer + vec2(14.0, 8.0), name, style::ACCENT);
    }
}

/// The first of the stages that no campaign has.
fn spare_stages(sources: &Sources) -> Vec<String> {
    let named = Kind::Campaign.at_home(sources).flat_map(|file| file.mentions());
    let used: HashSet<_> = named
        .filter(|mention| mention.role == Role::Refers(Kind::Stage))
        .map(|mention| mention.text.as_str())
        .collect();
    let spare = Kind::Stage.at_home(sources).map(|file| file.id()).filter(|id| !used.contains(id));
    let mut ids: Vec<_> = spare.take(SPARE_SHOWN).map(str::to_owned).collect();
    ids.sort();
    ids
}

fn stages_ui(ui: &mut Ui, form: &mut Form, stages: &Slot) {
    let (id, sought) =
        (ui.make_persistent_id(&stages.path), form.sought_in(stages).map(|index| index / BLOCK));
    long_list_ui(ui, id, stages.count().div_ceil(BLOCK).max(1), sought, |ui, block| {
        block_ui(ui, form, stages, block * BLOCK)
    });
}

/// A run of a chapter's stages, from the one at `first`.
fn block_ui(ui: &mut Ui, form: &mut Form, stages: &Slot, first: usize) {
    let end = stages.count().min(first + BLOCK);
    let (items, mut chips): (Vec<_>, _) =
        ((first..end).filter_map(|index| stages.item(index)).collect(), Vec::new());
    let row = ui.horizontal_wrapped(|ui| {
        for item in &items {
            let area = chip_ui(
                ui,
                form,
                item.written.and_then(|id| id.as_str()).unwrap_or_default(),
                Some(&item.path),
            );
            form.mark(ui, item, area);
            chips.push(area);
        }
        if end == stages.count() {
            let picked = form.pick_ui(
                ui,
                &format!("add to {}", stages.path),
                RichText::new("+"),
                Kind::Stage,
                Vec::new(),
            );
            form.edits.extend(picked.map(|id| Edit::Set(stages.path.index(end), json!(id))));
        }
    });
    items
        .iter()
        .for_each(|item| problems_ui(ui, &form.context.problems_at(&form.file.path, &item.path)));

    let area = row.response.rect.with_max_x(ui.max_rect().right()).expand(4.0);
    let Some(pointer) = ui.ctx().pointer_interact_pos().filter(|pointer| area.contains(*pointer))
    else {
        return;
    };
    let is_before = |chip: &&Rect| {
        chip.bottom() < pointer.y - 4.0
            || chip.top() - 4.0 < pointer.y && chip.center().x < pointer.x
    };
    let gap = chips.iter().filter(is_before).count();
    if DragAndDrop::has_payload_of_type::<DraggedStage>(ui.ctx())
        && let Some(chip) = chips.get(gap.saturating_sub(1))
    {
        ui.painter().vline(
            if gap == 0 { chip.left() - 3.0 } else { chip.right() + 3.0 },
            chip.y_range(),
            (3.0, style::ACCENT),
        );
    }
    let (Some(stage), gap) = (dropped(ui, area), first + gap) else { return };
    match stage.from.as_ref().and_then(ValuePath::split_index) {
        Some((list, from)) if list == stages.path => {
            form.edits.push(Edit::Move(list.index(from), gap - usize::from(gap > from)))
        }
        _ => {
            form.edits.push(Edit::Insert(stages.path.index(gap), json!(stage.id)));
            take_out(form, &stage);
        }
    }
}

fn chip_ui(ui: &mut Ui, form: &mut Form, id: &str, from: Option<&ValuePath>) -> Rect {
    let language = form.context.source_language();
    let name = form
        .context
        .content
        .and_then(|content| Some(content.stages.get(id)?.stage.name.get(&language, &content.game)));
    let chip = named(ui.add(Button::new(id).sense(Sense::click_and_drag())), format!("stage {id}"));
    let chip = chip
        .on_hover_cursor(egui::CursorIcon::Grab)
        .on_hover_text(t!("campaign.name-drag-or-click", name = name.unwrap_or(id)));
    let stage = || DraggedStage { id: id.to_owned(), from: from.cloned() };
    chip.dnd_set_drag_payload(stage());
    egui::Popup::menu(&chip).show(|ui| {
        if ui.button(t!("common.go-to-id", id = id)).clicked() {
            form.context.ask(Action::GoTo(ContentRef::new(Kind::Stage, id)));
        }
        if ui.button(t!("common.play-this")).clicked() {
            form.context.ask(Action::Preview(Request::Open(Destination::Stage(id.into()))));
        }
        if from.is_some() && ui.button(t!("common.take-this-out")).clicked() {
            take_out(form, &stage());
        }
    });
    chip.rect
}

/// Outlines `area` while a stage is over it, and gives the stage once it is let go there.
fn dropped(ui: &Ui, area: Rect) -> Option<std::sync::Arc<DraggedStage>> {
    let is_over = ui
        .ctx()
        .pointer_interact_pos()
        .is_some_and(|pointer| area.intersect(ui.clip_rect()).contains(pointer));
    let stage = DragAndDrop::payload::<DraggedStage>(ui.ctx()).filter(|_| is_over)?;
    ui.painter().rect_stroke(area, 4.0, (1.0, style::ACCENT), egui::StrokeKind::Inside);
    ui.input(|input| input.pointer.any_released())
        .then(|| DragAndDrop::clear_payload(ui.ctx()))
        .and(Some(stage))
}

/// Takes a stage from where it was. A chapter goes with its last stage.
fn take_out(form: &mut Form, stage: &DraggedStage) {
    let Some((list, _)) = stage.from.as_ref().and_then(ValuePath::split_index) else { return };
    let count = form
        .file
        .parsed
        .as_ref()
        .and_then(|parsed| list.get(&parsed.value)?.as_array())
        .map_or(0, Vec::len);
    let chapter = ValuePath(list.0[..list.0.len() - 1].to_vec());
    form.edits
        .extend(if count == 1 { Some(chapter) } else { stage.from.clone() }.map(Edit::Remove));
}
