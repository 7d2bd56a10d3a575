//! `roro diff`.

use std::path::Path;

use anyhow::{Context, anyhow};
use rorocube_schemas::{Kind, Sources, folder};
use rorocube_tools::diff::{Diff, at_revision};
use serde_json::json;

use super::{Project, project::linked};
use crate::{
    args,
    output::{Failure, Output},
};

/// A project's folder comes before a revision of the same name.
fn earlier(project: &Project, name: &str) -> Result<Sources, Failure> {
    let named = folder::meant_by(Path::new(name));
    if named.join(Kind::Game.home()).is_file() {
        return Ok(folder::read(&named));
    }
    let root = project
        .folder
        .as_deref()
        .ok_or_else(|| anyhow!("there is no project here to compare; name one with --content"))?;
    Ok(at_revision(root, name)
        .with_context(|| format!("`{name}` is neither a project's folder nor a git revision"))?)
}

pub fn run(project: &Project, args: &args::Diff, output: &Output) -> Result<(), Failure> {
    let (before, after) = (earlier(project, &args.before)?, project.sources());
    linked(&after)?;
    let mut diff = Diff::between(&before, &after);
    if args.balance {
        diff.weigh(args.runs);
    }
    if let Some(file) = &args.html {
        project.write(file, diff.html().as_bytes())?;
    }
    output.result(json!(diff), || if args.markdown { diff.markdown() } else { diff.text() });
    Ok(())
}
