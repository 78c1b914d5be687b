//! The one table of signals, which feeds plots, map colours, the inspector and traces.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Frame;
use crate::math::{GRAVITY, KMH_PER_MPS};

/// The part of a frame that a signal comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Pose,
    Follower,
    Road,
    Car,
    /// Only a drive that is compared with the run has these.
    Compared,
}

/// What a signal measures, which decides how it is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Seconds,
    Metres,
    /// In m/s, and shown in km/h.
    Speed,
    Degrees,
    DegreesPerS,
    Radians,
    Curvature,
    G,
    Ratio,
    Count,
}

impl Measure {
    /// The unit that people are shown.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Seconds => "s",
            Self::Metres => "m",
            Self::Speed => "km/h",
            Self::Degrees => "°",
            Self::DegreesPerS => "°/s",
            Self::Radians => "rad",
            Self::Curvature => "1/m",
            Self::G => "g",
            Self::Ratio | Self::Count => "",
        }
    }

    pub fn decimals(self) -> usize {
        match self {
            Self::Count => 0,
            Self::Speed | Self::Degrees | Self::DegreesPerS => 1,
            Self::Metres | Self::G | Self::Ratio => 2,
            Self::Seconds => 3,
            Self::Radians | Self::Curvature => 4,
        }
    }
}

struct Row {
    column: &'static str,
    label: &'static str,
    measure: Measure,
    stage: Stage,
    read: fn(&Frame) -> Option<f64>,
}

