//! Roads, poses and machines for the language's tests.

use std::sync::Arc;

use glam::{DVec3, dvec3};
use splinetune::math::V3;
use splinetune::road::{Graph, Route, Width};
use splinetune::script::{CarState, Machine, MachineSetup, Purpose, Script, Spline};

use crate::support::{project, rows};

/// A car's state at one time.
#[derive(Clone, Copy)]
pub struct Moment {
    pub time_s: f64,
    pub dt_s: f64,
    pub car: CarState,
}

pub fn compiled(text: &str) -> Arc<Script> {
    Script::compile("test.inl", text).unwrap_or_else(|error| panic!("{error}\n\n{text}")).into()
}

pub fn spline_through(points: &[DVec3], closed: bool) -> Arc<Spline> {
    let rows: Vec<_> = points.iter().map(|&point| (point, Width::default())).collect();
    let graph = Graph::through(&rows, closed);
    let route = Route::walk(&graph, 0);
    Spline::of_route(&graph, &route, &route.knots(&graph), true).unwrap().into()
}

/// 100 m along X.
pub fn straight() -> Arc<Spline> {
    spline_through(&[DVec3::ZERO, DVec3::X * 50.0, DVec3::X * 100.0], false)
}

/// With the parameters at their defaults.
pub fn machine(script: &Arc<Script>, spline: &Arc<Spline>, purpose: Purpose) -> Machine {
    let setup = MachineSetup { script: script.clone(), spline: spline.clone(), purpose, seed: 1 };
    Machine::new(setup, |parameter, _| script.interface().parameters[parameter].default, 0.0)
}

pub fn car_at(position_m: DVec3) -> CarState {
    CarState { position_m: position_m.into(), ..CarState::default() }
}

/// A machine on the straight, after so many frames of a car that stands at its start.
pub fn after_frames(text: &str, purpose: Purpose, frames: u32) -> Machine {
    let mut machine = machine(&compiled(text), &straight(), purpose);
    for frame in 0..frames {
        machine.tick(&CarState::default(), f64::from(frame) / 4.0, 0.25, true);
    }
    machine
}

/// For each moment: the four commands, and then the signals.
pub fn replayed(script: &Arc<Script>, spline: &Arc<Spline>, moments: &[Moment]) -> Vec<Vec<f64>> {
    let mut machine = machine(script, spline, Purpose::Record);
    let frame = |moment: &Moment| {
        let command = machine.tick(&moment.car, moment.time_s, moment.dt_s, true);
        assert_eq!(machine.fault(0), None, "{}", script.source().text());
        let commands = [command.steer, command.throttle, command.brake, command.handbrake];
        commands.into_iter().chain(machine.signals()).collect()
    };
    moments.iter().map(frame).collect()
}

pub fn data(name: &str) -> String {
    std::fs::read_to_string(project("tests/data/drivers").join(name)).unwrap()
}

/// The loop that the recorded poses were driven on.
pub fn recorded_road() -> Arc<Spline> {
    let rows = rows(&project("tests/data/drivers/road.csv"));
    let mut points: Vec<_> =
        rows.iter().map(|row| dvec3(row["World_X"], row["World_Y"], 0.0) / 100.0).collect();
    if points.first() == points.last() {
        points.pop();
    }
    spline_through(&points, true)
}

pub fn recorded_moments() -> Vec<Moment> {
    let rows = rows(&project("tests/data/drivers/poses.csv"));
    let moments = rows.iter().map(|row| Moment {
        time_s: row["t"],
        dt_s: row["dt"],
        car: CarState {
            position_m: V3::new(row["x"], row["y"], row["z"]),
            yaw_rad: row["yaw"].to_radians(),
            forward_mps: row["speed"],
            ..CarState::default()
        },
    });
    moments.collect()
}
