//! Why a command could not be carried out.

use crate::formats::FileError;
use crate::sim::SimError;

/// Whatever makes a command exit with 2.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0}; say where it is with --road-file")]
    Moved(FileError),
    #[error("{road}: {error}")]
    Sim { road: String, error: SimError },
    #[error(transparent)]
    Tune(#[from] crate::analysis::tune::TuneError),
    #[error("{0}")]
    Usage(String),
    #[error("the window could not be opened: {0}")]
    Window(#[from] eframe::Error),
}
