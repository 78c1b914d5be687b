//! A driver file as a [`Driver`](super::Driver). The language itself is in [`crate::script`].

mod debugger;
mod declaration;
mod driver_file;
mod findings;
mod guesses;
mod instruments;
pub mod kinds;
mod law;
mod row;
mod tuning;

pub use debugger::Debugger;
pub use driver_file::DriverFile;
pub use law::FileLaw;
pub use tuning::FileTuning;
