//! A planar two-axle car that answers its controls as a Chaos vehicle does.

mod body;
mod car;
mod ideal_lap;
mod mover;
mod params;
mod parts;
mod presets;
mod sketch;
mod speed_table;

pub use body::{Actuation, Body, Chassis, Ground, TyreUsage};
pub use car::{Car, Controls, Response};
pub use ideal_lap::{IdealLap, Limits};
pub use params::{Drive, Engine, Mover, VehicleParams};
pub use parts::{Part, PartText, Slot};
pub use presets::Preset;
pub use sketch::Sketch;
pub use speed_table::SpeedTable;
