//! The content's fonts, as one egui family for each language.

use std::sync::Arc;

use egui::{Context, FontData, FontDefinitions, FontFamily};
use rorocube_schemas::{Content, SourceFile, Unusable, model::LanguageId};
use skrifa::{MetadataProvider, charmap::Charmap, raw::TableProvider};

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

/// The characters that a project's fonts have between them.
pub struct GlyphCoverage<'a>(Vec<Charmap<'a>>);

impl<'a> GlyphCoverage<'a> {
    /// Nothing, if the project brings no font of its own.
    pub fn of(content: &'a Content) -> Option<Self> {
        let paths = content.game.languages.iter().flat_map(|language| &language.fonts);
        let fonts = paths
            .filter_map(|path| skrifa::FontRef::from_index(&content.font(path)?.bytes, 0).ok());
        Some(Self(fonts.map(|font| font.charmap()).collect())).filter(|all| !all.0.is_empty())
    }

    /// Whether a character can be shown.
    pub fn has(&self, character: char) -> bool {
        character == '\n' || self.0.iter().any(|font| font.map(character).is_some())
    }
}

#[derive(Default)]
pub(crate) struct Fonts {
    /// Each language, and the hashes of the fonts that egui was given for it.
    installed: Option<Vec<(String, Vec<u64>)>>,
}

impl Fonts {
    /// Gives egui the fonts if they have changed, and tells whether they had. They come into use on its next frame.
    pub fn install(&mut self, ctx: &Context, content: &Content) -> bool {
        let languages = content.game.languages.iter().map(|language| {
            (
                &language.code.0,
                language.fonts.iter().filter_map(|path| content.font(path)).collect::<Vec<_>>(),
            )
        });
        let wanted = languages
            .clone()
            .map(|(code, files)| (code.clone(), files.iter().map(|file| file.hash).collect()))
            .collect();
        if self.installed.as_ref() == Some(&wanted) {
            return false;
        }
        self.installed = Some(wanted);

        let mut definitions = FontDefinitions::default();
        let mut own = Vec::new();
        for (code, files) in languages {
            let mut names = Vec::new();
            for file in files.into_iter().filter(|file| validate_font(file).is_ok()) {
                definitions.font_data.insert(
                    file.path.clone(),
                    Arc::new(FontData::from_blob(Arc::new(file.bytes.clone()), 0)),
                );
                names.push(file.path.clone());
            }
            own.push((code, names));
        }
        // Every family falls back on every font, so that a language menu, or the editor, can show any script.
        let all: Vec<_> = own.iter().flat_map(|(_, names)| names.clone()).collect();
        let standard =
            definitions.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
        definitions.families.values_mut().for_each(|names| names.extend(all.iter().cloned()));
        for (code, names) in own {
            definitions.families.insert(
                FontFamily::Name(code.as_str().into()),
                [&names[..], &all, &standard].concat(),
            );
        }
        definitions.families.values_mut().for_each(|names| {
            let mut seen = std::collections::BTreeSet::new();
            names.retain(|name| seen.insert(name.clone()));
        });
        ctx.set_fonts(definitions);
        ctx.request_repaint();
        true
    }

    /// A language's family, once egui has it.
    pub fn family(ctx: &Context, language: &LanguageId) -> FontFamily {
        let family = FontFamily::Name(language.0.as_str().into());
        if ctx.fonts(|fonts| fonts.definitions().families.contains_key(&family)) {
            family
        } else {
            FontFamily::Proportional
        }
    }
}
