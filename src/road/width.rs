//! How far a road reaches to each side of its centre line, and how it leans.

use crate::math::Real;

/// Where a road's two edges are, facing the way that its centre line runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Width {
    /// The distance from the centre line to the left edge.
    pub left_m: f64,
    /// The distance from the centre line to the right edge.
    pub right_m: f64,
    /// The road's banking. Positive raises the left edge, which suits a bend to the right.
    pub bank_deg: f64,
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

    /// The steepest banking, either way.
    pub const MAX_BANK_DEG: f64 = 85.0;

    /// A road with no banking.
    pub fn new(left_m: f64, right_m: f64) -> Self {
        Self { left_m, right_m, bank_deg: 0.0 }
    }

    /// A road with no banking, and its centre line in the middle.
    pub fn each_side(half_m: f64) -> Self {
        Self::new(half_m, half_m)
    }

    /// Whether each side is from zero to [`Self::MAX_M`], and the banking within its limit.
    pub fn is_valid(self) -> bool {
        [self.left_m, self.right_m].iter().all(|side_m| (0.0..=Self::MAX_M).contains(side_m))
            && self.bank_deg.abs() <= Self::MAX_BANK_DEG
    }

    /// The nearest valid width.
    pub fn clamped(self) -> Self {
        Self {
            left_m: self.left_m.clamp(0.0, Self::MAX_M),
            right_m: self.right_m.clamp(0.0, Self::MAX_M),
            bank_deg: self.bank_deg.clamp(-Self::MAX_BANK_DEG, Self::MAX_BANK_DEG),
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
        let lift_m = (self.bank_deg - other.bank_deg).to_radians().abs() * self.widest_side_m();
        (self.left_m - other.left_m).abs().max((self.right_m - other.right_m).abs()).max(lift_m)
    }

    /// The width `share` of the way from this one to `other`.
    pub fn lerp(self, other: Self, share: f64) -> Self {
        Self {
            left_m: self.left_m.lerp(other.left_m, share),
            right_m: self.right_m.lerp(other.right_m, share),
            bank_deg: self.bank_deg.lerp(other.bank_deg, share),
        }
    }

    /// The width at `share` of the way through one or more that are spread evenly.
    pub fn along(widths: &[Self], share: f64) -> Self {
        let last = widths.len() - 1;
        let place = share * last as f64;
        let index = (place as usize).min(last);
        widths[index].lerp(widths[(index + 1).min(last)], place - index as f64)
    }

    /// Both sides multiplied by `scale`.
    pub fn scaled(self, scale: f64) -> Self {
        Self { left_m: self.left_m * scale, right_m: self.right_m * scale, ..self }
    }

    /// The same sides, with another banking.
    pub fn with_bank(self, bank_deg: f64) -> Self {
        Self { bank_deg, ..self }
    }

    /// The same road, facing the other way.
    pub fn flipped(self) -> Self {
        Self { left_m: self.right_m, right_m: self.left_m, bank_deg: -self.bank_deg }
    }
}
