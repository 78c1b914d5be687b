//! The types of the language.

use std::fmt;

/// A type that is one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Bool,
    Int32,
    Int64,
    Float,
    Double,
}

impl Scalar {
    pub fn is_floating(self) -> bool {
        matches!(self, Self::Float | Self::Double)
    }

    /// The type that it takes in arithmetic.
    pub(super) fn promoted(self) -> Self {
        if self == Self::Bool { Self::Int32 } else { self }
    }

    /// C++'s usual arithmetic conversions.
    pub(super) fn common(self, other: Self) -> Self {
        let widest_first = [Self::Double, Self::Float, Self::Int64];
        widest_first.into_iter().find(|&ty| self == ty || other == ty).unwrap_or(Self::Int32)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Bool => "bool",
            Self::Int32 => "int32",
            Self::Int64 => "int64",
            Self::Float => "float",
            Self::Double => "double",
        }
    }
}

/// One of the game's objects that a driver can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Object {
    Pawn,
    Movement,
    Spline,
    World,
}

impl Object {
    /// Those that a driver names as if they were its members.
    pub(super) const MEMBERS: [Self; 3] = [Self::Pawn, Self::Movement, Self::Spline];

    pub fn name(self) -> &'static str {
        match self {
            Self::Pawn => "Pawn",
            Self::Movement => "Movement",
            Self::Spline => "Spline",
            Self::World => "GetWorld()",
        }
    }
}

/// The type of a variable or an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Void,
    Scalar(Scalar),
    Vector,
    Vector2D,
    Rotator,
    /// Its numbers are the forward, right and up axes, and then the location.
    Transform,
    Color,
    Array(Scalar, usize),
    Object(Object),
    /// `ESplineCoordinateSpace`, whose only value here is `World`.
    Space,
}

impl Type {
    pub const BOOL: Self = Self::Scalar(Scalar::Bool);
    pub const INT32: Self = Self::Scalar(Scalar::Int32);
    pub const INT64: Self = Self::Scalar(Scalar::Int64);
    pub const FLOAT: Self = Self::Scalar(Scalar::Float);
    pub const DOUBLE: Self = Self::Scalar(Scalar::Double);

    /// The types that one word names.
    pub(super) const NAMED: [(&'static str, Self); 12] = [
        ("void", Self::Void),
        ("bool", Self::BOOL),
        ("int32", Self::INT32),
        ("int", Self::INT32),
        ("int64", Self::INT64),
        ("float", Self::FLOAT),
        ("double", Self::DOUBLE),
        ("FVector", Self::Vector),
        ("FVector2D", Self::Vector2D),
        ("FRotator", Self::Rotator),
        ("FTransform", Self::Transform),
        ("FColor", Self::Color),
    ];

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|(known, _)| *known == name).map(|&(_, ty)| ty)
    }

    pub fn scalar(self) -> Option<Scalar> {
        if let Self::Scalar(scalar) = self { Some(scalar) } else { None }
    }

    /// How many numbers a value of it holds.
    pub fn width(self) -> usize {
        match self {
            Self::Void | Self::Object(_) | Self::Space => 0,
            Self::Scalar(_) => 1,
            Self::Vector2D => 2,
            Self::Vector | Self::Rotator => 3,
            Self::Color => 4,
            Self::Transform => 12,
            Self::Array(_, length) => length,
        }
    }

    /// The type of each of those numbers.
    pub fn component(self) -> Scalar {
        match self {
            Self::Scalar(scalar) | Self::Array(scalar, _) => scalar,
            Self::Color => Scalar::Int32,
            _ => Scalar::Double,
        }
    }

    /// The fields that code may name, in the order of its numbers.
    pub fn fields(self) -> &'static [&'static str] {
        match self {
            Self::Vector => &["X", "Y", "Z"],
            Self::Vector2D => &["X", "Y"],
            Self::Rotator => &["Pitch", "Yaw", "Roll"],
            _ => &[],
        }
    }

    /// What one of the numbers of a variable is called: `Speed`, `Aim.X` or `Gains[2]`.
    pub fn component_name(self, variable: &str, component: usize) -> String {
        match (self, self.fields().get(component)) {
            (Self::Scalar(_), _) => variable.into(),
            (_, Some(field)) => format!("{variable}.{field}"),
            (_, None) => format!("{variable}[{component}]"),
        }
    }

    /// The numbers of a variable that was given no value.
    pub(super) fn zeroed(self) -> Vec<f64> {
        match self {
            Self::Transform => {
                [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.0; 3]].concat()
            }
            _ => vec![0.0; self.width()],
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Array(element, length) => write!(f, "{}[{length}]", element.name()),
            Self::Object(object) => f.write_str(object.name()),
            Self::Space => f.write_str("ESplineCoordinateSpace"),
            _ => {
                let named = Self::NAMED.iter().find(|(_, ty)| ty == self);
                f.write_str(named.map_or("", |(name, _)| name))
            }
        }
    }
}
