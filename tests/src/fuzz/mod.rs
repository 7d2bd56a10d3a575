//! Each thing that reads a user's bytes, with what must hold of it whatever they are.

mod content;
mod editing;
mod imports;
mod messages;
mod stored;

use std::sync::LazyLock;

use rorocube_schemas::{SourceFile, Sources};
use rorocube_sim::{Random, Stream};

use crate::shipped;

/// One reader.
pub struct Target {
    /// As `tools/dev fuzz` takes it.
    pub name: &'static str,
    /// Panics on a find.
    pub run: fn(&[u8]),
    /// Sound inputs to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

/// Every reader.
pub const TARGETS: [Target; 14] = [
    Target { name: "ron", run: editing::edit_ron, seeds: editing::ron_seeds },
    Target { name: "board", run: content::play_board, seeds: content::board_seeds },
    Target { name: "cube", run: content::play_cube, seeds: content::cube_seeds },
    Target { name: "stage", run: content::play_stage, seeds: content::stage_seeds },
    Target { name: "script", run: content::read_script, seeds: content::script_seeds },
    Target { name: "sheet", run: imports::sheet, seeds: || imports::exported("a.csv") },
    Target { name: "po", run: imports::catalogue, seeds: || imports::exported("a.po") },
    Target { name: "workbook", run: imports::workbook, seeds: imports::workbook_seeds },
    Target { name: "aseprite", run: imports::aseprite, seeds: imports::aseprite_seeds },
    Target { name: "pack", run: stored::open_pack, seeds: stored::pack_seeds },
    Target { name: "replay", run: stored::watch_replay, seeds: stored::replay_seeds },
    Target { name: "save", run: stored::open_save, seeds: stored::save_seeds },
    Target { name: "lsp", run: messages::tell_language_server, seeds: messages::lsp_seeds },
    Target { name: "serve", run: messages::ask_web_server, seeds: messages::request_seeds },
];

/// One stage of each kind.
const STAGES: [&str; 5] = ["mission-5-3", "fruit-fall", "swap-1", "versus-1", "puzzle-35"];

static FEW_FILES: LazyLock<Sources> = LazyLock::new(|| {
    let is_kept = |file: &SourceFile| ["game", "lesson-1", "mission-1-1"].contains(&file.id());
    shipped().sources.clone().into_iter().filter(|(_, file)| is_kept(file)).collect()
});

thread_local! {
    static SCRATCH: tempfile::TempDir = tempfile::tempdir().unwrap();
}

/// The same bytes always make the same choices.
fn random_for(bytes: &[u8]) -> Random {
    Random::new(SourceFile::hash_of(bytes), Stream::Feed)
}
