//! Fills in what a file leaves to the one that it extends.

use std::{collections::BTreeMap, sync::Arc};

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{
    Code, Fault, Form, Problem, Shape, SourceFile,
    model::{Inheritable, Inheriting},
    ron::ValuePath,
};

/// The whole value of each file. Those that cannot be completed are left out, with a problem.
pub(super) fn resolve<'a, Id, T>(
    files: impl Iterator<Item = (&'a Arc<SourceFile>, &'a Arc<Inheriting<T>>)>,
    faults: fn(&T) -> Vec<Fault>,
    problems: &mut Vec<Problem>,
) -> BTreeMap<Id, Arc<T>>
where
    Id: Ord + From<&'a str>,
    T: Inheritable + DeserializeOwned + 'a,
{
    let files: BTreeMap<_, _> =
        files.map(|(file, document)| (file.id(), (file, &**document))).collect();
    let mut resolved = BTreeMap::new();
    let mut failed = Vec::new();
    for (&id, (file, document)) in &files {
        let value = match merged(id, &files) {
            Ok(Some(value)) => complete(&value, faults),
            Ok(None) => continue,
            Err(cycle) => Err(vec![cycle]),
        };
        match value {
            Ok(value) => drop(resolved.insert(id, Arc::new(value))),
            Err(faults) => failed.push((file, document.extends.as_deref(), faults)),
        }
    }
    for (file, parent, faults) in failed {
        // A child's faults only repeat those of a broken parent.
        let own = |fault: &Fault| {
            fault.code == Code::InheritanceCycle
                || parent.is_none_or(|id| resolved.contains_key(id))
        };
        problems.extend(faults.into_iter().filter(own).map(|fault| file.locate(fault)));
    }
    resolved.into_iter().map(|(id, value)| (id.into(), value)).collect()
}

/// Nothing, if an ancestor is missing, broken or in a cycle: each is reported where it is.
fn merged<T>(
    id: &str,
    files: &BTreeMap<&str, (&Arc<SourceFile>, &Inheriting<T>)>,
) -> Result<Option<Value>, Fault> {
    let (mut names, mut line) = (Vec::new(), Vec::new());
    let mut next = Some(id);
    while let Some(name) = next {
        if name == id && !names.is_empty() {
            let message =
                format!("these extend each other in a circle: {} → {id}", names.join(" → "));
            return Err(Fault::new(
                Code::InheritanceCycle,
                message,
                "take `extends` out of one of them",
            )
            .at("extends"));
        }
        let Some((_, document)) = files.get(name).filter(|_| !names.contains(&name)) else {
            return Ok(None);
        };
        names.push(name);
        line.push(document);
        next = document.extends.as_deref();
    }
    let mut value = json!({});
    line.iter().rev().for_each(|document| document.own.apply(&mut value));
    Ok(Some(value))
}

/// A merged value as its type, or everything that it lacks or gets wrong.
pub(super) fn complete<T: Inheritable + DeserializeOwned>(
    value: &Value,
    faults: fn(&T) -> Vec<Fault>,
) -> Result<T, Vec<Fault>> {
    let typed = T::deserialize(value).map_err(|error| {
        let mut missing = Vec::new();
        find_missing(value, &Shape::of::<T>(), &ValuePath::default(), &mut missing);
        if missing.is_empty() {
            missing.push(Fault::new(
                Code::WrongType,
                error.to_string(),
                "see the content reference",
            ));
        }
        missing
    })?;
    let faults = faults(&typed);
    if faults.is_empty() { Ok(typed) } else { Err(faults) }
}

fn find_missing(value: &Value, shape: &Shape, path: &ValuePath, missing: &mut Vec<Fault>) {
    match (&shape.unwrapped().form, value) {
        (Form::Struct(fields), Value::Object(written)) => {
            for field in fields {
                match written.get(&field.name) {
                    Some(value) => {
                        find_missing(value, &field.shape, &path.key(&field.name), missing)
                    }
                    None if field.required => {
                        let help =
                            format!("add it, or inherit it with `extends`. {}", field.shape.doc);
                        let message = format!("`{}` is missing", field.name);
                        missing
                            .push(Fault::new(Code::MissingField, message, help).at(path.clone()));
                    }
                    None => {}
                }
            }
        }
        (Form::Map(_, item), Value::Object(entries)) => {
            entries
                .iter()
                .for_each(|(key, value)| find_missing(value, item, &path.key(key), missing));
        }
        _ => {}
    }
}
