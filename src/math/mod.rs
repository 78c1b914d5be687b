//! Numbers that are one car or many, and the small pieces of maths built on them.

mod arc_index;
mod easing;
mod lanes;
mod real;
mod speed_unit;
mod transpose;
mod trig;
mod vector;

pub use arc_index::ArcIndex;
pub use easing::{interp_to, piecewise_linear};
pub use lanes::{LANES, Lanes};
pub use real::{Cell, Mask, Real};
pub use speed_unit::SpeedUnit;
pub use transpose::padded;
pub use vector::{V3, rotator};

/// Gravity in m/s², as Unreal has it.
pub const GRAVITY: f64 = 9.8;

/// Kilometres an hour in one metre a second.
pub const KMH_PER_MPS: f64 = 3.6;

pub const MPS_PER_MPH: f64 = 0.44704;

/// Metres in one of Unreal's centimetres.
pub const M_PER_CM: f64 = 0.01;
