//! The list of the follower's own detectors.

use super::{path, speed, steering};
use crate::diagnosis::{Finding, Scene};
use crate::driver::follower::FollowerParams;

pub fn all(params: &FollowerParams, scene: &Scene) -> Vec<Finding> {
    let detectors = [
        path::spline_overshoot,
        path::seam_spike,
        steering::progress_lag,
        steering::circling,
        speed::curvature_noise,
    ];
    let found = detectors.iter().filter_map(|detect| detect(params, scene));
    found.chain(speed::too_fast(params, scene)).collect()
}
