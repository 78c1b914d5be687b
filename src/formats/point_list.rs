//! A road as a list of points, with or without widths.

use glam::DVec3;

use super::table::{Heading, Table, excerpt};
use super::{Cause, Located, ReadError};
use crate::math::M_PER_CM;
use crate::road::{Convention, Graph, Network, Routing, Width};

const X: &[&str] = &["x", "world_x", "pos_x", "position_x", "location_x", "east", "easting"];
const Y: &[&str] = &["y", "world_y", "pos_y", "position_y", "location_y", "north", "northing"];
const Z: &[&str] = &[
    "z",
    "world_z",
    "pos_z",
    "position_z",
    "location_z",
    "height",
    "elevation",
    "alt",
    "altitude",
];
const RIGHT: &[&str] = &["w_tr_right", "width_right", "right_width", "w_right", "right"];
const LEFT: &[&str] = &["w_tr_left", "width_left", "left_width", "w_left", "left"];

/// Which columns hold what.
struct Layout {
    /// X, Y, Z, then the right and the left width.
    columns: [Option<usize>; 5],
    /// Metres in a unit of each of those columns.
    units_m: [f64; 5],
    y_north: bool,
}

/// Reads a point list. What had to be assumed is added to `warnings`.
pub fn read(text: &str, name: String, warnings: &mut Vec<String>) -> Result<Network, ReadError> {
    let mut table = Table::new(text, |headings| {
        Table::column(headings, X).and(Table::column(headings, Y)).is_some()
    })?;
    if let Some((line, header)) = table.unknown_header {
        let why = format!(
            "no column of `{}` is named x or y; name two of them so, in metres",
            excerpt(header)
        );
        return Err(Cause::Ambiguous(why).at_line(line));
    }
    let mut layout = if table.headings.is_empty() {
        Layout::unnamed(&mut table, warnings)?
    } else {
        Layout::named(&table.headings)
    };
    for optional in &mut layout.columns[2..] {
        optional.take_if(|&mut column| table.is_blank(column));
    }
    let convention =
        Convention { unit_m: layout.units_m[0], y_north: layout.y_north, routing: Routing::Facing };

    let mut rows = Vec::new();
    for (line, numbers) in table.numbers(layout.columns)? {
        let [x, y, z, right_m, left_m] =
            std::array::from_fn(|index| numbers[index] * layout.units_m[index]);
        let position = DVec3::new(x, if layout.y_north { -y } else { y }, z);
        if Network::in_world(position).is_none() {
            let why = format!(
                "this point is over {} km from the origin",
                Network::MOST_COORDINATE_M / 1e3
            );
            return Err(Cause::Impossible(why).at_line(line));
        }
        if !(Width { right_m, left_m }).is_possible() {
            return Err(Cause::Impossible(format!(
                "a width must be from 0 to {} m",
                Width::MOST_M
            ))
            .at_line(line));
        }
        let side = |column: usize, side_m: f64| {
            layout.columns[column].map_or(Width::default().left_m, |_| side_m)
        };
        rows.push((position, Width { right_m: side(3, right_m), left_m: side(4, left_m) }));
    }
    let closed = tidy(&mut rows, warnings);
    Ok(Network::new(name, Graph::through(&rows, closed), convention)?)
}

impl Layout {
    fn named(headings: &[Heading]) -> Self {
        let find = |names| Table::column(headings, names);
        let whole = find(&["width", "road_width", "track_width"]);
        let both = find(&["half_width", "halfwidth"]).or(whole);
        let columns = [find(X), find(Y), find(Z), find(RIGHT).or(both), find(LEFT).or(both)];
        let unit_m = |column: Option<usize>| headings[column?].unit_m();
        // Drive logs are in Unreal's axes and centimetres; our own traces are in its axes and metres.
        let unreal =
            columns[0].is_some_and(|x| ["world_x", "location_x"].contains(&&*headings[x].name));
        let trace = find(&["dt"]).and(find(&["yaw"])).is_some();
        let usual_m = unit_m(columns[0]).unwrap_or(if unreal { M_PER_CM } else { 1.0 });
        let share = |column| if column == whole { 0.5 } else { 1.0 };
        let units_m = columns.map(|column| unit_m(column).unwrap_or(usual_m) * share(column));
        Self { columns, units_m, y_north: !(unreal || trace) }
    }

    fn unnamed(table: &mut Table, warnings: &mut Vec<String>) -> Result<Self, ReadError> {
        let (mut columns, mut understood) = match table.width {
            3 => ([Some(0), Some(1), Some(2), None, None], "x, y and z"),
            4 => (
                [Some(0), Some(1), None, Some(2), Some(3)],
                "x, y, and the widths to the right and left",
            ),
            2 => ([Some(0), Some(1), None, None, None], "x and y"),
            _ => ([Some(0), Some(1), None, None, None], "x and y, and the rest were left out"),
        };
        if table.width == 3 {
            let rows = table.numbers([Some(1), Some(2)])?;
            let varies =
                |column: usize| rows.iter().any(|(_, row)| row[column] != rows[0].1[column]);
            if !varies(0) && varies(1) {
                (columns, understood) =
                    ([Some(0), Some(2), Some(1), None, None], "x, height and y");
            }
        }
        warnings.push(format!(
            "There is no header, so the columns were read in metres as {understood}"
        ));
        Ok(Self { columns, units_m: [1.0; 5], y_north: true })
    }
}

