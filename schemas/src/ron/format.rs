//! Lays out any RON text, changing only white space and commas.
//!
//! Brackets that their author broke over lines get one item a line, and the others stay on one line
//! for as long as they fit.

use super::{
    Spanned, parse,
    tokens::{Class, line_break, tokens},
    write::INDENT,
};

/// Brackets that would end beyond this column are broken.
const WIDTH: usize = 120;
/// A string counts as no wider than this, so that rewording a line never moves a bracket.
pub(super) const STRING_WIDTH: usize = 10;

/// The text laid out, or why it is not RON.
pub fn format(text: &str) -> Result<String, Vec<Spanned>> {
    parse(text).map(|_| tidy(text))
}

/// The same, for text that is known to be RON.
pub(crate) fn tidy(text: &str) -> String {
    let line_end = if text.contains("\r\n") { "\r\n".into() } else { line_break(text).to_string() };
    let pieces = pieces(text);
    let mut page = Page { text: String::new(), line_end, column: 0, open: Vec::new() };
    for index in 0..pieces.len() {
        page.write(&pieces, index);
    }
    page.text + &page.line_end
}

/// A token other than a comma, and what its neighbours make of it.
struct Piece<'a> {
    class: Class,
    text: &'a str,
    /// The line breaks before it.
    breaks: usize,
    starts_item: bool,
    /// Whether a comma goes after it, should another item follow or its brackets be broken.
    ends_item: bool,
    had_comma: bool,
    /// Whether no item of its brackets follows it.
    is_last: bool,
    /// Of an opening bracket: whether its author broke it, and whether it holds a comma or a colon.
    broken: bool,
    is_plural: bool,
}

impl Piece<'_> {
    fn width(&self) -> usize {
        let length = self.text.chars().take(WIDTH).count();
        let own = if self.class == Class::Quoted { length.min(STRING_WIDTH) } else { length };
        own + usize::from(self.class == Class::Colon)
            + 2 * usize::from(self.ends_item && !self.is_last)
    }
}

fn pieces(text: &str) -> Vec<Piece<'_>> {
    let (mut pieces, mut open): (Vec<Piece>, Vec<usize>) = (Vec::new(), Vec::new());
    let (mut end, mut breaks, mut wants_item, line_break) = (0, 0, true, line_break(text));
    // The last piece of the item in hand, and of the one before.
    let (mut tail, mut ended): (Option<usize>, Option<usize>) = (None, None);
    for token in tokens(text) {
        breaks += text[std::mem::replace(&mut end, token.span.end)..token.span.start]
            .matches(line_break)
            .count();
        let class = token.class;
        if let Some(last) = tail.take_if(|_| matches!(class, Class::Comma | Class::Close)) {
            // A comment that stood between an item and its comma stays there.
            let is_aside = |piece: &Piece| piece.class == Class::BlockComment && piece.breaks == 0;
            let stays = class == Class::Comma && pieces[last + 1..].iter().all(is_aside);
            let last = if stays { pieces.len() - 1 } else { last };
            (pieces[last].ends_item, pieces[last].had_comma) = (true, class == Class::Comma);
            ended = Some(last);
        }
        if class == Class::Comma {
            wants_item = true;
            continue;
        }
        let starts_item = wants_item && !class.is_comment() && class != Class::Close;
        if let Some(parent) = open.last().map(|&parent| &mut pieces[parent]) {
            let is_seam = starts_item || class == Class::Close || class.is_comment();
            parent.broken |= is_seam && breaks > 0 || class == Class::LineComment;
            parent.is_plural |= class == Class::Colon || starts_item && ended.is_some();
        }
        if !class.is_comment() {
            if let Some(last) = ended.take() {
                pieces[last].is_last = class == Class::Close;
            }
            wants_item = matches!(class, Class::Open | Class::Attribute);
            tail = (!wants_item).then_some(pieces.len());
        }
        match class {
            Class::Open => open.push(pieces.len()),
            Class::Close => {
                if let Some(opening) = open.pop().filter(|opening| opening + 1 == pieces.len()) {
                    pieces[opening].broken = false;
                }
            }
            _ => {}
        }
        pieces.push(Piece {
            class,
            text: &text[token.span],
            breaks: std::mem::take(&mut breaks),
            starts_item,
            ends_item: false,
            had_comma: false,
            is_last: false,
            broken: false,
            is_plural: false,
        });
    }
    pieces
}

