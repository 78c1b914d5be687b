//! What a file's numbers mean: as the user says, and as was understood.

use serde::{Deserialize, Serialize};

use crate::road::Convention;

/// What the user has said. Whatever is left out is worked out from the file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ReadAs {
    /// A table's columns for east, north and perhaps height, by name or by number from 1.
    pub columns: Vec<String>,
    /// One of [`Self::units`].
    pub unit: Option<String>,
    /// The second column grows to the north, as on a map, and not to the south, as in Unreal.
    pub y_north: Option<bool>,
    pub closed: Option<bool>,
    /// The EPSG code of a GeoJSON file's projection.
    pub crs: Option<u32>,
}

impl ReadAs {
    pub const DEGREES: &'static str = "deg";

    pub fn units() -> impl Iterator<Item = &'static str> {
        Convention::UNITS.into_iter().map(|(name, _)| name).chain([Self::DEGREES])
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// `None` unless a unit of length is given.
    pub fn unit_m(&self) -> Option<f64> {
        Convention::unit_m(self.unit.as_deref()?)
    }
}

/// How a table was read.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Understood {
    /// For every column, its heading or else its number.
    pub headings: Vec<String>,
    #[serde(skip)]
    pub first_row: Vec<String>,
    /// East, north and height; then the widths to the right and the left.
    pub columns: [Option<usize>; 5],
    pub unit: &'static str,
    pub y_north: bool,
    pub closed: bool,
}

impl Understood {
    pub fn sentence(&self) -> String {
        let name = |role: usize| self.columns[role].map(|column| &self.headings[column][..]);
        let [x, y] = [0, 1].map(|role| name(role).unwrap_or_default());
        let place = match self.unit {
            ReadAs::DEGREES => format!("{x} as longitude and {y} as latitude"),
            unit => format!(
                "{x} as east and {y} as {}, in {unit}",
                if self.y_north { "north" } else { "south" }
            ),
        };
        let height = name(2).map_or("level".into(), |z| format!("{z} as height"));
        let width = match (name(3), name(4)) {
            (None, None) => "the width assumed".into(),
            (Some(right), Some(left)) if right != left => {
                format!("{right} and {left} as the widths to the right and left")
            }
            (right, left) => format!("the width from {}", right.or(left).unwrap_or_default()),
        };
        format!("{place}; {height}; {width}; {}", if self.closed { "a loop" } else { "open" })
    }

    /// Words that would have it read just so.
    pub fn as_said(&self) -> ReadAs {
        ReadAs {
            columns: self.columns[..3]
                .iter()
                .flatten()
                .map(|column| (column + 1).to_string())
                .collect(),
            unit: Some(self.unit.into()),
            y_north: Some(self.y_north),
            closed: None,
            crs: None,
        }
    }
}

/// A file that can be read in more than one way.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{why}; {}", if guess.is_some() { "say how to read it with --columns and --unit" } else { "give its EPSG code with --crs, or its unit with --unit" })]
pub struct Unclear {
    pub why: String,
    /// For a table, one of those ways.
    pub guess: Option<Box<Understood>>,
}
