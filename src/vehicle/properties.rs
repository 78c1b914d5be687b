//! What follows from a car's values: its size, its grip and its forces.

use super::axles::Axles;
use super::params::{Drive, Engine, Mover, VehicleParams};
use crate::math::{GRAVITY, piecewise_linear};

const AIR_DENSITY_KG_PER_M3: f64 = 1.225;
/// The grip of a mover that has no tyres.
const NEVER_SLIDES_G: f64 = 100.0;
/// A body is this many wheelbases long, with a third of one beyond each axle.
const LENGTH_PER_WHEELBASE: f32 = 1.66;
/// The wheelbase of a full-size car.
const FULL_WHEELBASE_M: f32 = 2.642;
/// A car of this share of full size could use a public road.
const ROAD_CAR_SIZE: f32 = 0.6;
/// An ordinary car's centre of mass is this many wheelbases above the ground.
const HEIGHT_PER_WHEELBASE: f64 = 0.19;
/// An ordinary car's wheels are this share of its width apart.
const TRACK_PER_WIDTH: f64 = 0.89;
/// A SlipDamping that is too high ever to limit a tyre.
const UNDAMPED_PER_S: f64 = 1e9;
const MAX_GEARS: usize = 32;
/// An engine that cannot reach its ChangeUpRPM changes up at this share of its MaxRPM.
const FALLBACK_CHANGE_UP_SHARE: f64 = 0.9;

impl VehicleParams {
    /// Whether it has tyres that can slide, an engine and brakes.
    pub fn has_wheels(&self) -> bool {
        self.mover == Mover::Wheels
    }

    /// Whether it can leave its path, as to pass something. A rail's cart cannot.
    pub fn can_steer(&self) -> bool {
        self.mover != Mover::Rail
    }

    /// Says so if the values contradict each other.
    pub fn warning(&self) -> Option<String> {
        let Self { idle_rpm, max_rpm, change_up_rpm, .. } = self;
        if self.engine == Engine::Geared && idle_rpm > max_rpm {
            Some(format!(
                "IdleRPM ({idle_rpm}) is above MaxRPM ({max_rpm}), so the engine gives no drive"
            ))
        } else if self.never_reaches_change_up() {
            Some(format!(
                "ChangeUpRPM ({change_up_rpm}) is above MaxRPM ({max_rpm}), so a Chaos car would \
                stay in first gear. Here it changes up at {:.0} RPM",
                f64::from(*change_up_rpm) * self.change_rpm_scale()
            ))
        } else if self.has_gearbox() && self.gears.len() > MAX_GEARS {
            Some(format!("Only the first {MAX_GEARS} of the Gears are used"))
        } else {
            None
        }
    }

    fn never_reaches_change_up(&self) -> bool {
        self.engine == Engine::Geared && self.gears.len() > 1 && self.change_up_rpm > self.max_rpm
    }

    /// What ChangeUpRPM and ChangeDownRPM are multiplied by, so that the engine can reach them.
    pub(super) fn change_rpm_scale(&self) -> f64 {
        if self.never_reaches_change_up() {
            FALLBACK_CHANGE_UP_SHARE * f64::from(self.max_rpm) / f64::from(self.change_up_rpm)
        } else {
            1.0
        }
    }

    /// The forward ratios that are used.
    pub(super) fn forward_gears(&self) -> &[f32] {
        &self.gears[..self.gears.len().min(MAX_GEARS)]
    }

    pub fn wheelbase_m(&self) -> f32 {
        self.front_axle_distance + self.rear_axle_distance
    }

    /// Its length from bumper to bumper.
    pub fn length_m(&self) -> f32 {
        LENGTH_PER_WHEELBASE * self.wheelbase_m()
    }

    /// Its wheelbase against a full-size car's. Any car that could use a public road counts as 1.
    pub fn size(&self) -> f32 {
        let size = self.wheelbase_m() / FULL_WHEELBASE_M;
        if size < ROAD_CAR_SIZE { size } else { 1.0 }
    }

    /// The steady sideways acceleration, in g, at which the first axle slides.
    pub fn grip_g(&self, surface_friction: f32) -> f64 {
        if !self.has_wheels() {
            return NEVER_SLIDES_G;
        }
        f64::from(self.front_friction.min(self.rear_friction)) * f64::from(surface_friction)
    }

    /// Whether the height of its centre of mass was read, fitted or set, and so is no guess.
    pub fn knows_its_height(&self) -> bool {
        self.centre_of_mass_height > 0.0
    }

    /// CentreOfMassHeight, or else a guess.
    pub fn centre_of_mass_height_m(&self) -> f64 {
        if self.knows_its_height() {
            self.centre_of_mass_height.into()
        } else {
            HEIGHT_PER_WHEELBASE * f64::from(self.wheelbase_m())
        }
    }

    /// TrackWidth, or else a guess.
    pub fn track_width_m(&self) -> f64 {
        if self.track_width > 0.0 {
            self.track_width.into()
        } else {
            TRACK_PER_WIDTH * f64::from(self.chassis_width)
        }
    }

