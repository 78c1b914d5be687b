//! The range and the scale of a slider.

/// The values that a slider covers. A user may type others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slider {
    pub low: f32,
    pub high: f32,
    /// For a logarithmic slider, its smallest value above zero. `None` is linear.
    pub log_from: Option<f32>,
}

impl Slider {
    /// The same kind of scale, over another range.
    pub fn between(self, [low, high]: [f32; 2]) -> Self {
        let smallest = |from: f32| if low > 0.0 { low } else { from.min(high / 100.0) };
        Self { low, high, log_from: self.log_from.map(smallest).filter(|from| *from > 0.0) }
    }

    pub fn contains(self, value: f32) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// The value at a share of the way along, from 0 to 1.
    pub fn at(self, share: f64) -> f32 {
        if share <= 0.0 {
            return self.low;
        }
        if share >= 1.0 {
            return self.high;
        }
        match self.log_from {
            Some(from) => from * (self.high / from).powf(share as f32),
            None => self.low + (self.high - self.low) * share as f32,
        }
    }

    /// How far along a value stands, from 0 to 1. It is the inverse of [`Self::at`].
    pub fn share_of(self, value: f32) -> f64 {
        let share = match self.log_from {
            Some(from) => (value / from).ln() / (self.high / from).ln(),
            None => (value - self.low) / (self.high - self.low),
        };
        if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0).into() }
    }

    /// [`Self::at`], as a person would type it: 0.36, 1.05, 2250 or 47, and on a linear scale no
    /// finer than a hundredth of the range.
    pub fn plain_at(self, share: f64) -> f32 {
        let value = f64::from(self.at(share));
        if value == 0.0 || share <= 0.0 || share >= 1.0 {
            return value as f32;
        }
        let decade = decade_of(value.abs());
        let mut step = decade * if value.abs() < 3.0 * decade { 0.05 } else { 0.1 };
        if self.log_from.is_none() {
            step = step.max(decade_of(f64::from(self.high - self.low) / 100.0));
        }
        (((value / step).round() * step) as f32).clamp(self.low, self.high)
    }
}

/// The largest power of ten that is no more than `number`.
fn decade_of(number: f64) -> f64 {
    10_f64.powf(number.log10().floor())
}
