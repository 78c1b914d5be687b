//! Changing a session's driver by editing its text.

use std::path::{Path, PathBuf};

use super::code::name_of_copy;
use super::{DriverChoice, DriverCode, Edit, Session};
use crate::driver::file::DriverFile;
use crate::script::BuiltInDriver;

impl Session {
    /// The text that an editor shows: the one that has errors, or else the driver's. `None` for the follower.
    pub fn code(&self) -> Option<DriverCode> {
        if let Some(draft) = &self.draft {
            // A draft that was stored in a session has no path of its own.
            let of_driver = self.driver_file().filter(|_| self.is_driving(draft));
            let path = draft.path.clone().or(of_driver.map(PathBuf::from));
            return Some(DriverCode { path, ..DriverCode::clone(draft) });
        }
        let file = self.scenario.setup.tuning.as_file()?.file();
        Some(DriverCode::new(
            file.name().into(),
            self.driver_file().map(PathBuf::from),
            file.text(),
        ))
    }

    /// Whether `code` is a text of the driver in use, and not of another.
    fn is_driving(&self, code: &DriverCode) -> bool {
        let name = self.scenario.setup.tuning.name();
        code.name == name
            || (BuiltInDriver::named(name).is_some() && code.name == name_of_copy(name))
    }
}

impl Edit {
    /// Takes some code. If it has errors it is kept as the draft, and the driver stays as it is.
    pub fn code(session: &Session, code: DriverCode) -> Self {
        let Ok(file) = DriverFile::compile(&code.name, &code.text) else {
            return Self::Draft(Some(code.into()));
        };
        let mut edits = vec![Self::Draft(None)];
        if session.is_driving(&code) {
            // This keeps the user's values, even as a built-in driver becomes a copy.
            edits.push(Self::DriverText(file.clone()));
        }
        edits.push(DriverChoice { driver: file.into(), path: code.path }.into());
        Self::All(edits)
    }

    /// Gives the session's code the name and the place of the file that it was saved to.
    pub fn code_saved_as(session: &Session, path: &Path) -> Self {
        let Some(code) = session.code() else { return Self::All(Vec::new()) };
        let moved = DriverCode::in_file(path, &code.text);
        let mut edits = Vec::new();
        if session.is_driving(&code)
            && let Some(tuning) = session.scenario.setup.tuning.as_file()
            && let Ok(file) = DriverFile::compile(&moved.name, tuning.file().text())
        {
            edits.push(Self::DriverText(file.clone()));
            edits.push(DriverChoice::in_file(file, path).into());
        }
        if session.draft.is_some() {
            edits.push(Self::Draft(Some(moved.into())));
        }
        Self::All(edits)
    }
}
