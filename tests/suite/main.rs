//! Every test that goes through the library's public face, as one program so that it links once.
#![allow(clippy::unwrap_used)]

mod background;
mod bad_input;
mod batches;
mod command_line;
mod debugger;
mod drive_logs;
mod editing;
mod edits;
mod exploring;
mod findings;
mod finish;
mod kml;
mod map_lines;
mod maps;
mod obstacles;
mod pictures;
mod recorded_cases;
mod references;
mod roads;
mod routes;
mod runs;
mod safety;
mod sessions;
mod sharing;
mod small_cars;
mod support;
mod tables;
mod tuning;
mod turns;
mod unreal;
mod upgrades;
mod vehicle;
mod window;
mod world;
mod writing;
