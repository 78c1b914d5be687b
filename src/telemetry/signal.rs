//! The table of signals, which feeds plots, map colours, the inspector and traces.
//!
//! Those that every run has are declared here. A driver adds its own at run time.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Frame, Gap, Hue, Quantity, SignalRole, SignalSpec};
use crate::math::GRAVITY;

/// The part of a frame that a signal comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SignalGroup {
    Pose,
    Driver,
    Road,
    Car,
    /// Only a drive that is compared with the run has these.
    Compared,
}

impl SignalGroup {
    /// The groups that a run has.
    pub const OF_A_RUN: [Self; 4] = [Self::Pose, Self::Driver, Self::Road, Self::Car];

    pub fn title(self) -> &'static str {
        match self {
            Self::Pose => "Pose",
            Self::Driver => "Driver",
            Self::Road => "Road",
            Self::Car => "Car",
            Self::Compared => "Compared",
        }
    }
}

/// Where a signal's value is kept.
#[derive(Clone, Copy)]
pub(super) enum SignalSource {
    /// In the frame, where this finds it. It gives `None` if the value is not defined.
    Frame(fn(&Frame) -> Option<f64>),
    /// In the driver's row.
    Driver,
}

/// Declares the signals that every run has: `Variant: spec, |frame| value;` for each, by group.
macro_rules! signals {
    ($($group:ident { $($name:ident: $spec:expr, $read:expr;)* })*) => {
        /// A value that can be plotted.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Signal {
            $($($name,)*)*
            /// One that the driver declares.
            OfDriver(&'static SignalSpec),
        }

        impl Signal {
            /// Those that do not depend on the driver.
            pub const COMMON: &'static [Self] = &[$($(Self::$name,)*)*];

            pub fn spec(self) -> &'static SignalSpec {
                match self {
                    $($(Self::$name => const { &$spec },)*)*
                    Self::OfDriver(spec) => spec,
                }
            }

            pub fn group(self) -> SignalGroup {
                match self {
                    $($(Self::$name)|* => SignalGroup::$group,)*
                    Self::OfDriver(_) => SignalGroup::Driver,
                }
            }

            pub(super) fn source(self) -> SignalSource {
                match self {
                    $($(Self::$name => SignalSource::Frame($read),)*)*
                    Self::OfDriver(_) => SignalSource::Driver,
                }
            }
        }
    };
}

