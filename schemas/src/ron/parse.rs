//! Text to [`Node`]s. The `ron` crate says what is RON, and what each literal means; `ron2` finds the spans.

use std::{borrow::Cow, ops::Range};

use ron2::ast::{self, Expr};
use serde::de::IgnoredAny;
use serde_json::Value;

use super::{Body, Class, Entry, Node, Spanned, mistakes, options, scan::scan, tokens};
use crate::{Code, Fault};

/// Parses a whole document, or says why it is not RON.
pub fn parse(text: &str) -> Result<Node, Vec<Spanned>> {
    let (text, punctuation) = scan(text).map_err(|fault| vec![fault])?;
    if let Err(error) = options().from_str::<IgnoredAny>(&without_latin_escapes(&text)) {
        return Err(mistakes::explain(&text, &error, punctuation));
    }
    let simplified = simplified(&text);
    let (document, errors) = ast::parse_document_lossy(&simplified);
    document.value.filter(|_| errors.is_empty()).map(|value| node(&value, &text)).ok_or_else(|| {
        let at = errors.first().map_or(0, |error| error.span().start_offset);
        vec![(
            at..at,
            Fault::new(Code::Syntax, "no content is written like this", "write a plainer value"),
        )]
    })
}

/// As much of a document as the parser can make out, whatever its mistakes. What it cannot is [`Body::Other`].
pub fn recover(text: &str) -> Option<Node> {
    let (text, _) = scan(text).ok()?;
    ast::parse_document_lossy(&simplified(&text)).0.value.map(|value| node(&value, &text))
}

/// Valid RON, with each token that `ron2` might refuse, such as `60u32` or `r#name`,
/// overwritten by a plain one of the same length.
fn simplified(text: &str) -> String {
    let mut simple = String::with_capacity(text.len());
    for token in tokens(text) {
        simple += &text[simple.len()..token.span.start];
        let written = &text[token.span];
        match token.class {
            Class::Attribute => simple += &" ".repeat(written.len()),
            // As an ordinary name, it may hold fields, several values or a last comma.
            Class::Word if written == "Some" => simple += "Name",
            Class::Word if written.starts_with("r#") => simple += &"x".repeat(written.len()),
            Class::Word if is_unusual_number(written) => {
                simple += &"0".repeat(written.len());
            }
            Class::Quoted if plain_text(written).is_none() => {
                simple += &format!("\"{}\"", "x".repeat(written.len().saturating_sub(2)))
                    [..written.len()];
            }
            _ => simple += written,
        }
    }
    simple
}

fn is_unusual_number(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first))
        && !word.bytes().all(|byte| byte.is_ascii_digit())
}

/// What is between a string's quotes, if it has no prefix and no escape.
fn plain_text(literal: &str) -> Option<&str> {
    literal.strip_prefix('"')?.strip_suffix('"').filter(|inside| !inside.contains('\\'))
}

fn string(literal: &str) -> Option<String> {
    let sound = plain_text(literal).map(str::to_owned).or_else(|| ron::from_str(literal).ok());
    sound.or_else(|| with_latin_escapes(literal))
}

/// RON has `\xe9` for a byte of UTF-8, but files of format 1 may have it for `é`.
fn with_latin_escapes(literal: &str) -> Option<String> {
    let widened = |part: &str| {
        let mut pieces = part.split("\\x");
        let first = pieces.next().unwrap_or_default().to_owned();
        pieces.try_fold(first, |text, piece| {
            let (code, rest) = piece.split_at_checked(2)?;
            Some(format!("{text}\\u{{{code}}}{rest}"))
        })
    };
    let parts: Vec<_> = literal.split("\\\\").map(widened).collect::<Option<_>>()?;
    ron::from_str(&parts.join("\\\\")).ok()
}

