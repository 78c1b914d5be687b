//! A driver's text as the user edits it, which need not compile.

use std::path::{Path, PathBuf};

use crate::formats::driver_file;
use crate::script::BuiltInDriver;

/// The text of a driver file, with the name and the place that it has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DriverCode {
    /// What the driver is called: a built-in one's name, or a file's name without its folder.
    pub name: String,
    /// The absolute path of its file, if it has one.
    pub path: Option<PathBuf>,
    /// Its lines end in a line feed alone, whatever its file has.
    pub text: String,
}

impl DriverCode {
    pub fn new(name: String, path: Option<PathBuf>, text: &str) -> Self {
        Self { name, path, text: text.replace("\r\n", "\n").replace('\r', "\n") }
    }

    /// The text of the file at `path`, under that file's name.
    pub fn in_file(path: &Path, text: &str) -> Self {
        Self::new(driver_file::name_for(path), std::path::absolute(path).ok(), text)
    }

    /// The same driver with another text. A built-in one becomes a copy that is the user's own.
    pub fn with_text(&self, text: &str) -> Self {
        let is_built_in = self.path.is_none() && BuiltInDriver::named(&self.name).is_some();
        let name = if is_built_in { name_of_copy(&self.name) } else { self.name.clone() };
        Self::new(name, self.path.clone(), text)
    }
}

/// What a built-in driver is called once the user has changed it.
pub(super) fn name_of_copy(built_in: &str) -> String {
    format!("my-{built_in}.inl")
}
