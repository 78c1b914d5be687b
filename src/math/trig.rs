//! Trigonometry for lanes: minimax polynomials, with no branch and no table.

use std::f64::consts::{FRAC_PI_2, PI};

use super::Real;

/// A polynomial in `x`, from the constant up. Its even and odd terms are summed apart, so that
/// half as many operations wait on each other.
#[inline(always)]
fn polynomial<R: Real, const N: usize>(x: R, terms: [f64; N]) -> R {
    let (square, mut sums) = (x * x, [x; 2]);
    for index in (0..N).rev() {
        let term = x.constant(terms[index]);
        sums[index % 2] = if index + 2 >= N { term } else { sums[index % 2].mul_add(square, term) };
    }
    sums[1].mul_add(x, sums[0])
}

/// The angle must be within ±π, and each is then within 1e-6. It goes by the half angle, which needs no quadrants.
#[inline(always)]
pub fn sin_cos<R: Real>(angle: R) -> (R, R) {
    let square = angle * angle;
    let sine = angle
        * polynomial(square, [0.5, -0.0208333214, 2.6040679e-4, -1.54739181e-6, 5.07823163e-9]);
    let cosine =
        polynomial(square, [1.0, -0.124999831, 2.60399934e-3, -2.16498861e-5, 9.06030652e-8]);
    let twice = sine + sine;
    (twice * cosine, (-twice).mul_add(sine, angle.constant(1.0)))
}

/// Within two millionths of the angle itself, so that the small turns of a path keep their size.
#[inline(always)]
pub fn atan2<R: Real>(y: R, x: R) -> R {
    let angle = acute_atan2(y.abs(), x.abs());
    R::select(x.below(0.0), angle.constant(PI) - angle, angle).copysign(y)
}

#[inline(always)]
pub fn acute_atan2<R: Real>(across: R, along: R) -> R {
    const TERMS: [f64; 7] =
        [1.0, -0.333288419, 0.199028465, -0.135675141, 0.0853025576, -0.0382181081, 0.00824946309];
    let ratio = across.min(along) / across.max(along).at_least(1e-30);
    let angle = ratio * polynomial(ratio * ratio, TERMS);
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
