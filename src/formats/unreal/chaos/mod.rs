//! A Chaos vehicle's values, as our car's.

mod curves;
mod numbers;
mod reader;
mod unsimulated;

pub use reader::read;
