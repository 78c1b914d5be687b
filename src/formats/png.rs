//! Pictures, and what they carry besides their pixels.

use std::io::{self, Cursor, Write};

use png::text_metadata::ITXtChunk;

use super::Cause;

/// Only the start of the signature, so that a file whose line ends were changed is called damaged.
const SIGNATURE: &[u8] = b"\x89PNG";
const SESSION_KEY: &str = "splinetune session";
const TUNING_KEY: &str = "splinetune tuning";
/// The largest picture that is opened.
pub const MAX_MB: u64 = 128;
/// The limit on a session's text, which has some 300 bytes for each point of the route.
pub const MAX_SESSION_MB: usize = 64;
const MAX_SIDE: u32 = 20_000;

/// The text in a picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Carried {
    /// A session, with its road inside.
    pub session: Option<String>,
    /// The tuning, as one line.
    pub tuning: Option<String>,
}

/// Opaque pixels, as red, green, blue and alpha bytes from the top left.
pub type Rgba = [u8];

/// Writes a PNG one picture at a time.
pub struct Writer<W: Write>(png::Writer<W>);

impl<W: Write> Writer<W> {
    /// `animation` is the number of pictures, and the hundredths of a second for each.
    pub fn new(
        file: W,
        [width, height]: [usize; 2],
        carried: &Carried,
        animation: Option<(usize, u16)>,
    ) -> io::Result<Self> {
        let mut encoder = png::Encoder::new(file, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        if let Some((count, hundredths)) = animation {
            encoder.set_animated(count as u32, 0)?;
            encoder.set_frame_delay(hundredths, 100)?;
        }
        let mut writer = encoder.write_header()?;
        for (key, text) in [(TUNING_KEY, &carried.tuning), (SESSION_KEY, &carried.session)] {
            if let Some(text) = text {
                let mut chunk = ITXtChunk::new(key, text);
                chunk.compressed = key == SESSION_KEY;
                writer.write_text_chunk(&chunk)?;
            }
        }
        Ok(Self(writer))
    }

    /// Writes the next picture.
    pub fn add(&mut self, rgba: &Rgba) -> io::Result<()> {
        let rgb: Vec<u8> = rgba
            .as_chunks()
            .0
            .iter()
            .flat_map(|&[red, green, blue, _]| [red, green, blue])
            .collect();
        Ok(self.0.write_image_data(&rgb)?)
    }

    pub fn finish(self) -> io::Result<()> {
        Ok(self.0.finish()?)
    }
}

/// Writes a still picture. `size` is its width and height.
pub fn write(
    file: &mut dyn Write,
    size: [usize; 2],
    rgba: &Rgba,
    carried: &Carried,
) -> io::Result<()> {
    let mut writer = Writer::new(file, size, carried, None)?;
    writer.add(rgba)?;
    writer.finish()
}

/// Whether a file begins as a PNG, or as what a chat tool may make of one: a JPEG, a WebP or a GIF.
pub fn is_picture(head: &[u8]) -> bool {
    let signatures = [SIGNATURE, b"\xff\xd8\xff", b"GIF87a", b"GIF89a"];
    let is_webp = head.starts_with(b"RIFF") && head.get(8..12) == Some(b"WEBP");
    is_webp || signatures.iter().any(|signature| head.starts_with(signature))
}

/// Reads the text in a picture. The pixels are checked by their sums, and never unpacked.
pub fn read(bytes: &[u8]) -> Result<Carried, Cause> {
    if !bytes.starts_with(SIGNATURE) {
        return Ok(Carried::default());
    }
    let mut options = png::DecodeOptions::default();
    options.set_skip_ancillary_crc_failures(false);
    options.set_ignore_iccp_chunk(true);
    let mut decoder = png::Decoder::new_with_options(Cursor::new(bytes), options);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    if width.max(height) > MAX_SIDE {
        return Err(Cause::Impossible(format!(
            "it is {width} × {height} pixels, and the limit is {MAX_SIDE} a side"
        )));
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    // A picture that was saved again elsewhere may have its text after the pixels.
    reader.finish().map_err(damaged)?;
    let info = reader.info();
    Ok(Carried { session: text(info, SESSION_KEY)?, tuning: text(info, TUNING_KEY)? })
}

/// The text under `key`. Another program may have moved it to any of the three kinds of chunk.
fn text(info: &png::Info, key: &str) -> Result<Option<String>, Cause> {
    let too_large = |_| {
        Cause::Damaged(format!(
            "its session cannot be unpacked, or is over the limit of {MAX_SESSION_MB} MB"
        ))
    };
    if let Some(chunk) = info.utf8_text.iter().find(|chunk| chunk.keyword == key) {
        let mut chunk = chunk.clone();
        chunk.decompress_text_with_limit(MAX_SESSION_MB << 20).map_err(too_large)?;
        return Ok(Some(chunk.get_text().map_err(damaged)?));
    }
    if let Some(chunk) = info.compressed_latin1_text.iter().find(|chunk| chunk.keyword == key) {
        let mut chunk = chunk.clone();
        chunk.decompress_text_with_limit(MAX_SESSION_MB << 20).map_err(too_large)?;
        return Ok(Some(as_utf8(&chunk.get_text().map_err(damaged)?)));
    }
    let chunk = info.uncompressed_latin1_text.iter().find(|chunk| chunk.keyword == key);
    Ok(chunk.map(|chunk| as_utf8(&chunk.text)))
}

/// Reads again as UTF-8 the bytes that were taken for Latin-1.
fn as_utf8(latin1: &str) -> String {
    let bytes: Vec<u8> = latin1.chars().map(|c| c as u8).collect();
    String::from_utf8_lossy(&bytes).into()
}

fn damaged(error: png::DecodingError) -> Cause {
    match error {
        png::DecodingError::IoError(_) => Cause::CutOff,
        other => Cause::Damaged(other.to_string().trim_end_matches('.').into()),
    }
}
