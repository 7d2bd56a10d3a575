//! What `roro` does, as a library that the editor uses too.

pub mod check;
pub mod list;
pub mod reference;
pub mod shot;
pub mod simulate;
pub mod suite;
