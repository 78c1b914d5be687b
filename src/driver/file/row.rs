//! What is recorded of every driver file in each frame. The file's own signals follow it.

use crate::driver::columns::{AIM_X, AIM_Y, SPEED_LIMIT, TARGET_SPEED, columns};
use crate::math::{Real, V3};
use crate::script::{CarState, Machine};
use crate::telemetry::{Frame, Quantity, SignalSpec};

columns! {
    /// A role that the file does not give is NaN, and so is a trap that it did not fall into.
    FileRow {
        target_speed_mps: TARGET_SPEED;
        speed_limit_mps: SPEED_LIMIT;
        aim_x_m: AIM_X;
        aim_y_m: AIM_Y;
        lane_offset_m: SignalSpec::new("lane_offset", "Lane offset", Quantity::Metres);
        handbrake: SignalSpec::new("handbrake", "Handbrake", Quantity::Ratio);
        /// How far beyond a loop's joint a distance was, and the line that asked for it.
        clamped_m: SignalSpec::new("clamped_by", "Past the joint", Quantity::Metres);
        clamped_line: SignalSpec::new("clamped_line", "Line of the clamp", Quantity::Count);
        /// How far along the spline a closest point jumped, and the line that asked for it.
        jump_m: SignalSpec::new("jump", "Jump of the closest point", Quantity::Metres);
        jump_line: SignalSpec::new("jump_line", "Line of the jump", Quantity::Count);
        /// What the driver was told of its car, noise included, so that a frame can be run again.
        sensed_x_m: SignalSpec::new("sensed_x", "Sensed X", Quantity::Metres);
        sensed_y_m: SignalSpec::new("sensed_y", "Sensed Y", Quantity::Metres);
        sensed_yaw_rad: SignalSpec::new("sensed_yaw", "Sensed yaw", Quantity::Radians);
        sensed_pitch_rad: SignalSpec::new("sensed_pitch", "Sensed pitch", Quantity::Radians);
        forward_mps: SignalSpec::new("forward_speed", "Forward speed", Quantity::Speed);
        rightward_mps: SignalSpec::new("rightward_speed", "Speed to the right", Quantity::Speed);
    }
}

impl FileRow {
    /// Of the first lane, in the frame that the machine has just run.
    pub(super) fn of<R: Real>(machine: &Machine<R>, car: &CarState<R>, handbrake: R) -> Self {
        let first = |role: Option<R>| role.map_or(f64::NAN, |value| value.lane(0));
        let roles = machine.roles();
        let mut row = Self {
            target_speed_mps: first(roles.target_speed_mps),
            speed_limit_mps: first(roles.speed_limit_mps),
            aim_x_m: first(roles.aim_m.map(|aim| aim.x)),
            aim_y_m: first(roles.aim_m.map(|aim| aim.y)),
            lane_offset_m: first(roles.lane_offset_m),
            handbrake: handbrake.lane(0),
            sensed_x_m: car.position_m.x.lane(0),
            sensed_y_m: car.position_m.y.lane(0),
            sensed_yaw_rad: car.yaw_rad.lane(0),
            sensed_pitch_rad: car.pitch_rad.lane(0),
            forward_mps: car.forward_mps.lane(0),
            rightward_mps: car.rightward_mps.lane(0),
            ..Self::splat(f64::NAN)
        };
        if let Some(clamped) = machine.traps().clamped {
            row.clamped_m = clamped.beyond_m.into();
            row.clamped_line = clamped.line.into();
        }
        if let Some(jump) = machine.traps().jump {
            row.jump_m = jump.along_m.into();
            row.jump_line = jump.line.into();
        }
        row
    }

    /// The car as the driver knew it in the frame that this is the row of.
    pub(super) fn car(&self, frame: &Frame) -> CarState {
        CarState {
            position_m: V3::new(self.sensed_x_m, self.sensed_y_m, frame.pose.position_m.z),
            yaw_rad: self.sensed_yaw_rad,
            pitch_rad: self.sensed_pitch_rad,
            forward_mps: self.forward_mps,
            rightward_mps: self.rightward_mps,
        }
    }
}
