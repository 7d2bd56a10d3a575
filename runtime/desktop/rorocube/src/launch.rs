//! The command line and the start of the game, for both programs.

use std::{env, path::PathBuf, process::ExitCode, sync::mpsc};

use anyhow::{anyhow, bail};
use clap::{CommandFactory, Parser, error::ErrorKind};
use rorocube_assets::LiveContent;
use rorocube_desktop::{Opening, console};
use rorocube_schemas::{folder, pack, suggest};

/// Gives the files of a game that is built into the program.
pub type BuiltIn = fn() -> Vec<(String, &'static [u8])>;

/// Plays the game.
///
/// Saves and settings are kept in the platform's data folder, or in ROROCUBE_HOME if that is set.
#[derive(Parser)]
#[command(name = env!("CARGO_BIN_NAME"), version)]
struct Args {
    /// A content folder or pack to play [default: game.pack beside this program, or else any built-in content]
    #[arg(long, value_name = "DIR_OR_PACK")]
    content: Option<PathBuf>,
    /// Go straight to this stage
    #[arg(long, value_name = "ID")]
    stage: Option<String>,
    /// Watch the replay in this file
    #[arg(long, value_name = "FILE", conflicts_with = "stage")]
    replay: Option<PathBuf>,
    /// Give every stage this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The language, such as en, zh-Hans or zh-Hant; or pseudo, which makes every line longer
    #[arg(long, value_name = "CODE")]
    lang: Option<String>,
    /// Follow changes to the content folder [default folder: that of the project that this folder is in]
    #[arg(long)]
    watch: bool,
    /// Print a shell's completions for this program
    #[arg(long, value_name = "SHELL")]
    completions: Option<clap_complete::Shell>,
}

pub fn main(built_in: Option<BuiltIn>) -> ExitCode {
    console::show_panics();
    let args = match Args::try_parse() {
        Ok(args) => args,
        Err(wrong) if wrong.use_stderr() => refuse(&wrong),
        Err(help) => return console::print(&help.to_string()),
    };
    if let Some(shell) = args.completions {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Args::command(), env!("CARGO_BIN_NAME"), &mut script);
        return console::print(&String::from_utf8_lossy(&script));
    }
    play(args, built_in).map_or_else(
        |error| {
            console::alert(&format!("error: {error:#}"));
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn play(args: Args, built_in: Option<BuiltIn>) -> anyhow::Result<()> {
    let (wake, changes) = mpsc::sync_channel(1);
    let shipped = || {
        Some(env::current_exe().ok()?.with_file_name(pack::BESIDE_THE_GAME))
            .filter(|pack| pack.exists())
    };
    let project =
        || env::current_dir().ok().and_then(|here| folder::find(&here)).unwrap_or("content".into());
    let named = args.content.or(args.watch.then(project)).or_else(shipped);
    let mut live = match named.map(|named| folder::meant_by(&named)) {
        None => {
            let Some(files) = built_in else {
                bail!(
                    "`{}` is not beside this program; unpack the whole of the game's folder, and start it from there",
                    pack::BESIDE_THE_GAME
                )
            };
            console::note("note: the built-in content is used; --content names another");
            LiveContent::embedded(files())
        }
        Some(file) if file.is_file() && args.watch => {
            wrong_call("--watch takes a content folder, and not a pack".into())
        }
        Some(file) if file.is_file() => LiveContent::embedded(
            pack::read(&file).map_err(|error| anyhow!("`{}` {error}", file.display()))?,
        ),
        Some(folder) if !folder.is_dir() => {
            wrong_call(format!("there is no content folder or pack `{}`", folder.display()))
        }
        // One wake in hand is enough.
        Some(folder) if args.watch => {
            LiveContent::watch(&folder, move || wake.try_send(()).unwrap_or(()))?
        }
        Some(folder) => LiveContent::read(&folder),
    };
    let content = loop {
        let problems: String =
            live.problems().iter().map(|problem| problem.render(false) + "\n\n").collect();
        match live.content() {
            Some(content) => {
                problems.lines().for_each(console::note);
                break content.clone();
            }
            None if args.watch => console::alert(&format!(
                "{problems}The game starts as soon as those errors are mended."
            )),
            None => bail!(
                "the content cannot be played until these errors are mended:\n\n{}",
                problems.trim_end()
            ),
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
        content
            .game
            .languages
            .iter()
            .map(|language| language.code.0.as_str())
            .chain([rorocube_desktop::PSEUDO_LANGUAGE])
            .collect(),
    );
    let opening = match (args.stage, args.replay) {
        (Some(stage), _) => Opening::Stage(stage.as_str().into()),
        (_, Some(file)) if !file.is_file() => {
            wrong_call(format!("there is no file `{}`", file.display()))
        }
        (_, file) => file.map_or(Opening::Title, Opening::Replay),
    };
    rorocube_desktop::run(live, content, opening, args.seed, args.lang.as_deref().map(Into::into))
        .map_err(|error| anyhow!("cannot open a window: {error}"))
}

fn require(what: &str, named: Option<&str>, known: Vec<&str>) {
    if let Some(id) = named.filter(|id| !known.contains(id)) {
        wrong_call(format!("there is no {what} `{id}`; {}", suggest(id, known)));
    }
}

fn wrong_call(message: String) -> ! {
    refuse(&Args::command().error(ErrorKind::InvalidValue, message))
}

fn refuse(call: &clap::Error) -> ! {
    console::alert(call.to_string().trim_end());
    std::process::exit(call.exit_code())
}
