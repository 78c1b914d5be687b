//! The fastest speed profile along a line, for a point mass inside a friction circle.

use super::ground::RoadShape;
use super::params::VehicleParams;
use super::speed_table::best_drive_n;
use crate::math::{GRAVITY, Real};
use crate::road::{CentreLine, Place, Station};

/// What bounds a car's speed along a line.
#[derive(Clone, Debug)]
pub struct Limits {
    /// One or more, in order along the line.
    stretches: Vec<Bounds>,
    mass_kg: f64,
    car: VehicleParams,
    /// The drag at 1 m/s.
    drag_n: f64,
    /// The most that the tyres may push sideways, whatever their load.
    sideways_cap_mps2: f64,
}

/// The road's own limits, from some distance along the line until the next stretch begins.
#[derive(Clone, Copy, Debug)]
pub struct StretchLimits {
    pub from_m: f64,
    pub friction: f32,
    pub top_speed_mps: f64,
}

/// What holds under the car's own weight, from some distance along the line until the next stretch begins.
#[derive(Clone, Debug)]
struct Bounds {
    from_m: f64,
    /// The radius of the friction circle.
    grip_mps2: f64,
    /// The most of that which a bend may take before the car slides or rolls.
    sideways_mps2: f64,
    top_speed_mps: f64,
    /// The most that the driven wheels can put down.
    traction_mps2: f64,
    brake_mps2: f64,
}

impl Limits {
    /// The same limits all along the line.
    pub fn new(car: &VehicleParams, friction: f32, top_speed_mps: f64) -> Self {
        Self::over(car, [StretchLimits { from_m: 0.0, friction, top_speed_mps }].into_iter())
    }

    /// There must be one stretch at least.
    pub fn over(car: &VehicleParams, stretches: impl Iterator<Item = StretchLimits>) -> Self {
        let can_roll = car.has_wheels() && car.knows_its_height();
        let tipping_g = if can_roll { car.tipping_g() } else { f64::INFINITY };
        let bounds = |StretchLimits { from_m, friction, top_speed_mps }| Bounds {
            from_m,
            grip_mps2: car.grip_g(friction) * GRAVITY,
            sideways_mps2: car.grip_g(friction).min(tipping_g) * GRAVITY,
            top_speed_mps,
            traction_mps2: car.traction_mps2(friction),
            brake_mps2: car.braking_mps2(friction),
        };
        Self {
            stretches: stretches.map(bounds).collect(),
            mass_kg: car.mass.into(),
            car: car.clone(),
            drag_n: car.drag_n(),
            sideways_cap_mps2: f64::INFINITY,
        }
    }

    /// These limits, with no bend taken at more than a sideways acceleration.
    pub fn with_sideways_cap(mut self, cap_mps2: f64) -> Self {
        self.sideways_cap_mps2 = self.sideways_cap_mps2.min(cap_mps2);
        self
    }

    fn at(&self, station: &Station) -> &Bounds {
        let index = self.stretches[1..].partition_point(|bounds| bounds.from_m <= station.along_m);
        &self.stretches[index]
    }

    /// Only tyres heed the road's shape.
    fn shape(&self, station: &Station) -> RoadShape {
        let is_shaped = station.bank_rad() != 0.0 || station.vertical_curvature != 0.0;
        if is_shaped && self.car.has_wheels() { RoadShape::at(station) } else { RoadShape::LEVEL }
    }

    /// The load on the tyres, as a multiple of the car's weight.
    fn load(&self, speed_mps: f64, station: &Station) -> f64 {
        (self.shape(station).load_mps2(speed_mps) / GRAVITY).max(0.0)
    }

    /// The speed at which the road takes all of the car's grip: √(μgR) in a level bend, and on a
    /// straight crest that of leaving the ground. A level straight has none.
    pub fn grip_speed_mps(&self, station: &Station) -> f64 {
        let shape = self.shape(station);
        let grip_g = self.at(station).sideways_mps2 / GRAVITY;
        // What the tyres must give and what they can give both grow with the square of the speed.
        let speed_mps = |spare_at_rest_mps2: f64, loss_per_m: f64| {
            if loss_per_m > 0.0 {
                (spare_at_rest_mps2 / loss_per_m).max(0.0).sqrt()
            } else {
                f64::INFINITY
            }
        };
        let toward = |side: f64| {
            let help_mps2 = side * shape.bank_pull_mps2;
            let curvature = side * (station.curvature - shape.bank_curvature);
            let by_grip_mps = speed_mps(
                grip_g * shape.weight_mps2 + help_mps2,
                curvature - grip_g * shape.normal_curvature,
            );
            by_grip_mps.min(speed_mps(self.sideways_cap_mps2 + help_mps2, curvature))
        };
        toward(1.0).min(toward(-1.0))
    }

