//! Each command, from its arguments to its output.

mod balance;
mod inspect;
mod play;
mod publish;
mod puzzle;
mod rewrite;

use std::{
    borrow::Borrow,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, anyhow};
use rorocube_schemas::{Content, Kind, Problem, Sources, atomic, folder, link, suggest};

use crate::{
    args::{Args, Command, Text},
    output::{self, Failure, Output},
};

pub fn run(args: &Args, output: &Output) -> Result<(), Failure> {
    let project = Project::find(args.content.as_deref())?;
    match &args.command {
        Command::Check { github, deny_warnings } => {
            inspect::check(&project, *github, *deny_warnings, output)
        }
        Command::Schema { check } => inspect::schema(&project, *check, output),
        Command::List { kind } => inspect::list(&project, kind, output),
        Command::Run { scenario } => play::scenario(&project, scenario, output),
        Command::Test => play::test(&project, output),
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
        Command::Fmt { check, stdin: false } => rewrite::format(&project, *check, output),
        Command::Fmt { check, stdin: true } => rewrite::format_input(*check, output),
        Command::Text(Text::Export { file }) => publish::sheet(&project, file, output),
        Command::Text(Text::Import { file }) => rewrite::import(&project, file, output),
        Command::Text(Text::Accept { ids }) => rewrite::accept(&project, ids, output),
        Command::Rename { kind, old, new } => rewrite::rename(&project, kind, old, new, output),
        Command::New { folder } => publish::new(folder, output),
        Command::Pack { out } => publish::pack(&project, out, output),
        Command::Ship { out, game } => publish::ship(&project, game.as_deref(), out, output),
        Command::Completions { shell } => publish::completions(*shell, output),
    }
}

/// The content that a command works on: a folder, or else the built-in content.
struct Project {
    folder: Option<PathBuf>,
}

impl Project {
    fn find(named: Option<&Path>) -> Result<Self, Failure> {
        let folder = named.unwrap_or(Path::new("content"));
        if named.is_some() && !folder.is_dir() {
            return Err(anyhow!("there is no content folder `{}`", folder.display()).into());
        }
        Ok(Self { folder: folder.is_dir().then(|| folder::meant_by(folder)) })
    }

    /// The folder, for a command that writes to it.
    fn root(&self) -> Result<&Path, Failure> {
        let error = || {
            anyhow!(
                "there is no `content` folder here to change; name one with --content, or start one with `roro new`"
            )
        };
        Ok(self.folder.as_deref().ok_or_else(error)?)
    }

    /// A problem as a workflow command. Its excerpt is left out: that is content, and the runner would obey a command in it.
    fn annotation(&self, problem: &Problem) -> String {
        let folder = self.folder.as_deref().unwrap_or(Path::new("content"));
        // GitHub places an annotation only by a path from the repository's root.
        let here = std::env::current_dir().unwrap_or_default();
        let folder = folder.strip_prefix(here).unwrap_or(folder).join(&problem.file);
        output::annotation(problem, &folder.to_string_lossy().replace('\\', "/"))
    }

    /// Writes a command's output, unless that would put it in place of a file of the content.
    fn write(&self, path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
        let is_inside = self
            .folder
            .as_deref()
            .is_some_and(|content| rorocube_tools::ship::lies_in(path, content));
        let is_content =
            path.file_name().is_some_and(|name| folder::is_content(&name.to_string_lossy()));
        anyhow::ensure!(
            !(is_inside && is_content && path.exists()),
            "`{}` is part of the content; name another file",
            path.display()
        );
        write(path, bytes)
    }

    fn sources(&self) -> Sources {
        self.folder
            .as_deref()
            .map_or_else(|| folder::from_memory(rorocube_builtin::files()), folder::read)
    }

    fn content(&self) -> Result<Arc<Content>, Failure> {
        let report = link(&self.sources());
        report.content.ok_or_else(|| {
            Failure::Content(report.problems.into_iter().filter(Problem::is_error).collect())
        })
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

fn kind_named(name: &str) -> Result<Kind, Failure> {
    Kind::from_name(name)
        .ok_or_else(|| unknown("kind of content", name, Kind::all().map(Kind::name)))
}

fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    atomic::write(path, bytes).with_context(|| format!("cannot write `{}`", path.display()))
}
