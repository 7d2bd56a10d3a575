//! What `roro` does, as a library that the editor uses too.

pub mod check;
pub mod list;
pub mod reference;
pub mod simulate;
pub mod suite;
