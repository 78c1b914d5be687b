//! Unreal's packages, T3D text and C++ sources: the roads and the values in them.
//!
//! `package`, `t3d` and `native` read into the one model of `object`. `layers` stacks a
//! component's values as the engine does, and `splines`, `follower` and `chaos` read from that.

mod chaos;
mod folders;
mod follower;
mod layers;
mod level;
mod levels;
mod lineage;
mod native;
mod object;
mod package;
mod project;
mod property;
mod simulation;
mod splines;
mod t3d;
mod transform;

pub use folders::is_project;
pub use level::{Level, from_header, from_package, from_t3d};
pub use levels::Levels;
pub use native::looks_like_header;
pub use package::is_package;
pub use t3d::looks_like as looks_like_t3d;
