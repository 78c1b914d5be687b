//! Where searches start. One from the defaults can stick, so there are several, scaled to the car.

use super::Request;
use super::space::Space;
use crate::follower::FollowerParams;
use crate::math::{GRAVITY, M_PER_CM, MPS_PER_MPH, piecewise_linear};
use crate::road::Knots;
use crate::sim::{Param, Run, Setup};

/// The current tuning with each of the upgrades on that can do anything here and is not locked.
fn upgraded(request: &Request, runs: &[&Run], [steady, feed_forward]: [bool; 2]) -> Setup {
    let now = &request.roads[0].setup;
    let any = |holds: fn(&Run) -> bool| runs.iter().any(|run| holds(run));
    let mut setup = now.clone();
    let follower = &mut setup.follower;
    follower.no_seam |= any(|run| run.course.as_ref().is_some_and(|course| course.route.closed));
    follower.stop_at_end |=
        any(|run| run.course.as_ref().is_some_and(|course| !course.route.closed));
    follower.direction_from_heading |= any(|run| run.scenario.route.start.is_some());
    follower.avoidance |= any(|run| !run.scenario.scenery.obstacles.is_empty());
    (follower.unlimited_progress, follower.braking_distance_limit) = (true, true);
    (follower.steady_curvature, follower.feed_forward) = (steady, feed_forward);
    follower.resampling = Knots::Centripetal;

    let locked = Param::all().filter(|&param| request.freedom(param).is_some());
    let locked: Vec<_> = locked.map(|param| (param, now.get(param))).collect();
    setup.apply(locked.iter().cloned());
    setup.follow_car_since(now);
    setup.apply(locked);
    setup
}

/// Each is a space, and a point in it.
pub fn guesses(request: &Request, runs: &[&Run]) -> Vec<(Space, Vec<f64>)> {
    let now = &request.roads[0].setup;
    let (weakest, zones) = (request.weakest(now), &request.roads[0].scenery.zones);
    let (car, friction) = (
        weakest.car(),
        zones
            .iter()
            .filter_map(|zone| zone.friction)
            .fold(weakest.conditions.surface_friction, f32::min),
    );
    let top_mps = f64::from(now.follower.max_speed) * M_PER_CM;
    let grip_g = car.grip_g(friction).min(request.sideways_cap_g) as f32;
    let braking_mps2 = car.braking_mps2(friction).clamp(0.1, 1.2 * GRAVITY);
    let stopping_cm = (top_mps * top_mps / (2.0 * braking_mps2) / M_PER_CM) as f32;
    let size = car.size();
    // The wheel angle that a moderate input gives at speed, as if it were the full lock.
    let lock_deg = car.max_steer_angle * car.steer_share_at_centre;
    let answer_deg = lock_deg
        * piecewise_linear(&car.steering_curve, 0.6 * top_mps / MPS_PER_MPH) as f32
        * if car.squared_steering { 0.6 } else { 1.0 };
    let gentle = if car.reverse_as_brake { 0.2 } else { 1.0 };

    // The look-ahead, the steering's gain, the heading's share and the span, each against a usual one.
    let guess = |base: &Setup, [far, gain, heading_weight, span]: [f32; 4]| {
        let (planned, ahead) = (base.follower.braking_distance_limit, base.follower.feed_forward);
        let follower = FollowerParams {
            min_speed: 200.0 * size.sqrt(),
            throttle_gain: 0.015 * gentle,
            decel_rate: 10.0 * gentle,
            accel_rate: if planned { 4.0 } else { 0.6 },
            look_ahead_base: 400.0 * far * size,
            look_ahead_speed_factor: 0.45 * far * size.sqrt(),
            max_yaw_delta: if ahead { lock_deg } else { answer_deg } / gain,
            heading_weight,
            crosstrack_gain: 0.0002 / size,
            lateral_friction: 0.7 * grip_g,
            curvature_sample_span: span * if planned { 800.0 * size } else { 0.3 * stopping_cm },
            brake_preview_dist: 0.7 * stopping_cm,
            planned_deceleration: (0.7 * braking_mps2 / GRAVITY) as f32,
            plan_span_behind: 0.2,
            plan_brake_release: 0.5,
            ..base.follower.clone()
        };
        let space = Space::new(request, base.clone());
        let point = space.point_of(&Setup { follower, ..base.clone() });
        (space, point)
    };
    let own = Space::new(request, now.clone());
    let mut all = vec![(own.clone(), own.point_of(now))];
    if request.upgrades {
        // With every upgrade the car is surest; without the last two it may use the room that it is given.
        let styles = [
            ([true, true], [0.5, 1.0, 0.0, 0.6]),
            ([true, true], [0.7, 2.0, 0.1, 1.2]),
            ([true, false], [0.45, 2.0, 0.1, 1.0]),
            ([false, false], [0.6, 2.0, 0.1, 1.0]),
            ([false, false], [0.5, 1.5, 0.2, 2.0]),
        ];
        all.extend(
            styles.map(|(switches, style)| guess(&upgraded(request, runs, switches), style)),
        );
    } else {
        let styles = [
            [1.2, 0.9, 0.35, 1.0],
            [0.7, 1.2, 0.05, 2.0],
            [1.0, 2.0, 0.1, 0.5],
            [0.6, 1.0, 0.2, 1.0],
            [0.45, 1.7, 0.1, 0.7],
        ];
        all.extend(styles.map(|style| guess(now, style)));
    }
    all
}
