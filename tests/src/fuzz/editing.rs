//! Any RON text, formatted and edited.

use rorocube_schemas::{
    Kind, SourceFile,
    ron::{self, Class, Edit, Step, ValuePath},
};
use serde_json::Value;

use super::random_for;
use crate::all_own;

pub(super) fn ron_seeds() -> Vec<Vec<u8>> {
    let sources = &all_own();
    let small = |kind: Kind| kind.at_home(sources).filter(|file| file.bytes.len() < 4000).take(3);
    Kind::files().flat_map(small).map(|file| file.bytes.to_vec()).collect()
}

fn comments(text: &str) -> usize {
    ron::tokens(text).filter(|token| token.class.is_comment()).count()
}

/// All but white space, commas and comments.
fn substance(text: &str) -> Vec<&str> {
    let kept =
        ron::tokens(text).filter(|token| !token.class.is_comment() && token.class != Class::Comma);
    kept.map(|token| &text[token.span]).collect()
}

/// Formatting keeps values and comments, and so does an edit, but for what it is meant to change.
pub(super) fn edit_ron(bytes: &[u8]) {
    let words = String::from_utf8_lossy(bytes);
    let kind = Kind::files()
        .filter_map(|kind| Some((words.find(&format!("{}(", kind.root_name()))?, kind)))
        .min();
    let file =
        SourceFile::of_kind(Some(kind.map_or(Kind::Stage, |found| found.1)), "a.ron", bytes.into());
    file.problems.iter().for_each(|problem| drop(problem.render(false)));
    let Some((text, parsed)) = file.text.as_deref().zip(file.parsed.as_ref()) else { return };
    let value =
        |file: &SourceFile| file.parsed.as_ref().expect("it no longer parses").value.clone();
    let tidy = ron::format(text).unwrap();
    assert_eq!((substance(&tidy), comments(&tidy)), (substance(text), comments(text)));
    assert!(!file.problems.is_empty() || value(&file.with_text(&tidy)) == parsed.value);
    assert_eq!(ron::format(&tidy).unwrap(), tidy, "formatting again changes it");

    let (mut places, mut random) = (Vec::<(ValuePath, Value, Value)>::new(), random_for(bytes));
    file.kind.unwrap().shape().walk(&parsed.value, &mut |path, shape, value| {
        places.push((path.clone(), value.clone(), shape.blank(&|_| "a \"new\" one".into())));
    });
    for _ in 0..4 {
        let Some((path, old, blank)) =
            random.pick(places.iter().filter(|place| !place.0.0.is_empty())).cloned()
        else {
            return;
        };
        let edit = match random.below(5) {
            0 => Edit::Remove(path),
            1 => Edit::Insert(path, blank),
            2 => Edit::Move(path, random.below(3) as usize),
            3 => Edit::Set(path, blank),
            _ => Edit::Set(path, old.clone()),
        };
        let Some(edited) = file.edited(&edit) else { continue };
        let after = edited.text.as_deref().unwrap();
        assert!(edited.parsed.is_some(), "{edit:?} made this, which does not parse:\n{after}");
        assert_eq!(comments(after), comments(text), "{edit:?} made:\n{after}");
        if file.problems.is_empty() && edited.problems.is_empty() {
            let actual = value(&edited);
            assert_eq!(
                Some(&actual),
                modelled(&parsed.value, &edit, &actual).as_ref(),
                "{edit:?} made:\n{after}"
            );
        }
    }
}

/// The edit, made to the values alone. What it writes is taken from `actual`, where defaults may differ.
fn modelled(before: &Value, edit: &Edit, actual: &Value) -> Option<Value> {
    let (mut root, (last, parents)) = (before.clone(), edit.path().0.split_last()?);
    let parent = parents.iter().try_fold(&mut root, |value, step| match step {
        Step::Key(key) => value.get_mut(key),
        Step::Index(index) => value.get_mut(index),
    })?;
    let written = edit.path().get(actual).cloned();
    match (parent, last, edit) {
        (Value::Object(fields), Step::Key(key), _) => {
            match written.filter(|_| matches!(edit, Edit::Set(..))) {
                Some(new) => drop(fields.insert(key.clone(), new)),
                None => drop(fields.remove(key)),
            }
        }
        (Value::Array(items), &Step::Index(index), Edit::Set(..)) => items[index] = written?,
        (Value::Array(items), &Step::Index(index), Edit::Insert(..)) => {
            items.insert(index, written?)
        }
        (Value::Array(items), &Step::Index(index), Edit::Remove(_)) => drop(items.remove(index)),
        (Value::Array(items), &Step::Index(index), Edit::Move(_, to)) => {
            let item = items.remove(index);
            items.insert((*to).min(items.len()), item);
        }
        _ => return None,
    }
    Some(root)
}
