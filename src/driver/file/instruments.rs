//! What a driver file shows of its working: signals, and marks on the map.

use glam::DVec2;

use super::FileTuning;
use super::row::{FileRow, SIGNAL};
use crate::driver::{Angle, Instruments, KeyEntry, Mark, Symbol};
use crate::math::Real;
use crate::script::Role;
use crate::telemetry::{Moment, Signal, SignalSpec};

const AIM: KeyEntry = KeyEntry { label: "Aim", symbol: Symbol::Dot, hue: SIGNAL.aim_x_m.hue };

impl FileTuning {
    fn has_role(&self, role: Role) -> bool {
        self.file().script().interface().role(role).is_some()
    }
}

impl Instruments for FileTuning {
    fn recorded(&self) -> Vec<&'static SignalSpec> {
        [&SIGNAL.to_row()[..], self.file().signals()].concat()
    }

    /// A role has a second column in our own units, so that it can share a plot with the car's signals.
    fn signals(&self) -> Vec<Signal> {
        let of_roles = [
            (Role::SpeedLimit, SIGNAL.speed_limit_mps),
            (Role::TargetSpeed, SIGNAL.target_speed_mps),
            (Role::Aim, SIGNAL.aim_x_m),
            (Role::Aim, SIGNAL.aim_y_m),
            (Role::LaneOffset, SIGNAL.lane_offset_m),
        ];
        let given =
            of_roles.into_iter().filter(|&(role, _)| self.has_role(role)).map(|(_, spec)| spec);
        let own = [SIGNAL.handbrake].into_iter().chain(self.file().signals().iter().copied());
        let commands = [Signal::Steer, Signal::Throttle, Signal::Brake];
        commands.into_iter().chain(own.chain(given).map(Signal::OfDriver)).collect()
    }

    fn marks(&self, moment: Moment) -> Vec<Mark> {
        let drawn = moment.recording.drawings(moment.frame).iter();
        let mut marks: Vec<_> = drawn.map(|drawing| Mark::Debug(drawing.shape)).collect();
        let row = FileRow::from_row(moment.driver_row());
        let aim_m = DVec2::new(row.aim_x_m, row.aim_y_m);
        if aim_m.is_finite() {
            let car_m = moment.frame.position();
            let angle_rad = ((aim_m - car_m).to_angle() - moment.frame.pose.yaw_rad).wrap_angle();
            marks.extend([
                Mark::Line { from_m: car_m, to_m: aim_m, hue: AIM.hue },
                Mark::Angles {
                    aim_m,
                    angles: vec![Angle { angle_rad, hue: AIM.hue, arrow_at_aim: false }],
                },
                Mark::Point { at_m: aim_m, symbol: AIM.symbol, hue: AIM.hue },
            ]);
        }
        marks
    }

    fn map_key(&self) -> Vec<KeyEntry> {
        if self.has_role(Role::Aim) { vec![AIM] } else { Vec::new() }
    }
}
