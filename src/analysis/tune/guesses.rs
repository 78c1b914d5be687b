//! Where searches start: at the current tuning, and at each of the driver's first guesses.

use super::TuneRequest;
use super::space::Space;
use super::tuned_road::TunedRoad;
use crate::driver::{Guess, GuessContext};
use crate::params::Spec;
use crate::sim::Run;

/// A space, and a point in it.
pub struct Start {
    pub space: Space,
    pub point: Vec<f64>,
}

/// The current tuning comes first.
pub fn starts(request: &TuneRequest, roads: &[TunedRoad]) -> Vec<Start> {
    let now = request.setup();
    let weakest = request.weakest(now);
    let car = weakest.car();
    let zone_frictions = request.roads[0].scenery.zones.iter().filter_map(|zone| zone.friction);
    let friction = zone_frictions.fold(weakest.conditions.surface_friction, f32::min);
    let any_road = |has: fn(&Run) -> bool| roads.iter().any(|road| has(&road.now));
    let is_locked =
        |spec: &Spec| request.freedoms.iter().any(|(param, _)| param.spec().matches(spec));
    let context = GuessContext {
        car: &car,
        grip_g: car.grip_g(friction).min(request.sideways_cap_g),
        braking_mps2: car.braking_mps2(friction),
        upgrades: request.upgrades,
        has_loop: any_road(|run| run.course.as_ref().is_some_and(|course| course.route.closed)),
        has_open_road: any_road(|run| {
            run.course.as_ref().is_some_and(|course| !course.route.closed)
        }),
        has_placed_car: any_road(|run| run.scenario.route.start.is_some()),
        has_obstacles: any_road(|run| !run.scenario.scenery.obstacles.is_empty()),
        is_locked: &is_locked,
    };

    let start = |Guess { switches, numbers }: Guess| {
        let mut switched = now.clone();
        if !switches.is_empty() {
            switched.tuning.apply(switches);
            // A switch may bring values that describe the car into use.
            switched.follow_car_since(now);
            switched.apply(now.values().filter(|(param, _)| request.freedom(*param).is_some()));
        }
        let space = Space::new(request, switched.tuning.clone());
        switched.tuning.apply(numbers);
        Start { point: space.point_of(&switched.tuning), space }
    };
    let guesses = [Guess::default()].into_iter().chain(now.tuning.first_guesses(&context));
    guesses.map(start).collect()
}
