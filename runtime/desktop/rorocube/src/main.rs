//! `rorocube`: the game.

use std::{path::PathBuf, process::ExitCode, sync::mpsc};

use anyhow::{anyhow, bail};
use clap::{CommandFactory, Parser, error::ErrorKind};
use rorocube_game::LiveContent;
use rorocube_schemas::suggest;

/// A rising-stack puzzle: turn cubes in a frame until four of a colour touch.
///
/// Saves and settings are kept in the platform's data folder, or in ROROCUBE_HOME if that is set.
#[derive(Parser)]
#[command(name = "rorocube", version)]
struct Args {
    /// A content folder to play [default: the built-in content]
    #[arg(long, value_name = "DIR")]
    content: Option<PathBuf>,
    /// Go straight to this stage
    #[arg(long, value_name = "ID")]
    stage: Option<String>,
    /// Give every stage this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The language, such as en, zh-Hans or zh-Hant
    #[arg(long, value_name = "CODE")]
    lang: Option<String>,
    /// Follow changes to the content folder [default folder: ./content]
    #[arg(long)]
    watch: bool,
}

fn main() -> ExitCode {
    play(Args::parse()).map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn play(args: Args) -> anyhow::Result<()> {
    let (wake, changes) = mpsc::sync_channel(1);
    let mut live = match args.content.or(args.watch.then(|| "content".into())) {
        None => LiveContent::embedded(rorocube_builtin::files()),
        Some(folder) if !folder.is_dir() => {
            wrong_call(format!("there is no content folder `{}`", folder.display()))
        }
        // One wake in hand is enough, and once the game runs it polls every frame.
        Some(folder) if args.watch => {
            LiveContent::watch(&folder, move || wake.try_send(()).unwrap_or(()))?
        }
        Some(folder) => LiveContent::read(&folder),
    };
    let content = loop {
        live.problems().iter().for_each(|problem| eprintln!("{}\n", problem.render(false)));
        match live.content() {
            Some(content) => break content.clone(),
            None if args.watch => eprintln!("The game starts as soon as those errors are mended."),
            None => bail!("the content cannot be played until those errors are mended"),
        }
        while !live.poll() {
            changes.recv()?;
        }
    };

    require(
        "stage",
        args.stage.as_deref(),
        content.stages.keys().map(|id| id.0.as_str()).collect(),
    );
    require(
        "language",
        args.lang.as_deref(),
        content.game.languages.iter().map(|language| language.code.0.as_str()).collect(),
    );
    let (stage, language) =
        (args.stage.as_deref().map(Into::into), args.lang.as_deref().map(Into::into));
    rorocube_desktop::run(live, content, stage, args.seed, language)
        .map_err(|error| anyhow!("cannot open a window: {error}"))
}

fn require(what: &str, named: Option<&str>, known: Vec<&str>) {
    if let Some(id) = named.filter(|id| !known.contains(id)) {
        wrong_call(format!("there is no {what} `{id}`; {}", suggest(id, known)));
    }
}

fn wrong_call(message: String) -> ! {
    Args::command().error(ErrorKind::InvalidValue, message).exit()
}