/// The text, of the same length, with such escapes made harmless.
fn without_latin_escapes(text: &str) -> Cow<'_, str> {
    let mut harmless = Cow::from(text);
    if !text.contains("\\x") {
        return harmless;
    }
    for token in tokens(text) {
        let written = &text[token.span.clone()];
        if written.starts_with('"') && with_latin_escapes(written).is_some() {
            harmless.to_mut().replace_range(token.span, &written.replace("\\x", "\\n"));
        }
    }
    harmless
}

fn number(literal: &str) -> Body {
    // `100.` serves as a whole number too.
    let literal = literal.strip_suffix('.').unwrap_or(literal);
    if let Ok(whole) = literal.parse() {
        return Body::Int(whole);
    }
    match ron::from_str(literal) {
        Ok(Value::Number(number)) => {
            number.as_i128().map(Body::Int).or(number.as_f64().map(Body::Float))
        }
        // JSON has no infinity.
        _ => ron::from_str(literal).ok().map(Body::Float),
    }
    .unwrap_or(Body::Other)
}

fn bytes(span: &ron2::error::Span) -> Range<usize> {
    span.start_offset..span.end_offset
}

fn identifier(span: &ron2::error::Span, text: &str) -> String {
    let written = text.get(bytes(span)).unwrap_or_default();
    written.strip_prefix("r#").unwrap_or(written).to_owned()
}

/// `expr` comes from the simplified text, so names and literals are read from `text`, the original.
fn node(expr: &Expr<'_>, text: &str) -> Node {
    let tuple = |items: &[ast::TupleElement<'_>]| match items {
        [] => Body::Fields(Vec::new()),
        _ => Body::Tuple(items.iter().map(|item| node(&item.expr, text)).collect()),
    };
    let fields = |fields: &[ast::StructField<'_>]| {
        let entry = |field: &ast::StructField<'_>| Entry {
            key: identifier(&field.name.span, text),
            key_span: bytes(&field.name.span),
            value: node(&field.value, text),
        };
        Body::Fields(fields.iter().map(entry).collect())
    };
    let (span, mut name) = (bytes(expr.span()), None);
    let body = match expr {
        Expr::Unit(_) => Body::Fields(Vec::new()),
        Expr::Bool(value) => Body::Bool(value.value),
        Expr::Number(_) => number(text.get(span.clone()).unwrap_or_default()),
        Expr::String(_) => string(text.get(span.clone()).unwrap_or_default())
            .map_or(Body::Other, |value| Body::Text(value.replace("\r\n", "\n"))),
        Expr::Option(_) => {
            name = Some("None".to_owned());
            Body::Bare
        }
        Expr::Seq(list) => {
            Body::List(list.items.iter().map(|item| node(&item.expr, text)).collect())
        }
        Expr::Map(map) => {
            Body::Map(map.entries.iter().map(|entry| map_entry(entry, text)).collect())
        }
        Expr::Tuple(value) => tuple(&value.elements),
        Expr::AnonStruct(value) => fields(&value.fields),
        Expr::Struct(value) => {
            name = Some(identifier(&value.name.span, text));
            match &value.body {
                None => Body::Bare,
                Some(ast::StructBody::Tuple(body)) => tuple(&body.elements),
                Some(ast::StructBody::Fields(body)) => fields(&body.fields),
            }
        }
        Expr::Char(_) | Expr::Byte(_) | Expr::Bytes(_) | Expr::Error(_) => Body::Other,
    };
    let is_some = name.take_if(|name| name == "Some").is_some();
    match body {
        Body::Tuple(mut items) if is_some && items.len() == 1 => {
            Node { outer: span, ..items.remove(0) }
        }
        // In `Some(1, 2)` and `Some(name: 1)`, the brackets are those of the value.
        body => Node { outer: span.clone(), span, name, body },
    }
}

fn map_entry(entry: &ast::MapEntry<'_>, text: &str) -> Entry {
    let key_span = bytes(entry.key.span());
    let written = text.get(key_span.clone()).unwrap_or_default();
    let key = string(written).unwrap_or_else(|| written.to_owned());
    Entry { key, key_span, value: node(&entry.value, text) }
}
