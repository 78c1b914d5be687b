//! Parsers for the values of options that several commands have.

use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::formats::parameters;
use crate::params::{Value, ValueError};
use crate::sim::Param;

/// A parameter, and the value that an option gives it.
pub type Assignment = (Param, Value);

/// Parses the name of one of our choices, and lists them in the help.
pub fn one_of<T: Clone + Send + Sync + 'static>(
    names: &'static [&'static str],
    named: fn(&str) -> Option<T>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names).map(move |name| named(&name).expect("clap checked the name"))
}

pub fn value_of(name: &'static str) -> impl Fn(&str) -> Result<Assignment, ValueError> + Clone {
    move |text| parameters::split_assignment(&format!("{name}={text}"))
}

pub fn number_in(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number =
            text.trim().replace(',', ".").parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("it needs a number from {} to {}", range.start(), range.end()))
    }
}
