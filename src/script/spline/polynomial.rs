//! Cubics as rows of coefficients, which lanes can gather.

use glam::DVec3;

use crate::math::{Real, V3};
use crate::road::Cubic;

/// The coefficients of X and then of Y, and in a second row those of Z. Each runs from the constant up.
pub fn rows(cubic: &Cubic) -> [[f64; 8]; 2] {
    let cubed = cubic.start_tangent + cubic.end_tangent - 2.0 * (cubic.end - cubic.start);
    let squared = cubic.end - cubic.start - cubic.start_tangent - cubed;
    let [a, b, c, d]: [DVec3; 4] = [cubic.start, cubic.start_tangent, squared, cubed];
    [[a.x, b.x, c.x, d.x, a.y, b.y, c.y, d.y], [a.z, b.z, c.z, d.z, 0.0, 0.0, 0.0, 0.0]]
}

/// A cubic in each lane.
#[derive(Clone, Copy)]
pub struct CubicPolynomial<R> {
    constant: V3<R>,
    linear: V3<R>,
    squared: V3<R>,
    cubed: V3<R>,
}

impl<R: Real> CubicPolynomial<R> {
    /// From the two [`rows`].
    #[inline(always)]
    pub fn new(plan: [R; 8], height: [R; 8]) -> Self {
        Self {
            constant: V3::new(plan[0], plan[4], height[0]),
            linear: V3::new(plan[1], plan[5], height[1]),
            squared: V3::new(plan[2], plan[6], height[2]),
            cubed: V3::new(plan[3], plan[7], height[3]),
        }
    }

    #[inline(always)]
    pub fn point(&self, t: R) -> V3<R> {
        self.constant + self.offset_from_start(t)
    }

    /// From the point at `t` to `target`. Taking the start off first keeps the digits that matter.
    #[inline(always)]
    pub fn gap_to(&self, target: V3<R>, t: R) -> V3<R> {
        (target - self.constant) - self.offset_from_start(t)
    }

    #[inline(always)]
    fn offset_from_start(&self, t: R) -> V3<R> {
        mul_add(mul_add(self.cubed, t, self.squared), t, self.linear) * t
    }

    #[inline(always)]
    pub fn tangent(&self, t: R) -> V3<R> {
        mul_add(mul_add(self.cubed, t * 1.5, self.squared), t + t, self.linear)
    }

    /// The second derivative.
    #[inline(always)]
    pub fn bend(&self, t: R) -> V3<R> {
        mul_add(self.cubed, t * 6.0, self.squared + self.squared)
    }
}

impl CubicPolynomial<f64> {
    pub fn of(cubic: &Cubic) -> Self {
        let [plan, height] = rows(cubic);
        Self::new(plan, height)
    }
}

#[inline(always)]
fn mul_add<R: Real>(vector: V3<R>, scale: R, term: V3<R>) -> V3<R> {
    V3::new(
        vector.x.mul_add(scale, term.x),
        vector.y.mul_add(scale, term.y),
        vector.z.mul_add(scale, term.z),
    )
}
