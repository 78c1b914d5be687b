//! The document: what is driven, how it is looked at, and its history.

mod code;
mod coding;
mod document;
mod drivers;
mod edit;
mod fitting;
mod game;
mod history;
mod marks;
mod opened;
mod parts;
mod portable;
mod review;
mod roads;
mod samples;
mod stash;
mod stashing;
pub mod stored;
mod tune_options;
mod view;

pub use code::DriverCode;
pub use document::{Log, Session, Source};
pub use drivers::DriverChoice;
pub use edit::{Edit, StashEdit};
pub use game::{DriverOffer, GameNote, Topic};
pub use history::History;
pub use marks::{Bookmark, Breakpoint};
pub use opened::OpenedSession;
pub use review::{Before, Review, Setting};
pub use samples::Sample;
pub use stash::Stash;
pub use tune_options::TuneOptions;
pub use view::{Against, Axis, Camera, Chart, View};
