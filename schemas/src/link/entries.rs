//! Gathers what manifests list: sprites, cues and interface text.

use std::{collections::BTreeMap, sync::Arc};

use crate::{Code, Document, Fault, Kind, Listed, Problem, SourceFile, Sources, folder, model::*};

fn named_file(
    sources: &Sources,
    manifest: &SourceFile,
    path: &AssetPath,
) -> Option<Arc<SourceFile>> {
    sources.get(&folder::resolve(&manifest.path, &path.0)?).cloned()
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

pub(super) fn cues(sources: &Sources, problems: &mut Vec<Problem>) -> BTreeMap<CueId, Listed<Cue>> {
    let mut cues = BTreeMap::new();
    for (manifest, audio) in documents!(sources, Audio) {
        let instruments =
            audio.soundfont.as_ref().and_then(|path| named_file(sources, manifest, path));
        for (id, cue) in &audio.cues {
            let Some(file) = named_file(sources, manifest, &cue.file) else { continue };
            let is_midi = file.is_midi();
            if is_midi && audio.soundfont.is_none() {
                let message = "this manifest has MIDI files, and no instruments to play them";
                problems.push(manifest.locate(Fault::new(
                    Code::MissingField,
                    message,
                    "add `soundfont:` with an .sf2 file",
                )));
            }
            let soundfont = instruments.clone().filter(|_| is_midi);
            cues.insert(id.0.as_str().into(), Listed { entry: cue.clone(), file, soundfont });
        }
    }
    cues
}

pub(super) fn words(sources: &Sources, problems: &mut Vec<Problem>) -> BTreeMap<NewWordId, Text> {
    let words: BTreeMap<_, _> =
        documents!(sources, Text).flat_map(|(_, words)| words.lines.clone()).collect();
    let mut files = Kind::Text.at_home(sources);
    let home = Kind::Text.at_home(sources).next().or(sources.get(Kind::Game.home()));
    if let Some(home) = home.filter(|_| files.all(|file| file.document().is_some())) {
        for word in Word::ALL.iter().filter(|word| !words.contains_key(word.id())) {
            let message = format!("the interface needs the text `{}`", word.id());
            problems.push(home.locate(Fault::new(
                Code::MissingText,
                message,
                "add it to a file in `text`",
            )));
        }
    }
    words
}
