//! The language of driver files, by itself.

mod against_gcc;
mod debugging;
mod faults;
mod generator;
mod harness;
mod interface;
mod lanes;
mod meaning;
mod messages;
mod spline;
