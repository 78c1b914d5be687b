//! Faults of the start and the road, which no gain can cure.

use glam::DVec3;

use super::{Episode, Finding, Kind, Scene, Severity, finding};
use crate::road::stretch_curve;
use crate::road::{Cubic, Knots, Station};

impl Scene<'_> {
    /// Where the car first comes to a distance along the centre line. `None` if that is behind it.
    fn reaching(&self, along_m: f64) -> Option<Episode> {
        let line = &self.course.centre_line;
        let ahead_m = along_m - self.start_m;
        let ahead_m = if line.closed() {
            ahead_m.rem_euclid(line.length_m())
        } else {
            Some(ahead_m).filter(|&m| m > -5.0)?
        };
        let frame_at = |distance_m: f64| {
            self.run.frames.reaching(distance_m, |frame| frame.tracking.distance_m)
        };
        let harm_m = self.episode(frame_at(ahead_m - 10.0), frame_at(ahead_m + 10.0)).harm_m;
        let reached =
            self.run.frames[self.run.frames.len() - 1].tracking.distance_m > ahead_m - 20.0;
        Some(Episode { frame: frame_at(ahead_m), harm_m: if reached { harm_m } else { 0.0 } })
    }
}

/// A model car's track: too narrow for this one nearly all along, or short and with a bend that it cannot make.
pub fn track_too_small(scene: &Scene) -> Option<Finding> {
    let (car, line) = (&scene.setup.vehicle, &scene.course.centre_line);
    let (stations, car_m) = (line.stations(), f64::from(car.chassis_width));
    let across_m = |station: &Station| station.width.left_m + station.width.right_m;
    let most_of = |holds: &dyn Fn(&Station) -> bool| {
        2 * stations.iter().filter(|station| holds(station)).count() > stations.len()
    };
    let tightest_m =
        1.0 / stations.iter().map(|station| station.curvature.abs()).fold(0.0, f64::max);
    let finely_set = line.length_m() < 0.5 * scene.course.knots.len() as f64
        && !scene.course.treatment.reshapes();
    let message = if scene.size < 1.0 || scene.run.passed() {
        return None;
    } else if most_of(&|station| across_m(station) < 1.4 * car_m) {
        format!(
            "The track is {:.1} m wide, and the car {car_m:.1} m.",
            across_m(&stations[stations.len() / 2])
        )
    } else if finely_set
        && line.closed()
        && line.length_m() < 700.0
        && tightest_m < 0.7 * car.turning_radius_m()
    {
        format!(
            "The lap is {:.0} m and bends at a radius of {tightest_m:.1} m, like a model car's track.",
            line.length_m()
        )
    } else {
        return None;
    };
    Some(finding(Kind::TrackTooSmall, Severity::Warning, 0, message))
}

pub fn against_the_traffic(scene: &Scene) -> Option<Finding> {
    let message =
        "The route runs against a one-way road, takes a forbidden turn, or uses a way that is not for cars.".into();
    (!scene.course.network.is_legal(&scene.course.route))
        .then(|| finding(Kind::IllegalRoute, Severity::Note, 0, message))
}

pub fn bad_start(scene: &Scene) -> Option<Finding> {
    let (first, path) = (&scene.run.frames[0], &scene.course.path);
    if first.decision.ended {
        let start = scene.course.placed_start(&scene.run.scenario.route, &scene.setup.follower);
        let place = scene.course.network.convention.to_file(start.position_m);
        let message = format!(
            "The path runs {:.0} m toward the car and ends where it stands; put the car at X {:.0}, Y {:.0} {} with a yaw of {:.0}°.",
            path.length_m(),
            place.x,
            place.y,
            scene.course.network.convention.unit_name(),
            start.yaw_deg,
        );
        return Some(finding(Kind::StartsAtEnd, Severity::Error, 0, message));
    }
    let along = path.direction_from(first.decision.index as usize).truncate().try_normalize()?;
    let angle_deg = scene.run.start?.facing().angle_to(along).abs().to_degrees();
    let message = format!(
        "The path runs at a yaw of {:.0}°, {angle_deg:.0}° from the way that the car faces, since the order of the road's segments sets its direction.",
        along.to_angle().to_degrees(),
    );
    (angle_deg > 90.0).then(|| {
        finding(
            Kind::WrongDirection,
            if scene.run.passed() { Severity::Note } else { Severity::Warning },
            0,
            message,
        )
    })
}

