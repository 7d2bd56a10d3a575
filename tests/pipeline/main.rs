//! Reading, checking and editing content.
#![allow(clippy::unwrap_used)]

mod editing;
mod formatting;
mod fuzzing;
mod messages;
mod mutations;
mod reading;
mod relinking;
mod sheets;
