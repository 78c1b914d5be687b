//! The scenery as it lies along one centre line.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::{Avoidance, Scenery, Sighting, Upset};
use crate::math::{KMH_PER_MPS, Real};
use crate::road::{CentreLine, Footprint, Hit, Obstacle, Zone};
use crate::vehicle::VehicleParams;

/// A box this far above or below the car is on another level of the road.
const OTHER_LEVEL_M: f64 = 4.0;
/// The steepest slope that may lie between a car and a box on its own level.
const STEEPEST_GRADE: f64 = 0.3;
/// A full-size car needs about this much road between two boxes to change sides.
const SWERVE_M: f64 = 25.0;
/// A box that ends further than this before another's front is no longer beside a full-size car.
const BEHIND_M: f64 = 5.0;
/// More than 32-bit lanes can be out by.
const ROUNDING_M: f64 = 0.1;

/// What a car meets along a centre line.
#[derive(Clone, Debug)]
pub struct Surroundings {
    pub scenery: Arc<Scenery>,
    /// The zones that the line passes: a map's speed limits first, then those that the user painted.
    pub zones: Vec<PlacedZone>,
    /// One or more, from the start of the line to its end.
    pub stretches: Vec<Stretch>,
    /// The upsets that the line passes.
    pub upsets: Vec<PlacedUpset>,
    /// In the scenery's order.
    obstacles: Vec<PlacedObstacle>,
    /// For each obstacle, those that stand beside it or soon after it.
    neighbours: Vec<Vec<Neighbour>>,
}

/// A zone, and where it lies along the line.
#[derive(Clone, Debug)]
pub struct PlacedZone {
    pub zone: Zone,
    /// Its start and its end. On a loop the end may be in the next lap.
    pub span_m: [f64; 2],
    /// It is a map's speed limit, which the user did not paint.
    pub posted: bool,
}

/// An upset, and how far along the line it is.
#[derive(Clone, Copy, Debug)]
pub struct PlacedUpset {
    pub upset: Upset,
    pub along_m: f64,
}

/// A part of the line over which the same zones hold.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stretch {
    /// Its start and its end.
    pub span_m: [f64; 2],
    pub friction: Option<Zoned<f32>>,
    pub limit_mps: Option<Zoned<f64>>,
}

/// A value that a zone sets.
#[derive(Clone, Copy, Debug)]
pub struct Zoned<T> {
    pub value: T,
    /// The zone, by its place in [`Surroundings::zones`].
    pub zone: usize,
}

impl Stretch {
    /// Its friction, on a road whose surface has `usual` wherever no zone sets one.
    pub fn friction_or(&self, usual: f32) -> f32 {
        self.friction.map_or(usual, |friction| friction.value)
    }

    /// The lower of `speed_mps` and its limit.
    pub fn limited(&self, speed_mps: f64) -> f64 {
        self.limit_mps.map_or(speed_mps, |limit| limit.value.min(speed_mps))
    }
}

/// An obstacle, and where it stands against the road.
#[derive(Clone, Copy, Debug)]
struct PlacedObstacle {
    shape: Footprint,
    height_m: f64,
    /// How far along the line its front and its back are.
    front_m: f64,
    back_m: f64,
    /// Its left and right edges, as offsets to the right of the line.
    edges_m: [f64; 2],
    /// The road's own edges there.
    road_edges_m: [f64; 2],
}

/// An obstacle that may have to be passed together with another.
#[derive(Clone, Copy, Debug)]
struct Neighbour {
    edges_m: [f64; 2],
    /// How far beyond the other's front it ends.
    ends_m: f64,
}

/// A ray along the car's heading.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    pub origin_m: DVec2,
    /// The nearest obstacle on it, by its place in the scenery's list, and where that is hit.
    pub hit: Option<(usize, Hit)>,
}

impl PlacedObstacle {
    fn new(obstacle: &Obstacle, line: &CentreLine) -> Self {
        let shape = obstacle.footprint();
        let station = line.nearest_on_map(shape.centre_m).station;
        // Each corner as a distance along the line and an offset to its right.
        let corners = shape.corners().map(|corner| {
            let place = line.nearest_around(corner, station.along_m, shape.size_m.length());
            let forward = place.direction.truncate().normalize_or_zero();
            let away = corner - place.station.position.truncate();
            DVec2::new(place.station.along_m + forward.dot(away), forward.perp_dot(away))
        });
        let low = corners.into_iter().fold(DVec2::INFINITY, DVec2::min);
        let high = corners.into_iter().fold(DVec2::NEG_INFINITY, DVec2::max);
        Self {
            shape,
            height_m: station.position.z,
            front_m: low.x,
            back_m: high.x,
            edges_m: [low.y, high.y],
            road_edges_m: [-station.width.left_m, station.width.right_m],
        }
    }

