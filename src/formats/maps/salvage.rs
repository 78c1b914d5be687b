//! Going on past the parts of a file that cannot be read, and saying what was left out.

use std::fmt::Display;

use crate::formats::table::excerpt;
use crate::formats::{Cause, ReadError};
use crate::road::Network;

/// The roads of a file that may have broken off.
pub struct Salvaged {
    pub network: Network,
    /// The file is cut off or goes wrong part of the way, and these are the roads before that.
    pub incomplete: bool,
}

impl Salvaged {
    /// Joins how reading the file ended with the network that was built from what had been read.
    pub(super) fn of(
        reading: Result<(), ReadError>,
        network: Result<Network, ReadError>,
        warnings: &mut Vec<String>,
    ) -> Result<Self, ReadError> {
        let Err(error) = reading else {
            return Ok(Self { network: network?, incomplete: false });
        };
        let broke_off = matches!(error.cause, Cause::CutOff | Cause::Syntax(_) | Cause::Damaged(_));
        match network {
            Ok(network) if broke_off => {
                warnings.insert(0, format!("Left out the rest of the file: {error}"));
                Ok(Self { network, incomplete: true })
            }
            _ => Err(error),
        }
    }
}

/// Parts of one kind that could not be read. They make one warning, however many they are.
pub(super) struct Skipped {
    what: &'static str,
    count: usize,
    first: String,
}

impl Skipped {
    /// The warning will begin with `what`.
    pub fn new(what: &'static str) -> Self {
        Self { what, count: 0, first: String::new() }
    }

    /// Counts one more. `which` says where it is.
    pub fn add(&mut self, which: impl Display) {
        if self.count == 0 {
            self.first = excerpt(&which.to_string());
        }
        self.count += 1;
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Adds the warning, if any part was skipped.
    pub fn warn(&self, warnings: &mut Vec<String>) {
        let Self { what, count, first } = self;
        if *count > 0 {
            warnings.push(format!("{what}: {count}, the first being {first}"));
        }
    }
}
