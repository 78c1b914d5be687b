//! Parameter files: the forms that a tuning is exported in, and reading each of them back.

mod assignments;
mod driver_note;
mod driver_text;
mod form;
pub mod line;
mod paste;
mod pins;
mod property;
mod read;
mod syntax;
#[cfg(test)]
mod tests;
mod whose;
mod write;

pub use assignments::{Assignments, Entries, from_entries, only, split_assignment, table};
pub use form::Form;
pub use read::{Imported, is_line, looks_like, read};
pub use syntax::quoted;
pub use whose::{WantedDriver, looks_like_any, names_its_driver, read_for};
pub use write::{Export, Exported, NamedTuning};
