//! Animated GIF, which plays in every chat tool and carries nothing but pixels.

use std::collections::HashMap;
use std::io::{self, Write};

use color_quant::NeuQuant;
use rayon::prelude::*;

use super::png::Rgba;

/// All the pictures share one palette, so that flat colours do not flicker.
pub struct Writer<W: Write> {
    encoder: gif::Encoder<W>,
    palette: NeuQuant,
    size: [u16; 2],
    hundredths: u16,
}

impl<W: Write> Writer<W> {
    /// The palette is made from `samples`. Each picture stands for so many hundredths of a second.
    pub fn new(file: W, size: [usize; 2], samples: &[&Rgba], hundredths: u16) -> io::Result<Self> {
        // Each run of one colour counts once, or the ground would take most of the palette.
        let mut pixels: Vec<[u8; 4]> =
            samples.iter().flat_map(|rgba| rgba.as_chunks().0).copied().collect();
        pixels.dedup();
        let (palette, size) =
            (NeuQuant::new(1, 256, pixels.as_flattened()), size.map(|side| side as u16));
        let mut encoder = gif::Encoder::new(file, size[0], size[1], &palette.color_map_rgb())
            .map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, palette, size, hundredths })
    }

    pub fn add(&mut self, pictures: &[&Rgba]) -> io::Result<()> {
        let Self { palette, size: [width, height], hundredths, .. } = &*self;
        let packed = |rgba: &&Rgba| {
            let (mut known, mut indices) = (HashMap::new(), Vec::with_capacity(rgba.len() / 4));
            for run in rgba.as_chunks::<4>().0.chunk_by(|a, b| a == b) {
                let index = *known.entry(run[0]).or_insert_with(|| palette.index_of(&run[0]) as u8);
                indices.resize(indices.len() + run.len(), index);
            }
            let mut frame = gif::Frame::from_indexed_pixels(*width, *height, indices, None);
            frame.delay = *hundredths;
            frame.make_lzw_pre_encoded();
            frame
        };
        let frames: Vec<_> = pictures.par_iter().map(packed).collect();
        frames
            .iter()
            .try_for_each(|frame| self.encoder.write_lzw_pre_encoded_frame(frame))
            .map_err(io::Error::other)
    }

    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map(drop).map_err(io::Error::other)
    }
}