/// Drops rows that repeat a point, and says whether the list is a loop.
fn tidy(rows: &mut Vec<(DVec3, Width)>, warnings: &mut Vec<String>) -> bool {
    /// The cosine of the sharpest turn into or out of the closing gap that is still in line.
    const IN_LINE: f64 = 0.65;
    let mut steps_m: Vec<_> =
        rows.array_windows().map(|[a, b]| a.0.distance(b.0)).filter(|&m| m > 0.0).collect();
    let middle = steps_m.len() / 2;
    let usual_m = if steps_m.is_empty() {
        0.0
    } else {
        *steps_m.select_nth_unstable_by(middle, f64::total_cmp).1
    };
    let same = |a: DVec3, b: DVec3| a.distance(b) <= (usual_m * 0.01).min(0.02);

    // A hair's step backwards would double the path back, and the follower would stick there.
    let count = rows.len();
    rows.dedup_by(|next, kept| same(next.0, kept.0));
    if rows.len() < count {
        warnings.push(format!(
            "Rows that repeat the point before them were left out: {}",
            count - rows.len()
        ));
    }
    let [(first, _), (second, _), .., (before_last, _), (last, _)] = rows[..] else { return false };
    if first.distance(last) <= usual_m * 0.05 {
        rows.pop();
        return true;
    }
    let (arriving, gap, leaving) = (last - before_last, first - last, second - first);
    let step_m = usual_m.max(arriving.length()).max(leaving.length());
    let in_line = |step: DVec3| step.normalize().dot(gap.normalize()) > IN_LINE;
    gap.length() <= 2.0 * step_m && in_line(arriving) && in_line(leaving)
}

#[cfg(test)]
mod tests {
    use glam::dvec3;

    use super::*;

    fn open(text: &str) -> Result<Network, ReadError> {
        read(text, "road".into(), &mut Vec::new())
    }

    const CLEAN: &str =
        "# x_m,y_m,w_tr_right_m,w_tr_left_m\n0.5,0,3,4\n1200.25,2.125,3,4\n2400,-7,3.5,4\n";

    #[test]
    fn y_is_north_and_widths_keep_their_sides() {
        let network = open(CLEAN).unwrap();
        assert_eq!(network.graph().points[1].position, dvec3(1200.25, -2.125, 0.0));
        assert_eq!(network.graph().segments[0].widths[0], Width { right_m: 3.0, left_m: 4.0 });
    }

    #[test]
    fn a_table_reads_the_same_however_it_was_saved() {
        let clean = open(CLEAN).unwrap();
        let forms = [
            CLEAN.replace(',', ";").replace('.', ","),
            CLEAN.replace(',', "\t").replace('.', ","),
            CLEAN.replace(',', "  "),
            CLEAN.replace(',', " , ").to_uppercase(),
            CLEAN.replace('\n', "\r\n,,,\r\n\r\n"),
            CLEAN.replace('\n', "\r"),
            CLEAN.replace('\n', ",\n"),
            CLEAN.replace("1200.25", "\"1,200.25\""),
            CLEAN.replace("-7", "\u{2212}7"),
            CLEAN.replace("# ", "Survey of the track, 2026, 3\n\n"),
            CLEAN.replace("# x_m,y_m,w_tr_right_m,w_tr_left_m", "Survey of the track"),
            CLEAN.replace("# x_m,y_m,w_tr_right_m,w_tr_left_m", "x,y,right,left,z\nm,m,m,m,m"),
            format!("sep=,\n{CLEAN}# the end\n"),
            "Name;Left (m);Right (m);Y [cm];X [cm]\n\"a;b\";4;3;0;50\nb;4;3;212,5;120.025\nc;4;3,5;-700;240.000".into(),
        ];
        for text in forms {
            assert_eq!(open(&text).unwrap().graph(), clean.graph(), "{text}");
        }
    }

    #[test]
    fn unreal_columns_are_centimetres_and_are_not_mirrored() {
        let network = open("Timestamp,World_X,World_Y,World_Z\n0,0,0,0\n1,100,200,300\n").unwrap();
        assert_eq!(network.graph().points[1].position, dvec3(1.0, 2.0, 3.0));
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        for (text, expected) in [
            (CLEAN.replace("2.125", "NaN"), "line 3: `NaN` in column y"),
            (CLEAN.replace("-7,3.5,4\n", "-7"), "line 4: column w_tr_right has no value"),
            (CLEAN.replace("1200.25", "#DIV/0!"), "line 3: `#DIV/0!` in column x"),
            (CLEAN.replace("3.5", "-3.5"), "line 4: a width must be"),
            (CLEAN.replace('.', ","), "line 2: this row has 5 cells"),
            ("lat,lon\n50.1,4.6\n50.2,4.7\n".into(), "line 1: no column of `lat,lon`"),
            ("x\ty\n1,500\t2\n3\t4\n".into(), "line 2: the comma in `1,500`"),
            ("x,y\n0,0\n1e7,0\n".into(), "10000 km long"),
            ("x,y\n1,1\n1,1\n".into(), "no road"),
        ] {
            let message = open(&text).unwrap_err().to_string();
            assert!(message.contains(expected), "{message}");
        }
    }

    #[test]
    fn a_list_is_a_loop_when_its_ends_meet_or_line_up() {
        let arc = |steps: u32| {
            let row = |step| glam::DVec2::from_angle(f64::from(step) * 10_f64.to_radians()) * 30.0;
            let text: String =
                (0..steps).map(row).map(|point| format!("{},{}\n", point.x, point.y)).collect();
            let network = open(&text).unwrap();
            (network.default_road().closed, network.graph().segments.len())
        };
        assert_eq!([arc(37), arc(36), arc(30)], [(true, 36), (true, 36), (false, 29)]);
        let hairpin = open("0,0\n5,0\n10,0\n11.5,1.5\n10,3\n5,3\n0,3").unwrap();
        assert!(!hairpin.default_road().closed);
    }
}
