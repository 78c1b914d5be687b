//! What a window leaves on the disk: its unsaved work while it runs, and its session when it closes.
//!
//! Each window has a file of its own and holds a lock beside it, which the system lets go however the
//! window ends. A file whose lock can be taken is the work of a window that died.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::{Background, Job};
use crate::formats::{FileError, Located, file};
use crate::session::{Session, View, stored};

/// What the user is told has stopped, if writing panics.
const TITLE: &str = "Keeping a copy of unsaved work";
const LAST: &str = "last-session.toml";

/// A session, and the file of the user's that it belongs in.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub session: Session,
    pub view: View,
    pub home: Option<PathBuf>,
}

/// The first line of a snapshot's file, in a comment, so that the file opens as any other session does.
#[derive(Default, Serialize, Deserialize)]
struct Cover {
    home: Option<PathBuf>,
}

/// A snapshot on the disk.
#[derive(Debug)]
pub struct Kept {
    pub path: PathBuf,
    pub home: Option<PathBuf>,
    /// Unsaved work has one, so that no other window takes it too.
    lock: Option<File>,
}

impl Kept {
    fn at(path: PathBuf, lock: Option<File>) -> Option<Self> {
        let line = std::io::BufRead::lines(std::io::BufReader::new(File::open(&path).ok()?))
            .next()?
            .ok()?;
        let Cover { home } = serde_json::from_str(line.trim_start_matches('#')).unwrap_or_default();
        Some(Self { path, home, lock })
    }

    pub fn is_unsaved(&self) -> bool {
        self.lock.is_some()
    }

    /// The newest work of a window that died.
    pub fn orphan(folder: &Path) -> Option<Self> {
        let entries = fs::read_dir(folder)
            .ok()?
            .flatten()
            .filter(|entry| entry.path().extension() == Some("lock".as_ref()));
        let free = entries.filter_map(|entry| {
            let (lock, path) = (
                File::options()
                    .write(true)
                    .open(entry.path())
                    .ok()
                    .filter(|lock| lock.try_lock().is_ok())?,
                entry.path().with_extension("toml"),
            );
            let changed = path
                .metadata()
                .and_then(|about| about.modified())
                .inspect_err(|_| _ = fs::remove_file(entry.path()))
                .ok()?;
            Some((changed, Self::at(path, Some(lock))?))
        });
        free.max_by_key(|(changed, _)| *changed).map(|(_, kept)| kept)
    }

    /// The session of the window that was closed last.
    pub fn last(folder: &Path) -> Option<Self> {
        Self::at(folder.join(LAST), None)
    }

    /// Leaves work that cannot be opened under a name that is not offered again.
    pub fn set_aside(self) -> PathBuf {
        _ = fs::remove_file(self.path.with_extension("lock"));
        self.path
    }

    pub fn discard(self) {
        _ = fs::remove_file(&self.path);
        self.set_aside();
    }
}

enum Order {
    Keep(Option<Box<Snapshot>>),
    /// Once what was sent before is on the disk, this copy of it is not needed.
    Replaces(Kept),
}

/// Writes on a thread of its own, newest first.
pub struct Recovery {
    folder: PathBuf,
    orders: mpsc::Sender<Order>,
    /// It reports each time that work could not be kept.
    writer: Job<FileError>,
}

fn write(path: &Path, Snapshot { session, view, home }: &Snapshot) -> Result<(), FileError> {
    let cover = serde_json::to_string(&Cover { home: home.clone() }).unwrap_or_default();
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| error.in_file(path))?;
    file::write_text(path, &[], &format!("#{cover}\n{}", stored::write(session, view, path)))
}

/// The one file of a window.
struct Locker {
    path: PathBuf,
    lock: Option<File>,
}

impl Locker {
    fn keep(&mut self, snapshot: Option<&Snapshot>) -> Result<(), FileError> {
        let Some(snapshot) = snapshot else {
            let own = self.lock.take().and_then(|lock| Kept::at(self.path.clone(), Some(lock)));
            own.into_iter().for_each(Kept::discard);
            return Ok(());
        };
        if self.lock.is_none() {
            // It is locked before it has the name by which others look for it.
            let [unseen, seen] = ["new", "lock"].map(|ending| self.path.with_extension(ending));
            let locked = || {
                self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
                let lock = File::create(&unseen)?;
                lock.lock().and_then(|()| fs::rename(&unseen, &seen)).map(|()| lock)
            };
            self.lock = Some(locked().map_err(|error| error.in_file(&seen))?);
        }
        write(&self.path, snapshot)
    }
}

impl Recovery {
    pub fn new(folder: PathBuf, background: &Background) -> Self {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        let mut locker = Locker {
            path: folder.join(format!("unsaved-{now}-{}.toml", std::process::id())),
            lock: None,
        };
        let (orders, inbox) = mpsc::channel();
        let guard = background.clone();
        let writer = background.start(TITLE, move |_, failed| {
            let mut replaced = Vec::new();
            while let Ok(first) = inbox.recv() {
                let mut newest = None;
                for order in [first].into_iter().chain(inbox.try_iter()) {
                    match order {
                        Order::Keep(snapshot) => newest = Some(snapshot),
                        Order::Replaces(kept) => replaced.push(kept),
                    }
                }
                let Some(snapshot) = newest else { continue };
                match guard.catch(TITLE, || locker.keep(snapshot.as_deref())) {
                    Some(Ok(())) => replaced.drain(..).for_each(Kept::discard),
                    Some(Err(error)) => failed(error),
                    None => {}
                }
            }
        });
        Self { folder, orders, writer }
    }

    /// Why some work could not be kept, if that has happened since the last call.
    pub fn failure(&mut self) -> Option<FileError> {
        self.writer.next_within(Duration::ZERO)
    }

    /// `None` says that nothing is unsaved.
    pub fn keep(&self, snapshot: Option<Snapshot>) {
        _ = self.orders.send(Order::Keep(snapshot.map(Box::new)));
    }

    /// The work is this window's now, and its old file goes with the next [`Self::keep`].
    pub fn adopt(&self, kept: Kept) {
        _ = self.orders.send(Order::Replaces(kept));
    }

    /// Waits for the thread, and leaves whatever it has kept for the next window to find.
    pub fn abandon(mut self) {
        drop(self.orders);
        self.writer.finish();
    }

    /// The window closes with nothing to recover. The next one opens `last`, or with `None` the sample.
    pub fn close(self, last: Option<Snapshot>) {
        let path = self.folder.join(LAST);
        self.keep(None);
        self.abandon();
        if last.is_none_or(|last| write(&path, &last).is_err()) {
            _ = fs::remove_file(path);
        }
    }
}
