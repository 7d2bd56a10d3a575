//! What belongs at a byte of a file. It goes by tokens and shapes alone, so the text need not parse.

use std::ops::Range;

use rorocube_schemas::{
    Form, Kind, Role, Shape,
    ron::{Class, Step, Token, ValuePath, tokens},
};

/// One place in a document.
#[derive(Clone)]
pub(crate) struct Cursor {
    /// The value that is here, or whose key is.
    pub path: ValuePath,
    pub expects: Expects,
    /// The name, number or string that is here. It is empty between tokens.
    pub word: Range<usize>,
    /// The brackets that it is in.
    pub holder: Option<&'static Shape>,
}

#[derive(Clone, Copy)]
pub(crate) enum Expects {
    /// The name before the file's first bracket.
    Root,
    /// A field's name, or a map's key.
    Key,
    Value(&'static Shape),
    Unknown,
}

/// A pair of brackets that has been opened.
struct Frame {
    shape: Option<&'static Shape>,
    /// Whether they hold just one value of that shape, as a choice's do.
    is_wrapper: bool,
    path: ValuePath,
    key: Option<String>,
    is_past_colon: bool,
    index: usize,
    has_value: bool,
}

struct Walk<'a> {
    text: &'a str,
    root: &'static Shape,
    frames: Vec<Frame>,
    /// The name that has just been passed, which a bracket may follow.
    name: Option<&'a str>,
}

pub(crate) fn unquoted(word: &str) -> &str {
    word.trim_matches('"')
}

impl Frame {
    fn is_keyed(&self) -> bool {
        !self.is_wrapper
            && self.shape.is_some_and(|it| matches!(it.form, Form::Struct(_) | Form::Map(..)))
    }

    fn next_item(&mut self) {
        (self.key, self.is_past_colon, self.has_value) = (None, false, false);
        self.index += 1;
    }

    /// The path and the shape of the value that comes next.
    fn slot(&self) -> (ValuePath, Option<&'static Shape>) {
        let step = match &self.key {
            _ if self.is_wrapper => return (self.path.clone(), self.shape),
            Some(key) => Step::Key(key.clone()),
            // The brackets of `Some((…))` hold a struct's own.
            None if self.is_keyed() => return (self.path.clone(), self.shape),
            None => Step::Index(self.index),
        };
        let step = ValuePath(vec![step]);
        (self.path.join(&step), self.shape.and_then(|it| it.at(&step.0)))
    }
}

impl<'a> Walk<'a> {
    /// What a word at these bytes would be.
    fn arrive(&mut self, word: Range<usize>) -> Cursor {
        let Some(frame) = self.frames.last_mut() else {
            return Cursor {
                path: ValuePath::default(),
                expects: Expects::Root,
                word,
                holder: None,
            };
        };
        // The comma before it may have yet to be typed.
        if frame.has_value || frame.key.is_some() && !frame.is_past_colon {
            frame.next_item();
        }
        let (path, expects) = match frame.slot() {
            (path, _) if frame.is_keyed() && !frame.is_past_colon => {
                (path.key(unquoted(&self.text[word.clone()])), Expects::Key)
            }
            (path, shape) => (path, shape.map_or(Expects::Unknown, Expects::Value)),
        };
        Cursor { path, expects, word, holder: frame.shape }
    }

    fn open(&mut self) {
        let name = self.name.take();
        let (mut path, mut shape) = match self.frames.last_mut() {
            Some(frame) if frame.has_value && name.is_none() => {
                frame.next_item();
                frame.slot()
            }
            Some(frame) => frame.slot(),
            None => (ValuePath::default(), Some(self.root)),
        };
        let choice = name.filter(|it| {
            *it != "Some" && shape.is_some_and(|it| matches!(it.unwrapped().form, Form::Enum(_)))
        });
        if let Some(choice) = choice {
            (path, shape) =
                (path.key(choice), shape.and_then(|it| it.at(&[Step::Key(choice.into())])));
        }
        let shape = shape.map(|it| it.unwrapped().whole());
        let is_wrapper = name.is_some()
            && shape.is_some_and(|it| !matches!(it.form, Form::Struct(_) | Form::Tuple(_)));
        self.frames.push(Frame {
            shape,
            is_wrapper,
            path,
            key: None,
            is_past_colon: false,
            index: 0,
            has_value: false,
        });
    }

    /// Passes a token, and gives its place if it is a word.
    fn pass(&mut self, token: &Token) -> Option<Cursor> {
        let written = &self.text[token.span.clone()];
        let cursor = matches!(token.class, Class::Word | Class::Quoted)
            .then(|| self.arrive(token.span.clone()));
        match (token.class, self.frames.last_mut()) {
            (Class::Open, _) => self.open(),
            (Class::Close, _) => {
                self.frames.pop();
                self.frames.last_mut().into_iter().for_each(|outer| outer.has_value = true);
            }
            (Class::Comma, Some(frame)) => frame.next_item(),
            (Class::Colon, Some(frame)) => frame.is_past_colon = true,
            (Class::Word | Class::Quoted, Some(frame)) => match cursor.as_ref()?.expects {
                Expects::Key => frame.key = Some(unquoted(written).to_owned()),
                _ => frame.has_value = true,
            },
            _ => {}
        }
        self.name = (token.class == Class::Word).then_some(written);
        cursor
    }
}

fn walk(text: &str, kind: Kind) -> Walk<'_> {
    Walk { text, root: kind.shape(), frames: Vec::new(), name: None }
}

/// Deeper brackets are not followed, since each costs the length of its path.
const DEEPEST: usize = 100;

/// Every name, number and string of a text.
pub(crate) fn words(text: &str, kind: Kind) -> Vec<Cursor> {
    let mut walk = walk(text, kind);
    let code = tokens(text).filter(|token| !token.class.is_comment());
    code.map_while(|token| (walk.frames.len() < DEEPEST).then(|| walk.pass(&token)))
        .flatten()
        .collect()
}

impl Cursor {
    /// Nothing, in a comment.
    pub fn at(text: &str, kind: Kind, byte: usize) -> Option<Self> {
        let mut walk = walk(text, kind);
        for token in tokens(text).take_while(|token| token.span.start <= byte) {
            let is_word = matches!(token.class, Class::Word | Class::Quoted);
            match token.class.is_comment() {
                _ if walk.frames.len() >= DEEPEST => return None,
                true if byte > token.span.start && byte <= token.span.end => return None,
                true if token.class == Class::LineComment
                    && byte > token.span.start
                    && !text[token.span.start..byte].contains('\n') =>
                {
                    return None;
                }
                true => {}
                false if is_word && byte <= token.span.end => {
                    // A string whose closing quote has yet to be typed runs on to the next one.
                    let is_open = text[byte..token.span.end].contains('\n')
                        || text[token.span.clone()].matches('"').count() == 1;
                    return Some(
                        walk.arrive(token.span.start..if is_open { byte } else { token.span.end }),
                    );
                }
                false if token.span.start < byte => _ = walk.pass(&token),
                false => {}
            }
        }
        Some(walk.arrive(byte..byte))
    }

    /// What the string that is here stands for.
    pub fn role(&self) -> Option<Role> {
        let role = match (self.expects, self.holder.map(|it| &it.form)) {
            (Expects::Key, Some(Form::Map(role, _))) => role,
            (Expects::Value(shape), _) => {
                if let Form::Text(role) = &shape.unwrapped().form {
                    role
                } else {
                    return None;
                }
            }
            _ => return None,
        };
        Some(if *role == Role::Actor { Role::Refers(Kind::Character) } else { *role })
    }
}
