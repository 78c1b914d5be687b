//! The drivers that come with the program, and telling one driver from another.

use super::Tuning;
use super::file::DriverFile;
use crate::script::BuiltInDriver;

impl Tuning {
    /// The built-in driver of this name, the follower included, with its defaults.
    pub fn built_in(name: &str) -> Option<Self> {
        let follower = Self::default();
        if name.eq_ignore_ascii_case(follower.name()) {
            return Some(follower);
        }
        Some(DriverFile::built_in(BuiltInDriver::named(name)?).into())
    }

    /// The follower, and then each built-in driver file.
    pub fn all_built_in() -> impl Iterator<Item = Self> {
        let files =
            BuiltInDriver::ALL.into_iter().map(|driver| DriverFile::built_in(driver).into());
        std::iter::once(Self::default()).chain(files)
    }

    /// Whether its law is a user's own text, which is not to be shared unasked.
    pub fn is_own_code(&self) -> bool {
        self.as_file().is_some_and(|tuning| tuning.file().as_built_in().is_none())
    }

    /// Whether the two differ in nothing but their values.
    pub fn has_driver_of(&self, other: &Self) -> bool {
        match (self.as_file(), other.as_file()) {
            (Some(one), Some(other)) => one.has_file_of(other),
            (one, other) => one.is_none() && other.is_none(),
        }
    }
}
