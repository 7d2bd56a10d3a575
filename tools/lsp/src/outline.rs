//! A file's fields and items, as a tree.

use lsp_types::{DocumentSymbol, SymbolKind};
use rorocube_schemas::ron::{self, Body, Node};

use crate::project::Document;

pub(crate) fn outline(document: &Document) -> Option<Vec<DocumentSymbol>> {
    match &document.file.parsed {
        Some(parsed) => Some(children(document, &parsed.root)),
        None => Some(children(document, &ron::recover(document.text)?)),
    }
}

fn text_of<'a>(node: &'a Node, field: &str) -> Option<&'a str> {
    if let Body::Text(text) = &node.child(&ron::Step::Key(field.into()))?.body {
        Some(text)
    } else {
        None
    }
}

fn children(document: &Document, node: &Node) -> Vec<DocumentSymbol> {
    let symbol = |name: String, kind, head: std::ops::Range<usize>, value: &Node| {
        let written =
            document.text.get(value.span.clone()).filter(|it| it.len() <= 60 && !it.contains('\n'));
        #[allow(deprecated, reason = "the protocol's type has a field that nothing reads")]
        DocumentSymbol {
            name,
            detail: written.map(str::to_owned).or(value.name.clone()),
            kind,
            tags: None,
            deprecated: None,
            range: document.positions.range(&(head.start..value.outer.end.max(head.end))),
            selection_range: document.positions.range(&head),
            children: Some(children(document, value)).filter(|it| !it.is_empty()),
        }
    };
    match &node.body {
        Body::Fields(entries) | Body::Map(entries) => {
            let named = entries.iter().filter(|entry| !entry.key.trim().is_empty());
            named
                .map(|it| symbol(it.key.clone(), SymbolKind::FIELD, it.key_span.clone(), &it.value))
                .collect()
        }
        Body::List(items) => {
            let records = (1..).zip(items).filter(|(_, item)| matches!(item.body, Body::Fields(_)));
            let name = |number: usize, item| {
                text_of(item, "id")
                    .filter(|id| !id.trim().is_empty())
                    .map_or(number.to_string(), str::to_owned)
            };
            records
                .map(|(number, item)| {
                    symbol(name(number, item), SymbolKind::OBJECT, item.head(), item)
                })
                .collect()
        }
        _ => Vec::new(),
    }
}
