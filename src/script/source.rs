//! The text of a driver file, and places in it.

use std::ops::Range;

/// A range of bytes in a driver file's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// From the start of this span to the end of a later one.
    pub fn to(self, last: Self) -> Self {
        Self::new(self.start, last.end.max(self.start))
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

/// A text that knows where its lines begin. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    text: String,
    line_starts: Vec<usize>,
}

impl Source {
    /// A line may end in LF, CR LF or CR.
    pub fn new(text: &str) -> Self {
        let bytes = text.as_bytes();
        let mut line_starts = vec![if text.starts_with('\u{feff}') { 3 } else { 0 }];
        for (offset, &byte) in bytes.iter().enumerate() {
            if byte == b'\n' || (byte == b'\r' && bytes.get(offset + 1) != Some(&b'\n')) {
                line_starts.push(offset + 1);
            }
        }
        Self { text: text.into(), line_starts }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    pub fn line_count(&self) -> usize {
        self.line_starts.len()
    }

    /// The line that holds the byte at `offset`.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset).max(1)
    }

    /// The column, in characters, of the byte at `offset`.
    pub fn column_of(&self, offset: usize) -> usize {
        let start = self.line_span(self.line_of(offset)).start.min(offset);
        self.text[start..offset].chars().count() + 1
    }

    /// A line with its ending. It is empty past the last line.
    pub fn line_span(&self, line: usize) -> Span {
        let start_of = |index| self.line_starts.get(index).copied().unwrap_or(self.text.len());
        Span::new(start_of(line.saturating_sub(1)), start_of(line))
    }

    /// A line without its ending.
    pub fn line_text(&self, line: usize) -> &str {
        self.slice(self.line_span(line)).trim_end_matches(['\r', '\n'])
    }
}
