//! Each kind of stage starts from a file of `tools/template/starters`, with figures that suit it.

use std::collections::BTreeMap;

use rorocube_schemas::{
    Changes, Document, Kind, SourceFile, Sources, link,
    model::Stage,
    ron::{self, Edit, ValuePath},
    text,
};
use serde_json::{Value, json};

use super::{ContentRef, Refusal, create::title, identity::game, languages::localised};
use crate::template::starters;

/// What a stage keeps when it becomes another kind.
const ALWAYS_KEPT: [&str; 3] = ["name", "number", "dialogue"];
/// What it keeps besides, if its cubes are turned both before and after.
const KEPT_BY_CUBES: [&str; 4] = ["host", "board", "frame", "overrides"];

/// What a stage can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StageKind {
    /// One board of cubes, with goals.
    Mission,
    /// Two boards of cubes.
    Duel,
    /// A board of cubes to clear in a few turns.
    Puzzle,
    /// Falling pieces.
    Falling,
    /// Swaps.
    Swap,
}

impl StageKind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Mission, Self::Duel, Self::Puzzle, Self::Falling, Self::Swap];

    /// The kind of a stage, given what its file writes.
    pub fn of(written: &Value) -> Self {
        let marks = [
            ("swap", Self::Swap),
            ("fall", Self::Falling),
            ("puzzle", Self::Puzzle),
            ("opponent", Self::Duel),
        ];
        let marked = marks.into_iter().find(|(field, _)| !written[field].is_null());
        marked.map_or(Self::Mission, |(_, kind)| kind)
    }

    fn has_cubes(self) -> bool {
        !matches!(self, Self::Falling | Self::Swap)
    }
}

/// Makes a stage of one kind. In a project with only one campaign, it is added to the end of that.
pub fn create_stage(sources: &Sources, id: &str, kind: StageKind) -> Result<Changes, Refusal> {
    ContentRef::new(Kind::Stage, id).check_free(sources)?;
    let mut changes = Changes::default();
    let mut stage = starter(sources, kind, &mut changes);
    stage["name"] = title(sources, id);
    let text = ron::to_document(Kind::Stage, &stage);
    changes
        .put(SourceFile::new(&format!("{}/{id}.ron", Kind::Stage.home()), text.as_bytes().into()));

    if let [only] = Vec::from_iter(Kind::Campaign.at_home(sources))[..]
        && let Some(Document::Campaign(campaign)) = only.document()
        && let Some((index, last)) = campaign.chapters.iter().enumerate().next_back()
    {
        let end = ValuePath::from(format!("chapters/{index}/stages")).index(last.stages.len());
        changes.edit(sources, &only.path, &Edit::Set(end, json!(id)));
    }
    Ok(changes)
}

/// Makes the stage at `path` another kind, with that kind's figures in place of its own.
pub fn convert_stage(sources: &Sources, path: &str, kind: StageKind) -> Result<Changes, Refusal> {
    let written = sources.get(path).and_then(|file| Some(&file.parsed.as_ref()?.value));
    let written = written.ok_or_else(|| Refusal::Broken(path.to_owned()))?;
    let mut changes = Changes::default();
    let starter = starter(sources, kind, &mut changes);
    let is_still_cubes = kind.has_cubes() && StageKind::of(written).has_cubes();
    let is_kept = |field: &str| {
        let is_own =
            ALWAYS_KEPT.contains(&field) || is_still_cubes && KEPT_BY_CUBES.contains(&field);
        is_own && written.get(field).is_some()
    };
    let fields = |value: &Value| value.as_object().cloned().unwrap_or_default().into_iter();
    let old = fields(written).filter(|(field, _)| !is_kept(field) && starter.get(field).is_none());
    let new = fields(&starter).filter(|(field, _)| !is_kept(field));
    let edits = (old.map(|(field, _)| Edit::Remove(field.into())))
        .chain(new.map(|(field, value)| Edit::Set(field.into(), value)));
    edits.for_each(|edit| _ = changes.edit(sources, path, &edit));
    Ok(changes)
}

/// The starter, under the rules and the skin that the project's stages of its kind mostly have. If there are none,
/// those that it names are added to `changes`.
fn starter(sources: &Sources, kind: StageKind, changes: &mut Changes) -> Value {
    let of_kind = |files: &Sources| {
        let stages = Kind::Stage
            .at_home(files)
            .filter_map(|file| Some((file.parsed.as_ref()?, file.document()?)));
        let own = stages.filter(|(parsed, _)| StageKind::of(&parsed.value) == kind);
        own.map(|(parsed, _)| parsed.value.clone()).collect::<Vec<_>>()
    };
    let mut stage = of_kind(starters()).pop().unwrap_or_default();
    let named = [
        ("/rules", Kind::Ruleset),
        ("/fall/extends", Kind::FallRules),
        ("/swap/extends", Kind::SwapRules),
        ("/skin", Kind::Skin),
    ];
    let (peers, mut counts) = (of_kind(sources), BTreeMap::new());
    for peer in &peers {
        *counts
            .entry(named.map(|(at, _)| peer.pointer(at).and_then(Value::as_str)))
            .or_insert(0) += 1;
    }
    let usual = counts.into_iter().rev().max_by_key(|(_, count)| *count).unwrap_or_default().0;
    for ((pointer, named), usual) in named.into_iter().zip(usual) {
        let Some(id) = stage.pointer_mut(pointer) else { continue };
        let ours = named.at_home(starters()).find(|file| *id == file.id());
        if let Some(usual) = usual {
            *id = json!(usual);
        } else if let Some(file) = ours {
            let (own, languages) =
                (ContentRef::new(named, file.id()).made_free(sources).id, text::languages(sources));
            let source = &languages[..languages.len().min(1)];
            changes.put(localised(file, &languages, source).moved(&file.sibling(&own)));
            *id = json!(own);
        }
    }
    if let Some((opponent, game)) = stage.pointer_mut("/opponent/character").zip(game(sources)) {
        *opponent = json!(game.cast.last());
    }
    fit_board(sources, &mut stage);
    stage
}

/// Pads or cuts the rows of a starter's board to the width of the project's ruleset.
fn fit_board(sources: &Sources, stage: &mut Value) -> Option<()> {
    let Stage { rules, terms, .. } = serde_json::from_value(stage.clone()).ok()?;
    let rows = &terms.board.as_ref()?.0;
    let figures = [Kind::Game, Kind::Ruleset, Kind::Attacks]
        .into_iter()
        .flat_map(|kind| kind.at_home(sources));
    let linked = link(&figures.map(|file| (file.path.clone(), file.clone())).collect()).draft?;
    let width = linked.rulesets.get(&rules?)?.board.width.into();
    let fitted = rows.iter().map(|row| {
        let cells = row.0.split_whitespace().chain(std::iter::repeat(".")).take(width);
        cells.collect::<Vec<_>>().join("  ")
    });
    stage["board"] = fitted.collect();
    Some(())
}
