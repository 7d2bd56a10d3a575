//! The panels other than the form and the preview.

mod balance;
mod files;
mod highlight;
mod problems;
mod reports;
mod text;

pub(crate) use self::{
    balance::Balance,
    files::Files,
    problems::Problems,
    reports::{inspector_ui, line_of, uses_ui},
    text::text_ui,
};
