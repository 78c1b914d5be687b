//! Running a recorded drive's frames again, to see what each line of the driver file did.

use super::FileTuning;
use super::row::FileRow;
use crate::course::Course;
use crate::driver::Instruments;
use crate::script::{CarState, Machine, MachineSetup, Purpose, Trace, WatchId};
use crate::telemetry::Recording;

/// The machine is kept at no more than so many places of a drive, and no nearer together than this.
const MAX_CHECKPOINTS: usize = 128;
const MIN_STRIDE: usize = 128;

/// What the driver was given in one frame.
#[derive(Clone, Copy, Debug)]
struct Given {
    car: CarState,
    time_s: f64,
    dt_s: f64,
}

impl Given {
    fn run(&self, machine: &mut Machine) {
        machine.tick(&self.car, self.time_s, self.dt_s, true);
    }
}

/// The code of one recorded drive, frame by frame. It holds all that it needs, so it can go to another thread.
#[derive(Clone, Debug)]
pub struct Debugger {
    frames: Vec<Given>,
    /// The machine before every `stride`th frame, as far as frames have been asked for.
    checkpoints: Vec<Machine>,
    stride: usize,
}

impl Debugger {
    /// `seed` is that of the drive's conditions. `None` if the recording is not of this file.
    pub fn new(
        tuning: &FileTuning,
        course: &Course,
        recording: &Recording,
        seed: u32,
    ) -> Option<Self> {
        if !recording.is_of(&tuning.recorded()) {
            return None;
        }
        let frames: Vec<_> = (recording.iter())
            .map(|frame| Given {
                car: FileRow::from_row(recording.driver_row(frame)).car(frame),
                time_s: frame.time_s,
                dt_s: frame.dt_s,
            })
            .collect();
        let script = tuning.file().script().clone();
        let setup =
            MachineSetup { script, spline: course.spline().clone(), purpose: Purpose::Debug, seed };
        let machine = Machine::new(setup, |parameter, _| tuning.exact(parameter), 0.0);
        let stride = (frames.len() / MAX_CHECKPOINTS).max(MIN_STRIDE);
        Some(Self { frames, checkpoints: vec![machine], stride })
    }

    /// What each line did in a frame. The first call runs every frame before it, and later ones only a few.
    pub fn trace(&mut self, frame: usize) -> Option<Trace> {
        let frames = self.frames.get(..=frame)?;
        let nearest = (frame / self.stride).min(self.checkpoints.len() - 1);
        let mut machine = self.checkpoints[nearest].clone();
        for (index, given) in frames.iter().enumerate().skip(nearest * self.stride) {
            if index == self.checkpoints.len() * self.stride {
                self.checkpoints.push(machine.clone());
            }
            given.run(&mut machine);
        }
        Some(machine.trace())
    }

    /// One number of a watch in every frame: its last value there, or NaN if its line did not run.
    pub fn series(&self, watch: WatchId, component: usize) -> Vec<f32> {
        let mut machine = self.checkpoints[0].clone();
        let value = |given: &Given| {
            given.run(&mut machine);
            let number = machine.watched(watch).and_then(|numbers| numbers.get(component));
            number
                .map(|&number| number as f32)
                .filter(|number| number.is_finite())
                .unwrap_or(f32::NAN)
        };
        self.frames.iter().map(value).collect()
    }
}
