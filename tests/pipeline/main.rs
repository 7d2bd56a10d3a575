//! Reading, checking and editing content.
#![allow(clippy::unwrap_used)]

mod editing;
mod formatting;
mod messages;
mod mutations;
mod reading;
mod sheets;
