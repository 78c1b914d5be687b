//! A planar two-axle car that answers its controls as a Chaos vehicle does, and two simpler movers.
//!
//! [`VehicleParams`] holds the values that a user sets. A [`Car`] is made from those, and stepped.

mod axles;
mod body;
mod car;
mod controls;
mod footing;
mod gearbox;
mod ground;
mod ideal_lap;
mod lane_params;
mod params;
mod parts;
mod pawn;
mod presets;
mod properties;
mod rail;
mod sketch;
mod speed_table;
mod tables;
mod timestep;
mod wheeled;

pub use axles::Axles;
pub use body::{Actuation, Body, Chassis, TyreUsage};
pub use car::Car;
pub use controls::{Controls, Response, ShapedSteer};
pub use footing::{Footing, Stance};
pub use ground::{Ground, Pull, RoadShape, Terrain};
pub use ideal_lap::{IdealLap, Limits, StretchLimits};
pub use params::{Drive, Engine, Mover, VehicleParams};
pub use parts::{Part, PartText, Slot};
pub use presets::Preset;
pub use sketch::Sketch;
pub use tables::CarTables;
pub use timestep::{StepLimits, Substeps, Timestep};
