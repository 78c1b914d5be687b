//! One frame's decisions, in words.

use crate::follower::FollowerParams;
use crate::math::{GRAVITY, M_PER_CM, SpeedUnit};
use crate::sim::Frame;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LimitCause {
    Ended,
    Here,
    Preview,
    MaxSpeed,
    Zone,
    Rule,
    MinSpeed,
    /// A bend or the end, somewhere within braking distance.
    Planned,
}

impl LimitCause {
    pub fn title(self) -> &'static str {
        match self {
            Self::Ended => "the end",
            Self::Here => "the bend here",
            Self::Preview => "the preview point",
            Self::MaxSpeed => "MaxSpeed",
            Self::MinSpeed => "MinSpeed",
            Self::Zone => "the zone",
            Self::Rule => "a rule",
            Self::Planned => "the braking plan",
        }
    }
}

/// What set a frame's speed limit, and the formula with the frame's numbers in it.
pub fn speed_limit(
    frame: &Frame,
    params: &FollowerParams,
    unit: SpeedUnit,
) -> (LimitCause, String) {
    let decision = &frame.decision;
    let (limit_mps, turn_rad) =
        (decision.speed_limit_mps, decision.turn_here_rad.max(decision.turn_ahead_rad));
    let [span_m, min_mps, max_mps] =
        [params.curvature_sample_span, params.min_speed, params.max_speed]
            .map(|cm| f64::from(cm) * M_PER_CM);
    let by_grip_mps = (f64::from(params.lateral_friction) * GRAVITY * span_m / turn_rad).sqrt();
    let formula = if turn_rad > 1e-4 {
        format!(
            "√({} × {GRAVITY} m/s² × {span_m:.1} m / {turn_rad:.4} rad) = {}",
            params.lateral_friction,
            unit.text(by_grip_mps, 1)
        )
    } else {
        "The path is straight here and at the preview point".into()
    };
    let is = |speed_mps: f64| (limit_mps - speed_mps).abs() < 1e-6;
    match () {
        () if decision.ended => (LimitCause::Ended, "The follower has ended".into()),
        () if is(max_mps) => (LimitCause::MaxSpeed, formula),
        () if limit_mps as f32 == frame.local.limit_mps => (
            frame.local.action.map_or(LimitCause::Zone, |_| LimitCause::Rule),
            "It stands in for MaxSpeed here".into(),
        ),
        () if is(min_mps) && by_grip_mps <= min_mps => (LimitCause::MinSpeed, formula),
        () if is(by_grip_mps) && decision.turn_here_rad >= decision.turn_ahead_rad => {
            (LimitCause::Here, formula)
        }
        () if is(by_grip_mps) => (LimitCause::Preview, formula),
        () => {
            let (speed, decel_g) = (unit.text(limit_mps, 1), params.planned_deceleration);
            (
                LimitCause::Planned,
                format!(
                    "{speed} is the most from which {decel_g} g slows the car for all that lies ahead"
                ),
            )
        }
    }
}
