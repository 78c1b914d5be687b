//! From a table's rows to a network.

use glam::{DVec2, DVec3};

use super::layout::Layout;
use super::tidy::PointRows;
use crate::formats::maps::{Builder, Node, close_if_a_lap};
use crate::formats::read_as::{ReadAs, Understood};
use crate::formats::table::{Table, point_columns};
use crate::formats::{Cause, Located, ReadError, cones};
use crate::road::{Convention, Graph, Network, Routing, Survey, Width};

/// Reads a point list. What had to be assumed is added to `warnings`.
pub fn read(
    text: &str,
    name: String,
    how: &ReadAs,
    warnings: &mut Vec<String>,
) -> Result<(Network, Understood), ReadError> {
    if let Some(track) = cones::read(text, &name, how, warnings)? {
        return Ok(track);
    }
    let mut table = Table::new(text, |headings| point_columns::is_header(headings, how))?;
    let layout = Layout::of(&mut table, how, warnings)?;
    let mut rows = read_rows(&mut table, &layout, warnings)?;
    let mut understood = layout.understood;
    if !text.ends_with(['\n', '\r']) {
        understood.cut_off_line = table.short_last_row();
    }
    let widths_assumed = understood.columns.right.is_none() && understood.columns.left.is_none();
    let may_be_lap = how.closed != Some(false);

    if understood.is_on_globe() {
        let mut nodes = nodes_on_globe(&rows, widths_assumed, warnings);
        let is_lap = may_be_lap && close_if_a_lap(&mut nodes);
        understood.closed = how.closed.unwrap_or(is_lap);
        let mut builder = Builder::default();
        builder.add(&nodes, &Default::default(), understood.closed)?;
        return Ok((builder.finish(name, Survey::Gps, warnings)?, understood));
    }

    if understood.columns.z.is_some() {
        rows.mend_heights(warnings);
    }
    rows.drop_repeats(warnings);
    let is_lap = may_be_lap && rows.cut_to_lap(warnings);
    understood.closed = how.closed.unwrap_or(is_lap);
    let convention = Convention {
        survey: rows.survey(),
        unit_m: layout.scales.x,
        y_north: understood.y_north,
        widths_assumed,
        ..Convention::metres(Routing::Facing)
    };
    let graph = Graph::through(&rows.iter().collect::<Vec<_>>(), understood.closed);
    Ok((Network::new(name, graph, convention)?, understood))
}

/// The rows on Unreal's axes and in metres or, on the globe, as longitudes and latitudes.
fn read_rows(
    table: &mut Table,
    Layout { understood, scales }: &Layout,
    warnings: &mut Vec<String>,
) -> Result<PointRows, ReadError> {
    let columns = understood.columns;
    let on_globe = understood.is_on_globe();
    let y_sign = if understood.y_north && !on_globe { -1.0 } else { 1.0 };
    let assumed = Width::default();
    let wanted =
        [Some(columns.x), Some(columns.y), columns.z, columns.right, columns.left, columns.bank];
    let mut rows = PointRows::default();
    for (line, [x, y, z, right, left, bank]) in table.readable_numbers(wanted, warnings)? {
        let position = DVec3::new(x * scales.x, y_sign * y * scales.y, z * scales.z);
        let width = Width {
            right_m: if columns.right.is_some() { right * scales.right } else { assumed.right_m },
            left_m: if columns.left.is_some() { left * scales.left } else { assumed.left_m },
            bank_deg: bank * scales.bank,
        };
        check_row(position, width, on_globe).map_err(|why| Cause::Impossible(why).at_line(line))?;
        rows.push(position, width);
    }
    Ok(rows)
}

/// The error says why a row cannot be so.
fn check_row(position: DVec3, width: Width, on_globe: bool) -> Result<(), String> {
    let DVec3 { x, y, .. } = position;
    if on_globe && Node::at(x, y).is_none() {
        Err(format!("longitude {x} and latitude {y} are not on the globe"))
    } else if Network::in_world(position).is_none() {
        Err(format!("this point is over {} km from the origin", Network::MAX_COORDINATE_M / 1e3))
    } else if width.bank_deg.abs() > Width::MAX_BANK_DEG {
        Err(format!("the banking must be within {}° of level", Width::MAX_BANK_DEG))
    } else if !width.is_valid() {
        Err(format!("a width must be from 0 to {} m", Width::MAX_M))
    } else {
        Ok(())
    }
}

fn nodes_on_globe(rows: &PointRows, widths_assumed: bool, warnings: &mut Vec<String>) -> Vec<Node> {
    let node = |(position, width): (DVec3, Width)| {
        Some(Node {
            height_m: Some(position.z),
            width: (!widths_assumed).then_some(width),
            ..Node::at(position.x, position.y)?
        })
    };
    let mut nodes: Vec<_> = rows.iter().filter_map(node).collect();
    // A receiver with no fix yet writes zeros.
    if nodes.iter().any(|node| node.place.length() > 1.0) {
        nodes.retain(|node| node.place != DVec2::ZERO);
    }
    let without_fix = rows.positions.len() - nodes.len();
    if without_fix > 0 {
        warnings.push(format!("Rows with no fix, at 0° 0°, were left out: {without_fix}"));
    }
    nodes
}

#[cfg(test)]
mod tests {
    use glam::dvec3;

    use super::*;

    fn open(text: &str) -> Result<Network, ReadError> {
        read(text, "road".into(), &ReadAs::default(), &mut Vec::new()).map(|(network, _)| network)
    }

    const CLEAN: &str =
        "# x_m,y_m,w_tr_right_m,w_tr_left_m\n0.5,0,3,4\n1200.25,2.125,3,4\n2400,-7,3.5,4\n";

    #[test]
    fn y_is_north_and_widths_keep_their_sides() {
        let network = open(CLEAN).unwrap();
        assert_eq!(network.graph().points[1].position, dvec3(1200.25, -2.125, 0.0));
        assert_eq!(network.graph().segments[0].widths[0], Width::new(4.0, 3.0));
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
            "x;y;right;left\n50 cm;0 m;3m;4m\n120025 cm;2,125 m;3m;4m\n240000 cm;-7 m;3,5m;4m".into(),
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
            ("a,b\n50.1,4.6\n50.2,4.7\n".into(), "line 1: no column of `a,b`"),
            ("x\ty\n1,500\t2\n3\t4\n".into(), "line 2: the comma in `1,500`"),
            ("x,y\n0,0\n1e7,0\n".into(), "10000 km long"),
            ("x,y\n1,1\n1,1\n".into(), "no road"),
            ("x,y\n0 m,0 m\n5 m,0 m\n900 cm,0 m\n".into(), "line 4: `900 cm` in column x"),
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
