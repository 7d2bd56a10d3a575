//! What may be typed at a place: fields, choices, ids and paths.

use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionTextEdit, Documentation, InsertTextFormat,
};
use rorocube_schemas::{Field, Form, Kind, Role, Shape, Variant, folder, model::Actor};
use rorocube_tools::list;

use crate::{
    cursor::{self, Cursor, Expects, unquoted},
    hover,
    project::Document,
};

/// Where the caret goes, in a snippet.
const CARET: &str = "$0";

struct Offer {
    label: String,
    text: String,
    kind: CompletionItemKind,
    detail: String,
    doc: String,
}

/// What a value of this shape is written between.
fn brackets(shape: &Shape) -> [&'static str; 2] {
    match shape.unwrapped().form {
        Form::Text(_) => ["\"", "\""],
        Form::List(..) => ["[", "]"],
        Form::Map(..) => ["{", "}"],
        Form::Struct(_) | Form::Tuple(_) => ["(", ")"],
        _ => ["", ""],
    }
}

fn offer(label: &str, text: String, kind: CompletionItemKind) -> Offer {
    Offer { label: label.to_owned(), text, kind, detail: String::new(), doc: String::new() }
}

fn field(field: &Field, has_colon: bool) -> Offer {
    let ([open, close], name) = (brackets(&field.shape), &field.name);
    let text = if has_colon { name.clone() } else { format!("{name}: {open}{CARET}{close},") };
    Offer {
        detail: hover::summary(&field.shape),
        doc: field.shape.doc.clone(),
        ..offer(name, text, CompletionItemKind::FIELD)
    }
}

fn variant(Variant { name, doc, payload }: &Variant, has_bracket: bool) -> Offer {
    let text = match payload.as_ref().filter(|_| !has_bracket).map(brackets) {
        Some(["(", _]) => format!("{name}({CARET})"),
        Some([open, close]) => format!("{name}({open}{CARET}{close})"),
        None => name.clone(),
    };
    let detail = payload.as_ref().map(hover::summary).unwrap_or_default();
    Offer { detail, doc: doc.clone(), ..offer(name, text, CompletionItemKind::ENUM_MEMBER) }
}

fn strings(document: &Document, role: Role) -> Vec<Offer> {
    let (sources, quoted) =
        (document.project.sources(), |text: &str| serde_json::Value::from(text).to_string());
    match role {
        // A project gives a word its own text by defining a default's id.
        Role::Refers(kind) | Role::Defines(kind @ Kind::Word) => {
            let id = |it: list::Listing| Offer {
                detail: it.file,
                ..offer(&it.id, quoted(&it.id), CompletionItemKind::REFERENCE)
            };
            list::of_kind(sources, kind).into_iter().map(id).collect()
        }
        Role::Path => {
            let folder =
                &document.file.path[..document.file.path.rfind('/').map_or(0, |at| at + 1)];
            let near = sources
                .keys()
                .filter(|path| folder::is_asset(path))
                .filter_map(|path| path.strip_prefix(folder));
            near.map(|path| offer(path, quoted(path), CompletionItemKind::FILE)).collect()
        }
        _ => Vec::new(),
    }
}

fn offers(document: &Document, kind: Kind, cursor: &Cursor) -> Vec<Offer> {
    let follows = |sign| document.text[cursor.word.end..].trim_start_matches(' ').starts_with(sign);
    let mut offers = match (cursor.expects, cursor.holder.map(|it| &it.form)) {
        (Expects::Root, _) if !follows('(') => vec![offer(
            kind.root_name(),
            format!("{}({CARET})", kind.root_name()),
            CompletionItemKind::STRUCT,
        )],
        (Expects::Key, Some(Form::Struct(fields))) => {
            fields.iter().map(|it| field(it, follows(':'))).collect()
        }
        (Expects::Value(shape), _) => match &shape.unwrapped().whole().form {
            Form::Enum(variants) => variants.iter().map(|it| variant(it, follows('('))).collect(),
            Form::Bool => {
                ["true", "false"].map(|it| offer(it, it.into(), CompletionItemKind::VALUE)).into()
            }
            Form::Text(Role::Actor) => vec![offer(
                Actor::PLAYER,
                format!("\"{}\"", Actor::PLAYER),
                CompletionItemKind::VALUE,
            )],
            _ => Vec::new(),
        },
        _ => Vec::new(),
    };
    offers.extend(cursor.role().into_iter().flat_map(|role| strings(document, role)));
    if let (Expects::Key, Some((_, outer))) = (cursor.expects, cursor.path.0.split_last()) {
        let is_sibling = |it: &Cursor| {
            matches!(it.expects, Expects::Key)
                && it.word.start != cursor.word.start
                && it.path.0.split_last().is_some_and(|it| it.1 == outer)
        };
        let written: Vec<_> =
            cursor::words(document.text, kind).into_iter().filter(is_sibling).collect();
        offers.retain(|offer| {
            written.iter().all(|it| unquoted(&document.text[it.word.clone()]) != offer.label)
        });
    }
    offers
}

pub(crate) fn complete(
    document: &Document,
    byte: usize,
    takes_snippets: bool,
) -> Option<Vec<CompletionItem>> {
    let kind = document.file.kind?;
    let cursor = Cursor::at(document.text, kind, byte)?;
    let is_in_quotes = document.text[cursor.word.clone()].starts_with('"');
    let item = |(index, offer): (usize, Offer)| {
        let is_snippet =
            takes_snippets && offer.kind != CompletionItemKind::FILE && offer.text.contains(CARET);
        // Without snippets, the caret ends up after the text, so the text stops where the caret belongs.
        let text = if is_snippet {
            &offer.text
        } else {
            offer.text.split(CARET).next().unwrap_or_default()
        };
        CompletionItem {
            kind: Some(offer.kind),
            detail: Some(offer.detail).filter(|it| !it.is_empty()),
            documentation: Some(offer.doc).filter(|it| !it.is_empty()).map(Documentation::String),
            sort_text: Some(format!("{index:06}")),
            filter_text: is_in_quotes.then(|| text.to_owned()),
            insert_text_format: is_snippet.then_some(InsertTextFormat::SNIPPET),
            text_edit: Some(CompletionTextEdit::Edit(document.positions.edit(&cursor.word, text))),
            label: offer.label,
            ..CompletionItem::default()
        }
    };
    Some(offers(document, kind, &cursor).into_iter().enumerate().map(item).collect())
}
