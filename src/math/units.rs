//! Physical constants, and the factors between units.

/// Gravity in m/s², as Unreal has it.
pub const GRAVITY: f64 = 9.8;

/// Kilometres an hour in one metre a second.
pub const KMH_PER_MPS: f64 = 3.6;

/// Metres a second in one mile an hour.
pub const MPS_PER_MPH: f64 = 0.44704;

/// Metres in one of Unreal's centimetres.
pub const M_PER_CM: f64 = 0.01;
