//! Pictures, clips and reports, made with no display and no GPU.

mod clip;
mod exporter;
mod offscreen_ui;
mod raster;
mod report;
mod shot;

pub use clip::{Clip, ClipFormat, SavedClip};
pub use exporter::CpuExporter;
pub use raster::Rasteriser;
pub use report::report;
pub use shot::{card, check_frame, part, window};
