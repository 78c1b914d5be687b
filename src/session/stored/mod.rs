//! A session as TOML.

mod layout;
mod read;
mod write;

pub use read::{Stored, looks_like, read};
pub use write::write;
