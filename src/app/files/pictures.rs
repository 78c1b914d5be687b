//! Pictures, clips and reports, as the window asks for them.

use std::path::PathBuf;
use std::sync::{Arc, mpsc};

use egui::{ScreenshotCallback, Vec2, ViewportCommand, vec2};

use super::saving::saved_text;
use super::{Capture, FileAction, PictureTo};
use crate::app::Command;
use crate::app::background::Tasks;
use crate::app::state::AppState;
use crate::app::stills::{Destination, ImageError, ImageExporter, Scene, Subject};
use crate::formats::{file, png};

/// With no second cursor, a clip runs from this long before the cursor to this long after.
const CLIP_REACH_S: f64 = 3.0;
/// The menu or tooltip that asked for a picture of the window needs so many frames to go.
const FRAMES_BEFORE_SCREENSHOT: u8 = 2;
/// The room that a picture of the map needs for its heading, in points.
const HEADING_HEIGHT: f32 = 46.0;
const PLOT_HEIGHT: f32 = 340.0;

/// What a job has made.
enum Made {
    Picture(PictureTo, Result<Arc<Capture>, ImageError>),
    /// A picture's file. `with_road` is the picture, if its road went into the file.
    PictureFile {
        path: PathBuf,
        with_road: Option<Arc<Capture>>,
    },
    /// A clip or a report.
    File(PathBuf),
    Nothing(ImageError),
}

/// A picture of the window that is about to be taken.
struct Countdown {
    to: PictureTo,
    frames_left: u8,
}

/// Takes pictures and writes them, in the background.
#[derive(Default)]
pub struct Pictures {
    /// Without one, the only picture that can be taken is of the window.
    pub exporter: Option<&'static dyn ImageExporter>,
    jobs: Tasks<Made>,
    countdown: Option<Countdown>,
    /// Where the window's own pixels arrive, once they have been asked for.
    screenshot: Option<mpsc::Receiver<Made>>,
}

fn scene(state: &AppState) -> Scene {
    Scene {
        session: state.work.session().clone(),
        view: state.work.view.clone(),
        theme: state.ctx.theme(),
    }
}

impl Pictures {
    /// Takes a picture. One of the map or a plot is as wide as the map is on screen.
    pub fn take(&mut self, state: &mut AppState, to: PictureTo, subject: Subject, map_size: Vec2) {
        state.notices.clear();
        let size = match subject {
            Subject::Window => {
                self.countdown = Some(Countdown { to, frames_left: FRAMES_BEFORE_SCREENSHOT });
                return;
            }
            Subject::Map => map_size + vec2(0.0, HEADING_HEIGHT),
            Subject::Plot(_) | Subject::Card => vec2(map_size.x, PLOT_HEIGHT),
        };
        let Some(exporter) = self.exporter else { return };
        let scene = scene(state);
        self.jobs.start(&state.ctx, "The picture", move |_| {
            let image = exporter.picture(&scene, subject, size);
            Made::Picture(
                to,
                image.map(|image| Capture { subject, image: image.into(), scene }.into()),
            )
        });
    }

    /// It is called at the end of each frame.
    pub fn take_screenshot_when_due(&mut self, state: &AppState) {
        let Some(Countdown { to, frames_left }) = self.countdown.take() else { return };
        state.ctx.request_repaint();
        if frames_left > 0 {
            self.countdown = Some(Countdown { to, frames_left: frames_left - 1 });
            return;
        }
        let (sender, receiver) = mpsc::channel();
        self.screenshot = Some(receiver);
        let scene = scene(state);
        let ctx = state.ctx.clone();
        let callback = ScreenshotCallback::new(move |image| {
            let capture = Capture { subject: Subject::Window, image, scene: scene.clone() };
            if sender.send(Made::Picture(to, Ok(capture.into()))).is_ok() {
                ctx.request_repaint();
            }
        });
        state.ctx.send_viewport_cmd(ViewportCommand::Screenshot(callback));
    }

