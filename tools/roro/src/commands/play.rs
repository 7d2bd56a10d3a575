//! The commands that run the rules.

use std::{path::Path, time::Instant};

use anyhow::{Context, anyhow};
use indicatif::ProgressBar;
use rorocube_bots::Runner;
use rorocube_schemas::{Document, Kind, Playbook, SourceFile, folder, model::DifficultyId, ron};
use rorocube_sim::{Play, Ticks, scenario::ScenarioResult};
use rorocube_tools::{shot, simulate::Trial, suite};
use serde_json::json;

use super::{Project, difficulty_named, look_up, unknown, write};
use crate::{
    args::{Shot, Sim},
    output::{Failure, Output, verdict},
};

pub fn scenario(project: &Project, path: &Path, output: &Output) -> Result<(), Failure> {
    let file = read(Kind::Demo, path)?;
    let Some(Document::Demo(scenario)) = file.document() else {
        return Err(Failure::Content(file.problems));
    };
    let playbook = project.playbook(scenario.stage.as_ref().map(|id| id.0.as_str()));
    let setup = match playbook.and_then(|it| it.scenario_setup(&file, scenario)) {
        Some(setup) => setup,
        None => project.content()?.scenario_setup(&file, scenario).map_err(Failure::Content)?,
    };
    let (result, misses) = suite::play_scenario(&setup, &file, scenario);
    output.result(json!(result), || describe(&result));
    output.problems(&misses);
    verdict(misses.is_empty())
}

fn describe(result: &ScenarioResult) -> String {
    let mut lines: Vec<_> = result.board.0.iter().map(|row| row.0.clone()).collect();
    for burst in &result.bursts {
        let chains: Vec<_> =
            burst.chains.iter().map(|chain| format!("{} {}", chain.cells, chain.color)).collect();
        lines.push(format!(
            "tick {}: {}, step {}, {} points",
            burst.tick,
            chains.join(" and "),
            burst.combo,
            burst.points
        ));
    }
    lines.extend(
        result.attacks.iter().map(|attack| {
            format!("sent {}: amount {}, {} ms", attack.kind, attack.amount, attack.ms)
        }),
    );
    lines.extend(result.rewards.iter().map(|reward| format!("earned: {reward}")));
    let end = if result.lost {
        ", lost"
    } else if result.won {
        ", won"
    } else {
        ""
    };
    lines.push(format!("{} points after {} ticks{end}", result.score, result.ticks));
    lines.join("\n")
}

pub fn test(project: &Project, output: &Output) -> Result<(), Failure> {
    let content = project.content()?;
    let (failed, passed): (Vec<_>, Vec<_>) =
        suite::run_all(&content).partition(|(_, problems)| !problems.is_empty());
    let problems: Vec<_> = failed.iter().flat_map(|(_, problems)| problems.clone()).collect();
    output.problems(&problems);
    let (passed, failed) = (passed.len(), failed.len());
    output.result(json!({ "passed": passed, "failed": failed, "problems": problems }), || {
        format!("{passed} passed, {failed} failed")
    });
    verdict(failed == 0)
}

/// The game that the command line asks for.
fn trial(playbook: &Playbook, args: &Sim) -> Result<(Trial, DifficultyId), Failure> {
    let Playbook { game, stages, bots, .. } = playbook;
    let difficulty = difficulty_named(game, args.difficulty.as_deref())?;
    let stage = look_up(Kind::Stage, &args.stage, stages)?.at_difficulty(&difficulty);
    let paces = || game.paces.iter().map(|pace| pace.id.0.as_str());
    let pace = args.pace.as_deref().map(|id| {
        paces().position(|known| known == id).ok_or_else(|| unknown("pace", id, paces()))
    });
    let opponent = match (&stage.stage.opponent, &args.opponent) {
        (None, None) => None,
        (None, Some(_)) => {
            return Err(anyhow!("`{}` is not a duel, so it takes no --opponent", args.stage).into());
        }
        (Some(_), Some(named)) => Some(look_up(Kind::Bot, named, bots)?.clone()),
        (Some(own), None) => Some(own.paced(look_up(Kind::Bot, &own.bot.0, bots)?)),
    };
    let setup = stage.setup(pace.transpose()?.unwrap_or(0)).clone();
    let bots = [look_up(Kind::Bot, &args.bot, bots)?.clone()].into_iter().chain(opponent).collect();
    Ok((Trial { setup, bots }, difficulty))
}

