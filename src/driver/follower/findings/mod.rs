//! The faults that only the follower has.

mod all;
mod path;
mod speed;
mod steering;

pub use all::all;
