//! OpenDRIVE: reference lines with the widths of their lanes, joined by links and junctions.

mod geometry;
mod lanes;
mod network;
mod parser;
mod road;

pub use parser::read;
