//! Numbers with units, as people write them in OpenStreetMap's tags.

use crate::math::{KMH_PER_MPS, MPS_PER_MPH};

const M_PER_FOOT: f64 = 0.3048;
const M_PER_INCH: f64 = 0.0254;
const KMH_PER_KNOT: f64 = 1.852;

/// The number that some text begins with, and the text after it.
pub fn leading_number(text: &str) -> Option<(f64, &str)> {
    let text = text.trim();
    let is_digit = |c: char| c.is_ascii_digit() || c == '.' || c == ',';
    let (digits, rest) = text.split_at(text.find(|c| !is_digit(c)).unwrap_or(text.len()));
    Some((digits.replace(',', ".").parse().ok()?, rest.trim()))
}

/// A length in metres, from text such as `7`, `6.5 m`, `24 ft` or `9'11"`.
pub fn length_m(text: &str) -> Option<f64> {
    let (number, rest) = leading_number(text)?;
    let (unit, inches) =
        rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
    let unit_m = match unit.trim_end_matches([' ', '-', '.']).to_lowercase().as_str() {
        "'" | "′" | "’" | "ft" | "feet" | "foot" => {
            let inches = leading_number(inches).map_or(0.0, |(inches, _)| inches);
            return Some(number * M_PER_FOOT + inches * M_PER_INCH);
        }
        "" | "m" | "meter" | "meters" | "metre" | "metres" => 1.0,
        "cm" => 0.01,
        "\"" | "''" | "″" | "”" | "in" | "inch" | "inches" => M_PER_INCH,
        _ => return None,
    };
    inches.is_empty().then_some(number * unit_m)
}

/// A speed in km/h, from text such as `50` or `30 mph`.
pub fn speed_kmh(text: &str) -> Option<f64> {
    let (number, unit) = leading_number(text)?;
    match unit.to_ascii_lowercase().as_str() {
        "" | "km/h" | "kmh" | "kph" | "kmph" => Some(number),
        "mph" => Some(kmh_of_mph(number)),
        "knots" => Some(number * KMH_PER_KNOT),
        _ => None,
    }
}

pub fn kmh_of_mph(mph: f64) -> f64 {
    mph * MPS_PER_MPH * KMH_PER_MPS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_is_read_in_any_usual_unit() {
        for (text, expected_m) in [
            ("7", 7.0),
            ("6,5 m", 6.5),
            ("4 Metres", 4.0),
            ("350 cm", 3.5),
            ("10'", 3.048),
            ("10 feet", 3.048),
            ("120\"", 3.048),
            ("9'11\"", 3.0226),
            ("9' 11''", 3.0226),
            ("9′11″", 3.0226),
            ("9 ft 11 in", 3.0226),
        ] {
            assert!((length_m(text).unwrap() - expected_m).abs() < 1e-9, "{text}");
        }
        assert_eq!(["narrow", "3 lanes", "3-4"].map(length_m), [None; 3]);
    }
}
