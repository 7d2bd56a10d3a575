//! The Form panel: one file, in the view that suits its kind. Each view leaves what it does not
//! draw itself to the generated form, so a new field needs no code here.

mod assets;
mod attacks;
mod board;
mod campaign;
mod cube;
mod curve;
mod family;
mod game;
mod header;
mod inherited;
mod puzzle;
mod scoring;
mod screenplay;
mod waveforms;

use egui::{Frame, Panel, RichText, ScrollArea, Ui};
use rorocube_schemas::{
    Kind, SourceFile, defaults,
    ron::{Edit, ValuePath},
};
use rorocube_tools::project;
use serde_json::json;

use self::{
    assets::Browser,
    attacks::Range,
    board::Painter,
    header::header_ui,
    inherited::{from_defaults, is_overridden_by_parts},
};
pub(crate) use self::{campaign::DraggedStage, header::conflict_ui};
use crate::{
    action::Action,
    context::PanelContext,
    form::{Form, Reveal, Slot},
    locale::translate,
    names::label,
    widgets::heading_ui,
};

/// What the views remember from frame to frame.
#[derive(Default)]
pub(crate) struct Views {
    curve: curve::Curve,
    painter: Painter,
    browser: Browser,
    range: Range,
    puzzle: puzzle::Workshop,
    bench: cube::Bench,
    help: Option<String>,
}

impl Views {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        context: &mut PanelContext,
        file: &SourceFile,
        reveal: Option<&Reveal>,
    ) {
        if file.kind != Some(Kind::Campaign) {
            self.curve.rest();
        }
        let Some((kind, parsed)) = file.kind.zip(file.parsed.as_ref()) else {
            header_ui(ui, context, file);
            if file.kind.is_none() {
                return drop(ui.weak(t!("views.no-manifest-names-this")));
            }
            ui.weak(t!("views.this-file-not-ron"));
            return;
        };
        header_ui(ui, context, file);
        let fallback = context.memo(ui.ctx(), "inherited", file.path.clone(), || {
            let extended = || project::inherited(file.document()?, context.content?);
            from_defaults(file, context.sources).or_else(extended)
        });
        // A default manifest or theme is shown as an empty file that inherits all of it.
        let is_all_inherited = defaults::is_default(&file.path) && is_overridden_by_parts(kind);
        let empty = json!({});
        let root = Slot {
            path: ValuePath::default(),
            shape: kind.shape(),
            written: Some(if is_all_inherited { &empty } else { &parsed.value }),
            fallback: Option::as_ref(&fallback),
            inherits: false,
            removable: false,
        };
        Panel::bottom("help")
            .exact_size(44.0)
            .resizable(false)
            .frame(Frame::new().inner_margin(egui::Margin { top: 6, ..Default::default() }))
            .show(ui, |ui| {
                ui.label(
                    RichText::new(self.help.as_deref().unwrap_or(translate(&root.shape.doc)))
                        .size(12.0)
                        .weak(),
                );
            });

        let mut form = Form { context, file, edits: Vec::new(), gesture: None, reveal, help: None };
        ui.push_id(defaults::own_path(&file.path), |ui| match kind {
            Kind::Art | Kind::Audio => self.browser.ui(ui, &mut form, &root),
            // The little board stays in sight while the form under it is scrolled.
            Kind::Cube => {
                self.bench.ui(ui, &mut form);
                scrolled(ui, "form", |ui| form.fields_ui(ui, &root, &[]))
            }
            _ => scrolled(ui, "form", |ui| self.kind_ui(ui, &mut form, kind, &root)),
        });
        self.help = form.help.take();
        form.finish();
    }

    fn kind_ui(&mut self, ui: &mut Ui, form: &mut Form, kind: Kind, root: &Slot) {
        match kind {
            Kind::Stage | Kind::Scenario | Kind::Demo => {
                let mut hidden = family::ui(ui, form, root);
                let first = [field!(Stage::name), field!(Terms::goals), field!(Terms::clock_s)];
                if kind == Kind::Stage && !self.painter.is_alone {
                    for name in first.iter().filter(|name| !hidden.contains(name)) {
                        root.named(name)
                            .into_iter()
                            .for_each(|slot| form.slot_ui(ui, &label(name), &slot));
                    }
                    hidden.extend(first);
                    ui.separator();
                }
                self.painter.ui(ui, form, root);
                hidden.extend([field!(Terms::board), field!(Terms::frame), field!(Terms::marked)]);
                if self.painter.is_alone {
                    return;
                }
                if let Some(puzzle) =
                    root.named(field!(Stage::puzzle)).filter(|puzzle| puzzle.written.is_some())
                {
                    self.puzzle.ui(ui, form, &puzzle);
                    hidden.push(field!(Stage::puzzle));
                }
                ui.separator();
                form.fields_ui(ui, root, &hidden);
            }
            Kind::Game => game::ui(ui, form, root),
            Kind::Dialogue => {
                form.fields_ui(ui, root, &[field!(Dialogue::script)]);
                if let Some(script) = &root.named(field!(Dialogue::script)) {
                    screenplay::script_ui(ui, form, script);
                }
            }
            Kind::Character => {
                ui.horizontal(|ui| {
                    listing_ui(ui, form, field!(Game::cast), t!("views.in-character-select"));
                    if ui.button(t!("views.import-poses")).clicked() {
                        game::ask_for_files(
                            form,
                            project::Purpose::Poses(form.file.id().to_owned()),
                        );
                    }
                });
                form.fields_ui(ui, root, &[field!(Character::lines)]);
                heading_ui(ui, t!("views.lines"));
                if let Some(lines) = &root.named(field!(Character::lines)) {
                    screenplay::lines_ui(ui, form, lines);
                }
            }
            Kind::Campaign => {
                listing_ui(ui, form, field!(Game::campaigns), t!("views.in-start-menu"));
                listing_ui(ui, form, field!(Game::more_games), t!("views.in-more-games-menu"));
                self.curve.ui(ui, form.context, form.file.id());
                form.fields_ui(ui, root, &[field!(Campaign::chapters)]);
                if let Some(chapters) = &root.named(field!(Campaign::chapters)) {
                    campaign::chapters_ui(ui, form, chapters);
                }
            }
            Kind::Help => {
                listing_ui(ui, form, field!(Game::help), t!("views.in-help-menu"));
                form.fields_ui(ui, root, &[]);
            }
            Kind::Attacks => {
                if let Some(rows) = &root.named(field!(AttackTable::rows)) {
                    self.range.ui(ui, form, rows);
                }
                ui.separator();
                form.fields_ui(ui, root, &[field!(AttackTable::rows)]);
            }
            Kind::Ruleset => {
                if let Some(score) = &root.named(field!(Rules::score)) {
                    scoring::score_ui(ui, form, score);
                }
                ui.separator();
                form.fields_ui(ui, root, &[field!(Rules::score)]);
            }
            Kind::Text => {
                if let Some(lines) = root.named(field!(Words::lines)) {
                    lines.entries().iter().for_each(|(id, line)| form.slot_ui(ui, id, line));
                }
                form.fields_ui(ui, root, &[field!(Words::lines)]);
            }
            Kind::Replay | Kind::Translations => drop(ui.weak(t!("views.tools-write-this-file"))),
            _ => form.fields_ui(ui, root, &[]),
        }
    }
}

