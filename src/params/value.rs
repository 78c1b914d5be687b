//! A parameter's value, and how it is written.

use std::fmt;

use serde::{Serialize, Serializer};

/// The value of a parameter of any kind. Numbers have 32 bits, as they have in Unreal.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f32),
    Switch(bool),
    Choice(&'static str),
    List(Vec<f32>),
    /// Pairs of x and y.
    Curve(Vec<[f32; 2]>),
}

impl Value {
    /// `None` if it is of another kind.
    pub fn number(&self) -> Option<f32> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// Each of its numbers to so many significant figures.
    pub fn rounded(self, figures: usize) -> Self {
        let round = |number| round_to_figures(number, figures);
        match self {
            Self::Number(number) => Self::Number(round(number)),
            Self::List(numbers) => Self::List(numbers.into_iter().map(round).collect()),
            Self::Curve(points) => {
                Self::Curve(points.into_iter().map(|point| point.map(round)).collect())
            }
            other => other,
        }
    }
}

/// A number to so many significant figures, as a person would type it.
pub fn round_to_figures(number: f32, figures: usize) -> f32 {
    format!("{number:.*e}", figures - 1).parse().unwrap_or(number)
}

/// The shortest text that reads back as the same value.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items: Vec<String> = match self {
            Self::Number(number) => return number.fmt(f),
            Self::Switch(on) => return on.fmt(f),
            Self::Choice(name) => return name.fmt(f),
            Self::List(numbers) => numbers.iter().map(f32::to_string).collect(),
            Self::Curve(points) => points.iter().map(|[x, y]| format!("{x}: {y}")).collect(),
        };
        items.join(", ").fmt(f)
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) if number.fract() == 0.0 => (*number as i64).serialize(serializer),
            // Widened through its text, 0.3 is not written as 0.30000001192092896.
            Self::Number(number) => (number.to_string().parse::<f64>())
                .map_err(serde::ser::Error::custom)?
                .serialize(serializer),
            Self::Switch(on) => on.serialize(serializer),
            Self::Choice(name) => name.serialize(serializer),
            Self::List(numbers) => {
                serializer.collect_seq(numbers.iter().copied().map(Self::Number))
            }
            Self::Curve(points) => {
                serializer.collect_seq(points.iter().map(|point| point.map(Self::Number)))
            }
        }
    }
}
