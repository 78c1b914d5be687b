//! Finding where a table's header is, and where its rows begin.

use super::cells::{Line, Splitter, head, not_a_table};
use super::heading::Heading;
use crate::formats::Cause;

/// What stands above a table's rows.
pub struct HeaderLines<'a> {
    /// The columns' headings. Without a header this is empty.
    pub headings: Vec<Heading>,
    /// The header's line as the file has it.
    pub text: Option<&'a str>,
    /// The index of the line after the header, or of the first with numbers.
    pub first_row: usize,
}

impl<'a> HeaderLines<'a> {
    /// Finds the first line that `is_header` knows. Titles and comments may stand above it, and it may be a comment itself.
    /// Without one, the rows begin at the first line whose cells `is_row` knows.
    pub fn find(
        lines: &[Line<'a>],
        splitter: &mut Splitter,
        is_header: impl Fn(&[Heading]) -> bool,
        is_row: impl Fn(&[&str]) -> bool,
    ) -> Result<Self, Cause> {
        for (index, line) in head(lines).iter().enumerate() {
            let bare = line.text.trim_start_matches(['#', '%', '/', ' ']);
            let headings: Vec<_> = splitter.cells(bare).into_iter().map(Heading::new).collect();
            if is_header(&headings) {
                let mut header = Self { headings, text: Some(line.text), first_row: index + 1 };
                header.take_row_of_units(lines, splitter);
                return Ok(header);
            }
        }
        let first_row = head(lines).iter().position(|line| is_row(&splitter.cells(line.text)));
        let first_row =
            first_row.ok_or_else(|| not_a_table("it has no header that names the columns"))?;
        Ok(Self { headings: Vec::new(), text: None, first_row })
    }

    /// Loggers put the units in a row of their own, under the names.
    fn take_row_of_units(&mut self, lines: &[Line], splitter: &mut Splitter) {
        let Some(line) = lines.get(self.first_row) else { return };
        let cells = splitter.cells(line.text);
        let units: Vec<_> =
            cells.iter().map(|cell| Heading::new(&format!("unit {cell}")).unit).collect();
        let is_row_of_units = units.iter().any(Option::is_some)
            && !line.is_comment()
            && !cells.iter().any(|cell| cell.contains(char::is_numeric));
        if is_row_of_units {
            for (heading, unit) in self.headings.iter_mut().zip(units) {
                heading.unit = unit.or(heading.unit);
            }
            self.first_row += 1;
        }
    }
}
