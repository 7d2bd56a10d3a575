//! Gathers what manifests list: sprites, cues and interface text.

use std::{collections::BTreeMap, sync::Arc};

use crate::{Document, Kind, Listed, SourceFile, Sources, defaults, folder, model::*};

fn named_file(
    sources: &Sources,
    manifest: &SourceFile,
    path: &AssetPath,
) -> Option<Arc<SourceFile>> {
    defaults::find(sources, &folder::resolve(&manifest.path, &path.0)?).cloned()
}

pub(super) fn sprites(sources: &Sources) -> BTreeMap<SpriteId, Listed<Arc<Sprite>>> {
    let entries = documents!(sources, Art)
        .flat_map(|(manifest, art)| art.sprites.iter().map(move |entry| (manifest, entry)));
    entries
        .filter_map(|(manifest, (id, sprite))| {
            let file = named_file(sources, manifest, &sprite.file)?;
            let listed = Listed { entry: sprite.clone(), file, soundfont: None };
            Some((id.0.as_str().into(), listed))
        })
        .collect()
}

pub(super) fn cues(sources: &Sources) -> BTreeMap<CueId, Listed<Cue>> {
    let (mut cues, mut standard) = (BTreeMap::new(), None);
    for (manifest, audio) in documents!(sources, Audio) {
        let own = audio.soundfont.as_ref().and_then(|path| named_file(sources, manifest, path));
        if defaults::is_default(&manifest.path) {
            standard = standard.or(own.clone());
        }
        let instruments = own.or(standard.clone());
        for (id, cue) in &audio.cues {
            let Some(file) = named_file(sources, manifest, &cue.file) else { continue };
            let soundfont = instruments.clone().filter(|_| file.is_midi());
            cues.insert(id.0.as_str().into(), Listed { entry: cue.clone(), file, soundfont });
        }
    }
    cues
}

pub(super) fn words(sources: &Sources) -> BTreeMap<NewWordId, Text> {
    let lines = documents!(sources, Text).flat_map(|(_, words)| &words.lines);
    lines.map(|(id, text)| (id.clone(), defaults::completed(&id.0, text))).collect()
}
