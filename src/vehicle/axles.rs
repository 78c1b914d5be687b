//! A value for each of a car's two axles.

/// A value for the front axle and one for the rear.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Axles<T> {
    pub front: T,
    pub rear: T,
}

impl<T: Copy> Axles<T> {
    /// The same value on both axles.
    #[inline(always)]
    pub const fn splat(value: T) -> Self {
        Self { front: value, rear: value }
    }
}
