//! A drive in the game, set beside a simulated one.

mod agreement;
mod comparison;
mod drive;

pub use agreement::{Agreement, LawAgreement};
pub use comparison::Comparison;
pub(super) use comparison::{anchor, clock_shift_s, rms};
pub use drive::DriveLog;
