//! One GeoJSON feature, cut down to what a road needs.

use std::sync::Arc;

use glam::DVec3;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::formats::cpp::pattern;
use crate::formats::maps::tags::Tags;
use crate::road::{Label, Width};

/// A feature is cut down as it is read, so that a large file is never held as a tree.
#[derive(Default)]
pub struct Feature {
    /// In the file's own numbers. A height that is not given is NaN.
    pub lines: Vec<Vec<DVec3>>,
    /// The outlines of its polygons, in the same way.
    pub rings: Vec<Vec<DVec3>>,
    /// One of its lines is not two or more positions.
    pub unreadable: bool,
    /// Whether it is for cars, or `None` if its tags do not say.
    pub for_cars: Option<bool>,
    /// A speed limit of its that is not understood.
    pub unknown_limit: Option<String>,
    pub label: Arc<Label>,
    pub width: Option<Width>,
}

impl<'de> Deserialize<'de> for Feature {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::of(&Value::deserialize(deserializer)?))
    }
}

impl Feature {
    /// Reads a feature, or a geometry that stands by itself.
    pub fn of(value: &Value) -> Self {
        let tags = tags_of(&value["properties"]);
        let has_kind = tags.is_drivable() || tags.is_other_way();
        let mut feature = Self {
            for_cars: has_kind.then(|| tags.is_drivable()),
            unknown_limit: tags.unknown_limit().map(String::from),
            label: tags.label().into(),
            width: tags.width(),
            ..Self::default()
        };
        feature.add_geometry(value.get("geometry").unwrap_or(value));
        feature
    }

    fn add_geometry(&mut self, geometry: &Value) {
        let coordinates = &geometry["coordinates"];
        match geometry["type"].as_str() {
            Some("LineString") => self.add_line(coordinates),
            Some("Polygon") => self.add_outline(coordinates),
            Some("MultiLineString") => {
                for line in items(coordinates) {
                    self.add_line(line);
                }
            }
            Some("MultiPolygon") => {
                for polygon in items(coordinates) {
                    self.add_outline(polygon);
                }
            }
            Some("GeometryCollection") => {
                for inner in items(&geometry["geometries"]) {
                    self.add_geometry(inner);
                }
            }
            _ => {}
        }
    }

    fn add_line(&mut self, line: &Value) {
        match positions(line) {
            Some(line) => self.lines.push(line),
            None => self.unreadable = true,
        }
    }

    /// A polygon's first ring is its outline, and the rest are holes.
    fn add_outline(&mut self, polygon: &Value) {
        match positions(&polygon[0]) {
            Some(ring) => self.rings.push(ring),
            None => self.unreadable = true,
        }
    }
}

fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

/// `None` unless the line is two or more positions.
fn positions(line: &Value) -> Option<Vec<DVec3>> {
    let position = |value: &Value| {
        let height = value[2].as_f64().unwrap_or(f64::NAN);
        Some(DVec3::new(value[0].as_f64()?, value[1].as_f64()?, height))
    };
    let positions: Vec<_> = items(line).map(position).collect::<Option<_>>()?;
    (positions.len() > 1).then_some(positions)
}

fn tags_of(properties: &Value) -> Tags {
    let mut tags = Tags::default();
    // GDAL packs the tags that it has no column for into one string.
    let packed = properties["other_tags"].as_str().unwrap_or_default();
    for found in pattern!(r#""([^"]+)"=>"((?:[^"\\]|\\.)*)""#).captures_iter(packed) {
        tags.set(found[1].as_bytes(), || found[2].replace("\\\"", "\""));
    }
    for object in [&properties["tags"], properties].into_iter().filter_map(Value::as_object) {
        for (key, value) in object {
            // This is what pandas writes for an empty cell once its column has been made text.
            if value.is_null() || value == "nan" {
                continue;
            }
            // Ordnance Survey calls a road's name so.
            let key = if key == "name_1" { "ref" } else { key };
            tags.set(key.as_bytes(), || tag_value(value));
        }
    }
    tags
}

/// A property as OpenStreetMap would write it, with semicolons between several values.
///
/// OSMnx gives a list where it has merged ways. That is saved as an array, or as Python prints it.
fn tag_value(value: &Value) -> String {
    let values: Vec<String> = match value {
        Value::Array(list) => list.iter().filter(|item| !item.is_null()).map(tag_value).collect(),
        Value::String(text) if text.starts_with('[') && text.ends_with(']') => {
            let item = pattern!(r#"'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|([^\s,\[\]]+)"#);
            let unquoted = |found: regex::Captures| {
                let (_, [text]) = found.extract();
                text.replace('\\', "")
            };
            item.captures_iter(text).map(unquoted).filter(|text| text != "nan").collect()
        }
        Value::String(text) => return text.clone(),
        other => return other.to_string(),
    };
    values.join("; ")
}
