//! Roads from maps and receivers: OpenStreetMap, GeoJSON, GPX and OpenDRIVE.

mod geojson;
mod gpx;
pub mod lines;
mod opendrive;
mod osm;
mod tags;
mod xml;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub use geojson::{looks_like as looks_like_geojson, read as read_geojson};
pub use osm::{looks_like_json as looks_like_overpass, read_json as read_overpass};

use super::{Cause, ReadError};
use crate::road::Network;
use crate::sim::Progress;

/// These are read as a stream, and so may be larger than a text file.
const MAX_XML_MB: u64 = 4096;
const MAX_PBF_MB: u64 = 256;

/// Counts what is read as progress, and fails once that is cancelled.
struct Watched<'a, R> {
    inner: R,
    progress: &'a Progress,
}

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        self.progress
            .advance_by(count)
            .then_some(count)
            .ok_or_else(|| io::Error::other(Cause::Cancelled))
    }
}

fn is_pbf(head: &[u8]) -> bool {
    head.get(4..15) == Some(b"\x0a\x09OSMHeader")
}

/// By its first bytes: XML, or OpenStreetMap's binary form.
pub fn is_streamed(head: &[u8]) -> bool {
    is_pbf(head) || encoding_rs::UTF_8.decode(head).0.trim_start().starts_with('<')
}

/// A file for which [`is_streamed`] holds.
pub fn read_file(
    path: &Path,
    progress: &Progress,
    warnings: &mut Vec<String>,
) -> Result<Network, ReadError> {
    let (file, pbf) = (File::open(path)?, is_pbf(&super::file::head(path)));
    let (size, most_mb) = (file.metadata()?.len(), if pbf { MAX_PBF_MB } else { MAX_XML_MB });
    if size > most_mb << 20 {
        return Err(Cause::TooLarge(most_mb).into());
    }
    // The last tenth stands for building the graph.
    progress.expect((size + size / 10) as usize);
    let (bytes, name) = (Watched { inner: file, progress }, super::file::stem(path));
    let name = name.strip_suffix(".osm").unwrap_or(&name).to_string();
    let read =
        if pbf { osm::read_pbf(bytes, name, warnings) } else { read_xml(bytes, name, warnings) };
    if progress.cancelled() { Err(Cause::Cancelled.into()) } else { read }
}

/// Any of the XML formats, told by its first element.
pub fn read_xml(
    bytes: impl Read,
    name: String,
    warnings: &mut Vec<String>,
) -> Result<Network, ReadError> {
    let mut document = xml::Document::new(bytes);
    match document.root()?.to_ascii_lowercase().as_str() {
        "osm" => osm::read_xml(document, name, warnings),
        "gpx" => gpx::read(document, name, warnings),
        "opendrive" => opendrive::read(document, name, warnings),
        other => {
            let why = format!(
                "it is XML that begins with <{}>, and not with <osm>, <gpx> or <OpenDRIVE>",
                super::table::excerpt(other)
            );
            Err(Cause::WrongKind { wanted: "a road", why }.into())
        }
    }
}

/// Parts of one kind that could not be read, to be told of once.
struct Skipped {
    what: &'static str,
    count: usize,
    first: String,
}

impl Skipped {
    fn new(what: &'static str) -> Self {
        Self { what, count: 0, first: String::new() }
    }

    fn add(&mut self, which: impl std::fmt::Display) {
        if self.count == 0 {
            self.first = super::table::excerpt(&which.to_string());
        }
        self.count += 1;
    }

    fn tell(self, warnings: &mut Vec<String>) {
        let Self { what, count, first } = self;
        warnings.extend((count > 0).then(|| format!("{what}: {count}, the first being {first}")));
    }
}

/// A file that breaks off, or goes wrong part of the way, still gives the roads before that.
fn despite(
    broken: Result<(), ReadError>,
    network: Result<Network, ReadError>,
    warnings: &mut Vec<String>,
) -> Result<Network, ReadError> {
    match (broken, network) {
        (Ok(()), network) => network,
        (Err(error), Ok(network))
            if matches!(error.cause, Cause::CutOff | Cause::Syntax(_) | Cause::Damaged(_)) =>
        {
            warnings.insert(0, format!("Left out the rest of the file: {error}"));
            Ok(network)
        }
        (Err(error), _) => Err(error),
    }
}
