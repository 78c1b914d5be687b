//! A package's summary and tables, as the editors of Unreal 5.0 to 5.7 save them.

use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::bytes::{Bytes, damaged};
use super::object::{Document, External, Link, MAX_DEPTH, Name, Object, Props};
use super::properties;
use crate::formats::{Cause, FileError, Located, file};

const MAGIC: [u8; 4] = [0xC1, 0x83, 0x2A, 0x9E];
const LFS_POINTER: &[u8] = b"version https://git-lfs.github.com/spec/v1";
/// A level holds its landscape and its baked lighting, so it may be far larger than any text.
const MAX_MB: u64 = 4096;

/// The UE5 object versions at which the layout changed.
pub mod since {
    pub const OPTIONAL_RESOURCES: i32 = 1003;
    pub const LARGE_COORDINATES: i32 = 1004;
    pub const NO_EXPORT_GUID: i32 = 1005;
    pub const INHERITED_FLAG: i32 = 1006;
    pub const SOFT_PATH_LIST: i32 = 1008;
    pub const PROPERTY_OFFSETS: i32 = 1010;
    pub const TAG_EXTENSIONS: i32 = 1011;
    pub const TYPE_TREES: i32 = 1012;
    pub const SAVED_HASH: i32 = 1016;
    pub const NEWEST: i32 = 1018;
}

/// A table's number of entries, and where it starts.
#[derive(Clone, Copy)]
struct Table {
    count: usize,
    offset: usize,
}

struct Summary {
    version: i32,
    names: Table,
    exports: Table,
    imports: Table,
}

/// What it takes to decode an export's properties.
#[derive(Debug)]
pub struct Bodies {
    pub version: i32,
    names: Vec<Name>,
    imports: Vec<Arc<External>>,
    export_count: usize,
    /// From where each export's properties start to the export's end.
    ranges: Vec<Range<usize>>,
    bytes: Vec<u8>,
}

/// Whether a file is meant to be a package, by its first bytes or else by its extension.
pub fn is_package(path: &Path) -> bool {
    let mut head = Vec::new();
    let read = path.is_file()
        && std::fs::File::open(path).and_then(|file| file.take(64).read_to_end(&mut head)).is_ok();
    let named_so = path.extension().is_some_and(|end| {
        ["umap", "uasset", "uexp"].iter().any(|known| end.eq_ignore_ascii_case(known))
    });
    named_so || (read && (head.starts_with(&MAGIC) || head.starts_with(LFS_POINTER)))
}

impl Table {
    fn read(bytes: &mut Bytes) -> Result<Self, Cause> {
        Ok(Self { count: bytes.size()?, offset: bytes.size()? })
    }

    /// Memory grows only as entries are really read, whatever the count claims.
    fn entries<T>(
        self,
        all: &[u8],
        mut entry: impl FnMut(&mut Bytes) -> Result<T, Cause>,
    ) -> Result<Vec<T>, Cause> {
        let mut bytes = Bytes::at(all, self.offset);
        (0..self.count).map(|_| entry(&mut bytes)).collect()
    }
}

impl Summary {
    fn read(all: &[u8]) -> Result<Self, Cause> {
        let bytes = &mut Bytes::at(all, 0);
        if all.is_empty() {
            return Err(Cause::Empty);
        } else if all.starts_with(LFS_POINTER) {
            return Err(Cause::LfsPointer);
        } else if bytes.take(4)? != MAGIC {
            let why = "it does not start as one does; if it came out of a packaged game, open the project's own file".into();
            return Err(Cause::WrongKind { wanted: "an Unreal package", why });
        }
        let legacy = bytes.i32()?;
        match legacy {
            -9..=-7 => bytes.take(4)?,
            ..-9 => return Err(Cause::NewerUnreal),
            _ => return Err(Cause::OlderUnreal),
        };
        let (ue4_version, version) = (bytes.i32()?, if legacy <= -8 { bytes.i32()? } else { 0 });
        match (ue4_version, version, bytes.i32()?) {
            (0, 0, 0) => return Err(Cause::Cooked),
            (522, ..=since::NEWEST, _) => {}
            (522, ..) => return Err(Cause::NewerUnreal),
            _ => return Err(Cause::OlderUnreal),
        }
        bytes.skip_if(version >= since::SAVED_HASH, 24)?;
        let custom_versions = bytes.size()?;
        bytes.take(custom_versions.saturating_mul(20))?;
        bytes.skip_if(version < since::SAVED_HASH, 4)?;
        bytes.string()?;
        // Editor data stripped, cooked, or properties without tags.
        if bytes.u32()? & (0x8000_0000 | 0x200 | 0x2000) != 0 {
            return Err(Cause::Cooked);
        }
        let names = Table::read(bytes)?;
        bytes.skip_if(version >= since::SOFT_PATH_LIST, 8)?;
        bytes.string()?;
        bytes.take(8)?;
        Ok(Self { version, names, exports: Table::read(bytes)?, imports: Table::read(bytes)? })
    }

    fn names(&self, all: &[u8]) -> Result<Vec<Name>, Cause> {
        self.names.entries(all, |bytes| bytes.table_name().map(Name::from))
    }
}

