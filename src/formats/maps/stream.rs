//! Telling apart the map files that are read as a stream, and reading them with progress.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::salvage::Salvaged;
use super::xml::XmlReader;
use super::{gpx, kml, opendrive, osm};
use crate::formats::table::excerpt;
use crate::formats::{Cause, ReadError, file};
use crate::sim::Progress;

/// How a map is packed in its file.
#[derive(Clone, Copy)]
enum Packing {
    Xml,
    /// OpenStreetMap's binary form.
    Pbf,
    /// A ZIP archive, which is a KMZ if it holds KML.
    Zip,
}

impl Packing {
    fn of(head: &[u8]) -> Option<Self> {
        if head.get(4..15) == Some(b"\x0a\x09OSMHeader") {
            Some(Self::Pbf)
        } else if head.starts_with(b"PK\x03\x04") {
            Some(Self::Zip)
        } else {
            let (text, ..) = encoding_rs::UTF_8.decode(head);
            text.trim_start().starts_with('<').then_some(Self::Xml)
        }
    }

    /// XML is never held whole, and so may be larger than a text file.
    fn max_mb(self) -> u64 {
        match self {
            Self::Xml => 4096,
            Self::Pbf | Self::Zip => 256,
        }
    }
}

/// Counts what is read as progress, and fails once that is cancelled.
struct ProgressReader<'a, R> {
    inner: R,
    progress: &'a Progress,
}

impl<R: Read> Read for ProgressReader<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        if self.progress.advance_by(count) {
            Ok(count)
        } else {
            Err(io::Error::other(Cause::Cancelled))
        }
    }
}

/// Whether a file that begins with these bytes is one for [`read_file`]: XML, PBF or KMZ.
pub fn is_streamed(head: &[u8]) -> bool {
    Packing::of(head).is_some()
}

/// Reads a file for which [`is_streamed`] holds.
pub fn read_file(
    path: &Path,
    progress: &Progress,
    warnings: &mut Vec<String>,
) -> Result<Salvaged, ReadError> {
    let read = read_packed(path, progress, warnings);
    if progress.cancelled() { Err(Cause::Cancelled.into()) } else { read }
}

fn read_packed(
    path: &Path,
    progress: &Progress,
    warnings: &mut Vec<String>,
) -> Result<Salvaged, ReadError> {
    let packing = Packing::of(&file::head(path)).unwrap_or(Packing::Xml);
    let opened = File::open(path)?;
    let size = opened.metadata()?.len();
    if size > packing.max_mb() << 20 {
        return Err(Cause::TooLarge(packing.max_mb()).into());
    }
    // The last tenth stands for building the graph.
    let expect = |bytes: u64| progress.expect((bytes + bytes / 10) as usize);
    let stem = file::stem(path);
    let name = stem.strip_suffix(".osm").unwrap_or(&stem).to_string();
    match packing {
        Packing::Xml => {
            expect(size);
            read_xml(ProgressReader { inner: opened, progress }, name, warnings)
        }
        Packing::Pbf => {
            expect(size);
            osm::read_pbf(ProgressReader { inner: opened, progress }, name, warnings)
        }
        Packing::Zip => {
            let bytes = file::read_bytes(path, packing.max_mb())?;
            let documents = kml::unpack(&bytes)?;
            expect(documents.iter().map(|document| document.size).sum());
            let readers = documents
                .into_iter()
                .map(|document| ProgressReader { inner: document.reader, progress });
            kml::read_all(readers, name, warnings)
        }
    }
}

/// Reads any of the XML formats, told by its first element.
pub fn read_xml(
    bytes: impl Read,
    name: String,
    warnings: &mut Vec<String>,
) -> Result<Salvaged, ReadError> {
    let mut reader = XmlReader::new(bytes);
    match reader.root()?.to_ascii_lowercase().as_str() {
        "osm" => osm::read_xml(reader, name, warnings),
        "gpx" => gpx::read(reader, name, warnings),
        "kml" => kml::read(reader, name, warnings),
        "opendrive" => opendrive::read(reader, name, warnings),
        other => {
            let root = excerpt(other);
            let known = "<osm>, <gpx>, <kml> or <OpenDRIVE>";
            let why = format!("it is XML that begins with <{root}>, and not with {known}");
            Err(Cause::WrongKind { wanted: "a road", why }.into())
        }
    }
}
