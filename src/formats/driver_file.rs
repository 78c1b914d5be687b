//! Reading a driver file.

use std::path::Path;
use std::sync::Arc;

use super::{Cause, FileError, file};
use crate::driver::file::DriverFile;
use crate::script::Script;

/// Whether some text is meant as a driver file, even if it has errors.
pub fn looks_like(text: &str) -> bool {
    // The plain search is far quicker than tokenizing a large table.
    text.contains("Tick") && Script::recognizes(text)
}

/// Compiles the text of the file at `path`. The driver takes the file's name, and errors its whole path.
pub fn compile(text: &str, path: &Path) -> Result<Arc<DriverFile>, Cause> {
    DriverFile::compile(&name_for(path), text).map_err(|mut error| {
        error.file_name = path.display().to_string();
        Cause::Driver(error.into())
    })
}

/// Reads and compiles a file that must be a driver file.
pub fn read(path: &Path) -> Result<Arc<DriverFile>, FileError> {
    file::read(path, |text| {
        if !text.contains("Tick") {
            let why = "it has no `void Tick(float DeltaTime)`".into();
            return Err(Cause::WrongKind { wanted: "a driver file", why }.into());
        }
        Ok(compile(text, path)?)
    })
}

/// What the driver in a file is called.
pub fn name_for(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).display().to_string()
}
