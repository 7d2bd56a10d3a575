//! Changes one value by splicing its bytes, so that everything else in the file stays as it is.

use std::{collections::HashSet, ops::Range};

use serde_json::{Map, Value};

use super::{
    Body, Class, Entry, Node, Step, ValuePath, parse, to_ron, tokens,
    write::{INDENT, quote},
};
use crate::Shape;

/// A change to a document.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Replaces a value; or adds it, if it is an unwritten field, a new key, or one past a list's end.
    Set(ValuePath, Value),
    /// Takes out a field, map entry or list item.
    Remove(ValuePath),
    /// Puts an item into a list, before the one that has its position.
    Insert(ValuePath, Value),
    /// Gives a list's item another position. Its comments go with it.
    Move(ValuePath, usize),
}

impl Edit {
    /// The value that it is made to.
    pub fn path(&self) -> &ValuePath {
        match self {
            Self::Set(path, _)
            | Self::Remove(path)
            | Self::Insert(path, _)
            | Self::Move(path, _) => path,
        }
    }
}

/// The text after `edit`, or nothing if the path does not fit the document. No comment is lost.
pub fn apply(text: &str, root: &Node, shape: &Shape, edit: &Edit) -> Option<String> {
    let splices: Splices = match edit {
        Edit::Set(path, value) => keeping_comments(text, set(text, root, shape, &path.0, value)?),
        Edit::Remove(path) => keeping_comments(text, remove(text, root, &path.0)?),
        Edit::Move(path, to) => {
            let (list, from) = path.split_index()?;
            reorder(text, root.find(&list.0)?, from, *to)?
        }
        Edit::Insert(path, value) => {
            let (list, to) = path.split_index()?;
            let end = list.index(item_spans(root.find(&list.0)?).len());
            let longer = apply(text, root, shape, &Edit::Set(end.clone(), value.clone()))?;
            return apply(&longer, &parse(&longer).ok()?, shape, &Edit::Move(end, to));
        }
    };
    Some(spliced(text, splices))
}

/// Makes as many of these [`Edit::Set`]s as do not bear on each other, in one pass, and takes them out of the list. Gives
/// the new text, unless none fits.
pub(crate) fn set_some(
    text: &str,
    root: &Node,
    shape: &Shape,
    values: &mut Vec<(ValuePath, Value)>,
) -> Option<String> {
    let (mut taken, mut around) = (HashSet::new(), HashSet::new());
    let (mut splices, mut commas) = (Splices::new(), HashSet::new());
    values.retain(|(path, value)| {
        let (node, missing) = root.nearest(&path.0);
        // The first item to go into empty brackets decides how the rest are laid out.
        let is_added = !missing.is_empty() && last_item_span(node).is_some();
        let touched = &path.0[..path.0.len() - missing.len() + usize::from(is_added)];
        let holders = || (0..=touched.len()).map(|length| &touched[..length]);
        let is_free = !around.contains(touched) && holders().all(|it| !taken.contains(it));
        taken.insert(touched.to_vec());
        around.extend(holders().map(<[Step]>::to_vec));
        let Some(own) = is_free.then(|| set(text, root, shape, &path.0, value)).flatten() else {
            return true;
        };
        // Items that are added to the same brackets need only one comma after the item that was last.
        splices.extend(own.into_iter().filter(|(at, new)| new != "," || commas.insert(at.start)));
        false
    });
    splices.sort_by_key(|(range, _)| (range.start, range.end));
    (!splices.is_empty()).then(|| spliced(text, keeping_comments(text, splices)))
}

/// Replacements, in the order of their places.
type Splices = Vec<(Range<usize>, String)>;

fn spliced(text: &str, splices: Splices) -> String {
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let (mut after, mut copied) = (String::with_capacity(text.len()), 0);
    for (range, new) in splices {
        after += &text[copied..range.start];
        after += &new.replace("\r\n", "\n").replace('\n', line_end);
        copied = range.end;
    }
    after + &text[copied..]
}