    /// Whether it may be within `reach_m` of a car.
    fn is_near(&self, car_m: DVec3, reach_m: f64) -> bool {
        let away_m = self.shape.centre_m.distance(car_m.truncate());
        away_m <= reach_m + self.shape.size_m.element_sum()
            && (self.height_m - car_m.z).abs() < OTHER_LEVEL_M + STEEPEST_GRADE * away_m
    }

    fn neighbours(&self, all: &[Self], line: &CentreLine, car_size: f64) -> Vec<Neighbour> {
        let reach_m = self.back_m - self.front_m + SWERVE_M * car_size;
        let as_neighbour = |other: &Self| {
            let begins_m = line.ahead_m(self.front_m, other.front_m);
            let ends_m = begins_m + other.back_m - other.front_m;
            (begins_m < reach_m && ends_m > -BEHIND_M * car_size)
                .then_some(Neighbour { edges_m: other.edges_m, ends_m })
        };
        all.iter().filter_map(as_neighbour).collect()
    }
}

/// Cuts the line at every end of a zone.
fn stretches(zones: &[PlacedZone], line: &CentreLine) -> Vec<Stretch> {
    let lap_m = line.length_m();
    // A zone over the joint of a loop is in two parts.
    let parts = |placed: &PlacedZone| {
        let [from_m, to_m] = placed.span_m;
        let wrapped_m = if line.closed() { (to_m - lap_m).max(0.0) } else { 0.0 };
        [[from_m, to_m.min(lap_m)], [0.0, wrapped_m]]
    };
    let mut ends_m: Vec<_> = zones.iter().flat_map(parts).flatten().chain([0.0, lap_m]).collect();
    ends_m.sort_by(f64::total_cmp);
    ends_m.dedup();
    let mut stretches: Vec<_> =
        ends_m.array_windows().map(|&span_m| Stretch { span_m, ..Stretch::default() }).collect();
    for (zone, placed) in zones.iter().enumerate() {
        for part_m in parts(placed) {
            let [first, last] =
                part_m.map(|end_m| ends_m.partition_point(|&other_m| other_m < end_m));
            for stretch in &mut stretches[first..last.max(first)] {
                if let Some(value) = placed.zone.friction {
                    stretch.friction = Some(Zoned { value, zone });
                }
                if let Some(limit_kmh) = placed.zone.limit_kmh {
                    let value = f64::from(limit_kmh) / KMH_PER_MPS;
                    stretch.limit_mps = Some(Zoned { value, zone });
                }
            }
        }
    }
    stretches
}

impl Surroundings {
    /// `posted` has a map's speed limits, and `car_size` is the car against a full-size one.
    pub fn new(scenery: &Arc<Scenery>, posted: &[Zone], line: &CentreLine, car_size: f32) -> Self {
        let place_zone = |zone: &Zone, posted: bool| {
            Some(PlacedZone { span_m: zone.span_m(line)?, zone: zone.clone(), posted })
        };
        let zones: Vec<_> = (posted.iter().filter_map(|zone| place_zone(zone, true)))
            .chain(scenery.zones.iter().filter_map(|zone| place_zone(zone, false)))
            .collect();
        let obstacles: Vec<_> =
            scenery.obstacles.iter().map(|obstacle| PlacedObstacle::new(obstacle, line)).collect();
        let neighbours =
            obstacles.iter().map(|own| own.neighbours(&obstacles, line, car_size.into())).collect();
        let place_upset =
            |&upset: &Upset| Some(PlacedUpset { upset, along_m: upset.pin.find(line)? });
        Self {
            scenery: scenery.clone(),
            stretches: stretches(&zones, line),
            zones,
            upsets: scenery.upsets.iter().filter_map(place_upset).collect(),
            obstacles,
            neighbours,
        }
    }

    /// Whether it has nothing that a car could meet.
    pub fn is_bare(&self) -> bool {
        self.zones.is_empty() && self.obstacles.is_empty() && self.upsets.is_empty()
    }

    pub fn has_obstacles(&self) -> bool {
        !self.obstacles.is_empty()
    }

    /// The zones that the user painted.
    pub fn painted(&self) -> impl Iterator<Item = &PlacedZone> {
        self.zones.iter().filter(|placed| !placed.posted)
    }

    /// Where a painted zone lies. `None` if the line does not pass it.
    pub fn span_m(&self, zone: &Zone) -> Option<[f64; 2]> {
        self.painted().find(|placed| placed.zone.pins == zone.pins).map(|placed| placed.span_m)
    }

    /// `along_m` is within the lap.
    pub fn stretch_at(&self, along_m: f64) -> &Stretch {
        &self.stretches[self.stretches[1..].partition_point(|stretch| stretch.span_m[0] <= along_m)]
    }

