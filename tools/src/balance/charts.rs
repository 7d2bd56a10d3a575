//! The report's charts, as SVG.

use maud::{Markup, html};
use rorocube_schemas::{
    Content,
    model::{Between, BotId, DifficultyId, StageId},
};
use rorocube_sim::Ticks;

use super::{MODELS, Measure, Rating, SAMPLE, Series};

/// Told apart with any kind of colour blindness.
const INKS: [&str; 6] = ["#e69f00", "#0a84d0", "#009e73", "#cc79a7", "#d55e00", "#56b4e9"];
const LEFT: f64 = 56.0;
const TOP: f64 = 12.0;

pub(super) fn ink<T: PartialEq>(all: &[&T], one: &T) -> &'static str {
    INKS[all.iter().position(|known| *known == one).unwrap_or(0) % INKS.len()]
}

/// Whether a curve goes on from one stage to the other.
fn are_joined(content: &Content, stages: [&StageId; 2]) -> bool {
    let [first, second] = stages.map(|stage| content.campaign_of(stage).map(|(id, _)| id));
    first == second
}

/// The stages' ids, under their columns.
fn columns(stages: &[&StageId], pitch: f64, height: f64) -> Markup {
    html! {
        @for (column, stage) in stages.iter().enumerate() {
            text text-anchor="end" transform={ "translate(" ((LEFT + pitch * (column as f64 + 0.5)).round()) " " (height + 30.0) ") rotate(-40)" } { (stage.0) }
        }
    }
}

/// Each difficulty's skill from stage to stage.
pub(super) fn skills(content: &Content, all: &[Rating], difficulties: &[&DifficultyId]) -> Markup {
    let mut seen = std::collections::HashSet::new();
    let stages: Vec<_> = all.iter().map(|it| &it.stage).filter(|it| seen.insert(*it)).collect();
    let (width, height) = (1000.0, 260.0);
    let pitch = width / stages.len().max(1) as f64;
    let y = |skill: f64| (TOP + height * (1.0 - skill / (MODELS.len() + 1) as f64)).round();
    let place = |rating: &Rating| {
        let column = stages.iter().position(|stage| **stage == rating.stage).unwrap_or(0) as f64;
        ((LEFT + pitch * (column + 0.5)).round(), y(rating.skill))
    };
    let curves = all
        .chunk_by(|a, b| a.difficulty == b.difficulty && are_joined(content, [&a.stage, &b.stage]));
    html! {
        svg viewBox={ "0 0 " (LEFT + width) " " (height + 100.0) } role="img" aria-label="Skill by stage" {
            @for (skill, model) in (1..).zip(MODELS) {
                line.rule x1=(LEFT) x2=(LEFT + width) y1=(y(skill.into())) y2=(y(skill.into())) {}
                text x=(LEFT - 6.0) y=(y(skill.into()) + 4.0) text-anchor="end" { (model) }
            }
            (columns(&stages, pitch, height))
            @for curve in curves {
                @let ink = ink(difficulties, &curve[0].difficulty);
                polyline fill="none" stroke=(ink) stroke-width="2" points=(points(curve.iter().map(place))) {}
                @for rating in curve {
                    circle cx=(place(rating).0) cy=(place(rating).1) r="4" fill=(ink) {
                        title { (rating.stage.0) ", " (rating.difficulty.0) ": " (rating.skill) }
                    }
                }
            }
        }
    }
}

fn points(points: impl Iterator<Item = (f64, f64)>) -> String {
    points.map(|(x, y)| format!("{x:.1},{y:.1} ")).collect()
}

/// Level lines with their figures, from 0 to `most`.
fn rules(width: f64, height: f64, most: f64, unit: &str) -> Markup {
    html! {
        @for quarter in [0.0, 0.25, 0.5, 0.75, 1.0] {
            @let y = TOP + height * (1.0 - quarter);
            line.rule x1=(LEFT) x2=(LEFT + width) y1=(y) y2=(y) {}
            text x=(LEFT - 6.0) y=(y + 4.0) text-anchor="end" { (format!("{:.0}{unit}", most * quarter)) }
        }
    }
}