    /// The grip that a bend leaves for driving or braking.
    fn spare_grip_mps2(&self, speed_mps: f64, station: &Station) -> f64 {
        let grip_mps2 = self.at(station).grip_mps2 * self.load(speed_mps, station);
        let sideways_mps2 = speed_mps * speed_mps * station.curvature
            - self.shape(station).sideways_mps2(speed_mps);
        (grip_mps2.powi(2) - sideways_mps2.powi(2)).max(0.0).sqrt()
    }

    /// What drag and the slope take from the speed between two stations.
    fn resistance_mps2(&self, speed_mps: f64, from: &Station, to: &Station) -> f64 {
        let rise_m = to.position.z - from.position.z;
        let drag_mps2 = self.drag_n * speed_mps * speed_mps / self.mass_kg;
        let damping_mps2 = f64::from(self.car.linear_damping) * speed_mps;
        drag_mps2 + damping_mps2 + GRAVITY * rise_m / (to.along_m - from.along_m)
    }

    /// The most speed that a car which leaves `from` at `speed_mps` can have at `to`.
    fn reachable_mps(&self, speed_mps: f64, from: &Station, to: &Station) -> f64 {
        let engine_mps2 = best_drive_n(&self.car, speed_mps) / self.mass_kg;
        let traction_mps2 = self.at(from).traction_mps2 * self.load(speed_mps, from);
        let pull_mps2 = engine_mps2.min(traction_mps2).min(self.spare_grip_mps2(speed_mps, from));
        let gain_mps2 = pull_mps2 - self.resistance_mps2(speed_mps, from, to);
        speed_after_mps(speed_mps, gain_mps2, to.along_m - from.along_m)
    }

    /// The most speed at `from` that a car can bring down to `speed_mps` by `to`.
    fn brakable_mps(&self, speed_mps: f64, from: &Station, to: &Station) -> f64 {
        let brake_mps2 = self.at(from).brake_mps2.min(self.spare_grip_mps2(speed_mps, to));
        let loss_mps2 = brake_mps2 + self.resistance_mps2(speed_mps, from, to);
        speed_after_mps(speed_mps, loss_mps2, to.along_m - from.along_m)
    }
}

fn speed_after_mps(speed_mps: f64, gain_mps2: f64, distance_m: f64) -> f64 {
    (speed_mps * speed_mps + 2.0 * gain_mps2 * distance_m).max(0.0).sqrt()
}

/// Gives the two ends of a line the slower of their speeds.
fn join_ends(speeds_mps: &mut [f64]) {
    if let [first, .., last] = speeds_mps {
        *first = first.min(*last);
        *last = *first;
    }
}

/// The fastest that a car could drive a line, by a pass forward for its drive and one back for
/// its brakes.
#[derive(Clone, Debug)]
pub struct IdealLap {
    /// The speed at each station of the line.
    speeds_mps: Vec<f64>,
    /// `None` if the car cannot get round at all.
    pub time_s: Option<f64>,
}

impl IdealLap {
    /// A flying lap of a loop. On an open line it is from rest at `start_edge` to rest at the end.
    pub fn new(line: &CentreLine, start_edge: usize, limits: &Limits) -> Self {
        let stations = line.stations();
        let edges = stations.len() - 1;
        let mut speeds: Vec<_> = stations
            .iter()
            .map(|station| limits.grip_speed_mps(station).min(limits.at(station).top_speed_mps))
            .collect();
        let driven = if line.closed() { 0..edges } else { start_edge..edges };
        if !line.closed() {
            speeds[..=start_edge].fill(0.0);
            speeds[edges] = 0.0;
        }
        // A second time round carries the speed at the joint into the lap, wherever the joint is.
        let rounds = if line.closed() { 2 } else { 1 };
        for _ in 0..rounds {
            for edge in driven.clone() {
                let limit_mps =
                    limits.reachable_mps(speeds[edge], &stations[edge], &stations[edge + 1]);
                speeds[edge + 1] = speeds[edge + 1].min(limit_mps);
            }
            join_ends(&mut speeds);
        }
        for _ in 0..rounds {
            for edge in driven.clone().rev() {
                let limit_mps =
                    limits.brakable_mps(speeds[edge + 1], &stations[edge], &stations[edge + 1]);
                speeds[edge] = speeds[edge].min(limit_mps);
            }
            join_ends(&mut speeds);
        }
        let edge_time_s = |edge: usize| {
            let length_m = stations[edge + 1].along_m - stations[edge].along_m;
            2.0 * length_m / (speeds[edge] + speeds[edge + 1])
        };
        let time_s: f64 = driven.map(edge_time_s).sum();
        Self { speeds_mps: speeds, time_s: time_s.is_finite().then_some(time_s) }
    }

    /// The ideal speed at a place on the line that it was made for.
    pub fn speed_mps(&self, place: &Place) -> f64 {
        self.speeds_mps[place.edge].lerp(self.speeds_mps[place.edge + 1], place.share)
    }
}
