//! Animated GIF, which plays in every chat tool and carries nothing but pixels.

use std::collections::HashMap;
use std::io::{self, Write};

use color_quant::NeuQuant;
use rayon::prelude::*;

use super::png::Rgba;

const PALETTE_SIZE: usize = 256;

/// The colours that a palette is made from.
#[derive(Default)]
pub struct ColourSamples(Vec<[u8; 4]>);

impl ColourSamples {
    /// Adds a picture's. Each run of one colour counts once, or the ground would take most of the palette.
    pub fn add(&mut self, rgba: &Rgba) {
        let (pixels, _) = rgba.as_chunks::<4>();
        self.0.extend(pixels.chunk_by(|a, b| a == b).map(|run| run[0]));
    }
}

/// Writes a GIF some pictures at a time. They share one palette, so flat colours do not flicker.
pub struct Writer<W: Write> {
    encoder: gif::Encoder<W>,
    palette: NeuQuant,
    width: u16,
    height: u16,
    /// How long each picture stands, in hundredths of a second.
    hundredths: u16,
}

impl<W: Write> Writer<W> {
    /// The palette is made from `samples`. Each picture stands for so many hundredths of a second.
    pub fn new(
        file: W,
        size: [usize; 2],
        samples: ColourSamples,
        hundredths: u16,
    ) -> io::Result<Self> {
        let palette = NeuQuant::new(1, PALETTE_SIZE, samples.0.as_flattened());
        let [width, height] = size.map(|side| side as u16);
        let mut encoder = gif::Encoder::new(file, width, height, &palette.color_map_rgb())
            .map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, palette, width, height, hundredths })
    }

    /// Writes the next pictures, which are packed in parallel.
    pub fn add(&mut self, pictures: &[&Rgba]) -> io::Result<()> {
        let pack = |rgba: &&Rgba| {
            let indices = palette_indices(rgba, &self.palette);
            let mut frame = gif::Frame::from_indexed_pixels(self.width, self.height, indices, None);
            frame.delay = self.hundredths;
            frame.make_lzw_pre_encoded();
            frame
        };
        let frames: Vec<_> = pictures.par_iter().map(pack).collect();
        for frame in frames {
            self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(io::Error::other)?;
        }
        Ok(())
    }

    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map(drop).map_err(io::Error::other)
    }
}

/// The nearest colour of the palette for each pixel. The search is slow, so each colour has one.
fn palette_indices(rgba: &Rgba, palette: &NeuQuant) -> Vec<u8> {
    let (pixels, _) = rgba.as_chunks::<4>();
    let mut known = HashMap::new();
    let mut indices = Vec::with_capacity(pixels.len());
    for run in pixels.chunk_by(|a, b| a == b) {
        let colour = run[0];
        let index = *known.entry(colour).or_insert_with(|| palette.index_of(&colour) as u8);
        indices.resize(indices.len() + run.len(), index);
    }
    indices
}
