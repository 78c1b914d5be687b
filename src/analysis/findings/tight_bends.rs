//! Bends that are tighter than the car's full lock.

use std::f64::consts::PI;
use std::ops::Range;

use crate::diagnosis::{Episode, Finding, FindingKind, Scene};
use crate::road::Station;
use crate::sim::Run;

const MAX_TIGHT_BENDS: usize = 100;
/// A bend counts if even the best line through it takes this share of the error bound.
const SHARE_OF_BOUND: f64 = 0.5;
/// A bend is beyond any tuning if the best line needs this many times the bound. The margin is
/// for a car that tightens its turn by sliding.
const HOPELESS_BOUNDS: f64 = 1.25;
/// A bend of less than this share of the car's turning radius is a corner.
const CORNER_SHARE: f64 = 0.1;

/// A part of the line that turns one way, taken as an arc between two straights.
#[derive(Clone, Copy)]
struct Bend {
    /// How far along the line it begins, is tightest and ends.
    places_m: [f64; 3],
    radius_m: f64,
    turn_rad: f64,
}

impl Bend {
    /// The car may be off the road before the apex, or furthest out well after it.
    fn worst_episode(&self, scene: &Scene) -> Option<Episode> {
        let episodes = self.places_m.into_iter().filter_map(|along_m| scene.episode_along(along_m));
        episodes.max_by(|a, b| a.harm_m.total_cmp(&b.harm_m))
    }

    /// The least worst error of a car with this turning radius, which swings wide before and after
    /// by as much as it cuts the apex.
    fn least_error_m(&self, turning_radius_m: f64) -> f64 {
        let cos = (self.turn_rad.clamp(0.0, PI) / 2.0).cos();
        let round_an_arc_m = (turning_radius_m - self.radius_m) * (1.0 - cos) / (1.0 + cos);
        let round_a_corner_m = turning_radius_m * (1.0 - cos) / 2.0;
        round_an_arc_m.min(round_a_corner_m)
    }
}

/// The signed turn along some stations.
fn turn_rad(stations: &[Station]) -> f64 {
    let edge_turn_rad = |[from, to]: &[Station; 2]| {
        from.curvature.midpoint(to.curvature) * (to.along_m - from.along_m)
    };
    stations.array_windows().map(edge_turn_rad).sum()
}

/// The part of a one-way turn that is hardest to follow. `None` if the car can follow all of it.
fn hardest_part(stations: &[Station], turn: Range<usize>, turning_radius_m: f64) -> Option<Bend> {
    let sharpness = |index: usize| stations[index].curvature.abs();
    let apex = turn.clone().max_by(|&a, &b| sharpness(a).total_cmp(&sharpness(b)))?;
    if sharpness(apex) * turning_radius_m <= 1.0 {
        return None;
    }
    // It takes in every station around the apex that is too tight, and one more on each side.
    let is_easy = |index: &usize| sharpness(*index) * turning_radius_m <= 1.0;
    let first = (turn.start..apex).rfind(is_easy).unwrap_or(turn.start.saturating_sub(1));
    let last = (apex..turn.end).find(is_easy).unwrap_or(turn.end.min(stations.len() - 1));
    let own_rad = turn_rad(&stations[first..=last]).abs();
    let length_m = stations[last].along_m - stations[first].along_m;

    // Where the road turns back within a turning circle, the car can cut across both.
    let reaching = |along_m: f64| stations.partition_point(|station| station.along_m < along_m);
    let around = reaching(stations[first].along_m - turning_radius_m)
        ..reaching(stations[last].along_m + turning_radius_m);
    let net_rad = turn_rad(&stations[around]) * stations[apex].curvature.signum();
    Some(Bend {
        places_m: [first, apex, last].map(|index| stations[index].along_m),
        radius_m: length_m / own_rad,
        turn_rad: own_rad.min(net_rad),
    })
}

pub fn too_tight(_: &Run, scene: &Scene) -> Option<Finding> {
    let turning_radius_m = scene.car.turning_radius_m();
    let stations = scene.course.centre_line.stations();
    let least_error_m = |bend: &Bend| bend.least_error_m(turning_radius_m);
    let mut bends = Vec::new();
    let mut from = 0;
    for turn in stations.chunk_by(|a, b| a.curvature * b.curvature > 0.0) {
        let hardest = hardest_part(stations, from..from + turn.len(), turning_radius_m);
        from += turn.len();
        if let Some(bend) = hardest
            && least_error_m(&bend) > SHARE_OF_BOUND * scene.bound_m()
            && bends.len() < MAX_TIGHT_BENDS
            && let Some(episode) = bend.worst_episode(scene)
        {
            bends.push((bend, episode));
        }
    }

    let mut is_hopeless = false;
    let episodes = bends.iter().map(|(_, episode)| *episode);
    let mut finding = scene.grouped(FindingKind::TOO_TIGHT, episodes, |frame| {
        let there = bends.iter().find(|(_, episode)| episode.frame == frame);
        let (bend, _) = there.expect("it is one of the episodes");
        is_hopeless = least_error_m(bend) > HOPELESS_BOUNDS * scene.bound_m();
        let shape = if bend.radius_m < CORNER_SHARE * turning_radius_m {
            format!("has a corner of {:.0}°", bend.turn_rad.to_degrees())
        } else {
            format!("bends at a radius of {:.1} m", bend.radius_m)
        };
        format!(
            "The road {shape}, and the car cannot turn tighter than {turning_radius_m:.1} m at any \
             speed, so the best line strays about {:.1} m",
            least_error_m(bend)
        )
    })?;
    if is_hopeless && !scene.passed {
        finding.advice = Some("No tuning can help: widen the bend, or give the car more lock.");
    }
    Some(finding)
}
