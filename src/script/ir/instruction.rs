//! One instruction of the compiled form.

/// A register: one number for each car.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Reg(pub u32);

impl Reg {
    /// The constant 0, which is also `false`.
    pub const ZERO: Self = Self(0);
    /// The constant 1, which is also `true`.
    pub const ONE: Self = Self(1);

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// A later result of an instruction that has several.
    pub fn offset(self, by: usize) -> Self {
        Self(self.0 + by as u32)
    }
}

/// What an instruction does. Its arguments are called `a`, `b`, `c` and `d` here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// `a * b + c`.
    MultiplyAdd,
    Negate,
    Abs,
    Min,
    Max,
    /// `a`, held between `b` and `c`.
    Clamp,
    Sqrt,
    Floor,
    Ceil,
    Fmod,
    Pow,
    Exp,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan2,
    /// The `a`th number, from 0 to 1, of the sequence with seed `b`.
    Random,
    /// Perlin noise at `a`, with seed `b`.
    Noise,
    ToFloat,
    ToInteger,
    IntAdd,
    IntSubtract,
    IntMultiply,
    IntDivide,
    IntRemainder,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Less,
    LessOrEqual,
    Equal,
    Not,
    /// `a ? b : c`.
    Select,
    /// `a < b ? c : d`.
    SelectIfLess,
    Copy,

    KeyAtDistance,
    DistanceAtKey,
    /// This and the next two give three results: a vector at the key `a`.
    LocationAtKey,
    TangentAtKey,
    DirectionAtKey,
    /// The key closest to the point `a`, `b`, `c`, for the cars of `d`. `extra` numbers its hint.
    ClosestKey,

    /// Element `a` of the array that `extra` numbers.
    Load,
    /// Sets element `a` to `b`, for the cars of `c`.
    Store,
    /// Zeroes the array for the cars of `a`.
    Clear,

    /// The cars of `d` fail the guard that `extra` numbers, unless `a` is from `b` to `c`.
    Require,
    /// Charges `b` steps to the cars of `a`. Those with none left fail the guard `extra`, and
    /// the result is the others.
    Charge,
    /// Logs the probe that `extra` numbers, if `a` is set.
    Observe,
    /// Jumps to `extra`, the end of its region, if `a` is set for no car.
    Skip,
    /// Jumps to `extra`, the start of its region, if `a` is set for any car.
    Repeat,
    /// Closes the region of a [`Self::Skip`]. Pruning removes it.
    EndRegion,
}

impl Op {
    /// How many registers it writes.
    #[inline(always)]
    pub fn results(self) -> usize {
        use Op::*;
        match self {
            LocationAtKey | TangentAtKey | DirectionAtKey => 3,
            Store | Clear | Require | Observe | Skip | Repeat | EndRegion => 0,
            _ => 1,
        }
    }

    /// It matters even if nothing reads its result.
    #[inline(always)]
    pub fn has_effect(self) -> bool {
        use Op::*;
        matches!(self, Store | Clear | Require | Charge | Observe | Repeat)
    }

    /// Its result depends on nothing but its arguments.
    #[inline(always)]
    pub fn is_arithmetic(self) -> bool {
        use Op::*;
        let along_spline = matches!(self, KeyAtDistance | DistanceAtKey | ClosestKey);
        !(along_spline || self == Load || self.has_effect() || self.results() != 1)
    }

    /// It takes so little time that running it is cheaper than a branch around it.
    pub fn is_cheap(self) -> bool {
        use Op::*;
        let adds = matches!(self, Add | Subtract | Negate | IntAdd | IntSubtract);
        let multiplies = matches!(self, Multiply | MultiplyAdd | IntMultiply | Divide);
        let compares = matches!(self, Less | LessOrEqual | Equal | Not | Require | Observe);
        let chooses = matches!(self, Abs | Min | Max | Clamp | Select | SelectIfLess | Copy);
        adds || multiplies || compares || chooses || self == ToFloat
    }
}

/// An operation, and the registers that it reads and writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Instruction {
    pub op: Op,
    /// The result has 32 bits: it is rounded to a `float`, or wrapped to an `int32`.
    pub narrow: bool,
    /// The first register that it writes.
    pub out: Reg,
    /// Those that the operation does not use are [`Reg::ZERO`].
    pub args: [Reg; 4],
    /// An index, whose meaning the operation gives.
    pub extra: u32,
}

impl Instruction {
    pub fn new(op: Op, given: &[Reg]) -> Self {
        let mut args = [Reg::ZERO; 4];
        args[..given.len()].copy_from_slice(given);
        Self { op, narrow: false, out: Reg::ZERO, args, extra: 0 }
    }

    /// The registers that it writes.
    pub fn results(self) -> impl Iterator<Item = Reg> {
        (0..self.op.results()).map(move |result| self.out.offset(result))
    }

    pub fn narrowed(self, narrow: bool) -> Self {
        Self { narrow, ..self }
    }

    pub fn writing(self, out: Reg) -> Self {
        Self { out, ..self }
    }

    pub fn with_extra(self, extra: usize) -> Self {
        Self { extra: extra as u32, ..self }
    }
}
