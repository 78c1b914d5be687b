//! The panels around the map and the plots.

mod debug;
mod driver;
mod editor;
mod findings;
mod game;
mod inspector;
mod menu;
mod param_row;
mod road;
mod route;
mod rules;
mod scenery;
mod stash;
mod summary;
mod transport;
mod tuning;

pub use debug::debug;
pub use editor::editor;
pub use findings::findings;
pub use game::game;
pub use inspector::{details, inspector};
pub use menu::menu;
pub use road::road;
pub use route::route;
pub use rules::rules;
pub use scenery::scenery;
pub use stash::stash;
pub use summary::summary;
pub use transport::transport;
pub use tuning::tuning;
