//! RON text: decoding it, parsing it with spans, reading it against a shape, and changing it.

mod decode;
mod edit;
mod format;
mod node;
mod path;
mod read;
mod scan;
mod tokens;
mod write;

use std::ops::Range;

pub use decode::Encoding;
pub(crate) use decode::decode;
pub use edit::{Edit, apply};
pub use format::format;
pub(crate) use format::tidy;
pub use node::{Body, Entry, Node, parse};
pub use path::{Step, ValuePath};
pub use read::Mention;
pub(crate) use read::Reader;
pub use tokens::{Class, Token, tokens};
pub(crate) use write::quote;
pub use write::{to_document, to_ron};

/// A fault, and the bytes of text that it is about.
pub type Spanned = (Range<usize>, crate::Fault);
