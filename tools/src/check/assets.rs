//! Pictures, sounds and fonts decode, and keep to their manifests' terms.

use std::{collections::BTreeMap, sync::Arc};

use rayon::prelude::*;
use rorocube_game::{Picture, check_font, is_key_name};
use rorocube_schemas::{
    Code, Document, Fault, Kind, Problem, SourceFile, Sources, folder, limits,
    model::{Art, AssetPath, Audio, Game, Millis},
    ron::ValuePath,
};

use crate::sound::length;

/// A file that is missing is linking's to report.
pub(super) fn problems(sources: &Sources) -> Vec<Problem> {
    let check = |manifest: &Arc<SourceFile>| {
        let find = |path: &AssetPath| {
            sources
                .get(&folder::resolve(&manifest.path, &path.0)?)
                .filter(|file| file.problems.is_empty())
        };
        let faults = match manifest.document() {
            Some(Document::Art(art)) => pictures(art, find),
            Some(Document::Audio(audio)) => sounds(audio, find),
            Some(Document::Game(game)) => fonts_and_keys(game, find),
            _ => Vec::new(),
        };
        faults.into_iter().map(|fault| manifest.locate(fault)).collect::<Vec<_>>()
    };
    let manifests =
        [Kind::Game, Kind::Art, Kind::Audio].into_iter().flat_map(|kind| kind.at_home(sources));
    Vec::from_iter(manifests).into_par_iter().flat_map_iter(check).collect()
}

fn undecodable(file: &SourceFile, cause: &str) -> Fault {
    Fault::new(
        Code::BadAsset,
        format!("`{}` cannot be used: {cause}", file.path),
        "export or save the file again",
    )
}

fn pictures<'a>(art: &Art, find: impl Fn(&AssetPath) -> Option<&'a Arc<SourceFile>>) -> Vec<Fault> {
    let (mut faults, mut decoded) = (Vec::new(), BTreeMap::new());
    for (id, sprite) in &art.sprites {
        let (path, Some(file)) = (ValuePath::from("sprites").key(&id.0), find(&sprite.file)) else {
            continue;
        };
        let decode = || {
            Picture::decode(file)
                .map_err(|cause| faults.push(undecodable(file, &cause).at(path.key("file"))))
                .ok()
        };
        let Some(picture) = decoded.entry(&file.path).or_insert_with(decode) else { continue };
        for (index, layer) in
            sprite.layers.iter().enumerate().filter(|(_, layer)| !picture.has_layer(&layer.id))
        {
            let message = format!("`{}` has no element with the id `{}`", file.path, layer.id);
            let fault = Fault::new(
                Code::BadAsset,
                message,
                "a layer is a visible group or shape of an SVG file, named by its id",
            );
            faults.push(fault.at(path.key("layers").index(index).key("id")));
        }
    }
    faults
}

fn sounds<'a>(
    audio: &Audio,
    find: impl Fn(&AssetPath) -> Option<&'a Arc<SourceFile>>,
) -> Vec<Fault> {
    let mut faults = Vec::new();
    if let Some(file) = audio.soundfont.as_ref().and_then(&find)
        && let Err(error) = rustysynth::SoundFont::new(&mut &file.bytes[..])
    {
        faults.push(undecodable(file, &error.to_string()).at("soundfont"));
    }
    for (id, cue) in &audio.cues {
        let (path, Some(file)) = (ValuePath::from("cues").key(&id.0), find(&cue.file)) else {
            continue;
        };
        let longest = Millis(limits::SOUND_SECONDS * 1000);
        let fault = match length(file) {
            Err(cause) => undecodable(file, &cause),
            Ok(length) if length > longest => {
                let message = format!(
                    "`{}` is longer than the limit of {} minutes",
                    file.path,
                    limits::SOUND_SECONDS / 60
                );
                Fault::new(Code::Limit, message, "shorten it, and let it loop")
            }
            Ok(length)
                if (cue.min_ms.unwrap_or_default()..=cue.max_ms.unwrap_or(longest))
                    .contains(&length) =>
            {
                continue;
            }
            Ok(length) => {
                let message = format!(
                    "`{}` lasts {} ms, which is outside this cue's limits",
                    file.path, length.0
                );
                Fault::new(
                    Code::BadAsset,
                    message,
                    "change the sound's length, or `min_ms` and `max_ms`",
                )
            }
        };
        faults.push(fault.at(path.key("file")));
    }
    faults
}

fn fonts_and_keys<'a>(
    game: &Game,
    find: impl Fn(&AssetPath) -> Option<&'a Arc<SourceFile>>,
) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (language, entry) in game.languages.iter().enumerate() {
        for (index, file) in
            entry.fonts.iter().enumerate().filter_map(|(index, path)| Some((index, find(path)?)))
        {
            faults.extend(check_font(file).err().map(|cause| {
                undecodable(file, &cause).at(format!("languages/{language}/fonts/{index}"))
            }));
        }
    }
    let players = game.two_players.iter().flat_map(|two| {
        [
            ("two_players/first_player", &two.first_player),
            ("two_players/second_player", &two.second_player),
        ]
    });
    let sets = [("defaults/bindings", &game.defaults.bindings)].into_iter().chain(players);
    for (set, (binding, entry)) in
        sets.flat_map(|(set, bindings)| bindings.iter().enumerate().map(move |entry| (set, entry)))
    {
        for (index, name) in entry.keys.iter().enumerate().filter(|(_, name)| !is_key_name(name)) {
            let help =
                "keys are named like \"X\", \"5\", \"Space\", \"Enter\", \"Left\" and \"F1\"";
            let fault = Fault::new(Code::UnknownId, format!("there is no key `{name}`"), help);
            faults.push(fault.at(format!("{set}/{binding}/keys/{index}")));
        }
    }
    faults
}
