//! Opening any input, and work that runs beside the window.

mod open;
mod runner;

pub use open::{Contents, Opened, open};
pub use runner::{Driven, Request, Runner};
