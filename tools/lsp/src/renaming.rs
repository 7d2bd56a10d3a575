//! `roro rename`, as an edit for the client to make.

use lsp_types::{
    CreateFile, DeleteFile, DocumentChangeOperation, DocumentChanges, OneOf,
    OptionalVersionedTextDocumentIdentifier, PrepareRenameResponse, RenameFile, ResourceOp,
    TextDocumentEdit, WorkspaceEdit,
};
use rorocube_schemas::{Changes, Kind, SourceFile};
use rorocube_tools::project;

use crate::{
    cursor::Cursor,
    navigation::thing_at,
    positions::Positions,
    project::{Document, Project},
};

pub(crate) fn prepare(document: &Document, byte: usize) -> Option<PrepareRenameResponse> {
    let cursor = Cursor::at(document.text, document.file.kind?, byte)?;
    let placeholder = thing_at(document, &cursor)?.id;
    Some(PrepareRenameResponse::RangeWithPlaceholder {
        range: document.positions.range(&cursor.word),
        placeholder,
    })
}

/// An error says why it cannot be done.
pub(crate) fn rename(
    document: &Document,
    byte: usize,
    id: &str,
) -> Result<Option<WorkspaceEdit>, String> {
    let cursor = document.file.kind.and_then(|kind| Cursor::at(document.text, kind, byte));
    let thing =
        cursor.and_then(|it| thing_at(document, &it)).ok_or("there is no id here to rename")?;
    let changes = project::rename(document.project.sources(), &thing, id)
        .map_err(|refusal| refusal.to_string())?;
    Ok(workspace_edit(document.project, &changes))
}

fn rewrite(
    project: &Project,
    path: &str,
    old: &str,
    new: &SourceFile,
) -> Option<DocumentChangeOperation> {
    let version = project.open.get(path).map(|open| open.version);
    Some(DocumentChangeOperation::Edit(TextDocumentEdit {
        text_document: OptionalVersionedTextDocumentIdentifier { uri: project.uri(path)?, version },
        edits: vec![OneOf::Left(Positions::new(old).edit_to(new.text.as_deref()?))],
    }))
}

/// A file of content that goes as another comes has been moved.
pub(crate) fn workspace_edit(project: &Project, changes: &Changes) -> Option<WorkspaceEdit> {
    let (sources, resource) = (project.sources(), DocumentChangeOperation::Op);
    let is_content = |path: &str| Kind::of_path(path) != Some(Kind::Translations);
    let moved =
        changes.0.iter().find(|(path, file)| file.is_none() && is_content(path)).map(|it| it.0);
    let (mut edits, mut moves) = (Vec::new(), Vec::new());
    for (path, file) in changes.0.iter().filter(|(path, _)| Some(*path) != moved) {
        let uri = project.uri(path)?;
        match (sources.get(path), file, moved.filter(|_| is_content(path))) {
            (_, None, _) => {
                moves.push(resource(ResourceOp::Delete(DeleteFile { uri, options: None })))
            }
            (Some(old), Some(new), _) => {
                edits.push(rewrite(project, path, old.text.as_deref()?, new)?)
            }
            (None, Some(new), Some(from)) => {
                let old = sources.get(from)?.text.as_deref()?;
                edits.extend(
                    rewrite(project, from, old, new).filter(|_| new.text.as_deref() != Some(old)),
                );
                moves.push(resource(ResourceOp::Rename(RenameFile {
                    old_uri: project.uri(from)?,
                    new_uri: uri,
                    options: None,
                    annotation_id: None,
                })));
            }
            (None, Some(new), None) => {
                edits.push(resource(ResourceOp::Create(CreateFile {
                    uri,
                    options: None,
                    annotation_id: None,
                })));
                edits.push(rewrite(project, path, "", new)?);
            }
        }
    }
    Some(WorkspaceEdit {
        document_changes: Some(DocumentChanges::Operations([edits, moves].concat())),
        ..WorkspaceEdit::default()
    })
}
