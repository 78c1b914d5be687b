//! The map: the road, the run and the car from above, with X to the right and Y down.

mod backdrop;
mod car;
mod driver_marks;
mod editing;
pub mod figures;
mod layers;
mod marks;
mod notes;
mod overlay;
mod placing;
mod ribbon;
mod scenery;
mod start;
mod stops;
mod view;
mod viewport;

pub use view::Map;
