//! A table's headings and rows, before any number is read.

use super::cells::{Line, Splitter, excerpt, filled_lines, head, not_a_table};
use super::header::HeaderLines;
use super::heading::Heading;
use super::number::is_number;
use crate::formats::ReadError;

/// A text whose separator, header and rows have been found.
pub struct Table<'a> {
    /// The headings of the line that `is_header` chose. Without one this is empty.
    pub headings: Vec<Heading>,
    /// A line that looks like a header, but that `is_header` did not know.
    pub unknown_header: Option<Line<'a>>,
    /// How many cells the first row has.
    pub width: usize,
    /// There are one or more.
    pub(super) rows: Vec<Line<'a>>,
    pub(super) splitter: Splitter,
}

impl<'a> Table<'a> {
    /// Finds the separator, the header and the first row. `is_header` says whether a line's cells are the header.
    pub fn new(text: &'a str, is_header: impl Fn(&[Heading]) -> bool) -> Result<Self, ReadError> {
        Self::find(text, is_header, |cells| match cells {
            [first, second, ..] => is_number(first) && is_number(second),
            _ => false,
        })
    }

    /// The same for a table whose rows may begin with a word, even if it has no header.
    pub fn with_any_first_column(
        text: &'a str,
        is_header: impl Fn(&[Heading]) -> bool,
    ) -> Result<Self, ReadError> {
        Self::find(text, is_header, |cells| {
            cells.iter().filter(|cell| is_number(cell)).count() >= 2
        })
    }

    fn find(
        text: &'a str,
        is_header: impl Fn(&[Heading]) -> bool,
        starts_rows: impl Fn(&[&str]) -> bool,
    ) -> Result<Self, ReadError> {
        let lines = filled_lines(text)?;
        let mut splitter = Splitter::best_for(&lines)?;
        let mut header = HeaderLines::find(&lines, &mut splitter, is_header, starts_rows)?;
        let (above, below) = lines.split_at(header.first_row);
        // A logger that appends writes its header again.
        let is_row = |line: &Line| !line.is_comment() && Some(line.text) != header.text;
        let rows: Vec<_> = below.iter().copied().filter(is_row).collect();
        let first = rows.first().ok_or_else(|| not_a_table("it has a header and no rows"))?;
        for (heading, cell) in header.headings.iter_mut().zip(splitter.cells(first.text)) {
            heading.take_unit_of(cell);
        }
        let width = splitter.width(first.text);
        let unknown_header = above.last().copied().filter(|line| {
            // Between spaces, any title of as many words would look like a header.
            header.headings.is_empty()
                && splitter.width(line.text) == width
                && (splitter.separator != b' ' || line.text.to_lowercase().contains("lon"))
        });
        Ok(Self { headings: header.headings, unknown_header, width, rows, splitter })
    }

    /// The first column with one of `names`, trying them in order.
    pub fn column(headings: &[Heading], names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| headings.iter().position(|heading| heading.name == *name))
    }

    /// For each column its heading, or else its number.
    pub fn column_names(&mut self) -> Vec<String> {
        let names = match self.unknown_header {
            Some(line) => self.splitter.cells(line.text.trim_start_matches(['#', ' '])),
            None => self.headings.iter().map(|heading| heading.text.as_str()).collect(),
        };
        let name = |column: usize| match names.get(column) {
            Some(name) if !name.is_empty() => excerpt(name),
            _ => format!("column {}", column + 1),
        };
        (0..self.width.max(self.headings.len())).map(name).collect()
    }

    /// The first row's line number and cells.
    pub fn first_row(&mut self) -> (usize, Vec<String>) {
        let Line { number, text } = self.rows[0];
        (number, self.splitter.cells(text).into_iter().map(String::from).collect())
    }

    /// The columns that hold a number in the first row.
    pub fn number_columns(&mut self) -> Vec<usize> {
        let cells = self.splitter.cells(self.rows[0].text);
        (0..cells.len()).filter(|&column| is_number(cells[column])).collect()
    }

    /// Calls `visit` with each row's line number and cells.
    pub fn for_each_row(&mut self, mut visit: impl FnMut(usize, &[&str])) {
        for line in &self.rows {
            visit(line.number, &self.splitter.cells(line.text));
        }
    }

    /// The most cells that a row may fill under a header.
    ///
    /// A header may leave the last columns unnamed. But decimal commas between commas also make
    /// more cells than headings, so between commas it takes a decimal point to rule those out.
    pub(super) fn widest_row(&mut self) -> usize {
        let is_decimal = |cell: &&str| cell.contains('.') && cell.parse::<f64>().is_ok();
        let cells_are_whole = self.splitter.separator != b','
            || head(&self.rows)
                .iter()
                .any(|row| self.splitter.cells(row.text).iter().any(is_decimal));
        if cells_are_whole { self.width.max(self.headings.len()) } else { self.headings.len() }
    }

    /// The line of the last row, if that begins with a number and has fewer than the two rows before it.
    pub fn short_last_row(&mut self) -> Option<usize> {
        let &[.., earlier, before, last] = &self.rows[..] else { return None };
        let mut filled = |line: Line| {
            self.splitter.cells(line.text).iter().filter(|cell| !cell.is_empty()).count()
        };
        let is_short = filled(last) < filled(before).min(filled(earlier));
        let is_numeric =
            last.text.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '-');
        (is_short && is_numeric).then_some(last.number)
    }

    /// Leaves out a last row that is shorter than the first, and says whether there was one.
    pub fn drop_cut_off_row(&mut self) -> bool {
        self.rows.pop_if(|line| self.splitter.width(line.text) < self.width).is_some()
    }

    /// Whether no row has anything in a column.
    pub fn is_blank(&mut self, column: usize) -> bool {
        self.rows.iter().all(|line| {
            self.splitter.cells(line.text).get(column).is_none_or(|cell| cell.is_empty())
        })
    }
}
