//! What there is to know about one signal.

use crate::math::KMH_PER_MPS;

/// The declaration of a value that is recorded in every frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SignalSpec {
    /// Its name in a trace and in a session.
    pub column: &'static str,
    /// Its name on a plot and in the inspector.
    pub label: &'static str,
    pub quantity: Quantity,
    pub hue: Hue,
    /// What it means to those that do not know its driver.
    pub role: Option<SignalRole>,
}

impl SignalSpec {
    /// A blue signal with no role.
    pub const fn new(column: &'static str, label: &'static str, quantity: Quantity) -> Self {
        Self { column, label, quantity, hue: Hue::Blue, role: None }
    }

    pub const fn hue(mut self, hue: Hue) -> Self {
        self.hue = hue;
        self
    }

    pub const fn role(mut self, role: SignalRole) -> Self {
        self.role = Some(role);
        self
    }

    /// Gives a declaration that was made at run time the lifetime of one in the code, so that
    /// signals stay cheap to copy. Equal declarations share one allocation, which is never freed.
    pub fn interned(self) -> &'static Self {
        internment::Intern::new(self).as_ref()
    }
}

/// The part that a driver's signal plays in the ready-made plots and in findings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SignalRole {
    /// The speed that the pedals work toward, in m/s.
    TargetSpeed,
    /// The speed that the driver thinks safe, in m/s.
    SpeedLimit,
    /// The road's curvature as the driver reads it, in 1/m.
    Curvature,
    /// How far ahead the driver aims, in metres.
    LookAhead,
    /// One of several terms whose sum, clipped, is the steering.
    SteeringTerm,
}

/// A colour of the palette, which is safe for colour-blind eyes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hue {
    /// The colour of text.
    Neutral,
    Blue,
    Orange,
    Green,
    Purple,
    Vermilion,
}

/// What a signal measures, which decides how it is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantity {
    Seconds,
    Metres,
    /// Recorded in m/s, and shown in km/h.
    Speed,
    Degrees,
    DegreesPerS,
    Radians,
    /// In 1/m.
    Curvature,
    /// An acceleration, in multiples of gravity.
    G,
    Ratio,
    Count,
    /// In a driver file's own unit, which has this symbol.
    Other(&'static str),
}

impl Quantity {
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
            Self::Other(symbol) => symbol,
        }
    }

    /// A recorded value in that unit.
    pub fn shown(self, recorded: f64) -> f64 {
        if self == Self::Speed { recorded * KMH_PER_MPS } else { recorded }
    }

    /// How many decimals are worth showing.
    pub fn decimals(self) -> usize {
        match self {
            Self::Count => 0,
            Self::Speed | Self::Degrees | Self::DegreesPerS => 1,
            Self::Metres | Self::G | Self::Ratio => 2,
            Self::Seconds | Self::Other(_) => 3,
            Self::Radians | Self::Curvature => 4,
        }
    }
}
