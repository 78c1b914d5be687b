//! A table of numbers, as a script, an editor or a spreadsheet saves it.

mod cells;
mod heading;
mod number;

pub use heading::Heading;

use super::{Cause, Located, ReadError};
use cells::{MAX_LINE_BYTES, Splitter, best_splitter, is_comment};
use heading::{unit_after, without_unit};
use number::{Mark, is_number};

/// The separator and the header are looked for in this many lines that hold anything.
const HEAD_LINES: usize = 200;
/// What loggers write while they have no value.
const MISSING: [&str; 6] = ["", "nan", "n/a", "na", "null", "-"];

/// Each with its line number.
type Rows<const N: usize> = Vec<(usize, [f64; N])>;

pub struct Table<'a> {
    /// The line that `is_header` chose. Without one this is empty.
    pub headings: Vec<Heading>,
    /// A line that looks like a header, but that `is_header` did not know.
    pub unknown_header: Option<(usize, &'a str)>,
    /// How many cells the first row has.
    pub width: usize,
    /// The rows, each with its line number.
    rows: Vec<(usize, &'a str)>,
    splitter: Splitter,
}

impl<'a> Table<'a> {
    /// Finds the separator, the header and the first row. Titles and comments may stand above
    /// them, and the header may be a comment itself.
    pub fn new(text: &'a str, is_header: impl Fn(&[Heading]) -> bool) -> Result<Self, ReadError> {
        let lines = text.lines().flat_map(|line| line.split('\r'));
        let holds_something =
            |line: &str| line.contains(|c: char| !c.is_whitespace() && !",;|\"".contains(c));
        let lines: Vec<_> = (1..).zip(lines).filter(|(_, line)| holds_something(line)).collect();
        if let Some(&(number, _)) = lines.iter().find(|(_, line)| line.len() > MAX_LINE_BYTES) {
            return Err(not_a_table("this line is too long to be a row").at_line(number));
        }
        let head = &lines[..lines.len().min(HEAD_LINES)];
        let mut splitter =
            best_splitter(head).ok_or_else(|| not_a_table("no row holds two numbers"))?;

        let header = head.iter().enumerate().find_map(|(index, (_, line))| {
            let bare = line.trim_start_matches(['#', '%', '/', ' ']);
            let headings: Vec<_> = splitter.cells(bare).into_iter().map(Heading::new).collect();
            is_header(&headings).then_some((index, headings))
        });
        let mut starts_with_numbers = |line: &str| matches!(splitter.cells(line)[..], [first, second, ..] if is_number(first) && is_number(second));
        // A logger that appends writes its header again.
        let header_line = header.as_ref().map(|(index, _)| head[*index].1);
        let (mut first_row, mut headings) = match header {
            Some((index, headings)) => (index + 1, headings),
            None => {
                let first_row = head.iter().position(|(_, line)| starts_with_numbers(line));
                (
                    first_row
                        .ok_or_else(|| not_a_table("it has no header that names the columns"))?,
                    Vec::new(),
                )
            }
        };
        // Loggers put the units in a row of their own, under the names.
        if let Some((_, line)) = lines.get(first_row).filter(|_| !headings.is_empty()) {
            let cells = splitter.cells(line);
            let units: Vec<_> =
                cells.iter().map(|cell| Heading::new(&format!("unit {cell}")).unit).collect();
            if units.iter().any(Option::is_some)
                && !is_comment(line)
                && !cells.iter().any(|cell| cell.contains(char::is_numeric))
            {
                headings
                    .iter_mut()
                    .zip(units)
                    .for_each(|(heading, unit)| heading.unit = unit.or(heading.unit));
                first_row += 1;
            }
        }
        let rows: Vec<_> = lines[first_row..]
            .iter()
            .copied()
            .filter(|(_, line)| !is_comment(line) && Some(*line) != header_line)
            .collect();
        let filled = |cells: Vec<&str>| {
            cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
        };
        let cells = splitter
            .cells(rows.first().ok_or_else(|| not_a_table("it has a header and no rows"))?.1);
        for (heading, cell) in headings.iter_mut().zip(&cells) {
            heading.in_cells =
                unit_after(cell).filter(|&unit| heading.unit.is_none_or(|own| own == unit));
            heading.unit = heading.unit.or(heading.in_cells);
        }
        let width = filled(cells);
        let unknown_header = (first_row.checked_sub(1).map(|above| lines[above]))
            .filter(|(_, line)| headings.is_empty() && filled(splitter.cells(line)) == width)
            .filter(|(_, line)| splitter.separator != b' ' || line.to_lowercase().contains("lon"));
        Ok(Self { headings, unknown_header, width, rows, splitter })
    }

    /// The first column with one of `names`, trying them in order.
    pub fn column(headings: &[Heading], names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| headings.iter().position(|heading| heading.name == *name))
    }

    /// For each column its heading, or else its number.
    pub fn column_names(&mut self) -> Vec<String> {
        let unknown = self
            .unknown_header
            .map(|(_, line)| self.splitter.cells(line.trim_start_matches(['#', ' '])));
        let named = |column: usize| {
            let heading = self.headings.get(column).map(|heading| &heading.text[..]);
            let name = heading
                .or(unknown.as_ref().and_then(|cells| cells.get(column).copied()))
                .filter(|name| !name.is_empty());
            name.map_or_else(|| format!("column {}", column + 1), excerpt)
        };
        (0..self.width.max(self.headings.len())).map(named).collect()
    }

    /// A column's numbers in the first rows, to tell what it holds. It is empty if they are not numbers.
    pub fn sample(&mut self, column: usize) -> Vec<f64> {
        let rest = self.rows.split_off(self.rows.len().min(5000));
        let numbers = self.readable_numbers([Some(column)], &mut Vec::new()).unwrap_or_default();
        self.rows.extend(rest);
        numbers.into_iter().map(|(_, [number])| number).collect()
    }

    /// The first row's line number and cells.
    pub fn first_row(&mut self) -> (usize, Vec<String>) {
        (
            self.rows[0].0,
            self.splitter.cells(self.rows[0].1).into_iter().map(String::from).collect(),
        )
    }

    /// Leaves out a last row that is shorter than the first, and says whether there was one.
    pub fn drop_cut_off_row(&mut self) -> bool {
        let is_short = |(_, line): &mut (usize, &str)| {
            self.splitter.cells(line).iter().rposition(|cell| !cell.is_empty())
                < self.width.checked_sub(1)
        };
        self.rows.pop_if(is_short).is_some()
    }

    pub fn is_blank(&mut self, column: usize) -> bool {
        self.rows.iter().all(|(_, line)| {
            self.splitter.cells(line).get(column).is_none_or(|cell| cell.is_empty())
        })
    }

    /// The numbers in `columns` of every row, with its line number. A `None` column reads as 0.
    pub fn numbers<const N: usize>(
        &mut self,
        columns: [Option<usize>; N],
    ) -> Result<Rows<N>, ReadError> {
        self.read(columns, |error, _| Err(error))
    }

    /// The same without the rows that cannot be read, unless over a fifth have worse than a missing value.
    pub fn readable_numbers<const N: usize>(
        &mut self,
        columns: [Option<usize>; N],
        warnings: &mut Vec<String>,
    ) -> Result<Rows<N>, ReadError> {
        let (mut first, mut garbled) = (None, 0);
        let rows = self.read(columns, |error, cell| {
            garbled +=
                usize::from(!MISSING.iter().any(|missing| cell.eq_ignore_ascii_case(missing)));
            first.get_or_insert(error);
            Ok(())
        })?;
        match first {
            Some(error) if 5 * garbled > self.rows.len() || rows.len() < 3 => return Err(error),
            Some(error) => warnings.push(format!(
                "Left out rows that cannot be read: {}, the first being {error}",
                self.rows.len() - rows.len()
            )),
            None => {}
        }
        Ok(rows)
    }

    /// `unreadable` is given each such cell, and says whether to go on without its row.
    fn read<const N: usize>(
        &mut self,
        columns: [Option<usize>; N],
        mut unreadable: impl FnMut(ReadError, &str) -> Result<(), ReadError>,
    ) -> Result<Rows<N>, ReadError> {
        let marks = self.marks(&columns)?;
        let mut numbers = Vec::with_capacity(self.rows.len());
        'rows: for &(line, text) in &self.rows {
            let cells = self.splitter.cells(text);
            // Decimal commas between commas show as cells that the header does not have.
            if !self.headings.is_empty()
                && cells.iter().skip(self.headings.len()).any(|cell| is_number(cell))
            {
                let why = format!(
                    "this row has {} cells, and the header has {}",
                    cells.len(),
                    self.headings.len()
                );
                return Err(Cause::Ambiguous(why).at_line(line));
            }
            let mut row = [0.0; N];
            for (value, column) in row.iter_mut().zip(columns) {
                let Some(column) = column else { continue };
                let name = || {
                    self.headings
                        .get(column)
                        .map_or((column + 1).to_string(), |heading| heading.name.clone())
                };
                let cell = without_unit(&cells, &self.headings, column);
                let Some(number) = marks.read(cell).filter(|number| number.is_finite()) else {
                    let why = match cell {
                        "" => format!("column {} has no value; the row may be cut off", name()),
                        _ => format!(
                            "`{}` in column {} is not a finite number",
                            excerpt(cell),
                            name()
                        ),
                    };
                    unreadable(Cause::Impossible(why).at_line(line), cell)?;
                    continue 'rows;
                };
                *value = number;
            }
            numbers.push((line, row));
        }
        Ok(numbers)
    }

    /// The first cell that can be read only one way settles the decimal mark for the whole table.
    fn marks(&mut self, columns: &[Option<usize>]) -> Result<Mark, ReadError> {
        let mut unclear = None;
        for &(line, text) in &self.rows {
            let cells = self.splitter.cells(text);
            for cell in
                columns.iter().flatten().map(|&column| without_unit(&cells, &self.headings, column))
            {
                match (Mark::Point.read(cell), Mark::Comma.read(cell)) {
                    (Some(_), None) => return Ok(Mark::Point),
                    (None, Some(_)) => return Ok(Mark::Comma),
                    (Some(_), Some(_)) if cell.contains(',') => {
                        unclear = unclear.or(Some((line, cell.to_string())))
                    }
                    _ => {}
                }
            }
        }
        match unclear {
            None => Ok(Mark::Point),
            // Spreadsheets write semicolons where the comma is taken.
            Some(_) if self.splitter.separator == b';' => Ok(Mark::Comma),
            Some((line, cell)) => {
                let why = format!(
                    "the comma in `{cell}` could mark decimals or thousands; save it with a decimal point"
                );
                Err(Cause::Ambiguous(why).at_line(line))
            }
        }
    }
}

fn not_a_table(why: &str) -> Cause {
    Cause::WrongKind { wanted: "a table of numbers", why: why.into() }
}

/// The start of some text, short enough for a message.
pub fn excerpt(text: &str) -> String {
    text.trim().chars().take(60).collect()
}