fn keeping_comments(text: &str, splices: Splices) -> Splices {
    let keep =
        |(range, new): (Range<usize>, String)| (range.clone(), comments_in(text, range) + &new);
    splices.into_iter().map(keep).collect()
}

/// The comments among bytes that are about to go, written so that they can stay.
fn comments_in(text: &str, range: Range<usize>) -> String {
    let going = &text[range.clone()];
    let indent = indent_at(text, range.end - going.trim_start().len());
    let comments = tokens(going).filter(|token| token.class.is_comment());
    let written = comments.map(|token| match (&going[token.span], token.class) {
        (comment, _) if going.ends_with('\n') => format!("{indent}{comment}\n"),
        (comment, Class::LineComment) => format!("{comment}\n{indent}"),
        (comment, _) => format!("{comment} "),
    });
    written.collect()
}

fn reorder(text: &str, list: &Node, from: usize, to: usize) -> Option<Splices> {
    let spans = item_spans(list);
    let (first, last) = (from.min(to), from.max(to));
    spans.get(last).filter(|_| matches!(list.body, Body::List(_)))?;
    // Where each item has lines of its own, it takes them along: the comments above, and one after.
    let line_end_after = |at: usize| {
        let rest = text[at..].split_inclusive('\n').next()?;
        let is_free = tokens(rest).all(|token| match token.class {
            Class::BlockComment => rest[token.span].ends_with("*/"),
            class => matches!(class, Class::Comma | Class::LineComment),
        });
        is_free.then_some(at + rest.len())
    };
    let seams = [list.span.start + 1].into_iter().chain(spans.iter().map(|span| span.end));
    let seams: Option<Vec<_>> = seams.map(line_end_after).collect();
    let has_comma = |seams: &Vec<usize>, at: usize| {
        comma_after(text, spans[at].end).map(|comma| comma < seams[at + 1])
    };
    let seams =
        seams.filter(|seams| (0..spans.len()).all(|at| has_comma(seams, at) != Some(false)));
    let slot =
        |at: usize| seams.as_ref().map_or(spans[at].clone(), |seams| seams[at]..seams[at + 1]);
    let written = |at: usize| match &seams {
        Some(seams) if has_comma(seams, at).is_none() => {
            format!("{},{}", &text[seams[at]..spans[at].end], &text[spans[at].end..seams[at + 1]])
        }
        _ => text[slot(at)].to_owned(),
    };
    let mut moved: Vec<_> = (first..=last).map(written).collect();
    if from < to {
        moved.rotate_left(1)
    } else {
        moved.rotate_right(1)
    }
    Some((first..=last).map(slot).zip(moved).collect())
}

fn set(text: &str, root: &Node, shape: &Shape, steps: &[Step], value: &Value) -> Option<Splices> {
    let (node, missing) = root.nearest(steps);
    let Some((first, below)) = missing.split_first() else {
        let written = to_ron(value, shape.at(steps)?, indent_at(text, node.span.start));
        // The payload of `Say(…)` shares its node with the name, which must stay.
        let is_payload =
            matches!(steps.last(), Some(Step::Key(key)) if node.name.as_ref() == Some(key));
        let name =
            node.name.as_deref().filter(|_| is_payload || steps.is_empty()).unwrap_or_default();
        return Some(vec![(node.span.clone(), format!("{name}{written}"))]);
    };
    let nested = below.iter().rev().try_fold(value.clone(), |value, step| match step {
        Step::Key(key) => Some(Value::Object(Map::from_iter([(key.clone(), value)]))),
        Step::Index(_) => None,
    })?;
    let label = match (first, &node.body) {
        (Step::Key(key), Body::Fields(_)) => format!("{key}: "),
        (Step::Key(key), Body::Map(_)) => format!("{}: ", quote(key)),
        (Step::Index(index), Body::List(items)) if *index == items.len() => String::new(),
        _ => return None,
    };
    let (whole, shape) = (shape, shape.at(&steps[..steps.len() - below.len()])?);
    if matches!(&node.body, Body::List(items) if items.is_empty()) {
        return set(text, root, whole, &steps[..steps.len() - 1], &Value::Array(vec![nested]));
    }
    Some(append(text, node, |indent| format!("{label}{}", to_ron(&nested, shape, indent))))
}

