//! Deleting things, with the places that list them and, if asked, all that depends on them.

use std::collections::HashSet;

use rorocube_schemas::{
    Changes, Form, Kind, Role, SourceFile, Sources, defaults, folder, named_files,
    ron::{Edit, Mention, Step, ValuePath},
    text::{self, Ledger},
};
use serde_json::Value;

use super::{
    ContentRef, Place, Refusal,
    usage::{Part, Usage, depends_on, is_test},
};

/// The fields that may be left out, but whose absence would make their owner something else.
const ESSENTIAL: [&str; 5] = ["extends", "rules", "skin", "who", "after"];
/// The fields that hold a condition, which would mean something else with any part taken out.
const CONDITIONS: [&str; 3] = ["when", "only_if", "opens_when"];
/// The list that means everyone once it is empty.
const ONLY: &str = "only";

/// What a removal comes to.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Removal {
    /// The files to write and to delete.
    pub changes: Changes,
    /// The entries that go from manifests which stay.
    pub entries: Vec<ContentRef>,
    /// The places that would still name something that has gone, in the files as they would then be.
    pub dangling: Vec<(Place, ContentRef)>,
}

/// Deletes one file or entry, as [`remove`] does without cascading, whatever errors other files have.
pub fn delete(sources: &Sources, thing: &ContentRef) -> Result<Changes, Refusal> {
    let mut work = Work::erasing(sources, std::slice::from_ref(thing), false)?;
    work.unlist();
    Ok(work.finish().changes)
}

/// Deletes files or entries. The menus, maps and optional fields that list them let them go, and so does a
/// picture or sound that only a deleted entry named. A language takes its lines. Where one overrode a default,
/// the default takes its place.
///
/// To `cascade` is also to delete whatever cannot do without them, and whatever then serves nothing.
pub fn remove(sources: &Sources, things: &[ContentRef], cascade: bool) -> Result<Removal, Refusal> {
    let mut work = Work::erasing(sources, things, cascade)?;
    require_understood(&work.now())?;
    if !cascade {
        work.unlist();
        if things.iter().any(|thing| thing.kind == Kind::Language) {
            // Its drawn words are its lines too.
            let idle = Usage::of(&work.now()).left_idle_by(&Usage::of(sources));
            let is_drawn = |part: &Part| {
                part.entry.is_some()
                    || folder::PICTURES.contains(&folder::extension(&part.file).as_str())
            };
            idle.into_iter().filter(is_drawn).for_each(|part| work.erase(part));
        }
        if things.iter().any(|thing| matches!(thing.kind, Kind::Sprite | Kind::Cue)) {
            let orphans = &named_files(sources) - &named_files(&work.now());
            let own = orphans.iter().filter(|path| sources.contains_key(*path));
            own.for_each(|path| work.erase(Part::whole(path)));
        }
        return Ok(work.finish());
    }
    let before = Usage::of(sources);
    loop {
        let mut parts = work.unlist();
        if parts.is_empty() {
            parts = Usage::of(&work.now()).left_idle_by(&before);
        }
        if parts.is_empty() {
            return Ok(work.finish());
        }
        parts.into_iter().for_each(|part| work.erase(part));
    }
}

/// Deletes the content and the files that nothing uses, and the tests of stages that no player can reach.
pub fn prune(sources: &Sources) -> Result<Removal, Refusal> {
    require_understood(sources)?;
    let mut work = Work::new(sources, true);
    Usage::of(sources).unused().into_iter().for_each(|part| work.erase(part));
    Ok(work.finish())
}

/// A file that is not understood may name anything.
pub(super) fn require_understood(sources: &Sources) -> Result<(), Refusal> {
    let broken = sources.values().find(|file| file.kind.is_some() && file.document().is_none());
    broken.map_or(Ok(()), |file| Err(Refusal::Broken(file.path.clone())))
}

struct Work<'a> {
    sources: &'a Sources,
    cascade: bool,
    removal: Removal,
    /// The ids that nothing defines any longer.
    gone: HashSet<ContentRef>,
}

impl<'a> Work<'a> {
    fn new(sources: &'a Sources, cascade: bool) -> Self {
        Self { sources, cascade, removal: Removal::default(), gone: HashSet::new() }
    }

    fn erasing(
        sources: &'a Sources,
        things: &[ContentRef],
        cascade: bool,
    ) -> Result<Self, Refusal> {
        let mut work = Self::new(sources, cascade);
        for thing in things {
            let file = thing.own_definition(sources)?.file;
            if matches!(thing.kind, Kind::Game | Kind::Theme) {
                return Err(Refusal::Fixed(thing.id.clone()));
            }
            let entry = thing.kind.is_entry().then(|| (thing.kind, thing.id.clone()));
            work.erase(Part { file, entry });
        }
        Ok(work)
    }

    fn now(&self) -> Sources {
        self.removal.changes.over(self.sources)
    }

    fn erase(&mut self, part: Part) {
        let changes = &mut self.removal.changes;
        let Some(file) = changes.get(self.sources, &part.file).cloned() else { return };
        let entries = file.mentions().iter().filter_map(|mention| match mention.role {
            Role::Defines(kind) => Some((ContentRef::new(kind, &mention.text), mention)),
            _ => None,
        });
        let things: Vec<_> = match &part.entry {
            None => {
                changes.0.insert(part.file, None);
                entries.map(|(entry, _)| entry).chain(ContentRef::of(&file)).collect()
            }
            Some((kind, id)) => {
                let thing = ContentRef::new(*kind, id);
                let Some((_, mention)) = { entries }.find(|(entry, _)| *entry == thing) else {
                    return;
                };
                let mut path = Place::at(&file, mention.span.clone()).path;
                path.0.truncate(2);
                changes.edit(self.sources, &part.file, &Edit::Remove(path));
                self.removal.entries.push(thing.clone());
                vec![thing]
            }
        };
        self.gone
            .extend(things.into_iter().filter(|it| defaults::defining(it.kind, &it.id).is_none()));
    }

