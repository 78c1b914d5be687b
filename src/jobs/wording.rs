//! How the window's messages name a file. They float over the map, so they leave its folders out.

use std::path::Path;

use crate::formats::{Cause, FileError};

/// The last part of a path, or all of a path that has none.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).display().to_string()
}

/// An error's message, with each file in it called by its name alone.
pub fn without_folders(error: &FileError) -> String {
    let mut text = format!("{}: {}", file_name(&error.path), error.error);
    if let Cause::Road(road) = &error.error.cause {
        text = text.replace(&road.to_string(), &without_folders(road));
    }
    text
}
