//! What the follower shows of its working: signals, marks on the map, and notes.

use glam::DVec2;

use super::reasoning::SIGNAL;
use super::{FollowerParams, LimitCause, Reasoning};
use crate::driver::{
    Angle, Instruments, KeyEntry, Mark, Note, NoteContext, Parameters, SpeedReason, Symbol,
};
use crate::math::{GRAVITY, M_PER_CM, SpeedUnit};
use crate::params::Spec;
use crate::telemetry::{Moment, Signal, SignalSpec};

const AIM: KeyEntry = KeyEntry { label: "Aim", symbol: Symbol::Dot, hue: SIGNAL.aim_x_m.hue };
const PREVIEW: KeyEntry =
    KeyEntry { label: "Brake preview", symbol: Symbol::Diamond, hue: SIGNAL.preview_x_m.hue };

impl Instruments for FollowerParams {
    fn recorded(&self) -> Vec<&'static SignalSpec> {
        SIGNAL.to_row().into()
    }

    fn signals(&self) -> Vec<Signal> {
        let own = Signal::OfDriver;
        vec![
            own(SIGNAL.edge),
            Signal::Ended,
            own(SIGNAL.turn_here_rad),
            own(SIGNAL.turn_ahead_rad),
            own(SIGNAL.look_ahead_m),
            own(SIGNAL.to_aim_deg),
            own(SIGNAL.to_heading_deg),
            own(SIGNAL.cross_track_m),
            Signal::Steer,
            own(SIGNAL.speed_limit_mps),
            own(SIGNAL.target_speed_mps),
            Signal::Throttle,
            Signal::Brake,
            own(SIGNAL.sharpness),
            own(SIGNAL.heading_weight),
            own(SIGNAL.position_term),
            own(SIGNAL.heading_term),
            own(SIGNAL.cross_track_term),
            own(SIGNAL.aim_x_m),
            own(SIGNAL.aim_y_m),
            own(SIGNAL.preview_x_m),
            own(SIGNAL.preview_y_m),
            own(SIGNAL.curvature),
        ]
    }

    /// Each steering term has its own colour: two angles from the car's heading, and a distance.
    fn marks(&self, moment: Moment) -> Vec<Mark> {
        if moment.frame.decision.ended {
            return Vec::new();
        }
        let reasoning = Reasoning::from_row(moment.driver_row());
        let car_m = moment.frame.position();
        let aim_m = DVec2::new(reasoning.aim_x_m, reasoning.aim_y_m);
        let preview_m = DVec2::new(reasoning.preview_x_m, reasoning.preview_y_m);
        let right = moment.course.path.direction_from(reasoning.edge as usize).truncate().perp();
        let to_aim = Angle {
            angle_rad: reasoning.to_aim_deg.to_radians(),
            hue: SIGNAL.position_term.hue,
            arrow_at_aim: false,
        };
        let to_heading = Angle {
            angle_rad: reasoning.to_heading_deg.to_radians(),
            hue: SIGNAL.heading_term.hue,
            arrow_at_aim: true,
        };
        vec![
            Mark::Line { from_m: car_m, to_m: aim_m, hue: AIM.hue },
            Mark::Angles { aim_m, angles: vec![to_aim, to_heading] },
            Mark::Point { at_m: preview_m, symbol: PREVIEW.symbol, hue: PREVIEW.hue },
            Mark::Point { at_m: aim_m, symbol: AIM.symbol, hue: AIM.hue },
            Mark::Offset {
                to_m: car_m - right * reasoning.cross_track_m,
                hue: SIGNAL.cross_track_term.hue,
            },
        ]
    }

    fn map_key(&self) -> Vec<KeyEntry> {
        vec![PREVIEW, AIM]
    }

    fn speed_reason(&self, moment: Moment, unit: SpeedUnit) -> Option<SpeedReason> {
        let reasoning = Reasoning::from_row(moment.driver_row());
        let formula = || self.grip_formula(&reasoning, unit);
        let stands_in = || "It stands in for MaxSpeed here".into();
        let (cause, detail) = match reasoning.cause() {
            LimitCause::Ended => ("the end", "The follower has ended".into()),
            LimitCause::MaxSpeed => ("MaxSpeed", formula()),
            LimitCause::MinSpeed => ("MinSpeed", formula()),
            LimitCause::BendHere => ("the bend here", formula()),
            LimitCause::BendAtPreview => ("the preview point", formula()),
            LimitCause::Imposed if moment.frame.local.action.is_some() => ("a rule", stands_in()),
            LimitCause::Imposed => ("the zone", stands_in()),
            LimitCause::Plan => {
                let detail = format!(
                    "{} is the most from which {} g slows the car for all that lies ahead",
                    unit.text(reasoning.speed_limit_mps, 1),
                    self.planned_deceleration,
                );
                ("the braking plan", detail)
            }
        };
        Some(SpeedReason { cause, detail })
    }

    fn note(&self, spec: &Spec, context: NoteContext) -> Option<Note> {
        let row = Self::ROW;
        let moment = context.moment.filter(|moment| !moment.frame.decision.ended);
        // These two notes are always there, so that no slider jumps as sharpness comes and goes.
        let idle = || Note { text: "Not in effect here".into(), warns: false };
        if row.look_ahead_speed_factor.is(spec) {
            Some(moment.map_or_else(idle, |moment| self.look_ahead_note(moment)))
        } else if row.heading_weight.is(spec) {
            Some(moment.map_or_else(idle, |moment| self.heading_weight_note(moment)))
        } else if row.lateral_friction.is(spec) {
            let grip_g = context.grip_g?;
            let warns = f64::from(self.lateral_friction) > grip_g;
            let comparison = if warns { ": less than this" } else { "" };
            Some(Note {
                text: format!("The car really has {grip_g:.2} g of grip{comparison}"),
                warns,
            })
        } else if row.min_speed.is(spec) && self.warning().is_some() {
            Some(Note { text: "Above MaxSpeed, which is used instead".into(), warns: true })
        } else {
            None
        }
    }
}

