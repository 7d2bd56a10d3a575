//! The editor: a content tree, a form and the text of one file, the problems, and the game itself.
//!
//! The text is the document. The form only proposes [`rorocube_schemas::ron::Edit`]s to it, and every
//! change reaches the preview by the same pipeline as a save from any other editor.

mod deep;
mod documents;
mod drafts;
mod editor;
mod form;
mod highlight;
mod preview;
mod problems;
mod text_pane;
mod tree;
mod window;

pub use editor::Editor;
pub use window::run;
