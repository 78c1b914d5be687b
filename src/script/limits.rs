//! The limits of a driver file. It may come from a stranger, so no input may cost without bound.

/// The size of the text.
pub const MAX_SOURCE_BYTES: usize = 256 * 1024;

/// How deep the statements and expressions of one function may nest. Parentheses count twice.
pub const MAX_NESTING: usize = 128;

/// How deep they may nest once each call is replaced by its helper's body.
pub const MAX_INLINED_NESTING: usize = 256;

/// The operators, names and statements of `Tick`, once each call is replaced by its helper's body.
pub const MAX_INLINED_SIZE: usize = 100_000;

/// The numbers in all variables but arrays. A vector counts as three.
pub const MAX_VARIABLE_NUMBERS: usize = 8192;

/// The elements of all arrays together.
pub const MAX_ARRAY_ELEMENTS: usize = 65_536;

/// The steps of one frame. A turn of a loop takes a step for each operator, name and statement in it.
pub const MAX_STEPS: usize = 1_000_000;

/// The debug shapes that are kept of one frame.
pub const MAX_SHAPES: usize = 256;

/// The errors that are reported of one file.
pub const MAX_ERRORS: usize = 50;

/// The numbers in all parameters and signals.
pub const MAX_PROPERTY_NUMBERS: usize = 256;

/// The functions of one file.
pub const MAX_FUNCTIONS: usize = 500;

/// The registers of the compiled code. Each branch and loop takes one for every number that it may change.
pub const MAX_REGISTERS: usize = 500_000;
