//! `roro balance`.

use std::path::PathBuf;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use rorocube_schemas::{Content, Kind, folder};
use rorocube_tools::balance::{self, Plan, Rating, Results, Series};
use serde_json::json;

use super::{Project, difficulty_named, look_up};
use crate::{
    args::Balance,
    output::{Failure, Output, verdict},
};

pub fn run(project: &Project, args: &Balance, output: &Output) -> Result<(), Failure> {
    let content = project.content()?;
    rayon::ThreadPoolBuilder::new().num_threads(args.jobs.map_or(0, usize::from)).build_global()?;
    let results =
        if args.merge.is_empty() { play(&content, args)? } else { merge(&content, &args.merge)? };
    if let Some(path) = &args.html {
        project.write(path, balance::html(&content, &results).as_bytes())?;
    }
    let problems = results.problems(&content);
    output.result(json!(results), || {
        let annotations =
            problems.iter().filter(|_| args.github).map(|problem| project.annotation(problem));
        let bands = results.results.iter().filter(|series| series.band.is_some());
        let summary = match (bands.clone().count(), bands.filter(|series| !series.ok).count()) {
            (0, _) if !results.results.is_empty() => String::new(),
            (0, _) if !args.bot.is_empty() => "No band is declared for those bots here.".to_owned(),
            (0, _) => {
                "No stage here declares a band: give one `balance: {\"good\": Wins(50, 90)}`."
                    .to_owned()
            }
            (bands, 0) => format!("All {bands} bands hold, over {} games each.", results.plan.runs),
            (bands, failed) => format!("Out of band: {failed} of {bands}."),
        };
        let steps = match results.walls.len() {
            0 if summary.is_empty() => "No step is too steep.".to_owned(),
            0 => String::new(),
            walls => format!(" Walls: {walls}."),
        };
        let lines = table(&results.results).chain(results.skills.iter().map(rating));
        let summary = format!("{summary}{steps}").trim().to_owned();
        lines.chain(annotations).chain([summary]).collect::<Vec<_>>().join("\n")
    });
    if !args.github {
        output.problems(&problems);
    }
    verdict(results.ok)
}

fn play(content: &Content, args: &Balance) -> Result<Results, Failure> {
    let mut plan = Plan::default();
    (plan.runs, plan.seed) = (args.runs, args.seed);
    for id in &args.stage {
        plan.stages.push(look_up(Kind::Stage, id, &content.stages).map(|_| id.as_str().into())?);
    }
    for id in &args.bot {
        plan.bots.push(look_up(Kind::Bot, id, &content.bots).map(|_| id.as_str().into())?);
    }
    let named = match args.difficulty.iter().any(|id| id == "all") {
        true => content.game.difficulty_ids().into_iter().map(|id| id.0).collect(),
        false => args.difficulty.clone(),
    };
    for id in &named {
        let id = difficulty_named(&content.game, Some(id))?;
        plan.difficulties.extend((!plan.difficulties.contains(&id)).then_some(id));
    }
    plan.skill = args.skill;
    let shard = args.shard.unwrap_or_default();
    let pairs: usize = plan.contents(content).iter().map(|it| plan.pairs(&it.1, shard).len()).sum();
    let progress = ProgressBar::new(pairs as u64 * u64::from(plan.runs))
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?);
    let results = plan.run(content, shard, || progress.inc(1));
    progress.finish_and_clear();
    Ok(results)
}

fn merge(content: &Content, files: &[PathBuf]) -> anyhow::Result<Results> {
    let read = |path: &PathBuf| {
        let bytes = folder::read_limited(path)
            .with_context(|| format!("cannot read `{}`", path.display()))?;
        // PowerShell's `>` writes a byte-order mark, and may write UTF-16.
        serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0).with_context(|| {
            format!("`{}` is not what `roro balance --json` prints", path.display())
        })
    };
    Ok(Results::merge(content, files.iter().map(read).collect::<anyhow::Result<_>>()?)?)
}

fn table(all: &[Series]) -> impl Iterator<Item = String> {
    let widest = |cell: fn(&Series) -> &str| {
        all.iter().map(|series| cell(series).chars().count()).max().unwrap_or(0)
    };
    let (stages, bots) = (widest(|series| &series.stage.0), widest(|series| &series.bot.0));
    let is_varied = all.iter().any(|series| !series.difficulty.is_original());
    let width = widest(|series| &series.difficulty.0) + 2;
    all.iter().map(move |series| {
        let Series { stage, bot, estimate, .. } = series;
        let difficulty =
            if is_varied { format!("{:width$}", series.difficulty) } else { String::new() };
        let band = series.band.map_or(String::new(), |_| format!("  band {}", series.intended()));
        let verdict = if series.ok { "" } else { "  OUT OF BAND" };
        format!("{difficulty}{stage:stages$}  {bot:bots$}  {estimate:>24}{band}{verdict}")
    })
}

fn rating(Rating { stage, difficulty, skill, .. }: &Rating) -> String {
    format!("{stage} on {difficulty} takes a skill of {skill:.1}")
}
