//! Opening and saving from the window. Dialogs, reading and pictures run on other threads.

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use egui::{ColorImage, ScreenshotCallback, ViewportCommand};

use super::dialogs::{Dialog, PathPrompt};
use super::{App, Host, Launch, Workspace};
use crate::formats::parameters::{self, Form};
use crate::formats::{FileError, file, png};
use crate::jobs::{self, Contents, Opened};
use crate::session::{Source, stored};

const MOST_RECENT: usize = 10;

/// Where there is no system dialog, asking for one is answered like Cancel, but sooner than a
/// person could press it.
const NO_DIALOG_WITHIN: Duration = Duration::from_millis(400);

/// What a path is wanted for.
#[derive(Clone, Debug, PartialEq)]
pub enum Errand {
    Open,
    Import,
    Save { road_inside: bool },
    Export(Form),
    Picture(Arc<ColorImage>),
}

/// Something that drops the open session.
pub enum Leaving {
    Open(Box<Launch>),
    Quit,
}

#[derive(Clone, Copy)]
pub enum PictureTo {
    File,
    Clipboard,
}

enum Message {
    Chosen(Errand, PathBuf),
    Cancelled,
    NoDialog(Errand),
    Opened(PathBuf, Result<Box<Opened>, FileError>),
    Written(PathBuf, Result<(), FileError>),
    Captured(PictureTo, Arc<ColorImage>),
}

pub struct Files {
    /// Newest first.
    pub recent: Vec<PathBuf>,
    /// What goes ahead once the session is saved.
    pub after_save: Option<Leaving>,
    /// A picture to take, and the frames until then.
    picture: Option<(PictureTo, u8)>,
    sender: mpsc::Sender<Message>,
    messages: mpsc::Receiver<Message>,
}

impl Default for Files {
    fn default() -> Self {
        let (sender, messages) = mpsc::channel();
        Self { recent: Vec::new(), after_save: None, picture: None, sender, messages }
    }
}

impl Files {
    pub fn remember(&mut self, path: &Path) {
        let Ok(path) = std::path::absolute(path) else { return };
        self.recent.retain(|known| *known != path);
        self.recent.insert(0, path);
        self.recent.truncate(MOST_RECENT);
    }
}

impl Errand {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a road or session",
            Self::Import => "Import parameters",
            Self::Save { road_inside: false } => "Save session as",
            Self::Save { road_inside: true } => "Save with the road inside",
            Self::Export(_) => "Save the parameters",
            Self::Picture(_) => "Save the picture",
        }
    }

    /// How the name of the file that it writes ends. `None` if it reads.
    pub fn ending(&self) -> Option<String> {
        match self {
            Self::Open | Self::Import => None,
            Self::Save { .. } => Some("-session.toml".into()),
            Self::Export(form) => Some(format!("-tuning.{}", form.extension())),
            Self::Picture(_) => Some(".png".into()),
        }
    }
}

