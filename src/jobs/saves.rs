//! Noticing when another program saves some files.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use notify::{EventKind, RecursiveMode, Watcher};

use super::{Background, Job};
use crate::formats::file;

/// A save touches several files. It is taken to be over after this long with no change.
pub const QUIET: Duration = Duration::from_millis(150);

/// What a watching thread is told.
pub enum WatchEvent {
    Changed,
    Stop,
}

/// Editors save by renaming a new file over the old, so it is the folders that are watched.
pub fn watcher(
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

/// Reports the text of a file as it is at first, and after each save, for as long as it is kept.
pub struct TextWatch {
    pub path: PathBuf,
    events: mpsc::Sender<WatchEvent>,
    job: Job<String>,
}

impl Drop for TextWatch {
    fn drop(&mut self) {
        self.events.send(WatchEvent::Stop).ok();
    }
}

impl TextWatch {
    pub fn new(path: PathBuf, background: &Background) -> Self {
        let (events, inbox) = mpsc::channel();
        let sender = events.clone();
        let watched = path.clone();
        let job = background.start("Watching the driver's file", move |_, report| {
            // A file that cannot be watched is still read once.
            let _watching = watcher(std::slice::from_ref(&watched), sender);
            serve(&watched, &inbox, report);
        });
        Self { path, events, job }
    }

    /// The next text, if one has come.
    pub fn take(&mut self) -> Option<String> {
        self.job.next_within(Duration::ZERO)
    }
}

fn serve(path: &Path, inbox: &mpsc::Receiver<WatchEvent>, report: impl Fn(String)) {
    let mut wait = Duration::ZERO;
    loop {
        match inbox.recv_timeout(wait) {
            Ok(WatchEvent::Changed) => wait = QUIET,
            Ok(WatchEvent::Stop) | Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                // A file that is empty or gone is in the middle of a save, whose end is a further change.
                if let Ok(text) = file::read(path, |text| Ok(text.to_string())) {
                    report(text);
                }
                wait = Duration::MAX;
            }
        }
    }
}
