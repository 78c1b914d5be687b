//! A 3D vector over [`Real`], which glam's vectors cannot be.

use std::ops::{Add, Mul, Sub};

use glam::{DQuat, DVec3};

use super::real::Real;

/// A position or a direction for each car, on Unreal's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct V3<R> {
    pub x: R,
    pub y: R,
    pub z: R,
}

impl<R: Real> V3<R> {
    #[inline(always)]
    pub fn new(x: R, y: R, z: R) -> Self {
        Self { x, y, z }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> R {
        self.z.mul_add(other.z, self.y.mul_add(other.y, self.x * other.x))
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y.mul_add(other.z, -(self.z * other.y)),
            self.z.mul_add(other.x, -(self.x * other.z)),
            self.x.mul_add(other.y, -(self.y * other.x)),
        )
    }

    /// The direction in the XY plane, in radians to the right of X.
    #[inline(always)]
    pub fn heading(self) -> R {
        self.y.atan2(self.x)
    }
}

impl<R: Real> Add for V3<R> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl<R: Real> Sub for V3<R> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl<R: Real> Mul<R> for V3<R> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: R) -> Self {
        Self::new(self.x * scale, self.y * scale, self.z * scale)
    }
}

impl From<DVec3> for V3<f64> {
    fn from(vector: DVec3) -> Self {
        Self::new(vector.x, vector.y, vector.z)
    }
}

impl From<V3<f64>> for DVec3 {
    fn from(vector: V3<f64>) -> Self {
        Self::new(vector.x, vector.y, vector.z)
    }
}

/// An Unreal rotator, in degrees: pitch lifts the nose, yaw turns right, and roll lowers the right side.
pub fn rotator(pitch_yaw_roll: DVec3) -> DQuat {
    let [pitch, yaw, roll] = pitch_yaw_roll.to_array().map(f64::to_radians);
    DQuat::from_rotation_z(yaw) * DQuat::from_rotation_y(-pitch) * DQuat::from_rotation_x(-roll)
}
