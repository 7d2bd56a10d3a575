//! The panels other than the form and the preview.

mod balance;
mod files;
mod graph;
mod highlight;
mod problems;
mod reports;
mod text;
mod variables;

pub(crate) use self::{
    balance::{Balance, Study},
    files::Files,
    graph::graph_ui,
    problems::Problems,
    reports::{inspector_ui, line_of, uses_ui},
    text::text_ui,
    variables::{NEW_COUNTER, NEW_FLAG, variables_ui},
};
