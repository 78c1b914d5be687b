//! Whether a car stays on its wheels: leaving the ground, and tipping over.
//!
//! The body stays planar. Its height and its lean are worked out beside it, once a frame.

use super::ground::{Ground, Pull, Terrain};
use super::lane_params::LaneParams;
use super::params::VehicleParams;
use crate::math::{GRAVITY, Mask, Real};

/// A car whose inner wheels have lifted by this angle is taken to roll over.
const TIPPED_RAD: f64 = 5.0_f64.to_radians();
/// A body's radius of gyration in roll, as a share of its track's width.
const GYRATION_PER_TRACK: f64 = 1.0 / 3.0;

/// How a car stands on the road in one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stance<R = f64> {
    /// The load on the tyres, as a multiple of the car's weight.
    pub load: R,
    /// How far it is above the road. It is 0 unless the car is in the air.
    pub height_m: R,
    /// How far it leans with its inner wheels lifted, to either side.
    pub lean_rad: R,
}

impl<R: Real> Stance<R> {
    /// On all wheels on level ground, in numbers of the same kind as `like`.
    #[inline(always)]
    pub fn level(like: R) -> Self {
        Self {
            load: like.constant(1.0),
            height_m: like.constant(0.0),
            lean_rad: like.constant(0.0),
        }
    }

    /// The cars that have leant too far to come back.
    #[inline(always)]
    pub fn has_tipped(&self) -> R::Mask {
        !self.lean_rad.below(TIPPED_RAD)
    }
}

/// A car's stance, and how that is changing.
#[derive(Clone, Copy, Debug)]
pub struct Footing<R = f64> {
    pub stance: Stance<R>,
    /// How fast it moves away from the road.
    climb_mps: R,
    lean_rad_per_s: R,
    /// The sideways acceleration that lifts its inner wheels, under its own weight.
    tipping_mps2: R,
    /// How fast its lean gathers speed, for each m/s² beyond that.
    lean_per_m: R,
}

impl<R: Real> Footing<R> {
    /// Cars that stand on all their wheels, with the values of each lane in turn.
    pub fn new(cars: &[&VehicleParams], like: R) -> Self {
        let lanes = LaneParams::new(cars, like);
        let lean_per_m = |car: &VehicleParams| {
            let height_m = car.centre_of_mass_height_m();
            let track_m = car.track_width_m();
            // It pivots on its outer wheels.
            let inertia_m2 =
                height_m.powi(2) + (track_m / 2.0).powi(2) + (GYRATION_PER_TRACK * track_m).powi(2);
            height_m / inertia_m2
        };
        Self {
            stance: Stance::level(like),
            climb_mps: like.constant(0.0),
            lean_rad_per_s: like.constant(0.0),
            tipping_mps2: lanes.each(|car| car.tipping_g() * GRAVITY),
            lean_per_m: lanes.each(lean_per_m),
        }
    }

    /// Follows the road's shape for a frame, and gives what that makes of the `ground`.
    /// A car that the road falls away from flies, with no grip and no pull, until it meets the road again.
    #[inline(always)]
    pub fn ride(
        &mut self,
        ground: Ground<R>,
        terrain: Terrain<R>,
        speed_mps: R,
        dt_s: f64,
    ) -> Ground<R> {
        let load_mps2 = terrain.shape.load_mps2(speed_mps);
        let climb_mps = self.climb_mps - load_mps2 * dt_s;
        let height_m = self.stance.height_m + climb_mps * dt_s;
        let flies = height_m.above(0.0);
        self.climb_mps = climb_mps.only_if(flies);
        self.stance.height_m = height_m.only_if(flies);
        self.stance.load = (load_mps2 * (1.0 / GRAVITY)).at_least(0.0).only_if(!flies);

        let sideways_mps2 = terrain.shape.sideways_mps2(speed_mps);
        Ground {
            friction: ground.friction * self.stance.load,
            pull: Pull {
                x_mps2: terrain.right_x.mul_add(sideways_mps2, ground.pull.x_mps2).only_if(!flies),
                y_mps2: terrain.right_y.mul_add(sideways_mps2, ground.pull.y_mps2).only_if(!flies),
            },
        }
    }

    /// Leans for a frame in which the tyres push sideways so hard. A jolt lifts the inner wheels
    /// only a little, and they come down again.
    #[inline(always)]
    pub fn lean(&mut self, sideways_mps2: R, dt_s: f64) {
        let excess_mps2 = (-self.tipping_mps2).mul_add(self.stance.load, sideways_mps2.abs());
        if !excess_mps2.max(self.stance.lean_rad).above(0.0).any() {
            return;
        }
        std::hint::cold_path();
        let rate = self.lean_rad_per_s + excess_mps2 * self.lean_per_m * dt_s;
        let lean_rad = self.stance.lean_rad + rate * dt_s;
        self.lean_rad_per_s = rate.only_if(lean_rad.above(0.0) & lean_rad.below(TIPPED_RAD));
        self.stance.lean_rad = lean_rad.within(0.0, TIPPED_RAD);
    }
}
