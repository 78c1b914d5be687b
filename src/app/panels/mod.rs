//! The panels around the map and the plots.

mod game;
mod inspector;
mod menu;
mod param_row;
mod road;
mod summary;
mod transport;
mod tuning;

pub use game::game;
pub use inspector::inspector;
pub use menu::menu;
pub use road::road;
pub use summary::summary;
pub use transport::transport;
pub use tuning::tuning;
