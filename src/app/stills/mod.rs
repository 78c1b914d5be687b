//! What is drawn for a picture and not for the window: the review card, and the map or a plot alone.

mod card;
mod exporter;
mod map_and_plots;
mod scene;
mod verdict;

pub use card::{CARD_WIDTH, card, card_maps, card_plots};
pub use exporter::{Destination, ImageError, ImageExporter};
pub use map_and_plots::MapAndPlots;
pub use scene::{Scene, Subject};
