//! The car: its forces, its gearbox, its timing, the road's shape, and what is read of it from a project.

mod bench;
mod chaos_files;
mod closed_forms;
mod gearbox;
mod shape;
mod timing;

pub use bench::FLAT;
