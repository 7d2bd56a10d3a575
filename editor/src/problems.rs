//! The list of problems.

use egui::{Button, ScrollArea, TextFormat, TextStyle, Ui, text::LayoutJob};
use rorocube_schemas::Problem;

/// More than this are counted, not listed.
const LISTED: usize = 200;

/// Gives the problem that was clicked.
pub(crate) fn problems_ui<'a>(ui: &mut Ui, problems: &'a [Problem]) -> Option<&'a Problem> {
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    ui.horizontal(|ui| {
        ui.strong("Problems");
        match (errors, problems.len() - errors) {
            (0, 0) => ui.weak("None. The game is playing exactly what you see."),
            (errors, warnings) => {
                ui.label(format!("Errors: {errors}. Warnings: {warnings}. Click one to go to it."))
            }
        };
    });
    let mut clicked = None;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for problem in problems.iter().take(LISTED) {
            let visuals = ui.visuals();
            let tone =
                if problem.is_error() { visuals.error_fg_color } else { visuals.warn_fg_color };
            let parts = [
                (format!("{}:{}:{}  ", problem.file, problem.line, problem.column), tone),
                (format!("{}\n", problem.message), visuals.strong_text_color()),
                (problem.help.clone(), visuals.text_color()),
            ];
            let mut job = LayoutJob::default();
            for (text, color) in parts {
                job.append(
                    &text,
                    0.0,
                    TextFormat::simple(TextStyle::Body.resolve(ui.style()), color),
                );
            }
            if ui
                .add(Button::new(job).wrap().frame_when_inactive(false))
                .on_hover_text(problem.code.name())
                .clicked()
            {
                clicked = Some(problem);
            }
        }
        if problems.len() > LISTED {
            ui.weak(format!("and {} more", problems.len() - LISTED));
        }
    });
    clicked
}
