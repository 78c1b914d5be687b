//! How the window asks for pictures that are drawn away from the screen.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use egui::ColorImage;

use super::{Scene, Subject};
use crate::formats::FileError;
use crate::sim::{Progress, SimError};

/// Why a picture, a clip or a report could not be made.
#[derive(Debug, thiserror::Error)]
pub enum ImageError {
    #[error(transparent)]
    Sim(#[from] SimError),
    #[error("there is no frame {frame}; the run's last is {last}")]
    NoSuchFrame { frame: usize, last: usize },
    #[error("the driver builds no path, so the car never moves and there is nothing to animate")]
    NoFrames,
    #[error(transparent)]
    File(#[from] FileError),
}

/// Where an output goes, and the files that it may not replace.
#[derive(Clone, Copy)]
pub struct Destination<'a> {
    pub path: &'a Path,
    pub inputs: &'a [PathBuf],
}

/// Makes pictures away from the screen. The window is given one, since they are made from its own drawing.
pub trait ImageExporter: Sync {
    /// Draws one picture. `size` is in points, and a card takes its own.
    fn picture(
        &self,
        scene: &Scene,
        subject: Subject,
        size: egui::Vec2,
    ) -> Result<ColorImage, ImageError>;

    /// Writes an animation of some frames of the run.
    fn clip(
        &self,
        scene: &Scene,
        frames: RangeInclusive<usize>,
        to: Destination,
        progress: &Progress,
    ) -> Result<(), ImageError>;

    /// Writes the report of the scene's review.
    fn report(&self, scene: &Scene, to: Destination) -> Result<(), ImageError>;
}
