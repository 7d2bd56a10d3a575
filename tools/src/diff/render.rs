//! A diff's tables as plain text, Markdown and HTML. In each, content stays text.

use maud::html;

use super::{document::Section, pictures::Pair};

const TITLE: &str = "What has changed for players";
const NOTHING: &str = "Nothing has changed for players.";
/// GitHub refuses a job's summary of more than 1 MiB, so each table keeps to this many bytes.
const MARKDOWN_TABLE_BYTES: usize = 100_000;

pub(super) fn text(sections: &[Section]) -> String {
    let row = |section: &Section, cells: &[String]| {
        // A terminal, or a CI runner, would obey control characters and what starts a line.
        let cell = |text: &String| {
            text.replace(|it: char| it.is_control() && it != '\n', " ").replace('\n', "\n      | ")
        };
        let cells: Vec<_> = cells.iter().map(cell).collect();
        match (section.columns.last(), &cells[..]) {
            (Some(&"After"), [names @ .., before, after]) => {
                let shown =
                    |it: &str| if it.is_empty() { "(none)".to_owned() } else { it.to_owned() };
                let (names, before, after) = (names.join(", "), shown(before), shown(after));
                match before.len() + after.len() < 60
                    && !(before.contains('\n') || after.contains('\n'))
                {
                    true => format!("  - {names}: {before} → {after}"),
                    false => format!("  - {names}:\n    was {before}\n    now {after}"),
                }
            }
            _ => format!("  - {}", cells.join(": ")),
        }
    };
    let section = |it: &Section| {
        format!(
            "{}\n{}",
            it.heading,
            Vec::from_iter(it.rows.iter().map(|cells| row(it, cells))).join("\n")
        )
    };
    if sections.is_empty() {
        NOTHING.into()
    } else {
        Vec::from_iter(sections.iter().map(section)).join("\n\n")
    }
}

/// Each line as a code span, in which nothing is markup, a link or a mention.
fn code(text: &str) -> String {
    let span = |line: &str| {
        let longest = line.split(|it| it != '`').map(str::len).max().unwrap_or(0);
        let (fence, pad) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
        // A table is cut into cells before its spans are read, at each bar that has no backslash before it.
        let line =
            line.replace(char::is_control, " ").replace("\\|", "\\\u{200b}|").replace('|', "\\|");
        if line.trim().is_empty() {
            String::new()
        } else {
            format!("{fence}{pad}{line}{pad}{fence}")
        }
    };
    Vec::from_iter(text.lines().map(span)).join("<br>")
}

pub(super) fn markdown(sections: &[Section]) -> String {
    let mut page = format!("## {TITLE}\n");
    for Section { heading, columns, rows } in sections {
        page += &format!(
            "\n### {heading}\n\n| {} |\n|{}\n",
            columns.join(" | "),
            "---|".repeat(columns.len())
        );
        let start = page.len();
        for (index, row) in rows.iter().enumerate() {
            if page.len() - start > MARKDOWN_TABLE_BYTES {
                page += &format!("\nAnd {} more, which `--html` lists.\n", rows.len() - index);
                break;
            }
            page +=
                &format!("| {} |\n", Vec::from_iter(row.iter().map(|cell| code(cell))).join(" | "));
        }
    }
    if sections.is_empty() { format!("{page}\n{NOTHING}") } else { page }
}

pub(super) fn html(sections: &[Section], pictures: &[Pair]) -> String {
    let body = html! {
        @if sections.is_empty() { p { (NOTHING) } }
        @for section in sections {
            h2 { (section.heading) }
            table.drawn[section.heading == "Boards"] {
                tr { @for column in section.columns { th { (column) } } }
                @for row in &section.rows { tr { @for cell in row { td dir="auto" { (cell) } } } }
            }
        }
        @if !pictures.is_empty() { h2 { "Pictures" } }
        @for (name, urls) in pictures {
            h3 { (name) }
            div.versions {
                @for (url, label) in urls.iter().zip(["Before", "After"]) {
                    figure {
                        figcaption.note { (label) }
                        @if let Some(url) = url { img src=(url) alt=(label); } @else { "None" }
                    }
                }
            }
        }
    };
    crate::html::page(TITLE, include_str!("diff.css"), None, body)
}
