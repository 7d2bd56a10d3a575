//! `roro balance`.

use std::{fs, path::PathBuf};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use rorocube_schemas::{Content, Kind};
use rorocube_tools::balance::{self, Plan, Results, Series};
use serde_json::json;

use super::{Project, look_up};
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
        let summary = match (results.results.len(), problems.len()) {
            (0, _) if !args.bot.is_empty() => "No band is declared for those bots here.".to_owned(),
            (0, _) => {
                "No stage here declares a band: give one `balance: {\"good\": Wins(50, 90)}`."
                    .to_owned()
            }
            (bands, 0) => format!("All {bands} bands hold, over {} games each.", results.plan.runs),
            (bands, failed) => format!("Out of band: {failed} of {bands}."),
        };
        table(&results.results).chain(annotations).chain([summary]).collect::<Vec<_>>().join("\n")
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
    let shard = args.shard.unwrap_or_default();
    let progress = ProgressBar::new(plan.pairs(content, shard).len() as u64 * u64::from(plan.runs))
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?);
    let results = plan.run(content, shard, || progress.inc(1));
    progress.finish_and_clear();
    Ok(results)
}

fn merge(content: &Content, files: &[PathBuf]) -> anyhow::Result<Results> {
    let read = |path: &PathBuf| {
        let bytes = fs::read(path).with_context(|| format!("cannot read `{}`", path.display()))?;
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
    all.iter().map(move |series| {
        let Series { stage, bot, estimate, .. } = series;
        let verdict = if series.ok { "" } else { "  OUT OF BAND" };
        format!("{stage:stages$}  {bot:bots$}  {estimate:>24}  band {}{verdict}", series.intended())
    })
}
