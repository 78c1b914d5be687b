//! Working out which columns of a point list hold what. Where two readings are likely, it asks.

use super::read_as::{ReadAs, Unclear, Understood};
use super::table::{Heading, Table, excerpt};
use super::{Cause, Located, ReadError};
use crate::road::Convention;

const X: &[&str] =
    &["x", "world_x", "pos_x", "position_x", "location_x", "east", "easting", "utm_x", "local_x"];
const Y: &[&str] =
    &["y", "world_y", "pos_y", "position_y", "location_y", "north", "northing", "utm_y", "local_y"];
const Z: &[&str] = &[
    "z",
    "world_z",
    "pos_z",
    "position_z",
    "location_z",
    "height",
    "elevation",
    "ele",
    "alt",
    "altitude",
];
const LON: &[&str] = &["lon", "longitude", "lng", "long", "gps_lon", "gps_long", "gps_longitude"];
const LAT: &[&str] = &["lat", "latitude", "gps_lat", "gps_latitude"];
const RIGHT: &[&str] = &["w_tr_right", "width_right", "right_width", "w_right", "right"];
const LEFT: &[&str] = &["w_tr_left", "width_left", "left_width", "w_left", "left"];

/// No road climbs by more than this share of its length, taken all along.
const STEEPEST: f64 = 0.35;
/// Points further apart than this, in no stated unit, may well be in centimetres.
const LONGEST_USUAL_STEP: f64 = 150.0;

pub struct Layout {
    pub understood: Understood,
    /// Metres in a unit of each of its columns, and 1 for degrees.
    pub units_m: [f64; 5],
}

/// How a column changes over the first rows.
#[derive(Clone)]
struct Course(Vec<f64>);

impl Course {
    fn steps(&self) -> impl Iterator<Item = f64> {
        self.0.array_windows().map(|[a, b]| b - a)
    }

    fn travel(&self) -> f64 {
        self.steps().map(f64::abs).sum()
    }

    fn most(&self) -> f64 {
        self.0.iter().fold(0.0, |most, value| value.abs().max(most))
    }

    /// It rises by even steps, as a time or a row's number does.
    fn counts(&self) -> bool {
        let mean = self.travel() / self.steps().count() as f64;
        self.0.len() > 3 && self.steps().all(|step| (step - mean).abs() < 0.2 * mean)
    }

    fn usual_step_with(&self, other: &Self) -> f64 {
        let mut steps: Vec<_> = self
            .steps()
            .zip(other.steps())
            .map(|(a, b)| a.hypot(b))
            .filter(|step| *step > 0.0)
            .collect();
        steps.sort_by(f64::total_cmp);
        steps.get(steps.len() / 2).copied().unwrap_or(0.0)
    }

    fn is_steep_over(&self, x: &Self, y: &Self) -> bool {
        self.travel() > STEEPEST * x.steps().zip(y.steps()).map(|(a, b)| a.hypot(b)).sum::<f64>()
    }
}

fn named(headings: &[Heading], said: &str) -> Option<usize> {
    let wanted = Heading::new(said);
    let exact = headings.iter().position(|heading| heading.text == wanted.text);
    exact.or_else(|| Table::column(headings, &[&wanted.name]))
}

impl Layout {
    pub fn is_header(headings: &[Heading], how: &ReadAs) -> bool {
        let has = |names| Table::column(headings, names).is_some();
        let said = how
            .columns
            .iter()
            .any(|said| said.parse::<usize>().is_err() && named(headings, said).is_some());
        said || (has(X) && (has(Y) || has(&Z[..5]))) || (has(LON) && has(LAT))
    }

