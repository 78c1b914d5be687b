//! From a package's file to its objects.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::bytes::{Bytes, GUID_BYTES, damaged};
use super::properties;
use super::summary::{LFS_POINTER, MAGIC, Summary, since};
use super::tables::Tables;
use crate::formats::unreal::folders::has_extension;
use crate::formats::unreal::object::{Decoder, Document, Object};
use crate::formats::unreal::property::{External, Link, Name, Props};
use crate::formats::{Cause, FileError, Located, file};

/// A level holds its landscape and its baked lighting, so it may be far larger than any text.
const MAX_MB: u64 = 4096;
/// The first read of a name table. It holds all that of most actors' files.
const FIRST_READ_BYTES: usize = 4096;
/// The object flags of a class's default object and of a component's template.
const TEMPLATE_FLAGS: u32 = 0x10 | 0x20;

/// An entry of the export table.
struct Export {
    object: Object,
    /// From where its properties start in the file to its end.
    body: Range<usize>,
}

/// A package's bytes, and where each object is in them.
#[derive(Debug)]
struct Bodies {
    tables: Tables,
    ranges: Vec<Range<usize>>,
    file: Vec<u8>,
}

/// Whether a file is meant to be a package, by its extension or else by its first bytes.
pub fn is_package(path: &Path) -> bool {
    if ["umap", "uasset", "uexp"].iter().any(|extension| has_extension(path, extension)) {
        return true;
    }
    let head = file::head(path);
    head.starts_with(&MAGIC) || head.starts_with(LFS_POINTER)
}

/// A package's name table, reading little more of the file than holds it.
pub fn read_names(path: &Path) -> Result<Vec<Name>, FileError> {
    names_in(path).map_err(|cause| cause.in_file(path))
}

fn names_in(path: &Path) -> Result<Vec<Name>, Cause> {
    let mut file = File::open(path)?;
    let mut head = Vec::new();
    loop {
        let wanted = head.len().max(FIRST_READ_BYTES);
        head.reserve(wanted);
        let ended = (&mut file).take(wanted as u64).read_to_end(&mut head)? < wanted;
        match Summary::read(&head).and_then(|summary| summary.names(&head)) {
            Err(Cause::CutOff) if !ended => {}
            names => return names,
        }
    }
}

/// Reads a package's tables. Its objects' properties are decoded as they are asked for.
pub fn read(path: &Path) -> Result<Arc<Document>, FileError> {
    file::read_bytes(path, MAX_MB)
        .and_then(|bytes| parse(path, bytes))
        .map_err(|cause| cause.in_file(path))
}

fn parse(path: &Path, file: Vec<u8>) -> Result<Arc<Document>, Cause> {
    let summary = Summary::read(&file)?;
    let tables = Tables::read(&summary, &file)?;
    let exports = summary.exports.entries(&file, |bytes| export(&tables, bytes, file.len()))?;
    // Exports that share their bytes would make decoding cost more than the file's size.
    if exports.iter().map(|export| export.body.len()).sum::<usize>() > file.len() {
        return Err(damaged("its objects overlap"));
    }
    let (objects, ranges) = exports.into_iter().map(|export| (export.object, export.body)).unzip();
    Ok(Document::new(path.into(), objects, Some(Box::new(Bodies { tables, ranges, file }))))
}

fn export(tables: &Tables, bytes: &mut Bytes, file_size: usize) -> Result<Export, Cause> {
    let version = tables.version;
    let class = tables.link(bytes)?;
    let parent = tables.link(bytes)?;
    let _template = bytes.i32()?;
    let outer = tables.link(bytes)?;
    let name = tables.name(bytes)?;
    let is_template = bytes.u32()? & TEMPLATE_FLAGS != 0;
    let size = bytes.size64()?;
    let offset = bytes.size64()?;

    // Flags and counts for loading follow, of which only the total size matters here.
    bytes.skip(44)?;
    bytes.skip_if(version < since::NO_EXPORT_GUID, GUID_BYTES)?;
    bytes.skip_if(version >= since::INHERITED_FLAG, 4)?;
    bytes.skip_if(version >= since::OPTIONAL_RESOURCES, 4)?;

    let mut properties_start = 0;
    if version >= since::PROPERTY_OFFSETS {
        properties_start = bytes.size64()?;
        let _properties_end = bytes.i64()?;
    }
    let end = offset.checked_add(size).filter(|&end| end <= file_size).ok_or(Cause::CutOff)?;
    Ok(Export {
        object: Object { name, class, parent, outer, is_template, ..Object::default() },
        body: offset + properties_start.min(size)..end,
    })
}

impl Decoder for Bodies {
    fn props(&self, object: usize) -> Result<Props, Cause> {
        properties::of_export(&self.tables, &self.file[self.ranges[object].clone()])
    }

    fn redirection(&self, object: usize) -> Option<Link> {
        // The target is the last thing in a stub's body.
        let position = self.ranges[object].end.checked_sub(size_of::<i32>())?;
        self.tables.link(&mut Bytes::at(&self.file, position)).ok()?
    }

    fn externals(&self) -> Vec<Arc<External>> {
        self.tables.externals()
    }
}
