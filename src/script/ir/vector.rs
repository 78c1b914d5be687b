//! Vectors and rotations in code that is being written.

use std::ops::{Add, Mul, Sub};

use super::instruction::Op;
use super::number::Num;

/// The three numbers of an `FVector`, or the pitch, yaw and roll of an `FRotator`.
#[derive(Clone, Copy)]
pub struct Vector<'b>(pub [Num<'b>; 3]);

impl<'b> Vector<'b> {
    /// The first three of `numbers`.
    pub fn of(numbers: &[Num<'b>]) -> Self {
        Self([numbers[0], numbers[1], numbers[2]])
    }

    pub fn map(self, function: impl Fn(Num<'b>) -> Num<'b>) -> Self {
        Self(self.0.map(function))
    }

    pub fn zip(self, other: Self, function: impl Fn(Num<'b>, Num<'b>) -> Num<'b>) -> Self {
        Self(std::array::from_fn(|axis| function(self.0[axis], other.0[axis])))
    }

    pub fn dot(self, other: Self) -> Num<'b> {
        let products = self.0.into_iter().zip(other.0).map(|(a, b)| times(a, b));
        products.reduce(plus).expect("there are three")
    }

    pub fn cross(self, other: Self) -> Self {
        let [ax, ay, az] = self.0;
        let [bx, by, bz] = other.0;
        Self([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx])
    }

    /// With no Z.
    pub fn flat(self) -> Self {
        let [x, y, z] = self.0;
        Self([x, y, z.like(0.0)])
    }

    pub fn length(self) -> Num<'b> {
        self.dot(self).sqrt()
    }

    /// Of length 1, or zero if its square is below `tolerance`.
    pub fn safe_normal(self, tolerance: Num<'b>) -> Self {
        let square = self.dot(self);
        let scale =
            square.less(tolerance).select(square.like(0.0), square.like(1.0) / square.sqrt());
        self.map(|number| times(number, scale))
    }

    /// The rotator that points along it, with no roll.
    pub fn rotation(self) -> Self {
        let [x, y, z] = self.0;
        let pitch = z.apply(Op::Atan2, &[self.flat().length()]);
        Self([pitch.degrees(), y.apply(Op::Atan2, &[x]).degrees(), x.like(0.0)])
    }
}

/// A level car's axes are full of zeros, and these two spare the work on them.
fn times<'b>(a: Num<'b>, b: Num<'b>) -> Num<'b> {
    if a.is_zero() || b.is_zero() { a.like(0.0) } else { a * b }
}

fn plus<'b>(a: Num<'b>, b: Num<'b>) -> Num<'b> {
    if a.is_zero() {
        b
    } else if b.is_zero() {
        a
    } else {
        a + b
    }
}

impl Add for Vector<'_> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, Add::add)
    }
}

impl Sub for Vector<'_> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, Sub::sub)
    }
}

impl<'b> Mul<Num<'b>> for Vector<'b> {
    type Output = Self;

    fn mul(self, scale: Num<'b>) -> Self {
        self.map(|number| number * scale)
    }
}

/// A rotation, as the directions that it gives to X, Y and Z.
#[derive(Clone, Copy)]
pub struct Basis<'b> {
    pub forward: Vector<'b>,
    pub right: Vector<'b>,
    pub up: Vector<'b>,
}

impl<'b> Basis<'b> {
    /// Those of a transform's numbers.
    pub fn of(numbers: &[Num<'b>]) -> Self {
        let [forward, right, up] = [0, 3, 6].map(|first| Vector::of(&numbers[first..]));
        Self { forward, right, up }
    }

    /// Those of a rotator, which is in degrees.
    pub fn of_rotator(rotator: Vector<'b>) -> Self {
        let angles = rotator.map(Num::radians);
        Self::of_angles(
            angles.map(|it| it.apply(Op::Sin, &[])),
            angles.map(|it| it.apply(Op::Cos, &[])),
        )
    }

    /// From the sines and the cosines of the pitch, the yaw and the roll.
    pub fn of_angles(sines: Vector<'b>, cosines: Vector<'b>) -> Self {
        let [sin_pitch, sin_yaw, sin_roll] = sines.0;
        let [cos_pitch, cos_yaw, cos_roll] = cosines.0;
        let forward = Vector([cos_pitch * cos_yaw, cos_pitch * sin_yaw, sin_pitch]);
        let level_right = Vector([-sin_yaw, cos_yaw, cos_yaw.like(0.0)]);
        let unrolled_up =
            Vector([times(-sin_pitch, cos_yaw), times(-sin_pitch, sin_yaw), cos_pitch]);
        let mix = |of_right, of_up| {
            level_right.zip(unrolled_up, |right, up| plus(times(right, of_right), times(up, of_up)))
        };
        Self { forward, right: mix(cos_roll, -sin_roll), up: mix(sin_roll, cos_roll) }
    }

    /// From local space to the world's.
    pub fn rotate(self, local: Vector<'b>) -> Vector<'b> {
        let row = |axis: usize| Vector([self.forward, self.right, self.up].map(|it| it.0[axis]));
        Vector(std::array::from_fn(|axis| row(axis).dot(local)))
    }

    /// From the world's space to local.
    pub fn unrotate(self, world: Vector<'b>) -> Vector<'b> {
        Vector([self.forward, self.right, self.up].map(|axis| axis.dot(world)))
    }

    /// The numbers of a transform with these axes.
    pub fn at(self, location: Vector<'b>) -> Vec<Num<'b>> {
        [self.forward.0, self.right.0, self.up.0, location.0].concat()
    }
}
