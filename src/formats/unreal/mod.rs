//! Unreal's packages, T3D text and C++ sources: the roads and the values in them.
//!
//! `package`, `t3d` and `native` read into the one model of `object`. `layers` stacks a
//! component's values as the engine does, and `roads`, `follower` and `chaos` read from that.

mod bytes;
mod chaos;
mod follower;
mod layers;
mod level;
mod native;
mod object;
mod package;
mod project;
mod properties;
mod roads;
mod simulation;
mod t3d;
mod transform;

pub use level::{Level, from_header, from_package, from_t3d};
pub use native::looks_like_header;
pub use package::is_package;
pub use project::{Levels, is_project};
pub use t3d::looks_like as looks_like_t3d;
