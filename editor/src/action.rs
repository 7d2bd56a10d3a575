//! What a panel can ask for.

use std::path::PathBuf;

use rorocube_game::Destination;
use rorocube_schemas::{
    Changes,
    model::{BotId, Color, CueId, LanguageId, StageId},
    ron::{Edit, ValuePath},
};
use rorocube_sim::Play;
use rorocube_tools::project::{ContentRef, Place};

use crate::{command::Command, dialogs::Dialog, locale::Locale};

pub(crate) enum Action {
    /// Edits to one file, as one step of the history. Steps with one `gesture` in quick succession merge.
    Edit {
        file: String,
        edits: Vec<Edit>,
        gesture: Option<String>,
    },
    /// The text pane's new text for a file.
    Type {
        file: String,
        view: String,
    },
    /// Changes to any files, and then what to show.
    Change(Changes, Option<ContentRef>),
    /// Ends a file's conflict with the disk, in favour of the edits or not.
    Resolve {
        file: String,
        keep_edits: bool,
    },
    /// Records a translation as up to date.
    Accept {
        file: String,
        line: ValuePath,
        language: LanguageId,
    },
    Go(Place),
    GoTo(ContentRef),
    /// Puts the caret in a text field of the open file.
    Focus(ValuePath),
    FindUses(ContentRef),
    Ask(Dialog),
    Run(Command),
    Speak(Locale),
    /// Does something with a file or folder outside the project.
    Outside(FileOperation, PathBuf),
    Preview(Request),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileOperation {
    ImportAsset,
    ExportSheet,
    ImportSheet,
    Ship,
    FindProject,
}

/// What the preview can be asked to do.
pub(crate) enum Request {
    Open(Destination),
    /// Shows the line of text that the caret is in.
    Follow {
        file: String,
        line: ValuePath,
        language: LanguageId,
    },
    /// Shows a stage's starting board, and holds it.
    ShowBoard(StageId),
    /// Fires an attack, at one of these stages if none of them is being played.
    Fire {
        stages: Vec<StageId>,
        color: Color,
        cells: u32,
    },
    HandTo(BotId),
    Watch(StageId, Box<Play>),
    Listen(Option<CueId>),
}
