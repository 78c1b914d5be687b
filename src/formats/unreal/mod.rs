//! Unreal's packages, T3D text and C++ sources: the roads and the values in them.
//!
//! The modules build on each other in four steps:
//!
//! 1. `package`, `t3d` and `native` read into the one model of `object` and `property`.
//! 2. `project` finds the other files, `lineage` follows a class to its parents, and `layers` stacks
//!    a component's values as the engine does.
//! 3. `splines`, `chaos` and `follower` read roads and values from those, and `scene` gathers a level's.
//! 4. `drive` decides what the game drives, by `course` (the road and the start), `garage` and
//!    `spawning` (the car), and `driver` (the follower). `driver_search` gathers the classes that may be
//!    any other driver, `steering` tells which of them drive, and `driver_class` reads their values.
//!
//! `level` and `levels` are the ways in.

mod actors;
mod cars;
mod chaos;
mod course;
mod details;
mod discovery;
mod drive;
mod driver;
mod driver_class;
mod driver_search;
mod folders;
mod follower;
mod garage;
mod index;
mod layers;
mod level;
mod levels;
mod lineage;
mod native;
mod object;
mod package;
mod project;
mod property;
mod road_choice;
mod scene;
mod settings;
mod spawning;
mod splines;
mod start;
mod steering;
mod t3d;
mod transform;
mod values;
mod words;

pub use discovery::{Discovery, GameCar, ProjectCar, Reason};
pub use folders::is_project;
pub use follower::is_like_follower;
pub use level::{Level, LevelRoads, from_header, from_package, from_t3d};
pub use levels::{LevelFile, LevelPick, Levels};
pub use native::looks_like_header;
pub use package::is_package;
pub use steering::NoticedDriver;
pub use t3d::looks_like as looks_like_t3d;
