//! What the user may choose a file for.

use std::path::PathBuf;
use std::sync::Arc;

use super::Capture;
use crate::app::stills::Subject;
use crate::formats::parameters::Form;
use crate::formats::road_export::RoadForm;

/// What a path is wanted for.
#[derive(Clone, Debug, PartialEq)]
pub enum FileAction {
    /// To open a file of any kind.
    Open,
    /// To take only the values from a file.
    Import,
    /// To lay a drive log over the run.
    Log,
    /// To add a road to those that Auto-tune tunes on.
    TuneRoad,
    /// To find the road of the session at this path, which has moved.
    Relocate(PathBuf),
    /// To save the session.
    Save { road_inside: bool },
    /// To write this text, which is the tuning in that form.
    Export(Form, String),
    /// To write a picture that has been taken.
    Picture(Arc<Capture>),
    /// To write the frames around the cursor as an animation.
    Clip,
    /// To write the road or its route.
    Road(RoadForm),
    /// To write a review as one page.
    Report,
}

impl FileAction {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a road, level or session",
            Self::Import => "Import parameters",
            Self::Log => "Overlay a drive log",
            Self::Relocate(_) => "Find the session's road",
            Self::TuneRoad => "Add a road to tune on",
            Self::Save { road_inside: false } => "Save session as",
            Self::Save { road_inside: true } => "Save with the road inside",
            Self::Export(..) => "Save the parameters",
            Self::Picture(_) => "Save the picture, with the road inside",
            Self::Clip => "Save a clip",
            Self::Road(form) => form.title(),
            Self::Report => "Save a report",
        }
    }

    /// How the name of the file that it writes ends. `None` if it reads.
    pub fn ending(&self) -> Option<String> {
        match self {
            Self::Open | Self::Import | Self::Log | Self::TuneRoad | Self::Relocate(_) => None,
            Self::Save { .. } => Some("-session.toml".into()),
            Self::Export(Form::Rules, _) => Some("-rules.csv".into()),
            Self::Export(form, _) => Some(format!("-tuning.{}", form.extension())),
            Self::Picture(taken) if taken.subject == Subject::Card => Some("-card.png".into()),
            Self::Picture(_) => Some(".png".into()),
            Self::Road(form) => Some(format!("-road.{}", form.name())),
            Self::Clip => Some(".gif".into()),
            Self::Report => Some("-report.html".into()),
        }
    }
}
