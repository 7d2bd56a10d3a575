//! Which parts of a project use which others.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rorocube_schemas::{Code, Kind, Role, SourceFile, Sources, defaults, folder, ron::Step};

use super::{Place, marks::Marks};
use crate::check::allows;

/// What is kept or deleted whole: a file, or an entry of a manifest.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Part {
    pub file: String,
    pub entry: Option<(Kind, String)>,
}

/// Each part of a project, with the parts that it names.
pub(super) struct Usage<'a> {
    sources: &'a Sources,
    uses: BTreeMap<Part, BTreeSet<Part>>,
}

impl Part {
    pub fn whole(path: &str) -> Self {
        Self { file: path.to_owned(), entry: None }
    }
}

pub(super) fn is_test(file: &SourceFile) -> bool {
    file.kind.is_some_and(Kind::is_test)
}

/// Whether a file needs what it names of this kind. A replay carries all but its stage.
pub(super) fn depends_on(file: &SourceFile, kind: Kind) -> bool {
    file.kind != Some(Kind::Replay) || kind == Kind::Stage
}

fn entry_kind(file: &SourceFile) -> Option<Kind> {
    match file.kind? {
        Kind::Art => Some(Kind::Sprite),
        Kind::Audio => Some(Kind::Cue),
        Kind::Text => Some(Kind::Word),
        _ => None,
    }
}

impl<'a> Usage<'a> {
    pub fn of(sources: &'a Sources) -> Self {
        let (mut uses, mut named) = (BTreeMap::<_, BTreeSet<_>>::new(), HashMap::new());
        for file in sources.values() {
            let whole = Part::whole(&file.path);
            named.extend(file.kind.map(|kind| ((kind, file.id()), whole.clone())));
            for mention in file.mentions() {
                if let Some(kind) = entry_kind(file).filter(|it| mention.role == Role::Defines(*it))
                {
                    let entry = Part { entry: Some((kind, mention.text.clone())), ..whole.clone() };
                    named.insert((kind, mention.text.as_str()), entry.clone());
                    uses.insert(entry, [whole.clone()].into());
                }
            }
            uses.insert(whole, BTreeSet::new());
        }
        let marks = Marks::of(sources);
        for file in sources.values() {
            let drawn =
                marks.drawn_in(file).into_iter().filter_map(|(id, _)| named.get(&(Kind::Cube, id)));
            uses.entry(Part::whole(&file.path)).or_default().extend(drawn.cloned());
            for mention in file.mentions() {
                let used = match mention.role {
                    Role::Refers(kind) if depends_on(file, kind) => {
                        named.get(&(kind, mention.text.as_str())).cloned()
                    }
                    Role::Path => folder::resolve(&file.path, &mention.text)
                        .filter(|path| sources.contains_key(path))
                        .map(|path| Part::whole(&path)),
                    _ => None,
                };
                let Some(used) = used else { continue };
                let entry = entry_kind(file).and_then(|kind| {
                    match Place::at(file, mention.span.clone()).path.0.get(1)? {
                        Step::Key(id) => Some((kind, id.clone())),
                        Step::Index(_) => None,
                    }
                });
                uses.entry(Part { file: file.path.clone(), entry }).or_default().insert(used);
            }
        }
        Self { sources, uses }
    }

    /// Whether the game asks for a part without naming it, or the designer has asked to keep it.
    fn stands_alone(&self, part: &Part) -> bool {
        let file = &self.sources[&part.file];
        let own = file.kind.filter(|_| entry_kind(file).is_none()).map(|kind| (kind, file.id()));
        let id = part.entry.as_ref().map(|(kind, id)| (*kind, id.as_str())).or(own);
        file.kind.is_some_and(Kind::is_single)
            || file.kind.is_none() && !folder::is_asset(&file.path)
            || folder::extension(&file.path) == "txt"
            || id.is_some_and(|(kind, id)| defaults::defining(kind, id).is_some())
            || [Code::Unused, Code::Unreachable].into_iter().any(|code| allows(file, code))
    }

    /// These parts, and all that they lead to.
    fn reached<'p>(&'p self, roots: impl Iterator<Item = &'p Part>) -> BTreeSet<&'p Part> {
        let (mut reached, mut open) = (BTreeSet::new(), Vec::from_iter(roots));
        while let Some(part) = open.pop() {
            if reached.insert(part) {
                open.extend(self.uses.get(part).into_iter().flatten());
            }
        }
        reached
    }

    /// What no player can meet, and no test of something that they can meet needs. Bots stay, as `roro sim` may
    /// want them, and so do sketches and masters.
    pub fn unused(&self) -> Vec<Part> {
        let file = |part: &Part| &self.sources[&part.file];
        let roots = self
            .uses
            .keys()
            .filter(|part| self.stands_alone(part) || file(part).kind == Some(Kind::Bot));
        let for_players = self.reached(roots);
        let is_lost =
            |part: &Part| file(part).kind == Some(Kind::Stage) && !for_players.contains(part);
        let tests = (self.uses.iter())
            .filter(|(part, uses)| is_test(file(part)) && !uses.iter().any(is_lost))
            .map(|(part, _)| part);
        let live = self.reached(for_players.iter().copied().chain(tests));
        let named: BTreeSet<_> = self.uses.values().flatten().collect();
        // An empty manifest is one that is about to be filled.
        let is_waiting = |part: &Part| {
            let is_manifest = part.entry.is_none() && entry_kind(file(part)).is_some();
            (is_manifest || folder::may_be_spare(&part.file)) && !named.contains(part)
        };
        self.uses.keys().filter(|part| !live.contains(part) && !is_waiting(part)).cloned().collect()
    }

    /// What served something in `before`, and now serves nothing but tests.
    pub fn left_idle_by(&self, before: &Usage) -> Vec<Part> {
        let dropped = before.uses.iter().flat_map(|(user, used)| {
            let still = self.uses.get(user);
            let is_counted = !is_test(&before.sources[&user.file]);
            used.iter()
                .filter(move |part| is_counted && still.is_none_or(|now| !now.contains(part)))
        });
        let doubtful = self.reached(dropped.filter(|part| self.uses.contains_key(part)));
        let roots = self.uses.keys().filter(|part| {
            !is_test(&self.sources[&part.file]) && !doubtful.contains(part)
                || self.stands_alone(part)
        });
        (&doubtful - &self.reached(roots)).into_iter().cloned().collect()
    }
}
