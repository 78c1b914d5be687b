//! The names by which headers call a point list's columns.

use super::heading::Heading;
use super::rows::Table;
use crate::formats::read_as::{PointColumns, ReadAs};

const X: &[&str] =
    &["x", "world_x", "pos_x", "position_x", "location_x", "east", "easting", "utm_x", "local_x"];
const Y: &[&str] =
    &["y", "world_y", "pos_y", "position_y", "location_y", "north", "northing", "utm_y", "local_y"];
/// The third axis, which lies on the ground in a table that has no Y.
const Z: &[&str] = &["z", "world_z", "pos_z", "position_z", "location_z"];
const HEIGHT: &[&str] = &["height", "elevation", "ele", "alt", "altitude"];
const LON: &[&str] = &["lon", "longitude", "lng", "long", "gps_lon", "gps_long", "gps_longitude"];
const LAT: &[&str] = &["lat", "latitude", "gps_lat", "gps_latitude"];
const RIGHT: &[&str] = &["w_tr_right", "width_right", "right_width", "w_right", "right"];
const LEFT: &[&str] = &["w_tr_left", "width_left", "left_width", "w_left", "left"];
const HALF_WIDTH: &[&str] = &["half_width", "halfwidth"];
const WHOLE_WIDTH: &[&str] = &["width", "road_width", "track_width"];
const BANK: &[&str] = &["bank", "banking", "bank_angle", "superelevation"];
/// The X of a drive log from Unreal, which is in its axes and centimetres.
const UNREAL_X: &[&str] = &["world_x", "location_x"];

/// Whether a line names a position's columns, or any column that the user has named.
pub fn is_header(headings: &[Heading], how: &ReadAs) -> bool {
    let is_named = |said: &String| said.parse::<usize>().is_err() && find(headings, said).is_some();
    how.columns.iter().any(is_named) || axes(headings).is_some()
}

/// The column that the user means by a name, or by a number from 1.
pub fn given(table: &Table, said: &str) -> Option<usize> {
    let count = table.width.max(table.headings.len());
    let numbered = said.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    find(&table.headings, said).or(numbered.filter(|&column| column < count))
}

/// The column that the user means by a name.
fn find(headings: &[Heading], said: &str) -> Option<usize> {
    let wanted = Heading::new(said);
    let exact = headings.iter().position(|heading| heading.text == wanted.text);
    exact.or_else(|| Table::column(headings, &[&wanted.name]))
}

/// The columns that a header names for a position, with no widths.
pub fn axes(headings: &[Heading]) -> Option<PointColumns> {
    let column = |names| Table::column(headings, names);
    let plane = |x_names, y_names, z| {
        Some(PointColumns { x: column(x_names)?, y: column(y_names)?, z, ..Default::default() })
    };
    let height = column(Z).or(column(HEIGHT));
    plane(X, Y, height).or(plane(LON, LAT, height)).or(plane(X, Z, None))
}

/// Sets the columns that a header names for the widths and the banking.
pub fn set_widths(columns: &mut PointColumns, headings: &[Heading]) {
    let both = Table::column(headings, HALF_WIDTH).or(whole_width(headings));
    columns.right = Table::column(headings, RIGHT).or(both);
    columns.left = Table::column(headings, LEFT).or(both);
    columns.bank = Table::column(headings, BANK);
}

/// The column that gives the width from edge to edge.
pub fn whole_width(headings: &[Heading]) -> Option<usize> {
    Table::column(headings, WHOLE_WIDTH)
}

/// The unit that the heading of X states or implies, if it is one of [`ReadAs::units`].
pub fn unit_of(x: &Heading) -> Option<&'static str> {
    if LON.contains(&x.name.as_str()) {
        return Some(ReadAs::DEGREES);
    }
    let stated = ReadAs::units().find(|&unit| Some(unit) == x.unit);
    stated.or(is_unreal(x).then_some("cm"))
}

/// Whether Y grows to the south, as in a drive log from Unreal and in our own traces.
pub fn is_on_unreal_axes(headings: &[Heading], x: usize) -> bool {
    let has = |name| Table::column(headings, &[name]).is_some();
    headings.get(x).is_some_and(is_unreal) || (has("dt") && has("yaw"))
}

fn is_unreal(x: &Heading) -> bool {
    UNREAL_X.contains(&x.name.as_str())
}
