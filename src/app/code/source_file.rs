//! The file that a driver's code is kept in: saving to it, and taking it again when it is saved elsewhere.

use std::path::{Path, PathBuf};

use crate::app::Command;
use crate::app::background::{Tasks, background};
use crate::app::files::{FileAction, saved_text};
use crate::app::state::AppState;
use crate::formats::{FileError, file};
use crate::jobs::TextWatch;
use crate::session::{DriverCode, Edit};

/// Keeps track of what the driver's file holds.
#[derive(Default)]
pub struct SourceFile {
    watch: Option<TextWatch>,
    /// The watched file as it was last read or written.
    on_disk: Option<DriverCode>,
    /// Each gives what it has written.
    saves: Tasks<Result<DriverCode, FileError>>,
}

impl SourceFile {
    /// Whether its file has just this text.
    pub fn holds(&self, code: &DriverCode) -> bool {
        self.on_disk.as_ref() == Some(code)
    }

    /// Saves the code to its file, or asks for one.
    pub fn save(&mut self, state: &mut AppState) {
        match state.work.session().code().and_then(|code| code.path) {
            Some(path) => self.save_to(state, path),
            None => state.send(Command::Browse(FileAction::SaveCode)),
        }
    }

    pub fn save_to(&mut self, state: &mut AppState, path: PathBuf) {
        let Some(code) = state.work.session().code() else { return };
        // Two writes of one file must not overtake each other.
        self.finish(state);
        let mut inputs = state.inputs();
        inputs.retain(|input| std::path::absolute(input).ok() != code.path);
        self.saves.start(&state.ctx, "Saving the code", move |_| {
            file::write_text(&path, &inputs, &with_endings_of(&path, &code.text))?;
            Ok(DriverCode::in_file(&path, &code.text))
        });
    }

    /// Waits until all is written.
    pub fn finish(&mut self, state: &mut AppState) {
        for saved in self.saves.finish() {
            self.take_saved(state, saved);
        }
    }

    pub fn update(&mut self, state: &mut AppState) {
        for saved in self.saves.take() {
            self.take_saved(state, saved);
        }
        let Some(path) = state.work.session().code().and_then(|code| code.path) else {
            self.watch = None;
            return;
        };
        self.watch.take_if(|watch| watch.path != path);
        self.on_disk.take_if(|known| known.path.as_ref() != Some(&path));
        let watch =
            self.watch.get_or_insert_with(|| TextWatch::new(path.clone(), &background(&state.ctx)));
        if let Some(text) = watch.take() {
            self.take_text(state, DriverCode::in_file(&path, &text));
            state.ctx.request_repaint();
        }
    }

    fn take_saved(&mut self, state: &mut AppState, saved: Result<DriverCode, FileError>) {
        let saved = match saved {
            Ok(saved) => saved,
            Err(error) => return state.notices.fail_on_file(&error),
        };
        if let Some(path) = &saved.path {
            state.notices.tell(saved_text(path));
            let session = state.work.session();
            if session.code().is_some_and(|code| code.path != saved.path) {
                state.work.edit_as_step(Edit::code_saved_as(session, path));
            }
        }
        self.on_disk = Some(saved);
    }

    /// The file's new text takes the place of the session's, unless that has changes of its own.
    fn take_text(&mut self, state: &mut AppState, fresh: DriverCode) {
        let Some(before) = self.on_disk.replace(fresh.clone()) else { return };
        let Some(ours) = state.work.session().code() else { return };
        if fresh == before || fresh == ours {
            return;
        }
        if ours == before {
            state.notices.tell(format!("Reloaded {}", fresh.name));
            state.work.edit_as_step(Edit::code(state.work.session(), fresh));
        } else {
            let news = format!("{} was saved elsewhere, and has changes here too.", fresh.name);
            state.notices.offer(news, Command::OpenCode(fresh.into()));
        }
    }
}

/// A file that ends its lines as Windows does goes on doing so.
fn with_endings_of(path: &Path, text: &str) -> String {
    let has_returns = file::read(path, |old| Ok(old.contains("\r\n"))).unwrap_or(false);
    if has_returns { text.replace('\n', "\r\n") } else { text.into() }
}