/// Each bot's win rate from stage to stage, with its interval, over its band.
pub(super) fn difficulty(content: &Content, all: &[Series], bots: &[&BotId]) -> Markup {
    let rated: Vec<_> =
        all.iter().filter(|series| series.estimate.measure() == Measure::Wins).collect();
    let mut stages: Vec<&StageId> = rated.iter().map(|series| &series.stage).collect();
    stages.dedup();
    let (width, height) = (1000.0, 260.0);
    let pitch = width / stages.len().max(1) as f64;
    let lane = (pitch * 0.7 / bots.len().max(1) as f64).min(14.0);
    let y = |percent: f64| (TOP + height * (1.0 - percent / 100.0)).round();
    let x = |series: &Series| {
        let column = stages.iter().position(|stage| **stage == series.stage).unwrap_or(0) as f64;
        let place = bots.iter().position(|bot| **bot == series.bot).unwrap_or(0) as f64;
        (LEFT + pitch * (column + 0.5) + lane * (place - (bots.len() as f64 - 1.0) / 2.0)).round()
    };
    html! {
        svg viewBox={ "0 0 " (LEFT + width) " " (height + 100.0) } role="img" aria-label="Win rate by stage" {
            (rules(width, height, 100.0, "%"))
            (columns(&stages, pitch, height))
            @for bot in bots {
                @let own = || rated.iter().filter(|series| series.bot == **bot);
                g fill=(ink(bots, bot)) stroke=(ink(bots, bot)) {
                    @for curve in Vec::from_iter(own()).chunk_by(|a, b| are_joined(content, [&a.stage, &b.stage])) {
                        polyline fill="none" stroke-width="2" points=(points(curve.iter().map(|series| (x(series), y(series.estimate.value))))) {}
                    }
                    @for series in own() {
                        @if let Some(Between(least, most)) = series.band.map(|band| band.bounds()) {
                            rect stroke="none" opacity="0.18" x=(x(series) - lane / 2.0) width=(lane) y=(y(most.into())) height=(y(least.into()) - y(most.into())) {}
                        }
                        line x1=(x(series)) x2=(x(series)) y1=(y(series.estimate.low)) y2=(y(series.estimate.high.unwrap_or(100.0))) {}
                        circle cx=(x(series)) cy=(y(series.estimate.value)) r=(if series.ok { 4 } else { 7 }) stroke=[(!series.ok).then_some("#e02020")] stroke-width="3" {
                            title { (series.stage.0) ", " (bot.0) ": " (series.estimate.to_string()) }
                        }
                    }
                }
            }
        }
    }
}

/// Each bot's median score over time, and the half of its games that lie nearest.
pub(super) fn scores(stage: &[Series], bots: &[&BotId]) -> Markup {
    let curves: Vec<_> =
        stage.iter().map(|series| (ink(bots, &series.bot), series.score_curve())).collect();
    let (width, height) = (460.0, 150.0);
    let samples = curves
        .iter()
        .map(|(_, curve)| curve.len() - 1)
        .max()
        .unwrap_or(0)
        .max(1)
        .next_multiple_of(4) as f64;
    let highest = curves
        .iter()
        .flat_map(|(_, curve)| curve)
        .map(|quartiles| quartiles[2])
        .fold(4.0, f64::max);
    let step = 10_f64.powf((highest / 4.0).log10().floor());
    let most = (highest / 4.0 / step).ceil() * step * 4.0;
    let line = |curve: &[[f64; 3]], quartile: usize| {
        let point = |(sample, scores): (usize, &[f64; 3])| {
            (LEFT + width * sample as f64 / samples, TOP + height * (1.0 - scores[quartile] / most))
        };
        curve.iter().enumerate().map(point).collect::<Vec<_>>()
    };
    html! {
        svg viewBox={ "0 0 " (LEFT + width + 24.0) " " (height + 36.0) } role="img" aria-label="Score over time" {
            (rules(width, height, most, ""))
            @for quarter in [0.0, 0.25, 0.5, 0.75, 1.0] {
                text x=(LEFT + width * quarter) y=(height + 30.0) text-anchor="middle" { (samples * quarter * f64::from(SAMPLE.0 / Ticks::PER_SECOND)) " s" }
            }
            @for (ink, curve) in &curves {
                polygon fill=(ink) opacity="0.18" points=(points(line(curve, 0).into_iter().chain(line(curve, 2).into_iter().rev()))) {}
                polyline fill="none" stroke=(ink) stroke-width="2" points=(points(line(curve, 1).into_iter())) {}
            }
        }
    }
}
