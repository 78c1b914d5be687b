//! Keeping unsaved work safe, and carrying on from the last window.

use std::path::{Path, PathBuf};

use super::{FileAction, Leaving};
use crate::app::background::{Tasks, background};
use crate::app::dialogs::Dialog;
use crate::app::state::AppState;
use crate::app::{Command, Workspace};
use crate::formats::FileError;
use crate::jobs::{self, Contents, Kept, Opened, Recovery, Snapshot};
use crate::session::{OpenedSession, Session, Source};

/// Keeps a copy of the unsaved session on the disk, and opens the copy that another window left.
#[derive(Default)]
pub struct Autosave {
    /// `None` until the window has been given a folder.
    recovery: Option<Recovery>,
    /// The unsaved work that `recovery` was last given.
    kept: Option<Snapshot>,
    /// Another window's work, while it is on offer or being opened.
    found: Option<Kept>,
    reads: Tasks<Result<Opened, FileError>>,
    /// The user has been told that work cannot be kept.
    warned: bool,
}

fn snapshot(work: &Workspace, session: &Session) -> Snapshot {
    Snapshot { session: session.clone(), view: work.view.clone(), home: work.file().cloned() }
}

impl Autosave {
    /// Unsaved work is kept in `folder` from here on. With `resume` it opens what was left there,
    /// and otherwise it offers that.
    pub fn begin(&mut self, state: &mut AppState, folder: PathBuf, resume: bool) {
        self.found = Kept::orphan(&folder).or_else(|| Kept::last(&folder).filter(|_| resume));
        self.recovery = Some(Recovery::new(folder, &background(&state.ctx)));
        if self.found.is_some() && resume {
            state.send(Command::Recover);
        } else if self.found.is_some() {
            let news = "A window was closed with work that was not saved.";
            state.notices.offer(news, Command::Recover);
        }
    }

    /// Starts to open the work that was found.
    pub fn recover(&mut self, state: &mut AppState) {
        let Some(kept) = &self.found else { return };
        // A saved session is read from its own file, which may have changed since.
        let path = kept.home.clone().filter(|_| !kept.is_unsaved()).unwrap_or(kept.path.clone());
        state.start_with_progress(&mut self.reads, "Opening your last session", move |progress| {
            jobs::open(&path, progress).map(Opened::prepared)
        });
    }

    pub fn update(&mut self, state: &mut AppState) {
        for read in self.reads.take() {
            match read {
                Ok(opened) => self.take_recovered(state, opened),
                Err(error) => self.take_refusal(state, &error),
            }
        }
        if let Some(error) = self.recovery.as_mut().and_then(Recovery::failure)
            && !self.warned
        {
            self.warned = true;
            let risk = "Unsaved work would not come back after a crash, so save often.";
            state.notices.warn(format!("{risk} {}", jobs::without_folders(&error)));
        }
    }

    fn take_recovered(&self, state: &mut AppState, opened: Opened) {
        let Some(kept) = &self.found else { return };
        let Contents::Session(session, view) = opened.contents else { return };
        let mut opened = OpenedSession::of_file(session, view, None, opened.warnings);
        opened.unsaved = kept.is_unsaved();
        // Whatever was begun while the last session was being read comes first.
        if opened.unsaved || !state.work.history().can_undo() {
            state.send(Command::Leave(self.leaving_for(opened, kept.path.clone())));
        }
    }

    fn take_refusal(&mut self, state: &mut AppState, error: &FileError) {
        if self.found.is_some()
            && let Some(question) = self.question_about_road(error)
        {
            state.dialog = Some(question);
        } else if let Some(unsaved) = self.found.take().filter(Kept::is_unsaved) {
            unsaved.set_aside();
            let news = format!("Your unsaved work could not be opened, and is still in {error}");
            state.notices.fail(news);
        } else {
            let why = jobs::without_folders(error);
            state.notices.warn(format!("Your last session could not be opened: {why}"));
        }
    }

    /// The dialog that asks where a session's road is, if `error` says that it has moved.
    pub fn question_about_road(&self, error: &FileError) -> Option<Dialog> {
        Some(Dialog::Moved {
            road: error.missing_road()?.into(),
            action: FileAction::Relocate(error.path.clone()),
            recovering: self.found_at(&error.path).is_some_and(Kept::is_unsaved),
        })
    }

    fn found_at(&self, path: &Path) -> Option<&Kept> {
        self.found.as_ref().filter(|kept| kept.path == path)
    }

    /// How to open a session that was read from `path`, which is its home unless it is a copy of ours.
    pub fn leaving_for(&self, mut opened: OpenedSession, path: PathBuf) -> Leaving {
        let kept = self.found_at(&path);
        opened.path = kept.map_or(Some(path), |kept| kept.home.clone());
        if kept.is_some_and(Kept::is_unsaved) {
            Leaving::Recover(opened.into())
        } else {
            Leaving::Open(opened.into())
        }
    }

    /// The work that was found is being opened here, so this window's copy takes the place of its own.
    pub fn adopt_found(&mut self, state: &mut AppState) {
        if let Some(recovery) = &self.recovery
            && let Some(found) = self.found.take()
        {
            recovery.adopt(found);
            self.kept = None;
            state.notices.report("This is the work that was not saved when the last window ended.");
        }
    }

    /// Leaves the work that was found on the disk, and does not offer it again.
    pub fn set_found_aside(&mut self, state: &mut AppState) {
        if let Some(found) = self.found.take() {
            let path = found.set_aside();
            let news = "That work will not be offered again. It is still in";
            state.notices.report(format!("{news} {}", path.display()));
        }
    }

    /// Brings the copy on the disk up to date, or removes it if nothing is unsaved.
    pub fn keep(&mut self, work: &Workspace) {
        let Some(recovery) = &self.recovery else { return };
        let now = work.unsaved().then(|| (work.session(), work.file()));
        if now != self.kept.as_ref().map(|kept| (&kept.session, kept.home.as_ref())) {
            self.kept = now.map(|(session, _)| snapshot(work, session));
            recovery.keep(self.kept.clone());
        }
    }

    /// Unsaved work stays to be recovered, unless the user has chosen to `discard` it.
    pub fn close(&mut self, work: &Workspace, discard: bool) {
        self.keep(work);
        let Some(recovery) = self.recovery.take() else { return };
        if work.unsaved() && !discard {
            return recovery.abandon();
        }
        let last = if work.unsaved() { work.last_saved() } else { Some(work.session()) };
        let last = last.filter(|session| session.source != Source::Sample);
        recovery.close(last.map(|session| snapshot(work, session)));
    }
}
