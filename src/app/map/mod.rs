//! The map: the road, the run and the car from above, with X to the right and Y down.

mod backdrop;
mod building;
mod canvas;
mod car;
mod driver_marks;
mod editing;
pub mod figures;
mod layers;
mod notes;
mod overlay;
mod pins;
mod placing;
mod ribbon;
mod roads;
mod scenery;
mod start;
mod stops;
mod view;
mod viewport;

pub use notes::NoteDraft;
pub use view::Map;