    pub fn of(
        table: &mut Table,
        how: &ReadAs,
        warnings: &mut Vec<String>,
    ) -> Result<Self, ReadError> {
        let names = table.column_names();
        let mut understood = Understood {
            headings: names,
            first_row: table.first_row().1,
            columns: [Some(0), Some(1), None, None, None],
            unit: "m",
            y_north: true,
            closed: false,
        };
        let headings = table.headings.clone();
        let find = |names| Table::column(&headings, names);
        let unclear = |why: String, guess: &Understood| {
            ReadError::from(Unclear { why, guess: Some(guess.clone().into()) })
        };
        if understood.headings.len() < 2 {
            return Err(Cause::WrongKind {
                wanted: "a table of numbers",
                why: "it has just one column".into(),
            }
            .into());
        }

        let whole = find(&["width", "road_width", "track_width"]);
        let both = find(&["half_width", "halfwidth"]).or(whole);
        understood.columns[3..].copy_from_slice(&[find(RIGHT).or(both), find(LEFT).or(both)]);
        let said = !how.columns.is_empty();
        if said {
            understood.columns[2] = None;
            for (role, name) in how.columns.iter().take(3).enumerate() {
                let numbered = name
                    .parse::<usize>()
                    .ok()
                    .and_then(|number| number.checked_sub(1))
                    .filter(|&column| column < understood.headings.len());
                let column = named(&headings, name).or(numbered);
                understood.columns[role] = Some(column.ok_or_else(|| {
                    unclear(format!("it has no column `{}`", excerpt(name)), &understood)
                })?);
            }
            let [x, y, z, ..] = understood.columns;
            if x == y || [x, y].contains(&z) {
                return Err(unclear("one column was given for two axes".into(), &understood));
            }
        } else if let Some((line, header)) = table.unknown_header {
            let why = format!(
                "no column of `{}` is named x or y, or latitude or longitude",
                excerpt(header)
            );
            return Err(unclear(why, &understood).at_line(line));
        } else if !headings.is_empty() {
            let flat = find(X).zip(find(Y)).map(|(x, y)| [Some(x), Some(y), find(Z)]);
            let on_globe = find(LON).zip(find(LAT)).map(|(x, y)| [Some(x), Some(y), find(Z)]);
            understood.columns[..3].copy_from_slice(&flat.or(on_globe).unwrap_or([
                find(X),
                find(Z),
                None,
            ]));
        }
        for optional in &mut understood.columns[2..] {
            optional.take_if(|&mut column| table.is_blank(column));
        }
        if headings.is_empty() {
            unnamed(table, &mut understood, said).map_err(|why| unclear(why, &understood))?;
        }

        let heading = |role: usize| headings.get(understood.columns[role]?);
        // Drive logs are in Unreal's axes and centimetres; our own traces are in its axes and metres.
        let unreal = heading(0).is_some_and(|x| ["world_x", "location_x"].contains(&&*x.name));
        let trace = find(&["dt"]).and(find(&["yaw"])).is_some();
        let stated = heading(0)
            .and_then(|x| if LON.contains(&&*x.name) { Some(ReadAs::DEGREES) } else { x.unit });
        let given = how.unit.as_deref().map(|said| {
            ReadAs::units()
                .find(|unit| *unit == said)
                .ok_or_else(|| Cause::Impossible(format!("there is no unit `{}`", excerpt(said))))
        });
        let unit = given
            .transpose()?
            .or(stated.filter(|stated| ReadAs::units().any(|unit| unit == *stated)))
            .or(unreal.then_some("cm"));
        (understood.unit, understood.y_north) =
            (unit.unwrap_or("m"), how.y_north.unwrap_or(!(unreal || trace)));

        let [x, y, z] = [0, 1, 2].map(|role| {
            Course(understood.columns[role].map_or_else(Vec::new, |column| table.sample(column)))
        });
        if unit.is_none() {
            settle_unit(&mut understood, [&x, &y], said || !headings.is_empty(), warnings)
                .map_err(|why| unclear(why, &understood))?;
        }
        if !said
            && understood.unit != ReadAs::DEGREES
            && z.is_steep_over(&x, &y)
            && !y.is_steep_over(&x, &z)
            && !z.counts_along(&x, &y)
        {
            understood.columns.swap(1, 2);
            warnings.extend(
                (!headings.is_empty())
                    .then(|| "Y is up in it, since Z is too steep to be a height".into()),
            );
        } else if !said
            && headings.is_empty()
            && understood.unit != ReadAs::DEGREES
            && z.is_steep_over(&x, &y)
        {
            understood.columns[2] = None;
        } else if said && understood.unit != ReadAs::DEGREES && z.is_steep_over(&x, &y) {
            warnings
                .push("The column that was given as its height makes it too steep to drive".into());
        }
        if headings.is_empty() && !said {
            let read = understood.sentence();
            warnings.push(format!(
                "There is no header, so it was read with {}",
                read.rsplit_once("; ").map_or(&*read, |(most, _)| most)
            ));
        }

        let usual_m = Convention::unit_m(understood.unit).unwrap_or(1.0);
        let unit_m = |role: usize| {
            let column = understood.columns[role];
            let own_m = column
                .and_then(|column| headings.get(column)?.unit_m())
                .filter(|_| how.unit.is_none() || role >= 2 && usual_m == 1.0);
            own_m.unwrap_or(usual_m) * if role >= 3 && column == whole { 0.5 } else { 1.0 }
        };
        Ok(Self { units_m: std::array::from_fn(unit_m), understood })
    }
}

