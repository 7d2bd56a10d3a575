//! A keystroke in a string changes nothing else in a document, so a long one need not be parsed again.

use std::ops::Range;

use super::{Body, Node, ValuePath, format::STRING_WIDTH, parse};

/// A document in which one string, on one line, has been replaced by another.
pub(crate) struct Retyped {
    /// What parsing it would give.
    pub root: Node,
    /// Whether the formatter would lay it out as it did the old text.
    pub keeps_layout: bool,
}

/// Nothing, unless `after` differs from `before` only in the string at `path`.
pub(crate) fn retyped(before: &str, root: &Node, path: &ValuePath, after: &str) -> Option<Retyped> {
    let span = &root.find(&path.0).filter(|node| matches!(node.body, Body::Text(_)))?.span;
    let old = &before[span.clone()];
    let new = after.strip_prefix(&before[..span.start])?.strip_suffix(&before[span.end..])?;
    let is_plain = |literal: &str| literal.starts_with('"') && !literal.contains(['\r', '\n']);
    let string = (is_plain(old) && is_plain(new)).then(|| parse(new).ok())??;
    if string.span != (0..new.len()) || !matches!(string.body, Body::Text(_)) {
        return None;
    }
    let mut root = root.clone();
    replace(&mut root, span, &string);
    let width = |literal: &str| literal.chars().take(STRING_WIDTH).count();
    Some(Retyped { root, keeps_layout: width(old) == width(new) })
}

fn replace(node: &mut Node, old: &Range<usize>, string: &Node) {
    if node.outer.end < old.end {
        return;
    }
    if node.span == *old {
        node.body = string.body.clone();
    }
    let shift = |span: &mut Range<usize>| {
        for at in [&mut span.start, &mut span.end].into_iter().filter(|at| **at >= old.end) {
            *at = *at - old.len() + string.span.len();
        }
    };
    shift(&mut node.span);
    shift(&mut node.outer);
    match &mut node.body {
        Body::List(items) | Body::Tuple(items) => {
            items.iter_mut().for_each(|item| replace(item, old, string));
        }
        Body::Fields(entries) | Body::Map(entries) => {
            for entry in entries {
                shift(&mut entry.key_span);
                replace(&mut entry.value, old, string);
            }
        }
        _ => {}
    }
}
