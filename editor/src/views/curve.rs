//! A campaign's curve: how often each model of a player wins each stage.

use egui::{CollapsingHeader, Ui, vec2};
use egui_plot::{Legend, Line, Points};
use rorocube_schemas::{
    Content,
    model::{BotId, Campaign, StageId},
};
use rorocube_tools::{
    balance::{Plan, QUICK_MODELS},
    simulate::Trial,
};

use crate::{context::PanelContext, panels::Study, style, widgets::plot};

/// A longer campaign has only its first stages plotted.
const MOST_STAGES: usize = 60;
const HEIGHT: f32 = 200.0;

/// Each trial is named by its bot, and its stage's position in the plot.
#[derive(Default)]
pub(super) struct Curve(Option<Study<(BotId, usize)>>);

fn winnable<'a>(content: &Content, campaign: &'a Campaign) -> Vec<&'a StageId> {
    let has_rate =
        |id: &&StageId| content.stages.get(*id).is_some_and(|it| it.stage.has_win_rate());
    campaign.stages().filter(has_rate).take(MOST_STAGES).collect()
}

impl Curve {
    pub fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext, id: &str) {
        let shown = CollapsingHeader::new(t!("curve.curve-difficulty"))
            .show_unindented(ui, |ui| self.plot_ui(ui, context, id));
        if shown.body_returned.is_none() {
            self.rest();
        }
    }

    /// Gives up the games in hand, while nobody is looking.
    pub fn rest(&mut self) {
        self.0.take_if(|study| !study.is_done());
    }

    fn plot_ui(&mut self, ui: &mut Ui, context: &mut PanelContext, id: &str) -> Option<()> {
        let content = context.at_difficulty(ui.ctx(), context.content?);
        let stages = winnable(&content, content.campaigns.get(id)?);
        if stages.is_empty() {
            ui.weak(t!("curve.only-stages-bots-can"));
            return None;
        }
        let bots = Vec::from_iter(QUICK_MODELS.iter().map(|id| BotId::from(*id)));
        let pairs =
            bots.iter().flat_map(|bot| stages.iter().enumerate().map(move |stage| (bot, stage)));
        let trials = pairs.filter_map(|(bot, (place, stage))| {
            Some(((bot.clone(), place), Trial::of(&content, stage, bot)?))
        });
        let study = Study::of(&mut self.0, ui, trials.collect());
        ui.horizontal_wrapped(|ui| {
            context.difficulty_ui(ui, &t!("curve.difficulty-to-plot"));
            ui.weak(t!(
                "curve.share-games-won-played",
                played = study.played(),
                planned = Plan::default().runs
            ));
        });
        let names: Vec<_> = stages
            .iter()
            .map(|id| {
                Some(&content.stages[*id].stage.number)
                    .filter(|it| !it.is_empty())
                    .unwrap_or(&id.0)
                    .clone()
            })
            .collect();
        let axes = plot("curve", HEIGHT)
            .legend(Legend::default().position(egui_plot::Corner::LeftBottom))
            .include_y(0.0)
            .include_y(100.0)
            .set_margin_fraction(vec2(0.04, 0.06))
            .x_grid_spacer(egui_plot::uniform_grid_spacer(|_| [1.0, 1.0, 1.0]))
            .x_axis_formatter(|mark, _| {
                names
                    .get(mark.value as usize)
                    .filter(|_| mark.value >= 0.0)
                    .cloned()
                    .unwrap_or_default()
            })
            .y_axis_formatter(|mark, _| format!("{}%", mark.value));
        axes.show(ui, |plot| {
            for (bot, ink) in bots.iter().zip(style::INKS) {
                let own = study
                    .trials
                    .iter()
                    .zip(&study.games)
                    .filter(|(trial, games)| trial.0.0 == *bot && !games.is_empty());
                let rates: Vec<_> = own
                    .map(|(trial, games)| {
                        [
                            trial.0.1 as f64,
                            100.0 * games.iter().filter(|it| it.won).count() as f64
                                / games.len() as f64,
                        ]
                    })
                    .collect();
                plot.points(Points::new(bot.0.clone(), rates.clone()).color(ink).radius(3.0));
                plot.line(Line::new(bot.0.clone(), rates).color(ink).width(2.0));
            }
        });
        Some(())
    }
}
