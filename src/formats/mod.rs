//! Text and bytes, to and from the types above. Nothing here touches a disk but [`file`].

mod error;
pub mod file;
pub mod parameters;
pub mod png;
pub mod point_list;
pub mod poses;
pub mod road_json;
mod table;
pub mod trace;
pub mod vehicle_file;

pub use error::{Cause, FileError, Located, ReadError, check_header};
