//! What the menus, the shortcuts and the search box can all do.

use egui::{InputState, Key, KeyboardShortcut, Modifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Save,
    // Before `Undo`, whose shortcut also matches with Shift held.
    Redo,
    Undo,
    Search,
    Back,
    New,
    Duplicate,
    Rename,
    Move,
    Delete,
    FindUses,
    Replace,
    Prune,
    OtherProject,
    ImportAsset,
    ExportSheet,
    ImportSheet,
    Ship,
    Phone,
    Play,
    Hold,
    ReplayWithEdits,
    SaveRun,
    StandardLayout,
    SplitLayout,
}

impl Command {
    pub const ALL: [Self; 25] = [
        Self::Save,
        Self::Redo,
        Self::Undo,
        Self::Search,
        Self::Back,
        Self::New,
        Self::Duplicate,
        Self::Rename,
        Self::Move,
        Self::Delete,
        Self::FindUses,
        Self::Replace,
        Self::Prune,
        Self::OtherProject,
        Self::ImportAsset,
        Self::ExportSheet,
        Self::ImportSheet,
        Self::Ship,
        Self::Phone,
        Self::Play,
        Self::Hold,
        Self::ReplayWithEdits,
        Self::SaveRun,
        Self::StandardLayout,
        Self::SplitLayout,
    ];

    pub fn label(self) -> String {
        match self {
            Self::Save => t!("Save all"),
            Self::Redo => t!("Redo"),
            Self::Undo => t!("Undo"),
            Self::Search => t!("Search everything"),
            Self::Back => t!("Go back"),
            Self::New => t!("New…"),
            Self::Duplicate => t!("Duplicate…"),
            Self::Rename => t!("Rename…"),
            Self::Delete => t!("Delete…"),
            Self::FindUses => t!("Find uses"),
            Self::ImportAsset => t!("Import pictures, sounds or fonts…"),
            Self::Move => t!("Move to a folder…"),
            Self::Replace => t!("Find and replace…"),
            Self::Prune => t!("Remove what is unused…"),
            Self::OtherProject => t!("Open another project…"),
            Self::ExportSheet => t!("Export translations…"),
            Self::ImportSheet => t!("Import translations…"),
            Self::Ship => t!("Ship the game…"),
            Self::Phone => t!("Play on a phone…"),
            Self::Play => t!("Play this"),
            Self::Hold => t!("Hold or resume"),
            Self::ReplayWithEdits => t!("Replay with my edits"),
            Self::SaveRun => t!("Save as a test"),
            Self::StandardLayout => t!("Standard layout"),
            Self::SplitLayout => t!("Form above text"),
        }
    }

    /// The first is the one that menus show.
    pub fn shortcuts(self) -> Vec<KeyboardShortcut> {
        let (command, shift, none) = (Modifiers::COMMAND, Modifiers::SHIFT, Modifiers::NONE);
        let keys = match self {
            Self::Save => vec![(command, Key::S)],
            Self::Redo => vec![(command | shift, Key::Z), (command, Key::Y)],
            Self::Undo => vec![(command, Key::Z)],
            Self::Search => vec![(command, Key::P), (command, Key::F)],
            Self::Back => vec![(command, Key::B)],
            Self::New => vec![(command, Key::N)],
            Self::Duplicate => vec![(command, Key::D)],
            Self::Replace => vec![(command, Key::H)],
            Self::Rename => vec![(none, Key::F2)],
            Self::FindUses => vec![(shift, Key::F12)],
            Self::Play => vec![(none, Key::F5)],
            Self::Hold => vec![(none, Key::F6)],
            Self::ReplayWithEdits => vec![(none, Key::F7)],
            _ => Vec::new(),
        };
        keys.into_iter().map(|(modifiers, key)| KeyboardShortcut::new(modifiers, key)).collect()
    }

    /// Takes the commands whose keys have been pressed out of this frame's input.
    pub fn pressed(input: &mut InputState) -> Vec<Self> {
        let order: Vec<_> = input
            .events
            .iter()
            .filter_map(|event| match event {
                egui::Event::Key { key, pressed: true, .. } => Some(*key),
                _ => None,
            })
            .collect();
        let when = |command: Self| {
            let keys = command.shortcuts().into_iter().find(|keys| input.consume_shortcut(keys))?;
            Some((order.iter().position(|key| *key == keys.logical_key), command))
        };
        // In the order of their keys, so that a save just after an undo saves what is undone.
        let mut pressed: Vec<_> = Self::ALL.into_iter().filter_map(when).collect();
        pressed.sort_by_key(|(position, _)| *position);
        pressed.into_iter().map(|(_, command)| command).collect()
    }
}
