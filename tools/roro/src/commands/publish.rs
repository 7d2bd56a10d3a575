//! The commands that make something for other people.

use std::path::Path;

use anyhow::anyhow;
use clap::CommandFactory;
use rorocube_tools::{
    sheet,
    ship::{self, ShipError},
};
use serde_json::json;

use super::Project;
use crate::{
    args::Args,
    output::{Failure, Output},
};

pub fn sheet(project: &Project, file: &Path, output: &Output) -> Result<(), Failure> {
    project.write(file, &sheet::export(&project.content()?.sources)?)?;
    output.wrote(file);
    Ok(())
}

pub fn new(folder: &Path, output: &Output) -> Result<(), Failure> {
    rorocube_tools::template::start_project(folder, &rorocube_builtin::files()).map_err(failure)?;
    let content = folder.join("content");
    output.result(
        json!({ "file": folder.to_string_lossy(), "content": content.to_string_lossy() }),
        || format!("Started a project. Open it with `rorocube-editor {}`.", folder.display()),
    );
    Ok(())
}

pub fn pack(project: &Project, out: &Path, output: &Output) -> Result<(), Failure> {
    project.write(out, &ship::checked_pack(&project.sources()).map_err(failure)?)?;
    output.wrote(out);
    Ok(())
}

pub fn ship(
    project: &Project,
    game: Option<&Path>,
    out: &Path,
    output: &Output,
) -> Result<(), Failure> {
    if project.folder.as_deref().is_some_and(|content| ship::lies_in(out, content)) {
        return Err(anyhow!(
            "`{}` is inside the content folder; name one outside it",
            out.display()
        )
        .into());
    }
    ship::ship(&project.sources(), game, out).map_err(failure)?;
    output.wrote(out);
    Ok(())
}

fn failure(error: ShipError) -> Failure {
    match error {
        ShipError::Content(problems) => Failure::Content(problems),
        other => other.into(),
    }
}

pub fn completions(shell: clap_complete::Shell, output: &Output) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "roro", &mut script);
    let script = String::from_utf8(script)?;
    output.result(json!({ "script": script }), || script.clone());
    Ok(())
}
