//! A number, as different countries and devices write it.

use super::heading::unit_after;

/// What is left of a degree sign or a no-break space that was not saved as UTF-8.
const LOST: char = char::REPLACEMENT_CHARACTER;

/// The decimal mark. The other of the two may group thousands.
#[derive(Clone, Copy)]
pub enum Mark {
    Point,
    Comma,
}

impl Mark {
    pub fn read(self, cell: &str) -> Option<f64> {
        let (decimal, group) = match self {
            Self::Point => match cell.parse() {
                Ok(number) => return Some(number),
                Err(_) => ('.', ','),
            },
            Self::Comma => (',', '.'),
        };
        // Some receivers write a degree sign, or the hemisphere in place of a sign.
        let sign = if cell.ends_with(['S', 'W']) { "-" } else { "" };
        let degrees =
            cell.strip_suffix(['N', 'E', 'S', 'W', '°', LOST]).filter(|_| cell.contains(decimal));
        let cell = degrees.map_or_else(
            || cell.replace('\u{2212}', "-"),
            |degrees| format!("{sign}{}", degrees.trim_end_matches([' ', '°', LOST])),
        );
        let (whole, fraction) = cell.split_once(decimal).unwrap_or((&cell, ""));
        let groups: Vec<_> = whole.split([group, '\'', '\u{a0}', '\u{202f}', LOST]).collect();
        let grouped = matches!(groups[0].trim_start_matches(['-', '+']).parse(), Ok(1..=999_u32))
            && groups[1..].iter().all(|group| group.len() == 3);
        if groups.len() > 1 && !grouped {
            return None;
        }
        let point = if fraction.is_empty() { "" } else { "." };
        format!("{}{point}{fraction}", groups.concat()).parse().ok()
    }
}

pub fn is_number(cell: &str) -> bool {
    let cell = cell[..cell.len() - unit_after(cell).map_or(0, str::len)].trim_end();
    Mark::Point.read(cell).or_else(|| Mark::Comma.read(cell)).is_some()
}
