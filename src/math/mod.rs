//! Numbers that are one car or many, and the small pieces of maths built on them.

mod arc_index;
mod bucket;
mod easing;
mod lanes;
mod real;
mod scalar;
mod speed_unit;
mod transpose;
mod trig;
mod units;
mod vector;

pub use arc_index::ArcIndex;
pub use easing::{interp_to, piecewise_linear};
pub use lanes::{LANES, Lanes};
pub use real::{Cell, Mask, Real};
pub use speed_unit::SpeedUnit;
pub use transpose::padded;
pub use units::{GRAVITY, KMH_PER_MPS, M_PER_CM, MPS_PER_MPH};
pub use vector::{V3, rotator};
