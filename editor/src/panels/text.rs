//! The RON text of one file.

use std::ops::Range;

use egui::{
    Align, Align2, Id, Key, Modifiers, ScrollArea, TextBuffer, TextEdit, TextStyle, Ui,
    text::{CCursor, CCursorRange},
    text_edit::TextEditOutput,
    vec2,
};
use rorocube_schemas::{Role, SourceFile, defaults};
use rorocube_tools::project::ContentRef;

use super::highlight::highlight;
use crate::{action::Action, context::PanelContext, documents::view, locale::message, style};

/// `jump` is bytes to select and scroll to, and whether to take the keyboard there. Gives the id
/// that the caret is in, while the pane has the keyboard.
pub(crate) fn text_ui(
    ui: &mut Ui,
    context: &mut PanelContext,
    file: &SourceFile,
    jump: Option<(Range<usize>, bool)>,
) -> Option<ContentRef> {
    let Some(text) = file.text.as_deref() else {
        ui.weak(t!("text.this-file-cannot-be"));
        return None;
    };
    let is_default = defaults::is_default(&file.path);
    if is_default {
        ui.weak(t!("text.default-cannot-be-typed"));
    }
    let (mut shown, before) = (view(text), |at: usize| view(&text[..text.floor_char_boundary(at)]));
    let own: Vec<_> = context.problems.of(&file.path).collect();
    let marks: Vec<_> = own
        .iter()
        .map(|problem| {
            (
                before(problem.span.start).len()..before(problem.span.end).len(),
                style::tone(ui.visuals(), problem),
            )
        })
        .collect();

    let (id, font) =
        (Id::unique(("RON text", &file.path)), TextStyle::Monospace.resolve(ui.style()));
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    // The editor's own history spans all files, and takes the place of the widget's.
    state.clear_undoer();
    let jump = jump.map(|(span, takes_keys)| {
        let [start, end] =
            [span.start, span.end].map(|at| CCursor::new(before(at).chars().count()));
        state.cursor.set_char_range(Some(CCursorRange::two(start, end)));
        if takes_keys {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        start
    });
    state.store(ui.ctx(), id);

    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _: f32| {
        ui.painter().layout_job(highlight(text.as_str(), &font, &marks))
    };
    let gutter = font.size * 3.0;
    let pane = ScrollArea::both().id_salt(id).auto_shrink(false).show(ui, |ui| {
        let room = ui.available_size() - vec2(gutter + ui.spacing().item_spacing.x * 2.0, 0.0);
        let mut fixed = text;
        let buffer: &mut dyn TextBuffer = if is_default { &mut fixed } else { &mut shown };
        let edit = TextEdit::multiline(buffer)
            .id(id)
            .code_editor()
            .min_size(room)
            .desired_width(room.x)
            .layouter(&mut layouter);
        let row = ui.horizontal_top(|ui| {
            ui.add_space(gutter);
            edit.show(ui)
        });
        line_numbers_ui(ui, &row.inner);
        if let Some(start) = jump {
            let caret =
                row.inner.galley.pos_from_cursor(start).translate(row.inner.galley_pos.to_vec2());
            ui.scroll_to_rect(caret.expand2(vec2(0.0, font.size * 3.0)), None::<Align>);
        }
        row.inner
    });
    ui.ctx().accesskit_node_builder(id, |node| node.set_label(t!("text.ron-text")));
    let output = pane.inner;
    if output.response.changed() && !is_default {
        context.ask(Action::Type { file: file.path.clone(), view: shown });
        return None;
    }

    // The view has no carriage returns before its line feeds.
    let byte_at = |cursor: CCursor| {
        let mut starts = text.char_indices().filter(|(at, _)| !text[*at..].starts_with("\r\n"));
        starts.nth(usize::from(cursor.index)).map_or(text.len(), |(at, _)| at)
    };
    let hovered = output
        .response
        .hover_pos()
        .filter(|_| !own.is_empty())
        .map(|pointer| byte_at(output.galley.cursor_from_pos(pointer - output.galley_pos)));
    if let Some(problem) = own.iter().find(|problem| {
        hovered.is_some_and(|at| (problem.span.start..=problem.span.end).contains(&at))
    }) {
        output.response.response.clone().on_hover_text_at_pointer(format!(
            "{}\n{}",
            message(&problem.message),
            message(&problem.help)
        ));
    }
    let caret = byte_at(output.cursor_range.filter(|_| output.response.has_focus())?.primary);
    let mention = file
        .mentions()
        .iter()
        .find(|mention| (mention.span.start..=mention.span.end).contains(&caret))?;
    let (Role::Refers(kind) | Role::Defines(kind)) = mention.role else { return None };
    let is_clicked = output.response.clicked() && ui.input(|input| input.modifiers.command);
    if is_clicked || ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::F12)) {
        context.ask(Action::GoTo(ContentRef::new(kind, &mention.text)));
    }
    Some(ContentRef::new(kind, &mention.text))
}

fn line_numbers_ui(ui: &Ui, output: &TextEditOutput) {
    let font = TextStyle::Monospace.resolve(ui.style());
    for (line, row) in output.galley.rows.iter().enumerate() {
        let area = row.rect().translate(output.galley_pos.to_vec2());
        if ui.clip_rect().y_range().intersects(area.y_range()) {
            let place = egui::pos2(output.galley_pos.x - font.size, area.center().y);
            ui.painter().text(
                place,
                Align2::RIGHT_CENTER,
                line + 1,
                font.clone(),
                ui.visuals().weak_text_color(),
            );
        }
    }
}
