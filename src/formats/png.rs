//! Pictures.

use std::io::{self, Write};

/// Writes opaque pixels, given as red, green, blue and alpha bytes from the top left.
pub fn write(file: &mut dyn Write, [width, height]: [usize; 2], rgba: &[u8]) -> io::Result<()> {
    let rgb: Vec<u8> =
        rgba.as_chunks().0.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
    let mut encoder = png::Encoder::new(file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb)?;
    Ok(writer.finish()?)
}
