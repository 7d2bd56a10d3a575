//! The Problems panel: filtered, and gathered into groups.

use std::collections::{BTreeSet, HashMap};

use egui::{Button, RichText, ScrollArea, TextEdit, Ui, vec2};
use rorocube_schemas::{Problem, model::LanguageId};
use rorocube_tools::project::Place;

use crate::{
    action::Action,
    context::PanelContext,
    findings::untranslated_into,
    locale::message,
    style,
    widgets::{Choice, Icon, named, picker_ui, runs},
};

/// More rows than this are counted, not listed.
const LISTED: usize = 200;

#[derive(Clone, Copy, Default, PartialEq)]
enum Grouping {
    /// Only what a language lacks is gathered.
    #[default]
    Languages,
    Files,
    Codes,
}

#[derive(Default)]
pub(crate) struct Problems {
    filter: String,
    hides_warnings: bool,
    grouping: Grouping,
    /// The titles of the groups that are open.
    unfolded: BTreeSet<String>,
}

impl Grouping {
    const ALL: [Self; 3] = [Self::Languages, Self::Files, Self::Codes];

    fn name(self) -> String {
        match self {
            Self::Languages => t!("problems.as-list"),
            Self::Files => t!("problems.by-file"),
            Self::Codes => t!("problems.by-cause"),
        }
    }

    /// The title of a problem's group, if it has one.
    fn title(self, problem: &Problem, languages: &[LanguageId]) -> Option<String> {
        match (self, untranslated_into(problem, languages)) {
            (Self::Files, _) => Some(problem.file.clone()),
            (_, Some(language)) => Some(t!("problems.not-yet-written-in", language = language)),
            (Self::Codes, None) => Some(problem.code.name().to_owned()),
            (Self::Languages, None) => None,
        }
    }
}

impl Problems {
    pub fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext, is_checking: bool) {
        let problems = context.problems;
        match (problems.count(), is_checking) {
            (0, true) => return drop(ui.weak(t!("problems.checking"))),
            (0, false) => return drop(ui.colored_label(style::GOOD, t!("problems.no-problems"))),
            _ => {}
        }
        let errors = problems.all().take_while(|problem| problem.is_error()).count();
        ui.horizontal(|ui| self.choices_ui(ui, errors, problems.count() - errors));
        let groups = self.groups(context);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let mut room = LISTED;
            for (title, own) in &groups {
                let title = title
                    .as_ref()
                    .filter(|_| own.len() > 1 || self.grouping != Grouping::Languages);
                if room == 0 {
                    return drop(ui.weak(t!("problems.filter-list-to-see")));
                }
                room -= 1;
                let Some(title) = title else {
                    problem_ui(ui, context, own[0]);
                    continue;
                };
                if self.heading_ui(ui, title, own) {
                    ui.indent(title, |ui| {
                        own.iter()
                            .take(LISTED)
                            .for_each(|problem| problem_ui(ui, context, problem));
                        if own.len() > LISTED {
                            ui.weak(t!("common.and-count-more", count = own.len() - LISTED));
                        }
                    });
                }
            }
            if groups.is_empty() {
                ui.weak(t!("problems.filter-hides-them-all"));
            }
        });
    }

    fn choices_ui(&mut self, ui: &mut Ui, errors: usize, warnings: usize) {
        let tone =
            if errors > 0 { ui.visuals().error_fg_color } else { ui.visuals().weak_text_color() };
        ui.colored_label(tone, t!("problems.errors-count", count = errors));
        let mut shows_warnings = !self.hides_warnings;
        ui.checkbox(&mut shows_warnings, t!("problems.warnings-count", count = warnings));
        self.hides_warnings = !shows_warnings;
        let choices = || Grouping::ALL.map(|grouping| Choice::plain(&grouping.name())).into();
        if let Some(name) =
            picker_ui(ui, &t!("problems.grouping"), self.grouping.name(), choices, None)
        {
            self.grouping =
                Grouping::ALL.into_iter().find(|it| it.name() == name).unwrap_or_default();
        }
        let field = TextEdit::singleline(&mut self.filter)
            .hint_text(t!("common.filter"))
            .desired_width(f32::INFINITY);
        named(ui.add(field), t!("problems.filter-problems"));
    }

    /// In the order of their first problems, so that errors come first.
    fn groups<'a>(&self, context: &PanelContext<'a>) -> Vec<(Option<String>, Vec<&'a Problem>)> {
        let filter = self.filter.to_lowercase();
        let is_shown = |problem: &&Problem| {
            let text = || {
                format!("{} {} {}", problem.file, problem.code.name(), message(&problem.message))
                    .to_lowercase()
            };
            (problem.is_error() || !self.hides_warnings)
                && (filter.is_empty()
                    || Some(text()).is_some_and(|text| {
                        filter.split_whitespace().all(|word| text.contains(word))
                    }))
        };
        let (mut groups, mut positions) = (Vec::<(_, Vec<_>)>::new(), HashMap::new());
        for problem in context.problems.all().filter(is_shown) {
            let title = self.grouping.title(problem, &context.languages);
            let position = title
                .clone()
                .map_or(groups.len(), |title| *positions.entry(title).or_insert(groups.len()));
            if position == groups.len() {
                groups.push((title, Vec::new()));
            }
            groups[position].1.push(problem);
        }
        groups
    }

    /// Tells whether the group is open.
    fn heading_ui(&mut self, ui: &mut Ui, title: &str, own: &[&Problem]) -> bool {
        let name = format!("{title} ({})", own.len());
        let text = RichText::new(format!("    {name}")).color(style::tone(ui.visuals(), own[0]));
        let heading = named(ui.add(Button::new(text).truncate().frame_when_inactive(false)), name);
        if heading.clicked() && !self.unfolded.remove(title) {
            self.unfolded.insert(title.to_owned());
        }
        let is_open = self.unfolded.contains(title);
        let icon = if is_open { Icon::Open } else { Icon::Closed };
        icon.paint(
            ui.painter(),
            heading.rect.left_center() + vec2(9.0, 0.0),
            ui.visuals().weak_text_color(),
        );
        is_open
    }
}

fn problem_ui(ui: &mut Ui, context: &mut PanelContext, problem: &Problem) {
    let visuals = ui.visuals();
    let parts = [
        (format!("{}:{}  ", problem.file, problem.line), style::tone(visuals, problem)),
        (format!("{}\n", message(&problem.message)), visuals.strong_text_color()),
        (message(&problem.help), visuals.weak_text_color()),
    ];
    if ui.add(Button::new(runs(ui, parts)).wrap().frame_when_inactive(false)).clicked() {
        let Problem { file, path, span, .. } = problem.clone();
        context.ask(Action::Go(Place { file, path, span }));
    }
}
