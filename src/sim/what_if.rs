//! Driving a run again with one of its faults taken out.

use std::sync::Arc;

use super::{Recorder, Run, Scenario, Setup};
use crate::course::{Placement, Scenery};
use crate::diagnosis::{BendSpeed, Counterfactual, WorldChange};
use crate::math::GRAVITY;
use crate::road::CentreLine;
use crate::vehicle::{Preset, VehicleParams};

/// Tyres with this many times their grip do not slide, even on ice.
const GRIP_FACTOR: f32 = 20.0;
/// A bend is safe at this share of the car's grip, and at no more than so many g.
const SAFE_SHARE_OF_GRIP: f64 = 0.7;
const MAX_SAFE_G: f64 = 1.0;
/// A car that is held back slows at this share of the sideways acceleration that it is allowed.
const SLOWING_SHARE: f64 = 0.5;
/// A lock at which a car turns on a circle of about its own wheelbase.
const AMPLE_LOCK_DEG: f32 = 75.0;

/// A run's scenario, with any number of counterfactuals applied to it.
#[derive(Clone)]
pub struct WhatIf<'a> {
    original: &'a Run,
    scenario: Scenario,
    bend_speed: Option<BendSpeed>,
    is_level: bool,
    has_spline_traps: bool,
}

impl<'a> WhatIf<'a> {
    /// The run as it was.
    pub fn new(original: &'a Run) -> Self {
        Self {
            original,
            scenario: original.scenario.clone(),
            bend_speed: None,
            is_level: false,
            has_spline_traps: true,
        }
    }

    /// The same, with one more fault taken out.
    pub fn with(mut self, counterfactual: &Counterfactual) -> Self {
        match counterfactual {
            Counterfactual::World(change) => self.change_world(*change),
            Counterfactual::Values(values) => self.scenario = self.scenario.with_values(values),
            Counterfactual::BendSpeed(bend_speed) => self.bend_speed = Some(*bend_speed),
        }
        self
    }

    /// Whether the road is made level, which shortens every slope.
    pub fn is_level(&self) -> bool {
        self.is_level
    }

    /// `None` if it has no path, cannot be driven, or is cancelled.
    pub fn run(&self, cancelled: &dyn Fn() -> bool) -> Option<Run> {
        let scenario = &self.scenario;
        let mut course =
            scenario.course_for(&scenario.setup, self.original.course.as_ref()).ok()??;
        if self.is_level {
            course = Arc::new(course.levelled()?);
        }
        if !self.has_spline_traps {
            course = Arc::new(course.without_spline_traps());
        }
        let line = &course.centre_line;
        let limits_mps = self.bend_speed.map(|bend_speed| speed_limits(line, bend_speed));
        let hold_back = |recorder: &mut Recorder| {
            if let Some((limits_mps, frame)) = limits_mps.as_ref().zip(recorder.frames().last()) {
                let edge = line.at(frame.tracking.along_m).edge;
                let limit_mps = limits_mps[edge].min(frame.local.limit_mps.into());
                recorder.hold_speed(limit_mps);
            }
        };
        Run::record(scenario, &course, cancelled, hold_back).ok()
    }

    fn change_world(&mut self, change: WorldChange) {
        match change {
            WorldChange::MoreGrip => {
                let car = self.car_mut();
                car.front_friction *= GRIP_FACTOR;
                car.rear_friction *= GRIP_FACTOR;
            }
            WorldChange::SlowerBends => {
                let frames = self.original.frames.iter();
                let friction = frames.map(|frame| frame.local.friction).fold(f32::MAX, f32::min);
                let safe_g = SAFE_SHARE_OF_GRIP * self.scenario.setup.car().grip_g(friction);
                let sideways_mps2 = safe_g.min(MAX_SAFE_G) * GRAVITY;
                self.bend_speed = Some(BendSpeed { sideways_mps2, min_speed_mps: 0.0 });
            }
            WorldChange::NoUpsets => {
                let calm = Scenery { upsets: Vec::new(), ..(*self.scenario.scenery).clone() };
                self.scenario.scenery = calm.into();
            }
            WorldChange::LevelRoad => self.is_level = true,
            WorldChange::MoreLock => {
                let car = self.car_mut();
                car.max_steer_angle = car.max_steer_angle.max(AMPLE_LOCK_DEG);
            }
            WorldChange::SmallCar => {
                let setup = &mut self.scenario.setup;
                *setup = Setup::starting_with(&setup.tuning, Preset::Rc10.params());
            }
            WorldChange::FacingAlong => self.scenario.route.start = self.start_facing_along(),
            WorldChange::NoDelay => self.scenario.setup.conditions.delay = 0.0,
            WorldChange::NoSplineTraps => self.has_spline_traps = false,
        }
    }

    /// The car with its parts made its own, so that no part overrides a change to it.
    fn car_mut(&mut self) -> &mut VehicleParams {
        let setup = &mut self.scenario.setup;
        setup.vehicle = setup.car().into_owned();
        setup.parts.clear();
        &mut setup.vehicle
    }

    fn start_facing_along(&self) -> Option<Placement> {
        let start = self.scenario.route.start?;
        let path = &self.original.course.as_ref()?.path;
        let along = path.direction_from(path.nearest_point(start.position_m));
        Some(Placement { yaw_deg: along.truncate().to_angle().to_degrees(), ..start })
    }
}

/// The most speed at each station from which the car can slow for every bend ahead.
fn speed_limits(line: &CentreLine, bend_speed: BendSpeed) -> Vec<f64> {
    let stations = line.stations();
    let slowing_mps2 = SLOWING_SHARE * bend_speed.sideways_mps2;
    let mut limits_mps: Vec<_> =
        stations.iter().map(|station| bend_speed.at(station.curvature)).collect();
    let last = stations.len() - 1;
    // A second time round carries the first bend of a loop back over its joint.
    let rounds = if line.closed() { 2 } else { 1 };
    for _ in 0..rounds {
        if line.closed() {
            limits_mps[last] = limits_mps[0];
        }
        for edge in (0..last).rev() {
            let length_m = stations[edge + 1].along_m - stations[edge].along_m;
            let squared = limits_mps[edge + 1].powi(2) + 2.0 * slowing_mps2 * length_m;
            limits_mps[edge] = limits_mps[edge].min(squared.sqrt());
        }
    }
    limits_mps
}
