//! The scenery as it lies along one centre line.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::{Scenery, Upset};
use crate::follower::Sighting;
use crate::math::{KMH_PER_MPS, M_PER_CM, Real};
use crate::road::{CentreLine, Footprint, Hit, Obstacle, Zone};
use crate::sim::Setup;
use crate::vehicle::Mover;

/// A box this far above or below the car is on another level of the road.
const OTHER_LEVEL_M: f64 = 4.0;

/// A full-size car needs about this much road between two boxes to change sides.
const SWERVE_M: f64 = 25.0;

/// More than 32-bit lanes can be out by.
const ROUNDING_M: f64 = 0.1;

#[derive(Debug)]
pub struct Surroundings {
    pub scenery: Arc<Scenery>,
    /// Those that the line passes, each with its span. The first `posted` are the map's.
    pub zones: Vec<(Zone, [f64; 2])>,
    pub posted: usize,
    /// One or more, from the start of the line to its end.
    pub stretches: Vec<Stretch>,
    pub obstacles: Vec<Standing>,
    /// For each, the boxes beside it or soon after: their edges, and how far beyond its front they end.
    neighbours: Vec<Vec<([f64; 2], f64)>>,
    /// Those that the line passes, each with its distance along it.
    pub upsets: Vec<(Upset, f64)>,
}

/// A part of the line over which the same zones hold.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stretch {
    pub span_m: [f64; 2],
    /// Each with the zone that gives it.
    pub friction: Option<(f32, usize)>,
    pub limit_mps: Option<(f64, usize)>,
}

/// An obstacle against the road. Pairs are left and right, or first and last.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    shape: Footprint,
    height_m: f64,
    along_m: [f64; 2],
    edges_m: [f64; 2],
    /// The road's own edges there.
    road_m: [f64; 2],
}

/// A ray along the car's heading, and the obstacle that it hits.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    pub origin_m: DVec2,
    pub hit: Option<(usize, Hit)>,
}

impl Standing {
    fn new(obstacle: &Obstacle, line: &CentreLine) -> Self {
        let shape = obstacle.footprint();
        let station = line.nearest_on_map(shape.centre_m).station;
        let corners = shape.corners().map(|corner| {
            let place = line.nearest_around(corner, station.along_m, shape.size_m.length());
            let (way, away) = (
                place.direction.truncate().normalize_or_zero(),
                corner - place.station.position.truncate(),
            );
            DVec2::new(place.station.along_m + way.dot(away), way.perp_dot(away))
        });
        let [low, high] =
            [DVec2::min, DVec2::max].map(|extreme| corners.into_iter().fold(corners[0], extreme));
        let road_m = [-station.width.left_m, station.width.right_m];
        Self {
            shape,
            height_m: station.position.z,
            along_m: [low.x, high.x],
            edges_m: [low.y, high.y],
            road_m,
        }
    }

    /// It may be within `reach_m` of a car. A slope may lie between the two.
    fn is_near(&self, car_m: DVec3, reach_m: f64) -> bool {
        let away_m = self.shape.centre_m.distance(car_m.truncate());
        away_m <= reach_m + self.shape.size_m.element_sum()
            && (self.height_m - car_m.z).abs() < OTHER_LEVEL_M + 0.3 * away_m
    }
}

fn stretches(zones: &[(Zone, [f64; 2])], line: &CentreLine) -> Vec<Stretch> {
    let lap_m = line.length_m();
    let parts = |[from_m, to_m]: [f64; 2]| {
        [
            [from_m, to_m.min(lap_m)],
            [0.0, if line.closed() { (to_m - lap_m).max(0.0) } else { 0.0 }],
        ]
    };
    let mut ends_m: Vec<_> =
        zones.iter().flat_map(|(_, span_m)| parts(*span_m)).flatten().chain([0.0, lap_m]).collect();
    ends_m.sort_by(f64::total_cmp);
    ends_m.dedup();
    let mut stretches: Vec<_> =
        ends_m.array_windows().map(|&span_m| Stretch { span_m, ..Stretch::default() }).collect();
    for (index, (zone, span_m)) in zones.iter().enumerate() {
        for part_m in parts(*span_m) {
            let [first, last] =
                part_m.map(|end_m| ends_m.partition_point(|&other_m| other_m < end_m));
            for stretch in &mut stretches[first..last.max(first)] {
                stretch.friction =
                    zone.friction.map(|friction| (friction, index)).or(stretch.friction);
                stretch.limit_mps = zone
                    .limit_kmh
                    .map(|kmh| (f64::from(kmh) / KMH_PER_MPS, index))
                    .or(stretch.limit_mps);
            }
        }
    }
    stretches
}

