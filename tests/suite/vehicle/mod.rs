//! The car: its forces, its gearbox, its timing, and what is read of it from a project.

mod bench;
mod chaos_files;
mod closed_forms;
mod gearbox;
mod timing;

pub use bench::FLAT;
