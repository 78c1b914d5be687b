//! Uneven frames and a noisy pose, from a seed.

use glam::DVec3;
use rand::Rng;
use rand_distr::StandardNormal;
use rand_pcg::Pcg32;

use crate::sim::Conditions;

pub struct Clock {
    /// Each has a stream of its own, so that turning one on leaves the others as they were.
    streams: [Pcg32; 3],
    jitter: f64,
    hitch_chance: f64,
    hitch_frames: f64,
    /// In X and Y, and in yaw.
    noise: DVec3,
}

impl Clock {
    pub fn new(conditions: &Conditions) -> Self {
        let (fps, noise_m) =
            (f64::from(conditions.frame_rate), f64::from(conditions.position_noise));
        Self {
            streams: [0, 1, 2].map(|stream| Pcg32::new(conditions.random_seed.into(), stream)),
            jitter: conditions.frame_jitter.into(),
            hitch_chance: f64::from(conditions.hitch_rate) / (60.0 * fps),
            hitch_frames: f64::from(conditions.hitch_length) * fps,
            noise: DVec3::new(noise_m, noise_m, f64::from(conditions.yaw_noise).to_radians()),
        }
    }

    /// The length of the next frame, in usual ones.
    pub fn tick(&mut self) -> f64 {
        let uneven = if self.jitter > 0.0 {
            1.0 + self.jitter * self.streams[0].gen_range(-1.0..1.0)
        } else {
            1.0
        };
        let hitches =
            self.hitch_chance > 0.0 && self.streams[1].gen_range(0.0..1.0) < self.hitch_chance;
        if hitches { uneven.max(self.hitch_frames) } else { uneven }
    }

    /// What is added to the next pose that the follower sees: metres in X and Y, and radians of yaw.
    pub fn noise(&mut self) -> DVec3 {
        if self.noise == DVec3::ZERO {
            return DVec3::ZERO;
        }
        self.noise * DVec3::from_array([(); 3].map(|()| self.streams[2].sample(StandardNormal)))
    }
}
