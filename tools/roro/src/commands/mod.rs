//! Each command, from its arguments to its output.

mod balance;
mod diff;
mod inspect;
mod play;
mod project;
mod publish;
mod puzzle;
mod removal;
mod rewrite;
mod serve;
mod story;
mod tune;

use std::borrow::Borrow;

use anyhow::anyhow;
use rorocube_schemas::{
    Kind,
    model::{DifficultyId, Game},
    suggest,
};

use self::project::{Project, write};
use crate::{
    args::{Args, Command, Text},
    output::{Failure, Output},
};

pub fn run(args: &Args, output: &Output) -> Result<(), Failure> {
    let project = Project::open(args.content.as_deref(), output)?;
    match &args.command {
        Command::Check { github, deny_warnings, pseudo } => {
            inspect::check(&project, *github, (*deny_warnings, *pseudo), output)
        }
        Command::Schema { check } => inspect::schema(&project, *check, output),
        Command::List { kind } => inspect::list(&project, kind, output),
        Command::Run { scenario } => play::scenario(&project, scenario, output),
        Command::Test => play::test(&project, output),
        Command::Story { dialogue, choose } => {
            story::run(&project, dialogue.as_deref(), choose.as_deref(), output)
        }
        Command::Sim(sim) => play::sim(&project, sim, output),
        Command::Replay { file, repeat } => play::replay(file, *repeat, output),
        Command::Solve { stage, nodes, store } => {
            puzzle::solve(&project, stage, (*nodes, *store), output)
        }
        Command::Propose { stage, count, tries, seed } => {
            puzzle::propose(&project, stage, (*count, *tries, *seed), output)
        }
        Command::Shot(shot) => play::shot(&project, shot, output),
        Command::Balance(balance) => balance::run(&project, balance, output),
        Command::Tune(tune) => tune::run(&project, tune, output),
        Command::Fmt { check, stdin: false } => rewrite::format(&project, *check, output),
        Command::Fmt { check, stdin: true } => rewrite::format_input(*check, output),
        Command::Diff(diff) => diff::run(&project, diff, output),
        Command::Lsp { .. } => Ok(rorocube_lsp::serve_stdio()?),
        Command::Text(Text::Mend) => rewrite::mend(&project, output),
        Command::Text(Text::Export(export)) => publish::sheet(&project, export, output),
        Command::Text(Text::Import { file, encoding }) => {
            rewrite::import(&project, file, *encoding, output)
        }
        Command::Text(Text::Accept { ids }) => rewrite::accept(&project, ids, output),
        Command::Rename { kind, old, new } => rewrite::rename(&project, kind, old, new, output),
        Command::Remove { kind, ids, cascade } => {
            removal::remove(&project, kind, ids, *cascade, output)
        }
        Command::Prune { check } => removal::prune(&project, *check, output),
        Command::New(new) => publish::new(new, output),
        Command::Import { files } => rewrite::import_assets(&project, files, output),
        Command::Pack { out } => publish::pack(&project, out, output),
        Command::Ship(ship) => publish::ship(&project, ship, output),
        Command::Serve(serve) => serve::run(&project, serve, output),
        Command::Completions { shell } => publish::completions(*shell, output),
    }
}

/// What an id on the command line names.
fn look_up<'a, Id: Borrow<str> + 'a, T: 'a>(
    kind: Kind,
    id: &str,
    known: impl IntoIterator<Item = (&'a Id, &'a T)> + Copy,
) -> Result<&'a T, Failure> {
    let all = || known.into_iter().map(|(id, value)| (id.borrow(), value));
    let found = all().find(|(own, _)| *own == id).map(|(_, value)| value);
    found.ok_or_else(|| unknown(&kind.to_string(), id, all().map(|(id, _)| id)))
}

fn unknown<'a>(what: &str, id: &str, known: impl Iterator<Item = &'a str>) -> Failure {
    anyhow!("there is no {what} `{id}`; {}", suggest(id, known)).into()
}

/// The difficulty that the command line names; or, where it names none, the original.
fn difficulty_named(game: &Game, id: Option<&str>) -> Result<DifficultyId, Failure> {
    let (id, known) = (id.unwrap_or(DifficultyId::ORIGINAL), game.difficulty_ids());
    let found = known.iter().find(|known| known.0 == id).cloned();
    found.ok_or_else(|| unknown("difficulty", id, known.iter().map(|it| it.0.as_str())))
}

fn kind_named(name: &str) -> Result<Kind, Failure> {
    Kind::from_name(name)
        .ok_or_else(|| unknown("kind of content", name, Kind::all().map(Kind::name)))
}
