//! Bringing a picture or sound in from outside.

use std::{path::Path, sync::Arc};

use rorocube_game::Picture;
use rorocube_schemas::{
    Changes, Document, Kind, SourceFile, Sources, folder, limits,
    ron::{self, Edit, ValuePath},
};
use serde_json::json;

use super::{Refusal, Thing};
use crate::sound;

/// Where a file goes when no manifest is named, and the folder that it gets beside one that is.
const IMPORTED: &str = "imported";

/// Copies a file into the project, and lists it: in `manifest`, if that takes its kind.
pub fn import(
    sources: &Sources,
    location: &Path,
    manifest: Option<&str>,
) -> Result<(Changes, Thing), Refusal> {
    let name = location.file_name().unwrap_or_default().to_string_lossy();
    let unusable = |cause: String| Refusal::Unusable { name: name.to_string(), cause };
    let extension = folder::extension(&name);
    let (kind, holder, field) = match extension.as_str() {
        own if folder::PICTURES.contains(&own) => (Kind::Sprite, Kind::Art, "sprites"),
        own if folder::SOUNDS.contains(&own) => (Kind::Cue, Kind::Audio, "cues"),
        _ => {
            return Err(unusable(
                "pictures are .svg or .png, and sounds are .wav, .ogg or .mid".into(),
            ));
        }
    };
    let bytes = folder::read_bytes(&name, location).map_err(|error| unusable(error.to_string()))?;
    let file = SourceFile::new(&name, bytes.into());
    fault_of(&file, kind).map_or(Ok(()), |cause| Err(unusable(cause)))?;

    let suits = |file: &&Arc<SourceFile>| match file.document() {
        Some(Document::Audio(audio)) => {
            holder == Kind::Audio && (extension != "mid" || audio.soundfont.is_some())
        }
        _ => file.kind == Some(holder),
    };
    let (spare, mut changes) = (format!("{}/{IMPORTED}.ron", holder.home()), Changes::default());
    let named = manifest.into_iter().chain([spare.as_str()]).filter_map(|path| sources.get(path));
    let manifest = match named.chain(sources.values().filter(|_| kind == Kind::Cue)).find(suits) {
        Some(file) => file.path.clone(),
        None if extension == "mid" => {
            return Err(unusable("no audio manifest has a `soundfont` to play it with".into()));
        }
        None => {
            let text = ron::to_document(holder, &json!({ field: {} }));
            changes.put(SourceFile::new(&spare, text.as_bytes().into()));
            spare.clone()
        }
    };

    let words: Vec<_> = file
        .id()
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let id = if words.is_empty() { IMPORTED.to_owned() } else { words.join("-").to_lowercase() };
    let thing = Thing { kind, id }.made_free(sources);
    thing.check_free(sources)?;
    let stems = [thing.id.clone()]
        .into_iter()
        .chain((2_u32..).map(|count| format!("{}-{count}", thing.id)));
    let (relative, path) = stems
        .map(|stem| format!("{IMPORTED}/{stem}.{extension}"))
        .filter_map(|relative| Some((relative.clone(), folder::resolve(&manifest, &relative)?)))
        .find(|(_, path)| sources.keys().all(|known| known.to_lowercase() != path.to_lowercase()))
        .unwrap_or_default();
    changes.put(file.moved(&path));
    let entry = Edit::Set(ValuePath::from(field).key(&thing.id), json!({ "file": relative }));
    if changes.edit(sources, &manifest, &entry) {
        Ok((changes, thing))
    } else {
        Err(Refusal::Broken(manifest))
    }
}

fn fault_of(file: &SourceFile, kind: Kind) -> Option<String> {
    match file.problems.first() {
        Some(problem) => Some(problem.message.clone()),
        None if kind == Kind::Sprite => Picture::decode(file).err(),
        None => match sound::length(file) {
            Ok(length) => (length.0 > limits::SOUND_SECONDS * 1000).then(|| {
                format!("it is longer than the limit of {} minutes", limits::SOUND_SECONDS / 60)
            }),
            Err(cause) => Some(cause),
        },
    }
}
