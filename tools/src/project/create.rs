//! New content, which is sound from the start because it takes after what the project has.

use std::{
    collections::BTreeMap,
    hash::{BuildHasher, RandomState},
};

use rorocube_schemas::{
    Changes, Form, Kind, Role, Shape, SourceFile, Sources, defaults,
    ron::{self, Edit, Step, ValuePath},
    text,
};
use serde_json::{Value, json};

use super::{
    ContentRef, Refusal, StageKind,
    adopt::{copy_of, made},
    create_stage, languages,
    marks::Marks,
    respelt,
    usage::is_test,
};
use crate::{list, template::starters};

/// An id for a new line or other item. It is random, so that two people who each add one never pick the same.
pub fn fresh_id() -> String {
    format!("{:08x}", RandomState::new().hash_one(0) as u32)
}

/// Makes a file, or a language. A campaign or a help topic also gets its place in the menus.
pub fn create(sources: &Sources, thing: &ContentRef) -> Result<Changes, Refusal> {
    let (kind, mut changes) = (thing.kind, Changes::default());
    thing.check_free(sources)?;
    let listed = match kind {
        Kind::Stage => return create_stage(sources, &thing.id, StageKind::Mission),
        Kind::Campaign => Some(("campaigns", json!(thing.id))),
        Kind::Help => Some(("help", json!(thing.id))),
        Kind::Language => {
            Some(("languages", json!(languages::entry(&thing.id, &text::languages(sources)))))
        }
        _ if kind.is_single() || kind.is_entry() || kind == Kind::Replay => {
            return Err(Refusal::Fixed(kind.name().to_owned()));
        }
        _ => None,
    };
    if let Some((menu, item)) = listed {
        let edit = listing(sources, menu, item);
        if !changes.edit(sources, Kind::Game.home(), &edit) {
            return Err(Refusal::Broken(Kind::Game.home().to_owned()));
        }
    }
    if let Some(default) = defaults::defining(kind, &thing.id) {
        changes.put(default.moved(defaults::own_path(&default.path)));
    } else if let Some(starter) = starter_for(sources, kind) {
        changes.put(starter.moved(&starter.sibling(&thing.id)));
    } else if !kind.is_entry() {
        let text = ron::to_document(kind, &first_draft(sources, thing));
        changes.put(SourceFile::new(
            &format!("{}/{}.ron", kind.home(), thing.id),
            text.as_bytes().into(),
        ));
    }
    Ok(changes)
}

/// The edit to `game.ron` that adds an item to the end of one of its lists.
pub fn listing(sources: &Sources, menu: &str, item: Value) -> Edit {
    let game = sources.get(Kind::Game.home()).and_then(|file| file.parsed.as_ref());
    match game.and_then(|game| game.value.get(menu)?.as_array()) {
        Some(items) => Edit::Set(ValuePath::from(menu).index(items.len()), item),
        None => Edit::Set(menu.into(), json!([item])),
    }
}

/// Rules and skins take after the project's own, and a blank project has none.
fn starter_for(sources: &Sources, kind: Kind) -> Option<SourceFile> {
    let is_first = matches!(kind, Kind::FallRules | Kind::SwapRules | Kind::Skin)
        && kind.at_home(sources).next().is_none();
    let (file, all) =
        (kind.at_home(starters()).next().filter(|_| is_first)?, text::languages(sources));
    Some(languages::localised(file, &all, &all[..all.len().min(1)]))
}

fn first_draft(sources: &Sources, thing: &ContentRef) -> Value {
    let mut siblings = sources
        .values()
        .filter(|file| file.kind == Some(thing.kind) && file.document().is_some())
        .filter_map(|file| Some(&file.parsed.as_ref()?.value));
    let model = siblings.next().unwrap_or(&Value::Null);
    let language = text::languages(sources).into_iter().next().unwrap_or_default();
    let mut draft =
        Sketch { sources, title: title(sources, &thing.id) }.of(thing.kind.shape(), model);
    match thing.kind {
        Kind::Dialogue => {
            if model.is_null() {
                draft["background"] =
                    first_background(sources).unwrap_or(draft["background"].take());
            }
            draft["script"] = json!([{ "Say": { "id": fresh_id(), "text": { language.0: "" } } }])
        }
        // It starts as a small bomb, so that there is something to see.
        Kind::Cube => {
            draft["mark"] = json!(Marks::of(sources).free_sign(&thing.id));
            draft["on_clear"] = json!([{ "Take": { "Pattern": [". # .", "# * #", ". # ."] } }]);
        }
        Kind::Playthrough => draft["steps"] = json!([]),
        Kind::Skin if !model.is_null() => draft = model.clone(),
        Kind::Ruleset | Kind::FallRules | Kind::SwapRules | Kind::Attacks | Kind::Bot => {
            draft["extends"] = json!(most_used(sources, thing.kind))
        }
        Kind::Demo | Kind::Scenario => draft["rules"] = json!(most_used(sources, Kind::Ruleset)),
        Kind::Campaign => {
            if let Some((spare, _)) =
                use_counts(sources, Kind::Stage).into_iter().find(|(_, count)| *count == 0)
            {
                draft["chapters"][0]["stages"] = json!([spare]);
            }
        }
        _ => {}
    }
    draft
}

