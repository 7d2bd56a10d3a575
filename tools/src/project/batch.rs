//! Importing many files at once, and putting them to use: as poses, fonts, a logo or an icon.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use rorocube_assets::validate_font;
use rorocube_schemas::{
    Changes, Form, Kind, Shape, Sources, defaults, folder,
    model::Poses,
    ron::{Edit, ValuePath},
};
use serde_json::json;

use super::{
    ContentRef, Refusal, adopt, create,
    identity::game,
    import::{as_id, free_path, import_as, read, with_fix},
    listing,
};

/// What a font's licence is usually called, beside it.
const LICENCES: [&str; 5] = ["OFL.txt", "LICENSE.txt", "LICENSE", "LICENCE.txt", "COPYING"];

/// What imported files are for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// Whatever their names say. `baker-idle.png` and `baker-win.png` are poses of `baker`, who is made if need be,
    /// and a font is for every language.
    #[default]
    Any,
    /// The same, listed in the manifest at this path where it takes their kind.
    Manifest(String),
    /// The poses of this character, whoever the files name.
    Poses(String),
    /// The fonts of this language.
    Fonts(String),
    /// The game's logo.
    Logo,
    /// The game's icon.
    Icon,
}

/// What an import comes to.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Imported {
    /// The files to write.
    pub changes: Changes,
    /// The first entry from each picture or sound, and the path of each font.
    pub names: Vec<String>,
    /// What best shows the result.
    pub shown: Option<ContentRef>,
    /// What the designer still has to do.
    pub notes: Vec<String>,
}

/// Imports all of these files, or none. A folder stands for the files in it that suit the purpose.
pub fn import_all(
    sources: &Sources,
    locations: &[PathBuf],
    purpose: &Purpose,
) -> Result<Imported, Refusal> {
    let (mut done, mut poses) = (Imported::default(), BTreeMap::<_, Vec<_>>::new());
    for location in expanded(locations, purpose)? {
        let so_far = done.changes.over(sources);
        if is_among(folder::FONTS, &location) {
            import_font(&so_far, &location, purpose, &mut done)?;
            continue;
        }
        let (manifest, field) = match purpose {
            Purpose::Manifest(path) => (Some(path.as_str()), None),
            Purpose::Logo => (None, Some("logo")),
            Purpose::Icon => (None, Some("icon")),
            _ => (None, None),
        };
        let stem = field.map(|field| format!("game-{field}"));
        let (changes, thing) = import_as(&so_far, &location, manifest, stem)?;
        done.changes.0.extend(changes.0);
        if let Some(field) = field {
            let (path, theme) = (ValuePath::from("pictures").key(field), Kind::Theme.home());
            adopt(sources, &mut done.changes, &format!("{}{theme}", defaults::PREFIX), &path);
            if !done.changes.edit(sources, theme, &Edit::Set(path, json!(thing.id))) {
                return Err(Refusal::Broken(theme.into()));
            }
        } else if let Some((who, pose)) = pose_of(&location).filter(|_| thing.kind == Kind::Sprite)
        {
            let who = if let Purpose::Poses(id) = purpose { id.clone() } else { who };
            poses.entry(who).or_default().push((pose, thing.id.clone()));
        }
        done.names.push(thing.id.clone());
        done.shown = done.shown.or(field.is_none().then_some(thing));
    }
    // Names such as `you-win` and `you-lose` may be a coincidence.
    poses.retain(|who, own| {
        let character = ContentRef::new(Kind::Character, who);
        let has_idle = own.iter().any(|(pose, _)| Some(pose) == pose_names().first());
        let is_new = own.len() > 1 && has_idle && character.check_free(sources).is_ok();
        let is_meant =
            matches!(purpose, Purpose::Poses(_)) || character.own_definition(sources).is_ok();
        !who.is_empty() && (is_new || is_meant)
    });
    for (who, own) in poses {
        set_poses(sources, &ContentRef::new(Kind::Character, &who), &own, &mut done)?;
    }
    Ok(done)
}

fn is_among(extensions: &[&str], location: &Path) -> bool {
    extensions.contains(&folder::extension(&location.to_string_lossy()).as_str())
}

