//! Moving files between the folders of their kind.

use rorocube_schemas::{
    Changes, Kind, Role, Sources, defaults, folder,
    model::{is_id, is_reserved},
};

use super::{ContentRef, Refusal, respelt};

/// Moves files into `subfolder` of their kind's home, or into the home itself if that is empty. Ids stay as
/// they are, and a manifest goes on naming the same pictures and sounds.
pub fn move_files(
    sources: &Sources,
    paths: &[String],
    subfolder: &str,
) -> Result<Changes, Refusal> {
    let names: Vec<_> =
        subfolder.split(['/', '\\']).map(str::trim).filter(|it| !it.is_empty()).collect();
    for name in &names {
        if !is_id(name) || !name.starts_with(char::is_alphanumeric) || name.ends_with('.') {
            return Err(Refusal::BadId((*name).to_owned()));
        } else if is_reserved(name) {
            return Err(Refusal::Reserved((*name).to_owned()));
        }
    }
    let (mut changes, mut taken) = (Changes::default(), sources.clone());
    for path in paths {
        let file = sources.get(path).ok_or_else(|| Refusal::Fixed(path.clone()))?;
        let thing = ContentRef::of(file).filter(|thing| !thing.kind.is_single());
        let thing = thing.ok_or_else(|| Refusal::Fixed(path.clone()))?;
        let place = names.iter().fold(thing.kind.home().to_owned(), |outer, name| {
            spelt_as_it_is(sources, &format!("{outer}/{name}"))
        });
        let target = format!("{place}/{}", path.rsplit('/').next().unwrap_or(path));
        if target == *path {
            continue;
        } else if taken.contains_key(&target) {
            return Err(Refusal::Taken(thing));
        } else if file.parsed.is_none() && matches!(thing.kind, Kind::Art | Kind::Audio) {
            return Err(Refusal::Broken(path.clone()));
        }
        let named = file.mentions().iter().filter(|mention| mention.role == Role::Path);
        let mut led: Vec<_> = named
            .filter_map(|mention| {
                let named =
                    folder::resolve(path, &mention.text).filter(|it| !defaults::is_default(it))?;
                Some((mention.span.clone(), relative(&place, &named)))
            })
            .collect();
        led.sort_by_key(|(span, _)| span.start);
        let moved = if led.is_empty() {
            file.moved(&target)
        } else {
            respelt(file, led.into_iter()).moved(&target)
        };
        taken.insert(target, file.clone());
        changes.put(moved);
        changes.0.insert(path.clone(), None);
    }
    Ok(changes)
}

/// Two folders that differ only in letter case would be one on some systems.
fn spelt_as_it_is(sources: &Sources, wanted: &str) -> String {
    let start = format!("{}/", wanted.to_lowercase());
    let known = sources.keys().find(|path| path.to_lowercase().starts_with(&start));
    let depth = wanted.split('/').count();
    known
        .map_or(wanted.to_owned(), |path| path.split('/').take(depth).collect::<Vec<_>>().join("/"))
}

/// How a file in the folder `from` names the file at `path`.
fn relative(from: &str, path: &str) -> String {
    let shared = from.split('/').zip(path.split('/')).take_while(|(a, b)| a == b).count();
    let up = from.split('/').skip(shared).map(|_| "..");
    up.chain(path.split('/').skip(shared)).collect::<Vec<_>>().join("/")
}
