//! The uses of kinds of cube on drawn boards, which name them by their marks rather than by their ids.

use std::sync::Arc;

use rorocube_schemas::{Document, Kind, SourceFile, Sources, defaults, ron::ValuePath};

/// The lists of rows in which a file can draw cubes.
const DRAWINGS: [&str; 3] = ["board", "dealt", "expect/board"];

/// The id and the signs of each of a project's own kinds.
pub(crate) struct Marks<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Marks<'a> {
    pub fn of(sources: &'a Sources) -> Self {
        Self::of_files(Kind::Cube.at_home(sources))
    }

    fn of_files(files: impl Iterator<Item = &'a Arc<SourceFile>>) -> Self {
        let marks = files.filter_map(|file| match file.document()? {
            Document::Cube(kind) => Some((file.id(), kind.rules.mark.as_str())),
            _ => None,
        });
        Self(marks.collect())
    }

    /// A sign that no kind has: a letter of this id, if one is free.
    pub fn free_sign(&self, id: &str) -> String {
        let standard = Marks::of_files(defaults::at_home(Kind::Cube));
        let is_free =
            |sign: &char| self.0.iter().chain(&standard.0).all(|(_, signs)| !signs.contains(*sign));
        let others = ('a'..='z').chain("!$%&()/:;@[]{|}~-ACDEFHIJKLMNQSTUVWXZ".chars());
        id.chars()
            .filter(char::is_ascii_lowercase)
            .chain(others)
            .find(is_free)
            .into_iter()
            .collect()
    }

    /// Each kind that a file draws, with the first row of each drawing that has it.
    pub fn drawn_in(&self, file: &SourceFile) -> Vec<(&'a str, ValuePath)> {
        let has_board = matches!(file.kind, Some(Kind::Stage | Kind::Scenario | Kind::Demo));
        // The words on a board of falling pieces are the names of its shapes.
        let parsed = file.parsed.as_ref().filter(|it| has_board && it.value["fall"].is_null());
        let mut drawn = Vec::new();
        for path in DRAWINGS.map(ValuePath::from).into_iter().filter(|_| !self.0.is_empty()) {
            let Some(rows) = parsed.and_then(|it| path.get(&it.value)?.as_array()) else {
                continue;
            };
            drawn.extend(self.0.iter().filter_map(|(id, signs)| {
                let has_it = |row: &str| row.contains(|sign| signs.contains(sign));
                Some((
                    *id,
                    path.index(rows.iter().position(|row| row.as_str().is_some_and(has_it))?),
                ))
            }));
        }
        drawn
    }
}
