//! The fastest speed profile along a line, for a point mass inside a friction circle.

use super::{SpeedTable, VehicleParams};
use crate::math::{GRAVITY, Real};
use crate::road::{CentreLine, Place, Station};

/// What bounds the profile.
#[derive(Clone, Debug)]
pub struct Limits {
    /// One or more, in order along the line.
    stretches: Vec<Bounds>,
    mass_kg: f64,
    table: SpeedTable,
    drag_n: f64,
}

#[derive(Clone, Debug)]
struct Bounds {
    from_m: f64,
    grip_mps2: f64,
    /// The most of that which a bend may take.
    sideways_mps2: f64,
    top_speed_mps: f64,
    /// The most that the driven wheels can put down.
    traction_mps2: f64,
    brake_mps2: f64,
}

impl Limits {
    pub fn new(car: &VehicleParams, surface_friction: f32, top_speed_mps: f64) -> Self {
        Self::over(car, [(0.0, surface_friction, top_speed_mps)].into_iter())
    }

    /// Each of one or more stretches has its start, its friction and its top speed.
    pub fn over(car: &VehicleParams, stretches: impl Iterator<Item = (f64, f32, f64)>) -> Self {
        let bounds = |(from_m, friction, top_speed_mps)| {
            let driven = (0..2).filter(|&axle| car.drive_shares()[axle] > 0.0);
            Bounds {
                from_m,
                grip_mps2: car.grip_g(friction) * GRAVITY,
                sideways_mps2: car.grip_g(friction) * GRAVITY,
                top_speed_mps,
                traction_mps2: driven.map(|axle| car.axle_grip_mps2(axle, friction)).sum(),
                brake_mps2: car.braking_mps2(friction),
            }
        };
        Self {
            stretches: stretches.map(bounds).collect(),
            mass_kg: car.mass.into(),
            table: SpeedTable::new(car),
            drag_n: car.drag_n(),
        }
    }

    pub fn with_sideways_cap(mut self, cap_mps2: f64) -> Self {
        self.stretches
            .iter_mut()
            .for_each(|bounds| bounds.sideways_mps2 = bounds.sideways_mps2.min(cap_mps2));
        self
    }

    fn at(&self, station: &Station) -> &Bounds {
        &self.stretches
            [self.stretches[1..].partition_point(|bounds| bounds.from_m <= station.along_m)]
    }

    /// √(μgR): the speed at which a bend takes all of the car's grip. A straight has none.
    pub fn grip_speed_mps(&self, station: &Station) -> f64 {
        if station.curvature == 0.0 {
            f64::INFINITY
        } else {
            (self.at(station).sideways_mps2 / station.curvature.abs()).sqrt()
        }
    }

    /// The grip that a bend leaves for driving or braking.
    fn spare_grip_mps2(&self, speed_mps: f64, station: &Station) -> f64 {
        (self.at(station).grip_mps2.powi(2) - (speed_mps * speed_mps * station.curvature).powi(2))
            .max(0.0)
            .sqrt()
    }
}

#[derive(Clone, Debug)]
pub struct IdealLap {
    /// At each station of the line.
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
        let rounds = 1 + usize::from(line.closed());
        let length_m = |edge: usize| stations[edge + 1].along_m - stations[edge].along_m;
        let resistance_mps2 = |edge: usize, speed: f64| {
            let rise_m = stations[edge + 1].position.z - stations[edge].position.z;
            limits.drag_n * speed * speed / limits.mass_kg + GRAVITY * rise_m / length_m(edge)
        };
        let after = |speed: f64, gain_mps2: f64, edge| {
            (speed * speed + 2.0 * gain_mps2 * length_m(edge)).max(0.0).sqrt()
        };
        let join = |speeds: &mut [f64]| {
            let slower = speeds[0].min(speeds[edges]);
            (speeds[0], speeds[edges]) = (slower, slower);
        };
        for _ in 0..rounds {
            for edge in driven.clone() {
                let speed = speeds[edge];
                let drive = (limits.table.at(speed).drive_n / limits.mass_kg)
                    .min(limits.at(&stations[edge]).traction_mps2);
                let gain = drive.min(limits.spare_grip_mps2(speed, &stations[edge]));
                speeds[edge + 1] =
                    speeds[edge + 1].min(after(speed, gain - resistance_mps2(edge, speed), edge));
            }
            join(&mut speeds);
        }
        for _ in 0..rounds {
            for edge in driven.clone().rev() {
                let speed = speeds[edge + 1];
                let loss = limits
                    .at(&stations[edge])
                    .brake_mps2
                    .min(limits.spare_grip_mps2(speed, &stations[edge + 1]));
                speeds[edge] =
                    speeds[edge].min(after(speed, loss + resistance_mps2(edge, speed), edge));
            }
            join(&mut speeds);
        }
        let time_s: f64 =
            driven.map(|edge| 2.0 * length_m(edge) / (speeds[edge] + speeds[edge + 1])).sum();
        Self { speeds_mps: speeds, time_s: time_s.is_finite().then_some(time_s) }
    }

    pub fn speed_mps(&self, place: &Place) -> f64 {
        self.speeds_mps[place.edge].lerp(self.speeds_mps[place.edge + 1], place.share)
    }
}