impl App {
    /// A function that posts a message from any thread.
    fn post(&self) -> impl FnOnce(Message) + Send + use<> {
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
            Host::Desktop => drop(std::thread::spawn(|| post(job()))),
            Host::Headless => post(job()),
        }
    }

    pub(super) fn receive_messages(&mut self) {
        while let Ok(message) = self.files.messages.try_recv() {
            match message {
                Message::Chosen(errand, path) => self.run_errand(errand, path),
                Message::Cancelled => self.files.after_save = None,
                Message::NoDialog(errand) => {
                    let name = self
                        .suggested_name(&errand)
                        .and_then(|name| std::path::absolute(name).ok());
                    let text = name.map(|path| path.display().to_string()).unwrap_or_default();
                    self.dialog = Some(Dialog::Path(PathPrompt::new(errand, text)));
                }
                Message::Opened(path, Ok(opened)) => self.take_opened(path, *opened),
                Message::Written(path, Ok(())) => {
                    self.notices.tell(format!("Saved {}", path.display()))
                }
                Message::Opened(_, Err(error)) | Message::Written(_, Err(error)) => {
                    self.notices.fail(error)
                }
                Message::Captured(PictureTo::File, image) => self.browse(Errand::Picture(image)),
                Message::Captured(PictureTo::Clipboard, image) => {
                    self.ctx.copy_image(Arc::unwrap_or_clone(image));
                    self.notices.tell("Copied a picture of the window");
                }
            }
        }
    }

    fn suggested_name(&self, errand: &Errand) -> Option<String> {
        // A road names itself, so its name must not steer the path.
        let name = &self.work.session().scenario.network.name;
        let name: String =
            name.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
        errand.ending().map(|ending| name + &ending)
    }

    pub(super) fn browse(&mut self, errand: Errand) {
        if self.host == Host::Headless {
            return self.post()(Message::NoDialog(errand));
        }
        let dialog = rfd::AsyncFileDialog::new().set_title(errand.title());
        // macOS wants the dialog made on this thread. Any thread may wait for it.
        let answer: std::pin::Pin<Box<dyn Future<Output = _> + Send>> =
            match self.suggested_name(&errand) {
                Some(name) => Box::pin(dialog.set_file_name(name).save_file()),
                None => Box::pin(dialog.pick_file()),
            };
        let asked = Instant::now();
        self.in_background(move || match pollster::block_on(answer) {
            Some(file) => Message::Chosen(errand, file.path().into()),
            None if asked.elapsed() < NO_DIALOG_WITHIN => Message::NoDialog(errand),
            None => Message::Cancelled,
        });
    }

    pub(super) fn run_errand(&mut self, errand: Errand, path: PathBuf) {
        let session = self.work.session();
        let inputs: Vec<_> =
            session.road_file().into_iter().chain(self.work.file.clone()).collect();
        match errand {
            Errand::Open => self.in_background(move || {
                let opened = jobs::open(&path).inspect(|opened| {
                    // The map needs these, and must not make them on the window's thread.
                    if let Contents::Road(session) | Contents::Session(session, _) =
                        &opened.contents
                    {
                        session.scenario.network.outlines();
                    }
                });
                Message::Opened(path, opened.map(Box::new))
            }),
            Errand::Import => self.in_background(move || {
                let opened = |values| {
                    Box::new(Opened {
                        contents: Contents::Parameters(values),
                        warnings: Vec::new(),
                    })
                };
                Message::Opened(path.clone(), file::read(&path, parameters::read).map(opened))
            }),
            Errand::Save { road_inside } => self.save_to(path, road_inside),
            Errand::Export(form) => {
                let text = form.write(&session.scenario.setup.follower);
                self.post()(Message::Written(
                    path.clone(),
                    file::write_text(&path, &inputs, &text),
                ));
            }
            Errand::Picture(image) => self.in_background(move || {
                let written = file::write(&path, &inputs, |file| {
                    png::write(file, image.resolution(), image.as_raw())
                });
                Message::Written(path, written)
            }),
        }
    }

    fn take_opened(&mut self, path: PathBuf, Opened { contents, warnings }: Opened) {
        self.files.remember(&path);
        self.notices.clear();
        warnings.iter().for_each(|warning| self.notices.warn(warning));
        self.work.end_step();
        match contents {
            // The tuning comes along and the step can be undone, so nothing is dropped.
            Contents::Road(fresh) => {
                let unsaved = self.work.unsaved();
                self.work.edit(|session| *session = session.moved_to(fresh));
                if !unsaved {
                    self.work.saved = self.work.session().clone();
                }
            }
            Contents::Session(session, view) => {
                let launch = Launch {
                    saved: Some(session.clone()),
                    session,
                    view,
                    opened: Some(path),
                    warnings,
                };
                self.leave(Leaving::Open(launch.into()));
            }
            Contents::Parameters(values) => {
                self.notices.tell(format!(
                    "Imported {} values from {}",
                    values.len(),
                    path.display()
                ));
                self.work.edit(|session| session.import(values));
            }
            Contents::Vehicle(preset, vehicle) => {
                self.notices.tell(format!("Took the vehicle from {}", path.display()));
                self.work.edit(|session| {
                    (session.preset, session.scenario.setup.vehicle) = (preset, vehicle)
                });
            }
        }
    }

    /// Asks first if there is unsaved work.
    pub(super) fn leave(&mut self, leaving: Leaving) {
        if self.work.unsaved() {
            self.dialog = Some(Dialog::Unsaved(leaving));
        } else {
            self.leave_now(leaving);
        }
    }

    pub(super) fn leave_now(&mut self, leaving: Leaving) {
        match leaving {
            Leaving::Open(launch) => self.work = Workspace::new(*launch, &self.ctx),
            Leaving::Quit => {
                self.quitting = true;
                self.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
        self.ctx.request_repaint();
    }

    pub(super) fn save(&mut self) {
        match self.work.file.clone() {
            Some(path) => self.save_to(path, false),
            None => self.browse(Errand::Save { road_inside: false }),
        }
    }

    fn save_to(&mut self, path: PathBuf, road_inside: bool) {
        let mut session = self.work.session().clone();
        let road_file = session.road_file();
        if road_inside {
            session.source = Source::Inside;
        }
        let text = stored::write(&session, &self.work.view, &path);
        let (written, after_save) =
            (file::write_text(&path, road_file.as_slice(), &text), self.files.after_save.take());
        if written.is_ok() {
            // Later saves to this file keep the road inside too.
            if session != *self.work.session() {
                self.work.edit(|now| now.source = Source::Inside);
            }
            self.files.remember(&path);
            (self.work.saved, self.work.file) = (session, Some(path.clone()));
            after_save.into_iter().for_each(|leaving| self.leave_now(leaving));
        }
        self.post()(Message::Written(path, written));
    }

    pub(super) fn ask_for_picture(&mut self, to: PictureTo) {
        // The menu or tooltip that asked for it needs a moment to go.
        self.files.picture = Some((to, 2));
        self.notices.clear();
    }

    pub(super) fn take_picture_when_due(&mut self) {
        match self.files.picture.take() {
            None => return,
            Some((to, 0)) => {
                let post = self.post();
                let callback =
                    ScreenshotCallback::new(move |image| post(Message::Captured(to, image)));
                self.ctx.send_viewport_cmd(ViewportCommand::Screenshot(callback));
            }
            Some((to, frames)) => self.files.picture = Some((to, frames - 1)),
        }
        self.ctx.request_repaint();
    }
}
