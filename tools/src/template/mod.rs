//! A new project for a designer.

mod blank;

use std::{env, fs, path::Path};

use rorocube_schemas::{Kind, defaults, folder};
use serde_json::Value;

pub(crate) use self::blank::starters;
pub use self::blank::{Draft, DraftError};
use crate::ship::{ShipError, require_empty, write};

const WORKFLOW: (&str, &str) =
    (".github/workflows/content.yml", include_str!("../../template/workflow.yml"));
const OTHER_FILES: [(&str, &str); 3] = [
    (".gitattributes", include_str!("../../template/gitattributes")),
    (".gitignore", include_str!("../../template/gitignore")),
    ("README.md", include_str!("../../template/README.md")),
];

/// The git repository that a project's workflow builds `roro` from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ToolSource {
    url: String,
    /// A commit, tag or branch. Without one, the repository's `HEAD`.
    revision: Option<String>,
}

impl ToolSource {
    /// Refuses what must not be written into a workflow, and says why.
    pub fn new(url: &str, revision: Option<&str>) -> Result<Self, String> {
        let is_plain = |text: &str| {
            !text.is_empty()
                && !text.starts_with('-')
                && !text.contains("${{")
                && !text.contains(|found: char| found.is_control() || found.is_whitespace())
        };
        let host = url.split_once("://").and_then(|(_, rest)| rest.split('/').next());
        match (host, revision) {
            (Some(host), _) if host.contains('@') && url.starts_with("http") => {
                Err("the source has a user name or password in it, which would be committed; leave that out".into())
            }
            _ if host.is_none() || !is_plain(url) => {
                Err(format!("`{url}` is not a repository's URL, such as https://example.com/rorocube.git"))
            }
            (_, Some(revision)) if !is_plain(revision) => Err(format!("`{revision}` is not a commit, tag or branch")),
            _ => Ok(Self { url: url.to_owned(), revision: revision.map(str::to_owned) }),
        }
    }

    /// Where this program came from: as a release's build says, or else as `cargo install --git` recorded.
    pub fn of_this_program() -> Option<Self> {
        let built = option_env!("ROROCUBE_GIT")
            .and_then(|url| Self::new(url, option_env!("ROROCUBE_REV")).ok());
        built.or_else(|| Self::installed(&env::current_exe().ok()?))
    }

    /// Cargo lists each program as `name version (git+URL?query#commit)`, beside its `bin` folder.
    fn installed(program: &Path) -> Option<Self> {
        let record: Value = serde_json::from_slice(
            &fs::read(program.parent()?.with_file_name(".crates2.json")).ok()?,
        )
        .ok()?;
        let own = format!("{} ", program.file_stem()?.to_str()?);
        let entry = record["installs"].as_object()?.keys().find(|entry| entry.starts_with(&own))?;
        let (url, commit) = entry.split_once("(git+")?.1.trim_end_matches(')').rsplit_once('#')?;
        Self::new(url.split('?').next()?, Some(commit))
            .ok()
            .filter(|source| !source.url.starts_with("file:"))
    }

    /// The repository.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// The commit, tag or branch, if it is pinned to one.
    pub fn revision(&self) -> Option<&str> {
        self.revision.as_deref()
    }
}

/// `files`, and copies of the default rules, attacks and bots that they do not override. A copy of a whole
/// game gets these, since its tests and its bands pin their figures.
pub fn with_figures<'a>(files: &[(String, &'a [u8])]) -> Vec<(String, &'a [u8])> {
    let figures = [Kind::Ruleset, Kind::Attacks, Kind::Bot].into_iter().flat_map(defaults::at_home);
    let copies = figures.map(|file| (defaults::own_path(&file.path).to_owned(), &file.bytes[..]));
    let lacking = copies.filter(|(path, _)| files.iter().all(|(own, _)| own != path));
    lacking.chain(files.iter().cloned()).collect()
}

/// Starts a project in a new or empty folder: `files` under `content`, and a workflow that checks them
/// with `roro` from [`ToolSource::of_this_program`].
pub fn start_project(root: &Path, files: &[(String, &[u8])]) -> Result<(), ShipError> {
    start_project_with(root, files, ToolSource::of_this_program().as_ref())
}

/// The same, with `roro` from `source`. Without one, the workflow fails and says what to fill in.
pub fn start_project_with(
    root: &Path,
    files: &[(String, &[u8])],
    source: Option<&ToolSource>,
) -> Result<(), ShipError> {
    require_empty(root)?;
    let mut content = files.iter().filter(|(path, _)| folder::is_content(path));
    content.try_for_each(|(path, bytes)| write(&root.join("content").join(path), bytes))?;
    let settings = [
        ("ROROCUBE_GIT", source.map(ToolSource::url)),
        ("ROROCUBE_REV", source.and_then(ToolSource::revision)),
    ];
    let workflow = settings.into_iter().fold(WORKFLOW.1.to_owned(), |text, (name, value)| {
        // A JSON string is a YAML string too.
        text.replacen(
            &format!("{name}: \"\""),
            &format!("{name}: {}", Value::from(value.unwrap_or_default())),
            1,
        )
    });
    let mut all = OTHER_FILES.into_iter().chain([(WORKFLOW.0, workflow.as_str())]);
    all.try_for_each(|(path, text)| write(&root.join(path), text.as_bytes()))
}
