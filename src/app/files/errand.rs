//! Asking for a path, and what it is then used for.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Message, Taken};
use crate::app::dialogs::{Dialog, PathPrompt};
use crate::app::stills::Subject;
use crate::app::{App, Host};
use crate::formats::file;
use crate::formats::parameters::Form;
use crate::formats::road_export::RoadForm;
use crate::jobs;

/// Where there is no system dialog, asking for one is answered like Cancel, but sooner than a
/// person could press it.
const NO_DIALOG_WITHIN: Duration = Duration::from_millis(400);

/// What a path is wanted for.
#[derive(Clone, Debug, PartialEq)]
pub enum Errand {
    Open,
    Import,
    Log,
    TuneRoad,
    /// The road of this session.
    Relocate(PathBuf),
    Save {
        road_inside: bool,
    },
    /// With its text.
    Export(Form, String),
    Picture(Arc<Taken>),
    Clip,
    Road(RoadForm),
    Report,
}

impl Errand {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a road, level or session",
            Self::Import => "Import parameters",
            Self::Log => "Overlay a drive log",
            Self::Relocate(_) => "Find the session's road",
            Self::TuneRoad => "Add a road to tune on",
            Self::Save { road_inside: false } => "Save session as",
            Self::Save { road_inside: true } => "Save with the road inside",
            Self::Export(..) => "Save the parameters",
            Self::Picture(_) => "Save the picture, with the road inside",
            Self::Clip => "Save a clip",
            Self::Road(form) => form.title(),
            Self::Report => "Save a report",
        }
    }

    /// How the name of the file that it writes ends. `None` if it reads.
    pub fn ending(&self) -> Option<String> {
        match self {
            Self::Open | Self::Import | Self::Log | Self::TuneRoad | Self::Relocate(_) => None,
            Self::Save { .. } => Some("-session.toml".into()),
            Self::Export(Form::Rules, _) => Some("-rules.csv".into()),
            Self::Export(form, _) => Some(format!("-tuning.{}", form.extension())),
            Self::Picture(taken) if taken.subject == Subject::Card => Some("-card.png".into()),
            Self::Picture(_) => Some(".png".into()),
            Self::Road(form) => Some(format!("-road.{}", form.name())),
            Self::Clip => Some(".gif".into()),
            Self::Report => Some("-report.html".into()),
        }
    }
}

impl App {
    fn suggested_name(&self, errand: &Errand) -> Option<String> {
        // A road names itself, so its name must not steer the path.
        let name = &self.work.session().scenario.network.name;
        let name: String =
            name.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
        errand.ending().map(|ending| name + &ending)
    }

    pub(in crate::app) fn ask_for_path(&mut self, errand: Errand) {
        let name = self.suggested_name(&errand).and_then(|name| std::path::absolute(name).ok());
        let text = name.map(|path| path.display().to_string()).unwrap_or_default();
        self.dialog = Some(Dialog::Path(PathPrompt::new(errand, text)));
    }

    pub(in crate::app) fn browse(&mut self, errand: Errand) {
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

    /// The files that no output may replace.
    pub(super) fn inputs(&self) -> Vec<PathBuf> {
        [
            self.work.session().inputs(),
            self.files.imported.clone(),
            Vec::from_iter(self.work.file().cloned()),
        ]
        .concat()
    }

    pub(in crate::app) fn run_errand(&mut self, errand: Errand, path: PathBuf) {
        match errand {
            Errand::Open => self.open(path, jobs::open),
            Errand::Import => self.open(path, jobs::open_values),
            Errand::TuneRoad => self.start_task("Opening the road".into(), move |progress| {
                Message::TuneRoad(jobs::open_scenario(&path, progress).map(Box::new))
            }),
            Errand::Relocate(session) => {
                self.start_task("Opening the road".into(), move |progress| {
                    Message::Relocated(
                        session.clone(),
                        jobs::open_moved(&session, &path, progress)
                            .map(super::opening::ready_to_draw),
                    )
                })
            }
            Errand::Log => self.open_log(path, Default::default()),
            Errand::Save { road_inside } => self.save_to(path, road_inside),
            Errand::Export(_, text) => self.post()(Message::Written(
                path.clone(),
                file::write_text(&path, &self.inputs(), &text),
            )),
            Errand::Picture(taken) => self.save_picture(taken, path, true),
            Errand::Road(form) => {
                let (scenario, inputs) = (self.work.session().scenario.clone(), self.inputs());
                self.in_background(move || {
                    let course = scenario.course().ok().flatten();
                    let written = file::write(&path, &inputs, |file| {
                        form.write(file, &scenario.network, course.as_deref())
                    });
                    Message::Written(path, written)
                });
            }
            Errand::Clip => self.save_clip(path),
            Errand::Report => self.save_report(path),
        }
    }
}
