//! The results as one HTML file. `maud` escapes all that is spliced in, so content stays text.

use maud::{Markup, html};
use rayon::prelude::*;
use rorocube_schemas::{
    Content,
    model::{BotId, DifficultyId, Text},
};

use super::{Measure, Results, Series, charts, film::film};
use crate::simulate::Trial;

/// The report. It loads nothing from anywhere.
pub fn html(content: &Content, results: &Results) -> String {
    let mut bots: Vec<_> = results.results.iter().map(|series| &series.bot).collect();
    bots.sort();
    bots.dedup();
    let contents = results.plan.contents(content);
    let stages: Vec<_> = results
        .results
        .par_chunk_by(|a, b| (&a.difficulty, &a.stage) == (&b.difficulty, &b.stage))
        .filter_map(|stage| {
            let (_, content) = contents.iter().find(|(id, _)| *id == stage[0].difficulty)?;
            Some(stage_section(content, stage, &bots))
        })
        .collect();
    let difficulties: Vec<_> = contents.iter().map(|(id, _)| id).collect();
    let banded = results.results.iter().filter(|series| series.band.is_some()).count();
    let failed: Vec<_> = results.results.iter().filter(|series| !series.ok).collect();
    let title = format!("Balance of {}", words(content, &content.game.name));
    let body = html! {
        p {
            @if failed.is_empty() { "All " (banded) " bands hold. " } @else { span.bad { "Out of band: " (failed.len()) " of " (banded) ". " } }
            "Each bot played each stage " (results.plan.runs) " times, from seed " (results.plan.seed) ". Bots are models of players."
        }
        ul {
            @for series in failed {
                li { a href={ "#" (label(series)) } { (label(series)) } ", " (series.bot.0) ": " (series.estimate.to_string()) ", meant to be " (series.intended()) }
            }
            @for wall in &results.walls {
                li { span.bad { "A wall: " } (wall.message()) }
            }
        }
        @if !results.skills.is_empty() {
            h2 { "Skill needed" }
            p { @for id in &difficulties { span.key style={ "background:" (charts::ink(&difficulties, id)) } {} (id.0) " " } }
            (charts::skills(content, &results.skills, &difficulties))
            p.note { "The skill at which half of a stage's games are won, on a scale through the four models of players." }
        }
        @for own in results.results.chunk_by(|a, b| a.difficulty == b.difficulty) {
            h2 { "Difficulty curve" (suffix(&own[0].difficulty, ": ")) }
            p { @for bot in bots.iter().filter(|bot| own.iter().any(|it| it.bot == ***bot)) { (key(&bots, bot)) " " } }
            (charts::difficulty(content, own, &bots))
        }
        p.note { "A dot is a win rate, its whisker the 99% confidence interval, and the box behind it the declared band. A band fails when the whisker misses it altogether." }
        @for stage in stages { (stage) }
    };
    crate::html::page(&title, "", Some(include_str!("player.js")), body)
}

fn words<'a>(content: &Content, text: &'a Text) -> &'a str {
    text.get(&content.game.languages[0].code.0.as_str().into(), &content.game)
}

fn suffix(difficulty: &DifficultyId, joint: &str) -> String {
    if difficulty.is_original() { String::new() } else { format!("{joint}{difficulty}") }
}

/// Names a stage at a difficulty, in headings and links.
fn label(series: &Series) -> String {
    format!("{}{}", series.stage, suffix(&series.difficulty, "/"))
}

fn key(bots: &[&BotId], bot: &BotId) -> Markup {
    html! { span.key style={ "background:" (charts::ink(bots, bot)) } {} (bot.0) }
}

fn stage_section(content: &Content, stage: &[Series], bots: &[&BotId]) -> Markup {
    let id = &stage[0].stage;
    let loss = |series: &Series| {
        let seed = series.typical_loss()?.seed;
        Some((seed, film(content, &Trial::of(content, id, &series.bot)?, seed)))
    };
    html! {
        section id=(label(&stage[0])) {
            h2 { (label(&stage[0])) " " small { (content.stages.get(id).map_or("", |linked| words(content, &linked.stage.name))) } }
            div.pair {
                div {
                    table {
                        tr { th { "Bot" } th { @match stage[0].estimate.measure() { Measure::Score => "Median score", Measure::Length => "Median length", Measure::Wins => "Wins" } " (99% interval)" } th { "Band" } th {} }
                        @for series in stage {
                            tr {
                                td { (key(bots, &series.bot)) }
                                td { (series.estimate.to_string()) }
                                td { (series.intended()) }
                                @if series.band.is_none() { td {} } @else if series.ok { td { "holds" } } @else { td.bad { "out of band" } }
                            }
                        }
                    }
                    @for series in stage {
                        @if let Some((seed, film)) = loss(series) {
                            details data-film=(film.to_string()) {
                                summary { "A typical loss by " (series.bot.0) " (seed " (seed) ")" }
                                canvas {}
                                button { "Play at 2×" } " " input type="range" value="0" aria-label="Time"; " " output {}
                            }
                        }
                    }
                }
                div { (charts::scores(stage, bots)) p.note { "Score over time: the median, and the middle half of the games." } }
            }
        }
    }
}
