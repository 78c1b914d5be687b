//! What every part of the window may read and change.

use std::path::{Path, PathBuf};

use super::background::Tasks;
use super::dialogs::Dialog;
use super::notices::Notices;
use super::{Command, Workspace};
use crate::sim::Progress;

const MAX_RECENT: usize = 10;

/// The state that the window's parts share. They reach each other only by sending commands.
pub struct AppState {
    pub ctx: egui::Context,
    pub work: Workspace,
    pub notices: Notices,
    /// The question that stops the window until it is answered.
    pub dialog: Option<Dialog>,
    /// The commands that have yet to be carried out, oldest first.
    pub commands: Vec<Command>,
    /// The files that were opened or saved, newest first.
    pub recent: Vec<PathBuf>,
    /// The files that values were imported from, which no output may replace.
    pub imported: Vec<PathBuf>,
}

impl AppState {
    pub fn new(ctx: &egui::Context, work: Workspace) -> Self {
        Self {
            ctx: ctx.clone(),
            work,
            notices: Notices::default(),
            dialog: None,
            commands: Vec::new(),
            recent: Vec::new(),
            imported: Vec::new(),
        }
    }

    pub fn send(&mut self, command: impl Into<Command>) {
        self.commands.push(command.into());
    }

    /// Starts long work that the user can watch and cancel. It takes the place of the last such work.
    pub fn start_with_progress<T: Send + 'static>(
        &mut self,
        tasks: &mut Tasks<T>,
        title: &str,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) {
        let progress = tasks.start(&self.ctx, title, work);
        self.notices.show_progress(title, &progress);
    }

    /// Puts a file at the top of the recent ones.
    pub fn remember(&mut self, path: &Path) {
        let Ok(path) = std::path::absolute(path) else { return };
        self.recent.retain(|known| *known != path);
        self.recent.insert(0, path);
        self.recent.truncate(MAX_RECENT);
    }

    /// The files that no output may replace.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let mut inputs = self.work.session().inputs();
        inputs.extend_from_slice(&self.imported);
        if let Some(own) = self.work.file() {
            inputs.push(own.clone());
        }
        inputs
    }
}
