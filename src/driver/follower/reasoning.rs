//! What the follower records of each frame. Each field is declared once, with its signal.

use crate::driver::columns::{AIM_X, AIM_Y, SPEED_LIMIT, TARGET_SPEED, columns};
use crate::telemetry::{Hue, Quantity, SignalRole, SignalSpec};

columns! {
    /// All that led to the commands of one frame. Angles are positive to the right. Once the
    /// follower has ended, all but `edge` and `limit_cause` are NaN.
    Reasoning {
        /// The path edge that progress has reached.
        edge: SignalSpec::new("index", "Path edge", Quantity::Count);
        /// The turn over the span that begins at the car.
        turn_here_rad: SignalSpec::new("turn_here", "Turn here", Quantity::Radians).hue(Hue::Orange);
        /// The turn over the span that begins at the preview point.
        turn_ahead_rad: SignalSpec::new("turn_ahead", "Turn ahead", Quantity::Radians).hue(Hue::Orange);
        /// The turn here over its span, in 1/m.
        curvature: SignalSpec::new("read_curvature", "Follower's reading", Quantity::Curvature)
            .hue(Hue::Orange)
            .role(SignalRole::Curvature);
        /// From 0 on a straight to 1 in a sharp bend.
        sharpness: SignalSpec::new("sharp", "Sharpness", Quantity::Ratio);
        look_ahead_m: SignalSpec::new("look_ahead", "Look-ahead", Quantity::Metres)
            .role(SignalRole::LookAhead);
        aim_x_m: AIM_X;
        aim_y_m: AIM_Y;
        preview_x_m: SignalSpec::new("preview_x", "Preview X", Quantity::Metres).hue(Hue::Orange);
        preview_y_m: SignalSpec::new("preview_y", "Preview Y", Quantity::Metres).hue(Hue::Orange);
        /// From the car's heading to the aim.
        to_aim_deg: SignalSpec::new("pos_delta", "Angle to the aim", Quantity::Degrees);
        /// From the car's heading to the path's direction at the aim.
        to_heading_deg: SignalSpec::new("hdg_delta", "Heading at the aim", Quantity::Degrees)
            .hue(Hue::Orange);
        /// From the path to the car.
        cross_track_m: SignalSpec::new("cross_err", "Cross-track error", Quantity::Metres)
            .hue(Hue::Purple);
        /// HeadingWeight, after sharpness has had its say.
        heading_weight: SignalSpec::new("heading_weight", "Heading weight", Quantity::Ratio);
        position_term: SignalSpec::new("steer_position", "Position term", Quantity::Ratio)
            .role(SignalRole::SteeringTerm);
        heading_term: SignalSpec::new("steer_heading", "Heading term", Quantity::Ratio)
            .hue(Hue::Orange)
            .role(SignalRole::SteeringTerm);
        cross_track_term: SignalSpec::new("steer_crosstrack", "Cross-track term", Quantity::Ratio)
            .hue(Hue::Purple)
            .role(SignalRole::SteeringTerm);
        /// The speed at which the larger of the two turns takes all of the believed grip.
        by_grip_mps: SignalSpec::new("by_grip", "Speed by grip", Quantity::Speed);
        speed_limit_mps: SPEED_LIMIT;
        /// The [`LimitCause::code`] of what set that limit.
        limit_cause: SignalSpec::new("limit_cause", "Cause of the limit", Quantity::Count);
        target_speed_mps: TARGET_SPEED;
    }
}

/// What set the speed limit of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LimitCause {
    Ended = 0,
    MaxSpeed = 1,
    /// A zone or a rule, whose limit stands in for MaxSpeed.
    Imposed = 2,
    MinSpeed = 3,
    BendHere = 4,
    BendAtPreview = 5,
    /// A bend or the end, somewhere within braking distance.
    Plan = 6,
}

impl LimitCause {
    const ALL: [Self; 7] = [
        Self::Ended,
        Self::MaxSpeed,
        Self::Imposed,
        Self::MinSpeed,
        Self::BendHere,
        Self::BendAtPreview,
        Self::Plan,
    ];

    /// The number by which a row holds it.
    pub fn code(self) -> f64 {
        (self as u8).into()
    }
}

impl Reasoning {
    pub fn cause(&self) -> LimitCause {
        let recorded = LimitCause::ALL.into_iter().find(|cause| cause.code() == self.limit_cause);
        recorded.expect("the follower recorded it")
    }
}
