//! Seeded random numbers and noise. They are not Unreal's sequences, only of the same kind.

use rand::Rng;
use rand_pcg::Pcg32;

/// Unreal's noise repeats after this many whole steps.
const NOISE_PERIOD: f64 = 256.0;

/// The number at `index` of the sequence with `seed`, from 0 to 1. A `float` holds it exactly.
pub fn random(index: f64, seed: f64) -> f64 {
    let mut generator = Pcg32::new(seed as u64, 0);
    generator.advance(index as u64);
    generator.r#gen::<f32>().into()
}

/// Gradient noise from -1 to 1, which is zero at every whole number.
pub fn perlin(x: f64, seed: f64) -> f64 {
    let cell = x.floor();
    let share = x - cell;
    let slope = |at: f64| 2.0 * random(at.rem_euclid(NOISE_PERIOD), seed) - 1.0;
    let from_below = slope(cell) * share;
    let from_above = slope(cell + 1.0) * (share - 1.0);
    let fade = share.powi(3) * (share * (share * 6.0 - 15.0) + 10.0);
    2.0 * (from_below + (from_above - from_below) * fade)
}
