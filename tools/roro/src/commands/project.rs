//! The content that a command works on, and the files that it writes beside it.

use std::{
    cell::Cell,
    env,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, anyhow, ensure};
use rorocube_schemas::{
    Content, Playbook, Problem, Sources, atomic, folder,
    journal::{self, Finished},
    link,
};

use crate::output::{self, Failure, Output};

/// A content folder, or else the built-in content.
pub struct Project<'a> {
    pub folder: Option<PathBuf>,
    /// A change that an earlier run left half made, and that this one has finished.
    pub finished: Option<Finished>,
    output: &'a Output,
    has_noted_built_in: Cell<bool>,
}

impl<'a> Project<'a> {
    pub fn open(named: Option<&Path>, output: &'a Output) -> Result<Self, Failure> {
        let folder = match named {
            Some(folder) if !folder.is_dir() => {
                return Err(anyhow!("there is no content folder `{}`", folder.display()).into());
            }
            Some(folder) => Some(folder::meant_by(folder)),
            None => folder::find(&env::current_dir().context("cannot find the current folder")?),
        };
        let finished = folder.as_deref().map(journal::finish).transpose();
        let finished =
            finished.context("an earlier change was cut short, and cannot be finished")?.flatten();
        if let Some(Finished { label, skipped, .. }) = &finished {
            output.note(&format!("note: {label} was cut short, and is now finished"));
            for path in skipped {
                output.note(&format!("note: `{path}` has changed since, and is left alone; look for `{path}.unfinished`"));
            }
        }
        Ok(Self { folder, finished, output, has_noted_built_in: Cell::new(false) })
    }

    /// The folder, for a command that writes to it.
    pub fn root(&self) -> Result<&Path, Failure> {
        let error = || {
            anyhow!(
                "there is no `content` folder here to change; name one with --content, or start one with `roro new`"
            )
        };
        Ok(self.folder.as_deref().ok_or_else(error)?)
    }

    pub fn sources(&self) -> Sources {
        self.some_sources(&|_| true)
    }

    /// Only the files whose paths are wanted.
    pub fn some_sources(&self, is_wanted: &dyn Fn(&str) -> bool) -> Sources {
        if let Some(root) = &self.folder {
            return folder::read_some(root, is_wanted);
        }
        if !self.has_noted_built_in.replace(true) {
            self.output.note("note: there is no project in this folder or above it, so the built-in content is used");
        }
        folder::from_memory(
            rorocube_builtin::files().into_iter().filter(|(path, _)| is_wanted(path)),
        )
    }

    /// What it takes to play one stage, or a scenario that names none, unless something there is wrong.
    pub fn playbook(&self, stage: Option<&str>) -> Option<Playbook> {
        Playbook::read(stage, |is_wanted| self.some_sources(is_wanted))
    }

    pub fn content(&self) -> Result<Arc<Content>, Failure> {
        linked(&self.sources())
    }

    /// A problem as a workflow command. Its excerpt is left out: that is content, and the runner would obey a command in it.
    pub fn annotation(&self, problem: &Problem) -> String {
        let folder = self.folder.as_deref().unwrap_or(Path::new("content"));
        let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        // GitHub places an annotation only by a path from the repository's root, wherever the step runs.
        let repository =
            folder.ancestors().find(|folder| folder.join(".git").exists()).map(Path::to_owned);
        let roots = [
            repository,
            env::var_os("GITHUB_WORKSPACE").map(PathBuf::from),
            env::current_dir().ok(),
        ];
        let inside = roots
            .into_iter()
            .flatten()
            .find_map(|root| folder.strip_prefix(root.canonicalize().ok()?).ok());
        output::annotation(
            problem,
            &inside.unwrap_or(&folder).join(&problem.file).to_string_lossy().replace('\\', "/"),
        )
    }

    /// Writes a command's output, unless that would put it in place of a file of the content.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
        let is_inside = self
            .folder
            .as_deref()
            .is_some_and(|content| rorocube_tools::ship::lies_in(path, content));
        let is_content =
            path.file_name().is_some_and(|name| folder::is_content(&name.to_string_lossy()));
        ensure!(
            !(is_inside && is_content && path.exists()),
            "`{}` is part of the content; name another file",
            path.display()
        );
        if !output::is_standard_output(path) {
            return write(path, bytes);
        }
        ensure!(
            !self.output.json,
            "`{}` is standard output, which --json needs; name a file",
            path.display()
        );
        self.output.take_over(bytes);
        Ok(())
    }
}

pub fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    atomic::write(path, bytes).with_context(|| format!("cannot write `{}`", path.display()))
}

pub fn linked(sources: &Sources) -> Result<Arc<Content>, Failure> {
    let report = link(sources);
    report.content.ok_or_else(|| {
        Failure::Content(report.problems.into_iter().filter(Problem::is_error).collect())
    })
}
