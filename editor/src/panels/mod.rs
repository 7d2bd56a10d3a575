//! The panels other than the form and the preview.

mod balance;
mod files;
mod highlight;
mod reports;
mod text;

pub(crate) use self::{
    balance::Balance,
    files::Files,
    reports::{inspector_ui, line_of, problems_ui, uses_ui},
    text::text_ui,
};
