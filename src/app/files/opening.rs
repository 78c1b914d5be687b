//! Reading what is opened or pasted, and taking it into the session.

use std::path::{Path, PathBuf};

use super::{Autosave, FileAction, Leaving};
use crate::app::Command;
use crate::app::background::Tasks;
use crate::app::dialogs::{Dialog, Picker, Reading};
use crate::app::state::AppState;
use crate::formats::class_files::ClassFiles;
use crate::formats::drive_log::LogChoice;
use crate::formats::read_as::{ReadAs, Unclear};
use crate::formats::{Cause, FileError};
use crate::jobs::{self, Contents, OpenOptions, Opened};
use crate::script::Draft;
use crate::script::limits::MAX_SOURCE_BYTES;
use crate::session::{DriverCode, Edit, OpenedSession};
use crate::sim::{Progress, Scenario};

/// What a job has read.
enum Arrival {
    /// The contents of this file, or with `None` of the clipboard.
    Contents(Option<PathBuf>, Result<Opened, FileError>),
    /// The session at this path, on a road that had moved.
    Relocated(PathBuf, Result<Opened, FileError>),
    /// A drive log, as the edit that lays it over the run.
    Log {
        edit: Edit,
        warnings: Vec<String>,
    },
    LogRefused {
        path: PathBuf,
        choice: LogChoice,
        error: FileError,
    },
    /// A driver file that was drafted from the class in these files.
    Draft(Vec<PathBuf>, Result<Draft, FileError>),
    /// A further road for Auto-tune.
    TuneRoad(Result<Scenario, FileError>),
}

/// Reads files in the background.
#[derive(Default)]
pub struct Opener {
    reads: Tasks<Arrival>,
}

impl Opener {
    /// Opens a file with `read`, unless it is a drive log.
    pub fn open(
        &mut self,
        state: &mut AppState,
        path: PathBuf,
        read: fn(&Path, &OpenOptions, &Progress) -> Result<Opened, FileError>,
    ) {
        let title = format!("Opening {}", jobs::file_name(&path));
        let scenario = state.work.session().scenario.clone();
        state.start_with_progress(&mut self.reads, &title, move |progress| {
            if jobs::is_drive_log(&path) {
                return read_log(&scenario, path, LogChoice::default());
            }
            let options = OpenOptions::for_driver(&scenario.setup.tuning);
            let opened = read(&path, &options, progress).map(Opened::prepared);
            Arrival::Contents(Some(path), opened)
        });
    }

    /// Opens a file with what the user has said of its numbers.
    pub fn open_as(&mut self, state: &mut AppState, path: PathBuf, how: ReadAs) {
        state.start_with_progress(&mut self.reads, "Reading it again", move |progress| {
            let options = OpenOptions { read_as: how, ..OpenOptions::default() };
            let opened = jobs::open_with(&path, &options, progress).map(Opened::prepared);
            Arrival::Contents(Some(path), opened)
        });
    }

    /// Opens a session with `road` in place of the file that it names.
    pub fn relocate(&mut self, state: &mut AppState, session: PathBuf, road: PathBuf) {
        state.start_with_progress(&mut self.reads, "Opening the road", move |progress| {
            let options = OpenOptions { road: Some(road), ..OpenOptions::default() };
            let opened = jobs::open_with(&session, &options, progress).map(Opened::prepared);
            Arrival::Relocated(session, opened)
        });
    }

    /// Opens a picture that does not hold its driver's code, with that driver's file.
    pub fn open_with_driver(&mut self, state: &mut AppState, picture: PathBuf, driver: PathBuf) {
        state.start_with_progress(&mut self.reads, "Opening the picture", move |progress| {
            let opened = jobs::open_with_driver(&picture, &driver, progress).map(Opened::prepared);
            Arrival::Contents(Some(picture), opened)
        });
    }

