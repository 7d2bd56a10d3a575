//! Pictures, sounds and fonts decode, and keep to their manifests' terms.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use rorocube_assets::{Picture, validate_font};
use rorocube_audio::Timing;
use rorocube_game::is_key_name;
use rorocube_schemas::{
    Code, Document, Fault, Kind, Problem, SourceFile, Sources, Unusable, defaults, folder,
    model::{Art, AssetPath, Audio, Cue, Game, Millis, Sheet, Sprite},
    ron::ValuePath,
};

/// What each sound's bytes came to, by their hash, since decoding minutes of music is slow.
pub(super) type Measured = HashMap<u64, Result<Timing, Unusable>>;

/// Decodes one file at a time, so that memory does not grow with their number. A file that is missing
/// is linking's to report.
pub(super) fn problems(sources: &Sources, measured: &mut Measured) -> Vec<Problem> {
    let mut earlier = std::mem::take(measured);
    let mut measure = |file: &SourceFile| {
        let fresh = || earlier.remove(&file.hash).unwrap_or_else(|| rorocube_audio::measure(file));
        measured.entry(file.hash).or_insert_with(fresh).clone()
    };
    let check = |manifest: &Arc<SourceFile>| {
        let find = |path: &AssetPath| {
            defaults::find(sources, &folder::resolve(&manifest.path, &path.0)?)
                .filter(|file| file.problems.is_empty())
        };
        let faults = match manifest.document() {
            Some(Document::Art(art)) => pictures(art, find),
            Some(Document::Audio(audio)) => sounds(audio, find, &mut measure),
            Some(Document::Game(game)) => fonts_and_keys(game, find),
            _ => Vec::new(),
        };
        faults.into_iter().map(|fault| manifest.locate(fault)).collect::<Vec<_>>()
    };
    [Kind::Game, Kind::Art, Kind::Audio]
        .into_iter()
        .flat_map(|kind| kind.at_home(sources))
        .flat_map(check)
        .collect()
}

fn pictures<'a>(art: &Art, find: impl Fn(&AssetPath) -> Option<&'a Arc<SourceFile>>) -> Vec<Fault> {
    let mut by_file = BTreeMap::<_, (_, Vec<_>)>::new();
    for (id, sprite) in &art.sprites {
        let Some(file) = find(&sprite.file) else { continue };
        by_file
            .entry(&file.path)
            .or_insert((file, Vec::new()))
            .1
            .push((ValuePath::from("sprites").key(&id.0), sprite));
    }
    let mut faults = Vec::new();
    for (file, sprites) in by_file.into_values() {
        let first = sprites[0].0.key("file");
        let picture = match Picture::open(file) {
            Ok(picture) => picture,
            Err(unusable) => {
                faults.push(unusable.fault(&file.path).at(first));
                continue;
            }
        };
        faults.extend(picture.omissions().iter().map(|omission| {
            let message = format!("`{}` is drawn without {}", file.path, omission.what);
            Fault::new(Code::NotDrawn, message, &omission.fix).at(first.clone())
        }));
        for (path, sprite) in sprites {
            faults.extend(
                misfits(sprite, &picture, &file.path)
                    .into_iter()
                    .map(|fault| fault.at(path.clone())),
            );
        }
    }
    faults
}

/// The layers and the grid that a sprite asks of its picture, and that it does not have.
fn misfits(sprite: &Sprite, picture: &Picture, file: &str) -> Vec<Fault> {
    let missing =
        sprite.layers.iter().enumerate().filter(|(_, layer)| !picture.has_layer(&layer.id));
    let layers = missing.map(|(index, layer)| {
        let message = format!("`{file}` has no element with the id `{}`", layer.id);
        let help = "a layer is a visible group or shape of an SVG file, named by its id";
        Fault::new(Code::BadAsset, message, help).at(format!("layers/{index}/id"))
    });
    layers.chain(sprite.sheet.as_ref().and_then(|sheet| uneven(sheet, picture, file))).collect()
}

fn uneven(sheet: &Sheet, picture: &Picture, file: &str) -> Option<Fault> {
    let (whole, [width, height]) = (picture.size(), sheet.frame_size(picture.size().into()));
    let (code, outcome) = if width.min(height) <= 0.0 {
        (Code::BadAsset, "no room for its frames".to_owned())
    } else if picture.is_bitmap() && (width.fract(), height.fract()) != (0.0, 0.0) {
        (Code::UnevenSheet, format!("frames of {width}x{height}, which is not whole pixels"))
    } else {
        return None;
    };
    let message = format!("`{file}` is {}x{}, so this sheet has {outcome}", whole.x, whole.y);
    let help =
        "check `columns` and `rows`; gaps between frames are `spacing`, and round them, `margin`";
    Some(Fault::new(code, message, help).at("sheet"))
}

fn sounds<'a>(
    audio: &Audio,
    find: impl Fn(&AssetPath) -> Option<&'a Arc<SourceFile>>,
    measure: &mut impl FnMut(&SourceFile) -> Result<Timing, Unusable>,
) -> Vec<Fault> {
    let mut faults = Vec::new();
    if let Some(file) = audio.soundfont.as_ref().and_then(&find)
        && let Err(unusable) = rorocube_audio::check_instruments(file)
    {
        faults.push(unusable.fault(&file.path).at("soundfont"));
    }
    for (id, cue) in &audio.cues {
        let Some(file) = find(&cue.file) else { continue };
        let loops = |timing: Timing| {
            if cue.looping { timing.looped(cue).and(Ok(timing)) } else { Ok(timing) }
        };
        let fault = match measure(file).and_then(loops) {
            Err(unusable) => Some(unusable.fault(&file.path)),
            Ok(timing) => wrong_length(cue, timing.length(), &file.path),
        };
        faults.extend(fault.map(|fault| fault.at(ValuePath::from("cues").key(&id.0).key("file"))));
    }
    faults
}

fn wrong_length(cue: &Cue, length: Millis, file: &str) -> Option<Fault> {
    let fits = cue.min_ms.is_none_or(|least| length >= least)
        && cue.max_ms.is_none_or(|most| length <= most);
    let message = format!("`{file}` lasts {} ms, which is outside this cue's limits", length.0);
    (!fits).then(|| {
        Fault::new(Code::BadAsset, message, "change the sound's length, or `min_ms` and `max_ms`")
    })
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
            faults.extend(validate_font(file).err().map(|unusable| {
                unusable.fault(&file.path).at(format!("languages/{language}/fonts/{index}"))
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
