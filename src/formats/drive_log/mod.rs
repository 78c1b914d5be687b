//! A log of a drive in the game.
//!
//! `read` finds the `columns`, works out their `units` and axes against the road, tells the `cars`
//! apart, and makes the `poses` and the `inputs` of one of them.

mod cars;
mod columns;
mod inputs;
mod poses;
mod read;
mod row;
mod units;

pub use super::log_choice::{LogChoice, Question};
pub use columns::LogRole;
pub use read::{looks_like, read};
