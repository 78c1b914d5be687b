//! What there is to know about one of Unreal's functions.

use crate::script::ir::{CodeBuilder, Num, Vector};
use crate::script::types::{Scalar, Type};

/// Unreal's `SMALL_NUMBER`, which is a `float`.
pub const SMALL_NUMBER: f64 = 1e-8_f32 as f64;

/// How a function is reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionOwner {
    /// By its name alone.
    Global,
    /// As `Scope::Name(...)`.
    Scope(&'static str),
    /// On a value of this type, which comes before its arguments.
    Method(Type),
    /// As the type that it returns.
    Constructor,
    /// As the symbol that is its name.
    Operator,
}

/// What one argument may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    /// This type, or one that converts to it.
    Only(Type),
    /// Any number. All such arguments of a call are converted to their common type.
    Number,
    /// The same, but whole numbers become `float`.
    Floating,
    /// Any number, which stays as it is.
    Unconverted,
}

/// The type of a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Returns {
    Only(Type),
    /// The common type of the arguments.
    Common,
    /// `int32` for a `float` argument, and `int64` for a `double`.
    Whole,
}

/// Writes the instructions of a call, and gives the numbers of its result.
pub type Emit = for<'b> fn(&Call<'b>) -> Vec<Num<'b>>;

/// One overload of a function.
#[derive(Clone, Copy, Debug)]
pub struct Builtin {
    pub owner: FunctionOwner,
    pub name: &'static str,
    pub takes: &'static [Takes],
    /// So many of the last arguments may be left out.
    pub optional: usize,
    pub returns: Returns,
    /// It changes the value that it is called on. The new value follows its result.
    pub mutates: bool,
    pub emit: Emit,
}

impl Builtin {
    pub const fn new(
        owner: FunctionOwner,
        name: &'static str,
        takes: &'static [Takes],
        returns: Type,
        emit: Emit,
    ) -> Self {
        let returns = Returns::Only(returns);
        Self { owner, name, takes, optional: 0, returns, mutates: false, emit }
    }

    pub const fn optional(mut self, count: usize) -> Self {
        self.optional = count;
        self
    }

    pub const fn returning(mut self, returns: Returns) -> Self {
        self.returns = returns;
        self
    }

    pub const fn mutating(mut self) -> Self {
        self.mutates = true;
        self
    }
}

pub const BOOL: Takes = Takes::Only(Type::BOOL);
pub const INT32: Takes = Takes::Only(Type::INT32);
pub const FLOAT: Takes = Takes::Only(Type::FLOAT);
pub const DOUBLE: Takes = Takes::Only(Type::DOUBLE);
pub const VECTOR: Takes = Takes::Only(Type::Vector);
pub const VECTOR_2D: Takes = Takes::Only(Type::Vector2D);
pub const ROTATOR: Takes = Takes::Only(Type::Rotator);

/// The arguments of one call, already converted. For a method, the first is what it is called on.
pub struct Call<'b> {
    pub builder: &'b CodeBuilder,
    pub arguments: Vec<Vec<Num<'b>>>,
}

impl<'b> Call<'b> {
    pub fn number(&self, position: usize) -> Num<'b> {
        self.arguments[position][0]
    }

    /// The first arguments, which are all numbers.
    pub fn numbers<const N: usize>(&self) -> [Num<'b>; N] {
        std::array::from_fn(|position| self.number(position))
    }

    /// A vector or a rotator.
    pub fn vector(&self, position: usize) -> Vector<'b> {
        Vector::of(&self.arguments[position])
    }

    /// An argument that is Unreal's `SMALL_NUMBER` if it is left out.
    pub fn tolerance(&self, position: usize) -> Num<'b> {
        self.arguments.get(position).map_or_else(|| self.double(SMALL_NUMBER), |given| given[0])
    }

    pub fn double(&self, value: f64) -> Num<'b> {
        Num::constant(self.builder, value, Scalar::Double)
    }

    /// The numbers of all the arguments, in order.
    pub fn joined(&self) -> Vec<Num<'b>> {
        self.arguments.concat()
    }
}
