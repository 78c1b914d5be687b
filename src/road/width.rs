//! How far a road reaches to each side of its centre line.

use crate::math::Real;

/// The distances from the centre line to each edge, facing the way that the line runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Width {
    pub left_m: f64,
    pub right_m: f64,
}

impl Default for Width {
    /// The width that is assumed where a file gives none.
    fn default() -> Self {
        Self::each_side(5.0)
    }
}

impl Width {
    /// The furthest that an edge may lie from the centre line.
    pub const MAX_M: f64 = 1000.0;

    /// A road with its centre line in the middle.
    pub fn each_side(half_m: f64) -> Self {
        Self { left_m: half_m, right_m: half_m }
    }

    /// Whether each side is from zero to [`Self::MAX_M`].
    pub fn is_valid(self) -> bool {
        [self.left_m, self.right_m].iter().all(|side_m| (0.0..=Self::MAX_M).contains(side_m))
    }

    /// The nearest valid width.
    pub fn clamped(self) -> Self {
        Self {
            left_m: self.left_m.clamp(0.0, Self::MAX_M),
            right_m: self.right_m.clamp(0.0, Self::MAX_M),
        }
    }

    /// The distance from edge to edge.
    pub fn across_m(self) -> f64 {
        self.left_m + self.right_m
    }

    /// The distance to the further edge.
    pub fn widest_side_m(self) -> f64 {
        self.left_m.max(self.right_m)
    }

    /// The most that either edge differs from that of `other`.
    pub fn distance_m(self, other: Self) -> f64 {
        (self.left_m - other.left_m).abs().max((self.right_m - other.right_m).abs())
    }

    /// The width `share` of the way from this one to `other`.
    pub fn lerp(self, other: Self, share: f64) -> Self {
        Self {
            left_m: self.left_m.lerp(other.left_m, share),
            right_m: self.right_m.lerp(other.right_m, share),
        }
    }

    /// Both sides multiplied by `scale`.
    pub fn scaled(self, scale: f64) -> Self {
        Self { left_m: self.left_m * scale, right_m: self.right_m * scale }
    }

    /// The same road, facing the other way.
    pub fn flipped(self) -> Self {
        Self { left_m: self.right_m, right_m: self.left_m }
    }
}
