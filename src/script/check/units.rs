//! The units that Unreal accepts in `meta = (Units = ...)`.

use crate::math::{KMH_PER_MPS, M_PER_CM, MPS_PER_MPH};
use crate::script::interface::{Measure, PropertyUnit};

const fn length(metres: f64) -> Measure {
    Measure::Length { metres }
}

const fn speed(metres_per_second: f64) -> Measure {
    Measure::Speed { metres_per_second }
}

/// Each unit's symbol here, the names that Unreal knows it by, and its size.
const UNITS: &[(&str, &str, Measure)] = &[
    ("µm", "um Micrometers", length(1e-6)),
    ("mm", "mm Millimeters", length(1e-3)),
    ("cm", "cm Centimeters", length(M_PER_CM)),
    ("m", "m Meters", length(1.0)),
    ("km", "km Kilometers", length(1e3)),
    ("in", "in Inches", length(0.0254)),
    ("ft", "ft Feet", length(0.3048)),
    ("yd", "yd Yards", length(0.9144)),
    ("mi", "mi Miles", length(1609.344)),
    ("°", "deg Degrees", Measure::Angle { degrees: 1.0 }),
    ("rad", "rad Radians", Measure::Angle { degrees: 180.0 / std::f64::consts::PI }),
    ("cm/s", "cm/s CentimetersPerSecond", speed(M_PER_CM)),
    ("m/s", "m/s MetersPerSecond", speed(1.0)),
    ("km/h", "km/h kmph KilometersPerHour", speed(1.0 / KMH_PER_MPS)),
    ("mph", "mi/h mph MilesPerHour", speed(MPS_PER_MPH)),
    ("°/s", "deg/s DegreesPerSecond", Measure::Other),
    ("rad/s", "rad/s RadiansPerSecond", Measure::Other),
    ("cm/s²", "cm/s2 cm/s^2 CentimetersPerSecondSquared", Measure::Other),
    ("m/s²", "m/s2 m/s^2 MetersPerSecondSquared", Measure::Other),
    ("g", "g Grams", Measure::Other),
    ("kg", "kg Kilograms", Measure::Other),
    ("t", "t MetricTons", Measure::Other),
    ("lb", "lb Pounds", Measure::Other),
    ("N", "N Newtons", Measure::Other),
    ("N·m", "Nm NewtonMeters", Measure::Other),
    ("Hz", "Hz Hertz", Measure::Other),
    ("kHz", "KHz Kilohertz", Measure::Other),
    ("rpm", "rpm RevolutionsPerMinute", Measure::Other),
    ("µs", "us Microseconds", Measure::Other),
    ("ms", "ms Milliseconds", Measure::Other),
    ("s", "s Seconds", Measure::Other),
    ("min", "min Minutes", Measure::Other),
    ("h", "hrs Hours", Measure::Other),
    ("%", "% Percent Percentage", Measure::Other),
    ("×", "x times Multiplier", Measure::Other),
];

/// The unit that Unreal knows by this name.
pub fn unreal_unit(name: &str) -> Option<PropertyUnit> {
    let is_named =
        |names: &str| names.split(' ').any(|known| known.eq_ignore_ascii_case(name.trim()));
    let &(symbol, _, measure) = UNITS.iter().find(|(_, names, _)| is_named(names))?;
    Some(PropertyUnit { symbol: symbol.into(), measure })
}

/// A `DisplayUnit`, which is shown as it is written.
pub fn display_unit(symbol: &str) -> PropertyUnit {
    let measure = unreal_unit(symbol).map_or(Measure::Other, |unit| unit.measure);
    PropertyUnit { symbol: symbol.into(), measure }
}