signals! {
    Pose {
        Time: SignalSpec::new("t", "Time", Quantity::Seconds),
            |frame| Some(frame.time_s);
        Dt: SignalSpec::new("dt", "Frame time", Quantity::Seconds),
            |frame| Some(frame.dt_s);
        X: SignalSpec::new("x", "X", Quantity::Metres),
            |frame| Some(frame.pose.position_m.x);
        Y: SignalSpec::new("y", "Y", Quantity::Metres),
            |frame| Some(frame.pose.position_m.y);
        Z: SignalSpec::new("z", "Height", Quantity::Metres),
            |frame| Some(frame.pose.position_m.z);
        Yaw: SignalSpec::new("yaw", "Yaw", Quantity::Degrees),
            |frame| Some(frame.pose.yaw_rad.to_degrees());
        Speed: SignalSpec::new("speed", "Speed", Quantity::Speed),
            |frame| Some(frame.pose.speed_mps);
    }
    Driver {
        Ended: SignalSpec::new("ended", "Ended", Quantity::Count),
            |frame| Some(frame.decision.ended.into());
        Steer: SignalSpec::new("steer", "Steering", Quantity::Ratio).hue(Hue::Neutral),
            |frame| Some(frame.decision.commands.steer);
        Throttle: SignalSpec::new("throttle", "Throttle", Quantity::Ratio).hue(Hue::Green),
            |frame| Some(frame.decision.commands.throttle);
        Brake: SignalSpec::new("brake", "Brake", Quantity::Ratio).hue(Hue::Vermilion),
            |frame| Some(frame.decision.commands.brake);
    }
    Road {
        Distance: SignalSpec::new("distance", "Distance", Quantity::Metres),
            |frame| Some(frame.tracking.distance_m);
        Error: SignalSpec::new("error", "Error", Quantity::Metres).hue(Hue::Vermilion),
            |frame| Some(frame.error_m());
        Offset: SignalSpec::new("offset", "Offset to the right", Quantity::Metres).hue(Hue::Vermilion),
            |frame| Some(frame.tracking.offset_m);
        Inside: SignalSpec::new("inside", "Inside the bend", Quantity::Metres).hue(Hue::Vermilion),
            |frame| Some(frame.tracking.deviation_m * frame.tracking.curvature.signum());
        Room: SignalSpec::new("room", "Room to the edge", Quantity::Metres),
            |frame| Some(frame.tracking.room_m);
        Overshoot: SignalSpec::new("overshoot", "Past the end", Quantity::Metres),
            |frame| Some(frame.tracking.overshoot_m);
        Curvature: SignalSpec::new("curvature", "Road curvature", Quantity::Curvature).hue(Hue::Neutral),
            |frame| Some(frame.tracking.curvature.abs());
        Slope: SignalSpec::new("slope", "Slope", Quantity::Degrees),
            |frame| Some(frame.tracking.slope_rad.to_degrees());
        Friction: SignalSpec::new("friction", "Surface friction", Quantity::Ratio),
            |frame| Some(frame.local.friction.into());
        ImposedLimit: SignalSpec::new("imposed_limit", "Zone's or rule's limit", Quantity::Speed),
            |frame| Some(f64::from(frame.local.limit_mps)).filter(|mps| mps.is_finite());
        Shift: SignalSpec::new("shift", "Sent to the right", Quantity::Metres),
            |frame| Some(frame.local.shift_m.into());
        IdealSpeed: SignalSpec::new("ideal_speed", "Ideal lap", Quantity::Speed).hue(Hue::Green),
            |frame| Some(frame.ideal_speed_mps);
        // Far above any MaxSpeed the road is as good as straight, and the figure says nothing.
        GripSpeed: SignalSpec::new("grip_speed", "Real grip limit", Quantity::Speed).hue(Hue::Green),
            |frame| Some(frame.grip_speed_mps).filter(|&mps| mps < 150.0);
    }
    Car {
        SteerInput: SignalSpec::new("steer_input", "Slewed steering", Quantity::Ratio).hue(Hue::Neutral),
            |frame| Some(frame.response.inputs.steer);
        ThrottleInput: SignalSpec::new("throttle_input", "Slewed throttle", Quantity::Ratio).hue(Hue::Green),
            |frame| Some(frame.response.inputs.throttle);
        BrakeInput: SignalSpec::new("brake_input", "Slewed brake", Quantity::Ratio).hue(Hue::Vermilion),
            |frame| Some(frame.response.inputs.brake);
        SteerCurved: SignalSpec::new("steer_curved", "After the input curve", Quantity::Ratio),
            |frame| Some(frame.response.shaped_steer.curved);
        SteerScaled: SignalSpec::new("steer_scaled", "After speed scaling", Quantity::Ratio),
            |frame| Some(frame.response.shaped_steer.of_lock);
        WheelAngle: SignalSpec::new("wheel_angle", "Wheel angle", Quantity::Degrees).hue(Hue::Neutral),
            |frame| Some(frame.response.wheel_angle_rad.to_degrees());
        YawRate: SignalSpec::new("yaw_rate", "Yaw rate", Quantity::DegreesPerS),
            |frame| Some(frame.body.yaw_rate_rad_per_s.to_degrees());
        SlipAngle: SignalSpec::new("slip_angle", "Slip angle", Quantity::Degrees),
            |frame| Some(frame.body.sideways_mps.atan2(frame.body.forward_mps).to_degrees());
        SidewaysG: SignalSpec::new("sideways_g", "Sideways force", Quantity::G),
            |frame| Some(frame.response.tyres.sideways_mps2 / GRAVITY);
        FrontGrip: SignalSpec::new("front_grip", "Front grip used", Quantity::Ratio),
            |frame| Some(frame.response.tyres.grip_used.front);
        RearGrip: SignalSpec::new("rear_grip", "Rear grip used", Quantity::Ratio),
            |frame| Some(frame.response.tyres.grip_used.rear);
        Travelled: SignalSpec::new("travelled", "Travelled", Quantity::Metres),
            |frame| Some(frame.travelled_m);
        Gear: SignalSpec::new("gear", "Gear", Quantity::Ratio),
            |frame| Some(frame.response.gear);
        Load: SignalSpec::new("load", "Load on the tyres", Quantity::G),
            |frame| Some(frame.stance.load);
    }
    Compared {
        Gap: SignalSpec::new("gap", "Gap to the log", Quantity::Metres),
            |frame| match frame.gap? {
                Gap::AtTime { distance_m, .. } => Some(distance_m.into()),
                Gap::AtPlace { .. } => None,
            };
        SpeedGap: SignalSpec::new("speed_gap", "Faster than the log", Quantity::Speed),
            |frame| match frame.gap? {
                Gap::AtTime { faster_mps, .. } => Some(faster_mps.into()),
                Gap::AtPlace { .. } => None,
            };
        TimeGap: SignalSpec::new("time_gap", "Time behind this run", Quantity::Seconds),
            |frame| match frame.gap? {
                Gap::AtPlace { sooner_s } => Some(sooner_s.into()),
                Gap::AtTime { .. } => None,
            };
    }
}

impl Signal {
    /// Its name in a trace and in a session.
    pub fn column(self) -> &'static str {
        self.spec().column
    }

    pub fn label(self) -> &'static str {
        self.spec().label
    }

    pub fn quantity(self) -> Quantity {
        self.spec().quantity
    }

    pub fn has_role(self, role: SignalRole) -> bool {
        self.spec().role == Some(role)
    }
}

impl Serialize for Signal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.column().serialize(serializer)
    }
}

/// Any name but a common signal's is taken for a driver's, of which only the name is known.
/// Whoever has the driver must look it up there.
impl<'de> Deserialize<'de> for Signal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let column = String::deserialize(deserializer)?;
        let common = Self::COMMON.iter().copied().find(|signal| signal.column() == column);
        Ok(common.unwrap_or_else(|| {
            let column = internment::Intern::<str>::from(column.as_str()).as_ref();
            Self::OfDriver(SignalSpec::new(column, column, Quantity::Ratio).interned())
        }))
    }
}
