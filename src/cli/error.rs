//! Why a command could not be carried out.

use std::path::PathBuf;

use crate::analysis::tune::TuneError;
use crate::formats::{Cause, FileError};
use crate::sim::SimError;

/// Whatever makes a command exit with 2.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}{}", .0, advice(.0))]
    File(#[from] FileError),
    #[error("{}: it is a driver file and not a road or a session, so give it to --driver", .0.display())]
    DriverAsInput(PathBuf),
    /// A part of a file could not be read, so a verdict on the rest would mislead.
    #[error("it cannot be read whole. {0}")]
    Incomplete(String),
    /// A session's road is not where the session has it.
    #[error("{0}; say where it is with --road-file")]
    Moved(FileError),
    /// The road, which is named as the user gave it, cannot be driven.
    #[error("{road}: {error}")]
    Sim { road: String, error: SimError },
    #[error(transparent)]
    Tune(#[from] TuneError),
    /// An option has a value that does not suit the input.
    #[error("{0}")]
    Usage(String),
    #[error("the window could not be opened: {0}")]
    Window(#[from] eframe::Error),
}

/// The option that mends a fault, to follow its message.
fn advice(error: &FileError) -> &'static str {
    match error.error.cause {
        Cause::NeedsDriver(_) => "; give that file with --driver",
        Cause::OtherDriver { .. } => "; choose its own with --driver",
        _ => "",
    }
}