    fn dangling<'f>(&self, file: &'f SourceFile) -> Vec<(&'f Mention, ContentRef)> {
        let named = file.mentions().iter().filter_map(|mention| match mention.role {
            Role::Refers(kind) if depends_on(file, kind) => {
                Some((mention, ContentRef::new(kind, &mention.text)))
            }
            _ => None,
        });
        named.filter(|(_, thing)| self.gone.contains(thing)).collect()
    }

    /// Takes what has gone out of every file that can spare it, and gives the files that cannot.
    fn unlist(&mut self) -> Vec<Part> {
        let mut dependents = Vec::new();
        for mut file in self.now().values().cloned() {
            let spared = |file: &SourceFile, work: &Self| {
                let mut last_first = work.dangling(file).into_iter().rev();
                last_first.find_map(|(mention, thing)| {
                    let path = Place::at(file, mention.span.clone()).path;
                    file.edited(&Edit::Remove(dispensable(file, &path, thing.kind, work.cascade)?))
                })
            };
            while let Some(shorter) = spared(&file, self) {
                file = shorter.into();
                self.removal.changes.put(file.clone());
            }
            // A line that has no other language is the only copy of someone's words.
            let depends =
                self.dangling(&file).iter().any(|(_, thing)| thing.kind != Kind::Language);
            if depends && !file.kind.is_some_and(Kind::is_single) {
                dependents.push(Part::whole(&file.path));
            }
        }
        dependents.extend(self.drawn().iter().map(|(place, _)| Part::whole(&place.file)));
        dependents
    }

    /// The boards that still draw a kind of cube that has gone.
    fn drawn(&self) -> Vec<(Place, ContentRef)> {
        let mut kinds: Vec<_> = self.gone.iter().filter(|thing| thing.kind == Kind::Cube).collect();
        kinds.sort_by_key(|thing| &thing.id);
        let places = |thing: &ContentRef| {
            Vec::from_iter(
                thing.drawn(&self.now(), self.sources).into_iter().map(|it| (it, thing.clone())),
            )
        };
        kinds.into_iter().flat_map(places).collect()
    }

    fn finish(mut self) -> Removal {
        let now = self.now();
        for file in now.values() {
            let places = self.dangling(file).into_iter();
            let places =
                places.map(|(mention, thing)| (Place::at(file, mention.span.clone()), thing));
            self.removal.dangling.extend(places.collect::<Vec<_>>());
        }
        self.removal.dangling.extend(self.drawn());
        if let Some(mut ledger) =
            Ledger::read(&now).filter(|_| Kind::Translations.at_home(&now).next().is_some())
        {
            // The record is of translations from the first language, and says nothing of those from another.
            if text::languages(&now).first() != text::languages(self.sources).first() {
                ledger.retain(|_| false);
            }
            ledger.follow(self.sources, &self.removal.changes);
            self.removal.changes.0.extend(ledger.changes(&now).0);
        }
        let sources = self.sources;
        self.removal.entries.retain(|entry| {
            entry.definition(sources).is_ok_and(|home| now.contains_key(&home.file))
        });
        self.removal
    }
}

/// The least that can be taken out of a file, so that the name at `path` goes and the rest still means what it did.
fn dispensable(
    file: &SourceFile,
    path: &ValuePath,
    named: Kind,
    cascade: bool,
) -> Option<ValuePath> {
    let (kind, root) = (file.kind?, &file.parsed.as_ref()?.value);
    if is_test(file) || kind == Kind::Demo {
        return None;
    }
    let is_menu = matches!(kind, Kind::Game | Kind::Campaign);
    let can_go = |&depth: &usize| {
        let (outer, last) = (ValuePath(path.0[..depth - 1].to_vec()), &path.0[depth - 1]);
        let (Some(shape), Some(value)) = (kind.shape().at(&outer.0), outer.get(root)) else {
            return false;
        };
        let is_name = depth == path.0.len();
        match (&shape.unwrapped().form, last) {
            (Form::Map(..), Step::Key(code)) if shape.is_text() => {
                let is_worded = |words: &Value| words.as_str().is_some_and(|it| !it.is_empty());
                let mut others =
                    value.as_object().into_iter().flatten().filter(|(key, _)| *key != code);
                !is_worded(&value[code]) || others.any(|(_, words)| is_worded(words))
            }
            // An interface line falls back on the default.
            (Form::Map(..), _) => is_name || kind == Kind::Text,
            _ if named == Kind::Language && !is_name => false,
            (Form::List(_, least, _), _) => {
                let least =
                    (*least).max(usize::from(outer.0.last() == Some(&Step::Key(ONLY.into()))));
                value.as_array().is_some_and(|items| items.len() > least)
                    && (is_name || is_menu || cascade)
            }
            (Form::Struct(_), _) if kind == Kind::Theme => true,
            (Form::Struct(_), Step::Key(field)) if is_name || (kind == Kind::Game && cascade) => {
                let own = shape.at(std::slice::from_ref(last));
                own.is_some_and(|own| matches!(own.form, Form::Optional(_)))
                    && !ESSENTIAL.contains(&field.as_str())
            }
            _ => false,
        }
    };
    let is_condition =
        |step: &Step| matches!(step, Step::Key(key) if CONDITIONS.contains(&key.as_str()));
    let deepest = match path.0.iter().position(is_condition) {
        Some(_) if !cascade => return None,
        Some(condition) => condition,
        None => path.0.len(),
    };
    (1..=deepest).rev().find(can_go).map(|depth| ValuePath(path.0[..depth].to_vec()))
}
