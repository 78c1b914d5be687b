//! From longitude and latitude to a flat map in metres, with north up.

use glam::{DVec2, DVec3};

/// The radius of the WGS 84 ellipsoid at the equator.
const EQUATOR_M: f64 = 6_378_137.0;
/// How far that ellipsoid is flattened.
const ECCENTRICITY_SQUARED: f64 = 6.694_379_990_14e-3;

/// A place on the ellipsoid, from the Earth's centre. The angles are in degrees.
pub fn in_space(lon_lat: DVec2) -> DVec3 {
    let (lon_sin, lon_cos) = lon_lat.x.to_radians().sin_cos();
    let (lat_sin, lat_cos) = lon_lat.y.to_radians().sin_cos();
    let normal_m = EQUATOR_M / (1.0 - ECCENTRICITY_SQUARED * lat_sin * lat_sin).sqrt();
    DVec3::new(lat_cos * lon_cos, lat_cos * lon_sin, (1.0 - ECCENTRICITY_SQUARED) * lat_sin)
        * normal_m
}

/// A stereographic map about one place. It keeps angles, and lengths to 0.02% at 200 km and 0.6% at
/// 1000 km, at the poles and across the date line too.
#[derive(Clone, Copy, Debug)]
pub struct Anchor {
    /// The place that it is about, from the Earth's centre.
    pub centre: DVec3,
    east: DVec3,
    north: DVec3,
    /// Where its centre is put, so that far-apart places can stand side by side.
    pub shift_m: DVec2,
}

impl Anchor {
    /// The map about the place on the ground that is over a point in space.
    pub fn over(point: DVec3) -> Self {
        let lon = point.y.atan2(point.x);
        let lat = point.z.atan2(point.truncate().length() * (1.0 - ECCENTRICITY_SQUARED));
        let east = DVec2::from_angle(lon).perp().extend(0.0);
        let up = (DVec2::from_angle(lon) * lat.cos()).extend(lat.sin());
        Self {
            centre: in_space(DVec2::new(lon.to_degrees(), lat.to_degrees())),
            east,
            north: up.cross(east),
            shift_m: DVec2::ZERO,
        }
    }

    /// Where a point in space lies on the map. That is on Unreal's axes, so Y is south.
    pub fn flatten(&self, point: DVec3) -> DVec2 {
        let away = point - self.centre;
        let up = self.east.cross(self.north);
        // The floor keeps the far side of the globe finite.
        let scale = 2.0 * EQUATOR_M / (2.0 * EQUATOR_M + away.dot(up)).max(1e5);
        DVec2::new(away.dot(self.east), -away.dot(self.north)) * scale + self.shift_m
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;

    #[test]
    fn a_degree_has_its_tabled_length_and_north_is_up() {
        // The latitude, and the metres in a degree along the meridian and along the parallel.
        for (lat, north_m, east_m) in
            [(0.0, 110_574.0, 111_320.0), (-45.0, 111_132.0, 78_847.0), (75.0, 111_618.0, 28_902.0)]
        {
            let anchor = Anchor::over(in_space(dvec2(180.0, lat)));
            let north = anchor.flatten(in_space(dvec2(180.0, lat + 0.01))) * 100.0;
            let east = anchor.flatten(in_space(dvec2(-179.99, lat))) * 100.0;
            assert!(
                north.distance(dvec2(0.0, -north_m)) < 2.0 && (east.x - east_m).abs() < 2.0,
                "{north} {east}"
            );
        }
    }
}
