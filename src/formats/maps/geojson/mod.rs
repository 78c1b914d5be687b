//! GeoJSON: its lines, joined wherever they share a position.

mod crs;
mod feature;
mod roads;

pub use roads::{looks_like, read};
