//! A table of numbers, as a script, an editor or a spreadsheet saves it.

mod cells;
mod header;
mod heading;
mod number;
pub mod point_columns;
mod rows;
mod values;

pub use cells::excerpt;
pub use heading::Heading;
pub use rows::Table;