impl Course {
    /// It is the distance along the other two, which is no axis.
    fn counts_along(&self, x: &Self, y: &Self) -> bool {
        let lengths = x.steps().zip(y.steps()).map(|(a, b)| a.hypot(b));
        y.travel() > 0.0
            && self
                .steps()
                .zip(lengths)
                .all(|(step, length)| (step - length).abs() <= 0.02 * length)
    }
}

/// With no header, the number of columns and what they hold tell their roles.
fn unnamed(table: &mut Table, understood: &mut Understood, said: bool) -> Result<(), String> {
    let courses: Vec<_> =
        (0..table.width.min(4)).map(|column| Course(table.sample(column))).collect();
    let is_width = |course: &Course| {
        !course.0.is_empty()
            && course.0.iter().all(|&side| side > 0.0)
            && course.travel() < STEEPEST * (courses[0].travel() + courses[1].travel())
    };
    if table.width == 4
        && courses[2..].iter().all(is_width)
        && !understood.columns[..3].iter().flatten().any(|&column| column >= 2)
    {
        understood.columns[3..].copy_from_slice(&[Some(2), Some(3)]);
    } else if let (false, [first, second, third, ..]) = (said, &courses[..]) {
        understood.columns[2] = (table.width == 3 || second.travel() == 0.0).then_some(2);
        if (first.counts() || first.counts_along(second, third))
            && second.travel() > 0.0
            && (third.is_steep_over(second, second)
                || third.travel() > 0.0 && second.travel() > first.travel())
            && !third.counts_along(first, second)
        {
            let could_be_x = !third.is_steep_over(first, second)
                && table.width == 3
                && first.travel() > second.travel()
                && !first.counts_along(second, third);
            if !could_be_x || first.steps().all(|step| step == 1.0) {
                understood.columns[..3].copy_from_slice(&[Some(1), Some(2), None]);
                return Err("it has no header, and its first column rises steadily, so it could be a time, a count or a distance and not X".into());
            }
        }
    }
    Ok(())
}

/// For a table that states no unit. `ordered` says that the first column is known to be east.
fn settle_unit(
    understood: &mut Understood,
    [x, y]: [&Course; 2],
    ordered: bool,
    warnings: &mut Vec<String>,
) -> Result<(), String> {
    let step = x.usual_step_with(y);
    // As metres, such a road would be shorter than a toy car, and far from its origin.
    let tiny =
        step > 0.0 && step < 0.005 && x.travel().hypot(y.travel()) < 0.1 * x.most().max(y.most());
    if tiny && x.most().max(y.most()) <= 180.0 && x.most().min(y.most()) <= 90.0 {
        understood.unit = ReadAs::DEGREES;
        if y.most() > 90.0 {
            understood.columns.swap(0, 1);
        } else if !ordered && x.most() <= 90.0 {
            understood.columns.swap(0, 1);
            return Err(
                "it seems to hold degrees, and with no header either column could be the latitude"
                    .into(),
            );
        }
        warnings.extend(ordered.then(|| {
            "Its steps are too small for metres, so it was read as longitude and latitude".into()
        }));
    } else if step > LONGEST_USUAL_STEP && x.0.len() >= 10 {
        understood.unit = "cm";
        return Err(format!(
            "its points are about {step:.0} apart and it names no unit, so they could be metres or centimetres"
        ));
    }
    Ok(())
}
