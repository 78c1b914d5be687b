//! What helps the follower with each kind of finding.

use super::counterfactuals::counterfactuals;
use super::{FollowerParams, findings, kinds};
use crate::diagnosis::{Counterfactual, Cures, Finding, FindingKind, Nudge, Scene, UpgradeCure};
use crate::driver::Diagnosis;
use crate::params::{Field, Row, Value};
use crate::road::Knots;

impl Diagnosis for FollowerParams {
    fn findings(&self, scene: &Scene) -> Vec<Finding> {
        findings::all(self, scene)
    }

    fn cures(&self, kind: FindingKind) -> Cures {
        let mut nudges = nudges(kind);
        if !self.avoidance {
            for together in &mut nudges {
                together.retain(|nudge| !Self::is_of_avoidance(nudge.spec));
            }
        }
        Cures { nudges, upgrades: upgrades(kind) }
    }

    fn counterfactuals(&self, kind: FindingKind) -> Vec<Counterfactual> {
        counterfactuals(self, kind)
    }

    /// No advice names an upgrade that is on already.
    fn advice(&self, kind: FindingKind) -> Option<&'static str> {
        Some(match kind {
            FindingKind::STARTS_AT_END | FindingKind::WRONG_DIRECTION
                if !self.direction_from_heading =>
            {
                "Move or turn the car, or use the DirectionFromHeading upgrade."
            }
            kinds::SPLINE_OVERSHOOT if self.resampling == Knots::Uniform => {
                "Space the road's points evenly, or use the Resampling upgrade."
            }
            kinds::PROGRESS_LAG => "The UnlimitedProgress upgrade cures it at any frame rate.",
            kinds::PREVIEW_GAP | kinds::LATE_BRAKING if !self.braking_distance_limit => {
                "The BrakingDistanceLimit upgrade brakes for every bend in time."
            }
            FindingKind::CORNER_CUTTING if !self.feed_forward => {
                "The FeedForward upgrade stops the early turn-in."
            }
            kinds::CURVATURE_NOISE if !self.steady_curvature => {
                "Smooth the road, or use the SteadyCurvature upgrade with a long span."
            }
            FindingKind::COLLIDED if !self.avoidance => {
                "The Avoidance upgrade slows, stops or passes."
            }
            FindingKind::SPEEDING => "Raise DecelRate and ThrottleGain, or begin the zone sooner.",
            kinds::SEAM_SPIKE if !self.no_seam => "The NoSeam upgrade removes the joint.",
            FindingKind::OVERSHOOTS_END if !self.stop_at_end => {
                "Leave room past the end, or use the StopAtEnd upgrade."
            }
            _ => return None,
        })
    }

    fn assumed_grip_g(&self) -> Option<f32> {
        Some(self.lateral_friction)
    }

    fn search_radius_name(&self) -> &'static str {
        Self::ROW.search_radius.spec.name
    }
}

/// Parameters that move together: `field: power` for each.
macro_rules! together {
    ($($field:ident: $power:expr),*) => {
        vec![$(Nudge::new(&FollowerParams::ROW.$field.spec, $power)),*]
    };
}

fn brake_sooner() -> Vec<Nudge> {
    together![
        decel_rate: 2.0,
        throttle_gain: 1.0,
        curvature_sample_span: 2.0,
        accel_rate: -0.7,
        lateral_friction: -0.25
    ]
}

fn aim_closer() -> Vec<Nudge> {
    together![look_ahead_base: -1.0, heading_weight: -1.0]
}

fn go_slower() -> Vec<Nudge> {
    together![max_speed: -0.7, lateral_friction: -0.5]
}

