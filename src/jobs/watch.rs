//! Reading a road again whenever its files are saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use notify::{EventKind, RecursiveMode, Watcher};

use super::contents::OpenedRoad;
use super::{Background, Job, file_name, open_road, without_folders};
use crate::formats::read_as::ReadAs;
use crate::session::Session;
use crate::sim::Progress;

/// A save touches several files. It is taken to be over after this long with no change.
const QUIET: Duration = Duration::from_millis(150);
const RETRY: Duration = Duration::from_millis(400);
const RETRIES: u32 = 5;

#[derive(Debug)]
pub enum Reload {
    /// The road as it now is, with the warnings from reading it.
    Fresh(Box<Session>, Vec<String>),
    /// It stayed unreadable, or cannot be watched. The next save is tried afresh.
    Failed(String),
}

enum WatchEvent {
    Changed,
    Stop,
}

/// It watches for as long as it is kept.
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

/// Editors save by renaming a new file over the old, so it is the folders that are watched.
fn watcher(
    paths: &[PathBuf],
    events: mpsc::Sender<WatchEvent>,
) -> notify::Result<impl Watcher + use<>> {
    let real: Vec<_> =
        paths.iter().map(|path| path.canonicalize().unwrap_or_else(|_| path.clone())).collect();
    let wanted = real.clone();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let Ok(event) = event else { return };
        let ours =
            event.paths.iter().any(|changed| wanted.iter().any(|path| changed.starts_with(path)));
        if (ours && !matches!(event.kind, EventKind::Access(_))) || event.need_rescan() {
            events.send(WatchEvent::Changed).ok();
        }
    })?;
    for path in real.iter().filter(|path| path.exists()) {
        match path.parent() {
            Some(folder) if !path.is_dir() => watcher.watch(folder, RecursiveMode::NonRecursive),
            _ => watcher.watch(path, RecursiveMode::Recursive),
        }?;
    }
    Ok(watcher)
}

fn serve(road: &Path, how: &ReadAs, inbox: &mpsc::Receiver<WatchEvent>, report: impl Fn(Reload)) {
    let (mut wait, mut failures) = (Duration::MAX, 0);
    loop {
        match inbox.recv_timeout(wait) {
            Ok(WatchEvent::Changed) => (wait, failures) = (QUIET, 0),
            Ok(WatchEvent::Stop) | Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                let read = open_road(road, how, &Progress::default());
                failures += 1;
                wait = match read {
                    Ok(OpenedRoad { incomplete: true, .. }) | Err(_) if failures <= RETRIES => {
                        RETRY
                    }
                    Ok(OpenedRoad { incomplete: true, warnings, .. }) => {
                        let why = warnings.first().map_or("", String::as_str);
                        report(Reload::Failed(format!(
                            "The road was kept as it was, since a file cannot be read. {why}"
                        )));
                        Duration::MAX
                    }
                    Ok(OpenedRoad { session, warnings, .. }) => {
                        session.scenario.network.prepare();
                        report(Reload::Fresh(session.into(), warnings));
                        Duration::MAX
                    }
                    Err(error) => {
                        let why = without_folders(&error);
                        report(Reload::Failed(format!("The road was kept as it was. {why}")));
                        Duration::MAX
                    }
                };
            }
        }
    }
}
