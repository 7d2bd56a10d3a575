//! A sheet as an Excel workbook.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, Xlsx};
use rorocube_schemas::{Code, Fault, limits};
use rust_xlsxwriter::{Format, FormatAlign, Workbook, XlsxError};

use super::{
    csv_text,
    table::{MOST_COLUMNS, bad},
};

/// In characters: the id's, the context's, and each language's.
const WIDTHS: [f64; 3] = [30.0, 48.0, 48.0];
/// A workbook's XML is many times the size of its text.
const UNPACKED_BYTES: u64 = 8 * limits::SHEET_BYTES;
/// Excel's own limit.
const MOST_ROWS: u32 = 1 << 20;

pub(super) fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") && bytes.len() as u64 <= limits::SHEET_BYTES
}

pub(super) fn write(rows: &[Vec<String>]) -> Result<Vec<u8>, XlsxError> {
    // "@" is the format of text, so that what a translator types stays text too.
    let text = Format::new().set_num_format("@").set_text_wrap().set_align(FormatAlign::Top);
    let (faint, heading) = (
        text.clone().set_font_color("#595959"),
        text.clone().set_bold().set_background_color("#E8E4F0"),
    );
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().set_name("Lines")?.set_freeze_panes(1, 1)?;
    for (column, _) in (0..).zip(rows.first().into_iter().flatten()) {
        sheet
            .set_column_width(column, WIDTHS[usize::from(column).min(2)])?
            .set_column_format(column, &text)?;
    }
    for (row, cells) in (0..).zip(rows) {
        for (column, cell) in (0..).zip(cells) {
            let format = if row == 0 {
                &heading
            } else if column < 2 {
                &faint
            } else {
                &text
            };
            sheet.write_string_with_format(row, column, cell, format)?;
        }
    }
    workbook.save_to_buffer()
}

/// Whether it is a workbook with more in it than one sheet's cells.
pub(super) fn has_extras(bytes: &[u8]) -> bool {
    zip::ZipArchive::new(Cursor::new(bytes)).is_ok_and(|archive| {
        let count = |start: &str| {
            archive.file_names().flatten().filter(|name| name.starts_with(start)).count()
        };
        count("xl/worksheets/sheet") > 1 || count("xl/comments") > 0
    })
}

fn damaged(cause: impl std::fmt::Display) -> Fault {
    bad(
        format!("this is not a workbook that can be read: {cause}"),
        "save it as .xlsx, or as \"CSV UTF-8\"",
    )
}

/// A small file can unpack to any size, whatever it says of itself.
fn require_small(bytes: &[u8]) -> Result<(), Fault> {
    let (mut archive, mut left) =
        (zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?, UNPACKED_BYTES);
    for index in 0..archive.len() {
        left -=
            io::copy(&mut archive.by_index(index).map_err(damaged)?.take(left), &mut io::sink())
                .map_err(damaged)?;
    }
    let message =
        format!("this workbook unpacks to more than the limit of {} MiB", UNPACKED_BYTES >> 20);
    (left > 0)
        .then_some(())
        .ok_or_else(|| Fault::new(Code::Limit, message, "check that it is the right file"))
}

/// Its first sheet as CSV, row for row.
pub(super) fn read(bytes: &[u8]) -> Result<String, Fault> {
    require_small(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let name =
        workbook.sheet_names().into_iter().next().ok_or_else(|| damaged("it has no sheet"))?;
    // Cell by cell, since a range would be as large as its furthest corner.
    let (mut cells, mut rows) =
        (workbook.worksheet_cells_reader(&name).map_err(damaged)?, Vec::<Vec<String>>::new());
    let mut size = 0;
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        let (row, column) = cell.get_position();
        let text = match cell.get_value() {
            DataRef::Empty => continue,
            DataRef::String(text) => text.clone(),
            DataRef::SharedString(text) => (*text).to_owned(),
            DataRef::Int(number) => number.to_string(),
            DataRef::Float(number) => number.to_string(),
            DataRef::Error(error) => error.to_string(),
            _ => {
                let message = format!(
                    "row {}: column {} has become a date or a truth value",
                    row + 1,
                    column + 1
                );
                return Err(bad(message, "format the cell as text, and type it again"));
            }
        };
        size += text.len() as u64 + u64::from(column);
        if row >= MOST_ROWS || column as usize >= MOST_COLUMNS || size > limits::SHEET_BYTES {
            let message = format!("row {}: this sheet is past its limits of size", row + 1);
            return Err(Fault::new(Code::Limit, message, "check that it is the right file"));
        }
        rows.resize_with(rows.len().max(row as usize + 1), Vec::new);
        let own = &mut rows[row as usize];
        own.resize_with(own.len().max(column as usize + 1), String::new);
        own[column as usize] = text;
    }
    // A workbook leaves out a row's last cells if they are empty, where a CSV file that does so has been cut short.
    let headings =
        rows.iter().find(|row| row.iter().any(|cell| cell.trim().eq_ignore_ascii_case("id")));
    let width = headings.map_or(0, Vec::len);
    rows.iter_mut()
        .filter(|row| !row.is_empty())
        .for_each(|row| row.resize(row.len().max(width), String::new()));
    Ok(csv_text(&rows))
}
