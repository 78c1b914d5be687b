//! The window's way to pictures, clips and reports.

use std::ops::RangeInclusive;

use egui::ColorImage;

use super::clip::{Clip, ClipFormat};
use super::report::report;
use super::shot::{card, part};
use crate::app::stills::{Destination, ImageError, ImageExporter, Scene, Subject};
use crate::session::Review;
use crate::sim::Progress;

/// Chat tools show a picture at about this width, and text is sharpest when it is drawn for it.
const MIN_WIDTH: f32 = 1200.0;

/// Draws with no display and no GPU.
pub struct CpuExporter;

impl ImageExporter for CpuExporter {
    fn picture(
        &self,
        scene: &Scene,
        subject: Subject,
        size: egui::Vec2,
    ) -> Result<ColorImage, ImageError> {
        if subject == Subject::Card {
            let review = Review::seen_in(&scene.session, &scene.view)?;
            return Ok(card(&review, scene.theme, None));
        }
        let scale = (MIN_WIDTH / size.x).max(1.0);
        let pixels = [size.x, size.y].map(|side| (side * scale).round() as usize);
        part(scene, subject, None, pixels, Some(scale))
    }

    fn clip(
        &self,
        scene: &Scene,
        frames: RangeInclusive<usize>,
        to: Destination,
        progress: &Progress,
    ) -> Result<(), ImageError> {
        let clip = Clip { frames: Some(frames), size: Clip::USUAL_SIZE, format: ClipFormat::Gif };
        clip.save(scene, to, progress)?;
        Ok(())
    }

    fn report(&self, scene: &Scene, to: Destination) -> Result<(), ImageError> {
        report(scene, to)?;
        Ok(())
    }
}
