//! A diff as tables under headings, which each format then sets in its own way.

use super::{Change, Diff, FILE};

/// The most stages that are named beside a figure which they inherit.
const NAMED_STAGES: usize = 8;
/// The most characters of a value that are shown.
const LONGEST: usize = 600;

pub(super) struct Section {
    pub heading: &'static str,
    pub columns: &'static [&'static str],
    pub rows: Vec<Vec<String>>,
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST) {
        Some((at, _)) => format!("{}…", &text[..at]),
        None => text.to_owned(),
    }
}

/// The stages whose drawn boards differ, with their rows before and after.
pub(super) fn boards(diff: &Diff) -> Vec<(&str, [String; 2])> {
    let redrawn = diff.changes.iter().filter(|it| it.kind == "stage" && is_of_board(it));
    let mut ids: Vec<_> = redrawn.map(|it| it.id.as_str()).collect();
    ids.dedup();
    let rows = |id: &str, side: usize| {
        let stage =
            rorocube_schemas::Kind::Stage.at_home(&diff.sources[side]).find(|it| it.id() == id)?;
        let rows = stage.parsed.as_ref()?.value.get("board")?.as_array()?;
        Some(Vec::from_iter(rows.iter().filter_map(|row| row.as_str())).join("\n"))
    };
    ids.into_iter().map(|id| (id, [0, 1].map(|side| rows(id, side).unwrap_or_default()))).collect()
}

fn is_of_board(change: &Change) -> bool {
    change.path.split('.').next() == Some("board")
}

pub(super) fn of(diff: &Diff) -> Vec<Section> {
    let name = |it: &Change| {
        if it.kind == it.id { it.id.clone() } else { format!("{} {}", it.kind, it.id) }
    };
    let whole = diff.changes.iter().filter(|it| it.path.is_empty()).map(|it| {
        let what = match (it.before.is_null(), it.after.is_null()) {
            (true, _) => "added",
            (_, true) => "removed",
            _ => "replaced",
        };
        vec![if it.kind == FILE { it.id.clone() } else { name(it) }, what.into()]
    });
    let values = diff
        .changes
        .iter()
        .filter(|it| !(it.path.is_empty() || it.is_text || it.kind == "stage" && is_of_board(it)));
    let values = values.map(|it| {
        vec![name(it), it.path.clone(), shortened(&it.written[0]), shortened(&it.written[1])]
    });
    let inherited = diff.inherited.iter().map(|it| {
        let mut stages = Vec::from_iter(it.stages.iter().take(NAMED_STAGES).map(|id| id.0.clone()));
        stages.extend(
            it.stages
                .len()
                .checked_sub(NAMED_STAGES)
                .filter(|more| *more > 0)
                .map(|more| format!("and {more} more")),
        );
        let spelt = |value: &serde_json::Value| {
            if value.is_null() { String::new() } else { shortened(&value.to_string()) }
        };
        let pace = it.pace.as_ref().map(|id| format!(" at the pace {id}")).unwrap_or_default();
        vec![stages.join(", "), format!("{}{pace}", it.path), spelt(&it.before), spelt(&it.after)]
    });
    let lines = diff.wording.lines.iter().map(|it| {
        vec![it.id.clone(), it.language.0.clone(), shortened(&it.before), shortened(&it.after)]
    });
    let story = [
        (&diff.story.lost, "lost"),
        (&diff.story.gained, "gained"),
        (&diff.story.stuck, "a dead end"),
    ];
    let story = story
        .into_iter()
        .flat_map(|(ids, what)| ids.iter().map(move |id| vec![id.clone(), what.to_owned()]));
    let balance = diff.balance.iter().map(|it| {
        let before = it.before.map(|before| before.to_string()).unwrap_or_default();
        vec![
            it.stage.0.clone(),
            format!("{} on {}", it.bot, it.difficulty),
            before,
            it.after.to_string(),
        ]
    });
    let section = |heading, columns, rows| Section { heading, columns, rows };
    let sections = [
        section("Not compared", &["Why"], diff.notes.iter().map(|it| vec![it.clone()]).collect()),
        section("Files", &["What", "Change"], whole.collect()),
        section("Values", &["In", "Value", "Before", "After"], values.collect()),
        section(
            "Figures that stages inherit",
            &["Stages", "Figure", "Before", "After"],
            inherited.collect(),
        ),
        section(
            "Boards",
            &["Stage", "Before", "After"],
            boards(diff)
                .into_iter()
                .map(|(id, [old, new])| vec![id.to_owned(), old, new])
                .collect(),
        ),
        section(
            "Bots' results, on the same seeds",
            &["Stage", "Bot", "Before", "After"],
            balance.collect(),
        ),
        section("Story paths", &["Line or ending", "Change"], story.collect()),
        section(
            "Translations made stale",
            &["Line", "Language"],
            diff.wording
                .stale
                .iter()
                .map(|it| vec![it.id.clone(), it.language.0.clone()])
                .collect(),
        ),
        section("Lines", &["Line", "Language", "Before", "After"], lines.collect()),
    ];
    sections.into_iter().filter(|it| !it.rows.is_empty()).collect()
}
