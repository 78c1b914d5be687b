//! A small table of words and numbers, as a spreadsheet saves it: parts, and avoidance rules.

use super::{Cause, Located, ReadError};

const HEAD_LINES: usize = 50;

pub struct Sheet {
    pub headings: Vec<String>,
    /// Each with its line, and as many cells as there are headings.
    pub rows: Vec<(usize, Vec<String>)>,
}

/// In lower case, with no spaces, marks or unit in brackets.
pub fn bare(heading: &str) -> String {
    heading
        .split(['(', '['])
        .next()
        .unwrap_or_default()
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .collect::<String>()
        .to_lowercase()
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

/// The separator under which one of the first rows has each of `keys`, and that row's number.
fn header(text: &str, keys: [&str; 2]) -> Option<(u8, usize)> {
    let head = &text[..text.floor_char_boundary(1 << 16)];
    let is_header = |record: csv::StringRecord| {
        keys.iter().all(|key| record.iter().any(|cell| bare(cell) == *key))
    };
    b",;\t|".iter().find_map(|&separator| {
        Some((separator, records(head, separator).take(HEAD_LINES).position(is_header)?))
    })
}

impl Sheet {
    pub fn has(text: &str, keys: [&str; 2]) -> bool {
        header(text, keys).is_some()
    }

    /// `wanted` says what it should be, and `most` is its limit of rows.
    pub fn read(
        text: &str,
        keys: [&str; 2],
        wanted: &'static str,
        most: usize,
    ) -> Result<Self, ReadError> {
        let why = format!("no row has the headings {} and {}", keys[0], keys[1]);
        let (separator, above) = header(text, keys).ok_or(Cause::WrongKind { wanted, why })?;
        let mut records = records(text, separator).skip(above);
        let headings: Vec<String> = records.next().iter().flatten().map(String::from).collect();
        let mut rows = Vec::new();
        for record in records.filter(|record| {
            record.iter().any(|cell| !cell.is_empty()) && !record[0].starts_with("# ")
        }) {
            let line = record.position().map_or(0, |position| position.line() as usize);
            if rows.len() == most {
                return Err(Cause::Impossible(format!(
                    "it has over {most} rows, which is the limit"
                ))
                .into());
            } else if record.iter().enumerate().any(|(column, cell)| {
                !cell.is_empty() && headings.get(column).is_none_or(String::is_empty) && column > 0
            }) {
                return Err(Cause::Ambiguous(
                    "this row has a cell with no heading; a decimal comma may have split one"
                        .into(),
                )
                .at_line(line));
            }
            rows.push((
                line,
                (0..headings.len())
                    .map(|column| record.get(column).unwrap_or_default().into())
                    .collect(),
            ));
        }
        Ok(Self { headings, rows })
    }

    /// A column of words under a heading that is like none of `names` is somebody's remarks, and no slip.
    pub fn is_remark<'a>(&self, column: usize, mut names: impl Iterator<Item = &'a str>) -> bool {
        let (heading, is_number) = (bare(&self.headings[column]), |cell: &str| {
            cell.replace(',', ".").parse::<f64>().is_ok()
        });
        heading.is_empty()
            || !(self.rows.iter().any(|(_, cells)| is_number(&cells[column]))
                || names.any(|name| strsim::jaro_winkler(&heading, &bare(name)) > 0.85))
    }

    pub fn column(&self, names: &[&str]) -> Option<usize> {
        self.headings.iter().position(|heading| names.contains(&&*bare(heading)))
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
