//! What a car stands on, and what the road's shape makes of its weight.

use crate::math::{GRAVITY, Real};
use crate::road::{Place, Station};

/// A level acceleration, on the world's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pull<R = f64> {
    pub x_mps2: R,
    pub y_mps2: R,
}

/// What the car stands on.
#[derive(Clone, Copy, Debug)]
pub struct Ground<R = f64> {
    /// It multiplies the grip that the tyres have under the car's weight.
    pub friction: R,
    /// What the slope and the banking do to the car, with no help from its tyres.
    pub pull: Pull<R>,
}

/// How a road presses on a car that follows it, and how much of the turning it does for the tyres.
///
/// Each has a part that comes from gravity, and a curvature that the square of the speed multiplies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoadShape<R = f64> {
    /// The part of gravity that presses into the road.
    pub weight_mps2: R,
    /// How the road bends toward the car's roof. It is negative on a crest.
    pub normal_curvature: R,
    /// The part of gravity that pulls to the right, down the banking.
    pub bank_pull_mps2: R,
    /// The part of a bend to the right that the banking makes, and the tyres need not.
    pub bank_curvature: R,
}

impl RoadShape {
    pub const LEVEL: Self = Self {
        weight_mps2: GRAVITY,
        normal_curvature: 0.0,
        bank_pull_mps2: 0.0,
        bank_curvature: 0.0,
    };

    pub fn at(station: &Station) -> Self {
        let (sin_bank, cos_bank) = station.bank_rad().sin_cos();
        let Station { curvature, vertical_curvature, .. } = *station;
        Self {
            weight_mps2: GRAVITY * cos_bank,
            normal_curvature: vertical_curvature * cos_bank + curvature * sin_bank,
            bank_pull_mps2: GRAVITY * sin_bank,
            bank_curvature: vertical_curvature * sin_bank + curvature * (1.0 - cos_bank),
        }
    }
}

impl<R: Real> RoadShape<R> {
    /// How hard the road has to press on a car to hold it to its shape. Below zero it would have to pull.
    #[inline(always)]
    pub fn load_mps2(&self, speed_mps: R) -> R {
        self.normal_curvature.mul_add(speed_mps * speed_mps, self.weight_mps2)
    }

    /// What the banking adds to the tyres' push to the right.
    #[inline(always)]
    pub fn sideways_mps2(&self, speed_mps: R) -> R {
        self.bank_curvature.mul_add(speed_mps * speed_mps, self.bank_pull_mps2)
    }
}

/// The road's shape under a car, and the way that it lies on the map.
#[derive(Clone, Copy, Debug)]
pub struct Terrain<R = f64> {
    pub shape: RoadShape<R>,
    /// The level unit vector to the road's right.
    pub right_x: R,
    pub right_y: R,
}

impl Terrain {
    pub fn at(place: &Place) -> Self {
        let right = place.direction.truncate().normalize_or_zero().perp();
        Self { shape: RoadShape::at(&place.station), right_x: right.x, right_y: right.y }
    }

    /// As a row of a look-up table.
    pub fn to_row(self) -> [f64; 8] {
        let RoadShape { weight_mps2, normal_curvature, bank_pull_mps2, bank_curvature } =
            self.shape;
        [
            weight_mps2,
            normal_curvature,
            bank_pull_mps2,
            bank_curvature,
            self.right_x,
            self.right_y,
            0.0,
            0.0,
        ]
    }
}

impl<R: Real> Terrain<R> {
    /// From a row that [`Terrain::to_row`] made.
    #[inline(always)]
    pub fn from_row(row: [R; 8]) -> Self {
        let [weight_mps2, normal_curvature, bank_pull_mps2, bank_curvature, right_x, right_y, ..] =
            row;
        let shape = RoadShape { weight_mps2, normal_curvature, bank_pull_mps2, bank_curvature };
        Self { shape, right_x, right_y }
    }
}