    /// The steady sideways acceleration, in g, at which its inner wheels lift on level ground.
    pub fn tipping_g(&self) -> f64 {
        self.track_width_m() / (2.0 * self.centre_of_mass_height_m())
    }

    /// The hardest that the car can brake on the level.
    pub fn braking_mps2(&self, surface_friction: f32) -> f64 {
        let mass_kg = f64::from(self.mass);
        let brakes_n = self.brakes_n();
        let grip_mps2 = self.axle_grip_mps2(surface_friction);
        (brakes_n.front / mass_kg).min(grip_mps2.front)
            + (brakes_n.rear / mass_kg).min(grip_mps2.rear)
    }

    /// The hardest that the driven wheels can pull before they spin.
    pub fn traction_mps2(&self, surface_friction: f32) -> f64 {
        let grip_mps2 = self.axle_grip_mps2(surface_friction);
        match self.drive {
            Drive::Rear => grip_mps2.rear,
            Drive::Front => grip_mps2.front,
            Drive::All if self.front_rear_split == 0.0 => grip_mps2.front,
            Drive::All if self.front_rear_split == 1.0 => grip_mps2.rear,
            Drive::All => grip_mps2.front + grip_mps2.rear,
        }
    }

    /// The radius that the centre of mass turns on at full lock and a crawl.
    pub fn turning_radius_m(&self) -> f64 {
        if !self.has_wheels() {
            return 0.0;
        }
        let lock_rad = f64::from(self.max_steer_angle * self.steer_share_at_lock).to_radians()
            * piecewise_linear(&self.steering_curve, 0.0);
        (f64::from(self.wheelbase_m()) / lock_rad.tan()).hypot(self.rear_axle_distance.into())
    }

    /// The most that each axle can speed up or slow down the whole car.
    fn axle_grip_mps2(&self, surface_friction: f32) -> Axles<f64> {
        let grip_mps2 = |load_share: f64, tyre_friction: f32| {
            load_share * f64::from(tyre_friction) * f64::from(surface_friction) * GRAVITY
        };
        let load_shares = self.load_shares();
        Axles {
            front: grip_mps2(load_shares.front, self.front_friction),
            rear: grip_mps2(load_shares.rear, self.rear_friction),
        }
    }

    /// The share of the weight that is on each axle.
    pub(super) fn load_shares(&self) -> Axles<f64> {
        let front_m = f64::from(self.front_axle_distance);
        let rear_m = f64::from(self.rear_axle_distance);
        Axles { front: rear_m / (front_m + rear_m), rear: front_m / (front_m + rear_m) }
    }

    /// The load that moves to the rear axle for each newton that pushes the car forward.
    pub(super) fn load_transfer(&self) -> f64 {
        f64::from(self.wheel_load_ratio) * self.centre_of_mass_height_m()
            / f64::from(self.wheelbase_m())
    }

    /// The share of the drive that goes to each axle.
    pub(super) fn drive_shares(&self) -> Axles<f64> {
        if self.drive == Drive::All {
            let rear = f64::from(self.front_rear_split);
            Axles { front: 1.0 - rear, rear }
        } else {
            self.driven_wheel_shares()
        }
    }

    /// The share of the driven wheels that is on each axle. The engine brakes them all alike.
    pub(super) fn driven_wheel_shares(&self) -> Axles<f64> {
        match self.drive {
            Drive::Rear => Axles { front: 0.0, rear: 1.0 },
            Drive::Front => Axles { front: 1.0, rear: 0.0 },
            Drive::All => Axles::splat(0.5),
        }
    }

    /// The full brake's force on each axle.
    pub(super) fn brakes_n(&self) -> Axles<f64> {
        Axles {
            front: axle_force_n(self.front_brake_torque, self.front_wheel_radius),
            rear: axle_force_n(self.rear_brake_torque, self.rear_wheel_radius),
        }
    }

    /// The full handbrake's force, which is on the rear axle.
    pub(super) fn handbrake_n(&self) -> f64 {
        axle_force_n(self.handbrake_torque, self.rear_wheel_radius)
    }

    /// The most that an axle pushes for each m/s of its sideways speed.
    pub(super) fn slip_n_per_mps(&self) -> f64 {
        let per_s = if self.slip_damping > 0.0 { self.slip_damping.into() } else { UNDAMPED_PER_S };
        f64::from(self.mass) * per_s
    }

    /// The drag at 1 m/s. It grows with the square of the speed.
    pub(super) fn drag_n(&self) -> f64 {
        let area_m2 = f64::from(self.chassis_width) * f64::from(self.chassis_height);
        0.5 * AIR_DENSITY_KG_PER_M3 * area_m2 * f64::from(self.drag_coefficient)
    }
}

fn axle_force_n(wheel_torque_nm: f32, radius_m: f32) -> f64 {
    2.0 * f64::from(wheel_torque_nm) / f64::from(radius_m)
}
