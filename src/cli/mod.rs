//! The command line: a file for each subcommand.

mod arguments;
mod check;
mod clip;
mod convert;
mod driver_option;
mod drivers;
mod error;
mod export;
mod fit;
mod info;
mod input;
mod opening;
mod output;
mod parsers;
mod part_option;
mod picture;
mod read_options;
mod reference;
mod remarks;
mod replay;
mod report;
mod route_options;
mod run;
mod scenery_options;
mod shot;
mod sweep;
mod table;
mod table_options;
mod tune;
mod vehicle_option;
mod window;
mod world_options;

pub use arguments::main;
use error::Error;
use input::Input;
use output::Report;
