//! Tables by size of chain or combo have one row for each size, from their first to their last.

use std::mem::discriminant;

use rorocube_schemas::{
    Code, Content, Document, Fault, Problem, limits,
    model::{AttackTable, Color, Event, Sizes, Trigger},
    ron::ValuePath,
};

pub(super) fn problems(content: &Content) -> Vec<Problem> {
    let mut problems = Vec::new();
    for file in content.sources.values() {
        let faults = match file.document() {
            Some(Document::Attacks(own)) => {
                let faults = |id: &str| {
                    content.attack_tables.get(id).map(|table| attacks(table)).unwrap_or_default()
                };
                // What is only inherited is reported where it is written.
                let inherited = own.extends.as_deref().map(faults).unwrap_or_default();
                faults(file.id()).into_iter().filter(|fault| !inherited.contains(fault)).collect()
            }
            Some(Document::Stage(stage)) => events(&stage.terms.events),
            _ => continue,
        };
        problems.extend(faults.into_iter().map(|fault| file.locate(fault)));
    }
    problems
}

/// A row's place in the file, its name, and the sizes that it takes.
type Row = (ValuePath, String, Sizes);

fn attacks(table: &AttackTable) -> Vec<Fault> {
    let rows_for = |color: Color| {
        let rows = table.rows.iter().filter(|(_, row)| row.color.is_none_or(|only| only == color));
        let rows = rows.map(|(name, row)| {
            let most = [row.max_cells, row.unless_cells.map(|limit| limit.saturating_sub(1))]
                .into_iter()
                .flatten()
                .min();
            (
                ValuePath::from("rows").key(&name.0),
                format!("`{name}`"),
                Sizes { min: row.min_cells, max: most },
            )
        });
        rows.collect::<Vec<Row>>()
    };
    // A colour whose rows end before another's has a gap too.
    let last = Color::ALL.iter().flat_map(|color| rows_for(*color)).map(|row| end(&row.2)).max();
    let mut faults: Vec<Fault> = Vec::new();
    for color in Color::ALL {
        let what = format!("{} chain", format!("{color:?}").to_lowercase());
        for fault in seams(rows_for(color), &what, last) {
            if !faults.iter().any(|known| (known.code, &known.path) == (fault.code, &fault.path)) {
                faults.push(fault);
            }
        }
    }
    faults
}

/// Events with the same kind of trigger and the same kinds of effect are the rows of one table.
fn events(events: &[Event]) -> Vec<Fault> {
    let mut tables: Vec<(_, Vec<Row>)> = Vec::new();
    for (index, event) in events.iter().enumerate() {
        let (what, sizes) = match &event.when {
            Trigger::Chain(sizes) => ("chain", sizes),
            Trigger::Combo(sizes) => ("combo", sizes),
            _ => continue,
        };
        let key = (what, event.then.iter().map(discriminant).collect::<Vec<_>>());
        let row =
            (format!("events/{index}/when").into(), format!("event {}", index + 1), sizes.clone());
        match tables.iter_mut().find(|table| table.0 == key) {
            Some(table) => table.1.push(row),
            None => tables.push((key, vec![row])),
        }
    }
    tables.into_iter().flat_map(|((what, _), rows)| seams(rows, what, None)).collect()
}

fn end(sizes: &Sizes) -> u32 {
    sizes.max.unwrap_or(u32::MAX).min(limits::BOARD_CELLS as u32)
}

/// Where rows that should follow each other, and reach `last`, do not.
fn seams(mut rows: Vec<Row>, what: &str, last: Option<u32>) -> Vec<Fault> {
    rows.retain(|row| row.2.min <= end(&row.2));
    rows.sort_by_key(|row| row.2.min);
    let gap = |size: u32, path: &ValuePath| {
        let message = format!("no row takes a {what} of {size}, though a smaller one has a row");
        Fault::new(Code::TableGap, message, "widen a row to take it, or add one").at(path.clone())
    };
    let (Some(mut widest), mut faults) = (rows.first(), Vec::new()) else { return Vec::new() };
    for row @ (path, name, sizes) in &rows[1..] {
        if sizes.min <= end(&widest.2) {
            let message = format!("a {what} of {} fits both {} and {name}", sizes.min, widest.1);
            faults.push(
                Fault::new(Code::TableOverlap, message, "end one before the other begins")
                    .at(path.clone()),
            );
        } else if sizes.min > end(&widest.2) + 1 {
            faults.push(gap(end(&widest.2) + 1, path));
        }
        widest = if end(sizes) > end(&widest.2) { row } else { widest };
    }
    faults.extend(
        last.filter(|last| end(&widest.2) < *last).map(|_| gap(end(&widest.2) + 1, &widest.0)),
    );
    faults
}
