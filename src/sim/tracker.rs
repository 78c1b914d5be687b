//! Where a car is against the centre line, found exactly.

use glam::{DVec2, DVec3};

use crate::math::{GRAVITY, Real};
use crate::road::{CentreLine, Place};
use crate::telemetry::TrackingError;
use crate::vehicle::{Pull, Terrain};

/// The nearest place is looked for this far along the line, and a frame's travel more.
pub const REACH_M: f64 = 10.0;

/// What the judge and the car need to know of the road, in each frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct RoadProjection<R = f64> {
    /// Along the centre line from the start. It falls when the car turns back.
    pub progress_m: R,
    /// From the centre line, positive to the right.
    pub offset_m: R,
    /// The centre of mass has at least this far to the edge of the road. Negative is over it.
    pub to_edge_m: R,
    pub height_m: R,
    /// The pull of the slope.
    pub downhill: Pull<R>,
}

/// Follows cars along the centre line.
pub trait Locate<R: Real> {
    /// `step_m` is how far a car goes in a frame. Only the projections of the `wanted` cars need be right.
    fn locate(&mut self, position_m: [R; 2], step_m: R, wanted: R::Mask) -> RoadProjection<R>;

    /// The furthest that a car has been past the end of an open road.
    fn max_overshoot_m(&self, lane: usize) -> f64;

    /// The road's shape where the cars were last located.
    fn terrain(&self) -> Terrain<R>;

    /// How often a car has been too far from the line for the quick way.
    fn searches(&self, _lane: usize) -> usize {
        0
    }
}

/// Follows one car exactly, by searching the line around its last place.
#[derive(Clone)]
pub struct Tracker<'a> {
    line: &'a CentreLine,
    /// The nearest place to the car when it was last located.
    pub place: Place,
    /// How far along the line the car started.
    pub start_m: f64,
    /// How far past the end it was then.
    pub overshoot_m: f64,
    max_overshoot_m: f64,
    /// The furthest that the car has come from there.
    distance_m: f64,
}

impl<'a> Tracker<'a> {
    pub fn new(line: &'a CentreLine, start: DVec3) -> Self {
        let place =
            line.nearest_around(start.truncate(), line.nearest(start).station.along_m, REACH_M);
        Self {
            line,
            place,
            start_m: place.station.along_m,
            overshoot_m: 0.0,
            max_overshoot_m: 0.0,
            distance_m: 0.0,
        }
    }

    /// Looks for the car anywhere ahead of the start, as for a log that begins further on.
    pub fn jump_to(&mut self, position: DVec3) {
        let ahead_m = self.line.nearest(position).station.along_m - self.start_m + REACH_M;
        let ahead_m =
            if self.line.closed() { ahead_m.rem_euclid(self.line.length_m()) } else { ahead_m };
        self.place.station.along_m = self.start_m + ahead_m - REACH_M;
    }

    /// Of the projection that was last located, with the deviation and the error that were made of it.
    pub fn tracking(
        &self,
        projection: &RoadProjection,
        deviation_m: f64,
        error_m: f64,
        car_width_m: f32,
    ) -> TrackingError {
        TrackingError {
            distance_m: self.distance_m,
            along_m: self.place.station.along_m,
            offset_m: projection.offset_m,
            deviation_m,
            error_m,
            room_m: projection.to_edge_m - f64::from(car_width_m) / 2.0,
            overshoot_m: self.overshoot_m,
            curvature: self.place.station.curvature,
            slope_rad: self.place.direction.z.clamp(-1.0, 1.0).asin(),
        }
    }
}

impl Locate<f64> for Tracker<'_> {
    fn terrain(&self) -> Terrain {
        Terrain::at(&self.place)
    }

    fn max_overshoot_m(&self, _: usize) -> f64 {
        self.max_overshoot_m
    }

    #[inline]
    fn locate(&mut self, position_m: [f64; 2], step_m: f64, _: bool) -> RoadProjection {
        let position = DVec2::from(position_m);
        self.place =
            self.line.nearest_around(position, self.place.station.along_m, REACH_M + step_m);
        let Place { station, direction, .. } = self.place;
        let away = position - station.position.truncate();
        let past_end = !self.line.closed()
            && station.along_m > self.line.length_m() - 1e-9
            && away.dot(direction.truncate()) > 0.0;
        let to_the_side_m = away.length().copysign(direction.truncate().perp_dot(away));
        let offset_m = if past_end { 0.0 } else { to_the_side_m };
        self.overshoot_m = if past_end { away.length() } else { 0.0 };
        self.max_overshoot_m = self.max_overshoot_m.max(self.overshoot_m);
        let progress_m = station.along_m - self.start_m;
        self.distance_m = self.distance_m.max(progress_m + self.overshoot_m);
        let downhill_mps2 = direction.truncate().normalize_or_zero() * (-GRAVITY * direction.z);
        RoadProjection {
            progress_m,
            offset_m,
            to_edge_m: (station.width.right_m - offset_m).min(station.width.left_m + offset_m),
            height_m: station.position.z,
            downhill: Pull { x_mps2: downhill_mps2.x, y_mps2: downhill_mps2.y },
        }
    }
}
