//! Bringing a picture, a sound or an Aseprite sheet in from outside.

use std::{path::Path, sync::Arc};

use rorocube_assets::Picture;
use rorocube_schemas::{
    Changes, Kind, SourceFile, Sources, Unusable, folder,
    ron::{self, Edit, ValuePath},
};
use serde_json::{Value, json};

use super::{ContentRef, Refusal, aseprite::Export};

/// Where a file goes when no manifest is named, and the folder that it gets beside one that is.
const IMPORTED: &str = "imported";

/// A file to copy in, and the entries that will name it.
struct Incoming {
    file: SourceFile,
    kind: Kind,
    /// What each one's id has after the file's name, and its fields but `file`.
    entries: Vec<(String, Value)>,
}

/// Copies a file into the project, and lists it: in `manifest`, if that takes its kind. Aseprite's JSON
/// brings its sheet, and a sprite for each tag. Gives the first entry.
pub fn import(
    sources: &Sources,
    location: &Path,
    manifest: Option<&str>,
) -> Result<(Changes, ContentRef), Refusal> {
    import_as(sources, location, manifest, None)
}

/// The same, under the id `stem` if one is given, rather than the file's name.
pub(super) fn import_as(
    sources: &Sources,
    location: &Path,
    manifest: Option<&str>,
    stem: Option<String>,
) -> Result<(Changes, ContentRef), Refusal> {
    let name = location.file_name().unwrap_or_default().to_string_lossy();
    let unusable = |cause: String| Refusal::Unusable { name: name.to_string(), cause };
    let Incoming { file, kind, entries } = match folder::extension(&name).as_str() {
        "json" => aseprite_sheet(location),
        _ => single_file(location),
    }
    .map_err(unusable)?;
    let (holder, field) =
        if kind == Kind::Sprite { (Kind::Art, "sprites") } else { (Kind::Audio, "cues") };

    let suits = |candidate: &&Arc<SourceFile>| candidate.kind == Some(holder);
    let (spare, mut changes) = (format!("{}/{IMPORTED}.ron", holder.home()), Changes::default());
    let named = manifest.into_iter().chain([spare.as_str()]).filter_map(|path| sources.get(path));
    let manifest = match named.chain(sources.values().filter(|_| kind == Kind::Cue)).find(suits) {
        Some(file) => file.path.clone(),
        None => {
            let text = ron::to_document(holder, &json!({ field: {} }));
            changes.put(SourceFile::new(&spare, text.as_bytes().into()));
            spare.clone()
        }
    };

    let stem = stem.or(Some(as_id(file.id()))).filter(|id| !id.is_empty());
    let stem = ContentRef::new(kind, stem.as_deref().unwrap_or(IMPORTED)).made_free(sources).id;
    let (relative, path) = free_path(sources, &manifest, IMPORTED, &stem, &file);
    changes.put(file.moved(&path));

    let mut first = None;
    for (suffix, mut entry) in entries {
        let so_far = changes.over(sources);
        let thing = ContentRef::new(kind, format!("{stem}.{suffix}").trim_end_matches('.'))
            .made_free(&so_far);
        thing.check_free(&so_far)?;
        entry["file"] = relative.as_str().into();
        if !changes.edit(
            sources,
            &manifest,
            &Edit::Set(ValuePath::from(field).key(&thing.id), entry),
        ) {
            return Err(Refusal::Broken(manifest));
        }
        first.get_or_insert(thing);
    }
    Ok((changes, first.unwrap_or(ContentRef::new(kind, &stem))))
}

/// A place for `file` in a folder beside `manifest`: as that names it, and from the content folder.
pub(super) fn free_path(
    sources: &Sources,
    manifest: &str,
    beside: &str,
    stem: &str,
    file: &SourceFile,
) -> (String, String) {
    let numbered = (2_u32..).map(|count| format!("{stem}-{count}"));
    let is_usable = |stem: &String| !stem.is_empty() && !rorocube_schemas::model::is_reserved(stem);
    ([stem.to_owned()].into_iter().chain(numbered).filter(is_usable))
        .map(|stem| format!("{beside}/{stem}.{}", folder::extension(&file.path)))
        .filter_map(|relative| Some((relative.clone(), folder::resolve(manifest, &relative)?)))
        .find(|(_, path)| sources.keys().all(|known| known.to_lowercase() != path.to_lowercase()))
        .unwrap_or_default()
}

pub(super) fn as_id(name: &str) -> String {
    let words =
        name.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

pub(super) fn read(location: &Path) -> Result<SourceFile, String> {
    let name = location.file_name().unwrap_or_default().to_string_lossy();
    let bytes = folder::read_bytes(&name, location).map_err(|error| error.to_string())?;
    Ok(SourceFile::of_kind(None, &name, bytes.into()))
}

pub(super) fn with_fix(unusable: Unusable) -> String {
    format!("{}; {}", unusable.cause, unusable.fix)
}

fn single_file(location: &Path) -> Result<Incoming, String> {
    let file = read(location)?;
    let kind = match folder::extension(&file.path).as_str() {
        own if folder::PICTURES.contains(&own) => Kind::Sprite,
        own if folder::SOUNDS.contains(&own) => Kind::Cue,
        "ase" | "aseprite" => return Err(with_fix(Unusable::foreign(&file.bytes, "a sprite sheet"))),
        _ => return Err("a picture ends in .svg, .png, .jpg, .webp or .gif, and a sound in .wav, .ogg, .mp3, .flac or .mid".into()),
    };
    match file.problems.first() {
        Some(problem) => return Err(problem.message.clone()),
        None if kind == Kind::Sprite => drop(Picture::open(&file).map_err(with_fix)?),
        None => _ = rorocube_audio::measure(&file).map_err(with_fix)?,
    }
    Ok(Incoming { file, kind, entries: vec![(String::new(), json!({}))] })
}

fn aseprite_sheet(location: &Path) -> Result<Incoming, String> {
    let export = Export::parse(&folder::read_limited(location).map_err(|it| it.to_string())?)?;
    let beside =
        export.image().map(|name| location.with_file_name(name)).filter(|path| path.is_file());
    let picture = beside.unwrap_or_else(|| location.with_extension("png"));
    let failure = |cause: String| {
        format!("its picture `{}`: {cause}", export.image().unwrap_or(&picture.to_string_lossy()))
    };
    let mut file = single_file(&picture).map_err(failure)?.file;
    let sheet = image::load_from_memory(&file.bytes)
        .map_err(|_| failure("export it as PNG".into()))?
        .into_rgba8();
    let grid = match export.grid(sheet.dimensions()) {
        Some(grid) => grid,
        None => {
            let (png, grid) = export.unpacked(&sheet)?;
            file = SourceFile::new(&format!("{}.png", file.id()), png.into());
            grid
        }
    };
    let entries =
        export.sprites(&grid).into_iter().map(|(tag, fields)| (as_id(tag), fields)).collect();
    Ok(Incoming { file, kind: Kind::Sprite, entries })
}
