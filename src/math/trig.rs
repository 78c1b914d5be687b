//! Trigonometry for lanes: minimax polynomials, with no branch and no table.

use std::f64::consts::{FRAC_PI_2, PI};

use super::real::Real;

/// The sine of half an angle, divided by the angle, as a polynomial in the angle's square.
const HALF_SINE_TERMS: [f64; 5] = [0.5, -0.0208333214, 2.6040679e-4, -1.54739181e-6, 5.07823163e-9];
/// The cosine of half an angle, as a polynomial in the angle's square.
const HALF_COSINE_TERMS: [f64; 5] =
    [1.0, -0.124999831, 2.60399934e-3, -2.16498861e-5, 9.06030652e-8];
/// The arctangent of a ratio up to 1, divided by the ratio, as a polynomial in the ratio's square.
const ARCTANGENT_TERMS: [f64; 7] =
    [1.0, -0.333288419, 0.199028465, -0.135675141, 0.0853025576, -0.0382181081, 0.00824946309];

/// A polynomial in `x`, from the constant up. Its even and odd terms are summed apart, so that
/// half as many operations wait on each other.
#[inline(always)]
fn polynomial<R: Real, const N: usize>(x: R, terms: [f64; N]) -> R {
    let square = x * x;
    let mut sums = [x; 2];
    for index in (0..N).rev() {
        let term = x.constant(terms[index]);
        sums[index % 2] = if index + 2 >= N { term } else { sums[index % 2].mul_add(square, term) };
    }
    sums[1].mul_add(x, sums[0])
}

/// The sine and the cosine of an angle within ±π, each to within 1e-6.
///
/// It goes by the half angle, which needs no quadrants.
#[inline(always)]
pub fn sin_cos<R: Real>(angle: R) -> (R, R) {
    let square = angle * angle;
    let half_sine = angle * polynomial(square, HALF_SINE_TERMS);
    let half_cosine = polynomial(square, HALF_COSINE_TERMS);
    let twice = half_sine + half_sine;
    (twice * half_cosine, (-twice).mul_add(half_sine, angle.constant(1.0)))
}

/// The angle of a vector, to two millionths of itself, so that a path's small turns keep their size.
#[inline(always)]
pub fn atan2<R: Real>(y: R, x: R) -> R {
    let angle = acute_atan2(y.abs(), x.abs());
    R::select(x.below(0.0), angle.constant(PI) - angle, angle).copysign(y)
}

/// [`atan2`] of two numbers that are not negative.
#[inline(always)]
pub fn acute_atan2<R: Real>(across: R, along: R) -> R {
    let ratio = across.min(along) / across.max(along).at_least(1e-30);
    let angle = ratio * polynomial(ratio * ratio, ARCTANGENT_TERMS);
    R::select(along.less(across), angle.constant(FRAC_PI_2) - angle, angle)
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::math::Lanes;

    #[test]
    fn in_32_bits_the_errors_are_as_stated() {
        dispatch!(Level::new(), simd => {
            for step in -20_000..=20_000 {
                let angle = Lanes::zero(simd).constant(f64::from(step) * PI / 20_001.0);
                let (exact, (sine, cosine)) = (angle.lane(0), angle.sin_cos());
                assert!((sine.lane(0) - exact.sin()).abs() < 1e-6, "sin {exact}");
                assert!((cosine.lane(0) - exact.cos()).abs() < 1e-6, "cos {exact}");
                let (y, x) = (angle.constant(37.0 * exact.sin()), angle.constant(37.0 * exact.cos()));
                let exact = y.lane(0).atan2(x.lane(0));
                assert!((y.atan2(x).lane(0) - exact).abs() <= 2e-6 * exact.abs(), "atan {exact}");
            }
            assert_eq!(Lanes::zero(simd).atan2(Lanes::zero(simd)).lane(0), 0.0);
        });
    }
}
