//! A box on the map, and what touches it.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{CentreLine, Network};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Obstacle {
    pub centre_m: DVec2,
    /// Along its yaw, and across it.
    pub size_m: DVec2,
    #[serde(default)]
    pub yaw_deg: f64,
}

/// A box as geometry needs it, with its yaw as a unit vector.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    pub centre_m: DVec2,
    pub size_m: DVec2,
    pub facing: DVec2,
}

/// Where a ray meets a face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub distance_m: f64,
    pub normal: DVec2,
}

impl Obstacle {
    pub const SIDES_M: std::ops::RangeInclusive<f64> = 0.01..=1000.0;

    /// Square to a line, `offset_m` to the right of it.
    pub fn on(line: &CentreLine, along_m: f64, offset_m: f64, size_m: DVec2) -> Self {
        let place = line.at(along_m);
        let way = place.direction.truncate().normalize_or(DVec2::X);
        Self {
            centre_m: place.station.position.truncate() + way.perp() * offset_m,
            size_m,
            yaw_deg: way.to_angle().to_degrees(),
        }
    }

    pub fn is_valid(&self) -> bool {
        Network::in_world(self.centre_m.extend(self.yaw_deg)).is_some()
            && self.size_m.to_array().iter().all(|side_m| Self::SIDES_M.contains(side_m))
    }

    pub fn footprint(&self) -> Footprint {
        Footprint {
            centre_m: self.centre_m,
            size_m: self.size_m,
            facing: DVec2::from_angle(self.yaw_deg.to_radians()),
        }
    }
}

impl Footprint {
    /// A direction on its own axes.
    pub fn own(&self, way: DVec2) -> DVec2 {
        (self.facing * DVec2::new(1.0, -1.0)).rotate(way)
    }

    /// Clockwise from the front right.
    pub fn corners(&self) -> [DVec2; 4] {
        [[0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5], [0.5, -0.5]]
            .map(|corner| self.centre_m + self.facing.rotate(self.size_m * DVec2::from(corner)))
    }

    /// By the slab method. `way` is a unit vector, and a ray from inside meets nothing.
    #[inline]
    pub fn hit(&self, origin: DVec2, way: DVec2, length_m: f64) -> Option<Hit> {
        let (from, way) = (self.own(origin - self.centre_m), self.own(way));
        let (first, second) = ((self.size_m * -0.5 - from) / way, (self.size_m * 0.5 - from) / way);
        let (enters, leaves) = (first.min(second), first.max(second));
        let (distance_m, axis) = (enters.max_element(), DVec2::AXES[enters.max_position()]);
        ((0.0..=length_m).contains(&distance_m) && distance_m <= leaves.min_element())
            .then(|| Hit { distance_m, normal: self.facing.rotate(-axis * way.signum()) })
    }

    /// Two boxes touch unless a face of one separates them.
    pub fn touches(&self, other: &Self) -> bool {
        let separates = |one: &Self, other: &Self| {
            let corners = other.corners().map(|corner| one.own(corner - one.centre_m));
            let [low, high] = [DVec2::min, DVec2::max]
                .map(|extreme| corners.into_iter().fold(corners[0], extreme));
            low.cmpgt(one.size_m / 2.0).any() || high.cmplt(one.size_m / -2.0).any()
        };
        !separates(self, other) && !separates(other, self)
    }
}
