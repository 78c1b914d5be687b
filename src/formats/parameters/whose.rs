//! Telling which driver a parameter file is for, when that may not be the one in use.

use super::read::{HEAD_BYTES, Imported, is_line, looks_like, read};
use super::{driver_note, line};
use crate::driver::Tuning;
use crate::formats::{Cause, ReadError};
use crate::params::Reach;

/// The driver that a file's values are wanted for.
#[derive(Clone, Debug, Default)]
pub struct WantedDriver {
    pub tuning: Tuning,
    /// The user has just named it, so a file of another driver's values does not replace it.
    pub is_fixed: bool,
}

/// Reads a tuning of any driver. One of another built-in driver brings that driver with it.
pub fn read_for(wanted: &WantedDriver, text: &str) -> Result<Imported, ReadError> {
    let current = &wanted.tuning;
    let attempt = read(current, text);
    let fits = attempt.as_ref().is_ok_and(|imported| imported.others.is_empty());
    let author = match named_driver(text) {
        None if !fits => built_in_with_these_names(text),
        named => named,
    };
    let Some(author) = author.filter(|author| !is_name_of(author, current)) else { return attempt };

    // A user's own file may be that driver under another name.
    let is_same_table =
        current.is_own_code() && attempt.as_ref().is_ok_and(|imported| is_whole(imported, current));
    if fits && (wanted.is_fixed || is_same_table) {
        return Ok(Imported { written_for: Some(author), ..attempt? });
    }
    match Tuning::built_in(&author) {
        Some(driver) if !wanted.is_fixed => {
            let imported = read(&driver, text)?;
            Ok(Imported { driver: Some(driver), ..imported })
        }
        _ => Err(Cause::OtherDriver { theirs: author, ours: current.name().into() }.into()),
    }
}

/// Whether some text says that it is a tuning, as a line from a chat and most exports of a driver file do.
pub fn names_its_driver(text: &str) -> bool {
    named_driver(text).is_some()
}

/// Whether some text looks like a tuning of the driver in use, or of any built-in one.
pub fn looks_like_any(current: &Tuning, text: &str) -> bool {
    looks_like(current, text)
        || looks_like(&Tuning::default(), text)
        || (text.len() < HEAD_BYTES && built_in_with_these_names(text).is_some())
}

/// The driver that some text says that it is for. A line that names none is the default driver's.
fn named_driver(text: &str) -> Option<String> {
    if is_line(text) {
        return Some(line::driver_name(text).unwrap_or_else(|| Tuning::default().name().into()));
    }
    driver_note::read(&text[..text.floor_char_boundary(HEAD_BYTES)])
}

/// A line has the name without the characters that a chat would act on.
fn is_name_of(name: &str, driver: &Tuning) -> bool {
    line::plain_name(name) == line::plain_name(driver.name())
}

/// Whether a file sets every property of a driver.
fn is_whole(imported: &Imported, driver: &Tuning) -> bool {
    let mut properties = driver.specs().iter().filter(|spec| spec.reach == Reach::Stock);
    properties.all(|spec| imported.values.iter().any(|(param, _)| param.spec().matches(spec)))
}

/// The built-in driver whose whole table the text is. Less than that may be a slip in one name.
fn built_in_with_these_names(text: &str) -> Option<String> {
    let is_its_table = |driver: &Tuning| {
        let Ok(imported) = read(driver, text) else { return false };
        // A file for the default driver may be any part of it, since it need not name it.
        let may_be_part = driver.as_file().is_none() && !imported.values.is_empty();
        imported.others.is_empty() && (may_be_part || is_whole(&imported, driver))
    };
    Tuning::all_built_in().find(is_its_table).map(|driver| driver.name().into())
}
