//! From a project's own C++ class to a first draft of its driver file.
//!
//! ```text
//! text ─ fragments ─▶ bracketed tokens ─ class ─▶ members ─ rewrite ─▶ functions ─ outline ─▶ draft
//! ```

mod class;
mod conditions;
mod defaults;
mod fragments;
mod marks;
mod objects;
mod outline;
mod reach;
mod rewrite;

pub use outline::{Draft, DraftError, draft};
