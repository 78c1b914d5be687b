//! What a window leaves on the disk: its unsaved work while it runs, and its session when it closes.
//!
//! Each window has a file of its own and holds a lock beside it, which the system lets go however the
//! window ends. A file whose lock can be taken is the work of a window that died.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::{Background, Job};
use crate::formats::{FileError, Located, file};
use crate::session::{Session, View, stored};

/// What the user is told has stopped, if writing panics.
const TITLE: &str = "Keeping a copy of unsaved work";
/// The file of the session that was open when a window was last closed.
const LAST: &str = "last-session.toml";

/// A session, and the file of the user's that it belongs in.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub session: Session,
    pub view: View,
    /// `None` if the session has never been saved.
    pub home: Option<PathBuf>,
}

/// The first line of a snapshot's file. It is in a comment, so that the file opens as any other session does.
#[derive(Default, Serialize, Deserialize)]
struct SnapshotHeader {
    home: Option<PathBuf>,
}

impl Snapshot {
    fn write(&self, path: &Path) -> Result<(), FileError> {
        let header = SnapshotHeader { home: self.home.clone() };
        let header = serde_json::to_string(&header).unwrap_or_default();
        create_folder_of(path).map_err(|error| error.in_file(path))?;
        let session = stored::write(&self.session, &self.view, path);
        file::write_text(path, &[], &format!("#{header}\n{session}"))
    }
}

fn create_folder_of(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

/// Removes a file if it can. One that stays loses no work, so a failure is not reported.
fn remove_quietly(path: &Path) {
    _ = fs::remove_file(path);
}

/// A snapshot on the disk.
#[derive(Debug)]
pub struct Kept {
    pub path: PathBuf,
    /// The file of the user's that it belongs in.
    pub home: Option<PathBuf>,
    /// Unsaved work has one, so that no other window takes it too.
    lock: Option<File>,
}

impl Kept {
    fn at(path: PathBuf, lock: Option<File>) -> Option<Self> {
        let first_line = BufReader::new(File::open(&path).ok()?).lines().next()?.ok()?;
        let header: SnapshotHeader =
            serde_json::from_str(first_line.trim_start_matches('#')).unwrap_or_default();
        Some(Self { path, home: header.home, lock })
    }

    /// The work beside a lock file and the time of its last change, unless a living window holds the lock.
    fn beside_lock(lock_path: &Path) -> Option<(SystemTime, Self)> {
        let lock = File::options().write(true).open(lock_path).ok()?;
        lock.try_lock().ok()?;
        let path = lock_path.with_extension("toml");
        let Ok(changed) = path.metadata().and_then(|about| about.modified()) else {
            remove_quietly(lock_path);
            return None;
        };
        Some((changed, Self::at(path, Some(lock))?))
    }

    /// It is the work of a window that died, and not the session of one that was closed.
    pub fn is_unsaved(&self) -> bool {
        self.lock.is_some()
    }

    /// The newest work of a window that died.
    pub fn orphan(folder: &Path) -> Option<Self> {
        let paths = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
        let locks = paths.filter(|path| path.extension() == Some("lock".as_ref()));
        let orphans = locks.filter_map(|lock| Self::beside_lock(&lock));
        orphans.max_by_key(|(changed, _)| *changed).map(|(_, kept)| kept)
    }

    /// The session of the window that was closed last.
    pub fn last(folder: &Path) -> Option<Self> {
        Self::at(folder.join(LAST), None)
    }

    /// Leaves it on the disk, never to be offered again, and gives its path.
    pub fn set_aside(self) -> PathBuf {
        remove_quietly(&self.path.with_extension("lock"));
        self.path
    }

    /// Removes it from the disk.
    pub fn discard(self) {
        remove_quietly(&self.path);
        self.set_aside();
    }
}

/// The one file in which a window keeps its unsaved work.
struct OwnFile {
    path: PathBuf,
    /// It is held for as long as the file exists.
    lock: Option<File>,
}

impl OwnFile {
    /// Writes the work, or with `None` removes the file.
    fn keep(&mut self, snapshot: Option<&Snapshot>) -> Result<(), FileError> {
        let Some(snapshot) = snapshot else {
            if let Some(lock) = self.lock.take()
                && let Some(own) = Kept::at(self.path.clone(), Some(lock))
            {
                own.discard();
            }
            return Ok(());
        };
        if self.lock.is_none() {
            let path = self.path.with_extension("lock");
            self.lock = Some(create_locked(&path).map_err(|error| error.in_file(&path))?);
        }
        snapshot.write(&self.path)
    }
}

/// The file is locked before it has the name by which other windows look for it.
fn create_locked(path: &Path) -> io::Result<File> {
    create_folder_of(path)?;
    let unseen = path.with_extension("new");
    let lock = File::create(&unseen)?;
    lock.lock()?;
    fs::rename(&unseen, path)?;
    Ok(lock)
}

/// What the writer is asked to do.
enum Order {
    /// Keep this work, or with `None` nothing.
    Keep(Option<Box<Snapshot>>),
    /// Discard this copy, once the next work to keep is on the disk.
    Replace(Kept),
}

/// Keeps a window's unsaved work on the disk, in the background. It skips to the newest that it is given.
pub struct Recovery {
    folder: PathBuf,
    orders: mpsc::Sender<Order>,
    /// It reports each time that work could not be kept.
    writer: Job<FileError>,
}

impl Recovery {
    pub fn new(folder: PathBuf, background: &Background) -> Self {
        let now_ns = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        let name = format!("unsaved-{now_ns}-{}.toml", std::process::id());
        let mut own = OwnFile { path: folder.join(name), lock: None };
        let (orders, inbox) = mpsc::channel();
        let guard = background.clone();
        let writer = background.start(TITLE, move |_, report| {
            let mut replaced = Vec::new();
            while let Ok(first) = inbox.recv() {
                let mut newest = None;
                for order in [first].into_iter().chain(inbox.try_iter()) {
                    match order {
                        Order::Keep(snapshot) => newest = Some(snapshot),
                        Order::Replace(kept) => replaced.push(kept),
                    }
                }
                let Some(snapshot) = newest else { continue };
                match guard.catch(TITLE, || own.keep(snapshot.as_deref())) {
                    Some(Ok(())) => {
                        for kept in replaced.drain(..) {
                            kept.discard();
                        }
                    }
                    Some(Err(error)) => report(error),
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

    /// Has some work written. `None` says that nothing is unsaved.
    pub fn keep(&self, snapshot: Option<Snapshot>) {
        _ = self.orders.send(Order::Keep(snapshot.map(Box::new)));
    }

    /// Takes over another window's work, whose old file goes with the next [`Self::keep`].
    pub fn adopt(&self, kept: Kept) {
        _ = self.orders.send(Order::Replace(kept));
    }

    /// Waits for the writer, and leaves whatever it has kept for the next window to find.
    pub fn abandon(mut self) {
        drop(self.orders);
        self.writer.finish();
    }

    /// The window closes with nothing to recover. The next one opens `last`, or with `None` the sample.
    pub fn close(self, last: Option<Snapshot>) {
        let path = self.folder.join(LAST);
        self.keep(None);
        self.abandon();
        if last.is_none_or(|last| last.write(&path).is_err()) {
            remove_quietly(&path);
        }
    }
}
