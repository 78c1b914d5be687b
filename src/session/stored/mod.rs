//! A session as TOML.

mod drivers;
mod layout;
mod read;
mod write;

pub use read::{Stored, looks_like, read, read_tuning, read_with};
pub use write::write;
pub(super) use write::write_portable;
