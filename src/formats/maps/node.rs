//! A point of a line, as a map file gives it.

use glam::{DVec2, DVec3};

use crate::road::{Survey, Width, find_lap, in_space};

/// A height further from sea level than this is a file's way of saying that it has none.
const MAX_HEIGHT_M: f64 = 1e5;

/// What the two numbers of a place are.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Ground {
    /// Longitude and latitude, in degrees.
    #[default]
    Globe,
    /// East and north, in metres.
    Flat,
}

impl Ground {
    /// A place as a point whose distances from others are in metres.
    pub(super) fn in_metres(self, place: DVec2) -> DVec3 {
        match self {
            Self::Globe => in_space(place),
            Self::Flat => place.extend(0.0),
        }
    }

    /// Places that agree this far, which is about a centimetre, are the same.
    fn grain(self) -> f64 {
        match self {
            Self::Globe => 1e-7,
            Self::Flat => 0.01,
        }
    }

    /// The place that lies a short step along the ground from another.
    fn moved(self, place: DVec2, step_m: DVec3) -> DVec2 {
        let share = |axis: DVec2| {
            let grain_m = self.in_metres(place + axis * self.grain()) - self.in_metres(place);
            step_m.dot(grain_m) / grain_m.length_squared().max(f64::MIN_POSITIVE)
        };
        place + DVec2::new(share(DVec2::X), share(DVec2::Y)) * self.grain()
    }
}

/// A point of a line.
#[derive(Clone, Copy, Default)]
pub struct Node {
    /// Its file's [`Ground`] says what these numbers are.
    pub place: DVec2,
    pub height_m: Option<f64>,
    /// Nodes with the same key are one point, at which their lines meet.
    pub key: Option<i64>,
    /// With `None` the width is assumed.
    pub width: Option<Width>,
}

impl Node {
    /// The node at a longitude and a latitude, or `None` if that is not on the globe.
    pub fn at(lon: f64, lat: f64) -> Option<Self> {
        let on_globe = lat.abs() <= 90.0 && (-180.0..=360.0).contains(&lon);
        on_globe.then(|| Self { place: DVec2::new(lon, lat), ..Self::default() })
    }

    /// Gives it the key of every node at the same place.
    pub(super) fn key_by_place(&mut self, ground: Ground) {
        let cell = (self.place / ground.grain()).round();
        self.key = Some(((cell.x as i64) << 32) ^ (cell.y as i64 & 0xffff_ffff));
    }

    /// The distance to another node, both being on the globe.
    pub(super) fn distance_m(&self, other: &Self) -> f64 {
        in_space(self.place).distance(in_space(other.place))
    }

    pub(super) fn known_height_m(&self) -> Option<f64> {
        self.height_m.filter(|height_m| height_m.abs() < MAX_HEIGHT_M)
    }
}

/// Cuts a line down to one lap, if it is a lap, and gives the length that ran on over its start.
pub(super) fn cut_to_lap(nodes: &mut Vec<Node>, ground: Ground) -> Option<f64> {
    // A receiver's heights drift from lap to lap, so they are not asked.
    let points: Vec<_> = nodes.iter().map(|node| ground.in_metres(node.place)).collect();
    let lap = find_lap(&points, Survey::Gps)?;
    let (kept, overrun) = points.split_at(lap.point_count);
    let mut eased = kept.to_vec();
    lap.ease_joint(&mut eased);
    nodes.truncate(lap.point_count);
    for (node, (before, after)) in nodes.iter_mut().zip(kept.iter().zip(eased)) {
        if *before != after {
            node.place = ground.moved(node.place, after - before);
        }
    }
    Some(overrun.array_windows().map(|[from, to]| from.distance(*to)).sum())
}

/// Cuts a line on the globe down to one lap, if it is a lap, and says whether it is.
pub fn close_if_a_lap(nodes: &mut Vec<Node>) -> bool {
    cut_to_lap(nodes, Ground::Globe).is_some()
}
