//! No subcommand: opens the window.

use std::path::PathBuf;

use serde_json::json;

use super::{Error, Input, Report};
use crate::app::{self, Command};
use crate::formats::Cause;
use crate::review::CpuExporter;
use crate::session::{OpenedSession, Sample};

/// Opens the window on the input, and returns when it is closed.
pub fn open(input: &Input) -> Result<Report, Error> {
    match input.load() {
        Ok(loaded) => {
            let has_no_arguments = std::env::args_os().len() == 1;
            let first = has_no_arguments.then_some(Command::Recover);
            app::open_window(loaded.opened, loaded.files, first, &CpuExporter)?;
        }
        Err(Error::DriverAsInput(path)) => open_to_ask(path)?,
        Err(Error::Moved(error)) => open_to_ask(error.path)?,
        Err(Error::File(error))
            if matches!(error.error.cause, Cause::Unclear(_) | Cause::NeedsDriver(_)) =>
        {
            open_to_ask(error.path)?;
        }
        Err(error) => return Err(error),
    }
    Ok(Report::new(String::new(), json!({}), Vec::new()))
}

/// Has the window open the file itself, since it can ask where a road or a driver is, and how a table is read.
fn open_to_ask(path: PathBuf) -> eframe::Result {
    let sample = OpenedSession::sample(Sample::FIRST);
    app::open_window(sample, Vec::new(), Some(Command::OpenPath(path)), &CpuExporter)
}