impl Surroundings {
    /// `size` is the car's, against a full one.
    pub fn new(scenery: &Arc<Scenery>, posted: Vec<Zone>, line: &CentreLine, size: f32) -> Self {
        let lying = |zone: Zone| zone.span_m(line).map(|span_m| (zone, span_m));
        let mut zones: Vec<_> = posted.into_iter().filter_map(lying).collect();
        let posted = zones.len();
        zones.extend(scenery.zones.iter().cloned().filter_map(lying));
        let obstacles: Vec<_> =
            scenery.obstacles.iter().map(|shape| Standing::new(shape, line)).collect();
        let neighbours = |own: &Standing| {
            let near = obstacles.iter().map(|other| {
                let ahead_m = line.ahead_m(own.along_m[0], other.along_m[0]);
                (other.edges_m, [ahead_m, ahead_m + other.along_m[1] - other.along_m[0]])
            });
            let reach_m = own.along_m[1] - own.along_m[0] + SWERVE_M * f64::from(size);
            near.filter(|(_, [from_m, to_m])| *from_m < reach_m && *to_m > -5.0 * f64::from(size))
                .map(|(edges_m, [_, to_m])| (edges_m, to_m))
                .collect()
        };
        let neighbours = obstacles.iter().map(neighbours).collect();
        let upsets = scenery
            .upsets
            .iter()
            .filter_map(|upset| Some((*upset, upset.pin.find(line)?)))
            .collect();
        Self {
            neighbours,
            upsets,
            scenery: scenery.clone(),
            stretches: stretches(&zones, line),
            zones,
            posted,
            obstacles,
        }
    }

    /// It has nothing that a car could meet.
    pub fn is_bare(&self) -> bool {
        self.zones.is_empty() && self.obstacles.is_empty() && self.upsets.is_empty()
    }

    /// Where a painted zone lies. `None` if the line does not pass it.
    pub fn span_m(&self, zone: &Zone) -> Option<[f64; 2]> {
        self.zones[self.posted..]
            .iter()
            .find(|(lying, _)| lying.pins == zone.pins)
            .map(|(_, span_m)| *span_m)
    }

    /// `along_m` is within the lap.
    pub fn stretch_at(&self, along_m: f64) -> &Stretch {
        &self.stretches[self.stretches[1..].partition_point(|stretch| stretch.span_m[0] <= along_m)]
    }

    /// The cars that may have a box in their scope: so far behind, ahead and to each side. Their places count from `origin`.
    #[inline(always)]
    pub fn in_scope<R: Real>(
        &self,
        origin: DVec2,
        [x_m, y_m]: [R; 2],
        [cos, sin]: [R; 2],
        [behind_m, ahead_m, aside_m]: [R; 3],
    ) -> R::Mask {
        let mut any = x_m.less(x_m);
        for Standing { shape, .. } in &self.obstacles {
            let (centre_m, radius_m) =
                (shape.centre_m - origin, shape.size_m.element_sum() / 2.0 + ROUNDING_M);
            let (east_m, south_m) =
                (x_m.constant(centre_m.x) - x_m, y_m.constant(centre_m.y) - y_m);
            let (along_m, across_m) = (east_m * cos + south_m * sin, south_m * cos - east_m * sin);
            any = any
                | (along_m - ahead_m)
                    .max(-along_m - behind_m)
                    .max(across_m.abs() - aside_m)
                    .below(radius_m);
        }
        any
    }