    /// Drafts a driver file from the class whose header or source is at `path`.
    pub fn draft(&mut self, state: &AppState, path: PathBuf) {
        self.reads.start(&state.ctx, "Reading the class", move |_| {
            let files = ClassFiles::find(&path);
            Arrival::Draft(files.paths(), files.draft())
        });
    }

    pub fn open_tune_road(&mut self, state: &mut AppState, path: PathBuf) {
        state.start_with_progress(&mut self.reads, "Opening the road", move |progress| {
            Arrival::TuneRoad(jobs::open_scenario(&path, progress))
        });
    }

    pub fn open_log(&mut self, state: &AppState, path: PathBuf, choice: LogChoice) {
        let scenario = state.work.session().scenario.clone();
        self.reads.start(&state.ctx, "Opening the log", move |_| read_log(&scenario, path, choice));
    }

    pub fn paste(&mut self, state: &AppState, text: String) {
        let near = state.work.session().road_file();
        let options = OpenOptions::for_driver(&state.work.session().scenario.setup.tuning);
        self.reads.start(&state.ctx, "Pasting", move |_| {
            let opened = jobs::open_pasted(&text, near.as_deref(), &options);
            Arrival::Contents(None, opened.map(Opened::prepared))
        });
    }

    /// `autosave` knows whether a session's file is one that a window left behind.
    pub fn update(&mut self, state: &mut AppState, autosave: &Autosave) {
        for arrival in self.reads.take() {
            match arrival {
                Arrival::Contents(path, Ok(opened)) => take_contents(state, path, opened),
                Arrival::Contents(None, Err(error)) => match code_with_errors(&error) {
                    Some(code) => {
                        state.send(Command::OpenCode(DriverCode { path: None, ..code }.into()))
                    }
                    None => state.notices.fail_on_file(&error),
                },
                Arrival::Contents(Some(path), Err(error)) => {
                    take_refusal(state, autosave, path, error)
                }
                Arrival::Relocated(path, Ok(opened)) => {
                    if let Contents::Session(session, view) = opened.contents {
                        let mut opened =
                            OpenedSession::of_file(session, view, None, opened.warnings);
                        // It is unsaved until its file has the road's new place.
                        opened.unsaved = true;
                        state.send(Command::Leave(autosave.leaving_for(opened, path)));
                    }
                }
                Arrival::Relocated(path, Err(error)) => {
                    let again = Command::Browse(FileAction::Relocate(path));
                    state.notices.offer_again(jobs::without_folders(&error), again);
                }
                Arrival::Log { edit, warnings } => {
                    state.work.warnings.extend(warnings);
                    state.work.edit_as_step(edit);
                }
                Arrival::LogRefused { path, choice, error } => match &error.error.cause {
                    Cause::Log(question) => {
                        state.dialog = Some(Dialog::Pick(Picker::for_log(path, &choice, question)));
                    }
                    _ => state.notices.fail_on_file(&error),
                },
                Arrival::Draft(files, Ok(draft)) => take_draft(state, files, draft),
                Arrival::Draft(_, Err(error)) => state.notices.fail_on_file(&error),
                Arrival::TuneRoad(Ok(road)) => state.send(Command::AddTuneRoad(road.into())),
                Arrival::TuneRoad(Err(error)) => state.notices.fail_on_file(&error),
            }
        }
    }
}

/// Opens a draft in the editor. It has no file, and is never saved over the class's.
fn take_draft(state: &mut AppState, files: Vec<PathBuf>, draft: Draft) {
    state.imported.extend(files);
    let advice = if draft.left_to_mend == 0 { "" } else { ". Mend the lines that are marked MEND" };
    state.notices.tell(format!("Drafted a driver from {}{advice}", draft.class));
    state.send(Command::OpenCode(DriverCode::new(draft.name, None, &draft.text).into()));
}

