//! A picture that has been taken, and where it goes.

use std::sync::Arc;

use egui::ColorImage;

use crate::app::stills::{Scene, Subject};

/// Where a picture is to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureTo {
    File,
    Clipboard,
}

/// A picture, and the session as it was when that was taken.
#[derive(Debug, PartialEq)]
pub struct Capture {
    pub subject: Subject,
    pub image: Arc<ColorImage>,
    pub scene: Scene,
}
