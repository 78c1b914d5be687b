//! Pictures, clips and reports, as the window asks for them.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{ColorImage, ScreenshotCallback, ViewportCommand, vec2};

use super::{Errand, Message};
use crate::app::stills::{Destination, Scene, StudioError, Subject};
use crate::app::{App, Command};
use crate::formats::{file, png};

/// With no second cursor, a clip runs from this long before the cursor to this long after.
const CLIP_REACH_S: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureTo {
    File,
    Clipboard,
}

/// A picture, and the session as it was when that was taken.
#[derive(Debug, PartialEq)]
pub struct Taken {
    pub subject: Subject,
    image: Arc<ColorImage>,
    scene: Scene,
}

impl App {
    fn scene(&self) -> Scene {
        Scene {
            session: self.work.session().clone(),
            view: self.work.view.clone(),
            theme: self.ctx.theme(),
        }
    }

    pub(in crate::app) fn ask_for_picture(&mut self, to: PictureTo, subject: Subject) {
        self.notices.clear();
        if subject == Subject::Window {
            // The menu or tooltip that asked for it needs a moment to go.
            return self.files.picture = Some((to, 2));
        }
        let Some(studio) = self.studio else { return };
        let (scene, map) = (self.scene(), self.map.size());
        let size = if subject == Subject::Map { map + vec2(0.0, 46.0) } else { vec2(map.x, 340.0) };
        self.in_background(move || {
            let image = studio.picture(&scene, subject, size);
            Message::Captured(
                to,
                image.map(|image| Taken { subject, image: image.into(), scene }.into()),
            )
        });
    }

    pub(in crate::app) fn take_picture_when_due(&mut self) {
        match self.files.picture.take() {
            None => return,
            Some((to, 0)) => {
                let (post, scene) = (self.post(), self.scene());
                let callback = ScreenshotCallback::new(move |image| {
                    post(Message::Captured(
                        to,
                        Ok(Taken { subject: Subject::Window, image, scene: scene.clone() }.into()),
                    ))
                });
                self.ctx.send_viewport_cmd(ViewportCommand::Screenshot(callback));
            }
            Some((to, frames)) => self.files.picture = Some((to, frames - 1)),
        }
        self.ctx.request_repaint();
    }

    pub(super) fn take_captured(&mut self, to: PictureTo, taken: Result<Arc<Taken>, StudioError>) {
        match (to, taken) {
            (_, Err(error)) => self.notices.fail(format!("There is no picture: {error}")),
            (PictureTo::File, Ok(taken)) => self.browse(Errand::Picture(taken)),
            (PictureTo::Clipboard, Ok(taken)) => {
                self.ctx.copy_image((*taken.image).clone());
                let news =
                    format!("Copied {}. A clipboard holds only the pixels.", taken.subject.title());
                self.notices.offer(news, Command::CopyTuning);
            }
        }
    }

    pub(in crate::app) fn save_picture(
        &mut self,
        taken: Arc<Taken>,
        path: PathBuf,
        with_road: bool,
    ) {
        let inputs = self.inputs();
        self.in_background(move || {
            let Taken { image, scene, .. } = &*taken;
            let carried = scene.session.carried(&scene.view, with_road);
            match file::write(&path, &inputs, |file| {
                png::write(file, image.resolution(), image.as_raw(), &carried)
            }) {
                Ok(()) => Message::PictureSaved(path, carried.session.map(|_| taken)),
                failed => Message::Written(path, failed),
            }
        });
    }

    /// `with_road` is the picture, if its road went into the file.
    pub(super) fn tell_of_picture(&mut self, path: PathBuf, with_road: Option<Arc<Taken>>) {
        let saved = format!("Saved {}", path.display());
        match with_road {
            Some(taken) => self.notices.offer(
                format!("{saved}. The road that was driven is inside it, so anyone who has the file can reopen this run."),
                Command::LeaveRoadOut(taken, path),
            ),
            None => self.notices.tell(format!("{saved}, with the tuning and no road inside")),
        }
    }

    pub(super) fn save_clip(&mut self, path: PathBuf) {
        let Some(studio) = self.studio else { return };
        let (scene, inputs, now) = (self.scene(), self.inputs(), self.work.view.frame);
        let reach = scene.session.scenario.setup.conditions.frames_in(CLIP_REACH_S);
        let frames = match self.work.second_cursor().filter(|&second| second != now) {
            Some(second) => now.min(second)..=now.max(second),
            None => now.saturating_sub(reach)..=(now + reach).min(self.work.last_frame()),
        };
        self.start_task("Drawing the clip".into(), move |progress| {
            let made =
                studio.clip(&scene, frames, Destination { path: &path, inputs: &inputs }, progress);
            Message::Made(path, made)
        });
    }

    pub(super) fn save_report(&mut self, path: PathBuf) {
        let Some(studio) = self.studio else { return };
        let (scene, inputs) = (self.scene(), self.inputs());
        self.start_task("Writing the report".into(), move |_| {
            let made = studio.report(&scene, Destination { path: &path, inputs: &inputs });
            Message::Made(path, made)
        });
    }
}
