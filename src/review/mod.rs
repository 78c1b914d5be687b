//! Pictures, clips and reports, made with no display and no GPU.

mod clip;
mod easel;
mod raster;
mod report;
mod shot;

use std::ops::RangeInclusive;

use egui::ColorImage;

use crate::app::stills::{Destination, Scene, Studio, StudioError, Subject};
use crate::session::Review;
use crate::sim::Progress;
pub use clip::{Clip, ClipFormat};
pub use raster::Rasteriser;
pub use report::report;
pub use shot::{card, check_frame, part, window};

/// The window's way to all of this.
pub struct Headless;

impl Studio for Headless {
    fn picture(
        &self,
        scene: &Scene,
        subject: Subject,
        size: egui::Vec2,
    ) -> Result<ColorImage, StudioError> {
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
    ) -> Result<(), StudioError> {
        Clip { frames: Some(frames), size: Clip::USUAL_SIZE, format: ClipFormat::Gif }
            .save(scene, to, progress)
            .map(drop)
    }

    fn report(&self, scene: &Scene, to: Destination) -> Result<(), StudioError> {
        report(scene, to).map(drop)
    }
}
