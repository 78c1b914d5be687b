//! What a driver file declares to the rest of the program: its parameters, signals and roles.

use super::source::Span;
use super::types::{Scalar, Type};
use crate::params::Slider;

/// What a member means to the map, the plots, the findings, the movers and the judge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The point that the car steers for.
    Aim,
    TargetSpeed,
    SpeedLimit,
    /// How far to the right of the line the car means to drive.
    LaneOffset,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Aim, Self::TargetSpeed, Self::SpeedLimit, Self::LaneOffset];

    /// It changes how the car moves or is judged, and is not only shown.
    pub fn matters_in_batches(self) -> bool {
        matches!(self, Self::TargetSpeed | Self::LaneOffset)
    }

    /// As `meta = (Role = ...)` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Aim => "Aim",
            Self::TargetSpeed => "TargetSpeed",
            Self::SpeedLimit => "SpeedLimit",
            Self::LaneOffset => "LaneOffset",
        }
    }
}

/// A value of the vehicle that a parameter follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FromCar {
    /// In centimetres.
    Wheelbase,
    /// The mean angle of the front wheels at full steering, in degrees.
    Lock,
    SquaresSteering,
    /// The car's `SteeringCurve` at this speed.
    ScaleAt0Mph,
    ScaleAt20Mph,
    ScaleAt60Mph,
    ScaleAt120Mph,
}

impl FromCar {
    pub const ALL: [Self; 7] = [
        Self::Wheelbase,
        Self::Lock,
        Self::SquaresSteering,
        Self::ScaleAt0Mph,
        Self::ScaleAt20Mph,
        Self::ScaleAt60Mph,
        Self::ScaleAt120Mph,
    ];

    /// As `meta = (FromCar = ...)` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Wheelbase => "Wheelbase",
            Self::Lock => "Lock",
            Self::SquaresSteering => "SquaresSteering",
            Self::ScaleAt0Mph => "ScaleAt0Mph",
            Self::ScaleAt20Mph => "ScaleAt20Mph",
            Self::ScaleAt60Mph => "ScaleAt60Mph",
            Self::ScaleAt120Mph => "ScaleAt120Mph",
        }
    }
}

/// What a unit measures, with the size of one of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Measure {
    Length {
        metres: f64,
    },
    Speed {
        metres_per_second: f64,
    },
    Angle {
        degrees: f64,
    },
    #[default]
    Other,
}

/// The unit that a property is in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PropertyUnit {
    /// It is empty if the property has no unit.
    pub symbol: String,
    pub measure: Measure,
}

/// One number of a `UPROPERTY`. A vector has three, and an array one for each element.
#[derive(Clone, Debug, PartialEq)]
pub struct Property {
    /// `LookAhead`, `Aim.X` or `Gains[2]`.
    pub name: String,
    /// Where the member's name is.
    pub span: Span,
    pub ty: Scalar,
    /// Its comment.
    pub help: String,
    /// `None` if the file gives none.
    pub category: Option<String>,
    pub unit: PropertyUnit,
    pub role: Option<Role>,
    /// Which member of the file it belongs to, and which of that member's numbers it is.
    pub member: usize,
    pub component: usize,
    /// The name and the type of that whole member.
    pub member_name: String,
    pub member_type: Type,
}

/// A number of a `UPROPERTY(Edit...)`. A `bool` is 0 or 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub property: Property,
    pub default: f64,
    /// Where the whole member's first value is written, if it has one.
    pub initializer: Option<Span>,
    /// From `UIMin` and `UIMax`, or else from the clamps and the default.
    pub slider: Slider,
    /// `ClampMin` and `ClampMax`. One that is not given is infinite.
    pub allowed: [f64; 2],
    pub from_car: Option<FromCar>,
    /// How many of the parameter's unit make one of the unit that [`FromCar`] gives.
    pub from_car_scale: f64,
}

/// The member that has a role.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoleBinding {
    pub role: Role,
    pub member: usize,
    /// Its numbers times this are in metres, or metres a second.
    pub to_si: f64,
}

/// All that a driver file declares, in the order of the file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Interface {
    pub parameters: Vec<Parameter>,
    /// The numbers of each `UPROPERTY(Visible...)`.
    pub signals: Vec<Property>,
    pub roles: Vec<RoleBinding>,
}

impl Interface {
    pub fn role(&self, role: Role) -> Option<RoleBinding> {
        self.roles.iter().copied().find(|binding| binding.role == role)
    }
}
