//! How to drive the follower without each of its faults.

use super::speed_rule::SpeedRule;
use super::{FollowerParams, kinds};
use crate::diagnosis::{BendSpeed, Counterfactual, FindingKind};
use crate::road::Knots;

/// The ways to take a kind of fault out of a run. None of them changes the speed, unless that is the fault.
pub fn counterfactuals(params: &FollowerParams, kind: FindingKind) -> Vec<Counterfactual> {
    let with = |change: &dyn Fn(&mut FollowerParams)| {
        let mut changed = params.clone();
        change(&mut changed);
        Counterfactual::Values(changed.changes_from(params))
    };
    let aiming_at = |share: f32| {
        with(&|params| {
            params.look_ahead_base *= share;
            params.look_ahead_speed_factor *= share;
            params.heading_weight *= share;
            // The same error is a wider angle to a nearer aim, but the same bend is a narrower one.
            params.max_yaw_delta *= share.sqrt();
        })
    };
    let calmer = |factor: f32| {
        with(&|params| {
            params.crosstrack_gain /= factor * factor;
            params.look_ahead_base *= factor.sqrt();
        })
    };
    match kind {
        kinds::SPLINE_OVERSHOOT => vec![with(&|params| params.resampling = Knots::Centripetal)],
        kinds::PROGRESS_LAG => vec![with(&|params| params.unlimited_progress = true)],
        kinds::CIRCLING => vec![with(&|params| params.crosstrack_gain = 0.0)],
        kinds::LATE_BRAKING | kinds::PREVIEW_GAP => {
            let rule = SpeedRule::new(&[params], 0.0);
            vec![Counterfactual::BendSpeed(BendSpeed {
                sideways_mps2: rule.grip_mps2,
                min_speed_mps: rule.min_speed_mps,
            })]
        }
        FindingKind::CORNER_CUTTING => vec![aiming_at(0.5), aiming_at(0.25)],
        FindingKind::WEAVING => {
            vec![calmer(2.0), calmer(5.0), with(&|params| params.max_yaw_delta *= 3.0)]
        }
        _ => Vec::new(),
    }
}
