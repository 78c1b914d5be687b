//! Keeping unsaved work safe, and carrying on from the last window.

use std::path::PathBuf;

use super::{Errand, Message};
use crate::app::{App, Command, Launch};
use crate::formats::FileError;
use crate::jobs::{self, Contents, Kept, Opened, Recovery, Snapshot};
use crate::session::{Session, Source};

#[derive(Default)]
pub struct Keeper {
    recovery: Option<Recovery>,
    /// What it was last given: the unsaved session, if any, and that session's file.
    kept: Option<(Session, Option<PathBuf>)>,
    /// Another window's work, while it is on offer or being opened.
    found: Option<Kept>,
    warned: bool,
}

impl App {
    /// Unsaved work is kept in `folder` from now on. With `resume` it opens what was left there, and otherwise it offers it.
    pub fn keep_work_in(&mut self, folder: PathBuf, resume: bool) {
        let (post, keeper) = (self.post(), &mut self.files.keeper);
        keeper.found = Kept::orphan(&folder).or_else(|| Kept::last(&folder).filter(|_| resume));
        keeper.recovery = Some(Recovery::new(folder, move |error| post(Message::NotKept(error))));
        match &keeper.found {
            Some(_) if resume => self.send(Command::Recover),
            Some(_) => self.notices.offer(
                "A window was closed with work that was not saved.".into(),
                Command::Recover,
            ),
            None => {}
        }
    }

    pub(in crate::app) fn recover(&mut self) {
        let Some(kept) = &self.files.keeper.found else { return };
        // A saved session is read from its own file, which may have changed since.
        let path = kept.home.clone().filter(|_| !kept.is_unsaved()).unwrap_or(kept.path.clone());
        self.start_task("Opening your last session".into(), move |progress| {
            Message::Resumed(jobs::open(&path, progress).map(super::opening::ready_to_draw))
        });
    }

    pub(super) fn take_resumed(&mut self, opened: Result<Box<Opened>, FileError>) {
        match (opened.map(|opened| *opened), self.files.keeper.found.as_ref()) {
            (
                Ok(Opened { contents: Contents::Session(session, view), warnings, .. }),
                Some(kept),
            ) => {
                let (opened, unsaved) = (kept.home.clone(), kept.is_unsaved());
                // Whatever was begun while it was being read comes first.
                if unsaved || !self.work.history().can_undo() {
                    self.leave(super::Leaving::Open(
                        Launch {
                            saved: Some(session.clone()),
                            session,
                            view,
                            opened,
                            warnings,
                            recovered: unsaved,
                        }
                        .into(),
                    ));
                }
            }
            (Err(error), Some(kept)) if error.missing_road().is_some() => {
                self.ask_for_road(&error, kept.is_unsaved().then(|| kept.path.clone()))
            }
            (Err(error), _) => {
                match self.files.keeper.found.take().filter(Kept::is_unsaved).map(Kept::set_aside) {
                    Some(_) => self.notices.fail(format!(
                        "Your unsaved work could not be opened, and is still in {error}"
                    )),
                    None => {
                        self.notices.warn(format!("Your last session could not be opened: {error}"))
                    }
                }
            }
            _ => {}
        }
    }

    /// `session` is the file to open again, if it is not the one that the error names.
    pub(super) fn ask_for_road(&mut self, error: &FileError, session: Option<PathBuf>) {
        let (road, session) = (
            error.missing_road().unwrap_or(&error.path).to_path_buf(),
            session.unwrap_or(error.path.clone()),
        );
        self.dialog = Some(crate::app::dialogs::Dialog::Moved(road, Errand::Relocate(session)));
    }

    /// The user's own file for a session that is about to be opened from `path`.
    pub(super) fn home_of(&self, path: PathBuf) -> Option<PathBuf> {
        self.files
            .keeper
            .found
            .as_ref()
            .filter(|kept| kept.path == path)
            .map_or(Some(path), |kept| kept.home.clone())
    }

    /// The work that was found is now open here, so this window's file takes the place of its own.
    pub(super) fn adopt_found(&mut self, launch: &Launch) {
        let Keeper { recovery: Some(recovery), found, kept, .. } = &mut self.files.keeper else {
            return;
        };
        if let Some(own) = found
            .take_if(|found| launch.recovered && found.is_unsaved() && found.home == launch.opened)
        {
            recovery.adopt(own);
            *kept = None;
            self.notices.report("This is the work that was not saved when the last window ended.");
        }
    }

    fn snapshot(&self, session: &Session) -> Snapshot {
        Snapshot {
            session: session.clone(),
            view: self.work.view.clone(),
            home: self.work.file().cloned(),
        }
    }

    pub(in crate::app) fn keep_work(&mut self) {
        let now = self.work.unsaved().then(|| (self.work.session(), self.work.file()));
        let Keeper { recovery: Some(recovery), kept, .. } = &self.files.keeper else { return };
        if now != kept.as_ref().map(|(session, home)| (session, home.as_ref())) {
            recovery.keep(now.map(|(session, _)| self.snapshot(session)));
            self.files.keeper.kept = now.map(|(session, home)| (session.clone(), home.cloned()));
        }
    }

    pub(super) fn tell_not_kept(&mut self, error: FileError) {
        if !std::mem::replace(&mut self.files.keeper.warned, true) {
            self.notices.warn(format!(
                "Unsaved work would not come back after a crash, so save often. {error}"
            ));
        }
    }

    /// Unsaved work stays to be recovered, unless the user has chosen to discard it.
    pub fn close(&mut self) {
        self.keep_work();
        let Some(recovery) = self.files.keeper.recovery.take() else { return };
        if self.work.unsaved() && !self.quitting {
            return recovery.abandon();
        }
        let last =
            if self.work.unsaved() { self.work.last_saved() } else { Some(self.work.session()) };
        recovery.close(
            last.filter(|session| session.source != Source::Sample)
                .map(|session| self.snapshot(session)),
        );
    }
}
