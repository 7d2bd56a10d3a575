//! RON text: decoding it, parsing it with spans, reading it against a shape, and changing it.

mod decode;
mod edit;
mod format;
mod mistakes;
mod node;
mod parse;
mod path;
mod read;
mod retype;
mod scan;
mod shaped;
mod tokens;
mod write;

use std::ops::Range;

use ron::{Options, extensions::Extensions};

pub use decode::Encoding;
pub(crate) use decode::decode;
pub(crate) use edit::set_some;
pub use edit::{Edit, apply};
pub use format::format;
pub(crate) use format::tidy;
pub use node::{Body, Entry, Node};
pub use parse::{parse, recover};
pub use path::{Step, ValuePath};
pub use read::Mention;
pub(crate) use read::Reader;
pub(crate) use retype::retyped;
pub use tokens::{Class, Token, tokens};
pub use write::{to_document, to_ron};

/// A fault, and the bytes of text that it is about.
pub type Spanned = (Range<usize>, crate::Fault);

/// The extensions of RON that content is written in. They hold whether or not a file declares them.
const EXTENSIONS: Extensions = Extensions::IMPLICIT_SOME
    .union(Extensions::UNWRAP_NEWTYPES)
    .union(Extensions::UNWRAP_VARIANT_NEWTYPES);

/// Declares [`EXTENSIONS`] on a file's first line, for other programs that read it.
pub(crate) const HEADER: &str =
    "#![enable(implicit_some, unwrap_newtypes, unwrap_variant_newtypes)]";

/// Depth is limited before `ron` is called, with a message of its own.
pub(crate) fn options() -> Options {
    Options::default().with_default_extension(EXTENSIONS).without_recursion_limit()
}
