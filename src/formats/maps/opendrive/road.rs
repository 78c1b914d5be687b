//! One OpenDRIVE road: its reference line, its heights and its lanes, at any distance along it.

use glam::{DVec2, DVec3};

use crate::road::{Traffic, Width};

/// The gaps between samples, on a straight and on anything else.
const STRAIGHT_STEP_M: f64 = 5.0;
const CURVE_STEP_M: f64 = 1.0;

/// `a + b·x + c·x² + d·x³`, with x counted from `from_m`.
#[derive(Clone, Copy)]
pub struct Poly {
    pub from_m: f64,
    pub terms: [f64; 4],
}

impl Poly {
    fn at(self, along_m: f64) -> f64 {
        self.terms.iter().rev().fold(0.0, |sum, term| sum * (along_m - self.from_m) + term)
    }

    fn slope(self, along_m: f64) -> f64 {
        let ([_, b, c, d], x) = (self.terms, along_m - self.from_m);
        b + x * (2.0 * c + 3.0 * d * x)
    }
}

/// By the last record that has begun, or else the first.
fn value_at(records: &[Poly], along_m: f64) -> f64 {
    let begun = records.partition_point(|record| record.from_m <= along_m);
    records.get(begun.saturating_sub(1)).map_or(0.0, |record| record.at(along_m))
}

pub enum Curve {
    /// The curvature at each end: a line, an arc or a spiral.
    Clothoid([f64; 2]),
    /// Sideways against forward.
    Cubic(Poly),
    /// Forward and sideways against one parameter, and how far that runs for each metre.
    Parametric([Poly; 2], f64),
}

pub struct Piece {
    pub from_m: f64,
    pub origin: DVec2,
    pub heading_rad: f64,
    pub length_m: f64,
    pub curve: Curve,
}

impl Piece {
    /// Places on it from end to end, each with its distance along the road.
    fn samples(&self) -> Vec<(f64, DVec2)> {
        let straight = matches!(self.curve, Curve::Clothoid([0.0, 0.0]));
        let steps = (self.length_m / if straight { STRAIGHT_STEP_M } else { CURVE_STEP_M })
            .ceil()
            .max(if straight { 1.0 } else { 2.0 });
        let (step_m, facing, mut local) =
            (self.length_m / steps, DVec2::from_angle(self.heading_rad), DVec2::ZERO);
        let sample = |step: usize| {
            let along_m = step as f64 * step_m;
            local = match self.curve {
                Curve::Parametric([forward, sideways], rate) => {
                    DVec2::new(forward.at(along_m * rate), sideways.at(along_m * rate))
                }
                Curve::Clothoid(_) if step == 0 => DVec2::ZERO,
                // By Simpson's rule over the heading, which is a parabola in the distance.
                Curve::Clothoid([first, last]) => {
                    let way = |back: f64| {
                        let at_m = along_m - back * step_m;
                        DVec2::from_angle(
                            at_m * (first + 0.5 * (last - first) * at_m / self.length_m),
                        )
                    };
                    local + (way(0.0) + 4.0 * way(0.5) + way(1.0)) * (step_m / 6.0)
                }
                // The length is along the curve, so the forward distance is found by the midpoint rule.
                Curve::Cubic(poly) => {
                    let gain_m = |forward_m: f64| {
                        if step == 0 { 0.0 } else { step_m / poly.slope(forward_m).hypot(1.0) }
                    };
                    let forward_m = local.x + gain_m(local.x + gain_m(local.x) / 2.0);
                    DVec2::new(forward_m, poly.at(forward_m))
                }
            };
            (self.from_m + along_m, self.origin + facing.rotate(local))
        };
        (0..=steps as usize).map(sample).collect()
    }
}

pub struct Lane {
    /// Positive to the left, and counted outward.
    pub id: i32,
    pub drivable: bool,
    pub both_ways: bool,
    pub widths: Vec<Poly>,
    /// In place of widths, the offset of its outer edge.
    pub borders: Vec<Poly>,
}

#[derive(Default)]
pub struct Road {
    pub id: String,
    pub name: String,
    pub in_junction: bool,
    pub keeps_left: bool,
    pub speed_limit_kmh: Option<f64>,
    pub pieces: Vec<Piece>,
    pub heights: Vec<Poly>,
    pub offsets: Vec<Poly>,
    /// Where each section starts, and its lanes.
    pub sections: Vec<(f64, Vec<Lane>)>,
}

impl Road {
    pub fn length_m(&self) -> f64 {
        self.pieces.iter().map(|piece| piece.length_m).sum()
    }

    /// On Unreal's axes, each with the reach of the lanes for cars to either side.
    pub fn samples(&mut self) -> Vec<(DVec3, Width)> {
        self.pieces.sort_by(|a, b| a.from_m.total_cmp(&b.from_m));
        self.sections
            .iter_mut()
            .for_each(|(_, lanes)| lanes.sort_by_key(|lane| lane.id.unsigned_abs()));
        let mut places: Vec<_> = self.pieces.iter().flat_map(Piece::samples).collect();
        let last = places.last().copied();
        // A piece ends where the next begins, and some are under a millimetre long.
        places.dedup_by(|next, kept| next.1.distance(kept.1) < 0.05);
        places.truncate((places.len().max(2) - 1).min(places.len()));
        let sample = |(along_m, place): (f64, DVec2)| {
            (
                DVec3::new(place.x, -place.y, value_at(&self.heights, along_m)),
                self.width_at(along_m),
            )
        };
        places.into_iter().chain(last).map(sample).collect()
    }

    fn width_at(&self, along_m: f64) -> Width {
        let begun = self.sections.partition_point(|(from_m, _)| *from_m <= along_m);
        let Some((_, lanes)) = self.sections.get(begun.saturating_sub(1)) else {
            return Width::default();
        };
        let offset_m = value_at(&self.offsets, along_m);
        let (mut edges_m, mut leftmost_m, mut rightmost_m) = ([offset_m; 2], 0.0_f64, 0.0_f64);
        for lane in lanes.iter().filter(|lane| lane.id != 0) {
            let (edge_m, side) =
                (&mut edges_m[usize::from(lane.id > 0)], f64::from(lane.id.signum()));
            let outer_m = match lane.widths.is_empty() && !lane.borders.is_empty() {
                true => offset_m + side * value_at(&lane.borders, along_m).abs(),
                false => *edge_m + side * value_at(&lane.widths, along_m).max(0.0),
            };
            if lane.drivable {
                (leftmost_m, rightmost_m) =
                    (leftmost_m.max(outer_m.max(*edge_m)), rightmost_m.min(outer_m.min(*edge_m)));
            }
            *edge_m = outer_m;
        }
        Width { left_m: leftmost_m.min(Width::MAX_M), right_m: (-rightmost_m).min(Width::MAX_M) }
    }

    /// A road that lists no lanes at all is open both ways.
    pub fn traffic(&self) -> Traffic {
        let lanes =
            || self.sections.iter().flat_map(|(_, lanes)| lanes).filter(|lane| lane.id != 0);
        let runs = |forward: bool| {
            lanes().any(|lane| {
                lane.drivable && (lane.both_ways || ((lane.id > 0) == self.keeps_left) == forward)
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
