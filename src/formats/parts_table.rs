//! A table with a part on each row.

use std::sync::{Arc, LazyLock};

use super::sheet::Sheet;
use super::{Cause, Located, ReadError};
use crate::params::Table;
use crate::vehicle::{Part, PartText, Slot, VehicleParams};

const KEYS: [&str; 2] = ["slot", "name"];

pub const MOST: usize = 1000;

pub static BUILT_IN: LazyLock<Vec<Arc<Part>>> =
    LazyLock::new(|| read(include_str!("../../samples/parts.csv")).expect("it is tested"));

pub fn looks_like(text: &str) -> bool {
    Sheet::has(text, KEYS)
}

pub fn read(text: &str) -> Result<Vec<Arc<Part>>, ReadError> {
    let sheet = Sheet::read(text, KEYS, "a table of parts", MOST)?;
    let [slot, name] = KEYS.map(|key| sheet.column(&[key]).unwrap_or_default());
    let is_change = |&column: &usize| {
        column != slot
            && column != name
            && !sheet.is_remark(column, VehicleParams::ROWS.iter().map(|row| row.spec.name))
    };
    let columns: Vec<_> = (0..sheet.headings.len()).filter(is_change).collect();
    let mut parts: Vec<Arc<Part>> = Vec::new();
    for (line, cells) in &sheet.rows {
        let impossible = |why: String| Cause::Impossible(why).at_line(*line);
        let slot = Slot::typed(&cells[slot]).ok_or_else(|| {
            impossible(format!(
                "there is no slot `{}`; the slots are {}",
                cells[slot],
                Slot::NAMES.join(", ")
            ))
        })?;
        if cells[name].is_empty() || parts.iter().any(|part| part.is_called(slot, &cells[name])) {
            return Err(impossible("this part needs a name that no other in its slot has".into()));
        }
        let filled = columns.iter().filter(|&&column| !cells[column].is_empty());
        let changes =
            filled.map(|&column| (sheet.headings[column].clone(), cells[column].clone())).collect();
        parts.push(
            Part::try_from(PartText { slot, name: cells[name].clone(), changes })
                .map_err(|error| error.at_line(*line))?
                .into(),
        );
    }
    Ok(parts)
}
