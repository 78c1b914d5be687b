//! A number, as different countries and devices write it.

use super::heading::unit_after;

/// What is left of a degree sign or a no-break space that was not saved as UTF-8.
const LOST: char = char::REPLACEMENT_CHARACTER;
const MINUS_SIGN: char = '\u{2212}';

/// The mark before a number's fraction. The other of the two may group thousands.
#[derive(Clone, Copy, PartialEq)]
pub enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    /// The number in a cell, or `None` if it is not one when read with this mark.
    pub fn read(self, cell: &str) -> Option<f64> {
        if self == Self::Point
            && let Ok(number) = cell.parse()
        {
            return Some(number);
        }
        let (decimal, group) = match self {
            Self::Point => ('.', ','),
            Self::Comma => (',', '.'),
        };
        let cell = with_plain_sign(cell, decimal);
        let (whole, fraction) = cell.split_once(decimal).unwrap_or((&cell, ""));
        let groups: Vec<_> = whole.split([group, '\'', '\u{a0}', '\u{202f}', LOST]).collect();
        if groups.len() > 1 && !are_thousands(&groups) {
            return None;
        }
        let point = if fraction.is_empty() { "" } else { "." };
        format!("{}{point}{fraction}", groups.concat()).parse().ok()
    }
}

/// Some receivers write a degree sign, or the hemisphere in place of a sign, and some editors a typeset minus.
fn with_plain_sign(cell: &str, decimal: char) -> String {
    match cell.strip_suffix(['N', 'E', 'S', 'W', '°', LOST]) {
        Some(degrees) if cell.contains(decimal) => {
            let sign = if cell.ends_with(['S', 'W']) { "-" } else { "" };
            format!("{sign}{}", degrees.trim_end_matches([' ', '°', LOST]))
        }
        _ => cell.replace(MINUS_SIGN, "-"),
    }
}

fn are_thousands(groups: &[&str]) -> bool {
    matches!(groups[0].trim_start_matches(['-', '+']).parse(), Ok(1..=999_u32))
        && groups[1..].iter().all(|group| group.len() == 3)
}

/// Whether a cell is a number with either decimal mark, and perhaps a unit.
pub fn is_number(cell: &str) -> bool {
    let cell = cell[..cell.len() - unit_after(cell).map_or(0, str::len)].trim_end();
    DecimalMark::Point.read(cell).is_some() || DecimalMark::Comma.read(cell).is_some()
}
