//! A road as a table of points, with or without widths.

mod height;
mod layout;
mod read;
mod series;
mod tidy;
mod unnamed;

pub use read::read;
