//! Unreal's files. All but those of `real_files` are built by the tests themselves.

mod car_choice;
mod damage;
mod fixtures;
mod follower;
mod game_builder;
mod level_choice;
mod notes;
mod own_driver;
mod package_writer;
mod packages;
mod real_files;
mod reloading;
mod road_choice;
mod text;
mod values;