    pub fn save(
        &mut self,
        state: &AppState,
        capture: Arc<Capture>,
        path: PathBuf,
        with_road: bool,
    ) {
        let inputs = state.inputs();
        self.jobs.start(&state.ctx, "Saving the picture", move |_| {
            let Capture { image, scene, .. } = &*capture;
            let carried = scene.session.carried(&scene.view, with_road);
            let written = file::write(&path, &inputs, |file| {
                png::write(file, image.resolution(), image.as_raw(), &carried)
            });
            match written {
                Ok(()) => Made::PictureFile { path, with_road: carried.session.map(|_| capture) },
                Err(error) => Made::Nothing(error.into()),
            }
        });
    }

    /// Saves the frames between the two cursors, or else those around the one.
    pub fn save_clip(&mut self, state: &mut AppState, path: PathBuf) {
        let Some(exporter) = self.exporter else { return };
        let scene = scene(state);
        let inputs = state.inputs();
        let now = state.work.view.frame;
        let reach = scene.session.scenario.setup.conditions.frames_in(CLIP_REACH_S);
        let frames = match state.work.second_cursor().filter(|&second| second != now) {
            Some(second) => now.min(second)..=now.max(second),
            None => now.saturating_sub(reach)..=(now + reach).min(state.work.last_frame()),
        };
        state.start_with_progress(&mut self.jobs, "Drawing the clip", move |progress| {
            let to = Destination { path: &path, inputs: &inputs };
            exporter
                .clip(&scene, frames, to, progress)
                .map_or_else(Made::Nothing, |()| Made::File(path))
        });
    }

    pub fn save_report(&mut self, state: &mut AppState, path: PathBuf) {
        let Some(exporter) = self.exporter else { return };
        let scene = scene(state);
        let inputs = state.inputs();
        state.start_with_progress(&mut self.jobs, "Writing the report", move |_| {
            let to = Destination { path: &path, inputs: &inputs };
            exporter.report(&scene, to).map_or_else(Made::Nothing, |()| Made::File(path))
        });
    }

    pub fn update(&mut self, state: &mut AppState) {
        let screenshot = self.screenshot.iter().flat_map(mpsc::Receiver::try_iter);
        for made in screenshot.chain(self.jobs.take()) {
            take_made(state, made);
        }
    }
}

fn take_made(state: &mut AppState, made: Made) {
    match made {
        Made::Picture(_, Err(error)) => state.notices.fail(format!("There is no picture: {error}")),
        Made::Picture(PictureTo::File, Ok(capture)) => {
            state.send(Command::Browse(FileAction::Picture(capture)));
        }
        Made::Picture(PictureTo::Clipboard, Ok(capture)) => {
            state.ctx.copy_image((*capture.image).clone());
            let what = capture.subject.title();
            let news = format!("Copied {what}. A clipboard holds only the pixels.");
            state.notices.offer(news, Command::CopyTuning);
        }
        Made::PictureFile { path, with_road: Some(capture) } => {
            let Scene { session, view, .. } = &capture.scene;
            let inside = if view.shares_code && session.has_own_code() {
                "The road that was driven and your driver's code are"
            } else {
                "The road that was driven is"
            };
            let news = format!(
                "{}. {inside} inside it, so anyone who has the file can \
                 reopen this run.",
                saved_text(&path)
            );
            state.notices.offer(news, Command::LeaveRoadOut(capture, path));
        }
        Made::PictureFile { path, with_road: None } => {
            let saved = saved_text(&path);
            state.notices.tell(format!("{saved}, with the tuning and no road inside"));
        }
        Made::File(path) => state.notices.tell(saved_text(&path)),
        Made::Nothing(ImageError::File(error)) => state.notices.fail_on_file(&error),
        Made::Nothing(error) => state.notices.fail(error),
    }
}
