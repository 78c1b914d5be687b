//! Roads from maps and receivers: OpenStreetMap, GeoJSON, GPX, KML and OpenDRIVE.
//!
//! `stream` tells the formats apart. Those that give longitudes and latitudes hand their lines to
//! `lines`, which joins them into a graph and has `flatten` lay that on a flat map.

mod flatten;
mod geojson;
mod gpx;
mod kml;
mod lines;
mod node;
mod opendrive;
mod osm;
mod quantity;
mod salvage;
mod speed_zones;
mod stream;
mod tags;
mod trip;
mod xml;

pub use geojson::{looks_like as looks_like_geojson, read as read_geojson};
pub use lines::Builder;
pub use node::{Node, close_if_a_lap};
pub use osm::{looks_like_json as looks_like_overpass, read_json as read_overpass};
pub use salvage::Salvaged;
pub use stream::{is_streamed, read_file, read_xml};