    /// The cars that may have a box so far behind them, ahead of them or to one side.
    /// Their positions count from `origin`.
    #[inline(always)]
    pub fn in_scope<R: Real>(
        &self,
        origin: DVec2,
        [x_m, y_m]: [R; 2],
        [cos, sin]: [R; 2],
        [behind_m, ahead_m, aside_m]: [R; 3],
    ) -> R::Mask {
        let mut any = x_m.less(x_m);
        for PlacedObstacle { shape, .. } in &self.obstacles {
            let centre_m = shape.centre_m - origin;
            let radius_m = shape.size_m.element_sum() / 2.0 + ROUNDING_M;
            let east_m = x_m.constant(centre_m.x) - x_m;
            let south_m = y_m.constant(centre_m.y) - y_m;
            let along_m = east_m * cos + south_m * sin;
            let across_m = south_m * cos - east_m * sin;
            let outside_m =
                (along_m - ahead_m).max(-along_m - behind_m).max(across_m.abs() - aside_m);
            any = any | outside_m.below(radius_m);
        }
        any
    }

    /// The first obstacle that a car touches now, or has touched in its last step.
    pub fn touched(
        &self,
        car: &VehicleParams,
        position_m: DVec3,
        facing: DVec2,
        step_m: f64,
    ) -> Option<usize> {
        let reach_m = f64::from(car.length_m() + car.chassis_width) + step_m;
        let swept = || {
            let ahead_m =
                (f64::from(car.front_axle_distance - car.rear_axle_distance) - step_m) / 2.0;
            Footprint {
                centre_m: position_m.truncate() + facing * ahead_m,
                size_m: DVec2::new(f64::from(car.length_m()) + step_m, car.chassis_width.into()),
                facing,
            }
        };
        self.obstacles.iter().position(|obstacle| {
            obstacle.is_near(position_m, reach_m) && obstacle.shape.touches(&swept())
        })
    }

    /// The left, the centre and the right probe.
    #[inline]
    pub fn probes(&self, avoidance: &Avoidance, position_m: DVec3, facing: DVec2) -> [Probe; 3] {
        let Avoidance { probe_length_m, probe_spread_m, .. } = *avoidance;
        let mut probes = [-probe_spread_m, 0.0, probe_spread_m].map(|right_m| Probe {
            origin_m: position_m.truncate() + facing.perp() * right_m,
            hit: None,
        });
        for (index, obstacle) in self.obstacles.iter().enumerate().rev() {
            if !obstacle.is_near(position_m, probe_length_m + probe_spread_m) {
                continue;
            }
            for probe in &mut probes {
                let reach_m = probe.hit.map_or(probe_length_m, |(_, nearest)| nearest.distance_m);
                if let Some(hit) = obstacle.shape.hit(probe.origin_m, facing, reach_m) {
                    probe.hit = Some((index, hit));
                }
            }
        }
        probes
    }

    /// What the probes make of the nearest obstacle that one of them hits.
    pub fn sighting(
        &self,
        avoidance: &Avoidance,
        position_m: DVec3,
        facing: DVec2,
    ) -> Option<Sighting> {
        let probes = self.probes(avoidance, position_m, facing);
        let (obstacle, _) = (probes.iter().filter_map(|probe| probe.hit))
            .min_by(|(_, a), (_, b)| a.distance_m.total_cmp(&b.distance_m))?;
        let hits =
            probes.map(|probe| probe.hit.filter(|(hit, _)| *hit == obstacle).map(|(_, hit)| hit));

        // Boxes that leave no way between them count as one.
        let PlacedObstacle { edges_m: [mut left_m, mut right_m], road_edges_m, .. } =
            self.obstacles[obstacle];
        let neighbours = &self.neighbours[obstacle];
        let needed_m = avoidance.passing_room_m();
        let adjoins = |other: &Neighbour, left_m: f64, right_m: f64| {
            other.edges_m[0] < right_m + needed_m && other.edges_m[1] > left_m - needed_m
        };
        while let Some(wider) = neighbours.iter().find(|other| {
            adjoins(other, left_m, right_m)
                && (other.edges_m[0] < left_m || other.edges_m[1] > right_m)
        }) {
            left_m = left_m.min(wider.edges_m[0]);
            right_m = right_m.max(wider.edges_m[1]);
        }
        let joined = neighbours.iter().filter(|other| adjoins(other, left_m, right_m));
        let depth_m = joined.map(|other| other.ends_m).fold(0.0, f64::max);

        let free_m = if avoidance.can_swerve {
            [(left_m - road_edges_m[0]).max(0.0), (road_edges_m[1] - right_m).max(0.0)]
        } else {
            [0.0; 2]
        };
        Some(Sighting { obstacle, hits, facing, edges_m: [left_m, right_m], free_m, depth_m })
    }
}