fn read_log(scenario: &Scenario, path: PathBuf, choice: LogChoice) -> Arrival {
    let mut warnings = Vec::new();
    match jobs::open_log(&path, choice.clone(), &scenario.network, &mut warnings) {
        Ok(log) => Arrival::Log { edit: Edit::overlay_log(scenario, log), warnings },
        Err(error) => Arrival::LogRefused { path, choice, error },
    }
}

/// Asks how to read a file that is unclear, or where a road has gone, and tells of any other fault.
fn take_refusal(state: &mut AppState, autosave: &Autosave, path: PathBuf, error: FileError) {
    if let Cause::Unclear(Unclear { why, guess }) = &error.error.cause {
        let reading = Reading::new(path, Some(why.clone()), guess.as_deref().cloned(), None);
        state.dialog = Some(Dialog::Reading(reading));
    } else if let Some(code) = code_with_errors(&error) {
        state.send(Command::OpenCode(code.into()));
    } else if let Cause::NeedsDriver(name) = &error.error.cause {
        state.dialog = Some(Dialog::NeedsDriver { name: name.clone(), picture: path });
    } else if let Some(question) = autosave.question_about_road(&error) {
        state.dialog = Some(question);
    } else {
        state.notices.fail_on_file(&error);
    }
}

/// The text of a driver file that was refused for its errors.
fn code_with_errors(error: &FileError) -> Option<DriverCode> {
    let Cause::Driver(errors) = &error.error.cause else { return None };
    let text = errors.source.text();
    // To save a part over its file would lose the rest, as of a session or of a file that is too large.
    let is_the_file = Path::new(&errors.file_name) == error.path && error.error.place.is_none();
    let is_whole = text.len() + char::MAX.len_utf8() < MAX_SOURCE_BYTES;
    (is_the_file && is_whole).then(|| DriverCode::in_file(&error.path, text))
}

fn take_contents(state: &mut AppState, path: Option<PathBuf>, opened: Opened) {
    let Opened { contents, warnings, .. } = opened;
    if let Some(path) = &path {
        state.remember(path);
    }
    state.notices.clear();
    state.work.end_step();
    let (news, edit) = match contents {
        Contents::Road(fresh) => {
            return state.send(Command::Leave(Leaving::Move(fresh.into(), warnings)));
        }
        Contents::Session(session, view) => {
            let opened = OpenedSession::of_file(session, view, path, warnings);
            return state.send(Command::Leave(Leaving::Open(opened.into())));
        }
        Contents::Pictured(session, view) => {
            let opened = OpenedSession { path, warnings, ..OpenedSession::of(session, view) };
            return state.send(Command::Leave(Leaving::Open(opened.into())));
        }
        Contents::Project(levels) => {
            state.dialog = Some(Dialog::Pick(Picker::for_levels(levels)));
            return;
        }
        Contents::Tuning(tuning) => ("Took the tuning".into(), Edit::Tuning(tuning)),
        Contents::Driver(choice) => ("Took the driver".into(), choice.into()),
        Contents::Parameters(imported) => {
            (format!("Imported {} values", imported.values.len()), imported.into())
        }
        Contents::Game(game) => {
            (format!("Took {} values", game.found.len()), Edit::Game(game.into()))
        }
        Contents::Parts(parts) => {
            (format!("Added {} parts, under Vehicle > Parts,", parts.len()), Edit::AddParts(parts))
        }
        Contents::Rules(rules) => {
            (format!("Turned Avoidance on, with {} rules", rules.len()), Edit::Rules(rules))
        }
        Contents::Vehicle(preset, vehicle) => {
            ("Took the vehicle".into(), Edit::Vehicle(preset, vehicle.into()))
        }
    };
    let from = path.as_deref().map_or("the clipboard".into(), jobs::file_name);
    state.notices.tell(format!("{news} from {from}"));
    if let Some(path) = path {
        state.imported.push(path);
    }
    state.work.warnings.extend(warnings);
    state.work.edit_as_step(edit);
}
