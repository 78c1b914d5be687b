//! A driver, compiled for one purpose on one kind of spline.

use std::ops::Range;

use super::instruction::{Instruction, Reg};
use crate::script::fault::FaultKind;
use crate::script::source::Span;

/// What a machine is run for. Each leaves out the work that only the next one needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Purpose {
    /// Commands and roles only, for many cars at once.
    Batch,
    /// Also the signals, the debug shapes and the traps of each frame.
    Record,
    /// Also what each line did.
    Debug,
}

/// All that code is compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub purpose: Purpose,
    /// The numbers are 32-bit floats.
    pub in_lanes: bool,
    /// The spline is a loop.
    pub closed: bool,
    /// The spline is all at one height, so the car does not pitch.
    pub level: bool,
}

/// What the machine tells the code, in centimetres, seconds and radians.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MachineInput {
    X,
    Y,
    Z,
    Yaw,
    CosYaw,
    SinYaw,
    Pitch,
    VelocityX,
    VelocityY,
    VelocityZ,
    ForwardSpeed,
    Time,
    DeltaTime,
    SplineLength,
    SplinePoints,
    Seed,
}

impl MachineInput {
    pub(super) const COUNT: usize = 16;

    /// The inputs follow the constants 0 and 1.
    #[inline(always)]
    pub fn reg(self) -> Reg {
        Reg(2 + self as u32)
    }

    /// Those that are the same in every frame of a run.
    pub(super) const FIXED: [Self; 3] = [Self::SplineLength, Self::SplinePoints, Self::Seed];
}

/// The four inputs of the car. Steering is from -1 to 1, and the rest are from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CarInputs<T = f64> {
    pub steer: T,
    pub throttle: T,
    pub brake: T,
    pub handbrake: T,
}

/// A check that is made as the code runs.
#[derive(Clone, Copy, Debug)]
pub struct Guard {
    pub kind: FaultKind,
    pub span: Span,
}

/// A place at which values are logged.
#[derive(Clone, Debug)]
pub struct CodeProbe {
    pub kind: ProbeKind,
    pub span: Span,
    pub values: Vec<Reg>,
}

/// What a probe logs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProbeKind {
    /// That a statement ran.
    Statement,
    /// The numbers of the watch with this index.
    Watch(usize),
    /// A shape's red, green and blue, and then its own numbers.
    Shape(ShapeKind),
    /// A distance at which a loop was queried.
    Distance,
    /// The distance along the spline of a closest point, and the point that was asked about.
    Closest,
}

/// Which `DrawDebug` function drew a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShapeKind {
    Line,
    Point,
    Sphere,
}

/// The instructions, by when they run.
#[derive(Clone, Debug, Default)]
pub struct Sections {
    /// What depends only on parameters, which is worked out once.
    pub setup: Vec<Instruction>,
    pub begin_play: Vec<Instruction>,
    pub tick: Vec<Instruction>,
}

/// Instructions, and the tables that they refer to.
#[derive(Clone, Debug, Default)]
pub struct Code {
    pub sections: Sections,
    /// What each register holds at the start.
    pub registers: Vec<f64>,
    /// What each element of each array holds at the start.
    pub memory: Vec<f64>,
    /// Where each array lies in the memory.
    pub arrays: Vec<Range<usize>>,
    pub guards: Vec<Guard>,
    pub probes: Vec<CodeProbe>,
    /// How many closest-point queries there are. Each remembers its last answer.
    pub hint_count: usize,
    /// Where the commands are after a frame.
    pub command: CarInputs<Reg>,
}
