//! Text and bytes, to and from the types above.

pub mod class_files;
pub mod cones;
mod cpp;
pub mod drive_log;
pub mod driver_file;
mod error;
pub mod file;
pub mod game;
pub mod gif;
mod log_choice;
pub mod maps;
pub mod parameters;
pub mod parts_table;
pub mod png;
pub mod point_list;
pub mod poses;
pub mod read_as;
pub mod road_export;
pub mod road_json;
pub mod rules_table;
mod sheet;
pub mod sweep_table;
mod table;
pub mod trace;
pub mod unreal;
pub mod vehicle_file;

pub use error::{Cause, FileError, Located, ReadError, check_header};
