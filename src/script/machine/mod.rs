//! Running a compiled driver, for one car or for a car in each lane.

mod driver;
mod log;
mod processor;
mod shapes;
mod trace;
mod traps;

pub use driver::{CarState, Machine, MachineSetup, RoleValues};
pub use shapes::{DebugFigure, DebugShape};
pub use trace::{LineTrace, Trace, WatchValue};
pub use traps::{ClampedDistance, ClosestJump, Traps};
