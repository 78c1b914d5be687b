//! The ways in which a fit may change a car's numbers.

use nalgebra::DVector;

use super::demands::GripCeiling;
use crate::params::{Row, Value};
use crate::vehicle::{Engine, VehicleParams};

/// No value moves further than this factor.
const MAX_FACTOR: f64 = 8.0;
/// Each axle keeps at least this share of the wheelbase between it and the logged point.
const LEAST_AXLE_SHARE: f64 = 0.12;
const MAX_DELAY_FRAMES: u32 = 30;
/// What is tried is what will be written, so each value is rounded to so many figures.
const FIGURES: usize = 5;

/// One or more of a car's values that move together. At a turn of 0 they are as they were given.
pub struct Knob {
    pub rows: &'static [&'static Row<VehicleParams>],
    motion: Motion,
    /// The turn that would be no surprise. Where two knobs do the same, the wider one moves more.
    pub spread: f64,
    /// It has no effect until it has turned some way, or many local bests, so slopes cannot find it.
    pub is_scanned: bool,
}

/// What a turn does to a value.
#[derive(Clone, Copy, PartialEq)]
enum Motion {
    /// The turn is the logarithm of a factor. A car that needs the largest is not believed.
    Factor,
    /// The same, for a value that stops mattering when it is large, as a stiff tyre's does.
    Saturating,
    /// A factor on a friction, which the [`GripCeiling`] bounds.
    Grip,
    /// A turn of 1 adds the value itself, or this if it is more. So it can leave 0, and reach it.
    Step(f32),
    /// The turn is the share of the wheelbase by which the logged point moves forward.
    AlongWheelbase,
}

/// A knob on the named fields of [`VehicleParams`].
macro_rules! knob {
    ($($field:ident)&+, $motion:expr, $spread:expr) => {
        knob!($($field)&+, $motion, $spread, is_scanned: false)
    };
    ($($field:ident)&+, $motion:expr, $spread:expr, is_scanned: $is_scanned:expr) => {
        Knob {
            rows: &[$(&VehicleParams::ROW.$field),+],
            motion: $motion,
            spread: $spread,
            is_scanned: $is_scanned,
        }
    };
}

/// The mass is not here, since it does nothing that the forces cannot, and users know it.
pub const KNOBS: &[Knob] = &[
    knob!(velocity_rate, Motion::Factor, 1.0),
    knob!(turn_rate, Motion::Factor, 1.0),
    knob!(rail_drive_rate, Motion::Factor, 1.0),
    knob!(max_drive_force, Motion::Factor, 0.7),
    knob!(max_power, Motion::Saturating, 1.0, is_scanned: true),
    knob!(max_torque, Motion::Factor, 0.7),
    knob!(final_ratio, Motion::Factor, 0.25),
    knob!(change_up_rpm & change_down_rpm, Motion::Factor, 0.5, is_scanned: true),
    knob!(change_down_rpm, Motion::Saturating, 0.4, is_scanned: true),
    knob!(gear_change_time, Motion::Step(0.3), 1.0),
    knob!(engine_brake_effect, Motion::Step(0.05), 1.0),
    knob!(drag_coefficient, Motion::Step(0.3), 1.0),
    knob!(linear_damping, Motion::Step(0.05), 1.5),
    knob!(front_brake_torque & rear_brake_torque, Motion::Factor, 0.7),
    knob!(rear_brake_torque, Motion::Saturating, 0.3),
    knob!(pedal_rise_rate & pedal_fall_rate, Motion::Saturating, 0.7),
    knob!(max_steer_angle, Motion::Factor, 0.3),
    knob!(front_stiffness, Motion::Saturating, 0.8),
    knob!(rear_stiffness, Motion::Saturating, 0.8),
    knob!(slip_damping, Motion::Saturating, 0.8),
    knob!(yaw_inertia, Motion::Saturating, 0.4),
    knob!(front_friction, Motion::Grip, 0.4, is_scanned: true),
    knob!(rear_friction, Motion::Grip, 0.4, is_scanned: true),
    knob!(front_axle_distance & rear_axle_distance, Motion::AlongWheelbase, 0.2),
];

impl Knob {
    /// Whether it does anything to this car that another knob does not.
    pub fn suits(&self, car: &VehicleParams) -> bool {
        let row = VehicleParams::ROW;
        let spec = &self.rows[0].spec;
        if row.final_ratio.is(spec) {
            car.uses(spec) && car.engine == Engine::Geared
        } else if row.gear_change_time.is(spec) {
            car.uses(spec) && car.has_gearbox()
        } else if row.slip_damping.is(spec) {
            car.uses(spec) && car.slip_damping > 0.0
        } else if self.motion == Motion::AlongWheelbase {
            car.has_wheels()
        } else {
            car.uses(spec)
        }
    }

