//! What content is, and how it gets from bytes to something that can be played.
//!
//! Each file becomes a [`SourceFile`]: decoded, parsed and read against its kind's [`Shape`].
//! [`link`] then resolves a whole set of them into [`Content`], or says everything that is wrong.
//! The types in [`model`] are the only description of content: checks, JSON Schemas and the
//! editor's forms all derive from them.

pub mod atomic;
pub mod bundle;
mod changes;
mod content;
pub mod defaults;
pub mod disk;
mod document;
pub mod folder;
pub mod journal;
mod kind;
pub mod limits;
mod link;
mod linked_stage;
pub mod model;
pub mod pack;
mod problem;
pub mod ron;
mod shape;
mod source;
mod sources;
mod spelling;
pub mod text;
mod unusable;

pub use changes::{Changes, CommitError};
pub use content::{Content, Listed};
pub use disk::store;
pub use document::Document;
pub use kind::Kind;
pub use link::{Linker, Playbook, Report, has_sound_ids, link};
pub use linked_stage::LinkedStage;
pub use problem::{Code, Fault, Problem, Severity, suggest};
pub use shape::{Field, Form, Role, Shape, Variant};
pub use source::{Parsed, SourceFile};
pub use sources::{Difference, Sources, differences, named_files};
pub use unusable::Unusable;
