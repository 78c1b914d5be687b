//! The command line: a file for each subcommand.

mod arguments;
mod check;
mod clip;
mod convert;
mod error;
mod export;
mod fit;
mod info;
mod input;
mod output;
mod parsers;
mod picture;
mod reference;
mod replay;
mod report;
mod road_options;
mod run;
mod shot;
mod sweep;
mod table;
mod tune;
mod world_options;

pub use arguments::main;
use error::Error;
use input::Input;
use output::Report;
