//! The centre line's stations and edges, and look-ups by distance along it.

use glam::DVec3;

use crate::math::{ArcIndex, Real};
use crate::road::width::Width;

/// A vertex of the line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Station {
    pub position: DVec3,
    /// The distance along the line from its start.
    pub along_m: f64,
    pub width: Width,
    /// The curvature as seen from above, in 1/m. It is positive in a bend to the right.
    pub curvature: f64,
    /// The curvature as seen from the side, in 1/m. It is positive in a dip, and negative on a crest.
    pub vertical_curvature: f64,
}

impl Station {
    /// A station whose curvatures are still to be measured.
    pub(in crate::road) fn straight(position: DVec3, along_m: f64, width: Width) -> Self {
        Self { position, along_m, width, curvature: 0.0, vertical_curvature: 0.0 }
    }

    /// The road's banking. Positive raises the left edge, which suits a bend to the right.
    #[inline]
    pub fn bank_rad(&self) -> f64 {
        self.width.bank_deg.to_radians()
    }
}

/// A point of the line, which may lie between two stations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// The line's values there. On a loop `along_m` counts on through the laps.
    pub station: Station,
    /// The way that the line runs, as a unit vector.
    pub direction: DVec3,
    /// The index of the station before it.
    pub edge: usize,
    /// How far it lies from that station to the next, from 0 to 1.
    pub share: f64,
}

/// The road's own curve, or a centripetal one through its points, as short straight edges.
///
/// On a loop, edge numbers and distances count on through the laps, and back before the first.
#[derive(Clone, Debug)]
pub struct CentreLine {
    /// There are two or more. On a loop the last is a copy of the first.
    pub(super) stations: Vec<Station>,
    pub(super) closed: bool,
    pub(super) is_flat: bool,
    pub(super) widest_side_m: f64,
    pub(super) index: ArcIndex,
    /// For each edge, the least ratio of XY distance to distance along the line, within the usual reach.
    pub(super) straightness: Vec<f64>,
}

/// The line between two neighbouring stations, in one of its laps.
pub(super) struct LapEdge<'a> {
    pub from: &'a Station,
    pub to: &'a Station,
    /// The length of the whole laps before it.
    pub laps_m: f64,
}

impl LapEdge<'_> {
    /// The distance along the line at `share` of the edge.
    #[inline]
    pub fn along_m(&self, share: f64) -> f64 {
        self.laps_m + self.from.along_m.lerp(self.to.along_m, share)
    }

    #[inline]
    pub fn length_m(&self) -> f64 {
        self.to.along_m - self.from.along_m
    }

    /// The vector from its first station to its second.
    #[inline]
    pub fn step(&self) -> DVec3 {
        self.to.position - self.from.position
    }
}

impl CentreLine {
    /// Its two or more stations. On a loop the last is a copy of the first.
    pub fn stations(&self) -> &[Station] {
        &self.stations
    }

    /// Whether it is a loop.
    pub fn closed(&self) -> bool {
        self.closed
    }

    /// Whether it has no banking, no crest and no dip. It may still have a steady slope.
    pub fn is_flat(&self) -> bool {
        self.is_flat
    }

    /// The furthest that an edge of the road lies from the line.
    pub fn widest_side_m(&self) -> f64 {
        self.widest_side_m
    }

    /// Its length, or that of one lap.
    pub fn length_m(&self) -> f64 {
        self.stations[self.edge_count()].along_m
    }

    /// The same place, by a distance that is on the line itself.
    pub fn within_lap(&self, along_m: f64) -> f64 {
        if self.closed {
            along_m.rem_euclid(self.length_m())
        } else {
            along_m.clamp(0.0, self.length_m())
        }
    }

    /// How far one place is ahead of another: on a loop, the shorter way round.
    pub fn ahead_m(&self, from_m: f64, to_m: f64) -> f64 {
        let laps = if self.closed { ((to_m - from_m) / self.length_m()).round() } else { 0.0 };
        to_m - from_m - laps * self.length_m()
    }

    /// How far a car has to go from one place to another. `None` if that is behind it for good.
    pub fn still_to_go_m(&self, from_m: f64, to_m: f64) -> Option<f64> {
        let ahead_m = if self.closed { self.within_lap(to_m - from_m) } else { to_m - from_m };
        (ahead_m >= 0.0).then_some(ahead_m)
    }

    /// The place at a distance along the line, which wraps if it is closed.
    pub fn at(&self, along_m: f64) -> Place {
        let number = self.edge_at(along_m);
        let edge = self.edge(number);
        let share = (along_m - edge.laps_m - edge.from.along_m) / edge.length_m();
        self.place(number, share.clamp(0.0, 1.0))
    }

    /// The curvature at a dozen places or so between two distances along the line.
    pub fn curvatures(&self, ends_m: [f64; 2]) -> impl Iterator<Item = f64> {
        const MAX_PLACES: usize = 16;
        let [a, b] = ends_m.map(|along_m| self.edge_at(along_m));
        (a.min(b)..=a.max(b))
            .step_by(1 + a.abs_diff(b) / MAX_PLACES)
            .map(|edge| self.edge(edge).from.curvature)
    }

    pub(super) fn edge_count(&self) -> usize {
        self.stations.len() - 1
    }

    pub(super) fn has_edge(&self, number: isize) -> bool {
        self.closed || (0..self.edge_count() as isize).contains(&number)
    }

    /// How many whole laps lie before an edge, and its index within its own lap.
    #[inline]
    pub(super) fn lap_and_index(&self, number: isize) -> (f64, usize) {
        let count = self.edge_count() as isize;
        if (0..count).contains(&number) {
            (0.0, number as usize)
        } else {
            (number.div_euclid(count) as f64, number.rem_euclid(count) as usize)
        }
    }

    #[inline]
    pub(super) fn edge(&self, number: isize) -> LapEdge<'_> {
        let (laps, index) = self.lap_and_index(number);
        LapEdge {
            from: &self.stations[index],
            to: &self.stations[index + 1],
            laps_m: laps * self.length_m(),
        }
    }

    /// The number of the edge that a distance along the line falls on.
    pub(super) fn edge_at(&self, along_m: f64) -> isize {
        let other_lap = self.closed && !(0.0..self.length_m()).contains(&along_m);
        let laps = if other_lap { (along_m / self.length_m()).floor() } else { 0.0 };
        let in_lap_m = along_m - laps * self.length_m();
        let mut index = self.index.edge_at_or_before(in_lap_m) as usize;
        while index + 1 < self.edge_count() && self.stations[index + 1].along_m < in_lap_m {
            index += 1;
        }
        laps as isize * self.edge_count() as isize + index as isize
    }

    /// An edge's entry in a running total over the edges, counting on through the laps.
    pub(super) fn total_at(&self, totals: &[f64], number: isize) -> f64 {
        let (laps, index) = self.lap_and_index(number);
        totals[index] + laps * totals[self.edge_count()]
    }

    /// The place at `share` of an edge.
    pub(super) fn place(&self, number: isize, share: f64) -> Place {
        let edge = self.edge(number);
        let station = Station {
            position: edge.from.position + edge.step() * share,
            along_m: edge.along_m(share),
            width: edge.from.width.lerp(edge.to.width, share),
            curvature: edge.from.curvature.lerp(edge.to.curvature, share),
            vertical_curvature: edge
                .from
                .vertical_curvature
                .lerp(edge.to.vertical_curvature, share),
        };
        let (_, index) = self.lap_and_index(number);
        Place { station, direction: edge.step() / edge.length_m(), edge: index, share }
    }
}
