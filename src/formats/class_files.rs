//! The header and the source of a C++ class, from which a driver file is drafted.

use std::path::{Path, PathBuf};

use super::{Cause, FileError, Located, file};
use crate::script::{self, Draft};

/// The endings of a header's name.
pub const HEADERS: [&str; 2] = ["h", "hpp"];
/// The endings of a source file's name.
pub const SOURCES: [&str; 2] = ["cpp", "cc"];
/// An Unreal module keeps its headers and its sources under these, in folders of the same names.
const MODULE_FOLDERS: [&str; 3] = ["Public", "Private", "Classes"];

/// The one or two files of a class.
pub struct ClassFiles {
    /// The file that the user chose.
    pub chosen: PathBuf,
    pub partner: Option<PathBuf>,
}

impl ClassFiles {
    /// A header or a source, with its partner if that is beside it or in its module's other folder.
    pub fn find(path: &Path) -> Self {
        let endings = if is_header(path) { SOURCES } else { HEADERS };
        let whole = std::path::absolute(path).unwrap_or_else(|_| path.into());
        let mut places = vec![path.to_owned()];
        let is_module_folder =
            |folder: &&Path| MODULE_FOLDERS.iter().any(|it| folder.ends_with(it));
        if let Some(folder) = whole.ancestors().find(is_module_folder)
            && let Ok(within) = whole.strip_prefix(folder)
        {
            places.extend(MODULE_FOLDERS.map(|other| folder.with_file_name(other).join(within)));
        }
        let mut candidates = places.iter().flat_map(|it| endings.map(|end| it.with_extension(end)));
        Self { chosen: path.into(), partner: candidates.find(|candidate| candidate.is_file()) }
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        std::iter::once(&self.chosen).chain(&self.partner).cloned().collect()
    }

    /// Reads the files, and drafts a driver file from them.
    pub fn draft(&self) -> Result<Draft, FileError> {
        let read = |path: &Path| file::read(path, |text| Ok(text.to_owned()));
        let chosen = read(&self.chosen)?;
        let partner = self.partner.as_deref().map(read).transpose()?.unwrap_or_default();
        let drafted = if is_header(&self.chosen) {
            script::draft(&chosen, &partner)
        } else {
            script::draft(&partner, &chosen)
        };
        drafted.map_err(|error| Cause::Impossible(error.to_string()).in_file(&self.chosen))
    }
}

fn is_header(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    HEADERS.iter().any(|ending| extension.eq_ignore_ascii_case(ending))
}
