//! KMZ: a ZIP archive that holds KML, with any pictures that it uses.

use std::io::{self, Read};

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive};

use crate::formats::Cause;

/// The most KML that one archive may unpack to.
const MAX_UNPACKED_MB: u64 = 512;
const MAX_DOCUMENTS: usize = 1000;

/// A KML file of an archive, which is unpacked as it is read.
pub struct PackedKml<'a> {
    pub reader: Box<dyn Read + 'a>,
    /// Its size once unpacked. The reader gives no more than this.
    pub size: u64,
}

/// Every KML file in an archive. The first is the main one, and the others are its layers.
pub fn unpack(bytes: &[u8]) -> Result<Vec<PackedKml<'_>>, Cause> {
    // The list of an archive's files is at its end.
    let Ok(archive) = ZipArchive::from_slice(bytes) else {
        return Err(if begins_with_kml(bytes) { Cause::CutOff } else { Cause::Compressed });
    };
    let damaged = |error: rawzip::Error| Cause::Damaged(error.to_string());
    let mut documents = Vec::new();
    let mut total_size = 0_u64;
    let mut entries = archive.entries();
    while let Some(header) = entries.next_entry().map_err(damaged)? {
        if !is_kml(header.file_path().as_bytes()) {
            continue;
        }
        let size = header.uncompressed_size_hint();
        total_size = total_size.saturating_add(size);
        if total_size > MAX_UNPACKED_MB << 20 || documents.len() == MAX_DOCUMENTS {
            return Err(Cause::Impossible(format!(
                "it unpacks to over {MAX_UNPACKED_MB} MB or {MAX_DOCUMENTS} files of KML, which is the limit"
            )));
        }
        if header.flags().is_encrypted() {
            return Err(Cause::Compressed);
        }
        let entry = archive.get_entry(header.wayfinder()).map_err(damaged)?;
        let (start, end) = entry.compressed_data_range();
        let packed = bytes.get(start as usize..end as usize).ok_or(Cause::CutOff)?;
        let unpacked: Box<dyn Read> = match header.compression_method() {
            CompressionMethod::STORE => Box::new(packed),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(packed)),
            _ => return Err(Cause::Compressed),
        };
        let reader = DamageReader(entry.verifying_reader(unpacked.take(size)));
        documents.push(PackedKml { reader: Box::new(reader), size });
    }
    if documents.is_empty() { Err(Cause::Compressed) } else { Ok(documents) }
}

/// Reads from memory, so whatever goes wrong is the data's fault.
struct DamageReader<R>(R);

impl<R: Read> Read for DamageReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))
    }
}

/// macOS adds a hidden `._doc.kml` beside each file that it packs, which is not KML.
fn is_kml(path: &[u8]) -> bool {
    let name = path.rsplit(|&byte| byte == b'/').next().unwrap_or(path);
    name.to_ascii_lowercase().ends_with(b".kml") && !name.starts_with(b"._")
}

/// Whether the first file of an archive is KML, by the header that stands before its data.
fn begins_with_kml(bytes: &[u8]) -> bool {
    const NAME_LENGTH_AT: usize = 26;
    const NAME_AT: usize = 30;
    let Some(&[low, high]) = bytes.get(NAME_LENGTH_AT..NAME_LENGTH_AT + 2) else { return false };
    let length = usize::from(u16::from_le_bytes([low, high]));
    bytes.get(NAME_AT..NAME_AT + length).is_some_and(is_kml)
}
