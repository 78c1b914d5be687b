//! A package's names and imports, which everything else in it refers to by number.

use std::sync::Arc;

use super::bytes::{Bytes, damaged};
use super::summary::{Summary, since};
use crate::formats::Cause;
use crate::formats::unreal::property::{External, Link, MAX_DEPTH, Name};

/// What it takes to read a name or a reference.
#[derive(Debug)]
pub struct Tables {
    /// The UE5 object version.
    pub version: i32,
    names: Vec<Name>,
    imports: Vec<Arc<External>>,
    /// `None` stands for a soft reference to nothing.
    soft_paths: Vec<Option<Arc<External>>>,
    export_count: usize,
}

/// An entry of the import table, as it is stored.
struct Import {
    /// The import that owns it, if one does.
    outer: Option<usize>,
    name: Name,
    /// The package of an actor that has a file of its own. For all else it is `None`.
    package: Name,
}

impl Tables {
    pub fn read(summary: &Summary, file: &[u8]) -> Result<Self, Cause> {
        let mut tables = Self {
            version: summary.version,
            names: summary.names(file)?,
            imports: Vec::new(),
            soft_paths: Vec::new(),
            export_count: summary.exports.count,
        };
        let imports = summary.imports.entries(file, |bytes| tables.import(bytes))?;
        for import in &imports {
            tables.imports.push(Arc::new(import.located(&imports)?));
        }
        // Soft references only help in choosing a road and a car, so a package can do without them.
        let soft_paths = summary.soft_paths.entries(file, |bytes| tables.soft_path(bytes));
        tables.soft_paths = soft_paths.unwrap_or_default();
        Ok(tables)
    }

    /// The objects of other packages that it refers to.
    pub fn externals(&self) -> Vec<Arc<External>> {
        self.imports.iter().chain(self.soft_paths.iter().flatten()).cloned().collect()
    }

    /// Reads a soft reference: a number in the list of them or, before there was a list, a path.
    /// Nothing is read if the list could not be.
    pub fn soft_link(&self, bytes: &mut Bytes) -> Result<Option<Link>, Cause> {
        let target = if self.version < since::SOFT_PATH_LIST {
            self.soft_path(bytes)?
        } else if self.soft_paths.is_empty() {
            None
        } else {
            self.soft_paths.get(bytes.size()?).cloned().flatten()
        };
        Ok(target.map(Link::External))
    }

    /// Reads the path of an asset, and that of an object inside it.
    fn soft_path(&self, bytes: &mut Bytes) -> Result<Option<Arc<External>>, Cause> {
        let mut path = self.name(bytes)?.to_string();
        if self.version >= since::SOFT_PATH_LIST {
            path = format!("{path}.{}", self.name(bytes)?);
        }
        let inside = bytes.string()?;
        if !inside.is_empty() {
            path = format!("{path}:{inside}");
        }
        Ok(path.starts_with('/').then(|| Arc::new(External::parse(&path))))
    }

    fn import(&self, bytes: &mut Bytes) -> Result<Import, Cause> {
        bytes.skip(16)?; // The names of its class and of that class's package.
        let outer = import_index(bytes.i32()?);
        let name = self.name(bytes)?;
        let package = self.name(bytes)?;
        bytes.skip_if(self.version >= since::OPTIONAL_RESOURCES, 4)?;
        Ok(Import { outer, name, package })
    }

    /// Reads a name: an entry of the table, and a number that may follow it.
    pub fn name(&self, bytes: &mut Bytes) -> Result<Name, Cause> {
        let name =
            self.names.get(bytes.size()?).ok_or_else(|| damaged("a name is not in its table"))?;
        Ok(match bytes.u32()? {
            0 => name.clone(),
            number => format!("{name}_{}", number - 1).into(),
        })
    }

    /// Reads a reference, which counts exports up from 1 and imports down from -1. `None` is null.
    pub fn link(&self, bytes: &mut Bytes) -> Result<Option<Link>, Cause> {
        let number = bytes.i32()?;
        if number == 0 {
            return Ok(None);
        }
        let link = match import_index(number) {
            Some(import) => self.imports.get(import).cloned().map(Link::External),
            None => {
                let export = number as usize - 1;
                (export < self.export_count).then_some(Link::Local(export))
            }
        };
        link.map(Some).ok_or_else(|| damaged("a reference names no object"))
    }
}

/// The import that a reference stands for, if it is negative.
fn import_index(reference: i32) -> Option<usize> {
    usize::try_from(-1 - i64::from(reference)).ok()
}

impl Import {
    /// An import lives in the first package that is named along its outers, else in the outermost.
    fn located(&self, imports: &[Self]) -> Result<External, Cause> {
        let outers = std::iter::successors(Some(self), |import| imports.get(import.outer?));
        let chain: Vec<_> = outers.take(MAX_DEPTH).collect();
        if chain.len() == MAX_DEPTH {
            return Err(damaged("an import is inside itself"));
        }
        let named = chain.iter().map(|import| &import.package).find(|name| &***name != "None");
        let outermost = chain[chain.len() - 1];
        Ok(External {
            package: named.unwrap_or(&outermost.name).clone(),
            outer: chain.get(1).map(|outer| outer.name.clone()).unwrap_or_default(),
            name: self.name.clone(),
        })
    }
}