macro_rules! signals {
    ($($stage:ident { $($name:ident $column:literal $label:literal $measure:ident $read:expr;)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Signal {
            $($($name,)*)*
        }

        impl Signal {
            pub const ALL: &'static [Self] = &[$($(Self::$name,)*)*];
        }

        const ROWS: &[Row] = &[$($(Row {
            column: $column,
            label: $label,
            measure: Measure::$measure,
            stage: Stage::$stage,
            read: $read,
        },)*)*];
    };
}

/// A value that the follower does not work out once it has ended.
fn running(frame: &Frame, value: f64) -> Option<f64> {
    (!frame.decision.ended).then_some(value)
}

signals! {
    Pose {
        Time "t" "Time" Seconds |f| Some(f.time_s);
        Dt "dt" "Frame time" Seconds |f| Some(f.dt_s);
        X "x" "X" Metres |f| Some(f.pose.position_m.x);
        Y "y" "Y" Metres |f| Some(f.pose.position_m.y);
        Z "z" "Height" Metres |f| Some(f.pose.position_m.z);
        Yaw "yaw" "Yaw" Degrees |f| Some(f.pose.yaw_rad.to_degrees());
        Speed "speed" "Speed" Speed |f| Some(f.pose.speed_mps);
    }
    Follower {
        Index "index" "Path edge" Count |f| Some(f.decision.index);
        Ended "ended" "Ended" Count |f| Some(f.decision.ended.into());
        TurnHere "turn_here" "Turn here" Radians |f| running(f, f.decision.turn_here_rad);
        TurnAhead "turn_ahead" "Turn ahead" Radians |f| running(f, f.decision.turn_ahead_rad);
        LookAhead "look_ahead" "Look-ahead" Metres |f| running(f, f.decision.look_ahead_m);
        PosDelta "pos_delta" "Angle to the aim" Degrees |f| running(f, f.decision.pos_delta_rad.to_degrees());
        HdgDelta "hdg_delta" "Heading at the aim" Degrees |f| running(f, f.decision.hdg_delta_rad.to_degrees());
        CrossErr "cross_err" "Cross-track error" Metres |f| running(f, f.decision.cross_err_m);
        Steer "steer" "Steering" Ratio |f| Some(f.decision.commands.steer);
        SpeedLimit "speed_limit" "Speed limit" Speed |f| running(f, f.decision.speed_limit_mps);
        TargetSpeed "target_speed" "Target speed" Speed |f| running(f, f.decision.target_speed_mps);
        Throttle "throttle" "Throttle" Ratio |f| Some(f.decision.commands.throttle);
        Brake "brake" "Brake" Ratio |f| Some(f.decision.commands.brake);
        Sharp "sharp" "Sharpness" Ratio |f| running(f, f.decision.sharp);
        HeadingWeight "heading_weight" "Heading weight" Ratio |f| running(f, f.decision.heading_weight);
        SteerPosition "steer_position" "Position term" Ratio |f| running(f, f.decision.steer_terms[0]);
        SteerHeading "steer_heading" "Heading term" Ratio |f| running(f, f.decision.steer_terms[1]);
        SteerCrosstrack "steer_crosstrack" "Cross-track term" Ratio |f| running(f, f.decision.steer_terms[2]);
        AimX "aim_x" "Aim X" Metres |f| running(f, f.decision.aim_m[0]);
        AimY "aim_y" "Aim Y" Metres |f| running(f, f.decision.aim_m[1]);
        PreviewX "preview_x" "Preview X" Metres |f| running(f, f.preview_m[0]);
        PreviewY "preview_y" "Preview Y" Metres |f| running(f, f.preview_m[1]);
    }
    Road {
        Distance "distance" "Distance" Metres |f| Some(f.tracking.distance_m);
        Error "error" "Error" Metres |f| Some(f.tracking.offset_m.abs());
        Offset "offset" "Offset to the right" Metres |f| Some(f.tracking.offset_m);
        Inside "inside" "Inside the bend" Metres |f| Some(f.tracking.offset_m * f.tracking.curvature.signum());
        Room "room" "Room to the edge" Metres |f| Some(f.tracking.room_m);
        Overshoot "overshoot" "Past the end" Metres |f| Some(f.tracking.overshoot_m);
        Curvature "curvature" "Road curvature" Curvature |f| Some(f.tracking.curvature.abs());
        ReadCurvature "read_curvature" "Follower's reading" Curvature |f| running(f, f.read_curvature);
        Slope "slope" "Slope" Degrees |f| Some(f.tracking.slope_rad.to_degrees());
        Friction "friction" "Surface friction" Ratio |f| Some(f.local.friction.into());
        ImposedLimit "imposed_limit" "Zone's or rule's limit" Speed |f| Some(f64::from(f.local.limit_mps)).filter(|mps| mps.is_finite());
        Shift "shift" "Sent to the right" Metres |f| Some(f.local.shift_m[0].into());
        IdealSpeed "ideal_speed" "Ideal lap" Speed |f| Some(f.ideal_speed_mps);
        // Far above any MaxSpeed the road is as good as straight, and the figure says nothing.
        GripSpeed "grip_speed" "Real grip limit" Speed |f| Some(f.grip_speed_mps).filter(|&mps| mps < 150.0);
    }
    Car {
        SteerInput "steer_input" "Slewed steering" Ratio |f| Some(f.response.inputs.steer);
        ThrottleInput "throttle_input" "Slewed throttle" Ratio |f| Some(f.response.inputs.throttle);
        BrakeInput "brake_input" "Slewed brake" Ratio |f| Some(f.response.inputs.brake);
        SteerCurved "steer_curved" "After the input curve" Ratio |f| Some(f.response.shaped_steer[0]);
        SteerScaled "steer_scaled" "After speed scaling" Ratio |f| Some(f.response.shaped_steer[1]);
        WheelAngle "wheel_angle" "Wheel angle" Degrees |f| Some(f.response.wheel_angle_rad.to_degrees());
        YawRate "yaw_rate" "Yaw rate" DegreesPerS |f| Some(f.body.yaw_rate_rad_per_s.to_degrees());
        SlipAngle "slip_angle" "Slip angle" Degrees |f| Some(f.body.sideways_mps.atan2(f.body.forward_mps).to_degrees());
        SidewaysG "sideways_g" "Sideways force" G |f| Some(f.response.tyres.sideways_mps2 / GRAVITY);
        FrontGrip "front_grip" "Front grip used" Ratio |f| Some(f.response.tyres.grip_used[0]);
        RearGrip "rear_grip" "Rear grip used" Ratio |f| Some(f.response.tyres.grip_used[1]);
        Travelled "travelled" "Travelled" Metres |f| Some(f.travelled_m);
    }
    Compared {
        Gap "gap" "Gap to the log" Metres |f| Some(f.gap?[0].into());
        SpeedGap "speed_gap" "Faster than the log" Speed |f| Some(f.gap?[1].into());
        TimeGap "time_gap" "Time behind this run" Seconds |f| Some(f.gap?[2].into());
    }
}

impl Stage {
    /// Those that a run has.
    pub const ALL: [Self; 4] = [Self::Pose, Self::Follower, Self::Road, Self::Car];

    pub fn title(self) -> &'static str {
        match self {
            Self::Pose => "Pose",
            Self::Follower => "Follower",
            Self::Road => "Road",
            Self::Car => "Car",
            Self::Compared => "Compared",
        }
    }

    pub fn signals(self) -> impl Iterator<Item = Signal> {
        Signal::ALL.iter().copied().filter(move |signal| signal.row().stage == self)
    }
}

impl Signal {
    fn row(self) -> &'static Row {
        &ROWS[self as usize]
    }

    /// Its name in a trace and in a session.
    pub fn column(self) -> &'static str {
        self.row().column
    }

    pub fn label(self) -> &'static str {
        self.row().label
    }

    pub fn measure(self) -> Measure {
        self.row().measure
    }

    /// The value as a trace has it. `None` where it is not defined.
    pub fn read(self, frame: &Frame) -> Option<f64> {
        (self.row().read)(frame)
    }

    /// The value in the unit that people are shown.
    pub fn shown(self, frame: &Frame) -> Option<f64> {
        self.read(frame)
            .map(|value| if self.measure() == Measure::Speed { value * KMH_PER_MPS } else { value })
    }
}

impl Serialize for Signal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.column().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Signal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let column = String::deserialize(deserializer)?;
        (Self::ALL.iter().copied().find(|signal| signal.column() == column))
            .ok_or_else(|| serde::de::Error::custom(format!("there is no signal `{column}`")))
    }
}
