//! The lanes of one road: how far those for cars reach, and which ways they run.

use super::geometry::{Polynomial, record_at, value_at};
use crate::road::{Traffic, Width};

/// The most lanes that are read on one side of a road.
const MAX_LANES: usize = 50;

/// The way that a lane runs, against the way that its side of the road usually does.
#[derive(Clone, Copy, PartialEq)]
pub enum LaneDirection {
    Standard,
    Reversed,
    Both,
}

/// One `<lane>` of a section.
pub struct LaneRecord {
    /// It is positive to the left, and counts outward from the centre.
    pub id: i32,
    pub for_cars: bool,
    pub direction: LaneDirection,
    pub widths: Vec<Polynomial>,
    /// The offset of its outer edge, which some files give in place of widths.
    pub borders: Vec<Polynomial>,
}

/// The lanes on one side of a stretch of road, from the centre outward.
struct Section {
    from_m: f64,
    lanes: Vec<LaneRecord>,
}

/// The sections of one side. Each side has its own, since a section may speak of only one.
#[derive(Default)]
pub struct RoadSide(Vec<Section>);

impl RoadSide {
    /// Ends the lanes so far at `from_m`.
    pub fn begin_section(&mut self, from_m: f64) {
        if self.0.last().is_none_or(|last| last.from_m != from_m || !last.lanes.is_empty()) {
            self.0.push(Section { from_m, lanes: Vec::new() });
        }
    }

    fn lanes(&self) -> impl Iterator<Item = &LaneRecord> {
        self.0.iter().flat_map(|section| &section.lanes)
    }

    /// The offsets to the left of both edges of each lane for cars. `outward` is 1 or -1.
    fn edges_m(&self, along_m: f64, centre_m: f64, outward: f64) -> Vec<f64> {
        let Some(section) = record_at(&self.0, along_m, |section| section.from_m) else {
            return Vec::new();
        };
        let mut edges_m = Vec::new();
        let mut inner_m = centre_m;
        for lane in &section.lanes {
            let outer_m = if lane.widths.is_empty() && !lane.borders.is_empty() {
                centre_m + outward * value_at(&lane.borders, along_m).abs()
            } else {
                inner_m + outward * value_at(&lane.widths, along_m).max(0.0)
            };
            if lane.for_cars {
                edges_m.extend([inner_m, outer_m]);
            }
            inner_m = outer_m;
        }
        edges_m
    }
}

/// A road's `<lanes>`.
#[derive(Default)]
pub struct LaneLayout {
    /// How far the centre of the lanes lies to the left of the reference line.
    pub offsets: Vec<Polynomial>,
    pub left: RoadSide,
    pub right: RoadSide,
}

impl LaneLayout {
    /// Adds a lane to the last section of its side. The centre lane, which has no width, is dropped.
    pub fn add(&mut self, lane: LaneRecord) {
        let side = match lane.id {
            0 => return,
            1.. => &mut self.left,
            _ => &mut self.right,
        };
        if let Some(Section { lanes, .. }) = side.0.last_mut()
            && lanes.len() < MAX_LANES
        {
            lanes.push(lane);
            lanes.sort_by_key(|lane| lane.id.unsigned_abs());
        }
    }

    /// How far the lanes for cars reach to either side of the reference line.
    pub fn width_at(&self, along_m: f64) -> Width {
        if self.left.0.is_empty() && self.right.0.is_empty() {
            return Width::default();
        }
        let centre_m = value_at(&self.offsets, along_m);
        let mut edges_m = self.left.edges_m(along_m, centre_m, 1.0);
        edges_m.extend(self.right.edges_m(along_m, centre_m, -1.0));
        let leftmost_m = edges_m.iter().copied().fold(0.0, f64::max);
        let rightmost_m = edges_m.iter().copied().fold(0.0, f64::min);
        Width::new(leftmost_m.min(Width::MAX_M), (-rightmost_m).min(Width::MAX_M))
    }

    /// The ways that its lanes for cars run. A road that lists no lanes at all is open both ways.
    pub fn traffic(&self, keeps_left: bool) -> Traffic {
        let lanes = || self.left.lanes().chain(self.right.lanes());
        let runs = |forward: bool| {
            lanes().filter(|lane| lane.for_cars).any(|lane| {
                let side_runs_forward = (lane.id > 0) == keeps_left;
                match lane.direction {
                    LaneDirection::Standard => side_runs_forward == forward,
                    LaneDirection::Reversed => side_runs_forward != forward,
                    LaneDirection::Both => true,
                }
            })
        };
        match (runs(true), runs(false)) {
            (true, false) => Traffic::Forward,
            (false, true) => Traffic::Backward,
            (false, false) if lanes().next().is_some() => Traffic::None,
            _ => Traffic::Both,
        }
    }
}
