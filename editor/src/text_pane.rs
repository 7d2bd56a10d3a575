//! The RON text of one file.

use std::ops::Range;

use egui::{
    Align, Align2, Id, ScrollArea, TextBuffer, TextEdit, TextStyle, Ui,
    text::{CCursor, CCursorRange},
    vec2,
};
use rorocube_schemas::Problem;

use crate::{documents::Document, highlight::highlight};

/// The name by which screen readers and tests find the pane.
const NAME: &str = "RON text";

/// Gives the new text if it was typed in. `jump` is bytes of the document to select and scroll to.
pub(crate) fn text_ui(
    ui: &mut Ui,
    document: &Document,
    problems: &[Problem],
    jump: Option<Range<usize>>,
) -> Option<String> {
    let (text, mut view) = (document.text(), document.view());
    let before = |at: usize| text[..text.floor_char_boundary(at)].replace("\r\n", "\n");
    let tone = |problem: &Problem| {
        if problem.is_error() { ui.visuals().error_fg_color } else { ui.visuals().warn_fg_color }
    };
    let own = problems.iter().filter(|problem| problem.file == document.current.path);
    let marks: Vec<_> = own
        .map(|problem| {
            (before(problem.span.start).len()..before(problem.span.end).len(), tone(problem))
        })
        .collect();

    let (id, font) =
        (Id::unique((NAME, &document.current.path)), TextStyle::Monospace.resolve(ui.style()));
    let jump =
        jump.map(|span| [span.start, span.end].map(|at| CCursor::new(before(at).chars().count())));
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    // The editor's own history spans all files, and takes the place of the widget's.
    state.clear_undoer();
    if let Some([start, end]) = jump {
        state.cursor.set_char_range(Some(CCursorRange::two(start, end)));
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    state.store(ui.ctx(), id);

    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _: f32| {
        ui.painter().layout_job(highlight(text.as_str(), &font, &marks))
    };
    let gutter = font.size * 3.0;
    let pane = ScrollArea::both().id_salt(id).auto_shrink(false).show(ui, |ui| {
        let room = ui.available_size() - vec2(gutter + ui.spacing().item_spacing.x * 2.0, 0.0);
        let edit = TextEdit::multiline(&mut view)
            .id(id)
            .code_editor()
            .min_size(room)
            .desired_width(room.x)
            .layouter(&mut layouter);
        let output = ui
            .horizontal_top(|ui| {
                ui.add_space(gutter);
                edit.show(ui)
            })
            .inner;
        ui.ctx().accesskit_node_builder(id, |node| node.set_label(NAME));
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
        if let Some([start, _]) = jump {
            let caret = output.galley.pos_from_cursor(start).translate(output.galley_pos.to_vec2());
            ui.scroll_to_rect(caret.expand2(vec2(0.0, font.size * 3.0)), None::<Align>);
        }
        output.response.changed()
    });
    pane.inner.then_some(view)
}
