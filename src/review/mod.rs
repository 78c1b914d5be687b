//! Pictures of the window, made with no display and no GPU.

mod raster;
mod shot;

pub use raster::Rasteriser;
pub use shot::{ShotError, shot};
