//! From a table's text to its lines, and from those to their cells.

use std::cmp::Reverse;

use super::number::is_number;
use crate::formats::{Cause, Located, ReadError};

/// The separators in order of preference. A space stands for any run of white space.
const SEPARATORS: [u8; 5] = *b"\t;|, ";
const MAX_LINE_BYTES: usize = 1 << 16;
/// The separator and the header are looked for in this many lines that hold anything.
const HEAD_LINES: usize = 200;

/// One line of a table's text.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Its place in the file, from 1.
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// Whether it is marked as a comment, in any of the usual ways.
    pub fn is_comment(&self) -> bool {
        let text = self.text.trim_start_matches([' ', '\t', '"']);
        (text.starts_with('#') && !starts_with_spreadsheet_error(text))
            || text.starts_with('%')
            || text.starts_with("//")
    }
}

/// An error in a row's first cell, such as `#N/A`, must not hide the row as a comment.
fn starts_with_spreadsheet_error(text: &str) -> bool {
    let Some((cell, _)) = text.split_once([',', ';', '\t', '|', '"']) else { return false };
    !cell.contains(' ')
        && (cell.ends_with(['!', '?'])
            || ["#N/A", "#NV"].contains(&cell)
            || cell.starts_with("###"))
}

/// The lines that hold anything but separators.
pub fn filled_lines(text: &str) -> Result<Vec<Line<'_>>, ReadError> {
    let is_content = |letter: char| !letter.is_whitespace() && !",;|\"".contains(letter);
    let mut lines = Vec::new();
    for (number, text) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        if !text.contains(is_content) {
            continue;
        }
        if text.len() > MAX_LINE_BYTES {
            return Err(not_a_table("this line is too long to be a row").at_line(number));
        }
        lines.push(Line { number, text });
    }
    Ok(lines)
}

/// The first of `lines`, which are enough to tell how a table is laid out.
pub fn head<'l, 'a>(lines: &'l [Line<'a>]) -> &'l [Line<'a>] {
    &lines[..lines.len().min(HEAD_LINES)]
}

/// Cuts lines into cells.
pub struct Splitter {
    pub separator: u8,
    reader: csv_core::Reader,
    /// The cells of the last line, one after another and without their quotes.
    bytes: Vec<u8>,
    /// Where each of those cells ends.
    ends: Vec<usize>,
}

impl Splitter {
    fn new(separator: u8) -> Self {
        Self {
            separator,
            reader: csv_core::ReaderBuilder::new().delimiter(separator).build(),
            bytes: vec![0; MAX_LINE_BYTES + 1],
            ends: vec![0; MAX_LINE_BYTES + 1],
        }
    }

    /// The splitter that gives the most rows of numbers, and then the fewest cells of anything else.
    pub fn best_for(lines: &[Line]) -> Result<Self, Cause> {
        let mut best = None;
        let mut best_score = (0, Reverse(0));
        for separator in SEPARATORS {
            let mut splitter = Self::new(separator);
            let mut number_rows = 0;
            let mut other_cells = 0;
            for line in head(lines).iter().filter(|line| !line.is_comment()) {
                let cells = splitter.cells(line.text);
                let numbers = cells.iter().filter(|cell| is_number(cell)).count();
                if numbers >= 2 {
                    number_rows += 1;
                    other_cells += cells.iter().filter(|cell| !cell.is_empty()).count() - numbers;
                }
            }
            let score = (number_rows, Reverse(other_cells));
            if score > best_score {
                best = Some(splitter);
                best_score = score;
            }
        }
        best.ok_or_else(|| not_a_table("no row holds two numbers"))
    }

    /// A line's cells, without their quotes and the white space around them.
    pub fn cells<'a>(&'a mut self, line: &'a str) -> Vec<&'a str> {
        if self.separator == b' ' {
            return line.split_whitespace().map(|cell| cell.trim_matches('"')).collect();
        }
        self.reader.reset();
        let (_, _, written, ended) =
            self.reader.read_record(line.as_bytes(), &mut self.bytes, &mut self.ends);
        // Empty input tells the reader that the record is over.
        let (.., last_ended) =
            self.reader.read_record(&[], &mut self.bytes[written..], &mut self.ends[ended..]);
        let mut cells = Vec::with_capacity(ended + last_ended);
        let mut start = 0;
        for &end in &self.ends[..ended + last_ended] {
            let cell = std::str::from_utf8(&self.bytes[start..end]).unwrap_or_default();
            cells.push(cell.trim().trim_matches('"'));
            start = end;
        }
        cells
    }

    /// How many cells a line has, up to its last that is not empty.
    pub fn width(&mut self, line: &str) -> usize {
        self.cells(line).iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }
}

/// The fault of a text that is no table.
pub fn not_a_table(why: &str) -> Cause {
    Cause::WrongKind { wanted: "a table of numbers", why: why.into() }
}

/// The start of some text, short enough for a message.
pub fn excerpt(text: &str) -> String {
    const MAX_LETTERS: usize = 60;
    text.trim().chars().take(MAX_LETTERS).collect()
}
