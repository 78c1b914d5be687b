//! A road as a list of points, with or without widths.

use glam::DVec3;

use super::layout::Layout;
use super::maps::{Builder, Node, close_if_a_lap};
use super::read_as::{ReadAs, Understood};
use super::table::Table;
use super::{Cause, Located, ReadError};
use crate::road::{Convention, Graph, Network, Routing, Survey, Width};

/// Reads a point list. What had to be assumed is added to `warnings`.
pub fn read(
    text: &str,
    name: String,
    how: &ReadAs,
    warnings: &mut Vec<String>,
) -> Result<(Network, Understood), ReadError> {
    let mut table = Table::new(text, |headings| Layout::is_header(headings, how))?;
    let Layout { mut understood, units_m } = Layout::of(&mut table, how, warnings)?;
    let (columns, on_globe) = (understood.columns, understood.unit == ReadAs::DEGREES);
    let mut rows = Vec::new();
    for (line, numbers) in table.readable_numbers(columns, warnings)? {
        let [x, y, z, right_m, left_m] =
            std::array::from_fn(|index| numbers[index] * units_m[index]);
        let position = DVec3::new(x, if understood.y_north && !on_globe { -y } else { y }, z);
        let impossible = |why: String| Err(Cause::Impossible(why).at_line(line));
        if on_globe && Node::at(x, y).is_none() {
            return impossible(format!("longitude {x} and latitude {y} are not on the globe"));
        } else if Network::in_world(position).is_none() {
            return impossible(format!(
                "this point is over {} km from the origin",
                Network::MAX_COORDINATE_M / 1e3
            ));
        } else if !(Width { right_m, left_m }).is_valid() {
            return impossible(format!("a width must be from 0 to {} m", Width::MAX_M));
        }
        let side = |column: usize, side_m: f64| {
            columns[column].map_or(Width::default().left_m, |_| side_m)
        };
        rows.push((position, Width { right_m: side(3, right_m), left_m: side(4, left_m) }));
    }

    let widths_assumed = columns[3].or(columns[4]).is_none();
    if on_globe {
        let node = |&(position, width): &(DVec3, Width)| {
            Some(Node {
                height_m: Some(position.z),
                width: (!widths_assumed).then_some(width),
                ..Node::at(position.x, position.y)?
            })
        };
        let mut nodes: Vec<_> = rows.iter().filter_map(node).collect();
        // A receiver with no fix yet writes zeros.
        if nodes.iter().any(|node| node.place.length() > 1.0) {
            nodes.retain(|node| node.place != glam::DVec2::ZERO);
            warnings.extend((nodes.len() < rows.len()).then(|| {
                format!("Rows with no fix, at 0° 0°, were left out: {}", rows.len() - nodes.len())
            }));
        }
        let mut builder = Builder::default();
        understood.closed = how.closed.unwrap_or(close_if_a_lap(&mut nodes));
        builder.add(&nodes, &Default::default(), understood.closed)?;
        return Ok((builder.finish(name, Survey::Gps, warnings)?, understood));
    }
    understood.closed = how.closed.unwrap_or(tidy(&mut rows, warnings));
    let recorded = has_dropouts(&rows);
    let convention = Convention {
        survey: if recorded { Survey::Gps } else { Survey::Sampled },
        unit_m: units_m[0],
        y_north: understood.y_north,
        widths_assumed,
        ..Convention::metres(Routing::Facing)
    };
    Ok((Network::new(name, Graph::through(&rows, understood.closed), convention)?, understood))
}

/// The median of the steps that go anywhere, and the longest.
fn steps_m(rows: &[(DVec3, Width)]) -> [f64; 2] {
    let mut steps_m: Vec<_> =
        rows.array_windows().map(|[a, b]| a.0.distance(b.0)).filter(|&m| m > 0.0).collect();
    let (middle, longest_m) = (steps_m.len() / 2, steps_m.iter().copied().fold(0.0, f64::max));
    if steps_m.is_empty() {
        [0.0; 2]
    } else {
        [*steps_m.select_nth_unstable_by(middle, f64::total_cmp).1, longest_m]
    }
}

/// A recorded drive that lost its position for a while. No curve through its very points can be driven.
fn has_dropouts(rows: &[(DVec3, Width)]) -> bool {
    let [usual_m, longest_m] = steps_m(rows);
    rows.len() > 200 && usual_m < 2.0 && longest_m > 30.0 * usual_m
}

/// Drops rows that repeat a point, and says whether the list is a loop.
fn tidy(rows: &mut Vec<(DVec3, Width)>, warnings: &mut Vec<String>) -> bool {
    /// The cosine of the sharpest turn into or out of the closing gap that is still in line.
    const IN_LINE: f64 = 0.65;
    let [usual_m, _] = steps_m(rows);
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
        read(text, "road".into(), &ReadAs::default(), &mut Vec::new()).map(|(network, _)| network)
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
