//! Which characters the game can draw.

use std::sync::{Arc, LazyLock};

use egui::{FontData, FontDefinitions, FontFamily};
use harfrust::{Buffer, ShapeOptions, ShaperFont, font::Blob};
use rorocube_schemas::{Content, model::LanguageId};
use skrifa::{MetadataProvider, charmap::Charmap};
use unicode_segmentation::UnicodeSegmentation;

/// egui's own fonts, which come after the project's.
static STANDARD: LazyLock<Vec<Arc<FontData>>> = LazyLock::new(|| {
    let all = FontDefinitions::default();
    let names = all.families.get(&FontFamily::Proportional).into_iter().flatten();
    names.filter_map(|name| all.font_data.get(name).cloned()).collect()
});

struct Face<'a> {
    bytes: &'a [u8],
    characters: Charmap<'a>,
    /// The language that lists it.
    language: Option<&'a str>,
}

/// The characters that a project's fonts have between them.
pub struct GlyphCoverage<'a>(Vec<Face<'a>>);

impl<'a> GlyphCoverage<'a> {
    /// Every project has fonts, if only the defaults, so it is never `None`.
    pub fn of(content: &'a Content) -> Option<Self> {
        let own = content.game.languages.iter().flat_map(|language| {
            content
                .fonts(language)
                .into_iter()
                .map(|file| (&*file.bytes, Some(language.code.0.as_str())))
        });
        let face = |(bytes, language)| {
            Some(Face {
                bytes,
                characters: skrifa::FontRef::from_index(bytes, 0).ok()?.charmap(),
                language,
            })
        };
        let standard = STANDARD.iter().map(|data| (data.as_ref().as_ref(), None));
        Some(Self(own.chain(standard).filter_map(face).collect()))
    }

    /// Whether a character can be shown.
    pub fn has(&self, character: char) -> bool {
        self.first_lacked(&character.to_string(), &LanguageId::default()).is_none()
    }

    /// The first character of some text that is drawn as a box or dropped, in a language.
    ///
    /// It follows the renderer: a letter and its marks all come from the first font that has the letter, and that
    /// font's shaping may compose them, take them apart or hide them.
    pub fn first_lacked(&self, text: &str, language: &LanguageId) -> Option<char> {
        let own = self.0.iter().filter(|face| face.language == Some(language.0.as_str()));
        let faces: Vec<_> = own.chain(&self.0).collect();
        text.graphemes(true).find_map(|cluster| {
            let base = cluster.chars().next().filter(|it| !matches!(it, '\n' | '\r' | '\t'))?;
            let face = faces.iter().find(|face| face.has(base)).or(faces.first())?;
            cluster.chars().find(|it| !face.has(*it)).filter(|_| !face.can_shape(cluster))
        })
    }
}

impl Face<'_> {
    fn has(&self, character: char) -> bool {
        self.characters.map(character).is_some_and(|glyph| glyph != skrifa::GlyphId::NOTDEF)
    }

    fn can_shape(&self, cluster: &str) -> bool {
        let Some(font) = harfrust::Font::new(Blob::from(self.bytes.to_vec()), 0) else {
            return false;
        };
        let mut buffer = Buffer::new();
        buffer.push_str(cluster);
        buffer.guess_segment_properties();
        harfrust::shape(&ShaperFont::new(&font), &mut buffer, ShapeOptions::new()).is_ok()
            && buffer.glyph_infos().iter().all(|glyph| glyph.glyph_id != 0)
    }
}
