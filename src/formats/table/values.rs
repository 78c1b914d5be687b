//! Reading the numbers in a table's columns.

use super::cells::excerpt;
use super::heading::Heading;
use super::number::{DecimalMark, is_number};
use super::rows::Table;
use crate::formats::{Cause, Located, ReadError};

/// What loggers write while they have no value.
const MISSING: [&str; 6] = ["", "nan", "n/a", "na", "null", "-"];
/// So many rows are enough to tell what a column holds.
const SAMPLE_ROWS: usize = 5000;
/// A table is refused if more than one row in so many is garbled.
const ROWS_PER_GARBLED: usize = 5;
/// It is also refused if leaving rows out leaves fewer than this.
const MIN_READABLE_ROWS: usize = 3;

/// Each row's line number and its numbers.
type NumberedRows<const N: usize> = Vec<(usize, [f64; N])>;

impl Table<'_> {
    /// The numbers in `columns` of every row, with its line number. A `None` column reads as 0.
    pub fn numbers<const N: usize>(
        &mut self,
        columns: [Option<usize>; N],
    ) -> Result<NumberedRows<N>, ReadError> {
        self.read(columns, |error, _| Err(error))
    }

    /// The same without the rows that cannot be read, unless over a fifth have worse than a missing value.
    pub fn readable_numbers<const N: usize>(
        &mut self,
        columns: [Option<usize>; N],
        warnings: &mut Vec<String>,
    ) -> Result<NumberedRows<N>, ReadError> {
        let mut first_error = None;
        let mut garbled = 0;
        let rows = self.read(columns, |error, cell| {
            if !MISSING.iter().any(|missing| cell.eq_ignore_ascii_case(missing)) {
                garbled += 1;
            }
            first_error.get_or_insert(error);
            Ok(())
        })?;
        if let Some(error) = first_error {
            if ROWS_PER_GARBLED * garbled > self.rows.len() || rows.len() < MIN_READABLE_ROWS {
                return Err(error);
            }
            let left_out = self.rows.len() - rows.len();
            warnings.push(format!(
                "Left out rows that cannot be read: {left_out}, the first being {error}"
            ));
        }
        Ok(rows)
    }

    /// A column's numbers in the first rows, to tell what it holds. It is empty if they are not numbers.
    pub fn sample(&mut self, column: usize) -> Vec<f64> {
        let rest = self.rows.split_off(self.rows.len().min(SAMPLE_ROWS));
        let numbers = self.readable_numbers([Some(column)], &mut Vec::new()).unwrap_or_default();
        self.rows.extend(rest);
        numbers.into_iter().map(|(_, [number])| number).collect()
    }

    /// `on_unreadable` is given each cell that is no number. Unless it fails, that row is left out.
    fn read<const N: usize>(
        &mut self,
        columns: [Option<usize>; N],
        mut on_unreadable: impl FnMut(ReadError, &str) -> Result<(), ReadError>,
    ) -> Result<NumberedRows<N>, ReadError> {
        let mark = self.decimal_mark(&columns)?;
        let widest = self.widest_row();
        let named = self.headings.len();
        let mut numbers = Vec::with_capacity(self.rows.len());
        'rows: for line in &self.rows {
            let cells = self.splitter.cells(line.text);
            if named > 0 && cells.iter().skip(widest).any(|cell| is_number(cell)) {
                let why = format!("this row has {} cells, and the header has {named}", cells.len());
                return Err(Cause::Ambiguous(why).at_line(line.number));
            }
            let mut row = [0.0; N];
            for (value, column) in row.iter_mut().zip(columns) {
                let Some(column) = column else { continue };
                let cell = bare_cell(&cells, &self.headings, column);
                let Some(number) = mark.read(cell).filter(|number| number.is_finite()) else {
                    let cause = unreadable(cell, &self.headings, column);
                    on_unreadable(cause.at_line(line.number), cell)?;
                    continue 'rows;
                };
                *value = number;
            }
            numbers.push((line.number, row));
        }
        Ok(numbers)
    }

    /// The first cell that can be read only one way settles the decimal mark for the whole table.
    fn decimal_mark(&mut self, columns: &[Option<usize>]) -> Result<DecimalMark, ReadError> {
        let mut first_unclear = None;
        for line in &self.rows {
            let cells = self.splitter.cells(line.text);
            for &column in columns.iter().flatten() {
                let cell = bare_cell(&cells, &self.headings, column);
                match (DecimalMark::Point.read(cell), DecimalMark::Comma.read(cell)) {
                    (Some(_), None) => return Ok(DecimalMark::Point),
                    (None, Some(_)) => return Ok(DecimalMark::Comma),
                    (Some(_), Some(_)) if cell.contains(',') && first_unclear.is_none() => {
                        let why = format!(
                            "the comma in `{cell}` could mark decimals or thousands; save it with a decimal point"
                        );
                        first_unclear = Some(Cause::Ambiguous(why).at_line(line.number));
                    }
                    _ => {}
                }
            }
        }
        match first_unclear {
            None => Ok(DecimalMark::Point),
            // Spreadsheets write semicolons where the comma is taken.
            Some(_) if self.splitter.separator == b';' => Ok(DecimalMark::Comma),
            Some(error) => Err(error),
        }
    }
}

/// A row's cell in a column, without its unit. It is empty if the row is too short.
fn bare_cell<'c>(cells: &[&'c str], headings: &[Heading], column: usize) -> &'c str {
    let cell = cells.get(column).copied().unwrap_or_default();
    headings.get(column).map_or(cell, |heading| heading.without_unit(cell))
}

/// The fault of a cell that is no number.
fn unreadable(cell: &str, headings: &[Heading], column: usize) -> Cause {
    let name =
        headings.get(column).map_or((column + 1).to_string(), |heading| heading.name.clone());
    Cause::Impossible(if cell.is_empty() {
        format!("column {name} has no value; the row may be cut off")
    } else {
        format!("`{}` in column {name} is not a finite number", excerpt(cell))
    })
}
