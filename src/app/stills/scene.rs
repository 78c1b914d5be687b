//! What a picture shows.

use egui::Theme;

use crate::session::{Chart, Session, View};

/// What a picture is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Window,
    Map,
    Plot(Chart),
    Card,
}

impl Subject {
    /// Its name in the middle of a sentence.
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
