//! Why a scenario could not be driven.

use crate::course::CourseError;

/// The longest run, which is over nine hours at 60 frames a second.
pub const MAX_FRAMES: usize = 2_000_000;

/// A run that has no ending. One that merely fails is not an error.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum SimError {
    #[error(transparent)]
    Course(#[from] CourseError),
    #[error(
        "the run passes the limit of {MAX_FRAMES} frames; lower Laps or FrameRate, or raise the top speed"
    )]
    TooLong,
    /// With the time at which it happened, in seconds.
    #[error("the physics ran away at {0:.2} s; check Mass and YawInertia, or raise Substeps")]
    Unstable(f64),
    #[error("the run was cancelled")]
    Cancelled,
}
