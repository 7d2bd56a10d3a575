//! The editor: docked panels around a content folder, with the game itself running in one of them.
//!
//! The text is the document. Panels only read the project, through a [`context::PanelContext`], and answer with
//! [`action::Action`]s, which are carried out at the end of the frame. Every change then reaches the
//! preview by the same pipeline as a save from any other editor.

#[macro_use]
mod field;
#[macro_use]
mod locale;

mod action;
mod command;
mod context;
mod deep;
mod dialogs;
mod dock;
mod documents;
mod drafts;
mod editor;
mod findings;
mod form;
mod ime;
mod job;
mod menu;
mod names;
mod notices;
mod panels;
mod preferences;
mod preview;
mod recent;
mod replacing;
mod style;
mod views;
mod welcome;
mod widgets;
mod window;
mod word_count;
mod workspace;

pub use editor::Editor;
pub use window::run;
#[doc(hidden)]
pub use {
    locale::message_in,
    names::{schema_keys, schema_phrases},
};
