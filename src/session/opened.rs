//! A session as it is first opened, by the window or by the command line.

use std::path::PathBuf;

use super::{Sample, Session, View};

/// A session with its view, and what is known of the file that it came from.
#[derive(Clone, Debug, PartialEq)]
pub struct OpenedSession {
    pub session: Session,
    pub view: View,
    /// The road or session file that it came from.
    pub path: Option<PathBuf>,
    /// The session as its file has it, before any options. `None` if the file was not a session.
    pub saved: Option<Session>,
    /// What had to be assumed in reading it.
    pub warnings: Vec<String>,
    /// No file holds it as it is, as when it was recovered or its road has moved.
    pub unsaved: bool,
}

impl OpenedSession {
    pub fn sample(sample: Sample) -> Self {
        let (session, view) = sample.open();
        Self::of(session, view)
    }

    /// A session that came from no file.
    pub fn of(session: Session, view: View) -> Self {
        Self { session, view, path: None, saved: None, warnings: Vec::new(), unsaved: false }
    }

    /// A session that is saved to `home`, if it has one.
    pub fn of_file(
        session: Session,
        view: View,
        home: Option<PathBuf>,
        warnings: Vec<String>,
    ) -> Self {
        Self { saved: Some(session.clone()), path: home, warnings, ..Self::of(session, view) }
    }

    /// The warnings about the file, and about the values.
    pub fn all_warnings(&self) -> Vec<String> {
        let session = &self.session;
        let road = session.scenario.route.road(&session.scenario.network);
        let mut warnings = self.warnings.clone();
        warnings.extend_from_slice(session.car_warnings());
        let notes = session.game_notes().into_iter();
        warnings.extend(notes.filter(|note| note.is_warning).map(|note| note.text));
        if let Some(caveat) = session.road_caveat(road) {
            warnings.push(caveat.into());
        }
        warnings.extend(session.warnings());
        warnings
    }
}