pub fn sim(project: &Project, args: &Sim, output: &Output) -> Result<(), Failure> {
    // Only the whole project can say what is wrong, or which stage may have been meant.
    let playbook = match project.playbook(Some(&args.stage)).filter(|it| !it.stages.is_empty()) {
        Some(playbook) => playbook,
        None => Playbook::link(project.content()?.sources.clone())
            .context("its rules cannot be linked")?,
    };
    let (trial, difficulty) = trial(&playbook, args)?;
    if let Some(path) = &args.record {
        let mut replay = trial.play(args.seed).record(&args.stage, args.pace.as_deref());
        replay.difficulty = (!difficulty.is_original()).then_some(difficulty.0);
        let text = ron::to_document(Kind::Replay, &replay);
        // A recorded test may be recorded again, but no other content may be written over.
        let is_replay = read(Kind::Replay, path)
            .is_ok_and(|file| matches!(file.document(), Some(Document::Replay(_))));
        if is_replay {
            write(path, text.as_bytes())?
        } else {
            project.write(path, text.as_bytes())?
        }
    }
    let (progress, start) = (ProgressBar::new(args.runs.into()), Instant::now());
    let summary =
        trial.run(args.seed, args.runs, args.jobs.map_or(0, usize::from), || progress.inc(1))?;
    let seconds = start.elapsed().as_secs_f64();
    progress.finish_and_clear();

    let mut json = json!(summary);
    json["seconds"] = json!(seconds);
    output.result(json, || {
        let total: f64 = summary.scores.iter().map(|&score| score as f64).sum();
        let (mean, wins, runs) = (total / f64::from(summary.runs), summary.wins, summary.runs);
        let won = format!("{} won {wins} of {runs} on {}", args.bot, args.stage);
        format!("{won}, with a mean score of {mean:.0}; {} ticks in {seconds:.2} s", summary.ticks)
    });
    Ok(())
}

pub fn replay(path: &Path, repeat: u32, output: &Output) -> Result<(), Failure> {
    let file = read(Kind::Replay, path)?;
    let Some(Document::Replay(replay)) = file.document().filter(|_| file.problems.is_empty())
    else {
        return Err(Failure::Content(file.problems));
    };
    let setup = &replay.setup;
    let (mut ticks, mut matches, mut hash) = (0_u64, true, String::new());
    let (progress, start) = (ProgressBar::new(repeat.into()), Instant::now());
    for _ in progress.wrap_iter(0..repeat) {
        let play = Play::replaying(replay, setup.clone())
            .map(Runner::new)
            .map_err(|fault| Failure::Content(vec![file.locate(fault)]))?
            .run_recording();
        ticks += u64::from(play.tick().0);
        matches &= play.matches(replay);
        hash = play.hash();
    }
    let seconds = start.elapsed().as_secs_f64();
    progress.finish_and_clear();
    output.result(
        json!({ "ticks": ticks, "seconds": seconds, "hash": hash, "matches": matches }),
        || {
            let verdict =
                if matches { "matches the recording" } else { "DOES NOT match the recording" };
            format!("{ticks} ticks in {seconds:.3} s; the final state {hash} {verdict}")
        },
    );
    verdict(matches)
}

pub fn shot(project: &Project, args: &Shot, output: &Output) -> Result<(), Failure> {
    let content = project.content()?;
    look_up(Kind::Stage, &args.stage, &content.stages)?;
    args.bot.as_ref().map(|bot| look_up(Kind::Bot, bot, &content.bots)).transpose()?;
    let languages = || {
        content
            .game
            .languages
            .iter()
            .map(|language| language.code.0.as_str())
            .chain([rorocube_tools::PSEUDO_LANGUAGE])
    };
    if let Some(code) = args.lang.as_deref().filter(|code| languages().all(|known| known != *code))
    {
        return Err(unknown("language", code, languages()));
    }
    let request = shot::Request {
        stage: args.stage.as_str().into(),
        seed: args.seed,
        tick: Ticks(args.tick),
        bot: args.bot.as_deref().map(Into::into),
        language: args.lang.as_deref().map(Into::into),
        pixels: [args.width, args.height],
    };
    project.write(
        &args.out,
        &shot::for_file(&content, &request, &args.out).map_err(|cause| anyhow!(cause))?,
    )?;
    output.wrote(&args.out);
    Ok(())
}

/// Reads a file that was named on the command line.
fn read(kind: Kind, path: &Path) -> Result<SourceFile, Failure> {
    let name = path.to_string_lossy();
    let bytes = folder::read_bytes(&name, path).with_context(|| format!("cannot read `{name}`"))?;
    Ok(SourceFile::of_kind(Some(kind), &name, bytes.into()))
}