impl FollowerParams {
    fn grip_formula(&self, reasoning: &Reasoning, unit: SpeedUnit) -> String {
        if reasoning.by_grip_mps.is_infinite() {
            return "The path is straight here and at the preview point".into();
        }
        format!(
            "√({} × {GRAVITY} m/s² × {:.1} m / {:.4} rad) = {}",
            self.lateral_friction,
            f64::from(self.curvature_sample_span) * M_PER_CM,
            reasoning.turn_here_rad.max(reasoning.turn_ahead_rad),
            unit.text(reasoning.by_grip_mps, 1),
        )
    }

    fn look_ahead_note(&self, moment: Moment) -> Note {
        let reasoning = Reasoning::from_row(moment.driver_row());
        let as_set_m = f64::from(self.look_ahead_base) * M_PER_CM
            + moment.frame.pose.speed_mps * f64::from(self.look_ahead_speed_factor);
        let overridden = (as_set_m - reasoning.look_ahead_m).abs() >= 0.05;
        in_effect(&format!("{:.1} m", reasoning.look_ahead_m), overridden, reasoning.sharpness)
    }

    fn heading_weight_note(&self, moment: Moment) -> Note {
        let Reasoning { heading_weight, sharpness, .. } = Reasoning::from_row(moment.driver_row());
        let overridden = (heading_weight - f64::from(self.heading_weight)).abs() >= 0.005;
        in_effect(&format!("{heading_weight:.2}"), overridden, sharpness)
    }
}

/// Gives the value that holds in a frame. It warns if sharpness has left the slider no say at all.
fn in_effect(value: &str, overridden: bool, sharpness: f64) -> Note {
    let mut text = format!("In effect here: {value}");
    if overridden {
        text += &format!(", as the bend is {:.0}% sharp", sharpness * 100.0);
    }
    Note { text, warns: overridden && sharpness >= 1.0 }
}
