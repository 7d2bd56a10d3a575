//! "This bot should win this often": finds the figure that makes it so, and edits the stage.

use std::sync::Arc;

use egui::{DragValue, Ui};
use rorocube_schemas::{Content, SourceFile, model::BotId, ron::ValuePath};
use rorocube_tools::{
    balance::{Estimate, Measure, Series},
    tune::{Figure, Request, Tuning},
};

use crate::{
    action::Action,
    context::PanelContext,
    job::Job,
    widgets::{Choice, named, picker_ui},
};

/// What the aim starts at, for a win rate.
const USUAL_WINS: f64 = 60.0;

#[derive(Default)]
pub(super) struct Tuner {
    /// The file that the choices and the message are about.
    file: String,
    bot: Option<BotId>,
    aim: Option<(Measure, f64)>,
    field: Option<ValuePath>,
    search: Option<Search>,
    message: String,
}

struct Search {
    /// The stage's file as it was at the start.
    file: Arc<SourceFile>,
    figure: Figure,
    news: Job<News>,
}

enum News {
    Tried(i64, Estimate),
    Done(Option<Tuning>),
}

impl Tuner {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        context: &mut PanelContext,
        (content, file): (&Arc<Content>, &SourceFile),
        all: &[Series],
    ) {
        if self.file != file.path {
            *self = Self { file: file.path.clone(), ..Self::default() };
        }
        self.follow(context, file);
        let Some(series) = all.iter().find(|it| Some(&it.bot) == self.bot.as_ref()).or(all.first())
        else {
            return;
        };
        let key = (file.path.clone(), context.difficulty.clone(), Arc::as_ptr(content).addr());
        let figures = context.memo(ui.ctx(), "figures", key, || {
            Figure::all(content, &series.stage, &context.difficulty)
        });
        let Some(figure) =
            figures.iter().find(|it| Some(&it.path) == self.field.as_ref()).or(figures.first())
        else {
            return;
        };
        let measure = series.estimate.measure();
        let usual =
            if measure == Measure::Wins { USUAL_WINS } else { series.estimate.value.round() };
        let mut aim = self.aim.filter(|it| it.0 == measure).map_or(usual, |it| it.1);

        ui.separator();
        ui.horizontal_wrapped(|ui| {
            let bots = || all.iter().map(|it| Choice::plain(&it.bot.0)).collect();
            self.bot =
                picker_ui(ui, &t!("tuner.bot-to-tune-for"), series.bot.0.clone(), bots, None)
                    .map(BotId)
                    .or(self.bot.take());
            let (caption, most) = match measure {
                Measure::Score => (t!("tuner.should-score"), u32::MAX),
                Measure::Length => (t!("tuner.should-last"), u32::MAX),
                _ => (t!("tuner.should-win"), 100),
            };
            let caption = ui.label(caption);
            let drag =
                DragValue::new(&mut aim).range(0..=most).max_decimals(0).suffix(measure.unit());
            if ui.add(drag).labelled_by(caption.id).changed() {
                self.aim = Some((measure, aim));
            }
            ui.label(t!("tuner.by-changing"));
            let names = || figures.iter().map(|it| Choice::plain(&it.path.to_string())).collect();
            if let Some(name) =
                picker_ui(ui, &t!("tuner.figure-to-tune"), figure.path.to_string(), names, None)
            {
                self.field =
                    figures.iter().map(|it| it.path.clone()).find(|it| it.to_string() == name);
            }
            if self.search.is_some() {
                ui.spinner();
                if ui.button(t!("common.stop")).clicked() {
                    (self.search, self.message) = (None, String::new());
                }
            } else if ui
                .button(t!("tuner.tune"))
                .on_hover_text(t!("tuner.finds-value-confirms-on"))
                .clicked()
            {
                let request = Request::new(
                    series.stage.clone(),
                    context.difficulty.clone(),
                    series.bot.clone(),
                    (measure, aim),
                );
                self.start(ui, content, request, figure.clone());
            }
        });
        if !self.message.is_empty() {
            named(ui.weak(&self.message), self.message.clone());
        }
    }

    fn start(&mut self, ui: &Ui, content: &Arc<Content>, request: Request, figure: Figure) {
        let Some(file) = content.stages.get(&request.stage).map(|it| it.file.clone()) else {
            return;
        };
        let (content, own) = (content.clone(), figure.clone());
        let news = Job::stream(ui.ctx(), move |outlet| {
            let tried = |value, estimate| _ = outlet.send(News::Tried(value, estimate));
            outlet.send(News::Done(request.run(&content, &own, tried, || outlet.is_wanted())))
        });
        (self.search, self.message) = (Some(Search { file, figure, news }), String::new());
    }

    /// Takes in the search's news, and makes the edit once it has found a value.
    fn follow(&mut self, context: &mut PanelContext, file: &SourceFile) {
        let Some(search) = self.search.take() else { return };
        if *search.file != *file {
            self.message = t!("tuner.stage-changed-so-tuning");
            return;
        }
        let (figure, field) = (&search.figure, search.figure.path.to_string());
        for news in search.news.news() {
            let is_done = matches!(news, News::Done(_));
            self.message = match news {
                News::Tried(value, estimate) => t!(
                    "tuner.trying-field-value-estimate",
                    field = field,
                    value = value,
                    estimate = estimate
                ),
                News::Done(None) => t!("tuner.field-cannot-be-changed", field = field),
                News::Done(Some(Tuning { value, estimate, is_met: true, .. })) => {
                    let edits = Vec::from_iter((value != figure.value).then(|| figure.edit(value)));
                    context.ask(Action::Edit { file: file.path.clone(), edits, gesture: None });
                    t!(
                        "tuner.field-now-value-and",
                        field = field,
                        value = value,
                        before = figure.value,
                        estimate = estimate
                    )
                }
                News::Done(Some(Tuning { value, estimate, tried, .. })) => t!(
                    "tuner.no-value-field-from",
                    field = field,
                    least = tried.0,
                    most = tried.1,
                    value = value,
                    estimate = estimate
                ),
            };
            if is_done {
                return;
            }
        }
        self.search = Some(search);
    }
}
