//! Files as the rows of a tree: folders first, and numbers in their order.

use std::{cmp::Ordering, collections::BTreeSet};

use rorocube_schemas::{Kind, Sources, defaults};

#[derive(Clone, PartialEq)]
pub(super) struct Row {
    /// That of a file, or of a folder.
    pub path: String,
    pub depth: usize,
    /// How many files a folder holds.
    pub count: Option<usize>,
}

/// A kind's files: the project's, and then the defaults that have no namesake there to show them.
pub(super) fn paths(kind: Kind, sources: &Sources) -> Vec<String> {
    let standard = kind.with_defaults(sources).take_while(|file| defaults::is_default(&file.path));
    let unshown = standard.filter(|file| !sources.contains_key(defaults::own_path(&file.path)));
    let mut own: Vec<_> = kind.at_home(sources).map(|file| file.path.clone()).collect();
    own.sort_by(|a, b| order(a, b));
    own.into_iter().chain(unshown.map(|file| file.path.clone())).collect()
}

fn order(a: &str, b: &str) -> Ordering {
    let name =
        |name: &str, other: &str| natord::compare_ignore_case(name, other).then(name.cmp(other));
    match (a.split_once('/'), b.split_once('/')) {
        (Some((a, rest)), Some((b, other))) => name(a, b).then_with(|| order(rest, other)),
        (None, None) => name(a.trim_end_matches(".ron"), b.trim_end_matches(".ron")),
        (a, b) => b.is_some().cmp(&a.is_some()),
    }
}

/// The folders that a file is in, from the outermost, but for its kind's home.
pub(super) fn folders_of(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').skip(1).map(|(slash, _)| &path[..slash])
}

pub(super) fn is_inside(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
}

/// The rows that are in view, for paths that are in order.
pub(super) fn rows(paths: &[String], unfolded: &BTreeSet<String>) -> Vec<Row> {
    let (mut rows, mut open) = (Vec::<Row>::new(), Vec::<usize>::new());
    'files: for path in paths {
        open.retain(|folder| is_inside(path, &rows[*folder].path));
        for (depth, folder) in folders_of(path).enumerate() {
            if depth == open.len() {
                open.push(rows.len());
                rows.push(Row { path: folder.to_owned(), depth, count: Some(0) });
            }
            rows[open[depth]].count.iter_mut().for_each(|count| *count += 1);
            if !unfolded.contains(folder) {
                continue 'files;
            }
        }
        rows.push(Row { path: path.clone(), depth: open.len(), count: None });
    }
    rows
}