/// Whether `pieces`, up to the end of their first item or to a broken bracket, end by the margin.
fn fits(pieces: &[Piece], mut column: usize) -> bool {
    let mut depth = 0;
    for piece in pieces {
        column += piece.width();
        depth += i32::from(piece.class == Class::Open) - i32::from(piece.class == Class::Close);
        if column > WIDTH
            || piece.broken
            || depth == 0 && (piece.ends_item || piece.class == Class::Close)
        {
            break;
        }
    }
    column <= WIDTH
}

/// Whether an item is one of the small ones, such as `Left` or `(at: 50, x: 1)`, that may share a line.
fn is_small(item: &[Piece]) -> bool {
    let mut depth = 0;
    for piece in item {
        depth += i32::from(piece.class == Class::Open) - i32::from(piece.class == Class::Close);
        if piece.broken || depth > 1 || piece.class == Class::Quoted || piece.class.is_comment() {
            return false;
        } else if depth == 0 && piece.ends_item {
            break;
        }
    }
    true
}

struct Page {
    text: String,
    line_end: String,
    column: usize,
    open: Vec<Brackets>,
}

struct Brackets {
    /// The position of the opening one.
    opening: usize,
    is_broken: bool,
    /// Whether the last item was small.
    after_small: bool,
}

impl Page {
    fn write(&mut self, pieces: &[Piece], index: usize) {
        let piece = &pieces[index];
        let closed = if piece.class == Class::Close { self.open.pop() } else { None };
        if let Some(previous) = index.checked_sub(1).map(|index| &pieces[index]) {
            let is_edge = previous.class == Class::Open || piece.class == Class::Close;
            let breaks = match closed {
                Some(closed) => closed.is_broken,
                None => self.breaks_before(pieces, index),
            };
            if breaks {
                self.new_line(piece.breaks > 1 && !is_edge);
            } else if !(is_edge && piece.class != Class::LineComment
                || piece.class == Class::Colon && !previous.class.is_comment()
                || piece.class == Class::Open
                    && previous.class == Class::Word
                    && !piece.starts_item)
            {
                self.text.push(' ');
            }
        }
        let small = piece.starts_item.then(|| is_small(&pieces[index..]));
        if let Some((brackets, small)) = self.open.last_mut().zip(small) {
            brackets.after_small = small;
        }
        if piece.class == Class::Open {
            let is_empty = pieces.get(index + 1).is_none_or(|next| next.class == Class::Close);
            let is_broken = piece.broken || !is_empty && !fits(&pieces[index..], self.column);
            self.open.push(Brackets { opening: index, is_broken, after_small: false });
        }
        self.text.push_str(piece.text);
        self.column += piece.width();
        if let Some(brackets) = self.open.last().filter(|_| piece.ends_item) {
            // Not every reader takes a comma after the one value of `Some(…)`.
            let opening = &pieces[brackets.opening];
            let takes_comma = opening.is_plural || opening.text != "(" || piece.had_comma;
            if !piece.is_last || brackets.is_broken && takes_comma {
                self.text.push(',');
            }
        }
    }

    fn breaks_before(&self, pieces: &[Piece], index: usize) -> bool {
        let (piece, previous) = (&pieces[index], &pieces[index - 1]);
        if previous.class == Class::LineComment {
            return true;
        }
        if piece.class.is_comment() {
            let opens_lines = previous.class == Class::Open
                && self.open.last().is_some_and(|open| open.is_broken);
            return piece.breaks > 0 || opens_lines && piece.class == Class::BlockComment;
        }
        let Some(brackets) = self.open.last() else {
            return piece.starts_item && (piece.breaks > 0 || previous.class == Class::Attribute);
        };
        let opening = &pieces[brackets.opening];
        let shares_line = opening.broken
            && opening.text == "["
            && brackets.after_small
            && is_small(&pieces[index..])
            && fits(&pieces[index..], self.column);
        let is_introduced = previous.class == Class::BlockComment
            && !previous.ends_item
            && (previous.breaks > 0 || index == brackets.opening + 2);
        piece.starts_item
            && brackets.is_broken
            && (piece.breaks > 0 || !shares_line && !is_introduced)
    }

    fn new_line(&mut self, after_a_blank: bool) {
        let depth = self.open.iter().filter(|brackets| brackets.is_broken).count();
        self.text +=
            &(self.line_end.repeat(1 + usize::from(after_a_blank)) + &INDENT.repeat(depth));
        self.column = depth * INDENT.len();
    }
}
