//! Asking the user for a path.

use std::pin::Pin;
use std::time::{Duration, Instant};

use super::action::{FileAction, Output};
use crate::app::background::Tasks;
use crate::app::dialogs::{Dialog, PathPrompt};
use crate::app::state::AppState;
use crate::app::{Command, Host};

/// Where there is no system dialog, asking for one is answered like Cancel, but sooner than a
/// person could press it.
const NO_DIALOG_WITHIN: Duration = Duration::from_millis(400);
const MAX_NAME_CHARS: usize = 60;

/// Shows the system's file dialogs, and turns their answers into commands.
#[derive(Default)]
pub struct FileBrowser {
    answers: Tasks<Command>,
    /// What each dialog is made from. It knows the window that the dialog belongs to.
    template: rfd::AsyncFileDialog,
}

impl FileBrowser {
    /// Makes the dialogs stay in front of this window.
    pub fn set_parent(&mut self, window: &eframe::Frame) {
        self.template = rfd::AsyncFileDialog::new().set_parent(window);
    }

    pub fn browse(&mut self, state: &mut AppState, action: FileAction) {
        if Host::of(&state.ctx) == Host::Headless {
            return Self::ask_to_type(state, action);
        }
        let mut dialog = self.template.clone().set_title(action.title());
        // macOS merges all filters into one, which would leave no way to open a file of another name.
        if action.output().is_some() || !cfg!(target_os = "macos") {
            for filter in action.filters() {
                dialog = dialog.add_filter(filter.name, &filter.extensions);
            }
        }
        // macOS wants the dialog made on this thread. Any thread may wait for it.
        let answer: Pin<Box<dyn Future<Output = _> + Send>> = match suggested_name(state, &action) {
            Some(name) => Box::pin(dialog.set_file_name(name).save_file()),
            None => Box::pin(dialog.pick_file()),
        };
        let asked = Instant::now();
        self.answers.start(&state.ctx, "The file dialog", move |_| {
            match pollster::block_on(answer) {
                Some(file) => Command::UseFile(action, file.path().into()),
                None if asked.elapsed() < NO_DIALOG_WITHIN => Command::TypePath(action),
                None => Command::Dismiss,
            }
        });
    }

    /// Asks for the path in a dialog of our own.
    pub fn ask_to_type(state: &mut AppState, action: FileAction) {
        let path = suggested_name(state, &action).and_then(|name| std::path::absolute(name).ok());
        let text = path.map(|path| path.display().to_string()).unwrap_or_default();
        state.dialog = Some(Dialog::Path(PathPrompt::new(action, text)));
    }

    pub fn update(&mut self, state: &mut AppState) {
        state.commands.append(&mut self.answers.take());
    }
}

/// A name for the file that an action writes. `None` if it reads.
fn suggested_name(state: &AppState, action: &FileAction) -> Option<String> {
    if *action == FileAction::SaveCode {
        return Some(code_file_name(&state.work.session().code()?.name));
    }
    // A road names itself, so its name must not steer the path.
    let stem = plain_stem(&state.work.session().scenario.network.name);
    let Output { suffix, extension } = action.output()?;
    Some(format!("{stem}{suffix}.{extension}"))
}

/// A driver's name may have come in a session, so it must not steer the path either.
fn code_file_name(driver: &str) -> String {
    let stem = driver.rsplit_once('.').map_or(driver, |(stem, _)| stem);
    format!("{}.inl", plain_stem(stem))
}

fn plain_stem(name: &str) -> String {
    let plain = |c: char| if c.is_alphanumeric() || c == '_' { c } else { '-' };
    name.chars().take(MAX_NAME_CHARS).map(plain).collect()
}
