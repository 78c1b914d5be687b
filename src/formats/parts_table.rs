//! A table with a part on each row.

use std::sync::{Arc, LazyLock};

use super::sheet::{Sheet, SheetRow};
use super::{Cause, Located, ReadError};
use crate::params::Table;
use crate::vehicle::{Part, PartText, Slot, VehicleParams};

const KEYS: [&str; 2] = ["slot", "name"];

/// The most parts that a table or a session may have.
pub const MAX_PARTS: usize = 1000;

/// The parts that come with the program.
pub static BUILT_IN: LazyLock<Vec<Arc<Part>>> =
    LazyLock::new(|| read(include_str!("../../samples/parts.csv")).expect("it is tested"));

/// Whether some text has the header of a table of parts.
pub fn looks_like(text: &str) -> bool {
    Sheet::has(text, KEYS)
}

/// Reads a table of parts. Every column but the slot, the name and remarks is a value to change.
pub fn read(text: &str) -> Result<Vec<Arc<Part>>, ReadError> {
    let sheet = Sheet::read(text, KEYS, "a table of parts", MAX_PARTS)?;
    let [slot_column, name_column] = KEYS.map(|key| sheet.column(&[key]).unwrap_or_default());
    let value_names = || VehicleParams::ROWS.iter().map(|row| row.spec.name);
    let value_columns: Vec<_> = (0..sheet.headings.len())
        .filter(|&column| column != slot_column && column != name_column)
        .filter(|&column| !sheet.is_remark(column, value_names()))
        .collect();

    let mut parts: Vec<Arc<Part>> = Vec::new();
    for SheetRow { line, cells } in &sheet.rows {
        let Some(slot) = Slot::typed(&cells[slot_column]) else {
            let slots = Slot::NAMES.join(", ");
            let why = format!("there is no slot `{}`; the slots are {slots}", cells[slot_column]);
            return Err(Cause::Impossible(why).at_line(*line));
        };
        let name = cells[name_column].clone();
        if name.is_empty() || parts.iter().any(|part| part.is_called(slot, &name)) {
            let why = "this part needs a name that no other in its slot has";
            return Err(Cause::Impossible(why.into()).at_line(*line));
        }
        let changes = value_columns
            .iter()
            .filter(|&&column| !cells[column].is_empty())
            .map(|&column| (sheet.headings[column].clone(), cells[column].clone()))
            .collect();
        let part = Part::try_from(PartText { slot, name, changes });
        parts.push(part.map_err(|error| error.at_line(*line))?.into());
    }
    Ok(parts)
}
