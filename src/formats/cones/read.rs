//! From a table of cones to the road midway between them.

use glam::{DVec2, DVec3};

use super::boundaries::Boundaries;
use crate::formats::read_as::{PointColumns, ReadAs, Understood};
use crate::formats::table::{Heading, Table, point_columns};
use crate::formats::{Cause, ReadError};
use crate::road::{CentreLine, Convention, Graph, Knot, Network, Routing, Survey, Width};

/// The most cones that a track may have. The largest real ones have a few hundred.
const MAX_CONES: usize = 5000;
/// The fewest cones on each side.
const MIN_CONES: usize = 3;
/// The headings of a column that says what kind of cone a row is.
const KIND_COLUMNS: [&str; 6] = ["tag", "color", "colour", "type", "class", "side"];
/// A table of cones has one of these words, or one of those headings, within so many letters of its start.
const CONE_WORDS: [&str; 4] = ["cone", "blue", "yellow", "orange"];
const LETTERS_TO_SCAN: usize = 2000;
/// The keys of the cone lists in the YAML and JSON tracks of other simulators.
const LIST_KEYS: [&str; 4] = ["cones_left", "cones_right", "blue_cones", "yellow_cones"];

/// What one row of the table is.
#[derive(Clone, Copy, PartialEq)]
enum Marker {
    Left,
    Right,
    /// It is a large orange cone, on the start line.
    StartLine,
    /// It is where a simulator puts the car.
    Car,
}

impl Marker {
    /// The marker that a cell names, such as `blue` or `big_orange_cone`.
    fn named(cell: &str) -> Option<Self> {
        let name = Heading::new(cell).name;
        match name.trim_start_matches("cone_").trim_end_matches("_cone") {
            "blue" => Some(Self::Left),
            "yellow" => Some(Self::Right),
            "big_orange" | "large_orange" | "orange_big" => Some(Self::StartLine),
            "car_start" => Some(Self::Car),
            _ => None,
        }
    }

    /// The same, in a column that is known to hold kinds of cone.
    fn named_in_kind_column(cell: &str) -> Option<Self> {
        match cell.to_lowercase().as_str() {
            "b" | "left" => Some(Self::Left),
            "y" | "right" => Some(Self::Right),
            _ => Self::named(cell),
        }
    }
}

/// Reads a track of cones. It is `None` if the text is not of cones.
pub fn read(
    text: &str,
    name: &str,
    how: &ReadAs,
    warnings: &mut Vec<String>,
) -> Result<Option<(Network, Understood)>, ReadError> {
    let Some(cones) = Cones::find(text, how)? else { return Ok(None) };
    if cones.left.len() + cones.right.len() > MAX_CONES {
        let why = format!("it has over {MAX_CONES} cones, which is the limit");
        return Err(Cause::Impossible(why).into());
    }
    let no_track = || refusal("they do not line one track, as those of a skidpad do not");
    let boundaries =
        Boundaries::trace(&cones.left, &cones.right, cones.start).ok_or_else(no_track)?;
    let rows = midline(&boundaries).ok_or_else(no_track)?;
    let unused = cones.left.len() + cones.right.len() - boundaries.cone_count();
    warnings.push(
        "It lists cones, so the road is the line midway between the blue and the yellow".into(),
    );
    if unused > 0 {
        warnings.push(format!("Left out cones that stand off the track: {unused}"));
    }
    let convention = Convention {
        survey: Survey::Sampled,
        unit_m: cones.unit_m,
        y_north: cones.understood.y_north,
        ..Convention::metres(Routing::Facing)
    };
    let closed = how.closed.unwrap_or(boundaries.closed);
    let network = Network::new(name.into(), Graph::through(&rows, closed), convention)?;
    Ok(Some((network, Understood { closed, ..cones.understood })))
}

fn refusal(why: &str) -> Cause {
    Cause::WrongKind { wanted: "a road", why: format!("it lists cones, and {why}") }
}

/// A table's cones, in the world.
struct Cones {
    left: Vec<DVec2>,
    right: Vec<DVec2>,
    /// Where the lap begins: at the car, else on the start line, else at the first blue cone.
    start: DVec2,
    unit_m: f64,
    understood: Understood,
}