fn expanded(locations: &[PathBuf], purpose: &Purpose) -> Result<Vec<PathBuf>, Refusal> {
    let (suits, wanted): (fn(&Path) -> bool, _) = match purpose {
        Purpose::Poses(_) => (
            |file| is_among(folder::PICTURES, file) && pose_of(file).is_some(),
            "a pose is a picture whose name ends in idle, worried, happy, excited, win or lose",
        ),
        Purpose::Fonts(_) => (|file| is_among(folder::FONTS, file), "a font ends in .ttf or .otf"),
        Purpose::Logo | Purpose::Icon => {
            (|file| is_among(folder::PICTURES, file), "choose one picture")
        }
        Purpose::Any | Purpose::Manifest(_) => (
            |file| {
                [folder::PICTURES, folder::SOUNDS, folder::FONTS]
                    .iter()
                    .any(|it| is_among(it, file))
                    || is_among(&["json"], file) && file.with_extension("png").is_file()
            },
            "it holds no picture, sound or font",
        ),
    };
    let takes_any = matches!(purpose, Purpose::Any | Purpose::Manifest(_));
    let mut files = Vec::new();
    for location in locations {
        let listed =
            location.read_dir().ok().map(|entries| entries.flatten().map(|entry| entry.path()));
        let is_file = listed.is_none();
        let mut own: Vec<_> = listed.map_or(vec![location.clone()], Iterator::collect);
        let is_litter = |file: &Path| {
            folder::is_litter(&file.file_name().unwrap_or_default().to_string_lossy())
        };
        own.retain(|file| is_file && takes_any || suits(file) && (is_file || !is_litter(file)));
        own.sort();
        let is_surplus =
            matches!(purpose, Purpose::Logo | Purpose::Icon) && files.len() + own.len() > 1;
        if own.is_empty() || is_surplus {
            return Err(unusable(location, wanted.into()));
        }
        files.extend(own);
    }
    // Aseprite's JSON brings its picture with it.
    let all = files.clone();
    files.retain(|file| is_among(&["json"], file) || !all.contains(&file.with_extension("json")));
    Ok(files)
}

fn unusable(location: &Path, cause: String) -> Refusal {
    Refusal::Unusable {
        name: location.file_name().unwrap_or_default().to_string_lossy().into(),
        cause,
    }
}

fn pose_names() -> Vec<String> {
    let Form::Struct(fields) = Shape::of::<Poses>().form else { return Vec::new() };
    fields.into_iter().map(|field| field.name).collect()
}

/// Who, and which pose, by a name such as `Baker_Idle.png`.
fn pose_of(location: &Path) -> Option<(String, String)> {
    let id = as_id(&location.file_stem()?.to_string_lossy());
    let (who, pose) = id.rsplit_once('-').unwrap_or(("", &id));
    pose_names().iter().any(|name| name == pose).then(|| (who.to_owned(), pose.to_owned()))
}

/// A new character joins the cast, and shows the first of the pictures in any pose that has none.
fn set_poses(
    sources: &Sources,
    who: &ContentRef,
    poses: &[(String, String)],
    done: &mut Imported,
) -> Result<(), Refusal> {
    let mut all = BTreeMap::new();
    if who.definition(sources).is_err() {
        done.changes.0.extend(create(&done.changes.over(sources), who)?.0);
        let joining = listing(&done.changes.over(sources), "cast", json!(who.id));
        done.changes.edit(sources, Kind::Game.home(), &joining);
        let first =
            poses.iter().find(|(pose, _)| Some(pose) == pose_names().first()).or(poses.first());
        all.extend(pose_names().into_iter().zip(first.map(|(_, id)| id).into_iter().cycle()));
    }
    all.extend(poses.iter().map(|(pose, id)| (pose.clone(), id)));
    let file = who.definition(&done.changes.over(sources))?.file;
    for (pose, id) in all {
        if !done.changes.edit(
            sources,
            &file,
            &Edit::Set(ValuePath::from("poses").key(&pose), json!(id)),
        ) {
            return Err(Refusal::Broken(file));
        }
    }
    done.shown = Some(who.clone());
    Ok(())
}

/// Copies a font and its licence to `fonts/`, and makes it the first that its languages try.
fn import_font(
    sources: &Sources,
    location: &Path,
    purpose: &Purpose,
    done: &mut Imported,
) -> Result<(), Refusal> {
    let file = read(location).map_err(|cause| unusable(location, cause))?;
    validate_font(&file).map_err(|cause| unusable(location, with_fix(cause)))?;
    let home = Kind::Game.home();
    let languages = &game(sources).ok_or(Refusal::Broken(home.into()))?.languages;
    let path = free_path(sources, home, "fonts", &as_id(file.id()), &file).1;
    let mut changes = Changes::default();
    for (index, language) in languages.iter().enumerate() {
        if !matches!(purpose, Purpose::Fonts(code) if *code != language.code.0) {
            let fonts = [path.as_str()]
                .into_iter()
                .chain(language.fonts.iter().map(|font| font.0.as_str()));
            changes.edit(
                sources,
                home,
                &Edit::Set(format!("languages/{index}/fonts").into(), fonts.collect()),
            );
        }
    }
    let font = file.moved(&path);
    match LICENCES.iter().find_map(|name| read(&location.with_file_name(name)).ok()) {
        Some(licence) => changes.put(licence.moved(&format!("fonts/{}-licence.txt", font.id()))),
        None => done.notes.push(format!(
            "no licence lies beside `{}`; put it in `fonts` as a .txt file, and it is shipped with the game",
            file.path
        )),
    }
    changes.put(font);
    done.changes.0.extend(changes.0);
    done.names.push(path);
    Ok(())
}
