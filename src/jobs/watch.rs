//! Reading a road again whenever its files are saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::contents::OpenedRoad;
use super::saves::{QUIET, WatchEvent, watcher};
use super::{Background, Job, file_name, open_road, without_folders};
use crate::formats::read_as::ReadAs;
use crate::session::Session;
use crate::sim::Progress;

/// A file that cannot be read is tried again after this long, so many times.
const RETRY: Duration = Duration::from_millis(400);
const RETRIES: u32 = 5;

/// What came of a save.
#[derive(Debug)]
pub enum Reload {
    /// The road as it now is, with the warnings from reading it.
    Fresh(Box<Session>, Vec<String>),
    /// It stayed unreadable, or cannot be watched. The next save is tried afresh.
    Failed(String),
}

/// It watches a road's files for as long as it is kept.
pub struct Watch {
    /// The road's file, then what that depends on.
    pub paths: Vec<PathBuf>,
    pub how: ReadAs,
    events: mpsc::Sender<WatchEvent>,
    job: Job<Reload>,
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.events.send(WatchEvent::Stop).ok();
    }
}

impl Watch {
    /// `paths` starts with the road's file.
    pub fn new(paths: Vec<PathBuf>, how: ReadAs, background: &Background) -> Self {
        let (events, inbox) = mpsc::channel();
        let sender = events.clone();
        let watched = paths.clone();
        let read_as = how.clone();
        // Setting a watch on every folder of a large level takes a while.
        let job = background.start("Watching the road's files", move |_, report| {
            let road = &watched[0];
            match watcher(&watched, sender) {
                Ok(_watching) => serve(road, &read_as, &inbox, report),
                Err(error) => {
                    let why =
                        format!("{} will not reload when it is saved: {error}", file_name(road));
                    report(Reload::Failed(why));
                }
            }
        });
        Self { paths, how, events, job }
    }

    /// What became of the next save, if it comes in time.
    pub fn next_within(&mut self, patience: Duration) -> Option<Reload> {
        self.job.next_within(patience)
    }
}

fn serve(road: &Path, how: &ReadAs, inbox: &mpsc::Receiver<WatchEvent>, report: impl Fn(Reload)) {
    let mut wait = Duration::MAX;
    let mut retries_left = 0;
    loop {
        match inbox.recv_timeout(wait) {
            Ok(WatchEvent::Changed) => {
                wait = QUIET;
                retries_left = RETRIES;
            }
            Ok(WatchEvent::Stop) | Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => match read_again(road, how) {
                Reload::Failed(_) if retries_left > 0 => {
                    wait = RETRY;
                    retries_left -= 1;
                }
                reload => {
                    wait = Duration::MAX;
                    report(reload);
                }
            },
        }
    }
}

fn read_again(road: &Path, how: &ReadAs) -> Reload {
    match open_road(road, how, &Progress::default()) {
        Ok(OpenedRoad { incomplete: true, warnings, .. }) => {
            let why = warnings.first().map_or("", String::as_str);
            Reload::Failed(format!(
                "The road was kept as it was, since a file cannot be read. {why}"
            ))
        }
        Ok(OpenedRoad { session, warnings, .. }) => {
            session.scenario.network.prepare();
            Reload::Fresh(session.into(), warnings)
        }
        Err(error) => {
            Reload::Failed(format!("The road was kept as it was. {}", without_folders(&error)))
        }
    }
}
