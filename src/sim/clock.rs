//! Uneven frames and a noisy pose, from a seed.

use rand::Rng;
use rand_distr::StandardNormal;
use rand_pcg::Pcg32;

use crate::course::Conditions;

/// What is added to the pose that the driver senses.
#[derive(Clone, Copy, Default)]
pub struct PoseNoise {
    pub x_m: f64,
    pub y_m: f64,
    pub yaw_rad: f64,
}

/// Each effect has a stream of its own, so that turning one on leaves the others as they were.
pub struct Clock {
    jitter_stream: Pcg32,
    hitch_stream: Pcg32,
    noise_stream: Pcg32,
    /// The most share by which a frame is longer or shorter.
    jitter: f64,
    /// The chance that any one frame is a hitch.
    hitch_chance: f64,
    /// The length of a hitch, in usual frames.
    hitch_frames: f64,
    /// Standard deviations.
    position_noise_m: f64,
    yaw_noise_rad: f64,
}

impl Clock {
    pub fn new(conditions: &Conditions) -> Self {
        let fps = f64::from(conditions.frame_rate);
        let stream = |number| Pcg32::new(conditions.random_seed.into(), number);
        Self {
            jitter_stream: stream(0),
            hitch_stream: stream(1),
            noise_stream: stream(2),
            jitter: conditions.frame_jitter.into(),
            hitch_chance: f64::from(conditions.hitch_rate) / (60.0 * fps),
            hitch_frames: f64::from(conditions.hitch_length) * fps,
            position_noise_m: conditions.position_noise.into(),
            yaw_noise_rad: f64::from(conditions.yaw_noise).to_radians(),
        }
    }

    /// The length of the next frame, in usual ones.
    pub fn tick(&mut self) -> f64 {
        let mut length = 1.0;
        if self.jitter > 0.0 {
            length += self.jitter * self.jitter_stream.gen_range(-1.0..1.0);
        }
        if self.hitch_chance > 0.0 && self.hitch_stream.gen_range(0.0..1.0) < self.hitch_chance {
            length = f64::max(length, self.hitch_frames);
        }
        length
    }

    pub fn noise(&mut self) -> PoseNoise {
        if self.position_noise_m == 0.0 && self.yaw_noise_rad == 0.0 {
            return PoseNoise::default();
        }
        let mut normal = || self.noise_stream.sample::<f64, _>(StandardNormal);
        PoseNoise {
            x_m: self.position_noise_m * normal(),
            y_m: self.position_noise_m * normal(),
            yaw_rad: self.yaw_noise_rad * normal(),
        }
    }
}
