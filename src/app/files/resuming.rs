//! Keeping unsaved work safe, and carrying on from the last window.

use std::path::{Path, PathBuf};

use super::{Errand, Leaving, Message};
use crate::app::dialogs::Dialog;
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
                let launch = Launch {
                    unsaved: kept.is_unsaved(),
                    ..Launch::of_file(session, view, None, warnings)
                };
                // Whatever was begun while the last session was being read comes first.
                let wanted = launch.unsaved || !self.work.history().can_undo();
                if wanted {
                    self.leave(self.leaving_for(launch, kept.path.clone()));
                }
            }
            (Err(error), Some(_)) if error.missing_road().is_some() => self.ask_for_road(&error),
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

    pub(super) fn ask_for_road(&mut self, error: &FileError) {
        let recovering = self.found_at(&error.path).is_some_and(Kept::is_unsaved);
        self.dialog = error.missing_road().map(|road| Dialog::Moved {
            road: road.into(),
            errand: Errand::Relocate(error.path.clone()),
            recovering,
        });
    }

    fn found_at(&self, path: &Path) -> Option<&Kept> {
        self.files.keeper.found.as_ref().filter(|kept| kept.path == path)
    }

    /// For a session that was read from `path`, which is its home unless that is a file of ours.
    pub(super) fn leaving_for(&self, launch: Launch, path: PathBuf) -> Leaving {
        let kept = self.found_at(&path);
        let launch =
            Launch { opened: kept.map_or(Some(path), |kept| kept.home.clone()), ..launch }.into();
        if kept.is_some_and(Kept::is_unsaved) {
            Leaving::Recover(launch)
        } else {
            Leaving::Open(launch)
        }
    }

    /// The work that was found is now open here, so this window's file takes the place of its own.
    pub(super) fn adopt_found(&mut self) {
        let Keeper { recovery, found, kept, .. } = &mut self.files.keeper;
        if let Some((recovery, own)) = recovery.as_ref().zip(found.take()) {
            recovery.adopt(own);
            *kept = None;
            self.notices.report("This is the work that was not saved when the last window ended.");
        }
    }

    pub(in crate::app) fn set_found_aside(&mut self) {
        if let Some(path) = self.files.keeper.found.take().map(Kept::set_aside) {
            self.notices.report(format!(
                "That work will not be offered again. It is still in {}",
                path.display()
            ));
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
