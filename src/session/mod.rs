//! The document: what is driven, how it is looked at, and its history.

mod document;
mod history;
mod marks;
mod samples;
pub mod stored;
mod view;
mod wishes;

pub use document::{Log, Session, Source};
pub use history::History;
pub use marks::{Bookmark, Breakpoint};
pub use samples::Sample;
pub use view::{Axis, Camera, Chart, View};
pub use wishes::Wishes;
