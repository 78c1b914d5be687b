//! Why a command could not be carried out.

use crate::analysis::tune::TuneError;
use crate::formats::FileError;
use crate::sim::SimError;

/// Whatever makes a command exit with 2.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] FileError),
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
