//! A new project for a designer.

use std::path::Path;

use rorocube_schemas::folder;

use crate::ship::{ShipError, require_empty, write};

const TEMPLATE: [(&str, &str); 4] = [
    (".github/workflows/content.yml", include_str!("../template/workflow.yml")),
    (".gitattributes", include_str!("../template/gitattributes")),
    (".gitignore", include_str!("../template/gitignore")),
    ("README.md", include_str!("../template/README.md")),
];

/// Starts a project in a new or empty folder: `files` under `content`, and a workflow that checks them.
pub fn start_project(root: &Path, files: &[(String, &[u8])]) -> Result<(), ShipError> {
    require_empty(root)?;
    let mut content = files.iter().filter(|(path, _)| folder::is_content(path));
    content.try_for_each(|(path, bytes)| write(&root.join("content").join(path), bytes))?;
    TEMPLATE.iter().try_for_each(|(path, text)| write(&root.join(path), text.as_bytes()))
}
