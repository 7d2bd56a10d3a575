//! What a panel can ask for.

use std::path::PathBuf;

use rorocube_game::Destination;
use rorocube_schemas::{
    Changes,
    model::{BotId, Color, CueId, DialogueId, LanguageId, StageId},
    ron::{Edit, ValuePath},
};
use rorocube_sim::Play;
use rorocube_tools::project::{ContentRef, Place, Purpose};

use crate::{command::Command, dialogs::Dialog, locale::Locale};

pub(crate) enum Action {
    /// Edits to one file, as one step of the history. Steps of one `gesture` merge.
    Edit {
        file: String,
        edits: Vec<Edit>,
        gesture: Option<Gesture>,
    },
    /// The text pane's new text for a file.
    Type {
        file: String,
        view: String,
    },
    /// Changes to any files, and then what to show.
    Change(Changes, Option<ContentRef>),
    /// Moves files to a folder inside their kind's home.
    Move(Vec<String>, String),
    /// Says why something cannot be done.
    Warn(String),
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
    /// Hides or shows one of the game's languages in the forms.
    ToggleLanguage(LanguageId),
    /// Does something with files or a folder outside the project.
    Outside(FileOperation, Vec<PathBuf>),
    Preview(Request),
    /// Serves the game to these devices, or stops.
    Serve(Option<Reach>),
}

/// Who can open the served game, if they have its address.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    ThisMachine,
    Network,
}

/// What makes several edits one step of the history.
pub(crate) enum Gesture {
    /// Changes to the value at this path, in quick succession.
    Typing(String),
    /// All that one press of the pointer paints, however long it is held.
    Stroke(u64),
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum FileOperation {
    Import(Purpose),
    ExportSheet,
    ImportSheet,
    Ship { zip: bool, web: bool },
    FindProject,
}

/// What the preview can be asked to do.
pub(crate) enum Request {
    Open(Destination),
    /// Shows the file that has just been opened, unless the preview is pinned.
    Show(String),
    /// Shows the line of text that the caret is in.
    Follow {
        file: String,
        line: ValuePath,
        language: LanguageId,
    },
    /// Finds the shortest way to the line at a path in a script, and takes it.
    PlayTo(DialogueId, ValuePath),
    /// Shows a stage's starting board, and holds it.
    ShowBoard(StageId),
    /// Fires an attack, at one of these stages if none of them is being played.
    Fire {
        stages: Vec<StageId>,
        color: Color,
        cells: u32,
    },
    HandTo(BotId),
    Difficulty(rorocube_schemas::model::DifficultyId),
    Watch(StageId, Box<Play>),
    Listen(Option<CueId>),
}
