//! The drivers: the code that steers a car and works its pedals.
//!
//! Each driver is a folder here, and implements [`Driver`] to declare its parameters, signals,
//! marks on the map, findings, cures, first guesses and export. The rest of the program holds a
//! [`Tuning`] and steps a [`Controller`], and knows no driver by name.

mod catalogue;
mod columns;
mod component;
mod controller;
pub mod file;
pub mod follower;
mod guess;
mod interface;
mod readout;
mod senses;
mod tuning;

pub use component::Component;
pub use controller::Controller;
pub use guess::{Guess, GuessContext};
pub use interface::{Diagnosis, Driver, Featured, Instruments, Navigation, Parameters, Tunable};
pub use readout::{Angle, KeyEntry, Mark, Note, NoteContext, SpeedReason, Symbol};
pub use senses::{Lines, Senses};
pub use tuning::Tuning;
