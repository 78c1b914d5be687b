//! Our own road format.

mod read;
mod schema;
mod to_world;
mod write;

pub use read::read;
pub use write::write;
