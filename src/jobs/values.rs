//! Taking a driver's values from text, for the driver that is in use or for their own.

use std::path::Path;

use super::contents::{Contents, Opened};
use crate::driver::Tuning;
use crate::formats::parameters::{self, Imported, WantedDriver};
use crate::formats::{Cause, ReadError, driver_file, unreal};
use crate::session::stored;
use crate::sim::{Param, Setup};

/// The values in the text of the file at `path`. `None` if it has to be opened as any other file is.
pub fn in_text(
    text: &str,
    path: &Path,
    wanted: &WantedDriver,
) -> Result<Option<Opened>, ReadError> {
    let whole = if stored::looks_like(text) {
        stored::read_tuning(text)?
    } else if unreal::looks_like_t3d(text) || unreal::looks_like_header(text) {
        return Ok(None);
    } else if driver_file::looks_like(text) {
        // Unless another driver has been asked for, it is the driver as well as its defaults.
        if !wanted.is_fixed {
            return Ok(None);
        }
        Some(driver_file::compile(text, path)?.into())
    } else {
        None
    };
    let Some(tuning) = whole else { return parameters(text, wanted).map(Some) };
    let tuning = taken_for(wanted, tuning)?;
    let values = tuning.values().map(|(spec, value)| (Param::Driver(spec), value)).collect();
    let imported = Imported { values, driver: Some(tuning), ..Imported::default() };
    Ok(Some(Contents::Parameters(imported).into()))
}

/// A whole tuning as it is or, if the user has named a driver, its values on that driver.
pub fn taken_for(wanted: &WantedDriver, tuning: Tuning) -> Result<Tuning, Cause> {
    if !wanted.is_fixed || tuning.has_driver_of(&wanted.tuning) {
        return Ok(tuning);
    }
    let mut taken = wanted.tuning.defaults();
    let mut fitting = 0;
    for (spec, value) in tuning.values() {
        let own = taken.specs().iter().copied().find(|own| own.matches(spec));
        if let Some(own) = own.filter(|own| own.parse(&value.to_string()).is_ok()) {
            taken.set(own, value);
            fitting += 1;
        }
    }
    // Another text of one driver may have lost a parameter. Another driver must take every value.
    if fitting < tuning.specs().len() && tuning.name() != taken.name() {
        return Err(Cause::OtherDriver { theirs: tuning.name().into(), ours: taken.name().into() });
    }
    Ok(taken)
}

/// A parameter file, or a line from a chat. A line is a whole tuning, and not what the game has.
pub fn parameters(text: &str, wanted: &WantedDriver) -> Result<Opened, ReadError> {
    let imported = parameters::read_for(wanted, text)?;
    let mut warnings = Vec::new();
    if let Some(author) = &imported.written_for {
        let driver = wanted.tuning.name();
        warnings
            .push(format!("The values were written for `{author}`, and were given to `{driver}`"));
    }
    let contents = if parameters::is_line(text) {
        let tuning = imported.driver.unwrap_or_else(|| wanted.tuning.defaults());
        let mut setup = Setup { tuning, ..Setup::default() };
        setup.apply(imported.values);
        Contents::Tuning(setup.tuning.into())
    } else {
        Contents::Parameters(imported)
    };
    Ok(Opened { warnings, ..contents.into() })
}
