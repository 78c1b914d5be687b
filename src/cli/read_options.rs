//! The options that say how to read a table or GeoJSON.

use crate::formats::read_as::ReadAs;

/// What a file's numbers mean, where it does not say so itself.
#[derive(clap::Args)]
#[command(next_help_heading = "Reading a table or GeoJSON")]
pub struct ReadOptions {
    /// The columns for east, north and perhaps height, by name or by number from 1
    #[arg(long, value_name = "X,Y[,Z]", value_parser = parse_columns)]
    // Spelt in full, clap takes it for one value and not for a list of values.
    columns: Option<std::vec::Vec<String>>,
    /// The unit of those columns; with deg they are longitude and latitude
    #[arg(long, value_parser = clap::builder::PossibleValuesParser::new(ReadAs::units()))]
    unit: Option<String>,
    /// The way that Y grows: north as on a map, or south as in Unreal
    #[arg(long, value_name = "WAY", value_parser = ["north", "south"])]
    y_axis: Option<String>,
    /// Whether the last point is joined to the first
    #[arg(long = "loop", value_name = "yes|no", value_parser = clap::builder::BoolishValueParser::new())]
    closed: Option<bool>,
    /// The projection of a GeoJSON file that declares none
    #[arg(long, value_name = "EPSG:N", value_parser = parse_crs)]
    crs: Option<u32>,
}

impl ReadOptions {
    pub fn read_as(&self) -> ReadAs {
        ReadAs {
            columns: self.columns.clone().unwrap_or_default(),
            unit: self.unit.clone(),
            y_north: self.y_axis.as_ref().map(|way| way == "north"),
            closed: self.closed,
            crs: self.crs,
        }
    }
}

fn parse_columns(text: &str) -> Result<Vec<String>, &'static str> {
    let names: Vec<_> = text.split(',').map(|name| name.trim().to_string()).collect();
    let has_blank = names.iter().any(String::is_empty);
    match &names[..] {
        [east, north] | [east, north, _] if east != north && !has_blank => Ok(names),
        _ => Err("it needs two or three columns, such as 2,3 or Easting,Northing,Height"),
    }
}

fn parse_crs(text: &str) -> Result<u32, &'static str> {
    let text = text.trim().to_ascii_uppercase();
    let code = text.trim_start_matches("EPSG:");
    code.parse().map_err(|_| "it needs an EPSG code, such as EPSG:27700")
}
