//! The driver files in a session's file, which its tunings refer to by number.

use std::sync::Arc;

use super::layout::{DriverEntry, SessionFile};
use crate::driver::Tuning;
use crate::driver::file::DriverFile;
use crate::formats::parameters::{self, Entries};
use crate::formats::{Cause, Located, ReadError};
use crate::sim::{Owner, Param, Setup};

/// Tells one text from another without giving it away. Line endings do not count.
fn checksum(file: &DriverFile) -> u32 {
    let mut crc = flate2::Crc::new();
    for line in file.text().lines() {
        crc.update(line.as_bytes());
        crc.update(b"\n");
    }
    crc.sum()
}

/// Gathers the driver files of a session that is being written, each once.
#[derive(Default)]
pub struct DriverList {
    files: Vec<Arc<DriverFile>>,
}

impl DriverList {
    /// The number of a tuning's driver, from 1. The follower has none.
    pub fn number_of(&mut self, tuning: &Tuning) -> Option<usize> {
        let file = tuning.as_file()?.file();
        let index = self.files.iter().position(|known| Arc::ptr_eq(known, file) || known == file);
        if index.is_none() {
            self.files.push(file.clone());
        }
        Some(index.map_or(self.files.len(), |index| index + 1))
    }

    /// Without `with_own_code`, a user's own file is only named.
    pub fn entries(&self, with_own_code: bool) -> Vec<DriverEntry> {
        let entry = |file: &Arc<DriverFile>| {
            let name = file.name().into();
            if with_own_code || file.as_built_in().is_some() {
                DriverEntry { name, text: Some(file.text().into()), checksum: None }
            } else {
                DriverEntry { name, text: None, checksum: Some(checksum(file)) }
            }
        };
        self.files.iter().map(entry).collect()
    }
}

/// The drivers of a session that is being read.
pub struct StoredDrivers<'a> {
    /// The session's whole text, in which errors are placed.
    text: &'a str,
    drivers: Vec<Tuning>,
    /// A driver whose text was left out has been given another, which may lack some of its names.
    pub has_stand_in: bool,
    pub warnings: Vec<String>,
}

impl<'a> StoredDrivers<'a> {
    /// Compiles the drivers. One that has no text takes that of `offered` if it is the same, or was chosen for it.
    pub fn new(
        text: &'a str,
        entries: &[DriverEntry],
        offered: &parameters::WantedDriver,
    ) -> Result<Self, ReadError> {
        let mut stored =
            Self { text, drivers: Vec::new(), has_stand_in: false, warnings: Vec::new() };
        for DriverEntry { name, text, checksum: expected } in entries {
            if let Some(text) = text {
                let file = DriverFile::compile(name, text)
                    .map_err(|error| Cause::Driver(error.into()).at("[[drivers]]"))?;
                stored.drivers.push(file.into());
                continue;
            }
            let Some(file) = offered.tuning.as_file().map(|tuning| tuning.file()) else {
                return Err(Cause::NeedsDriver(name.clone()).into());
            };
            if Some(checksum(file)) != *expected {
                if !offered.is_fixed {
                    return Err(Cause::NeedsDriver(name.clone()).into());
                }
                stored.has_stand_in = true;
                stored.warnings.push(format!(
                    "{} is not the text of {name} that the picture was made with, so the run may differ",
                    file.name()
                ));
            }
            stored.drivers.push(file.clone().into());
        }
        Ok(stored)
    }

    /// The tuning that a table of values gives the driver of this number, or with none the follower.
    pub fn tuning(&self, number: Option<usize>, entries: &Entries) -> Result<Tuning, ReadError> {
        let driver = match number {
            None => Tuning::default(),
            Some(number) => {
                let driver = number.checked_sub(1).and_then(|index| self.drivers.get(index));
                let why = || Cause::Impossible(format!("there is no driver {number}"));
                driver.ok_or_else(|| why().at("[[drivers]]"))?.clone()
            }
        };
        let values = if self.has_stand_in {
            self.values_that_fit(&driver, entries)
        } else {
            parameters::only(parameters::from_entries(&driver, self.text, entries)?, Owner::Driver)?
        };
        let mut setup = Setup { tuning: driver, ..Setup::default() };
        setup.apply(values);
        Ok(setup.tuning)
    }

    /// The session's own tuning.
    pub fn current(&self, file: &SessionFile<Entries>) -> Result<Tuning, ReadError> {
        let entries = file.follower.as_ref().or(file.tuning.as_ref());
        self.tuning(file.driver, entries.unwrap_or(&Entries::new()))
    }

    fn values_that_fit(&self, driver: &Tuning, entries: &Entries) -> parameters::Assignments {
        let mut values = parameters::Assignments::new();
        for entry in entries.clone() {
            if let Ok(read) = parameters::from_entries(driver, self.text, &Entries::from([entry])) {
                values.extend(
                    read.into_iter().filter(|(param, _)| matches!(param, Param::Driver(_))),
                );
            }
        }
        values
    }
}