/// A line that is an id as words, in the language that the project is written in.
pub(super) fn title(sources: &Sources, id: &str) -> Value {
    let language = text::languages(sources).into_iter().next().unwrap_or_default();
    let mut title = id.replace(['-', '_'], " ");
    if let Some(initial) = title.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    json!({ language.0: title })
}

fn first_background(sources: &Sources) -> Option<Value> {
    let mut characters = Kind::Character.at_home(sources);
    characters.find_map(|file| file.parsed.as_ref()?.value.get("background").cloned())
}

struct Sketch<'a> {
    sources: &'a Sources,
    /// Stands in every line of text.
    title: Value,
}

impl Sketch<'_> {
    /// Only what `shape` requires, with its figures and references taken from `model`.
    fn of(&self, shape: &Shape, model: &Value) -> Value {
        match &shape.form {
            _ if shape.is_text() => self.title.clone(),
            Form::Text(Role::LocalId) => json!(fresh_id()),
            Form::Struct(fields) => {
                let required = fields.iter().filter(|field| field.required);
                required
                    .map(|field| (&field.name, self.of(&field.shape, &model[&field.name])))
                    .collect()
            }
            Form::List(item, least, _) if *least <= 1 => {
                (0..*least).map(|at| self.of(item, &model[at])).collect()
            }
            _ if model.is_null() || model.is_object() => shape.blank(&|role| match role {
                Role::Refers(kind) => most_used(self.sources, kind),
                _ => fresh_id(),
            }),
            _ => model.clone(),
        }
    }
}

fn most_used(sources: &Sources, kind: Kind) -> String {
    use_counts(sources, kind)
        .into_iter()
        .rev()
        .max_by_key(|(_, count)| *count)
        .unwrap_or_default()
        .0
}

/// How often each thing of a kind is named, by the project and the default rulesets. Tests do not count.
fn use_counts(sources: &Sources, kind: Kind) -> BTreeMap<String, usize> {
    let mut counts: BTreeMap<_, usize> =
        list::of_kind(sources, kind).into_iter().map(|listing| (listing.id, 0)).collect();
    let own = sources.values().filter(|file| !is_test(file));
    let rules =
        Kind::Ruleset.with_defaults(sources).filter(|file| defaults::is_default(&file.path));
    for mention in own.chain(rules).flat_map(|file| file.mentions()) {
        if let Some(count) =
            counts.get_mut(&mention.text).filter(|_| mention.role == Role::Refers(kind))
        {
            *count += 1;
        }
    }
    counts
}

/// Copies a file, comments and all, or an entry of a manifest, under a new id.
pub fn duplicate(sources: &Sources, thing: &ContentRef, id: &str) -> Result<Changes, Refusal> {
    let (home, mut changes) = (thing.definition(sources)?, Changes::default());
    if thing.kind.is_single() {
        return Err(Refusal::Fixed(thing.id.clone()));
    }
    ContentRef::new(thing.kind, id).check_free(sources)?;
    let file = defaults::find(sources, &home.file).ok_or(Refusal::Broken(home.file.clone()))?;
    let own = defaults::own_path(&home.file);
    if thing.kind.is_entry() {
        let (holder, entry) =
            (ValuePath(home.path.0[..1].to_vec()), ValuePath(home.path.0[..2].to_vec()));
        let mut copy = match file.kind.filter(|_| own != home.file) {
            Some(kind) => {
                made(own, kind, sources, &mut changes);
                copy_of(file, &entry, sources)
            }
            None => {
                let written = file.parsed.as_ref().and_then(|parsed| entry.get(&parsed.value));
                written.cloned().unwrap_or_default()
            }
        };
        let edit = match &home.path.0[1..] {
            [Step::Index(index), Step::Key(field)] => {
                copy[field] = json!(id);
                Edit::Insert(holder.index(index + 1), copy)
            }
            _ => Edit::Set(holder.key(id), copy),
        };
        changes.edit(sources, own, &edit);
    } else if own != home.file && matches!(thing.kind, Kind::Art | Kind::Audio) {
        // Its paths lead to default files, which a copy in the project would not find.
        return Err(Refusal::Fixed(thing.id.clone()));
    } else {
        // A manifest's entries share their ids with every other manifest's.
        let entries =
            file.mentions().iter().filter(|mention| matches!(mention.role, Role::Defines(_)));
        let renamed =
            entries.map(|mention| (mention.span.clone(), format!("{id}.{}", mention.text)));
        let path = defaults::own_path(&file.sibling(id)).to_owned();
        changes.put(respelt(file, renamed).moved(&path));
        if thing.kind == Kind::Cube {
            changes.edit(
                sources,
                &path,
                &Edit::Set("mark".into(), json!(Marks::of(sources).free_sign(id))),
            );
        }
    }
    Ok(changes)
}
