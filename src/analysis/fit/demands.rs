//! How hard some logs worked their car. Beyond that they say nothing of it.

use crate::math::{GRAVITY, Real};
use crate::telemetry::Frame;
use crate::vehicle::{Drive, VehicleParams};

/// An acceleration is measured over this time, to see past the rounding of the log.
const SPAN_S: f64 = 0.5;
/// Tyres that gave an acceleration may be taken to have this many times as much grip.
const GRIP_PER_DEMAND: f64 = 1.15;
/// A car that uses this share of its grip in a bend has shown its limit.
const AT_THE_LIMIT: f64 = 0.9;
/// A guessed centre of mass is raised by this factor, so that the guess errs toward rolling.
const HEIGHT_MARGIN: f64 = 1.1;

/// The most that the logged car did.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Demands {
    pub speed_mps: f64,
    pub sideways_g: f64,
    pub braking_g: f64,
    pub pulling_g: f64,
}

impl Demands {
    /// Adds the rows of one log.
    pub(super) fn include(&mut self, rows: &[Frame]) {
        for (index, from) in rows.iter().enumerate() {
            self.speed_mps = self.speed_mps.max(from.pose.speed_mps);
            let later = &rows[index..];
            let Some(to) = later.get(later.partition_point(|to| to.time_s < from.time_s + SPAN_S))
            else {
                continue;
            };
            let g_per_mps = 1.0 / ((to.time_s - from.time_s) * GRAVITY);
            let turned_rad = (to.pose.yaw_rad - from.pose.yaw_rad).wrap_angle().abs();
            let slower_mps = from.pose.speed_mps.min(to.pose.speed_mps);
            let gain_g = (to.pose.speed_mps - from.pose.speed_mps) * g_per_mps;
            self.sideways_g = self.sideways_g.max(slower_mps * turned_rad * g_per_mps);
            self.braking_g = self.braking_g.max(-gain_g);
            self.pulling_g = self.pulling_g.max(gain_g);
        }
    }

    /// Whether the logs took this car to the end of its grip in a bend.
    pub(super) fn reach_grip_of(&self, car: &VehicleParams, surface_friction: f32) -> bool {
        self.sideways_g >= AT_THE_LIMIT * car.grip_g(surface_friction)
    }

    /// The most grip that a fit may give a car: what the user gave, or what the logs prove.
    ///
    /// Otherwise it would raise the grip to make up for what the model lacks, such as the load
    /// that braking moves forward, and Auto-tune would take bends on the strength of that.
    pub(super) fn grip_ceiling(&self, given: &VehicleParams, surface_friction: f32) -> GripCeiling {
        let proven = |is_driven: bool| {
            // One axle that pulls the whole car has about half of its weight to do it with.
            let pulling_g = if is_driven { 2.0 * self.pulling_g } else { self.pulling_g };
            let most_g = self.sideways_g.max(self.braking_g).max(pulling_g);
            (GRIP_PER_DEMAND * most_g) as f32 / surface_friction.max(f32::EPSILON)
        };
        GripCeiling {
            front: given.front_friction.max(proven(given.drive == Drive::Front)),
            rear: given.rear_friction.max(proven(given.drive == Drive::Rear)),
        }
    }

    /// A CentreOfMassHeight for a car of unknown height that might roll before it slides, so that
    /// Auto-tune keeps it on its wheels. `None` if it needs none, or the logs disprove the guess.
    pub(super) fn cautious_height_m(
        &self,
        car: &VehicleParams,
        surface_friction: f32,
    ) -> Option<f64> {
        let tipping_g = car.tipping_g() / HEIGHT_MARGIN;
        let might_roll = car.has_wheels() && tipping_g < car.grip_g(surface_friction);
        let is_disproved = self.sideways_g > AT_THE_LIMIT * tipping_g;
        (might_roll && !is_disproved && !car.knows_its_height())
            .then(|| HEIGHT_MARGIN * car.centre_of_mass_height_m())
    }
}

/// The highest friction multiplier for each axle.
#[derive(Clone, Copy, Debug)]
pub struct GripCeiling {
    pub front: f32,
    pub rear: f32,
}

impl GripCeiling {
    /// The car with no more grip than this.
    pub fn on(self, car: VehicleParams) -> VehicleParams {
        VehicleParams {
            front_friction: car.front_friction.min(self.front),
            rear_friction: car.rear_friction.min(self.rear),
            ..car
        }
    }
}