    /// The first obstacle that a car touches now, or has touched in its last step.
    pub fn touched(
        &self,
        setup: &Setup,
        position_m: DVec3,
        facing: DVec2,
        step_m: f64,
    ) -> Option<usize> {
        let (car, reach_m) = (
            &setup.vehicle,
            f64::from(setup.vehicle.length_m() + setup.vehicle.chassis_width) + step_m,
        );
        let footprint = || {
            let ahead_m =
                (f64::from(car.front_axle_distance - car.rear_axle_distance) - step_m) / 2.0;
            Footprint {
                centre_m: position_m.truncate() + facing * ahead_m,
                size_m: DVec2::new(f64::from(car.length_m()) + step_m, car.chassis_width.into()),
                facing,
            }
        };
        self.obstacles.iter().position(|standing| {
            standing.is_near(position_m, reach_m) && standing.shape.touches(&footprint())
        })
    }

    /// The left, the centre and the right probe.
    #[inline]
    pub fn probes(&self, setup: &Setup, position_m: DVec3, facing: DVec2) -> [Probe; 3] {
        let [length_m, spread_m] = [setup.follower.probe_length, setup.follower.probe_spread]
            .map(|cm| f64::from(cm) * M_PER_CM);

        let probe = |right_m: f64| Probe {
            origin_m: position_m.truncate() + facing.perp() * right_m,
            hit: None,
        };
        let mut probes = [probe(-spread_m), probe(0.0), probe(spread_m)];
        let all = self.obstacles.iter().enumerate().rev();
        for (index, standing) in
            all.filter(|(_, standing)| standing.is_near(position_m, length_m + spread_m))
        {
            for probe in &mut probes {
                let reach_m = probe.hit.map_or(length_m, |(_, nearest)| nearest.distance_m);
                if let Some(hit) = standing.shape.hit(probe.origin_m, facing, reach_m) {
                    probe.hit = Some((index, hit));
                }
            }
        }
        probes
    }

    /// The nearest obstacle that a probe hits, and what they make of it. A rail leaves no room to pass.
    pub fn sighting(
        &self,
        setup: &Setup,
        position_m: DVec3,
        facing: DVec2,
    ) -> Option<(usize, Sighting)> {
        let [left, centre, right] = &self.probes(setup, position_m, facing);
        let &(nearest, _) = [&left.hit, &centre.hit, &right.hit]
            .into_iter()
            .flatten()
            .min_by(|a, b| a.1.distance_m.total_cmp(&b.1.distance_m))?;
        let own =
            |probe: &Probe| probe.hit.filter(|(index, _)| *index == nearest).map(|(_, hit)| hit);
        let Standing { mut edges_m, road_m, .. } = self.obstacles[nearest];
        // Boxes that leave no way between them count as one.
        let (needed_m, neighbours) = (setup.follower.passing_room_m(), &self.neighbours[nearest]);
        let joins = |other_m: [f64; 2], edges_m: [f64; 2]| {
            other_m[0] < edges_m[1] + needed_m && other_m[1] > edges_m[0] - needed_m
        };
        while let Some((other_m, _)) = neighbours.iter().find(|(other_m, _)| {
            joins(*other_m, edges_m) && (other_m[0] < edges_m[0] || other_m[1] > edges_m[1])
        }) {
            edges_m = [edges_m[0].min(other_m[0]), edges_m[1].max(other_m[1])];
        }
        let depth_m = neighbours
            .iter()
            .filter(|(other_m, _)| joins(*other_m, edges_m))
            .map(|(_, ends_m)| *ends_m)
            .fold(0.0, f64::max);
        let free_m = [edges_m[0] - road_m[0], road_m[1] - edges_m[1]];
        Some((
            nearest,
            Sighting {
                hits: [own(left), own(centre), own(right)],
                facing,
                edges_m,
                free_m: if setup.vehicle.mover == Mover::Rail {
                    [0.0; 2]
                } else {
                    free_m.map(|free_m| free_m.max(0.0))
                },
                depth_m,
            },
        ))
    }
}