impl Cones {
    fn find(text: &str, how: &ReadAs) -> Result<Option<Self>, ReadError> {
        let is_key = |line: &str| {
            let key = line.split_once(':').map(|(key, _)| key.trim_matches([' ', '"', '{']));
            key.is_some_and(|key| LIST_KEYS.contains(&key))
        };
        if text.lines().take(MAX_CONES).any(is_key) {
            return Err(
                refusal("only a CSV file of them is read, with the columns tag, x and y").into()
            );
        }
        let Some((mut table, columns)) = Self::table(text, how) else { return Ok(None) };
        let named_for_cones = table.headings.iter().position(|at| at.name.starts_with("cone"));
        let kind_column = named_for_cones.or(Table::column(&table.headings, &KIND_COLUMNS));
        let mut markers = Vec::new();
        table.for_each_row(|line, cells| {
            let kind = kind_column.and_then(|column| cells.get(column));
            let marker = match kind {
                Some(cell) => Marker::named_in_kind_column(cell),
                None => cells.iter().find_map(|cell| Marker::named(cell)),
            };
            if let Some(marker) = marker {
                markers.push((line, marker));
            }
        });
        let count = |wanted| markers.iter().filter(|(_, marker)| *marker == wanted).count();
        if count(Marker::Left).min(count(Marker::Right)) < MIN_CONES {
            let why = format!("fewer than {MIN_CONES} are named blue, or fewer yellow");
            return if named_for_cones.is_some() { Err(refusal(&why).into()) } else { Ok(None) };
        }

        let stated = table.headings.get(columns.x).and_then(|heading| heading.unit);
        let wanted = how.unit.as_deref().or(stated);
        let unit = Convention::UNITS.into_iter().find(|(name, _)| Some(*name) == wanted);
        let (unit, unit_m) = unit.unwrap_or(("m", 1.0));
        let (_, first_row) = table.first_row();
        let understood = Understood {
            headings: table.column_names(),
            first_row,
            columns,
            unit,
            y_north: how.y_north.unwrap_or(true),
            closed: false,
            lists_cones: true,
            cut_off_line: None,
        };
        let scale = DVec2::new(1.0, if understood.y_north { -1.0 } else { 1.0 }) * unit_m;
        let rows = table.numbers([Some(columns.x), Some(columns.y)])?;
        let places = |wanted: Marker| {
            let lines = markers.iter().filter(|(_, marker)| *marker == wanted);
            let found =
                lines.filter_map(|(line, _)| rows.binary_search_by_key(line, |(at, _)| *at).ok());
            found.map(|row| DVec2::from(rows[row].1) * scale).collect::<Vec<_>>()
        };
        let left = places(Marker::Left);
        let start_marks = [Marker::Car, Marker::StartLine].map(places);
        let start = match start_marks.iter().find(|marks| !marks.is_empty()) {
            // An acceleration run has large cones at both ends, so only the first counts.
            Some(marks) => marks[0],
            None => left[0],
        };
        let right = places(Marker::Right);
        if left.iter().chain(&right).any(|cone| Network::in_world(cone.extend(0.0)).is_none()) {
            return Err(refusal("one is too far from the origin").into());
        }
        Ok(Some(Self { left, right, start, unit_m, understood }))
    }

    /// The table, and its columns for X and Y. `None` if it is no table, or has none of the marks of cones.
    fn table<'t>(text: &'t str, how: &ReadAs) -> Option<(Table<'t>, PointColumns)> {
        let start = text.chars().take(LETTERS_TO_SCAN).collect::<String>().to_lowercase();
        if !CONE_WORDS.iter().chain(&KIND_COLUMNS).any(|word| start.contains(word)) {
            return None;
        }
        let is_header = |headings: &[Heading]| point_columns::is_header(headings, how);
        let mut table = Table::with_any_first_column(text, is_header).ok()?;
        let [x, y] = match (&how.columns[..], point_columns::axes(&table.headings)) {
            ([x, y, ..], _) => [point_columns::given(&table, x)?, point_columns::given(&table, y)?],
            (_, Some(named)) => [named.x, named.y],
            _ => *table.number_columns().first_chunk()?,
        };
        let columns = PointColumns { x, y, ..PointColumns::default() };
        Some((table, columns))
    }
}

/// A row for each cone on the left, midway to the curve through those on the right.
fn midline(boundaries: &Boundaries) -> Option<Vec<(DVec3, Width)>> {
    let knot =
        |cone: &DVec2| Knot { position: cone.extend(0.0), width: Width::default(), curve: None };
    let mut right: Vec<_> = boundaries.right.iter().map(knot).collect();
    if boundaries.closed {
        right.push(right[0]);
    }
    let right = CentreLine::new(&right, boundaries.closed)?;
    let row = |&cone: &DVec2| {
        let opposite = right.nearest_on_map(cone).station.position.truncate();
        let width = Width::each_side(cone.distance(opposite) / 2.0);
        (cone.midpoint(opposite).extend(0.0), width.clamped())
    };
    Some(boundaries.left.iter().map(row).collect())
}