/// Leaves room for the scroll bar, which floats over the right edge.
fn scrolled<R>(ui: &mut Ui, name: &str, draw: impl FnOnce(&mut Ui) -> R) -> R {
    let inside = Frame::new().inner_margin(egui::Margin { right: 10, left: 2, top: 2, bottom: 24 });
    ScrollArea::vertical()
        .id_salt(name)
        .auto_shrink(false)
        .show(ui, |ui| inside.show(ui, draw).inner)
        .inner
}

/// Whether one of `game.ron`'s menus lists this file.
fn listing_ui(ui: &mut Ui, form: &mut Form, menu: &str, label: String) {
    let Some(game) =
        form.context.sources.get(Kind::Game.home()).and_then(|file| file.parsed.as_ref())
    else {
        return;
    };
    let (ids, own) = (game.value.get(menu).and_then(|ids| ids.as_array()), json!(form.file.id()));
    let place = ids.and_then(|ids| ids.iter().position(|id| *id == own));
    if ui.checkbox(&mut place.is_some(), label).clicked() {
        let edit = match place {
            Some(place) => Edit::Remove(ValuePath::from(menu).index(place)),
            None => project::listing(form.context.sources, menu, own),
        };
        form.context.ask(Action::Edit {
            file: Kind::Game.home().to_owned(),
            edits: vec![edit],
            gesture: None,
        });
    }
}
