//! What ends a driver's run early.

use std::fmt;

use super::limits::{MAX_REGISTERS, MAX_STEPS};

/// Something that a driver did which would crash, hang or lose the car in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    pub kind: FaultKind,
    /// The line of the driver file, from 1.
    pub line: u32,
}

/// The ways in which a driver can fail as it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FaultKind {
    OutOfSteps,
    /// The code needs more than [`MAX_REGISTERS`], so none of it runs.
    TooLarge,
    IndexOutOfRange {
        index: i32,
        length: u32,
    },
    DivisionByZero,
    ShiftOutOfRange,
    /// A steering or pedal input was NaN.
    NotANumber,
    /// An `int64` passed 2⁵³, beyond which it is not held exactly.
    WholeNumberTooLarge,
    /// A whole number passed 2²⁴ in a batch's 32-bit lanes. This is no fault of the driver: the
    /// car has to be driven again by itself, in 64 bits.
    NeedsPrecision,
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfSteps => write!(f, "a loop ran past the {MAX_STEPS} steps of one frame"),
            Self::TooLarge => write!(f, "the code needs more than {MAX_REGISTERS} working values"),
            Self::IndexOutOfRange { index, length } => {
                write!(f, "index {index} is out of range for an array of {length}")
            }
            Self::DivisionByZero => f.write_str("a whole number was divided by zero"),
            Self::ShiftOutOfRange => f.write_str("a shift was negative, or wider than its type"),
            Self::NotANumber => f.write_str("an input was set to NaN, which is not a number"),
            Self::WholeNumberTooLarge => f.write_str("an int64 grew past 2^53"),
            Self::NeedsPrecision => f.write_str("a whole number grew past 2^24 in a batch"),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.kind)
    }
}
