//! The window's way to pictures, clips and reports.

use std::ops::RangeInclusive;

use egui::ColorImage;

use super::{Clip, ClipFormat, card, part, report};
use crate::app::stills::{Destination, ImageError, ImageExporter, Scene, Subject};
use crate::session::Review;
use crate::sim::Progress;

/// Draws with no display and no GPU.
pub struct CpuExporter;

impl ImageExporter for CpuExporter {
    fn picture(
        &self,
        scene: &Scene,
        subject: Subject,
        size: egui::Vec2,
    ) -> Result<ColorImage, ImageError> {
        /// Chat tools show a picture at about this width, and text is sharpest when it is drawn for it.
        const MIN_WIDTH: f32 = 1200.0;
        if subject == Subject::Card {
            return Ok(card(&Review::seen_in(&scene.session, &scene.view)?, scene.theme, None));
        }
        let scale = (MIN_WIDTH / size.x).max(1.0);
        part(
            scene,
            subject,
            None,
            [size.x, size.y].map(|side| (side * scale).round() as usize),
            Some(scale),
        )
    }

    fn clip(
        &self,
        scene: &Scene,
        frames: RangeInclusive<usize>,
        to: Destination,
        progress: &Progress,
    ) -> Result<(), ImageError> {
        Clip { frames: Some(frames), size: Clip::USUAL_SIZE, format: ClipFormat::Gif }
            .save(scene, to, progress)
            .map(drop)
    }

    fn report(&self, scene: &Scene, to: Destination) -> Result<(), ImageError> {
        report(scene, to).map(drop)
    }
}
