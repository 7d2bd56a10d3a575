//! The content's fonts, as one egui family for each language.

use std::{
    collections::{BTreeMap, BTreeSet},
    task::Poll,
};

use egui::{Context, FontDefinitions, FontFamily};
use rorocube_assets::{Font, Media, MediaLoader};
use rorocube_schemas::{Content, model::LanguageId};

#[derive(Default)]
pub(crate) struct Fonts {
    /// Each language, and the hashes of the fonts that egui was given for it.
    installed: Option<Vec<(String, Vec<u64>)>>,
    /// The fonts that are on their way, by their files' hashes.
    loading: BTreeMap<u64, Media<Font>>,
    /// Where fonts are downloaded, the hashes of those that have been called for. They are kept, so that none is
    /// downloaded twice.
    downloads: BTreeMap<u64, Media<Font>>,
    /// Whether the font that most of the text is in has yet to be installed.
    lacks_first: bool,
}

impl Fonts {
    /// Gives egui the fonts once they have changed and all have loaded, and tells whether it has just done so.
    /// They come into use on its next frame. Where fonts are downloaded, only those of `language` are, and while
    /// the game `is_starting`, only its first.
    pub fn install(
        &mut self,
        ctx: &Context,
        content: &Content,
        (language, is_starting): (&LanguageId, bool),
        loader: &mut MediaLoader,
    ) -> bool {
        let own = content.game.language(language).map(|it| content.fonts(it)).unwrap_or_default();
        let is_remote = loader.is_remote();
        for file in own.iter().take(if is_starting { 1 } else { usize::MAX }).filter(|_| is_remote)
        {
            self.downloads.entry(file.hash).or_insert_with(|| loader.load(file));
        }
        let mut installed = self.installed.iter().flatten().flat_map(|(_, hashes)| hashes);
        self.lacks_first =
            own.first().is_some_and(|first| !installed.any(|hash| *hash == first.hash));
        let languages = content.game.languages.iter().map(|language| {
            let mut files = content.fonts(language);
            files.retain(|file| !is_remote || self.downloads.contains_key(&file.hash));
            (&language.code.0, files)
        });
        let wanted = languages
            .clone()
            .map(|(code, files)| (code.clone(), files.iter().map(|file| file.hash).collect()))
            .collect();
        if self.installed.as_ref() == Some(&wanted) {
            self.loading.clear();
            return false;
        }
        for file in languages.clone().flat_map(|(_, files)| files) {
            self.loading.entry(file.hash).or_insert_with(|| loader.load(file));
        }
        let mut loaded = BTreeMap::new();
        for (hash, font) in &mut self.loading {
            let Poll::Ready(font) = loader.wait(font) else {
                ctx.request_repaint();
                return false;
            };
            loaded.extend(font.map(|font| (*hash, font)));
        }
        self.loading.clear();
        self.installed = Some(wanted);

        let mut definitions = FontDefinitions::default();
        let mut own = Vec::new();
        for (code, files) in languages {
            let mut names = Vec::new();
            for (file, font) in
                files.iter().filter_map(|file| Some((file, loaded.get(&file.hash)?)))
            {
                definitions.font_data.insert(file.path.clone(), font.data());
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
            let mut seen = BTreeSet::new();
            names.retain(|name| seen.insert(name.clone()));
        });
        ctx.set_fonts(definitions);
        ctx.request_repaint();
        true
    }

    /// Whether text would be drawn in the wrong font.
    pub fn is_loading(&self) -> bool {
        self.lacks_first && !self.loading.is_empty()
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
