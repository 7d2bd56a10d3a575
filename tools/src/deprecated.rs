//! What earlier releases made public, under the names that they gave it.

use crate::project::ContentRef;

/// The earlier name of [`ContentRef`].
#[deprecated(note = "use `ContentRef`")]
pub type Thing = ContentRef;
