//! Each command, from its arguments to its output.

mod inspect;
mod play;

use std::{
    borrow::Borrow,
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::anyhow;
use rorocube_schemas::{Content, Kind, Problem, Sources, folder, link, suggest};

use crate::{
    args::{Args, Command},
    output::{Failure, Output},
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
        Command::Shot(shot) => play::shot(&project, shot, output),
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
        Ok(Self { folder: folder.is_dir().then(|| folder.to_owned()) })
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
fn look_up<'a, T>(
    kind: Kind,
    id: &str,
    known: &'a BTreeMap<impl Borrow<str> + Ord, T>,
) -> Result<&'a T, Failure> {
    known.get(id).ok_or_else(|| unknown(&kind.to_string(), id, known.keys().map(Borrow::borrow)))
}

fn unknown<'a>(what: &str, id: &str, known: impl Iterator<Item = &'a str>) -> Failure {
    anyhow!("there is no {what} `{id}`; {}", suggest(id, known)).into()
}
