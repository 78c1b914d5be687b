//! KML and KMZ, as Google Earth, My Maps and GPS apps save them.

mod archive;
mod coordinates;
mod parser;
mod roads;

pub use archive::unpack;
pub use roads::{read, read_all};
