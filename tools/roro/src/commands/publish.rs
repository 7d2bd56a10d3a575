//! The commands that make something for other people.

use std::path::Path;

use anyhow::anyhow;
use clap::CommandFactory;
use rorocube_tools::{
    sheet,
    ship::{self, ShipError},
    template::{self, Draft, ToolSource},
};
use serde_json::json;

use super::Project;
use crate::{
    args::{Args, Export, New, Ship, Template},
    output::{Failure, Output},
};

pub fn sheet(project: &Project, args: &Export, output: &Output) -> Result<(), Failure> {
    let (content, Export { file, force, .. }, mut export) =
        (project.content()?, args, sheet::Export::default());
    let (sources, known) =
        (&content.sources, || content.game.languages.iter().map(|it| it.code.0.as_str()));
    if let Some(code) = args.lang.iter().find(|code| known().all(|own| own != *code)) {
        return Err(super::unknown("language", code, known()));
    }
    (export.languages, export.only_missing) =
        (args.lang.iter().map(|it| it.as_str().into()).collect(), args.missing);
    let bytes = export.to_file(&content, file)?;
    if let Some(loss) = sheet::unimported(sources, file).filter(|_| !force) {
        return Err(anyhow!(
            "`{}` is not replaced: {loss}; import it first, name another file, or pass --force",
            file.display()
        )
        .into());
    }
    project.write(file, &bytes)?;
    output.wrote(file);
    Ok(())
}

pub fn new(new: &New, output: &Output) -> Result<(), Failure> {
    let folder = &new.folder;
    let source =
        tool_source(new.source.as_deref(), new.rev.as_deref()).map_err(|cause| anyhow!(cause))?;
    let draft = match new.template {
        Template::Blank => {
            let whole = folder.canonicalize().or_else(|_| std::path::absolute(folder))?;
            let own = whole.file_name().unwrap_or_default().to_string_lossy();
            Draft::blank(new.name.as_deref().unwrap_or(&own), &new.lang)?
        }
        Template::Sample => Draft::sample(new.name.as_deref(), &new.lang)?,
        Template::Rorocube => {
            Draft::copy(&rorocube_builtin::files(), new.name.as_deref(), &new.lang)?
        }
    };
    template::start_project_with(folder, &draft.files(), source.as_ref()).map_err(failure)?;
    draft.notes.iter().for_each(|note| output.note(&format!("note: {note}")));
    let (url, revision) =
        (source.as_ref().map(ToolSource::url), source.as_ref().and_then(ToolSource::revision));
    match (url, revision) {
        (None, _) => output.note(
            "warning: this roro does not know its own source, so the project's workflow will fail until ROROCUBE_GIT is \
             filled in at the top of .github/workflows/content.yml; `roro new --source URL` does that",
        ),
        (Some(_), None) => output.note("note: no revision is known, so the workflow follows the source's HEAD; --rev pins it"),
        (Some(_), Some(_)) => {}
    }
    let content = folder.join("content");
    output.result(
        json!({ "file": folder.to_string_lossy(), "content": content.to_string_lossy(), "source": url, "rev": revision }),
        || format!("Started a project. Open it with `rorocube-editor {}`.", folder.display()),
    );
    Ok(())
}

fn tool_source(url: Option<&str>, revision: Option<&str>) -> Result<Option<ToolSource>, String> {
    // This program's commit need not be in another repository.
    let own = ToolSource::of_this_program().filter(|own| url.is_none_or(|url| url == own.url()));
    match url.or(own.as_ref().map(ToolSource::url)) {
        Some(url) => {
            ToolSource::new(url, revision.or(own.as_ref().and_then(ToolSource::revision))).map(Some)
        }
        None if revision.is_some() => {
            Err("--rev needs --source, since this roro does not know its own".into())
        }
        None => Ok(None),
    }
}

pub fn pack(project: &Project, out: &Path, output: &Output) -> Result<(), Failure> {
    project.write(out, &ship::checked_pack(&project.sources()).map_err(failure)?)?;
    output.wrote(out);
    Ok(())
}

pub fn ship(
    project: &Project,
    Ship { out, game, zip, web }: &Ship,
    output: &Output,
) -> Result<(), Failure> {
    if project.folder.as_deref().is_some_and(|content| ship::lies_in(out, content)) {
        return Err(anyhow!(
            "`{}` is inside the content folder; name one outside it",
            out.display()
        )
        .into());
    }
    let mut options = ship::Options::default();
    (options.program, options.zip, options.web) = (game.clone(), *zip, *web);
    let shipped = ship::ship_with(&project.sources(), out, &options).map_err(failure)?;
    shipped.warnings.iter().for_each(|warning| output.note(&format!("warning: {warning}")));
    let (program, zip) =
        (shipped.program.to_string_lossy(), shipped.zip.as_deref().map(Path::to_string_lossy));
    output.result(
        json!({ "file": out.to_string_lossy(), "program": program, "zip": zip, "warnings": shipped.warnings }),
        || {
            let zipped = zip.as_ref().map(|zip| format!(", and {zip}")).unwrap_or_default();
            let next = if *web { "Put the folder on any web server.".into() } else { format!("Players start {program}.") };
            format!("Wrote {}{zipped}. {next}", out.display())
        },
    );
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
