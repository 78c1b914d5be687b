//! One OpenDRIVE road, and the links that join it to others.

use glam::DVec3;

use super::geometry::{PlanPiece, PlanPoint, Polynomial, value_at};
use super::lanes::LaneLayout;
use crate::road::Width;

/// Samples nearer to each other than this are one.
const SAME_PLACE_M: f64 = 0.05;

/// One `<road>`.
#[derive(Default)]
pub struct RoadRecord {
    pub id: String,
    pub name: String,
    /// It is one of the ways through a junction.
    pub in_junction: bool,
    /// Its traffic drives on the left.
    pub keeps_left: bool,
    pub speed_limit_kmh: Option<f64>,
    pub pieces: Vec<PlanPiece>,
    pub heights: Vec<Polynomial>,
    /// Its superelevation, which is positive where the road falls to the right.
    pub banks_rad: Vec<Polynomial>,
    pub lanes: LaneLayout,
}

/// A place on a reference line, on Unreal's axes.
pub struct LinePoint {
    pub position: DVec3,
    /// The reach of the lanes for cars to either side, and the banking.
    pub width: Width,
}

impl RoadRecord {
    pub fn length_m(&self) -> f64 {
        self.pieces.iter().map(|piece| piece.length_m).sum()
    }

    fn bank_deg(&self, along_m: f64) -> f64 {
        let bank_deg = value_at(&self.banks_rad, along_m).to_degrees();
        if bank_deg.is_nan() {
            0.0
        } else {
            bank_deg.clamp(-Width::MAX_BANK_DEG, Width::MAX_BANK_DEG)
        }
    }

    /// Its reference line from end to end.
    pub fn sample(&self) -> Vec<LinePoint> {
        let mut pieces: Vec<_> = self.pieces.iter().collect();
        pieces.sort_by(|a, b| a.from_m.total_cmp(&b.from_m));
        let mut points: Vec<_> = pieces.into_iter().flat_map(PlanPiece::points).collect();
        let Some(&end) = points.last() else { return Vec::new() };
        // A piece ends where the next begins, and some are under a millimetre long.
        points.dedup_by(|next, kept| next.place.distance(kept.place) < SAME_PLACE_M);
        if points.len() > 1 {
            points.pop();
        }
        points.push(end);
        let in_world = |PlanPoint { along_m, place }| LinePoint {
            position: DVec3::new(place.x, -place.y, value_at(&self.heights, along_m)),
            width: self.lanes.width_at(along_m).with_bank(self.bank_deg(along_m)),
        };
        points.into_iter().map(in_world).collect()
    }
}

/// One of the two ends of a road.
#[derive(Clone, Copy, PartialEq)]
pub enum ContactPoint {
    Start,
    End,
}

/// One of the two roads of a link.
pub struct LinkEnd {
    pub road_id: String,
    /// With `None`, it is whichever end is nearer to the other road.
    pub contact: Option<ContactPoint>,
}

/// Two roads that meet.
pub struct RoadLink {
    pub from: LinkEnd,
    pub to: LinkEnd,
}