/// Adds an item after the last, on its own line if the closing bracket has one.
fn append(text: &str, parent: &Node, item: impl Fn(&str) -> String) -> Splices {
    let close = parent.span.end - 1;
    let last = last_item_span(parent);
    let comma = last.as_ref().and_then(|last| comma_after(text, last.end));
    let close_line = line_start(text, close);
    if text[close_line..close].trim().is_empty() {
        let outer = indent_at(text, close);
        let own_line = last
            .as_ref()
            .filter(|last| text[line_start(text, last.start)..last.start].trim().is_empty());
        let indent = own_line
            .map_or(format!("{outer}{INDENT}"), |last| indent_at(text, last.start).to_owned());
        let separator =
            last.filter(|_| comma.is_none()).map(|last| (last.end..last.end, ",".to_owned()));
        let line = (close_line..close_line, format!("{indent}{},\n", item(&indent)));
        return separator.into_iter().chain([line]).collect();
    }
    let item = item(indent_at(text, close));
    match last {
        Some(last) => vec![(last.end..last.end, format!(", {item}"))],
        None => vec![(close..close, item)],
    }
}

fn remove(text: &str, root: &Node, steps: &[Step]) -> Option<Splices> {
    let (step, parent) = steps.split_last()?;
    let parent = root.find(parent)?;
    let position = match (step, &parent.body) {
        (Step::Key(key), Body::Fields(entries) | Body::Map(entries)) => {
            entries.iter().position(|entry| &entry.key == key)?
        }
        (Step::Index(index), Body::List(_)) => *index,
        _ => return None,
    };
    let spans = item_spans(parent);
    let item = spans.get(position)?.clone();
    let comma = comma_after(text, item.end);
    if let Some(comma) = comma.filter(|&comma| !text[item.end..comma].trim().is_empty()) {
        // A comment stands between the item and its comma.
        return Some(vec![(item, String::new()), (comma..comma + 1, String::new())]);
    }
    let end = comma.map_or(item.end, |comma| comma + 1);
    let start_of_line = line_start(text, item.start);
    let rest = text[end..].split_inclusive('\n').next().unwrap_or_default();
    let previous_end = position.checked_sub(1).map(|previous| spans[previous].end);
    let range = if text[start_of_line..item.start].trim().is_empty() && rest.trim().is_empty() {
        start_of_line..end + rest.len()
    } else if let Some(from) =
        previous_end.filter(|&from| text[from..item.start].trim_matches(' ') == ",")
    {
        from..item.end
    } else {
        item.start..end + rest.len() - rest.trim_start_matches(' ').len()
    };
    Some(vec![(range, String::new())])
}

fn last_item_span(parent: &Node) -> Option<Range<usize>> {
    match &parent.body {
        Body::Fields(entries) | Body::Map(entries) => entries.last().map(entry_span),
        Body::List(items) | Body::Tuple(items) => items.last().map(|item| item.outer.clone()),
        _ => None,
    }
}

fn entry_span(entry: &Entry) -> Range<usize> {
    entry.key_span.start..entry.value.outer.end
}

fn item_spans(parent: &Node) -> Vec<Range<usize>> {
    match &parent.body {
        Body::Fields(entries) | Body::Map(entries) => entries.iter().map(entry_span).collect(),
        Body::List(items) | Body::Tuple(items) => {
            items.iter().map(|item| item.outer.clone()).collect()
        }
        _ => Vec::new(),
    }
}

/// The comma that follows an item, past any comments.
fn comma_after(text: &str, at: usize) -> Option<usize> {
    let next = super::tokens(&text[at..]).find(|token| !token.class.is_comment())?;
    (next.class == super::Class::Comma).then_some(at + next.span.start)
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

fn indent_at(text: &str, at: usize) -> &str {
    let line = &text[line_start(text, at)..at];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}
