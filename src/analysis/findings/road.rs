//! Faults of the start and the road, which no gain can cure.

use crate::diagnosis::{Finding, FindingKind, Scene, Severity, metres};
use crate::road::Station;
use crate::sim::Run;

/// A track is too narrow if it is under this many of the car's widths.
const NARROW_IN_WIDTHS: f64 = 1.4;
/// A model car's lap is shorter than this, and has its points closer together than that.
const MODEL_LAP_M: f64 = 700.0;
const MODEL_SPACING_M: f64 = 0.5;

/// A model car's track: too narrow for this one nearly all along, or short and with a bend that it cannot make.
pub fn track_too_small(_: &Run, scene: &Scene) -> Option<Finding> {
    if scene.size() < 1.0 || scene.passed {
        return None;
    }
    let line = &scene.course.centre_line;
    let stations = line.stations();
    let car_m = f64::from(scene.car.chassis_width);
    let across_m = |station: &Station| station.width.left_m + station.width.right_m;
    let narrow = stations.iter().filter(|station| across_m(station) < NARROW_IN_WIDTHS * car_m);
    let tightest_m =
        1.0 / stations.iter().map(|station| station.curvature.abs()).fold(0.0, f64::max);
    let own_knots = scene.course.route.knots(scene.course.network.graph());
    let is_finely_set = line.length_m() < MODEL_SPACING_M * own_knots.len() as f64
        && !scene.course.treatment.reshapes();
    let is_model_lap = is_finely_set && line.closed() && line.length_m() < MODEL_LAP_M;

    let message = if 2 * narrow.count() > stations.len() {
        let track_m = across_m(&stations[stations.len() / 2]);
        format!("The track is {track_m:.1} m wide, and the car {car_m:.1} m.")
    } else if is_model_lap && tightest_m < 0.7 * scene.car.turning_radius_m() {
        format!(
            "The lap is {:.0} m and bends at a radius of {tightest_m:.1} m, like a model car's track.",
            line.length_m()
        )
    } else {
        return None;
    };
    Some(Finding::new(FindingKind::TRACK_TOO_SMALL, Severity::Warning, 0, message))
}

pub fn against_the_traffic(_: &Run, scene: &Scene) -> Option<Finding> {
    if scene.course.network.is_legal(&scene.course.route) {
        return None;
    }
    let message = "The route runs against a one-way road, takes a forbidden turn, or uses a way \
                   that is not for cars.";
    Some(Finding::new(FindingKind::ILLEGAL_ROUTE, Severity::Note, 0, message.into()))
}

/// The car stands at the end of its path, or faces back along it.
pub fn bad_start(_: &Run, scene: &Scene) -> Option<Finding> {
    let course = scene.course;
    if scene.recording[0].decision.ended {
        let better = course.placed_start(scene.choice);
        let place = course.network.convention.to_file(better.position_m);
        let message = format!(
            "The path runs {:.0} m toward the car and ends where it stands; put the car at \
             X {:.0}, Y {:.0} {} with a yaw of {:.0}°.",
            course.path.length_m(),
            place.x,
            place.y,
            course.network.convention.unit_name(),
            better.yaw_deg,
        );
        return Some(Finding::new(FindingKind::STARTS_AT_END, Severity::Error, 0, message));
    }
    let nearest = course.path.nearest_point(scene.start.position_m);
    let along = course.path.direction_from(nearest).truncate().try_normalize()?;
    let angle_deg = scene.start.facing().angle_to(along).abs().to_degrees();
    if angle_deg <= 90.0 {
        return None;
    }
    let message = format!(
        "The car faces {angle_deg:.0}° away from its path, whose direction is set by the order \
         of the road's segments."
    );
    let severity = if scene.passed { Severity::Note } else { Severity::Warning };
    Some(Finding::new(FindingKind::WRONG_DIRECTION, severity, 0, message))
}

/// The car has next to none of its road ahead.
pub fn sliver_of_road(run: &Run, scene: &Scene) -> Option<Finding> {
    // A car that stands at the very end has a finding that says more.
    let sliver = run.summary.sliver.filter(|_| !scene.frames.is_empty())?;
    let message = format!(
        "Only {} of the road's {:.0} m lie ahead of the car, so the run says nothing about the rest.",
        metres(sliver.ahead_m),
        sliver.road_m
    );
    Some(Finding::new(FindingKind::SLIVER_OF_ROAD, Severity::Error, 0, message))
}

/// The car was placed beyond the error bound, which does harm only if it is slow to join its line.
pub fn starts_off_line(run: &Run, _: &Scene) -> Option<Finding> {
    let join = run.summary.join?;
    let is_late = join.time_s.is_none() && !run.passed();
    let severity = if is_late { Severity::Warning } else { Severity::Note };
    Some(Finding::new(FindingKind::STARTS_OFF_LINE, severity, 0, join.sentence()))
}

/// A walk that meets a junction takes one branch, and may never reach the others.
pub fn junction_choice(run: &Run, scene: &Scene) -> Option<Finding> {
    let course = scene.course;
    let graph = course.network.graph();
    let road = run.road()?;
    if scene.choice.is_routed(&course.network) {
        return None;
    }
    let mut ends = course.route.legs.iter().map(|&leg| graph.ends(leg));
    let (junction, toward) = ends.find(|&(from, _)| graph.degree(from) > 2)?;

    let name = |point: usize| graph.points[point].name();
    let mut driven: Vec<_> = course.route.legs.iter().map(|leg| leg.segment).collect();
    driven.sort_unstable();
    let missed: Vec<_> = (road.segments.iter())
        .filter(|segment| driven.binary_search(segment).is_err())
        .map(|&segment| &graph.segments[segment])
        .collect();
    let examples: Vec<_> = (missed.iter().take(3))
        .map(|segment| format!("{} to {}", name(segment.from), name(segment.to)))
        .collect();
    let reach = match missed.len() {
        0 => "it reaches every segment".into(),
        count => format!(
            "it never reaches {count} of the road's {} segments, such as {}",
            road.segments.len(),
            examples.join(", ")
        ),
    };
    let along_m = course.centre_line.nearest(graph.points[junction].position).station.along_m;
    let frame = scene.episode_along(along_m).map_or(0, |episode| episode.frame);
    let message = format!(
        "At the junction {} the walk takes its first unused segment, toward {}, and {reach}.",
        name(junction),
        name(toward)
    );
    Some(Finding::new(FindingKind::JUNCTION_CHOICE, Severity::Note, frame, message))
}
