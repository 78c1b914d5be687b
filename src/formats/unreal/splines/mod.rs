//! Landscape splines and spline components, as graphs in world space.

mod builder;
pub mod component;
pub mod landscape;

pub use builder::tell_points_apart;
