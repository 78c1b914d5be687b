//! From a table's lines to their cells.

use super::number::is_number;

/// In order of preference. A space stands for any run of white space.
const SEPARATORS: [u8; 5] = *b"\t;|, ";
pub const MAX_LINE_BYTES: usize = 1 << 16;

/// Cuts lines into cells.
pub struct Splitter {
    pub separator: u8,
    reader: csv_core::Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Splitter {
    fn new(separator: u8) -> Self {
        let reader = csv_core::ReaderBuilder::new().delimiter(separator).build();
        Self {
            separator,
            reader,
            bytes: vec![0; MAX_LINE_BYTES + 1],
            ends: vec![0; MAX_LINE_BYTES + 1],
        }
    }

    pub fn cells<'a>(&'a mut self, line: &'a str) -> Vec<&'a str> {
        if self.separator == b' ' {
            return line.split_whitespace().map(|cell| cell.trim_matches('"')).collect();
        }
        self.reader.reset();
        let (_, _, written, ended) =
            self.reader.read_record(line.as_bytes(), &mut self.bytes, &mut self.ends);
        let (.., last) =
            self.reader.read_record(&[], &mut self.bytes[written..], &mut self.ends[ended..]);
        let mut start = 0;
        let cell = |&end: &usize| {
            let bytes = &self.bytes[std::mem::replace(&mut start, end)..end];
            std::str::from_utf8(bytes).unwrap_or_default().trim().trim_matches('"')
        };
        self.ends[..ended + last].iter().map(cell).collect()
    }
}

pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\t', '"']);
    // A spreadsheet's error in a row's first cell, such as `#N/A`, must not hide the row.
    let is_error = || {
        let cell = line.split([',', ';', '\t', '|', '"']).next().unwrap_or_default();
        cell.len() < line.len()
            && !cell.contains(' ')
            && (cell.ends_with(['!', '?'])
                || ["#N/A", "#NV"].contains(&cell)
                || cell.starts_with("###"))
    };
    (line.starts_with('#') && !is_error()) || line.starts_with('%') || line.starts_with("//")
}

/// The separator that gives the most rows of numbers, and then the fewest cells of anything else.
pub fn best_splitter(head: &[(usize, &str)]) -> Option<Splitter> {
    let scored = SEPARATORS.into_iter().rev().map(|separator| {
        let mut splitter = Splitter::new(separator);
        let (mut rows, mut others) = (0, 0);
        for (_, line) in head.iter().filter(|(_, line)| !is_comment(line)) {
            let cells = splitter.cells(line);
            let numbers = cells.iter().filter(|cell| is_number(cell)).count();
            if numbers >= 2 {
                rows += 1;
                others += cells.iter().filter(|cell| !cell.is_empty()).count() - numbers;
            }
        }
        ((rows, std::cmp::Reverse(others)), splitter)
    });
    scored
        .filter(|(score, _)| score.0 > 0)
        .max_by_key(|(score, _)| *score)
        .map(|(_, splitter)| splitter)
}
