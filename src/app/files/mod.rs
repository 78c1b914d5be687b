//! The window's work beyond itself. Dialogs, reading, fitting and pictures run on other threads,
//! and come back as messages.

mod errand;
mod opening;
mod pictures;
mod resuming;
mod saving;

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

pub use errand::Errand;
pub use opening::Leaving;
pub use pictures::{PictureTo, Taken};

use super::stills::StudioError;
use super::{App, Host};
use crate::analysis::{self, Fit, FitError};
use crate::formats::FileError;
use crate::formats::drive_log::LogChoice;
use crate::jobs::{Opened, Reload, Watch};
use crate::session::Log;
use crate::sim::{Progress, Scenario};

const MAX_RECENT: usize = 10;

enum Message {
    Chosen(Errand, PathBuf),
    Cancelled,
    NoDialog(Errand),
    /// From this file, or from the clipboard.
    Opened(Option<PathBuf>, Result<Box<Opened>, FileError>),
    /// This session, on a road that had moved.
    Relocated(PathBuf, Result<Box<Opened>, FileError>),
    Resumed(Result<Box<Opened>, FileError>),
    NotKept(FileError),
    Log(PathBuf, LogChoice, Result<(Log, Vec<String>), FileError>),
    /// Of this road's file.
    Reloaded(PathBuf, Reload),
    /// For this scenario.
    Fitted(Box<Scenario>, Result<Box<Fit>, FitError>),
    TuneRoad(Result<Box<Scenario>, FileError>),
    Written(PathBuf, Result<(), FileError>),
    Captured(PictureTo, Result<Arc<Taken>, StudioError>),
    /// With the picture, if its road went into the file.
    PictureSaved(PathBuf, Option<Arc<Taken>>),
    /// A clip or a report.
    Made(PathBuf, Result<(), StudioError>),
}

/// Long work that the user can watch and cancel.
pub struct Task {
    pub title: String,
    /// The thread holds it too, until it is done.
    pub progress: Arc<Progress>,
}

pub struct Files {
    /// Newest first.
    pub recent: Vec<PathBuf>,
    /// The files that values were imported from, which no output may replace.
    pub imported: Vec<PathBuf>,
    /// What goes ahead once the session is saved.
    pub after_save: Option<Leaving>,
    pub task: Option<Task>,
    watch: Option<Watch>,
    keeper: resuming::Keeper,
    /// A picture to take, and the frames until then.
    picture: Option<(PictureTo, u8)>,
    sender: mpsc::Sender<Message>,
    messages: mpsc::Receiver<Message>,
}

impl Default for Files {
    fn default() -> Self {
        let (sender, messages) = mpsc::channel();
        Self {
            recent: Vec::new(),
            imported: Vec::new(),
            after_save: None,
            task: None,
            watch: None,
            keeper: Default::default(),
            picture: None,
            sender,
            messages,
        }
    }
}

impl Files {
    pub fn remember(&mut self, path: &Path) {
        let Ok(path) = std::path::absolute(path) else { return };
        self.recent.retain(|known| *known != path);
        self.recent.insert(0, path);
        self.recent.truncate(MAX_RECENT);
    }
}

impl App {
    /// A function that posts a message from any thread.
    fn post(&self) -> impl Fn(Message) + Send + use<> {
        let (sender, ctx) = (self.files.sender.clone(), self.ctx.clone());
        move |message| {
            if sender.send(message).is_ok() {
                ctx.request_repaint();
            }
        }
    }

    fn in_background(&self, job: impl FnOnce() -> Message + Send + 'static) {
        let post = self.post();
        match self.host {
            Host::Desktop => drop(std::thread::spawn(move || post(job()))),
            Host::Headless => post(job()),
        }
    }

    /// A new task takes the place of the last, whose result is no longer wanted.
    fn start_task(
        &mut self,
        title: String,
        job: impl FnOnce(&Progress) -> Message + Send + 'static,
    ) {
        let progress = Arc::new(Progress::default());
        self.files
            .task
            .replace(Task { title, progress: progress.clone() })
            .inspect(|last| last.progress.cancel());
        self.in_background(move || {
            Some(job(&progress)).filter(|_| !progress.cancelled()).unwrap_or(Message::Cancelled)
        });
    }

    pub(super) fn receive_messages(&mut self) {
        while let Ok(message) = self.files.messages.try_recv() {
            match message {
                Message::Chosen(errand, path) => self.run_errand(errand, path),
                Message::Cancelled => self.files.after_save = None,
                Message::NoDialog(errand) => self.ask_for_path(errand),
                Message::Opened(path, Ok(opened)) => self.take_opened(path, *opened),
                Message::Relocated(session, opened) => self.take_relocated(session, opened),
                Message::Resumed(opened) => self.take_resumed(opened),
                Message::NotKept(error) => self.tell_not_kept(error),
                Message::Log(path, choice, log) => self.take_log(path, choice, log),
                Message::Reloaded(road, reload) => self.take_reload(&road, reload),
                Message::Fitted(scenario, fit) => self.take_fit(&scenario, fit),
                Message::Written(path, Ok(())) | Message::Made(path, Ok(())) => {
                    self.notices.tell(format!("Saved {}", path.display()))
                }
                Message::TuneRoad(Ok(road)) => {
                    self.explorer.auto_tune.other_roads.push(*road);
                    self.send(super::Command::ShowTuneOptions);
                }
                Message::Opened(path, Err(error)) => self.take_refusal(path, error),
                Message::TuneRoad(Err(error)) | Message::Written(_, Err(error)) => {
                    self.notices.fail(error)
                }
                Message::Captured(to, taken) => self.take_captured(to, taken),
                Message::PictureSaved(path, with_road) => self.tell_of_picture(path, with_road),
                Message::Made(_, Err(error)) => self.notices.fail(error),
            }
        }
        self.files.task.take_if(|task| Arc::strong_count(&task.progress) == 1);
    }

    pub(super) fn fit(&mut self) {
        let session = self.work.session();
        let Some(log) = session.log.clone() else { return };
        // The log was driven with the game's tuning, whatever the sliders say now; unless it was not.
        let (now, in_game) = (
            session.scenario.clone(),
            session.in_game_scenario().filter(|_| session.in_game_known),
        );
        self.start_task("Fitting the car to the log".into(), move |progress| {
            let fit = |scenario: &Scenario| analysis::fit(scenario, &log.drive, progress);
            let fit = in_game
                .map(|in_game| fit(&in_game))
                .filter(|fit| fit.as_ref().is_ok_and(|fit| !fit.law.differs()))
                .unwrap_or_else(|| fit(&now));
            Message::Fitted(now.into(), fit.map(Box::new))
        });
    }

    fn take_fit(&mut self, fitted_on: &Scenario, fit: Result<Box<Fit>, FitError>) {
        let now = &self.work.session().scenario;
        match fit {
            Err(error) => self.notices.fail(format!("The car was not fitted: {error}")),
            Ok(_)
                if now.network != fitted_on.network
                    || now.setup.vehicle != fitted_on.setup.vehicle =>
            {
                self.notices
                    .warn("The road or the car changed during the fit, so its result was not used");
            }
            Ok(fit) => {
                self.notices.report(fit.sentences().join(" "));
                self.work.end_step();
                self.work.edit(|session| session.scenario.setup.vehicle = fit.vehicle);
            }
        }
    }
}
