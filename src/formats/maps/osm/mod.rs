//! OpenStreetMap, as XML, as PBF and as Overpass's JSON.
//!
//! Each reader fills an `Extract`, which takes nodes, ways and relations in any order.

mod extract;
mod overpass;
mod pbf;
mod restriction;
mod xml;

pub use overpass::{looks_like as looks_like_json, read as read_json};
pub use pbf::read as read_pbf;
pub use xml::read as read_xml;
