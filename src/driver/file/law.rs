//! A driver file at work: its machine, between the simulator's senses and its decisions.

use glam::DVec3;

use super::FileTuning;
use super::row::FileRow;
use crate::driver::{Lines, Senses};
use crate::math::{GRAVITY, Real, V3};
use crate::script::{CarInputs, CarState, Fault, Machine, MachineSetup, Purpose};
use crate::telemetry::{Commands, Decision, Drawing};

/// A mover with no pedals goes at this speed for full throttle, if the file has no target speed.
const FULL_THROTTLE_MPS: f64 = 30.0;
/// No more debug shapes than this are kept of one run.
const MAX_DRAWINGS: usize = 1_000_000;

/// The machine of a driver file, for one car or for a car in each lane.
#[derive(Clone, Debug)]
pub struct FileLaw<R: Real = f64> {
    machine: Machine<R>,
    /// Where in the world the cars' coordinates count from.
    origin: DVec3,
    is_level: bool,
    /// How many frames have been recorded.
    frames: usize,
    drawings: Vec<Drawing>,
}

impl<R: Real> FileLaw<R> {
    /// `lanes` has a tuning of the same file for each lane.
    pub fn new(lanes: &[&FileTuning], lines: &impl Lines<R::Cell>, seed: u32, zero: R) -> Self {
        let spline = lines.spline();
        let is_level = spline.is_level();
        let purpose = if R::LANES == 1 { Purpose::Record } else { Purpose::Batch };
        let setup =
            MachineSetup { script: lanes[0].file().script().clone(), spline, purpose, seed };
        let machine = Machine::new(setup, |parameter, lane| lanes[lane].exact(parameter), zero);
        Self { machine, origin: lines.origin(), is_level, frames: 0, drawings: Vec::new() }
    }

    /// Decides one frame. If `rows` is given, the first lane's row is added to it.
    #[inline(always)]
    pub fn step(&mut self, senses: &Senses<R>, rows: Option<&mut Vec<f64>>) -> Decision<R> {
        let car = self.car_state(senses);
        let CarInputs { steer, throttle, brake, handbrake } =
            self.machine.tick(&car, senses.time_s, senses.dt_s, senses.driving);
        if R::LANES == 1
            && let Some(rows) = rows
        {
            self.record(&car, handbrake, rows);
        }
        let roles = self.machine.roles();
        let by_pedals_mps = (throttle - brake - handbrake) * FULL_THROTTLE_MPS;
        let lane_offset_m = roles.lane_offset_m.unwrap_or(steer.constant(0.0));
        Decision {
            commands: Commands { steer, throttle, brake },
            handbrake,
            target_speed_mps: or_zero(roles.target_speed_mps.unwrap_or(by_pedals_mps))
                .at_least(0.0),
            lane_offset_m: or_zero(lane_offset_m),
            ended: steer.constant(0.0).above(0.0),
            failed: self.machine.failed(),
        }
    }

    #[inline(always)]
    fn car_state(&self, senses: &Senses<R>) -> CarState<R> {
        let Senses { pose, forward_mps, rightward_mps, downhill_mps2: [pull_x, pull_y], .. } =
            *senses;
        let at = pose.position_m;
        let mut pitch_rad = at.x.constant(0.0);
        if !self.is_level {
            let (sin_yaw, cos_yaw) = pose.yaw_rad.wrap_angle().sin_cos();
            let rise = (pull_x * cos_yaw + pull_y * sin_yaw) * (-1.0 / GRAVITY);
            pitch_rad = rise.atan2((-(rise * rise) + 1.0).at_least(0.0).sqrt());
        }
        let position_m = V3::new(at.x + self.origin.x, at.y + self.origin.y, at.z + self.origin.z);
        CarState { position_m, yaw_rad: pose.yaw_rad, pitch_rad, forward_mps, rightward_mps }
    }

    fn record(&mut self, car: &CarState<R>, handbrake: R, rows: &mut Vec<f64>) {
        rows.extend_from_slice(&FileRow::of(&self.machine, car, handbrake).to_row());
        // An infinite value has no place on a plot, so it counts as not defined.
        rows.extend(
            self.machine.signals().map(|value| if value.is_finite() { value } else { f64::NAN }),
        );
        if self.drawings.len() < MAX_DRAWINGS {
            let frame = self.frames;
            self.drawings.extend(self.machine.shapes().map(|shape| Drawing { frame, shape }));
        }
        self.frames += 1;
    }

    pub fn fault(&self, lane: usize) -> Option<Fault> {
        self.machine.fault(lane)
    }

    /// What it has drawn in the recorded frames.
    pub fn take_drawings(&mut self) -> Vec<Drawing> {
        std::mem::take(&mut self.drawings)
    }
}

/// A role is only a member, which the code may leave infinite or NaN.
#[inline(always)]
fn or_zero<R: Real>(value: R) -> R {
    value.only_if(value.abs().below(f64::INFINITY))
}
