//! A small table of words and numbers, as a spreadsheet saves it: parts, and avoidance rules.

use super::{Cause, Located, ReadError};

/// The header lies within this many rows and bytes of the start.
const HEAD_ROWS: usize = 50;
const HEAD_BYTES: usize = 1 << 16;
const SEPARATORS: [u8; 4] = *b",;\t|";
/// A heading whose Jaro-Winkler likeness to a name is over this is that name, perhaps misspelt.
const ALIKE: f64 = 0.85;

/// A table that has been cut into cells.
pub struct Sheet {
    pub headings: Vec<String>,
    pub rows: Vec<SheetRow>,
}

/// One row under the headings.
pub struct SheetRow {
    /// Its line in the file, counted from 1.
    pub line: usize,
    /// There is one for each heading.
    pub cells: Vec<String>,
}

/// Where a table's header was found.
struct HeaderRow {
    separator: u8,
    rows_above: usize,
}

/// A heading in lower case, with no spaces, marks or unit in brackets.
pub fn bare(heading: &str) -> String {
    let name = heading.split(['(', '[']).next().unwrap_or_default();
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = csv::StringRecord> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    reader.into_records().map_while(Result::ok)
}

/// The first row that has each of `keys`, under any separator.
fn find_header(text: &str, keys: [&str; 2]) -> Option<HeaderRow> {
    let head = &text[..text.floor_char_boundary(HEAD_BYTES)];
    let is_header = |record: csv::StringRecord| {
        keys.iter().all(|key| record.iter().any(|cell| bare(cell) == *key))
    };
    SEPARATORS.into_iter().find_map(|separator| {
        let rows_above = records(head, separator).take(HEAD_ROWS).position(is_header)?;
        Some(HeaderRow { separator, rows_above })
    })
}

impl Sheet {
    /// Whether some text has a header with both of `keys`.
    pub fn has(text: &str, keys: [&str; 2]) -> bool {
        find_header(text, keys).is_some()
    }

    /// Reads the table whose header has both of `keys`. `wanted` names it for the user.
    pub fn read(
        text: &str,
        keys: [&str; 2],
        wanted: &'static str,
        max_rows: usize,
    ) -> Result<Self, ReadError> {
        let Some(header) = find_header(text, keys) else {
            let why = format!("no row has the headings {} and {}", keys[0], keys[1]);
            return Err(Cause::WrongKind { wanted, why }.into());
        };
        let mut records = records(text, header.separator).skip(header.rows_above);
        let headings: Vec<String> = records.next().iter().flatten().map(String::from).collect();
        let mut rows = Vec::new();
        for record in records {
            if record.iter().all(str::is_empty) || record[0].starts_with("# ") {
                continue;
            }
            if rows.len() == max_rows {
                let why = format!("it has over {max_rows} rows, which is the limit");
                return Err(Cause::Impossible(why).into());
            }
            let line = record.position().map_or(0, |position| position.line() as usize);
            // The first column of a DataTable has its rows' names, and may have no heading.
            let is_stray = |column: usize| {
                !record[column].is_empty() && headings.get(column).is_none_or(String::is_empty)
            };
            if (1..record.len()).any(is_stray) {
                let why = "this row has a cell with no heading; a decimal comma may have split one";
                return Err(Cause::Ambiguous(why.into()).at_line(line));
            }
            let mut cells: Vec<String> = record.iter().map(String::from).collect();
            cells.resize(headings.len(), String::new());
            rows.push(SheetRow { line, cells });
        }
        Ok(Self { headings, rows })
    }

    /// Whether a column is somebody's remarks: words, under a heading that is like none of `names`.
    pub fn is_remark<'a>(&self, column: usize, mut names: impl Iterator<Item = &'a str>) -> bool {
        let heading = bare(&self.headings[column]);
        let is_number = |cell: &str| cell.replace(',', ".").parse::<f64>().is_ok();
        let has_number = self.rows.iter().any(|row| is_number(&row.cells[column]));
        let is_like_a_name = names.any(|name| strsim::jaro_winkler(&heading, &bare(name)) > ALIKE);
        heading.is_empty() || !(has_number || is_like_a_name)
    }

    /// The first column whose [`bare`] heading is one of `names`.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        self.headings.iter().position(|heading| names.contains(&bare(heading).as_str()))
    }
}

/// A name as a cell that no spreadsheet takes for a formula.
fn text_cell(name: &str) -> String {
    let name = name.replace(char::is_control, " ");
    if name.starts_with(char::is_alphanumeric) { name } else { format!("'{name}") }
}

/// Unreal's CSV for a DataTable: the headings bare, and every cell quoted.
pub fn data_table(columns: &[&str], rows: impl Iterator<Item = (String, Vec<String>)>) -> String {
    let header = format!("---,{}\n", columns.join(",")).into_bytes();
    let mut csv =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Always).from_writer(header);
    for (name, cells) in rows {
        csv.write_record(std::iter::once(text_cell(&name)).chain(cells))
            .expect("memory takes any record");
    }
    String::from_utf8_lossy(&csv.into_inner().expect("memory takes any record")).into()
}
