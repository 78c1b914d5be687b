//! The name and the unit of a column.

use crate::road::Convention;

/// Each unit's symbol, and its other spellings, which may also end in an s.
const UNITS: [(&str, &[&str]); 12] = [
    ("m", &["metre", "meter"]),
    ("cm", &["centimetre", "centimeter"]),
    ("mm", &["millimetre", "millimeter"]),
    ("km", &["kilometre", "kilometer"]),
    ("ft", &["foot", "feet"]),
    ("in", &["inch", "inche"]),
    ("s", &["sec", "second"]),
    ("ms", &["msec", "millisecond", "milli"]),
    ("us", &["µs", "μs", "usec", "microsecond", "micro"]),
    ("ns", &["nsec", "nanosecond", "nano"]),
    ("deg", &["degree"]),
    ("rad", &["radian"]),
];

/// A column's heading, in lower case: `World_X (cm)` has the name `world_x` and the unit `cm`.
#[derive(Clone, Debug, PartialEq)]
pub struct Heading {
    /// Its words but for the unit, joined by underscores.
    pub name: String,
    /// The symbol of its unit, if it states one that is known.
    pub unit: Option<&'static str>,
    /// The whole of it.
    pub text: String,
    /// The unit that a spreadsheet has written after each number, as in `3.5 m`.
    in_cells: Option<&'static str>,
}

impl Heading {
    /// Reads one cell of a header.
    pub fn new(cell: &str) -> Self {
        let text = cell.to_lowercase();
        let words = text.split(|letter: char| !letter.is_alphanumeric());
        let mut words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let mut unit = None;
        if text.contains('/') {
            // In `m/s` the last word is only a part of the unit.
            if words.len() > 2 {
                words.truncate(words.len() - 2);
            }
        } else if let [_, .., last] = words[..]
            && let Some(symbol) = unit_named(last)
        {
            unit = Some(symbol);
            words.pop();
            // As in `Y in inches`.
            words.pop_if(|last| *last == "in");
        }
        Self { name: words.join("_"), unit, text, in_cells: None }
    }

    /// The length of its unit, if that is a length.
    pub fn unit_m(&self) -> Option<f64> {
        Convention::unit_m(self.unit?)
    }

    /// Takes the unit that the column's first cell ends in, unless the heading states another.
    pub(super) fn take_unit_of(&mut self, cell: &str) {
        self.in_cells = unit_after(cell).filter(|&unit| self.unit.is_none_or(|own| own == unit));
        self.unit = self.unit.or(self.in_cells);
    }

    /// A cell of the column, without the unit that all its cells end in.
    pub(super) fn without_unit<'c>(&self, cell: &'c str) -> &'c str {
        match self.in_cells {
            Some(unit) if unit_after(cell) == Some(unit) => {
                cell[..cell.len() - unit.len()].trim_end()
            }
            _ => cell,
        }
    }
}

/// The symbol of the unit that a word stands for.
fn unit_named(word: &str) -> Option<&'static str> {
    let singular = word.strip_suffix('s').unwrap_or(word);
    let found = UNITS.iter().find(|(symbol, names)| *symbol == word || names.contains(&singular));
    found.map(|(symbol, _)| *symbol)
}

/// The symbol of the unit that follows a number in a cell.
pub fn unit_after(cell: &str) -> Option<&'static str> {
    let number = cell.trim_end_matches(char::is_alphabetic);
    let (symbol, _) = UNITS.into_iter().find(|(symbol, _)| *symbol == &cell[number.len()..])?;
    number.trim_end().ends_with(char::is_numeric).then_some(symbol)
}
