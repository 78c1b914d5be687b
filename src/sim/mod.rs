//! From a scenario to a recorded run, or to a batch of runs.

mod batch;
mod clock;
mod delay;
mod encounters;
mod error;
mod joining;
mod judge;
mod key_figure;
mod param;
mod progress;
mod recorder;
mod replay;
mod run;
mod scenario;
mod setup;
mod start;
mod stepper;
mod summary;
mod tally;
mod tracker;
mod verdict;
mod what_if;

pub use batch::Batch;
pub use error::{MAX_FRAMES, SimError};
pub use key_figure::KeyFigure;
pub use param::{Owner, Param};
pub use progress::Progress;
pub use recorder::Recorder;
pub use replay::{Replay, track};
pub use run::{Run, Simulator};
pub use scenario::Scenario;
pub use setup::Setup;
pub use summary::{Summary, Trial};
pub use verdict::{Failure, error_text};
pub use what_if::WhatIf;
