//! A box on the map, and what touches it.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::centre_line::CentreLine;
use super::network::Network;

/// A box that stands on the map, as a session stores it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Obstacle {
    pub centre_m: DVec2,
    /// Its length along its yaw, and its width across it.
    pub size_m: DVec2,
    /// The angle from X to its length, positive to the right.
    #[serde(default)]
    pub yaw_deg: f64,
}

/// A box as geometry needs it.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    pub centre_m: DVec2,
    /// Its length along `facing`, and its width across it.
    pub size_m: DVec2,
    /// The way that its length runs, as a unit vector.
    pub facing: DVec2,
}

/// Where a ray meets a face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// How far along the ray the face is.
    pub distance_m: f64,
    /// The unit vector out of the face.
    pub normal: DVec2,
}

impl Obstacle {
    /// The lengths that a side may have.
    pub const SIDES_M: std::ops::RangeInclusive<f64> = 0.01..=1000.0;

    /// A box that stands square to a line, `offset_m` to the right of it.
    pub fn on(line: &CentreLine, along_m: f64, offset_m: f64, size_m: DVec2) -> Self {
        let place = line.at(along_m);
        let way = place.direction.truncate().normalize_or(DVec2::X);
        Self {
            centre_m: place.station.position.truncate() + way.perp() * offset_m,
            size_m,
            yaw_deg: way.to_angle().to_degrees(),
        }
    }

    /// Whether its place and its sides are within the limits.
    pub fn is_valid(&self) -> bool {
        Network::in_world(self.centre_m.extend(self.yaw_deg)).is_some()
            && self.size_m.to_array().iter().all(|side_m| Self::SIDES_M.contains(side_m))
    }

    /// The same box, ready for tests of what touches it.
    pub fn footprint(&self) -> Footprint {
        Footprint {
            centre_m: self.centre_m,
            size_m: self.size_m,
            facing: DVec2::from_angle(self.yaw_deg.to_radians()),
        }
    }
}

impl Footprint {
    /// A vector on the box's own axes, with X along its length.
    pub fn own(&self, way: DVec2) -> DVec2 {
        (self.facing * DVec2::new(1.0, -1.0)).rotate(way)
    }

    /// Its corners, clockwise from the front right.
    pub fn corners(&self) -> [DVec2; 4] {
        [[0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5], [0.5, -0.5]]
            .map(|corner| self.centre_m + self.facing.rotate(self.size_m * DVec2::from(corner)))
    }

    /// Where a ray first meets the box, by the slab method. `way` is a unit vector, and a ray from inside meets nothing.
    #[inline]
    pub fn hit(&self, origin: DVec2, way: DVec2, length_m: f64) -> Option<Hit> {
        let from = self.own(origin - self.centre_m);
        let way = self.own(way);
        let to_low_faces_m = (self.size_m * -0.5 - from) / way;
        let to_high_faces_m = (self.size_m * 0.5 - from) / way;
        let enters_m = to_low_faces_m.min(to_high_faces_m);
        let leaves_m = to_low_faces_m.max(to_high_faces_m);
        let distance_m = enters_m.max_element();
        let meets = (0.0..=length_m).contains(&distance_m) && distance_m <= leaves_m.min_element();
        let axis = DVec2::AXES[enters_m.max_position()];
        meets.then(|| Hit { distance_m, normal: self.facing.rotate(-axis * way.signum()) })
    }

    /// Two boxes touch unless a face of one separates them.
    pub fn touches(&self, other: &Self) -> bool {
        let separates = |one: &Self, other: &Self| {
            let corners = other.corners().map(|corner| one.own(corner - one.centre_m));
            let low = corners.into_iter().fold(corners[0], DVec2::min);
            let high = corners.into_iter().fold(corners[0], DVec2::max);
            low.cmpgt(one.size_m / 2.0).any() || high.cmplt(one.size_m / -2.0).any()
        };
        !separates(self, other) && !separates(other, self)
    }
}
