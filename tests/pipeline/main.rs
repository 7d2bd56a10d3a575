//! Reading, checking and editing content.
#![allow(clippy::unwrap_used)]

mod code_pages;
mod defaults;
mod editing;
mod formatting;
mod fuzzing;
mod kinds;
mod language;
mod messages;
mod mutations;
mod reading;
mod relinking;
mod sheets;
