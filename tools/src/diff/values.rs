//! The values in which two versions of a document differ.

use rorocube_schemas::ron::ValuePath;
use serde_json::Value;

/// One value, before and after. Null is one that is not there.
pub(super) struct Delta<'a> {
    /// Where it is now, or where it was if it has gone.
    pub path: ValuePath,
    pub before: &'a Value,
    pub after: &'a Value,
}

pub(super) fn deltas<'a>(before: &'a Value, after: &'a Value) -> Vec<Delta<'a>> {
    let mut found = Vec::new();
    compare(ValuePath::default(), before, after, &mut found);
    found
}

/// An item's own id, or that of what its choice carries.
fn id_of(item: &Value) -> Option<&str> {
    let carried = item.as_object().filter(|it| it.len() == 1).and_then(|it| it.values().next());
    [item].into_iter().chain(carried).find_map(|it| it.get("id")?.as_str())
}

/// Whether two objects are different choices of one enum, which have nothing to compare.
fn are_other_choices(before: &Value, after: &Value) -> bool {
    let choice = |value: &Value| {
        let (name, _) = value.as_object().filter(|it| it.len() == 1)?.iter().next()?;
        name.starts_with(char::is_uppercase).then(|| name.clone())
    };
    choice(before).zip(choice(after)).is_some_and(|(before, after)| before != after)
}

fn compare<'a>(path: ValuePath, before: &'a Value, after: &'a Value, found: &mut Vec<Delta<'a>>) {
    match (before, after) {
        _ if before == after => {}
        (Value::Object(old), Value::Object(new)) if !are_other_choices(before, after) => {
            for key in new.keys().chain(old.keys().filter(|key| !new.contains_key(*key))) {
                compare(path.key(key), &before[key], &after[key], found);
            }
        }
        (Value::Array(old), Value::Array(new)) => compare_lists(&path, old, new, found),
        _ => found.push(Delta { path, before, after }),
    }
}

/// Items are paired by their ids, or else by being equal, so that one which is put in does not change all after it.
fn compare_lists<'a>(
    path: &ValuePath,
    old: &'a [Value],
    new: &'a [Value],
    found: &mut Vec<Delta<'a>>,
) {
    let is_same_length = old.len() == new.len();
    let key = |(index, item): (usize, &Value)| match id_of(item) {
        Some(id) => format!("id {id}"),
        None if is_same_length => format!("at {index}"),
        None => item.to_string(),
    };
    let [old_keys, new_keys] =
        [old, new].map(|items| Vec::from_iter(items.iter().enumerate().map(key)));
    for operation in similar::capture_diff_slices(similar::Algorithm::Myers, &old_keys, &new_keys) {
        let (mut gone, come) = (operation.old_range().peekable(), operation.new_range());
        for index in come {
            let was = gone.next_if(|was| id_of(&old[*was]) == id_of(&new[index]));
            compare(
                path.index(index),
                was.map_or(&Value::Null, |was| &old[was]),
                &new[index],
                found,
            );
        }
        gone.for_each(|index| compare(path.index(index), &old[index], &Value::Null, found));
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_item_that_is_put_in_or_taken_out_is_one_change() {
        let listed = |before: Value, after: Value| {
            Vec::from_iter(
                deltas(&before, &after)
                    .iter()
                    .map(|it| format!("{}: {} {}", it.path, it.before, it.after)),
            )
        };
        assert_eq!(listed(json!(["a", "c"]), json!(["a", "b", "c"])), [r#"1: null "b""#]);
        assert_eq!(listed(json!([1, 2]), json!([2, 3])), ["0: 1 2", "1: 2 3"]);
        assert_eq!(
            listed(
                json!([{"Say": {"id": "a"}}, {"Say": {"id": "b", "n": 1}}]),
                json!([{"Say": {"id": "b", "n": 2}}])
            ),
            [r#"0: {"Say":{"id":"a"}} null"#, "0.Say.n: 1 2"]
        );
    }
}