    /// The least and the most that it can be turned on this car.
    pub fn range(&self, car: &VehicleParams, ceiling: GripCeiling) -> [f64; 2] {
        let row = self.rows[0];
        let value = number(row, car);
        let widest = MAX_FACTOR.ln();
        match self.motion {
            Motion::Factor | Motion::Saturating => [-widest, widest],
            Motion::Grip => {
                let is_front = VehicleParams::ROW.front_friction.is(&row.spec);
                let most = if is_front { ceiling.front } else { ceiling.rear };
                [-widest, (f64::from(most) / value).ln().max(0.0).min(widest)]
            }
            Motion::Step(least) => [-value / value.max(least.into()), MAX_FACTOR],
            Motion::AlongWheelbase => {
                let share = value / f64::from(car.wheelbase_m());
                [(share - 1.0 + LEAST_AXLE_SHARE).min(0.0), (share - LEAST_AXLE_SHARE).max(0.0)]
            }
        }
    }

    fn turn(&self, car: &mut VehicleParams, turn: f64) {
        if self.motion == Motion::AlongWheelbase {
            return move_logged_point(car, turn);
        }
        for row in self.rows {
            let value = number(row, car);
            let turned = match self.motion {
                Motion::Step(least) => value + turn * value.max(least.into()),
                _ => value * turn.exp(),
            };
            set(row, car, turned);
        }
    }
}

/// The point that is simulated is the centre of mass, so that is moved to where the logged one is.
/// Each axle's stiffness follows its load, which leaves the car's balance as it was.
fn move_logged_point(car: &mut VehicleParams, share: f64) {
    let row = VehicleParams::ROW;
    let forward_m = share * f64::from(car.wheelbase_m());
    let front_m = f64::from(car.front_axle_distance);
    let rear_m = f64::from(car.rear_axle_distance);
    let front_stiffness = f64::from(car.front_stiffness) * (rear_m + forward_m) / rear_m;
    let rear_stiffness = f64::from(car.rear_stiffness) * (front_m - forward_m) / front_m;
    set(&row.front_axle_distance, car, front_m - forward_m);
    set(&row.rear_axle_distance, car, rear_m + forward_m);
    set(&row.front_stiffness, car, front_stiffness);
    set(&row.rear_stiffness, car, rear_stiffness);
}

fn number(row: &Row<VehicleParams>, car: &VehicleParams) -> f64 {
    (row.get)(car).number().expect("knobs are on numbers").into()
}

fn set(row: &Row<VehicleParams>, car: &mut VehicleParams, number: f64) {
    let [low, high] = row.spec.allowed;
    (row.set)(car, Value::Number((number as f32).clamp(low, high)).rounded(FIGURES));
}

/// A car, and how far each of the [`KNOBS`] is turned on it.
#[derive(Clone)]
pub struct Candidate {
    pub base: VehicleParams,
    pub turns: DVector<f64>,
}

impl Candidate {
    pub fn new(base: VehicleParams) -> Self {
        Self { base, turns: DVector::zeros(KNOBS.len()) }
    }

    /// The same turns on another car.
    pub fn on(&self, base: VehicleParams) -> Self {
        Self { base, turns: self.turns.clone() }
    }

    /// The same with one knob turned further.
    pub fn turned(&self, knob: usize, by: f64) -> Self {
        let mut turned = self.clone();
        turned.turns[knob] += by;
        turned
    }

    /// The same with more or less delay. `None` if no car has that much, or that little.
    pub fn delayed(&self, by_frames: i32) -> Option<Self> {
        let input_delay_frames = self.base.input_delay_frames.checked_add_signed(by_frames)?;
        (input_delay_frames <= MAX_DELAY_FRAMES)
            .then(|| self.on(VehicleParams { input_delay_frames, ..self.base.clone() }))
    }

    /// The places in [`KNOBS`] of those that suit it.
    pub fn knobs(&self) -> Vec<usize> {
        (0..KNOBS.len()).filter(|&knob| KNOBS[knob].suits(&self.base)).collect()
    }

    /// The places of those that are turned.
    pub fn turned_knobs(&self) -> Vec<usize> {
        (0..KNOBS.len()).filter(|&knob| self.turns[knob] != 0.0).collect()
    }

    pub fn car(&self) -> VehicleParams {
        let mut car = self.base.clone();
        for knob in self.turned_knobs() {
            KNOBS[knob].turn(&mut car, self.turns[knob]);
        }
        car
    }

    /// A value that is pushed to its limit is the car standing in for something else.
    pub fn is_believable(&self) -> bool {
        let is_at_limit = |(knob, turn): (&Knob, &f64)| {
            knob.motion == Motion::Factor && turn.abs() >= 0.99 * MAX_FACTOR.ln()
        };
        !KNOBS.iter().zip(&self.turns).any(is_at_limit)
    }
}
