//! Making a table's knots independent of how finely it samples its road.
//!
//! A follower steps from knot to knot and curvature is measured between them, so both would
//! otherwise change with the spacing, and with the rounding of the numbers.

mod knots;
mod respace;
mod subdivision;

pub use knots::canonical_knots;
