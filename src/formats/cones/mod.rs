//! A Formula Student track, given as a table of the cones that line it.
//!
//! Blue cones stand on the left and yellow ones on the right, in any order. Orange ones mark the start.

mod boundaries;
mod read;

pub use read::read;