/// A package's name table, reading no more of the file than holds it.
pub fn read_names(path: &Path) -> Result<Vec<Name>, FileError> {
    let read = || {
        let (mut file, mut head) = (std::fs::File::open(path)?, Vec::new());
        loop {
            let wanted = head.len().max(4096);
            head.reserve(wanted);
            let ended = (&mut file).take(wanted as u64).read_to_end(&mut head)? < wanted;
            match Summary::read(&head).and_then(|summary| summary.names(&head)) {
                Err(Cause::CutOff) if !ended => {}
                names => return names,
            }
        }
    };
    read().map_err(|cause: Cause| cause.in_file(path))
}

pub fn read(path: &Path) -> Result<Arc<Document>, FileError> {
    file::read_bytes(path, MAX_MB)
        .and_then(|bytes| parse(path, bytes))
        .map_err(|cause| cause.in_file(path))
}

fn parse(path: &Path, all: Vec<u8>) -> Result<Arc<Document>, Cause> {
    let summary = Summary::read(&all)?;
    let version = summary.version;
    let mut bodies = Bodies {
        version,
        names: summary.names(&all)?,
        imports: Vec::new(),
        export_count: summary.exports.count,
        ranges: Vec::new(),
        bytes: Vec::new(),
    };
    let imports = summary.imports.entries(&all, |bytes| {
        bytes.take(16)?;
        let import = (bytes.i32()?, bodies.name(bytes)?, bodies.name(bytes)?);
        bytes.skip_if(version >= since::OPTIONAL_RESOURCES, 4)?;
        Ok(import)
    })?;
    bodies.imports =
        (0..imports.len()).map(|index| external(&imports, index)).collect::<Result<_, _>>()?;

    let exports = summary.exports.entries(&all, |bytes| {
        let (class, parent, _template, outer) =
            (bodies.link(bytes)?, bodies.link(bytes)?, bytes.take(4)?, bodies.link(bytes)?);
        let (name, flags, size, offset) =
            (bodies.name(bytes)?, bytes.u32()?, bytes.size64()?, bytes.size64()?);
        bytes.skip_if(version < since::NO_EXPORT_GUID, 16)?;
        bytes.skip_if(version >= since::INHERITED_FLAG, 4)?;
        bytes.skip_if(version >= since::OPTIONAL_RESOURCES, 4)?;
        bytes.take(44)?;
        let start = if version >= since::PROPERTY_OFFSETS { bytes.size64()? } else { 0 };
        bytes.skip_if(version >= since::PROPERTY_OFFSETS, 8)?;
        let end = offset.checked_add(size).filter(|&end| end <= all.len()).ok_or(Cause::CutOff)?;
        let object = Object {
            name,
            class,
            parent,
            outer,
            is_template: flags & 0x30 != 0,
            ..Object::default()
        };
        Ok((object, offset + start.min(size)..end))
    })?;
    let objects;
    (objects, bodies.ranges) = exports.into_iter().unzip();
    // Exports that share their bytes would make decoding cost more than the file's size.
    if bodies.ranges.iter().map(Range::len).sum::<usize>() > all.len() {
        return Err(damaged("its objects overlap"));
    }
    bodies.bytes = all;
    Ok(Document::new(path.into(), objects, Some(bodies)))
}

/// An import lives in the first package that is named along its outers, else in the outermost.
fn external(imports: &[(i32, Name, Name)], index: usize) -> Result<Arc<External>, Cause> {
    let outer = |(outer, ..): &&(i32, Name, Name)| imports.get(usize::try_from(!outer).ok()?);
    let chain: Vec<_> =
        std::iter::successors(Some(&imports[index]), outer).take(MAX_DEPTH).collect();
    if chain.len() == MAX_DEPTH {
        return Err(damaged("an import is inside itself"));
    }
    let named = chain.iter().map(|(_, _, package)| package).find(|package| &***package != "None");
    Ok(Arc::new(External {
        package: named.unwrap_or(&chain[chain.len() - 1].1).clone(),
        outer: chain.get(1).map(|(_, name, _)| name.clone()).unwrap_or_default(),
        name: imports[index].1.clone(),
    }))
}

impl Bodies {
    pub fn name(&self, bytes: &mut Bytes) -> Result<Name, Cause> {
        let name =
            self.names.get(bytes.size()?).ok_or_else(|| damaged("a name is not in its table"))?;
        Ok(match bytes.u32()? {
            0 => name.clone(),
            number => format!("{name}_{}", number - 1).into(),
        })
    }

    pub fn link(&self, bytes: &mut Bytes) -> Result<Option<Link>, Cause> {
        let link = match bytes.i32()? {
            0 => return Ok(None),
            number @ 1.. => Some(number as usize - 1)
                .filter(|&index| index < self.export_count)
                .map(Link::Local),
            number => self.imports.get(!number as usize).cloned().map(Link::External),
        };
        link.map(Some).ok_or_else(|| damaged("a reference names no object"))
    }

    /// Where a rename stub points, which is the last thing in its body.
    pub fn redirection(&self, export: usize) -> Option<Link> {
        self.link(&mut Bytes::at(&self.bytes, self.ranges[export].end.checked_sub(4)?)).ok()?
    }

    pub fn decode(&self, export: usize) -> Result<Props, Cause> {
        properties::of_export(self, &self.bytes[self.ranges[export].clone()])
    }
}
