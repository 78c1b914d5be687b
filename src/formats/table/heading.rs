//! The name and the unit of a column.

use crate::road::Convention;

/// Each unit, and then its other spellings, which may also end in an s.
const UNITS: [&[&str]; 9] = [
    &["m", "metre", "meter"],
    &["cm", "centimetre", "centimeter"],
    &["mm", "millimetre", "millimeter"],
    &["km", "kilometre", "kilometer"],
    &["ft", "foot", "feet"],
    &["in", "inch", "inche"],
    &["s", "sec", "second"],
    &["deg", "degree"],
    &["rad", "radian"],
];

/// A column's heading, in lower case: `World_X (cm)` has the name `world_x` and the unit `cm`.
#[derive(Clone, Debug, PartialEq)]
pub struct Heading {
    pub name: String,
    pub unit: Option<&'static str>,
    /// The whole of it.
    pub text: String,
    /// The unit that a spreadsheet has written after each number, as in `3.5 m`.
    pub(super) in_cells: Option<&'static str>,
}

impl Heading {
    /// Metres in its unit, if that is a length.
    pub fn unit_m(&self) -> Option<f64> {
        Convention::unit_m(self.unit?)
    }

    pub fn new(cell: &str) -> Self {
        let cell = cell.to_lowercase();
        let mut words: Vec<_> =
            cell.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let unit = match words[..] {
            // In `m/s` the last word is only a part of the unit.
            _ if cell.contains('/') => None,
            [_, .., last] => UNITS
                .into_iter()
                .find(|names| {
                    names.contains(&last)
                        || last.strip_suffix('s').is_some_and(|one| names[1..].contains(&one))
                })
                .map(|names| names[0]),
            _ => None,
        };
        let unit_words =
            if cell.contains('/') && words.len() > 2 { 2 } else { usize::from(unit.is_some()) };
        words.truncate(words.len() - unit_words);
        words.pop_if(|last| *last == "in" && unit.is_some());
        Self { name: words.join("_"), unit, text: cell.clone(), in_cells: None }
    }
}

pub fn unit_after(cell: &str) -> Option<&'static str> {
    let number = cell.trim_end_matches(char::is_alphabetic);
    let unit = UNITS.into_iter().map(|names| names[0]).find(|&unit| unit == &cell[number.len()..]);
    unit.filter(|_| number.trim_end().ends_with(char::is_numeric))
}

pub fn without_unit<'c>(cells: &[&'c str], headings: &[Heading], column: usize) -> &'c str {
    let cell = cells.get(column).copied().unwrap_or_default();
    let unit = headings.get(column).and_then(|heading| heading.in_cells);
    unit.filter(|&unit| unit_after(cell) == Some(unit))
        .map_or(cell, |unit| cell[..cell.len() - unit.len()].trim_end())
}
