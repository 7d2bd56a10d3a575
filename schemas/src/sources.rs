//! A project's files, as a map whose copies share all that has not changed.

use std::{collections::BTreeSet, sync::Arc};

use imbl::{OrdMap, ordmap::DiffItem};

use crate::{Kind, Role, SourceFile, defaults, folder};

/// A project's files, by their paths in the content folder. A copy costs nothing.
pub type Sources = OrdMap<String, Arc<SourceFile>>;

/// A file that differs between two sets of sources.
pub struct Difference<'a> {
    /// Where it is.
    pub path: &'a str,
    /// As it was, unless it is new.
    pub old: Option<&'a Arc<SourceFile>>,
    /// As it is, unless it has gone.
    pub new: Option<&'a Arc<SourceFile>>,
}

/// What has changed. If one was made from the other, the time that this takes goes by the changes alone.
pub fn differences<'a>(old: &'a Sources, new: &'a Sources) -> impl Iterator<Item = Difference<'a>> {
    old.diff(new).map(|item| match item {
        DiffItem::Add(path, new) => Difference { path, old: None, new: Some(new) },
        DiffItem::Remove(path, old) => Difference { path, old: Some(old), new: None },
        DiffItem::Update { old: (path, old), new: (_, new) } => {
            Difference { path, old: Some(old), new: Some(new) }
        }
    })
}

/// The paths of the pictures, sounds and fonts that some file names.
pub fn named_files(sources: &Sources) -> BTreeSet<String> {
    let named = sources.values().flat_map(|file| {
        let paths = file.mentions().iter().filter(|mention| mention.role == Role::Path);
        paths.filter_map(|mention| folder::resolve(&file.path, &mention.text))
    });
    named.collect()
}

impl Kind {
    /// The RON files in this kind's home, without a look at any others.
    pub fn at_home(self, sources: &Sources) -> impl Iterator<Item = &Arc<SourceFile>> {
        let home = self.home();
        let start = if self == Self::Translations { Self::TRANSLATIONS_FOLDER } else { home };
        let inside =
            sources.range(start.to_owned()..).take_while(move |(path, _)| path.starts_with(start));
        let is_own =
            move |file: &&Arc<SourceFile>| file.kind.is_some_and(|kind| kind.home() == home);
        inside.map(|(_, file)| file).filter(is_own)
    }

    /// The same, after the default files that they do not replace. A default manifest is never replaced
    /// whole, nor is the theme, so there a later file's entries override an earlier one's.
    pub fn with_defaults(self, sources: &Sources) -> impl Iterator<Item = &Arc<SourceFile>> {
        let is_replaced = move |default: &SourceFile| {
            matches!(self, Self::Ruleset | Self::Attacks | Self::Bot)
                && self.at_home(sources).any(|own| own.id() == default.id())
        };
        let kept: Vec<_> = defaults::at_home(self).filter(|file| !is_replaced(file)).collect();
        kept.into_iter().chain(self.at_home(sources))
    }
}
