//! How bots fare on the open stage. They play in the background, and start again when its figures change.

mod study;
mod tuner;

use std::cmp::Reverse;

use egui::{Button, Grid, Rect, RichText, ScrollArea, Sense, Ui, vec2};
use egui_plot::Line;
use rorocube_schemas::{
    Content, Kind, LinkedStage, SourceFile, defaults,
    model::{Band, Between, BotId, Percent, Seconds, StageId},
    ron::Edit,
};
use rorocube_sim::{Play, Ticks};
use rorocube_tools::{
    balance::{Measure, Plan, SAMPLE, Series, SkillTrial},
    simulate::Trial,
};
use serde_json::json;

pub(crate) use self::study::Study;
use self::tuner::Tuner;
use crate::{
    action::{Action, Request},
    context::PanelContext,
    job::Job,
    style,
    widgets::{named, plot},
};

/// The one default bot that models no person.
const BASELINE: &str = "baseline";
/// The least height of the plot, and the most.
const PLOT: (f32, f32) = (110.0, 260.0);

#[derive(Default)]
pub(crate) struct Balance {
    study: Option<Study<BotId>>,
    /// The stage's skill, which is found once the bots have played.
    rating: Option<Rating>,
    tuner: Tuner,
    /// A lost game being played again, to be watched.
    loss: Option<Job<(StageId, Play)>>,
}

struct Rating {
    trial: SkillTrial,
    finding: Option<Job<f64>>,
    skill: Option<f64>,
}

/// The models of people, and any other bots that the stage has bands for; the slowest first.
fn trials(content: &Content, stage: &StageId) -> Vec<(BotId, Trial)> {
    let bands = |linked: &LinkedStage| Vec::from_iter(linked.stage.balance.keys().cloned());
    let mut bots = content.stages.get(stage).map(bands).unwrap_or_default();
    let standard = defaults::at_home(Kind::Bot).filter(|file| file.id() != BASELINE);
    bots.extend(standard.map(|file| BotId::from(file.id())));
    bots.sort_by_key(|id| {
        (Reverse(content.bots.get(id).map(|bot| (bot.plan_ms, bot.key_ms))), id.clone())
    });
    bots.dedup();
    bots.into_iter()
        .filter_map(|bot| Some((bot.clone(), Trial::of(content, stage, &bot)?)))
        .collect()
}

impl Balance {
    /// Gives up the games in hand, while nobody is looking.
    pub fn rest(&mut self) {
        self.study.take_if(|study| !study.is_done());
        self.rating.take_if(|rating| rating.skill.is_none());
    }

    fn skill_ui(&mut self, ui: &mut Ui, trial: Option<SkillTrial>) {
        self.rating.take_if(|rating| Some(&rating.trial) != trial.as_ref());
        let Some(trial) = trial else { return };
        if self.rating.is_none() && self.study.as_ref().is_some_and(Study::is_done) {
            let own = trial.clone();
            let finding = Job::stream(ui.ctx(), move |outlet| {
                outlet.send(own.rate(Plan::default().seed, || outlet.is_wanted())?)
            });
            self.rating = Some(Rating { trial, finding: Some(finding), skill: None });
        }
        let skill = self.rating.as_mut().and_then(|rating| {
            rating.skill = rating.skill.or(Job::finish(&mut rating.finding));
            rating.skill
        });
        ui.label(t!(
            "balance.skill-needed-skill",
            skill = skill.map_or("…".into(), |it| format!("{it:.1}"))
        ))
        .on_hover_text(t!("balance.skill-at-which-half"));
    }

