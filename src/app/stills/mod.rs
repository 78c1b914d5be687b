//! What is drawn for a picture and not for the window: the review card, and the map or a plot alone.

mod card;
mod part;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use egui::{ColorImage, Theme};

use crate::formats::FileError;
use crate::session::{Chart, Session, View};
use crate::sim::{Progress, SimError};
pub use card::{CARD_WIDTH, card, card_maps, card_plots};
pub use part::Part;

/// What a picture is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Window,
    Map,
    Plot(Chart),
    Card,
}

impl Subject {
    pub fn title(self) -> String {
        match self {
            Self::Window => "the window".into(),
            Self::Map => "the map".into(),
            Self::Plot(chart) => format!("the {} plot", chart.title().to_lowercase()),
            Self::Card => "the review card".into(),
        }
    }
}

/// A session as it is to be shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub session: Session,
    pub view: View,
    pub theme: Theme,
}

#[derive(Debug, thiserror::Error)]
pub enum StudioError {
    #[error(transparent)]
    Sim(#[from] SimError),
    #[error("there is no frame {frame}; the run's last is {last}")]
    NoSuchFrame { frame: usize, last: usize },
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
pub trait Studio: Sync {
    /// `size` is in points, and a card takes its own.
    fn picture(
        &self,
        scene: &Scene,
        subject: Subject,
        size: egui::Vec2,
    ) -> Result<ColorImage, StudioError>;
    fn clip(
        &self,
        scene: &Scene,
        frames: RangeInclusive<usize>,
        to: Destination,
        progress: &Progress,
    ) -> Result<(), StudioError>;
    fn report(&self, scene: &Scene, to: Destination) -> Result<(), StudioError>;
}