/// The likeliest first.
fn nudges(kind: FindingKind) -> Vec<Vec<Nudge>> {
    match kind {
        FindingKind::NO_ROAD_IN_REACH => {
            let spec = &FollowerParams::ROW.search_radius.spec;
            [1.0, 3.0].map(|power| vec![Nudge { spec, power, past_slider: true }]).into()
        }
        kinds::PROGRESS_LAG => vec![together![resample_spacing: 1.0], together![max_speed: -1.0]],
        kinds::CIRCLING => vec![together![crosstrack_gain: -2.0]],
        kinds::PREVIEW_GAP => vec![
            together![accel_rate: -1.5],
            together![curvature_sample_span: 2.0, brake_preview_dist: -0.3, accel_rate: -0.7],
            brake_sooner(),
            go_slower(),
        ],
        kinds::LATE_BRAKING => vec![
            together![brake_preview_dist: 0.5, decel_rate: 2.0, accel_rate: -1.0],
            brake_sooner(),
            go_slower(),
        ],
        FindingKind::GRIP_EXCEEDED | FindingKind::TIPS_OVER => vec![
            together![lateral_friction: -1.0],
            together![
                lateral_friction: -1.0,
                decel_rate: 2.0,
                curvature_sample_span: 2.0,
                throttle_gain: 1.0
            ],
            go_slower(),
        ],
        FindingKind::WEAVING => vec![
            together![crosstrack_gain: -2.0],
            together![look_ahead_base: 0.7, crosstrack_gain: -1.5],
            together![max_yaw_delta: -0.7],
            together![max_yaw_delta: 0.7, crosstrack_gain: -2.0],
        ],
        FindingKind::CORNER_CUTTING | FindingKind::OVER_THE_EDGE => vec![
            together![look_ahead_base: -1.0],
            aim_closer(),
            together![
                look_ahead_base: -1.0,
                look_ahead_speed_factor: -0.5,
                max_yaw_delta: -0.5,
                heading_weight: -1.0
            ],
        ],
        FindingKind::STRAYS => vec![
            together![max_yaw_delta: -1.0],
            together![crosstrack_gain: 1.0, max_yaw_delta: -0.5],
            together![look_ahead_base: 1.0],
            go_slower(),
        ],
        kinds::CURVATURE_NOISE => vec![together![curvature_sample_span: 2.0]],
        FindingKind::PEDAL_CHATTER => vec![
            together![throttle_gain: -2.0],
            together![decel_rate: -1.0, throttle_gain: -1.0, curvature_sample_span: 1.0],
        ],
        FindingKind::LEFT_ROAD => vec![aim_closer(), brake_sooner(), go_slower()],
        FindingKind::STALLED => {
            vec![together![min_speed: 1.0, throttle_gain: 1.0], together![crosstrack_gain: -2.0]]
        }
        FindingKind::COLLIDED => vec![
            together![avoid_speed: -1.0, throttle_gain: 1.0],
            together![pass_offset: 0.5, probe_spread: 0.5],
            go_slower(),
        ],
        FindingKind::BLOCKED => vec![together![pass_offset: -0.5]],
        FindingKind::UPSET => {
            vec![together![crosstrack_gain: 1.0], together![max_yaw_delta: -1.0], go_slower()]
        }
        _ => Vec::new(),
    }
}

fn upgrades(kind: FindingKind) -> Vec<UpgradeCure> {
    let row = FollowerParams::ROW;
    let on = |row: &'static Row<FollowerParams>| (&row.spec, Value::Switch(true));
    let plain = |set| UpgradeCure { set, nudges: Vec::new() };
    // A plan that the car cannot keep to is tried again, gentler.
    let planned = |set: Vec<_>| {
        let nudges = together![planned_deceleration: -1.0, throttle_gain: 1.0];
        vec![plain(set.clone()), UpgradeCure { set, nudges }]
    };
    match kind {
        FindingKind::STARTS_AT_END | FindingKind::WRONG_DIRECTION => {
            vec![plain(vec![on(&row.direction_from_heading)])]
        }
        kinds::SPLINE_OVERSHOOT => {
            vec![plain(vec![(&row.resampling.spec, Knots::Centripetal.to_value())])]
        }
        kinds::PROGRESS_LAG => vec![plain(vec![on(&row.unlimited_progress)])],
        kinds::PREVIEW_GAP | kinds::LATE_BRAKING => planned(vec![on(&row.braking_distance_limit)]),
        kinds::CURVATURE_NOISE => vec![plain(vec![on(&row.steady_curvature)])],
        kinds::SEAM_SPIKE => vec![plain(vec![on(&row.no_seam)])],
        FindingKind::OVERSHOOTS_END => planned(vec![on(&row.stop_at_end), on(&row.brake_at_end)]),
        FindingKind::COLLIDED => vec![plain(vec![on(&row.avoidance)])],
        _ => Vec::new(),
    }
}
