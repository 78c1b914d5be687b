//! Ways to take a fault out of a run, so that driving it again shows whether that fault was the cause.

use crate::params::Assignment;

/// One way to drive a run again without a fault.
#[derive(Clone, Debug, PartialEq)]
pub enum Counterfactual {
    /// The driver stays as it is, and the road, the car or the start changes.
    World(WorldChange),
    /// The driver has these values. They should remove the one fault and change little else.
    Values(Vec<Assignment>),
    /// The car is held to a speed in each bend, whatever the driver asks for.
    BendSpeed(BendSpeed),
}

/// A counterfactual that works with any driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorldChange {
    /// The tyres have so much grip that they never slide.
    MoreGrip,
    /// The car is held to the speed that its grip allows in each bend.
    SlowerBends,
    /// There is no shove, and no pull of the handbrake.
    NoUpsets,
    /// All of the road lies at one height.
    LevelRoad,
    /// The car can turn on a much smaller circle.
    MoreLock,
    /// The small car drives it, with the values that it starts with.
    SmallCar,
    /// The car starts in the same place, facing along its path.
    FacingAlong,
    /// Commands reach the car at once.
    NoDelay,
    /// The spline that a driver file reads wraps its distances, and its closest point never jumps.
    NoSplineTraps,
}

/// The speed for a bend: that which gives a sideways acceleration, but no less than a floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BendSpeed {
    pub sideways_mps2: f64,
    pub min_speed_mps: f64,
}

impl BendSpeed {
    /// The speed at a curvature in 1/m. It is infinite on a straight.
    pub fn at(&self, curvature: f64) -> f64 {
        if curvature == 0.0 {
            return f64::INFINITY;
        }
        (self.sideways_mps2 / curvature.abs()).sqrt().max(self.min_speed_mps)
    }
}
