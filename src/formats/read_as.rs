//! What a file's numbers mean: as the user says, and as was understood.

use serde::{Deserialize, Serialize};

use crate::road::Convention;

/// What the user has said of a file. Whatever is left out is worked out from the file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ReadAs {
    /// A table's columns for east, north and perhaps height, by name or by number from 1.
    pub columns: Vec<String>,
    /// The unit of its positions, which is one of [`Self::units`].
    pub unit: Option<String>,
    /// The second column grows to the north, as on a map, and not to the south, as in Unreal.
    pub y_north: Option<bool>,
    /// A table's last point leads to its first.
    pub closed: Option<bool>,
    /// The EPSG code of a GeoJSON file's projection.
    pub crs: Option<u32>,
}

impl ReadAs {
    /// The unit of longitudes and latitudes.
    pub const DEGREES: &'static str = "deg";

    /// The names of all the units that positions may be in.
    pub fn units() -> impl Iterator<Item = &'static str> {
        Convention::UNITS.into_iter().map(|(name, _)| name).chain([Self::DEGREES])
    }

    /// Whether the user has said nothing.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The length of the unit. `None` unless a unit of length is given.
    pub fn unit_m(&self) -> Option<f64> {
        Convention::unit_m(self.unit.as_deref()?)
    }
}

/// Which of a table's columns holds what, by index from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointColumns {
    /// The column that grows to the east, or the longitude.
    pub x: usize,
    /// The column that grows to the north or the south, or the latitude.
    pub y: usize,
    /// The height. With `None` the road is level.
    pub z: Option<usize>,
    /// The width to the right. With `None` it is assumed.
    pub right: Option<usize>,
    /// The width to the left. With `None` it is assumed.
    pub left: Option<usize>,
    /// The banking. With `None` there is none.
    pub bank: Option<usize>,
}

impl Default for PointColumns {
    /// The first two columns, and no more.
    fn default() -> Self {
        Self { x: 0, y: 1, z: None, right: None, left: None, bank: None }
    }
}

impl PointColumns {
    /// The two or three columns that give a position.
    pub fn axes(&self) -> impl Iterator<Item = usize> {
        [Some(self.x), Some(self.y), self.z].into_iter().flatten()
    }
}

/// How a table was read.
#[derive(Clone, Debug, PartialEq)]
pub struct Understood {
    /// For every column, its heading or else its number.
    pub headings: Vec<String>,
    /// The cells of its first row, to show the user.
    pub first_row: Vec<String>,
    pub columns: PointColumns,
    /// The unit of its positions, which is one of [`ReadAs::units`].
    pub unit: &'static str,
    /// Its Y grows to the north, as on a map, and not to the south, as in Unreal.
    pub y_north: bool,
    /// Its last point leads to its first.
    pub closed: bool,
    /// Its rows are cones, and the road lies between them.
    pub lists_cones: bool,
    /// The line of its last row, if the file breaks off in the middle of that.
    pub cut_off_line: Option<usize>,
}

impl Understood {
    /// Whether its positions are longitudes and latitudes.
    pub fn is_on_globe(&self) -> bool {
        self.unit == ReadAs::DEGREES
    }

    /// All of it in words, to follow "Read with".
    pub fn sentence(&self) -> String {
        format!("{}; {}", self.columns_in_words(), if self.closed { "a loop" } else { "open" })
    }

    /// What its columns hold, in words.
    pub fn columns_in_words(&self) -> String {
        let name = |column: usize| self.headings[column].as_str();
        let x = name(self.columns.x);
        let y = name(self.columns.y);
        let place = if self.is_on_globe() {
            format!("{x} as longitude and {y} as latitude")
        } else {
            let way = if self.y_north { "north" } else { "south" };
            format!("{x} as east and {y} as {way}, in {}", self.unit)
        };
        let height = self.columns.z.map_or("level".into(), |z| format!("{} as height", name(z)));
        let width = match (self.columns.right.map(name), self.columns.left.map(name)) {
            _ if self.lists_cones => "the width from its cones".into(),
            (None, None) => "the width assumed".into(),
            (Some(right), Some(left)) if right != left => {
                format!("{right} and {left} as the widths to the right and left")
            }
            (Some(only), _) | (None, Some(only)) => format!("the width from {only}"),
        };
        let bank = self.columns.bank.map(|bank| format!("; {} as the banking", name(bank)));
        format!("{place}; {height}; {width}{}", bank.unwrap_or_default())
    }

    /// What the user would say to have it read just so.
    pub fn as_said(&self) -> ReadAs {
        ReadAs {
            columns: self.columns.axes().map(|column| (column + 1).to_string()).collect(),
            unit: Some(self.unit.into()),
            y_north: Some(self.y_north),
            closed: None,
            crs: None,
        }
    }
}

/// The fault of a file that can be read in more than one way.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{why}; {}", self.advice())]
pub struct Unclear {
    /// What is unclear, as a clause.
    pub why: String,
    /// For a table, one of those ways. `None` is a map whose projection is unknown.
    pub guess: Option<Box<Understood>>,
}

impl Unclear {
    fn advice(&self) -> &'static str {
        match self.guess {
            Some(_) => "say how to read it with --columns and --unit",
            None => "give its EPSG code with --crs, or its unit with --unit",
        }
    }
}
