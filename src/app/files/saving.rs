//! Writing the session, the tuning and the road to files.

use std::path::{Path, PathBuf};

use super::{FileAction, Leaving};
use crate::app::Command;
use crate::app::background::Tasks;
use crate::app::state::AppState;
use crate::formats::road_export::RoadForm;
use crate::formats::{FileError, file};
use crate::jobs;
use crate::session::{Edit, Session, Source, stored};

/// A session that is now on the disk.
struct Saved {
    session: Session,
    path: PathBuf,
    /// What the user was about to do when they were asked to save.
    leaving: Option<Leaving>,
}

/// Writes files in the background.
#[derive(Default)]
pub struct Saver {
    saves: Tasks<Result<Saved, FileError>>,
    exports: Tasks<Result<PathBuf, FileError>>,
    /// What goes ahead once the session is saved.
    after_save: Option<Leaving>,
    /// The commands that wait for the save that is under way.
    waiting: Vec<Command>,
}

impl Saver {
    /// Saves to the session's file, or asks for one. Once that is done, `leaving` goes ahead.
    pub fn save(&mut self, state: &mut AppState, leaving: Option<Leaving>) {
        self.after_save = leaving;
        match state.work.file().cloned() {
            Some(path) => self.save_to(state, path, false),
            None => state.send(Command::Browse(FileAction::Save { road_inside: false })),
        }
    }

    /// The user has chosen no file, so whatever was to follow the save does not.
    pub fn cancel(&mut self) {
        self.after_save = None;
    }

    pub fn save_to(&mut self, state: &mut AppState, path: PathBuf, road_inside: bool) {
        let mut session = state.work.session().clone();
        let view = state.work.view.clone();
        let mut inputs = state.inputs();
        inputs.retain(|input| std::path::absolute(input).ok().as_ref() != state.work.file());
        if road_inside {
            Edit::KeepRoadInside.apply(&mut session);
        }
        let leaving = self.after_save.take();
        self.saves.start(&state.ctx, "Saving", move |_| {
            file::write_text(&path, &inputs, &stored::write(&session, &view, &path))?;
            Ok(Saved { session, path, leaving })
        });
    }

    /// Holds back a command that depends on how the save under way ends. Any other is given back.
    pub fn hold_back(&mut self, command: Command) -> Option<Command> {
        let depends = matches!(
            command,
            Command::Save
                | Command::SaveAndLeave(_)
                | Command::UseFile(FileAction::Save { .. }, _)
                | Command::Leave(_)
                | Command::DiscardAndLeave(_)
        );
        if depends && !self.saves.is_empty() {
            self.waiting.push(command);
            return None;
        }
        Some(command)
    }

    pub fn export_text(&mut self, state: &AppState, path: PathBuf, text: String) {
        let inputs = state.inputs();
        self.exports.start(&state.ctx, "The export", move |_| {
            file::write_text(&path, &inputs, &text)?;
            Ok(path)
        });
    }

    pub fn export_road(&mut self, state: &AppState, path: PathBuf, form: RoadForm) {
        let scenario = state.work.session().scenario.clone();
        let inputs = state.inputs();
        self.exports.start(&state.ctx, "The export", move |_| {
            let course = scenario.course().ok().flatten();
            file::write(&path, &inputs, |file| {
                form.write(file, &scenario.network, course.as_deref())
            })?;
            Ok(path)
        });
    }

    pub fn update(&mut self, state: &mut AppState) {
        for saved in self.saves.take() {
            take_saved(state, saved);
        }
        if self.saves.is_empty() {
            state.commands.append(&mut self.waiting);
        }
        for written in self.exports.take() {
            match written {
                Ok(path) => state.notices.tell(saved_text(&path)),
                Err(error) => state.notices.fail_on_file(&error),
            }
        }
    }

    /// Waits until all is written, since the program is about to end.
    pub fn finish(&mut self, state: &mut AppState) {
        for saved in self.saves.finish() {
            take_saved(state, saved);
        }
        self.exports.finish();
    }
}

/// The news that a file has been written.
pub fn saved_text(path: &Path) -> String {
    format!("Saved {}", jobs::file_name(path))
}

fn take_saved(state: &mut AppState, saved: Result<Saved, FileError>) {
    let Saved { session, path, leaving } = match saved {
        Ok(saved) => saved,
        Err(error) => return state.notices.fail_on_file(&error),
    };
    // Later saves to this file keep the road inside too.
    let now = state.work.session();
    if session.source == Source::Inside
        && now.source != Source::Inside
        && now.scenario.network == session.scenario.network
    {
        state.work.edit(Edit::KeepRoadInside);
    }
    state.notices.tell(saved_text(&path));
    state.remember(&path);
    state.work.saved_as(session, path);
    if let Some(leaving) = leaving {
        state.send(Command::Leave(leaving));
    }
}