    pub fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext, file: Option<&SourceFile>) {
        if let Some((stage, play)) = Job::finish(&mut self.loss) {
            context.ask(Action::Preview(Request::Watch(stage, play.into())));
        }
        let Some((file, content)) =
            file.filter(|file| file.kind == Some(Kind::Stage)).zip(context.content)
        else {
            ui.weak(t!("balance.open-stage-and-bots"));
            return self.rest();
        };
        let stage = StageId::from(file.id());
        let (whole, content) = (content, &*context.at_difficulty(ui.ctx(), content));
        let wanted = trials(content, &stage);
        ui.horizontal_wrapped(|ui| {
            context.difficulty_ui(ui, &t!("balance.difficulty-to-balance"));
            self.skill_ui(ui, SkillTrial::of(content, &stage));
        });
        let study = Study::of(&mut self.study, ui, wanted);
        let all: Vec<_> = study
            .trials
            .iter()
            .zip(&study.games)
            .map(|((bot, _), games)| Series::new(content, &stage, bot, games.clone()))
            .collect();

        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.weak(t!(
                "balance.games-played-by-each",
                played = study.played(),
                planned = Plan::default().runs
            ));
            Grid::new("bots").show(ui, |ui| {
                for ((series, (_, trial)), ink) in
                    all.iter().zip(&study.trials).zip(style::INKS.into_iter().cycle())
                {
                    ui.label(RichText::new(&series.bot.0).color(ink));
                    interval_ui(ui, series, &all, ink);
                    let tone = if series.ok {
                        ui.visuals().text_color()
                    } else {
                        ui.visuals().error_fg_color
                    };
                    let verdict = if series.ok { String::new() } else { t!("balance.out-band") };
                    named(
                        ui.colored_label(tone, format!("{}{verdict}", series.estimate)),
                        format!("{}: {}{verdict}", series.bot, series.estimate),
                    );
                    let loss = series.typical_loss().map(|game| game.seed);
                    let watch = ui
                        .add_enabled(loss.is_some(), Button::new(t!("balance.watch-loss")).small());
                    if let Some(seed) =
                        loss.filter(|_| named(watch, format!("watch {}", series.bot)).clicked())
                    {
                        let (stage, trial) = (stage.clone(), trial.clone());
                        self.loss = Some(Job::start(ui.ctx(), move || {
                            (stage, trial.play(seed).back_to(Ticks::ZERO))
                        }));
                    }
                    let adopt = ui.add_enabled(
                        series.runs == Plan::default().runs as usize,
                        Button::new(t!("balance.declare")).small(),
                    );
                    if named(adopt, format!("declare {}", series.bot))
                        .on_hover_text(t!("balance.make-this-interval-band"))
                        .clicked()
                    {
                        let edit = Edit::Set(
                            context
                                .difficulty
                                .place()
                                .key(field!(Stage::balance))
                                .key(&series.bot.0),
                            json!(band_around(series)),
                        );
                        context.ask(Action::Edit {
                            file: file.path.clone(),
                            edits: vec![edit],
                            gesture: None,
                        });
                    }
                    ui.end_row();
                }
            });
            self.tuner.ui(ui, context, (whole, file), &all);
            // The plot folds away, since a low panel has room for only part of it.
            let room = ui.clip_rect().height()
                - ui.min_rect().height()
                - 2.0 * ui.spacing().interact_size.y;
            let fold = egui::CollapsingHeader::new(t!("balance.median-score-by-seconds"))
                .id_salt(room >= PLOT.0);
            let shown = fold.default_open(room >= PLOT.0).show_unindented(ui, |ui| {
                plot("scores", room.clamp(PLOT.0, PLOT.1))
                    .set_margin_fraction(vec2(0.03, 0.1))
                    .show(ui, |plot| {
                        for (series, ink) in all.iter().zip(style::INKS.into_iter().cycle()) {
                            let curve =
                                (0_u32..).zip(series.score_curve()).map(|(sample, scores)| {
                                    [f64::from(sample * SAMPLE.0 / Ticks::PER_SECOND), scores[1]]
                                });
                            plot.line(
                                Line::new(series.bot.0.clone(), curve.collect::<Vec<_>>())
                                    .color(ink)
                                    .width(2.0),
                            );
                        }
                    })
                    .response
            });
            if let Some(plot) = shown.body_returned.filter(|_| shown.openness < 1.0) {
                plot.scroll_to_me(None);
            }
        });
    }
}

fn band_around(series: &Series) -> Band {
    let (low, high) =
        (series.estimate.low as u32, series.estimate.high.unwrap_or(f64::MAX).ceil() as u32);
    match series.estimate.measure() {
        Measure::Score => Band::Score(low, high),
        Measure::Length => Band::Lasts(Seconds(low), Seconds(high)),
        _ => Band::Wins(Percent(low), Percent(high)),
    }
}

/// The band as a box, the interval as a bar, and the estimate as a dot.
fn interval_ui(ui: &mut Ui, series: &Series, all: &[Series], ink: egui::Color32) {
    let (area, response) = ui.allocate_exact_size(vec2(120.0, 16.0), Sense::hover());
    let highest = |series: &Series| {
        series
            .estimate
            .high
            .unwrap_or(series.estimate.value)
            .max(series.band.map_or(0, |band| band.bounds().1).into())
    };
    let most = match series.estimate.measure() {
        Measure::Wins => 100.0,
        own => {
            all.iter().filter(|it| it.estimate.measure() == own).map(highest).fold(1.0, f64::max)
        }
    };
    let (x, painter) =
        (|value: f64| area.left() + area.width() * (value / most).min(1.0) as f32, ui.painter());
    painter.rect_filled(area, 3.0, style::GUTTER);
    if let Some(Between(least, most)) = series.band.map(Band::bounds) {
        painter.rect_filled(
            Rect::from_x_y_ranges(x(least.into())..=x(most.into()), area.y_range()),
            3.0,
            ink.gamma_multiply(0.3),
        );
        response.on_hover_text(t!("balance.declared-band-band", band = series.intended()));
    }
    painter.hline(
        x(series.estimate.low)..=x(series.estimate.high.unwrap_or(most)),
        area.center().y,
        (2.0, ink),
    );
    painter.circle_filled(egui::pos2(x(series.estimate.value), area.center().y), 4.0, ink);
}
