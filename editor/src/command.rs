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
            Self::Save => t!("command.save-all"),
            Self::Redo => t!("command.redo"),
            Self::Undo => t!("command.undo"),
            Self::Search => t!("command.search-everything"),
            Self::Back => t!("command.go-back"),
            Self::New => t!("command.new"),
            Self::Duplicate => t!("command.duplicate"),
            Self::Rename => t!("common.rename"),
            Self::Delete => t!("common.delete"),
            Self::FindUses => t!("common.find-uses"),
            Self::ImportAsset => t!("command.import-pictures-sounds-or"),
            Self::Move => t!("command.move-to-folder"),
            Self::Replace => t!("command.find-and-replace"),
            Self::Prune => t!("command.remove-what-unused"),
            Self::OtherProject => t!("command.open-another-project"),
            Self::ExportSheet => t!("command.export-translations"),
            Self::ImportSheet => t!("command.import-translations"),
            Self::Ship => t!("command.ship-game"),
            Self::Phone => t!("command.play-on-phone"),
            Self::Play => t!("common.play-this"),
            Self::Hold => t!("command.hold-or-resume"),
            Self::ReplayWithEdits => t!("command.replay-with-my-edits"),
            Self::SaveRun => t!("command.save-as-test"),
            Self::StandardLayout => t!("command.standard-layout"),
            Self::SplitLayout => t!("command.form-above-text"),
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
