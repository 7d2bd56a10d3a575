//! `roro tune`.

use anyhow::{Context, anyhow};
use indicatif::ProgressBar;
use rorocube_schemas::{Changes, Kind};
use rorocube_tools::{
    balance::Measure,
    tune::{Figure, Request, Tuning},
};
use serde_json::json;

use super::{Project, difficulty_named, look_up};
use crate::{
    args::Tune,
    output::{Failure, Output, verdict},
};

pub fn run(project: &Project, args: &Tune, output: &Output) -> Result<(), Failure> {
    let content = project.content()?;
    let root = args.write.then(|| project.root()).transpose()?;
    let stage = look_up(Kind::Stage, &args.stage, &content.stages)?;
    look_up(Kind::Bot, &args.bot, &content.bots)?;
    let difficulty = difficulty_named(&content.game, args.difficulty.as_deref())?;
    let (key, aim) = match (args.wins, args.score, args.lasts) {
        (Some(_), ..) if stage.at_difficulty(&difficulty).stage.is_endless() => {
            return Err(anyhow!(
                "`{}` has nothing to win; aim with --score or --lasts",
                args.stage
            )
            .into());
        }
        (Some(percent), ..) => ("wins", (Measure::Wins, percent)),
        (_, Some(points), _) => ("score", (Measure::Score, points.into())),
        (.., seconds) => ("lasts", (Measure::Length, seconds.unwrap_or_default().into())),
    };
    let mut request =
        Request::new(args.stage.as_str().into(), difficulty, args.bot.as_str().into(), aim);
    (request.runs, request.seed) = (args.runs, args.seed);
    let figure =
        Figure::named(&content, &request.stage, &request.difficulty, args.field.as_deref())
            .map_err(|cause| anyhow!(cause))?;

    rayon::ThreadPoolBuilder::new().num_threads(args.jobs.map_or(0, usize::from)).build_global()?;
    let progress = ProgressBar::new_spinner();
    let report =
        |value, estimate| progress.set_message(format!("{} = {value}: {estimate}", figure.path));
    let tuning = request.run(&content, &figure, report, || true);
    progress.finish_and_clear();
    let tuning = tuning
        .with_context(|| format!("`{}` cannot be changed in `{}`", figure.path, stage.file.path))?;

    let root = root.filter(|_| tuning.is_met && tuning.value != figure.value);
    if let Some(root) = root {
        // Tuning takes a while, in which the designer may have saved the file.
        let now = project.content()?;
        if now.stages.get(&request.stage).is_none_or(|it| it.file != stage.file) {
            let (file, Tuning { value, .. }) = (&stage.file.path, tuning);
            return Err(anyhow!(
                "`{file}` changed meanwhile, so {} = {value} was not written",
                figure.path
            )
            .into());
        }
        let mut changes = Changes::default();
        changes.edit(&now.sources, &stage.file.path, &figure.edit(tuning.value));
        changes.commit(root)?;
    }
    if tuning.is_met && !request.is_near(&tuning.estimate) {
        output.note("note: with so few games the margin is wide, and this may be far from the aim; try more --runs");
    }
    let json = json!({
        "field": figure.path.to_string(),
        "value": tuning.is_met.then_some(tuning.value),
        key: tuning.estimate.value,
        "before": figure.value,
        "nearest": tuning.value,
        "estimate": tuning.estimate,
        "written": root.is_some(),
    });
    output.result(json, || {
        let after = match root {
            Some(_) => format!("\nWrote {}.", stage.file.path),
            None if tuning.is_met && tuning.value != figure.value => {
                "\n--write puts it in the file.".into()
            }
            None => String::new(),
        };
        describe(&request, &figure, &tuning) + &after
    });
    verdict(tuning.is_met)
}

fn describe(request: &Request, figure: &Figure, tuning: &Tuning) -> String {
    let (Request { bot, aim: (measure, aim), runs, .. }, path) = (request, &figure.path);
    let Tuning { value, estimate, tried: (least, most), .. } = tuning;
    let result = format!("{bot} {} {estimate} over {runs} fresh games", measure.verb());
    match tuning.is_met {
        true if *value == figure.value => format!("{path} = {value}, as it is: {result}."),
        true => format!("{path} = {value}, in place of {}: {result}.", figure.value),
        false => format!(
            "No value of {path} from {least} to {most} gives {aim}{}. The nearest is {value}: {result}.\nTry another figure, with --field.",
            measure.unit()
        ),
    }
}
