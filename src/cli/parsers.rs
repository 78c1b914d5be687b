//! Parsers for the values of options that several commands have.

use std::fmt::Display;
use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Error;
use crate::course::Conditions;
use crate::params::{Row, Value, ValueError};
use crate::sim::Param;

/// A parameter, and the value that an option gives it.
pub type OptionValue = (Param, Value);

/// Parses the name of one of our choices, and lists them in the help.
pub fn one_of<T: Clone + Send + Sync + 'static>(
    names: &'static [&'static str],
    named: fn(&str) -> Option<T>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names).map(move |name| named(&name).expect("clap checked the name"))
}

/// Parses a value of one of the conditions.
pub fn value_of(
    row: &'static Row<Conditions>,
) -> impl Fn(&str) -> Result<OptionValue, ValueError> + Clone {
    move |text| Ok((Param::Conditions(row), row.spec.parse(text)?))
}

/// Reads each use of an option that names a parameter. That has to wait until the driver is known.
pub fn each_use<T, E: Display>(
    option: &str,
    uses: &[String],
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<Vec<T>, Error> {
    let refusal =
        |text, error| Error::Usage(format!("invalid value '{text}' for '{option}': {error}"));
    uses.iter().map(|text| parse(text).map_err(|error| refusal(text, error))).collect()
}

/// Parses a number within a range. A comma may be its decimal mark.
pub fn number_in(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| match text.trim().replace(',', ".").parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(format!("it needs a number from {} to {}", range.start(), range.end())),
    }
}
