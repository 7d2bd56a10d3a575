//! A game's own id, and the record of renames that its players' saves follow.

use rorocube_schemas::{
    Changes, Document, Kind, Sources,
    model::{Game, SavedKind},
    ron::{Edit, ValuePath},
};
use serde_json::json;

use super::{ContentRef, Refusal, fresh_id, import::as_id, listing};

const RENAMED: &str = "renamed";

pub(crate) fn game(sources: &Sources) -> Option<&Game> {
    match sources.get(Kind::Game.home())?.document()? {
        Document::Game(game) => Some(game),
        _ => None,
    }
}

/// A program's name and a game's id for a game of this name. The id ends in something random, so that two games
/// of one name do not share their saves.
pub fn suggested_identity(name: &str) -> (String, String) {
    const LONGEST: usize = 60;
    let words = as_id(name);
    let words = words[..words.floor_char_boundary(LONGEST)].trim_end_matches('-');
    let program = Some(words).filter(|it| Game::is_portable_name(it)).unwrap_or("game");
    (program.to_owned(), format!("{program}-{}", fresh_id()))
}

/// Gives the game an id, and so a save folder of its own. Players take what they had saved along with them.
pub fn set_game_id(sources: &Sources, id: &str) -> Result<Changes, Refusal> {
    let (home, mut changes) = (Kind::Game.home(), Changes::default());
    let game = game(sources).ok_or(Refusal::Broken(home.into()))?;
    if !Game::is_portable_name(id) {
        return Err(Refusal::BadId(id.into()));
    } else if id == game.save_id() || game.former_ids.iter().any(|former| former.0 == id) {
        // Players still have their older save under a former id, and would be given that.
        return Err(Refusal::Taken(ContentRef::new(Kind::Game, id)));
    }
    changes.edit(sources, home, &Edit::Set("id".into(), json!(id)));
    changes.edit(sources, home, &listing(sources, "former_ids", json!(game.save_id())));
    if game.program.is_none() && game.id.is_none() {
        let name = game.languages.first().and_then(|first| game.name.0.get(first.code.0.as_str()));
        let (program, _) = suggested_identity(name.map_or("", String::as_str));
        changes.edit(sources, home, &Edit::Set("program".into(), json!(program)));
    }
    Ok(changes)
}

/// Notes a rename in `game.ron`, if saves name that kind. One that only takes back the last is struck out.
pub(super) fn record_rename(
    sources: &Sources,
    changes: &mut Changes,
    thing: &ContentRef,
    id: &str,
) {
    let Some((kind, game)) = SavedKind::of(thing.kind).zip(game(sources)) else { return };
    let last = game.renamed.iter().enumerate().rfind(|(_, earlier)| {
        earlier.kind == kind
            && [&earlier.from, &earlier.to].iter().any(|it| **it == thing.id || *it == id)
    });
    let edit = match last.filter(|(_, earlier)| earlier.from == id && earlier.to == thing.id) {
        Some(_) if game.renamed.len() == 1 => Edit::Remove(RENAMED.into()),
        Some((index, _)) => Edit::Remove(ValuePath::from(RENAMED).index(index)),
        None => listing(sources, RENAMED, json!({ "kind": kind, "from": thing.id, "to": id })),
    };
    changes.edit(sources, Kind::Game.home(), &edit);
}
