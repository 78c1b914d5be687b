//! Whether a session is as its file has it.

use std::path::PathBuf;

use crate::session::{OpenedSession, Session};

/// What is known to be on the disk, which tells whether closing a session would lose work.
pub struct SaveState {
    /// The session's own file, once it has one.
    file: Option<PathBuf>,
    /// The session as it was last saved or opened.
    saved: Session,
    /// The session as it was on moving to another road with nothing unsaved.
    moved: Option<Session>,
    /// No file holds `saved`, as when it was recovered after a crash.
    never_saved: bool,
}

impl SaveState {
    pub fn new(opened: &OpenedSession) -> Self {
        let own_file = opened.path.as_ref().filter(|_| opened.saved.is_some());
        Self {
            file: own_file.and_then(|path| std::path::absolute(path).ok()),
            saved: opened.saved.as_ref().unwrap_or(&opened.session).clone(),
            moved: None,
            never_saved: opened.unsaved,
        }
    }

    /// `session` has just been written to `path`.
    pub fn written(session: Session, path: PathBuf) -> Self {
        Self {
            file: std::path::absolute(path).ok(),
            saved: session,
            moved: None,
            never_saved: false,
        }
    }

    pub fn is_unsaved(&self, now: &Session) -> bool {
        self.never_saved || (*now != self.saved && Some(now) != self.moved.as_ref())
    }

    /// What is left of `now` if its unsaved work is discarded.
    pub fn last_saved(&self, now: &Session) -> Option<&Session> {
        if self.never_saved && self.file(now).is_none() {
            return None;
        }
        self.moved.iter().chain([&self.saved]).find(|session| on_one_road(session, now))
    }

    /// The file that `now` is saved to. A file is about the road that it had, and is not saved over from another.
    pub fn file(&self, now: &Session) -> Option<&PathBuf> {
        self.file.as_ref().filter(|_| on_one_road(&self.saved, now))
    }

    /// The session has moved to another road. It is given if nothing was unsaved, so that the move is no work to lose.
    pub fn note_move(&mut self, clean: Option<Session>) {
        self.moved = clean;
    }

    /// Makes a change that is not the user's, so that it does not count as unsaved.
    pub fn rewrite(&mut self, change: impl Fn(&mut Session)) {
        change(&mut self.saved);
        if let Some(moved) = &mut self.moved {
            change(moved);
        }
    }
}

fn on_one_road(one: &Session, other: &Session) -> bool {
    one.scenario.network.is_edit_of(&other.scenario.network)
}
