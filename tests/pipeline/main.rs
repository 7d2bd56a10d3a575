//! Reading, checking and editing content.
#![allow(clippy::unwrap_used)]

mod editing;
mod messages;
mod reading;
