//! Font files.

use std::sync::Arc;

use egui::FontData;
use rorocube_schemas::{SourceFile, Unusable};
use skrifa::raw::TableProvider;

use crate::Decode;

/// A font that egui can be given.
pub struct Font(Arc<FontData>);

impl Font {
    /// The font as egui takes it.
    pub fn data(&self) -> Arc<FontData> {
        self.0.clone()
    }
}

impl Decode for Font {
    fn from_file(file: &SourceFile) -> Result<Self, Unusable> {
        validate_font(file)?;
        Ok(Self(FontData::from_blob(Arc::new(file.bytes.clone()), 0).into()))
    }
}

/// Says why a file is not a font. egui panics on one that is not, so none reaches it unchecked.
pub fn validate_font(file: &SourceFile) -> Result<(), Unusable> {
    let starts: [&[u8]; 4] = [b"\0\x01\0\0", b"OTTO", b"true", b"ttcf"];
    if !starts.iter().any(|start| file.bytes.starts_with(start)) {
        return Err(Unusable::foreign(&file.bytes, "a TrueType or OpenType font"));
    }
    let is_whole = |font: &skrifa::FontRef| {
        let mut tables = font.table_directory().table_records().iter();
        tables.all(|table| font.table_data(table.tag()).is_some() || table.length() == 0)
            && font.cmap().is_ok()
    };
    let font = skrifa::FontRef::from_index(&file.bytes, 0).ok();
    font.filter(is_whole).map(drop).ok_or_else(|| Unusable::damaged("font"))
}
