//! Help for the value under the pointer.

use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind};
use rorocube_schemas::{
    Form, Kind, Role, Shape, defaults,
    ron::{self, Step, ValuePath},
};
use rorocube_tools::project::inherited;
use serde_json::Value;

use crate::{
    cursor::{Cursor, Expects},
    navigation::thing_at,
    project::Document,
};

/// What a value is, with its range and its unit.
pub(crate) fn summary(shape: &Shape) -> String {
    let unit = [shape, shape.unwrapped()]
        .into_iter()
        .find(|it| !it.unit.is_empty())
        .map(|it| format!(" {}", it.unit))
        .unwrap_or_default();
    match &shape.unwrapped().whole().form {
        Form::Bool => "true or false".into(),
        Form::Int(least, most) if *most >= i32::MAX.into() => {
            format!("a whole number, {least}{unit} or more")
        }
        Form::Int(least, most) => format!("a whole number, {least} to {most}{unit}"),
        Form::Float(least, most) => format!("a number, {least} to {most}{unit}"),
        Form::Text(Role::Refers(kind)) => format!("the id of a {kind}"),
        Form::Text(Role::Path) => "a file, from this one".into(),
        Form::Text(_) => "text".into(),
        Form::List(item, ..) => format!("a list, each item {}", summary(item)),
        Form::Tuple(items) => format!("{} values", items.len()),
        Form::Map(..) if shape.is_text() => "text, in each language".into(),
        Form::Map(..) => "a map".into(),
        Form::Enum(_) => "a choice".into(),
        Form::Struct(_) | Form::Optional(_) => "named fields".into(),
    }
}

/// What the value would be if this file left it out. It goes by the last content that had no errors.
fn inherited_value(document: &Document, kind: Kind, path: &ValuePath) -> Option<Value> {
    let content = document.project.live.content()?;
    let sound = content.sources.get(&document.file.path)?;
    let written = &sound.parsed.as_ref()?.value;
    let (own, path) = match &path.0[..] {
        _ if kind == Kind::Theme => return path.get(&defaults::theme_under(written)).cloned(),
        [Step::Key(field), _, rest @ ..] if kind == Kind::Stage && field == "difficulties" => {
            (Some(written), ValuePath(rest.to_vec()))
        }
        _ => (None, path.clone()),
    };
    let value = own
        .and_then(|it| path.get(it).cloned())
        .or_else(|| path.get(&inherited(sound.document()?, content)?).cloned());
    value.filter(|it| !it.is_null() && !path.0.is_empty())
}

fn shown(label: &str, value: &Value, shape: &Shape) -> String {
    const MOST_ROWS: usize = 12;
    let text = ron::to_ron(value, shape, "");
    match text.lines().count() {
        _ if !text.contains(['\n', '`']) => format!("{label}: `{text}`"),
        // Indented, since no content can end such a block early.
        count => {
            let rows = text.lines().take(MOST_ROWS).chain((count > MOST_ROWS).then_some("…"));
            format!("{label}:\n{}", String::from_iter(rows.map(|row| format!("\n    {row}"))))
        }
    }
}

pub(crate) fn hover(document: &Document, byte: usize) -> Option<Hover> {
    let kind = document.file.kind?;
    let cursor = Cursor::at(document.text, kind, byte).filter(|it| !it.word.is_empty())?;
    let (word, path) = (&document.text[cursor.word.clone()], &cursor.path);
    let shape = kind.shape().at(&path.0)?;
    let mut parts = Vec::new();
    if let (Expects::Value(_), Form::Enum(variants)) =
        (cursor.expects, &shape.unwrapped().whole().form)
    {
        parts.extend(
            variants.iter().find(|it| it.name == word).map(|it| format!("**{word}**: {}", it.doc)),
        );
    }
    let name = path
        .0
        .iter()
        .rev()
        .find_map(|step| if let Step::Key(key) = step { Some(key.as_str()) } else { None });
    parts.push(format!(
        "`{}`: {}",
        name.unwrap_or(kind.root_name()).replace('`', ""),
        summary(shape)
    ));
    // An item of a list, or what a choice carries, is explained by what holds it.
    let mut outward =
        (0..=path.0.len()).rev().filter_map(|depth| kind.shape().at(&path.0[..depth]));
    parts.extend(outward.find(|it| !it.doc.is_empty()).map(|it| it.doc.clone()));
    let field = cursor.holder.and_then(|holder| match (&holder.form, path.0.last()) {
        (Form::Struct(fields), Some(Step::Key(key))) => fields.iter().find(|it| it.name == *key),
        _ => None,
    });
    parts.extend(match inherited_value(document, kind, path) {
        Some(value) => Some(shown("Inherited", &value, shape)),
        None => field.and_then(|it| Some(shown("Default", it.default.as_ref()?, shape))),
    });
    let home = thing_at(document, &cursor)
        .filter(|_| !path.0.is_empty())
        .and_then(|it| it.definition(document.project.sources()).ok());
    parts.extend(home.map(|place| format!("Defined in `{}`", place.file.replace('`', ""))));
    let contents = HoverContents::Markup(MarkupContent {
        kind: MarkupKind::Markdown,
        value: parts.join("\n\n"),
    });
    Some(Hover { contents, range: Some(document.positions.range(&cursor.word)) })
}
