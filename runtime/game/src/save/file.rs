//! A save as the text that is stored.

use serde::{Deserialize, Serialize};

use super::Save;

/// The version of the save format that this build reads and writes.
const FORMAT: u64 = 1;

/// Why some bytes cannot be opened as a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveError {
    /// They are something else, or are cut short.
    Damaged,
    /// A later version wrote them.
    Newer,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u64,
    #[serde(flatten)]
    save: Save,
}

impl Save {
    /// Reads what [`Self::to_json`] wrote, in this version or an earlier one.
    pub fn from_json(bytes: &[u8]) -> Result<Self, SaveError> {
        // Notepad and PowerShell add a byte-order mark, or write UTF-16, when someone has only tweaked the file.
        let value: serde_json::Value =
            serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0).unwrap_or_default();
        match value["format"].as_u64() {
            Some(format) if format > FORMAT => Err(SaveError::Newer),
            _ => {
                Stored::deserialize(value).map(|stored| stored.save).map_err(|_| SaveError::Damaged)
            }
        }
    }

    /// The text to store, which names its format.
    pub fn to_json(&self) -> String {
        format!("{:#}", serde_json::json!(Stored { format: FORMAT, save: self.clone() }))
    }
}