pub fn spline_overshoot(scene: &Scene) -> Option<Finding> {
    let (route, params) = (&scene.course.route, &scene.setup.follower);
    let points: Vec<_> = scene.course.knots.iter().map(|knot| knot.position).collect();
    let swing = |index: usize| {
        let curve = stretch_curve(&points, index, route.closed, params.path_options());
        let (from, chord) = (curve.start, curve.end - curve.start);
        let even = |tangent: DVec3| tangent.length() < 1.8 * chord.length();
        if even(curve.start_tangent) && even(curve.end_tangent) {
            return None;
        }
        let off_chord = |point: DVec3| {
            point.distance(
                from + chord
                    * ((point - from).dot(chord) / chord.length_squared().max(1e-12))
                        .clamp(0.0, 1.0),
            )
        };
        let furthest = |curve: Cubic| {
            (1..16).map(|step| off_chord(curve.point(f64::from(step) / 16.0))).fold(0.0, f64::max)
        };
        let around = [index.saturating_sub(1), index, index + 1, (index + 2).min(points.len() - 1)]
            .map(|index| points[index]);
        let swing_m = furthest(curve);
        (swing_m > 0.3 * scene.bound_m + furthest(Cubic::catmull_rom(around, Knots::Centripetal)))
            .then_some((swing_m, index))
    };
    let (swing_m, index) =
        (0..points.len() - 1).filter_map(swing).max_by(|a, b| a.0.total_cmp(&b.0))?;
    let gap_m =
        |index: usize| points.get(index + 1).map_or(0.0, |next| next.distance(points[index]));
    let (short_m, long_m) = (gap_m(index), gap_m(index.saturating_sub(1)).max(gap_m(index + 1)));
    let mut episode =
        scene.reaching(scene.course.centre_line.nearest(points[index]).station.along_m)?;
    episode.harm_m = episode.harm_m.max(swing_m);
    scene.grouped(Kind::SplineOvershoot, vec![episode], |_| {
        format!("The resampled path swings {swing_m:.1} m off the stored line, where a gap of {short_m:.1} m between points lies next to one of {long_m:.0} m")
    })
}

pub fn too_tight(scene: &Scene) -> Option<Finding> {
    let least_m = scene.setup.vehicle.turning_radius_m();
    let stations = scene.course.centre_line.stations();
    // A kink that the car can cut across is no bend; this one turns by a radian or more.
    let bends = stations.chunk_by(|a, b| a.curvature * b.curvature > 0.0).filter_map(|bend| {
        let apex = bend.iter().max_by(|a, b| a.curvature.abs().total_cmp(&b.curvature.abs()))?;
        let turn_rad = || {
            bend.array_windows()
                .map(|[a, b]| (a.curvature * (b.along_m - a.along_m)).abs())
                .sum::<f64>()
        };
        (apex.curvature.abs() * least_m > 1.0 && turn_rad() > 1.0).then_some(apex)
    });
    let (episodes, radii): (Vec<_>, Vec<_>) = bends
        .take(100)
        .filter_map(|apex| Some((scene.reaching(apex.along_m)?, 1.0 / apex.curvature.abs())))
        .unzip();
    let radius_m = radii.into_iter().fold(f64::INFINITY, f64::min);
    scene.grouped(Kind::TooTight, episodes, |_| {
        format!("The road bends at a radius of {radius_m:.1} m, and the car cannot turn tighter than {least_m:.1} m at any speed")
    })
}

pub fn junction_choice(scene: &Scene) -> Option<Finding> {
    let (graph, route, road) =
        (scene.course.network.graph(), &scene.course.route, scene.run.road()?);
    if scene.run.scenario.route.is_routed(&scene.course.network) {
        return None;
    }
    let leg = *route.legs.iter().find(|&&leg| graph.degree(graph.ends(leg).0) > 2)?;
    let mut driven: Vec<_> = route.legs.iter().map(|leg| leg.segment).collect();
    driven.sort_unstable();
    let name = |point: usize| graph.points[point].name();
    let missed: Vec<_> =
        road.segments.iter().filter(|segment| driven.binary_search(segment).is_err()).collect();
    let named = missed.iter().take(3).map(|&&segment| {
        format!("{} to {}", name(graph.segments[segment].from), name(graph.segments[segment].to))
    });
    let rest = match missed.len() {
        0 => "and it reaches every segment".into(),
        count => format!(
            "and it never reaches {count} of the road's {} segments, such as {}",
            road.segments.len(),
            named.collect::<Vec<_>>().join(", ")
        ),
    };
    let (at, toward) = graph.ends(leg);
    let frame = scene
        .reaching(scene.course.centre_line.nearest(graph.points[at].position).station.along_m)
        .map_or(0, |episode| episode.frame);
    let message = format!(
        "At the junction {} the walk takes its first unused segment, toward {}, {rest}.",
        name(at),
        name(toward)
    );
    Some(finding(Kind::JunctionChoice, Severity::Note, frame, message))
}
